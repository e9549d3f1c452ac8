package web

import (
	"syscall/js"

	"github.com/acmotion/motionlab/web/internal/layout"
)

// borderHandle is how one border is moved. Its part of the page lies to its right, or below it.
type borderHandle struct {
	border             layout.Border
	part               string // a selector
	size, coordinate   string // properties of the part, and of a pointer event
	growKey, shrinkKey string
}

var borderHandles = []borderHandle{
	{layout.ColumnBorder, ".column", "offsetWidth", "clientX", "ArrowLeft", "ArrowRight"},
	{layout.TimelineBorder, "#timeline", "offsetHeight", "clientY", "ArrowUp", "ArrowDown"},
}

func (p *page) listenToBorders() {
	for _, handle := range borderHandles {
		p.listenToBorder(handle)
	}
}

func (p *page) listenToBorder(h borderHandle) {
	const keyStep = 20 // pixels
	borders := p.work.Borders
	element := elementByID(string(h.border))
	size := func() int { return document.Call("querySelector", h.part).Get(h.size).Int() }

	farEdge := 0 // where the pointer would be if the part had no size
	listen(element, "pointerdown", func(e js.Value) {
		if isPrimaryButton(e) {
			e.Call("preventDefault") // or it would take the focus, and the arrow keys with it
			farEdge = e.Get(h.coordinate).Int() + size()
			element.Call("setPointerCapture", e.Get("pointerId"))
		}
	})
	listen(element, "pointermove", func(e js.Value) {
		if element.Call("hasPointerCapture", e.Get("pointerId")).Bool() {
			borders.Move(h.border, farEdge-e.Get(h.coordinate).Int())
			p.changed()
		}
	})
	listen(element, "lostpointercapture", func(js.Value) { borders.Keep(h.border) })
	p.on(element, "dblclick", func(js.Value) { borders.Reset(h.border) })

	p.on(element, "keydown", func(e js.Value) {
		switch e.Get("key").String() {
		case h.growKey:
			borders.Move(h.border, size()+keyStep)
		case h.shrinkKey:
			borders.Move(h.border, size()-keyStep)
		default:
			return
		}
		borders.Keep(h.border)
		e.Call("preventDefault")
		e.Call("stopPropagation") // the arrows would also steer the character
	})
}
