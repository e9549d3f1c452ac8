package viz

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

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
	p.add(textShape, fill(ink), x, y, float64(align), f.size, weight)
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
