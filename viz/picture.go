package viz

import (
	"math"
	"slices"
	"strings"
)

// Picture is a list of shapes, in CSS pixels from the top left. Call Reset before each drawing.
type Picture struct {
	Width, Height float64

	shapes  []shape
	numbers []float64 // of all the shapes, end to end

	// These two are kept from one drawing to the next.
	labelling labelling // the stage's
	trial     trialJump // the side view's
}

// ShapeKind says what a shape's numbers mean. static/paint.js has the same values.
type ShapeKind uint8

// The kinds of shape, with their numbers.
const (
	LineShape    ShapeKind = iota // x, y pairs
	PolygonShape                  // x, y pairs
	EllipseShape                  // x, y, two radii, rotation in radians
	RectShape                     // x, y, width, height, corner radius
	TextShape                     // x, y of the middle of the line, alignment (0 left, 1 centre, 2 right), size, 1 if bold
	ViewShape                     // x, y, width, height of the part in which the shapes up to the next such are drawn, from its own corner
)

type shape struct {
	kind     ShapeKind
	pen      pen
	from, to int // its part of the picture's numbers
	text     string
}

// Reset empties the picture and gives it a size. It keeps its storage for the next drawing,
// and remembers where the stage's labels were, so that they hold still through a series of frames.
func (p *Picture) Reset(width, height float64) {
	p.Width, p.Height = width, height
	p.shapes = p.shapes[:0]
	p.numbers = p.numbers[:0]
}

func (p *Picture) add(kind ShapeKind, pen pen, numbers ...float64) {
	from := len(p.numbers)
	p.numbers = append(p.numbers, numbers...)
	p.shapes = append(p.shapes, shape{kind: kind, pen: pen, from: from, to: len(p.numbers)})
}

// line starts a line through any points given, which lineTo can extend.
func (p *Picture) line(pen pen, xy ...float64) {
	p.add(LineShape, pen, xy...)
}

// lineTo extends the line added last.
func (p *Picture) lineTo(x, y float64) {
	p.numbers = append(p.numbers, x, y)
	p.shapes[len(p.shapes)-1].to += 2
}

func (p *Picture) polygon(pen pen, xy ...float64) {
	p.add(PolygonShape, pen, xy...)
}

func (p *Picture) rect(pen pen, x, y, width, height, radius float64) {
	p.add(RectShape, pen, x, y, width, height, radius)
}

func (p *Picture) ellipse(pen pen, x, y, radiusX, radiusY, rotation float64) {
	p.add(EllipseShape, pen, x, y, radiusX, radiusY, rotation)
}

func (p *Picture) circle(pen pen, x, y, radius float64) {
	p.add(EllipseShape, pen, x, y, radius, radius, 0)
}

// whole is all of the picture.
func (p *Picture) whole() box { return box{right: p.Width, bottom: p.Height} }

func (p *Picture) background(ink Ink) {
	p.rect(fill(ink), 0, 0, p.Width, p.Height, 0)
}

// drawEnlarged has draw work at a smaller size, and then enlarges the shapes that it added to fill the picture.
func (p *Picture) drawEnlarged(scale float64, draw func()) {
	width, height := p.Width, p.Height
	first := len(p.shapes)
	p.Width, p.Height = width/scale, height/scale
	draw()
	p.Width, p.Height = width, height

	if scale == 1 {
		return
	}
	for i := first; i < len(p.shapes); i++ {
		p.enlarge(&p.shapes[i], scale)
	}
}

func (p *Picture) enlarge(s *shape, scale float64) {
	s.pen.width *= scale
	s.pen.dash *= scale
	numbers := p.numbers[s.from:s.to]

	// The comments on ShapeKind say which of the numbers are lengths.
	lengths := numbers
	switch s.kind {
	case TextShape:
		lengths = numbers[:2]
		numbers[3] *= scale
	case EllipseShape:
		lengths = numbers[:4]
	default:
	}
	for i := range lengths {
		lengths[i] *= scale
	}
}

// Shape is a copy of one of a picture's shapes, for a painter in Go.
type Shape struct {
	Kind    ShapeKind
	Ink     Ink
	Alpha   float64 // 1 is opaque
	Width   float64 // of the stroke; 0 fills the shape
	Dash    float64 // the length of a dash; 0 is solid
	Numbers []float64
	Text    string
}

// Baseline is the height on which a text's letters stand.
func (s Shape) Baseline() float64 {
	middle, size := s.Numbers[1], s.Numbers[3]
	return middle + 0.35*size
}

