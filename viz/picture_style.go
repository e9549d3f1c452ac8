package viz

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Ink is a colour of the theme.
type Ink uint8

// The inks. A channel of motion has the same ink in every drawing.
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
	Server
)

// Palette gives each ink's name in the page's style sheet, and its colour in the light theme, which SVG uses.
var Palette = [...]struct{ Name, Light string }{
	Paper:    {"paper", "#f6f8fa"},
	Panel:    {"panel", "#ffffff"},
	Rule:     {"rule", "#d0d7df"},
	Text:     {"text", "#17202a"},
	Muted:    {"muted", "#556170"},
	Forward:  {"forward", "#0a63c4"},
	Sidestep: {"sidestep", "#9c5400"},
	Turn:     {"turn", "#7a3fd1"},
	Launch:   {"launch", "#0b7347"},
	Bad:      {"bad", "#c4213b"},
	Ghost:    {"ghost", "#b0247f"},
	Observer: {"observer", "#00707d"},
	Server:   {"server", "#6b6b00"},
}

// InkOf is a control's colour.
func InkOf(c sim.Control) Ink {
	switch c {
	case sim.StrafeLeft, sim.StrafeRight:
		return Sidestep
	case sim.TurnLeft, sim.TurnRight:
		return Turn
	case sim.Jump:
		return Launch
	case sim.Shift:
		return Text
	default:
		return Forward
	}
}

// InkOfMotion is the colour of the channel that a motion belongs to.
func InkOfMotion(c motion.Command) Ink {
	switch c {
	case motion.WalkForward, motion.WalkBackwards, motion.RunForward:
		return Forward
	case motion.SideStepRight, motion.SideStepLeft:
		return Sidestep
	case motion.TurnRight, motion.TurnLeft:
		return Turn
	case motion.Falling:
		return Launch
	}
	return Muted
}

// pen is how a shape is inked.
type pen struct {
	ink   Ink
	alpha float64 // 1 is opaque
	width float64 // of the stroke; 0 fills the shape
	dash  float64 // the length of a dash; 0 is solid
}

func fill(ink Ink) pen {
	return pen{ink: ink, alpha: 1}
}

func stroke(ink Ink, width float64) pen {
	return pen{ink: ink, alpha: 1, width: width}
}

func (p pen) faded(alpha float64) pen {
	p.alpha *= alpha
	return p
}

func (p pen) dashed(dash float64) pen {
	p.dash = dash
	return p
}

type font struct {
	size float64 // pixels
	bold bool
}

var (
	small     = font{size: 10.5}
	smallBold = font{size: 10.5, bold: true}
	normal    = font{size: 12}
	bold      = font{size: 12, bold: true}
	heading   = font{size: 14, bold: true}
)

// width is an estimate, since only the browser can measure.
func (f font) width(text string) float64 {
	const letterWidth = 0.57 // on average, as a share of the size
	return letterWidth * f.size * float64(utf8.RuneCountInString(text))
}

// wrap breaks a text between its words, into lines that are no wider than a width if they can be.
func (f font) wrap(text string, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		if last >= 0 && f.width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// alignment says which part of a text its x is. static/paint.js has the same values.
type alignment uint8

const (
	alignLeft alignment = iota
	alignCentre
	alignRight
)

// text draws a line of text whose middle is at height y.
func (p *Picture) text(ink Ink, f font, align alignment, x, y float64, text string) {
	weight := 0.0
	if f.bold {
		weight = 1
	}
	p.add(TextShape, fill(ink), x, y, float64(align), f.size, weight)
	p.shapes[len(p.shapes)-1].text = text
}

// Fixed writes a number with so many decimals, and never as -0.
func Fixed[T float32 | float64](x T, decimals int) string {
	text := strconv.FormatFloat(float64(x), 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// brief writes a number with no more digits than it needs.
func brief(x float32) string {
	return strconv.FormatFloat(float64(x), 'g', 4, 32)
}

// shorten cuts a text to at most so many letters, and marks the cut.
func shorten(text string, most int) string {
	runes := []rune(text)
	if len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// roundStep is the first of 0.1, 0.2, 0.5, 1, 2, 5, 10… that is at least x.
func roundStep(x float64) float64 {
	for power := 0.1; ; power *= 10 {
		for _, factor := range []float64{1, 2, 5} {
			tooSmall := power*factor < x // false for NaN, so the loop always ends
			if !tooSmall {
				return power * factor
			}
		}
	}
}
