// Package viz draws the stage, the side view and the timeline as display lists.
// It needs no browser: the page paints a list on a canvas, and SVG writes one out.
package viz

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Ink is a colour of the theme.
type Ink uint8

// The inks. Each channel has one, everywhere.
const (
	Paper Ink = iota
	Panel
	Rule
	Text
	Muted
	Forward
	Sidestep
	Turn
	Launch
	Bad
	Ghost
	Observer
)

// Palette gives each ink's name in the style sheet, and its colour in the light theme for SVG.
var Palette = [...]struct{ Name, Light string }{
	{"paper", "#f6f8fa"}, {"panel", "#ffffff"}, {"rule", "#d0d7df"}, {"text", "#17202a"}, {"muted", "#556170"},
	{"forward", "#0a63c4"}, {"sidestep", "#9c5400"}, {"turn", "#7a3fd1"}, {"launch", "#0b7347"}, {"bad", "#c4213b"},
	{"ghost", "#b0247f"}, {"observer", "#00707d"},
}

// Op is a kind of shape. static/paint.js has the same numbers.
type Op uint8

// The shapes, with their numbers.
const (
	opLine    Op = iota // x, y pairs
	opPolygon           // x, y pairs
	opEllipse           // x, y, two radii, rotation in radians
	opRect              // x, y, width, height, corner radius
	opText              // x, y of the middle of the line, Align, size, 1 if bold
)

// Style is how a shape is inked.
type Style struct {
	Ink   Ink
	Alpha float64
	Width float64 // of the stroke; 0 fills
	Dash  float64
}

func fill(ink Ink) Style                  { return Style{Ink: ink, Alpha: 1} }
func stroke(ink Ink, width float64) Style { return Style{Ink: ink, Alpha: 1, Width: width} }

func (s Style) faded(alpha float64) Style { s.Alpha *= alpha; return s }
func (s Style) dashed(dash float64) Style { s.Dash = dash; return s }

// Align says which part of a text its x is.
type Align uint8

// The alignments.
const (
	left Align = iota
	centre
	right
)

type shape struct {
	op       Op
	style    Style
	from, to int // in the picture's numbers
	text     string
}

// Picture is a display list, in CSS pixels from the top left. Reset lets its storage be used again.
type Picture struct {
	Width, Height float64
	shapes        []shape
	numbers       []float64
	labels        []box // taken by labels so far
}

// Reset empties the picture and gives it a size.
func (p *Picture) Reset(width, height float64) {
	*p = Picture{width, height, p.shapes[:0], p.numbers[:0], p.labels[:0]}
}

func (p *Picture) add(op Op, style Style, numbers ...float64) {
	p.shapes = append(p.shapes, shape{op: op, style: style, from: len(p.numbers), to: len(p.numbers) + len(numbers)})
	p.numbers = append(p.numbers, numbers...)
}

func (p *Picture) line(style Style, xy ...float64) { p.add(opLine, style, xy...) }

// lineTo extends the line added last.
func (p *Picture) lineTo(x, y float64) {
	p.numbers = append(p.numbers, x, y)
	p.shapes[len(p.shapes)-1].to += 2
}

func (p *Picture) rect(style Style, x, y, width, height, radius float64) {
	p.add(opRect, style, x, y, width, height, radius)
}

func (p *Picture) circle(style Style, x, y, radius float64) {
	p.add(opEllipse, style, x, y, radius, radius, 0)
}

// font is a text's size in pixels, negative for bold.
type font float64

const (
	small  font = 10.5
	normal font = 12
	bold   font = -12
)

// width is an estimate, since only the browser can measure.
func (f font) width(text string) float64 {
	return 0.57 * math.Abs(float64(f)) * float64(len([]rune(text)))
}

func (p *Picture) text(ink Ink, f font, align Align, x, y float64, text string) {
	weight := 0.0
	if f < 0 {
		weight = 1
	}
	p.add(opText, fill(ink), x, y, float64(align), math.Abs(float64(f)), weight)
	p.shapes[len(p.shapes)-1].text = text
}

type box struct{ left, top, right, bottom float64 }

func (a box) overlaps(b box) bool {
	return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

// label is text that keeps inside the picture and moves aside for earlier labels.
func (p *Picture) label(ink Ink, f font, align Align, x, y float64, text string) {
	const lineHeight = 15
	width := f.width(text)
	wanted := x - width*float64(align)/2
	start := max(min(wanted, p.Width-width-4), 4)
	for _, shift := range []float64{0, 1, -1, 2, -2, 3, -3} {
		middle := y + shift*lineHeight
		place := box{start, middle - lineHeight/2 + 1, start + width, middle + lineHeight/2 - 1}
		if place.top > 0 && !slices.ContainsFunc(p.labels, place.overlaps) {
			p.labels = append(p.labels, place)
			p.text(ink, f, align, x+start-wanted, middle, text)
			return
		}
	}
}

// Encode appends the list as little-endian float32s: for each shape its op, ink,
// alpha, width, dash and count, then that many numbers. The texts come apart, one to a line.
func (p *Picture) Encode(buffer []byte) (numbers []byte, texts string) {
	var lines strings.Builder
	put := func(numbers ...float64) {
		for _, x := range numbers {
			bits := math.Float32bits(float32(x)) // by hand, since the page's build does not inline package binary
			buffer = append(buffer, byte(bits), byte(bits>>8), byte(bits>>16), byte(bits>>24))
		}
	}
	for i := range p.shapes {
		s := &p.shapes[i]
		put(float64(s.op), float64(s.style.Ink), s.style.Alpha, s.style.Width, s.style.Dash, float64(s.to-s.from))
		put(p.numbers[s.from:s.to]...)
		if s.op == opText {
			lines.WriteString(s.text)
			lines.WriteByte('\n')
		}
	}
	return buffer, lines.String()
}

// Fixed writes a number with so many decimals, and never as -0.
func Fixed[T float32 | float64](x T, decimals int) string {
	text := strconv.FormatFloat(float64(x), 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// roundStep is the least of 1, 2, 5, 10, 20… (and tenths of them) that is at least x.
func roundStep(x float64) float64 {
	for step := 0.1; ; step *= 10 {
		for _, factor := range []float64{1, 2, 5} {
			if !(step*factor < x) {
				return step * factor
			}
		}
	}
}
