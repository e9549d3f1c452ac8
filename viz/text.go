package viz

import (
	"slices"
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

// label is text that keeps inside the picture, and moves up or down to avoid earlier labels.
// If it finds no room within three lines, it is left out.
func (p *Picture) label(ink Ink, f font, align alignment, x, y float64, text string) (isDrawn bool) {
	width := f.width(text)
	shift := width * float64(align) / 2
	room, ok := p.takeRoom(x-shift, y, width)
	if ok {
		p.text(ink, f, align, room.left+shift, (room.top+room.bottom)/2, text)
	}
	return ok
}

// plate is a centred label on a patch of paper, so that the lines behind it do not cross its letters.
func (p *Picture) plate(ink Ink, f font, x, y float64, text string) {
	p.alignedPlate(ink, f, alignCentre, x, y, text)
}

// plateBeside is a plate that begins some way to one side of a point.
func (p *Picture) plateBeside(ink Ink, f font, x, y, gap float64, where side, text string) {
	if where == toLeft {
		p.alignedPlate(ink, f, alignRight, x-gap, y, text)
	} else {
		p.alignedPlate(ink, f, alignLeft, x+gap, y, text)
	}
}

func (p *Picture) alignedPlate(ink Ink, f font, align alignment, x, y float64, text string) {
	const padding = 4
	share := float64(align) / 2 // of the width that lies left of x
	width := f.width(text) + 2*padding
	room, ok := p.takeRoom(x-width*share, y, width)
	if ok {
		p.rect(fill(Paper).faded(0.85), room.left, room.top, width, room.bottom-room.top, 3)
		p.text(ink, f, align, room.left+padding+f.width(text)*share, (room.top+room.bottom)/2, text)
	}
}

// takeRoom finds a place for a label, as near as it can to the wanted left edge and middle.
func (p *Picture) takeRoom(wantedLeft, y, width float64) (room box, ok bool) {
	const (
		lineHeight = 15
		margin     = 4
	)
	left := max(min(wantedLeft, p.Width-width-margin), margin)
	for _, lines := range []float64{0, 1, -1, 2, -2, 3, -3} {
		middle := y + lines*lineHeight
		room = box{left: left, top: middle - lineHeight/2 + 1, right: left + width, bottom: middle + lineHeight/2 - 1}
		if room.top > 0 && !slices.ContainsFunc(p.labels, room.overlaps) {
			p.labels = append(p.labels, room)
			return room, true
		}
	}
	return box{}, false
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