// Shapes copies the shapes, lowest first. Their numbers are rounded to float32, as Encode gives them to the page.
func (p *Picture) Shapes() []Shape {
	rounded := func(x float64) float64 { return float64(float32(x)) }
	numbers := make([]float64, len(p.numbers))
	for i, x := range p.numbers {
		numbers[i] = rounded(x)
	}

	shapes := make([]Shape, len(p.shapes))
	for i, s := range p.shapes {
		shapes[i] = Shape{
			Kind:    s.kind,
			Ink:     s.pen.ink,
			Alpha:   rounded(s.pen.alpha),
			Width:   rounded(s.pen.width),
			Dash:    rounded(s.pen.dash),
			Numbers: numbers[s.from:s.to],
			Text:    s.text,
		}
	}
	return shapes
}

// Encode appends the shapes to buffer as little-endian float32s, for the page to paint. Each shape is its kind, ink,
// alpha, stroke width, dash and a count, and then that many numbers. The texts are returned apart, one to a line.
func (p *Picture) Encode(buffer []byte) (numbers []byte, texts string) {
	const headerFloats = 6
	start := len(buffer)
	size := 4 * (headerFloats*len(p.shapes) + len(p.numbers))
	buffer = slices.Grow(buffer, size)[:start+size]

	var lines strings.Builder
	rest := buffer[start:]
	for i := range p.shapes {
		s := &p.shapes[i]
		count := float64(s.to - s.from)
		rest = putFloats(rest, float64(s.kind), float64(s.pen.ink), s.pen.alpha, s.pen.width, s.pen.dash, count)
		rest = putFloats(rest, p.numbers[s.from:s.to]...)
		if s.kind == TextShape {
			lines.WriteString(s.text)
			lines.WriteByte('\n')
		}
	}
	return buffer, lines.String()
}

// putFloats writes numbers at the start of out, and returns the rest of it.
// It runs thousands of times in a frame, and the page's build would not inline encoding/binary.
func putFloats(out []byte, numbers ...float64) []byte {
	for i, x := range numbers {
		bits := math.Float32bits(float32(x))
		word := out[4*i : 4*i+4]
		word[0] = byte(bits)
		word[1] = byte(bits >> 8)
		word[2] = byte(bits >> 16)
		word[3] = byte(bits >> 24)
	}
	return out[4*len(numbers):]
}

type box struct{ left, top, right, bottom float64 }

func (b box) width() float64 {
	return b.right - b.left
}

func (b box) height() float64 {
	return b.bottom - b.top
}

func (b box) overlaps(other box) bool {
	return b.left < other.right && other.left < b.right && b.top < other.bottom && other.top < b.bottom
}

func squareAround(x, y, halfSide float64) box {
	return box{left: x - halfSide, top: y - halfSide, right: x + halfSide, bottom: y + halfSide}
}

// grown is the box with a margin on every side, which may be negative.
func (b box) grown(margin float64) box {
	return box{left: b.left - margin, top: b.top - margin, right: b.right + margin, bottom: b.bottom + margin}
}

func (b box) holds(other box) bool {
	return b.left <= other.left && other.right <= b.right && b.top <= other.top && other.bottom <= b.bottom
}

// clipped is the part of the box that lies within another.
func (b box) clipped(to box) box {
	return box{
		left:   max(b.left, to.left),
		top:    max(b.top, to.top),
		right:  min(b.right, to.right),
		bottom: min(b.bottom, to.bottom),
	}
}

// segment is the straight way from one pixel to another.
type segment struct{ fromX, fromY, toX, toY float64 }

// at is the pixel a share of the way along.
func (s segment) at(share float64) (x, y float64) {
	return s.fromX + (s.toX-s.fromX)*share, s.fromY + (s.toY-s.fromY)*share
}

// within gives the share of the way at which the segment leaves a box, if it meets it at all.
func (s segment) within(b box) (leaves float64, meets bool) {
	firstX, lastX := sharesBetween(b.left, b.right, s.fromX, s.toX)
	firstY, lastY := sharesBetween(b.top, b.bottom, s.fromY, s.toY)
	enters := max(firstX, firstY, 0)
	leaves = min(lastX, lastY, 1)
	return leaves, enters <= leaves
}

// sharesBetween is the stretch of the way from one number to another that lies between two bounds.
func sharesBetween(low, high, from, to float64) (first, last float64) {
	switch {
	case from < to:
		return (low - from) / (to - from), (high - from) / (to - from)
	case from > to:
		return (high - from) / (to - from), (low - from) / (to - from)
	case low <= from && from <= high:
		return 0, 1
	default:
		return 1, 0
	}
}

// direction is in radians clockwise from north.
func (s segment) direction() float64 {
	return math.Atan2(s.toX-s.fromX, s.fromY-s.toY)
}
