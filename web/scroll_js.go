package web

import (
	"strconv"
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/panel"
)

// listenToScrolling has the Wire tab's list build the rows that come into view, and the script's marks keep to their lines.
func (p *page) listenToScrolling() {
	listenFirst(document, "scroll", func(e js.Value) { // the event does not bubble
		target := e.Get("target")
		switch {
		case isOn(e, "#"+panel.MessageListID):
			row := target.Get("scrollTop").Int() / panel.MessageRowHeight
			if p.work.Wire.ScrollTo(row) {
				p.changed()
			}
		case isOn(e, "#script-text"):
			scrolled := strconv.Itoa(target.Get("scrollTop").Int()) + "px"
			target.Get("style").Call("setProperty", panel.ScriptScrollProperty, scrolled)
		}
	})
}
