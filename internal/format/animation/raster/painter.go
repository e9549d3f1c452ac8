package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/acmotion/motionlab/internal/format/animation"
	"github.com/acmotion/motionlab/viz"
)

// painter turns frames into pixels.
type painter struct {
	regular, bold *opentype.Font
	faces         map[lettering]font.Face
	rasterizer    vector.Rasterizer
}

type lettering struct {
	size   float64
	isBold bool
}

func newPainter() (*painter, error) {
	regular, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	return &painter{regular: regular, bold: bold, faces: map[lettering]font.Face{}}, nil
}

func colourOf(ink viz.Ink) color.NRGBA {
	rgb, _ := strconv.ParseUint(viz.Palette[ink].Light[1:], 16, 24) // each is like #0a63c4
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

func (p *painter) paint(frame animation.Frame) *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, int(frame.Width), int(frame.Height)))
	for _, shape := range frame.Shapes {
		colour := colourOf(shape.Ink)
		colour.A = uint8(math.Round(255 * min(shape.Alpha, 1)))
		ink := image.NewUniform(colour)

		switch {
		case shape.Kind == viz.TextShape:
			p.write(canvas, ink, shape)
		case colour.A == 255 && isWholePixels(shape):
			n := shape.Numbers
			draw.Draw(canvas, image.Rect(int(n[0]), int(n[1]), int(n[0]+n[2]), int(n[1]+n[3])), ink, image.Point{}, draw.Src)
		case shape.Width > 0:
			p.fill(canvas, ink, stroke(outline(shape), shape.Width, shape.Dash, canvas.Rect))
		default:
			p.fill(canvas, ink, []path{outline(shape)})
		}
	}
	return canvas
}

// isWholePixels reports whether a shape is a filled rectangle with no edge to smooth. The backgrounds are, and they have most of the pixels.
func isWholePixels(shape viz.Shape) bool {
	hasFraction := func(n float64) bool { return n != math.Trunc(n) }
	isSquareCornered := shape.Kind == viz.RectShape && shape.Numbers[4] == 0
	return isSquareCornered && shape.Width == 0 && !slices.ContainsFunc(shape.Numbers, hasFraction)
}

// fill inks some polygons as one, so that a faint ink is no darker where they overlap.
func (p *painter) fill(canvas *image.RGBA, ink image.Image, polygons []path) {
	var area image.Rectangle
	for _, polygon := range polygons {
		area = area.Union(polygon.bounds())
	}
	area = area.Intersect(canvas.Rect)
	if area.Empty() {
		return
	}

	p.rasterizer.Reset(area.Dx(), area.Dy())
	corner := mgl64.Vec2{float64(area.Min.X), float64(area.Min.Y)}
	for _, polygon := range polygons {
		for i, point := range polygon {
			x, y := point.Sub(corner).Elem()
			if i == 0 {
				p.rasterizer.MoveTo(float32(x), float32(y))
			} else {
				p.rasterizer.LineTo(float32(x), float32(y))
			}
		}
		p.rasterizer.ClosePath()
	}
	p.rasterizer.Draw(canvas, area, ink, image.Point{})
}

func (p *painter) write(canvas *image.RGBA, ink image.Image, text viz.Shape) {
	x, alignment, size, weight := text.Numbers[0], text.Numbers[2], text.Numbers[3], text.Numbers[4]
	pen := font.Drawer{Dst: canvas, Src: ink, Face: p.face(lettering{size: size, isBold: weight == 1})}
	width := float64(pen.MeasureString(text.Text).Round())
	left := x - width*alignment/2
	pen.Dot = fixed.P(int(math.Round(left)), int(math.Round(text.Baseline())))
	pen.DrawString(text.Text)
}

func (p *painter) face(l lettering) font.Face {
	if p.faces[l] == nil {
		family := p.regular
		if l.isBold {
			family = p.bold
		}
		const pixelIsPoint = 72
		p.faces[l], _ = opentype.NewFace(family, &opentype.FaceOptions{Size: l.size, DPI: pixelIsPoint}) // it cannot fail
	}
	return p.faces[l]
}
