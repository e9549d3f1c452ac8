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
	covers        []area  // where other elements lie over it

	picture       viz.Picture
	shapes        []byte // the encoded list; its memory is used again
	paintedShapes []byte
	paintedTexts  string

	transfer         js.Value // a Uint8Array
	transferCapacity int
}

// area is a part of a canvas, in CSS pixels.
type area struct{ left, top, width, height float64 }

var paintList = window.Get("motionlabPaint")

func (p *page) newCanvas(id string) *canvas {
	c := &canvas{element: elementByID(id)}
	c.measure()
	onResize := js.FuncOf(func(js.Value, []js.Value) any {
		c.measure()
		c.measureCovers()
		p.requestFrame()
		return nil
	})
	observer := window.Get("ResizeObserver").New(onResize)
	observer.Call("observe", c.element)
	for _, overlay := range c.overlays() {
		observer.Call("observe", overlay)
	}
	return c
}

// overlaySelectors has, by a canvas's id, the elements that may lie over it.
var overlaySelectors = map[string]string{"stage": ".cards, .messages, .zoom, .dock > *"}

func (c *canvas) overlays() []js.Value {
	selector, ok := overlaySelectors[c.element.Get("id").String()]
	if !ok {
		return nil
	}
	found := document.Call("querySelectorAll", selector)
	overlays := make([]js.Value, found.Length())
	for i := range overlays {
		overlays[i] = found.Index(i)
	}
	return overlays
}

// measureCovers runs only when something has changed size, so a frame never waits for the layout.
func (c *canvas) measureCovers() {
	own := c.element.Call("getBoundingClientRect")
	c.covers = c.covers[:0]
	for _, overlay := range c.overlays() {
		rect := overlay.Call("getBoundingClientRect")
		cover := area{
			left:   rect.Get("left").Float() - own.Get("left").Float(),
			top:    rect.Get("top").Float() - own.Get("top").Float(),
			width:  rect.Get("width").Float(),
			height: rect.Get("height").Float(),
		}
		if cover.width > 0 && cover.height > 0 {
			c.covers = append(c.covers, cover)
		}
	}
}

func (c *canvas) measure() {
	c.width = c.element.Get("clientWidth").Float()
	c.height = c.element.Get("clientHeight").Float()
	c.outdated = true
}

// paint has draw make a display list, and paints that unless it is what the canvas shows already.
func (c *canvas) paint(draw func(*viz.Picture)) {
	const leastSize = 100 // a hidden canvas has no size, and the scales would divide by it
	c.picture.Reset(max(c.width, leastSize), max(c.height, leastSize))
	for _, cover := range c.covers {
		c.picture.Cover(cover.left, cover.top, cover.width, cover.height)
	}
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
