package animation

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/acmotion/motionlab/viz"
)

// Frame is one picture, in pixels from the top left. Later shapes cover earlier ones.
type Frame struct {
	Width, Height float64
	Shapes        []Shape
}

// Kind says what a shape's numbers mean. The values are those of [viz.Picture.Encode].
type Kind int

// The kinds of shape, with their numbers.
const (
	Line    Kind = iota // x, y pairs
	Polygon             // x, y pairs
	Ellipse             // x, y, two radii, rotation in radians
	Rect                // x, y, width, height, corner radius
	Text                // x, y of the middle of the line, alignment (0 left, 1 centre, 2 right), size, 1 if bold
)

// Shape is one item of a display list.
type Shape struct {
	Kind    Kind
	Ink     viz.Ink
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

// decode reads a picture's display list, as the page's painter does.
func decode(p *viz.Picture) Frame {
	const headerLength = 6
	data, texts := p.Encode(nil)
	numbers := make([]float64, len(data)/4)
	for i := range numbers {
		numbers[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))
	}

	frame := Frame{Width: p.Width, Height: p.Height}
	for len(numbers) > 0 {
		end := headerLength + int(numbers[5])
		shape := Shape{
			Kind:    Kind(numbers[0]),
			Ink:     viz.Ink(numbers[1]),
			Alpha:   numbers[2],
			Width:   numbers[3],
			Dash:    numbers[4],
			Numbers: numbers[headerLength:end],
		}
		if shape.Kind == Text {
			shape.Text, texts, _ = strings.Cut(texts, "\n")
		}
		frame.Shapes = append(frame.Shapes, shape)
		numbers = numbers[end:]
	}
	return frame
}
