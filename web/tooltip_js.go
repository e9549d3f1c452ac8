package web

import (
	"fmt"
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/panel"
)

func (p *page) listenForTooltips() {
	p.tooltip.element = elementByID("tip")
	onEnter := func(e js.Value) {
		p.tooltip.explain(closest(e, "["+panel.TermAttribute+"]"))
		lightTwins(e)
	}
	listen(document, "pointerover", onEnter)
	listen(document, "focusin", onEnter)
	listen(document, "keydown", func(js.Value) { p.tooltip.hide() })
}

// lightTwins marks the elements that belong with an event's target, and no others.
func lightTwins(e js.Value) {
	setLit(".lit", false)
	if twin, found := attributeAt(e, panel.TwinAttribute); found {
		setLit(fmt.Sprintf("[%s=%q]", panel.TwinAttribute, twin), true)
	}
}

func setLit(selector string, lit bool) {
	elements := document.Call("querySelectorAll", selector)
	for i := range elements.Length() {
		elements.Index(i).Get("classList").Call("toggle", "lit", lit)
	}
}

// tooltip is the one element that shows every explanation.
type tooltip struct {
	element js.Value
	visible bool
}

// explain shows the glossary's entry for an element, which may be null.
func (t *tooltip) explain(element js.Value) {
	const gap = 6 // pixels
	if element.IsNull() {
		t.hide()
		return
	}
	term, _ := model.Lookup(element.Call("getAttribute", panel.TermAttribute).String())
	box := element.Call("getBoundingClientRect")
	t.show(term.String(), box.Get("left").Float(), box.Get("top").Float()-gap, box.Get("bottom").Float()+gap)
}

// show puts words above one height or, if there is no room there, below another.
func (t *tooltip) show(words string, x, above, below float64) {
	const leftMargin, rightMargin = 4, 8 // pixels
	if words == "" {
		t.hide()
		return
	}
	t.visible = true
	t.element.Set("textContent", words)
	t.element.Set("hidden", false)

	y := above - t.element.Get("offsetHeight").Float()
	if y < 0 {
		y = below
	}
	rightmost := window.Get("innerWidth").Float() - t.element.Get("offsetWidth").Float() - rightMargin
	x = max(min(x, rightmost), leftMargin)
	t.element.Get("style").Set("translate", fmt.Sprintf("%.0fpx %.0fpx", x, y))
}

func (t *tooltip) hide() {
	if t.visible {
		t.visible = false
		t.element.Set("hidden", true)
	}
}
