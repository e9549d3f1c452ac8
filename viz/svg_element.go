package viz

import (
	"encoding/xml"
	"fmt"
	"math"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// Element is a shape in SVG. An animation has thousands, so each leaves out whatever is a default.
type Element struct {
	Tag      string
	Geometry string // attributes
	Style    string // CSS declarations
	Content  string // escaped
}

// String writes the element with its style in it.
func (e Element) String() string { return e.markup(`style="` + e.Style + `"`) }

// InClass writes the element with a class that stands for its style.
func (e Element) InClass(name string) string { return e.markup(`class="` + name + `"`) }

func (e Element) markup(styleAttribute string) string {
	if e.Content == "" {
		return fmt.Sprintf("<%s %s %s/>", e.Tag, e.Geometry, styleAttribute)
	}
	return fmt.Sprintf("<%s %s %s>%s</%[1]s>", e.Tag, e.Geometry, styleAttribute, e.Content)
}

// Element is the shape in the light theme.
func (s Shape) Element() Element {
	switch s.Kind {
	case EllipseShape:
		return ellipseElement(s)
	case RectShape:
		return rectElement(s)
	case TextShape:
		return textElement(s)
	case PolygonShape:
		return Element{Tag: "polygon", Geometry: `points="` + pixels(s.Numbers...) + `"`, Style: paint(s)}
	default:
		return Element{Tag: "polyline", Geometry: `points="` + pixels(s.Numbers...) + `"`, Style: paint(s)}
	}
}

func ellipseElement(s Shape) Element {
	n := s.Numbers
	x, y, radiusX, radiusY := pixels(n[0]), pixels(n[1]), pixels(n[2]), pixels(n[3])
	degrees := Decimal(n[4]*180/math.Pi, 0)

	e := Element{Tag: "ellipse", Style: paint(s)}
	switch {
	case radiusX == radiusY:
		e.Tag = "circle"
		e.Geometry = fmt.Sprintf(`cx="%s" cy="%s" r="%s"`, x, y, radiusX)
	case degrees == "0":
		e.Geometry = fmt.Sprintf(`cx="%s" cy="%s" rx="%s" ry="%s"`, x, y, radiusX, radiusY)
	default:
		e.Geometry = fmt.Sprintf(`rx="%s" ry="%s" transform="translate(%s %s) rotate(%s)"`, radiusX, radiusY, x, y, degrees)
	}
	return e
}

func rectElement(s Shape) Element {
	n := s.Numbers
	geometry := fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, pixels(n[0]), pixels(n[1]), pixels(n[2]), pixels(n[3]))
	if n[4] > 0 {
		geometry += fmt.Sprintf(` rx="%s"`, pixels(n[4]))
	}
	return Element{Tag: "rect", Geometry: geometry, Style: paint(s)}
}

var anchors = [...]string{"", ";text-anchor:middle", ";text-anchor:end"}

func textElement(s Shape) Element {
	n := s.Numbers
	style := paint(s) + anchors[int(n[2])] + ";font-size:" + pixels(n[3]) + "px"
	if n[4] == 1 {
		style += ";font-weight:600"
	}
	geometry := fmt.Sprintf(`x="%s" y="%s"`, pixels(n[0]), pixels(s.Baseline()))
	return Element{Tag: "text", Geometry: geometry, Style: style, Content: escapeXML(s.Text)}
}

func paint(s Shape) string {
	colour := Palette[s.Ink].Light
	style := "fill:" + colour
	if s.Width > 0 {
		style = "fill:none;stroke:" + colour + ";stroke-width:" + pixels(s.Width)
	}
	if s.Dash > 0 {
		style += ";stroke-dasharray:" + pixels(s.Dash)
	}
	if s.Alpha < 1 {
		style += ";opacity:" + Decimal(s.Alpha, 2)
	}
	return style
}

// pixels writes lengths to a tenth of a pixel.
func pixels(lengths ...float64) string {
	words := make([]string, len(lengths))
	for i, length := range lengths {
		words[i] = Decimal(length, 1)
	}
	return strings.Join(words, " ")
}

// Decimal writes a number with at most so many decimals.
func Decimal(x float64, decimals int) string {
	digits := Fixed(x, decimals)
	if decimals == 0 {
		return digits
	}
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
}

// escapeXML also spells out control characters, since XML forbids some and a viewer obeys others.
func escapeXML(source string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text.Visible(source, "\n\t"))) // writing to a Builder cannot fail
	return out.String()
}
