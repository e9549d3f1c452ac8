package web

import (
	"bytes"
	"syscall/js"

	"github.com/acmotion/motionlab/viz"
)

// canvas hands display lists to static/paint.js, each in one copy.
type canvas struct {
	element       js.Value
	width, height float64 // in CSS pixels
	outdated      bool    // it must be painted, even with the same list as last time

	picture       viz.Picture
	shapes        []byte // the encoded list; its memory is used again
	paintedShapes []byte
	paintedTexts  string

	transfer         js.Value // a Uint8Array
	transferCapacity int
}

var paintList = window.Get("motionlabPaint")

func (p *page) newCanvas(id string) *canvas {
	c := &canvas{element: elementByID(id)}
	c.measure()
	onResize := js.FuncOf(func(js.Value, []js.Value) any {
		c.measure()
		p.requestFrame()
		return nil
	})
	window.Get("ResizeObserver").New(onResize).Call("observe", c.element)
	return c
}

func (c *canvas) measure() {
	c.width = c.element.Get("clientWidth").Float()
	c.height = c.element.Get("clientHeight").Float()
	c.outdated = true
}

// paint has draw make a display list, and paints that unless it is what the canvas shows already.
func (c *canvas) paint(draw func(*viz.Picture)) {
	const leastSize = 60 // a hidden canvas has no size, and the scales would divide by it
	c.picture.Reset(max(c.width, leastSize), max(c.height, leastSize))
	draw(&c.picture)
	shapes, texts := c.picture.Encode(c.shapes[:0])
	c.shapes = shapes
	if !c.outdated && texts == c.paintedTexts && bytes.Equal(shapes, c.paintedShapes) {
		return
	}

	if len(shapes) > c.transferCapacity {
		c.transferCapacity = 2 * len(shapes)
		c.transfer = window.Get("Uint8Array").New(c.transferCapacity)
	}
	js.CopyBytesToJS(c.transfer, shapes)
	paintList.Invoke(c.element, c.width, c.height, c.transfer, len(shapes), texts)

	c.outdated = false
	c.paintedTexts = texts
	c.paintedShapes = append(c.paintedShapes[:0], shapes...)
}
