package web

import (
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/panel"
)

// listenToScrolling has the Wire tab's list build the rows that come into view.
func (p *page) listenToScrolling() {
	listenFirst(document, "scroll", func(e js.Value) { // the event does not bubble
		if !isOn(e, "#"+panel.MessageListID) {
			return
		}
		row := e.Get("target").Get("scrollTop").Int() / panel.MessageRowHeight
		if p.work.Wire.ScrollTo(row) {
			p.changed()
		}
	})
}
