package viz

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// SVG draws a run at a tick: its title, the stage with the whole path, and the timeline. The ghost may be nil.
func SVG(t, ghost *tape.Tape, tick sim.Tick) string {
	const width, headerHeight, stageHeight, timelineHeight = 960, 36, 520, 230
	var header, stage, timeline Picture

	header.Reset(width, headerHeight)
	header.rect(fill(Panel), 0, 0, width, headerHeight, 0)
	header.text(Text, -14, left, 12, headerHeight/2, shorten(cmp.Or(t.Scenario().Title, "motionlab"), 80))
	header.text(Muted, normal, right, width-12, headerHeight/2, fmt.Sprintf("tick %d · %.3f s", tick, tick.Seconds()))

	scene := SceneAt(t, tick)
	if ghost != nil {
		scene.Others = append(scene.Others, FigureAt(ghost, sim.Mover, tick, Ghost, ghost.Scenario().Rules.String()))
	}
	scene.Fit(width, stageHeight)
	stage.Reset(width, stageHeight)
	scene.Draw(&stage)

	timeline.Reset(width, timelineHeight)
	(&Timeline{Tape: t, Ghost: ghost, Playhead: tick, To: float64(max(t.End, sim.Second))}).Draw(&timeline)

	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="Inter, system-ui, sans-serif" stroke-linejoin="round">`+"\n",
		width, headerHeight+stageHeight+timelineHeight)
	fmt.Fprintf(&out, "<title>%s</title>\n<desc>%s</desc>\n", escapeXML(cmp.Or(t.Scenario().Title, "motionlab")), escapeXML(t.Scenario().Note))
	top := 0.0
	for _, p := range []*Picture{&header, &stage, &timeline} {
		fmt.Fprintf(&out, `<svg y="%v" width="%v" height="%v">`+"\n", top, p.Width, p.Height) // nested, so that it clips
		for _, s := range p.shapes {
			out.WriteString(s.svg(p.numbers[s.from:s.to]) + "\n")
		}
		out.WriteString("</svg>\n")
		top += p.Height
	}
	return out.String() + "</svg>\n"
}

func (s shape) svg(n []float64) string {
	paint := fmt.Sprintf(`fill="%s"`, Palette[s.style.Ink].Light)
	if s.style.Width > 0 {
		paint = fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%.3g"`, Palette[s.style.Ink].Light, s.style.Width)
	}
	if s.style.Dash > 0 {
		paint += fmt.Sprintf(` stroke-dasharray="%.3g"`, s.style.Dash)
	}
	if s.style.Alpha < 1 {
		paint += fmt.Sprintf(` opacity="%.2f"`, s.style.Alpha)
	}
	switch s.op {
	case opEllipse:
		return fmt.Sprintf(`<ellipse rx="%.1f" ry="%.1f" transform="translate(%.1f %.1f) rotate(%.1f)" %s/>`, n[2], n[3], n[0], n[1], n[4]*180/math.Pi, paint)
	case opRect:
		return fmt.Sprintf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1f" %s/>`, n[0], n[1], n[2], n[3], n[4], paint)
	case opText:
		anchor := [...]string{left: "start", centre: "middle", right: "end"}[int(n[2])]
		return fmt.Sprintf(`<text x="%.1f" y="%.1f" text-anchor="%s" font-size="%v" font-weight="%v" %s>%s</text>`,
			n[0], n[1]+0.35*n[3], anchor, n[3], 400+200*n[4], paint, escapeXML(s.text))
	default:
		element := map[Op]string{opLine: "polyline", opPolygon: "polygon"}[s.op]
		return fmt.Sprintf(`<%s points="%s" %s/>`, element, strings.Trim(fmt.Sprintf("%.1f", n), "[]"), paint)
	}
}

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\uFFFE", "", "\uFFFF", "")

// escapeXML also drops the characters that XML has no way to hold.
func escapeXML(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' {
			return -1
		}
		return r
	}, xmlEscapes.Replace(text))
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
