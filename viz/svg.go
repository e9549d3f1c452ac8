package viz

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/text"
)

// The size of SVG's drawing, in pixels.
const (
	svgWidth       = 960
	headerHeight   = 36
	stageHeight    = 520
	timelineHeight = 230
	keyHeight      = 22
)

// SVG draws a run at a tick: its title, the stage with the whole path so far, and the timeline. The ghost may be nil.
func SVG(t, ghost *tape.Tape, tick sim.Tick) string {
	title := cmp.Or(t.Scenario().Title, "motionlab")
	pictures := []*Picture{
		headerPicture(title, tick),
		stagePicture(t, ghost, tick),
		timelinePicture(t, ghost, tick),
		keyPicture(t),
	}
	if t.Scenario().Settings.HasServerCopy() {
		pictures = append(pictures, serverCaveatPicture())
	}
	return svgDocument(title, t.Scenario().Note, pictures...)
}

func headerPicture(title string, tick sim.Tick) *Picture {
	p := &Picture{Width: svgWidth, Height: headerHeight}
	moment := fmt.Sprintf("tick %d · %.3f s", tick, tick.Seconds())
	p.background(Panel)
	p.text(Text, heading, alignLeft, 12, headerHeight/2, shorten(title, 80))
	p.text(Muted, normal, alignRight, svgWidth-12, headerHeight/2, moment)
	return p
}

func stagePicture(t, ghost *tape.Tape, tick sim.Tick) *Picture {
	scene := SceneAt(t, tick)
	if ghost != nil {
		label := ghost.Scenario().Rules.String()
		scene.Others = append(scene.Others, FigureAt(ghost, sim.Mover, tick, Ghost, label))
	}
	p := &Picture{Width: svgWidth, Height: stageHeight}
	scene.fit(p.Width, p.Height)
	scene.Draw(p)
	return p
}

func timelinePicture(t, ghost *tape.Tape, tick sim.Tick) *Picture {
	timeline := Timeline{Tape: t, Ghost: ghost, Playhead: tick, To: float64(max(t.End, sim.Second)), omitsKey: true}
	p := &Picture{Width: svgWidth, Height: timelineHeight}
	timeline.Draw(p)
	return p
}

// keyPicture gives the timeline's key a row of its own, since a drawing has no tooltips to fall back on.
func keyPicture(t *tape.Tape) *Picture {
	p := &Picture{Width: svgWidth, Height: keyHeight}
	p.background(Panel)
	c := chart{Timeline: &Timeline{Tape: t}, Picture: p, top: 3, bottom: keyHeight - 3}
	c.waitKey()
	c.basisKey()
	return p
}

func serverCaveatPicture() *Picture {
	p := &Picture{Width: svgWidth, Height: keyHeight}
	p.background(Panel)
	p.text(Server, normal, alignLeft, 12, keyHeight/2, sim.ServerCopyCaveat)
	return p
}

// svgDocument writes pictures one below another.
func svgDocument(title, description string, pictures ...*Picture) string {
	var width, height float64
	for _, p := range pictures {
		width = max(width, p.Width)
		height += p.Height
	}

	var out strings.Builder
	out.WriteString(SVGStart(width, height, title, description))

	top := 0.0
	for _, p := range pictures {
		// A nested svg element clips its shapes, as a canvas does.
		fmt.Fprintf(&out, `<svg y="%v" width="%v" height="%v">`+"\n", top, p.Width, p.Height)
		for _, s := range p.shapes {
			fmt.Fprintln(&out, s.svg(p.numbers[s.from:s.to]))
		}
		fmt.Fprintln(&out, "</svg>")
		top += p.Height
	}
	fmt.Fprintln(&out, "</svg>")
	return out.String()
}

// SVGStart is the lines with which every SVG file begins. The caller closes the svg element.
func SVGStart(width, height float64, title, description string) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%v" height="%v" viewBox="0 0 %[1]v %[2]v"`,
		width, height)
	fmt.Fprintln(&out, ` font-family="Inter, system-ui, sans-serif" stroke-linejoin="round">`)
	fmt.Fprintf(&out, "<title>%s</title>\n", EscapeXML(title))
	fmt.Fprintf(&out, "<desc>%s</desc>\n", EscapeXML(description))
	return out.String()
}

var textAnchors = [...]string{alignLeft: "start", alignCentre: "middle", alignRight: "end"}

// svg is the shape's element. The comments on ShapeKind say what its numbers, n, are.
func (s shape) svg(n []float64) string {
	paint := s.pen.svg()
	switch s.kind {
	case EllipseShape:
		degrees := n[4] * 180 / math.Pi
		return fmt.Sprintf(`<ellipse rx="%.1f" ry="%.1f" transform="translate(%.1f %.1f) rotate(%.1f)" %s/>`,
			n[2], n[3], n[0], n[1], degrees, paint)
	case RectShape:
		return fmt.Sprintf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1f" %s/>`,
			n[0], n[1], n[2], n[3], n[4], paint)
	case TextShape:
		size := n[3]
		weight := 400 + 200*n[4]
		return fmt.Sprintf(`<text x="%.1f" y="%.1f" text-anchor="%s" font-size="%v" font-weight="%v" %s>%s</text>`,
			n[0], baseline(n), textAnchors[int(n[2])], size, weight, paint, EscapeXML(s.text))
	case PolygonShape:
		return fmt.Sprintf(`<polygon points="%s" %s/>`, svgPoints(n), paint)
	default:
		return fmt.Sprintf(`<polyline points="%s" %s/>`, svgPoints(n), paint)
	}
}

func svgPoints(xy []float64) string {
	return strings.Trim(fmt.Sprintf("%.1f", xy), "[]")
}

// svg is the attributes that paint an element with the pen.
func (p pen) svg() string {
	colour := Palette[p.ink].Light
	paint := fmt.Sprintf(`fill="%s"`, colour)
	if p.width > 0 {
		paint = fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%.3g"`, colour, p.width)
	}
	if p.dash > 0 {
		paint += fmt.Sprintf(` stroke-dasharray="%.3g"`, p.dash)
	}
	if p.alpha < 1 {
		paint += fmt.Sprintf(` opacity="%.2f"`, p.alpha)
	}
	return paint
}

// EscapeXML also replaces control characters, since XML forbids some and a viewer obeys others.
func EscapeXML(source string) string {
	var out strings.Builder
	visible := strings.Map(replaceControl, source)
	_ = xml.EscapeText(&out, []byte(visible)) // writing to a Builder cannot fail
	return out.String()
}

func replaceControl(r rune) rune {
	if text.IsControl(r) && r != '\n' && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
}
