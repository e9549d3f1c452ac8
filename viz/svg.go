package viz

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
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
	timeline := Timeline{Tape: t, Ghost: ghost, Playhead: tick, To: float64(max(t.End, sim.Second)), Omitted: ExtraKey}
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
		writePicture(&out, p, top)
		top += p.Height
	}
	fmt.Fprintln(&out, "</svg>")
	return out.String()
}

// writePicture nests an svg element for the picture, or for each of its views. That clips its shapes, as a canvas does.
func writePicture(out *strings.Builder, p *Picture, top float64) {
	const start = `<svg x="%v" y="%v" width="%v" height="%v">` + "\n"
	for i, s := range p.Shapes() {
		if s.Kind == ViewShape {
			if i > 0 {
				fmt.Fprintln(out, "</svg>")
			}
			fmt.Fprintf(out, start, s.Numbers[0], top+s.Numbers[1], s.Numbers[2], s.Numbers[3])
			continue
		}
		if i == 0 {
			fmt.Fprintf(out, start, 0, top, p.Width, p.Height)
		}
		fmt.Fprintln(out, s.Element())
	}
	fmt.Fprintln(out, "</svg>")
}

// SVGStart is the lines with which every SVG file begins. The caller closes the svg element.
func SVGStart(width, height float64, title, description string) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%v" height="%v" viewBox="0 0 %[1]v %[2]v"`,
		width, height)
	fmt.Fprintln(&out, ` font-family="Inter, system-ui, sans-serif" stroke-linejoin="round">`)
	fmt.Fprintf(&out, "<title>%s</title>\n", escapeXML(title))
	fmt.Fprintf(&out, "<desc>%s</desc>\n", escapeXML(description))
	return out.String()
}
