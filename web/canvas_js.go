package web

import (
	"bytes"
	"math"
	"syscall/js"

	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/model"
)

// canvas hands display lists to static/paint.js, each in one copy.
type canvas struct {
	element          js.Value
	width, height    float64 // in CSS pixels
	outdated         bool    // it must be painted, even with the same list
	picture          viz.Picture
	encoded, painted []byte
	texts            string   // as painted
	transfer         js.Value // a Uint8Array of the capacity below
	capacity         int
}

var paint = window.Get("motionlabPaint")

func (p *page) newCanvas(id string) *canvas {
	c := &canvas{element: document.Call("getElementById", id)}
	measure := func() {
		c.width, c.height, c.outdated = c.element.Get("clientWidth").Float(), c.element.Get("clientHeight").Float(), true
	}
	measure()
	window.Get("ResizeObserver").New(js.FuncOf(func(js.Value, []js.Value) any {
		measure()
		p.requestFrame()
		return nil
	})).Call("observe", c.element)
	return c
}

func (c *canvas) begin() *viz.Picture {
	const least = 120 // a hidden canvas has no size, and scales would divide by it
	c.picture.Reset(max(c.width, least), max(c.height, least))
	return &c.picture
}

func (c *canvas) paint() {
	var texts string
	c.encoded, texts = c.picture.Encode(c.encoded[:0])
	if !c.outdated && texts == c.texts && bytes.Equal(c.encoded, c.painted) {
		return
	}
	if len(c.encoded) > c.capacity {
		c.capacity = 2 * len(c.encoded)
		c.transfer = window.Get("Uint8Array").New(c.capacity)
	}
	js.CopyBytesToJS(c.transfer, c.encoded)
	paint.Invoke(c.element, c.width, c.height, c.transfer, len(c.encoded), texts)
	c.outdated, c.texts, c.painted, c.encoded = false, texts, c.encoded, c.painted
}

func offset(e js.Value) (x, y float64) { return e.Get("offsetX").Float(), e.Get("offsetY").Float() }

// wheelPixels reads one of a wheel event's deltas, which some browsers count in lines.
func wheelPixels(e js.Value, delta string) float64 {
	if pixels := e.Get(delta).Float(); e.Get("deltaMode").Int() == 0 {
		return pixels
	}
	return 30 * e.Get(delta).Float()
}

func (p *page) listenToCanvases() {
	a, lanes := p.app, p.timeline.element
	zoom := func(target js.Value, handle func(e js.Value, factor float64)) {
		p.on(target, "wheel", func(e js.Value) {
			if !a.Embedded && !e.Get("ctrlKey").Bool() { // an article scrolls, and Ctrl zooms the browser
				e.Call("preventDefault")
				handle(e, math.Exp(-wheelPixels(e, "deltaY")/500))
			}
		})
	}
	zoom(p.stage.element, func(_ js.Value, factor float64) { a.Stage.ZoomBy(factor) })
	zoom(lanes, func(e js.Value, factor float64) {
		across, down := wheelPixels(e, "deltaX"), wheelPixels(e, "deltaY")
		if x, _ := offset(e); e.Get("shiftKey").Bool() || math.Abs(across) > math.Abs(down) {
			a.PanTimeline(across + down)
		} else {
			a.ZoomTimeline(factor, x)
		}
	})

	p.on(lanes, "pointerdown", func(e js.Value) {
		if x, y := offset(e); e.Get("button").Int() == 0 {
			lanes.Call("setPointerCapture", e.Get("pointerId"))
			a.Grab(x, y, e.Get("shiftKey").Bool())
			p.tip.hide()
		}
	})
	listen(lanes, "pointermove", func(e js.Value) {
		x, y := offset(e)
		if a.Dragging() {
			a.Drag(x)
			p.changed()
			return
		}
		hit, cursor := a.TimelineHit(x, y), "default"
		if hit.Edge != 0 {
			cursor = "ew-resize"
		} else if hit.Editable() {
			cursor = "grab"
		}
		lanes.Get("style").Set("cursor", cursor)
		p.tip.show(model.HitText(hit, a.Deck.Tape), e.Get("clientX").Float(), e.Get("clientY").Float()-10, e.Get("clientY").Float()+16)
	})
	p.on(lanes, "lostpointercapture", func(js.Value) { a.Drop() })
	p.on(lanes, "dblclick", func(e js.Value) { a.AddPressAt(offset(e)) })
}
