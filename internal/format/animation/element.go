package animation

import (
	"fmt"
	"math"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/viz"
)

// element is a shape in SVG. There will be thousands, so each leaves out whatever is a default.
type element struct {
	tag      string
	geometry string // attributes
	style    string // CSS declarations
	content  string // escaped
}

// markup writes the element, with an attribute that gives it its style.
func (e element) markup(styleAttribute string) string {
	if e.content == "" {
		return fmt.Sprintf("<%s %s %s/>", e.tag, e.geometry, styleAttribute)
	}
	return fmt.Sprintf("<%s %s %s>%s</%[1]s>", e.tag, e.geometry, styleAttribute, e.content)
}

func elementsOf(frame Frame) []element {
	var all []element
	for _, s := range frame.Shapes {
		switch s.Kind {
		case viz.LineShape:
			for _, piece := range pieces(s.Numbers) {
				all = append(all, element{tag: "path", geometry: `d="M` + pixels(piece...) + `"`, style: paint(s)})
			}
		case viz.PolygonShape:
			all = append(all, element{tag: "path", geometry: `d="M` + pixels(s.Numbers...) + `z"`, style: paint(s)})
		case viz.EllipseShape:
			all = append(all, ellipseElement(s))
		case viz.RectShape:
			all = append(all, rectElement(s))
		case viz.TextShape:
			all = append(all, textElement(s))
		}
	}
	return all
}

// pieces cuts a long line up, so that a trail which grows at one end and shrinks at the other changes only there.
// For that, whether it is cut at a point must depend on the point alone, and not on its place in the line.
func pieces(xy []float64) [][]float64 {
	const usualPoints = 16 // in a piece, on average
	if len(xy) < 4 {
		return nil
	}
	if len(xy) <= 2*usualPoints {
		return [][]float64{xy}
	}
	var all [][]float64
	start := 0
	for i := 2; i < len(xy)-2; i += 2 {
		if int(10*(xy[i]+xy[i+1]))%usualPoints == 0 {
			all = append(all, xy[start:i+2])
			start = i
		}
	}
	return append(all, xy[start:])
}

func ellipseElement(s viz.Shape) element {
	n := s.Numbers
	x, y, radiusX, radiusY := pixels(n[0]), pixels(n[1]), pixels(n[2]), pixels(n[3])
	degrees := decimal(n[4]*180/math.Pi, 0)

	e := element{tag: "ellipse", style: paint(s)}
	switch {
	case radiusX == radiusY:
		e.tag = "circle"
		e.geometry = fmt.Sprintf(`cx="%s" cy="%s" r="%s"`, x, y, radiusX)
	case degrees == "0":
		e.geometry = fmt.Sprintf(`cx="%s" cy="%s" rx="%s" ry="%s"`, x, y, radiusX, radiusY)
	default:
		e.geometry = fmt.Sprintf(`rx="%s" ry="%s" transform="translate(%s %s) rotate(%s)"`, radiusX, radiusY, x, y, degrees)
	}
	return e
}

func rectElement(s viz.Shape) element {
	n := s.Numbers
	geometry := fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, pixels(n[0]), pixels(n[1]), pixels(n[2]), pixels(n[3]))
	if n[4] > 0 {
		geometry += fmt.Sprintf(` rx="%s"`, pixels(n[4]))
	}
	return element{tag: "rect", geometry: geometry, style: paint(s)}
}

var anchors = [...]string{"", ";text-anchor:middle", ";text-anchor:end"}

func textElement(s viz.Shape) element {
	n := s.Numbers
	style := paint(s) + anchors[int(n[2])] + ";font-size:" + pixels(n[3]) + "px"
	if n[4] == 1 {
		style += ";font-weight:600"
	}
	geometry := fmt.Sprintf(`x="%s" y="%s"`, pixels(n[0]), pixels(s.Baseline()))
	return element{tag: "text", geometry: geometry, style: style, content: viz.EscapeXML(visible(s.Text))}
}

func paint(s viz.Shape) string {
	colour := viz.Palette[s.Ink].Light
	style := "fill:" + colour
	if s.Width > 0 {
		style = "fill:none;stroke:" + colour + ";stroke-width:" + pixels(s.Width)
	}
	if s.Dash > 0 {
		style += ";stroke-dasharray:" + pixels(s.Dash)
	}
	if s.Alpha < 1 {
		style += ";opacity:" + decimal(s.Alpha, 2)
	}
	return style
}

// pixels writes lengths to a tenth of a pixel.
func pixels(lengths ...float64) string {
	words := make([]string, len(lengths))
	for i, length := range lengths {
		words[i] = decimal(length, 1)
	}
	return strings.Join(words, " ")
}

// decimal writes a number with at most so many decimals.
func decimal(x float64, decimals int) string {
	digits := viz.Fixed(x, decimals)
	if decimals == 0 {
		return digits
	}
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
}

// visible spells out the control characters in a user's text, which viz.EscapeXML would only replace.
func visible(source string) string {
	return text.Visible(source, "\n\t")
}
