package web

import (
	"fmt"
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/ui"
)

// lightTwins marks the elements that belong with the given one, which may be null.
func lightTwins(element js.Value) {
	each := func(selector string, lit bool) {
		list := document.Call("querySelectorAll", selector)
		for i := range list.Length() {
			list.Index(i).Get("classList").Call("toggle", "lit", lit)
		}
	}
	if each(".lit", false); element.Truthy() {
		each("["+ui.TwinAttr+`="`+element.Call("getAttribute", ui.TwinAttr).String()+`"]`, true)
	}
}

// tooltip is the one element that shows every explanation.
type tooltip struct {
	element js.Value
	visible bool
}

func (t *tooltip) explain(element js.Value) {
	if !element.Truthy() {
		t.hide()
		return
	}
	term, _ := model.Lookup(element.Call("getAttribute", ui.TermAttr).String())
	box := element.Call("getBoundingClientRect")
	t.show(term.String(), box.Get("left").Float(), box.Get("top").Float()-6, box.Get("bottom").Float()+6)
}

// show puts a text above one height, or if there is no room, below another.
func (t *tooltip) show(text string, x, above, below float64) {
	if text == "" {
		t.hide()
		return
	}
	t.visible = true
	t.element.Set("textContent", text)
	t.element.Set("hidden", false)
	y := above - t.element.Get("offsetHeight").Float()
	if y < 0 {
		y = below
	}
	x = max(min(x, window.Get("innerWidth").Float()-t.element.Get("offsetWidth").Float()-8), 4)
	t.element.Get("style").Set("translate", fmt.Sprintf("%.0fpx %.0fpx", x, y))
}

func (t *tooltip) hide() {
	if t.visible {
		t.visible = false
		t.element.Set("hidden", true)
	}
}
