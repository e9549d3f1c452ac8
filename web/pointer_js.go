package web

import (
	"math"
	"syscall/js"

	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/model"
)

func (p *page) listenToStage() {
	stage := p.work.Stage
	element := p.stage.element

	p.onWheel(element, func(e js.Value) {
		stage.ZoomBy(zoomFactor(e))
	})
	listen(element, "pointerdown", func(e js.Value) {
		if isPrimaryButton(e) && !p.work.Layout.Locked() && stage.Grab(offset(e)) {
			element.Call("setPointerCapture", e.Get("pointerId"))
			p.changed()
		}
	})
	p.listenForTurns()
	// A finger on a target drags it. Anywhere else it scrolls the page.
	listen(element, "touchstart", func(e js.Value) {
		if stage.Dragging() {
			e.Call("preventDefault")
		}
	})
	listen(element, "pointermove", func(e js.Value) {
		if stage.Dragging() {
			stage.Drag(offset(e))
			p.canvasesChanged()
			return
		}
		cursor := "default"
		if stage.Turning() {
			cursor = "ew-resize"
		} else if stage.TargetAt(offset(e)) != "" {
			cursor = "grab"
		}
		element.Get("style").Set("cursor", cursor)
	})
	p.on(element, "lostpointercapture", func(js.Value) { stage.Drop() })
	p.on(element, "dblclick", func(e js.Value) { stage.AddTargetAt(offset(e)) })
}

// listenForTurns has a drag with the right button turn the character.
func (p *page) listenForTurns() {
	const rightButton, rightButtonBit = 2, 2 // of an event's button and buttons
	stage := p.work.Stage
	element := p.stage.element

	listen(window, "pointerdown", func(e js.Value) {
		p.skipsContextMenu = e.Get("button").Int() == rightButton && e.Get("target").Equal(element) && !p.work.Layout.Locked()
		if p.skipsContextMenu {
			element.Call("setPointerCapture", e.Get("pointerId"))
			stage.BeginTurn(e.Get("clientX").Float())
		}
	})
	listen(element, "pointermove", func(e js.Value) {
		if stage.Turning() && e.Get("buttons").Int()&rightButtonBit != 0 {
			stage.Turn(e.Get("clientX").Float())
			p.keyChanged()
		}
	})
}

func (p *page) listenToTimeline() {
	timeline := p.work.Timeline
	element := p.timeline.element

	p.onWheel(element, func(e js.Value) {
		across := wheelPixels(e, "deltaX")
		down := wheelPixels(e, "deltaY")
		if e.Get("shiftKey").Bool() || math.Abs(across) > math.Abs(down) {
			timeline.Pan(across + down)
		} else {
			timeline.ZoomAt(e.Get("offsetX").Float(), zoomFactor(e))
		}
	})
	p.on(element, "pointerdown", func(e js.Value) {
		if !isPrimaryButton(e) {
			return
		}
		element.Call("setPointerCapture", e.Get("pointerId"))
		x, y := offset(e)
		timeline.Grab(x, y, e.Get("shiftKey").Bool())
		p.tooltip.hide()
	})
	listen(element, "pointermove", func(e js.Value) {
		if timeline.Dragging() {
			timeline.Drag(e.Get("offsetX").Float())
			p.changed()
		} else {
			p.hoverOverTimeline(e)
		}
	})
	p.on(element, "lostpointercapture", func(js.Value) { timeline.Drop() })
	p.on(element, "dblclick", func(e js.Value) { timeline.AddPressAt(offset(e)) })
}

func (p *page) hoverOverTimeline(e js.Value) {
	hit := p.work.Timeline.HitAt(offset(e))
	cursor := "default"
	if hit.Edge != viz.NoEdge {
		cursor = "ew-resize"
	} else if hit.Editable() {
		cursor = "grab"
	}
	p.timeline.element.Get("style").Set("cursor", cursor)

	const gapAbove, gapBelow = 10, 16 // pixels, to stay clear of the pointer
	x := e.Get("clientX").Float()
	y := e.Get("clientY").Float()
	p.tooltip.show(model.HitText(hit, p.work.Deck.Tape()), x, y-gapAbove, y+gapBelow)
}

// onWheel takes the wheel over an element, except where it scrolls an article around an embed, or zooms the browser.
func (p *page) onWheel(element js.Value, handle func(e js.Value)) {
	p.on(element, "wheel", func(e js.Value) {
		if p.work.Layout.Embedded() || e.Get("ctrlKey").Bool() {
			return
		}
		e.Call("preventDefault")
		handle(e)
	})
}

func zoomFactor(e js.Value) float64 { return math.Exp(-wheelPixels(e, "deltaY") / 500) }

// wheelPixels reads one of a wheel event's deltas, which some browsers count in lines.
func wheelPixels(e js.Value, delta string) float64 {
	const pixelMode, pixelsPerLine = 0, 30
	amount := e.Get(delta).Float()
	if e.Get("deltaMode").Int() == pixelMode {
		return amount
	}
	return amount * pixelsPerLine
}

// offset is where in its target a pointer event happened.
func offset(e js.Value) (x, y float64) { return e.Get("offsetX").Float(), e.Get("offsetY").Float() }
