package viz

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/sim"
)

// The directions on the stage, in radians.
const (
	toNorth     = 0
	toEast      = math.Pi / 2
	toSouthEast = 3 * math.Pi / 4
	toWest      = -math.Pi / 2
)

// label is some words about a point of the stage. They go wherever near it there is room.
type label struct {
	id     labelID
	text   string
	detail string // goes under the text, and is never bold
	ink    Ink
	font   font

	x, y      float64
	gap       float64 // the least distance from the point, in pixels
	direction float64 // where it would best lie from the point; as that turns, the label goes round with it
	points    bool    // it has a small arrow, which points against its direction
	area      box     // where it must lie, with no line to its point and no patch; if zero, anywhere
	isSlim    bool    // with no room, it is broken to fit beside the figure in a small view
	isVital   bool    // with no room, it covers arrows and figures
}

func (l *label) hasArea() bool { return l.area != box{} }

// labelID tells a label from the others, and is the same from frame to frame.
type labelID struct {
	view     sim.Role
	kind, of string
}

// The sizes of a label, in pixels.
const (
	labelPadding = 3
	pointerWidth = 16
)

// A label tries the spots around its point, ring by ring. In each ring it tries its own direction first.
const spotsInRing = 12

var ringDistances = [...]float64{0, 14, 32, 56, 84, 130} // beyond the gap, in pixels

// labelling is what the labels of the view that is being drawn must keep clear of, and where they all were before.
type labelling struct {
	boxes  []box // the labels so far, among others
	discs  []disc
	shafts []segment

	tick                 sim.Tick
	room                 box
	zoom                 float64
	placed, placedBefore []placement // in this drawing, and in the last
}

type disc struct{ x, y, radius float64 }

type placement struct {
	id    labelID
	spot  int
	since sim.Tick // when it took that spot
	left  int      // the spot that it had before, if any
}

// begin starts a drawing. After a seek, or in a view of another size or zoom, the labels start afresh.
func (g *labelling) begin(tick sim.Tick, room box, zoom float64) {
	const longestStep = sim.Second / 2
	g.placed, g.placedBefore = g.placedBefore[:0], g.placed
	if g.ticksSince(tick) > longestStep || room != g.room || zoom != g.zoom {
		g.placedBefore = g.placedBefore[:0]
	}
	g.tick, g.room, g.zoom = tick, room, zoom
}

// ticksSince counts either way, since a run can be stepped backwards.
func (g *labelling) ticksSince(tick sim.Tick) sim.Tick { return max(g.tick-tick, tick-g.tick) }

func (g *labelling) beginView() {
	g.boxes, g.discs, g.shafts = g.boxes[:0], g.discs[:0], g.shafts[:0]
}

func (g *labelling) avoidBox(b box) { g.boxes = append(g.boxes, b) }

func (g *labelling) avoidDisc(x, y, radius float64) {
	g.discs = append(g.discs, disc{x: x, y: y, radius: radius})
}

func (g *labelling) avoidLine(fromX, fromY, toX, toY float64) {
	g.shafts = append(g.shafts, segment{fromX: fromX, fromY: fromY, toX: toX, toY: toY})
}

func (g *labelling) isClear(room box) bool {
	const halfShaft = 3 // pixels
	for _, b := range g.boxes {
		if b.overlaps(room) {
			return false
		}
	}
	for _, d := range g.discs {
		across := d.x - within(d.x, room.left, room.right)
		down := d.y - within(d.y, room.top, room.bottom)
		if across*across+down*down < d.radius*d.radius {
			return false
		}
	}
	for _, shaft := range g.shafts {
		if _, meets := shaft.within(room.grown(halfShaft)); meets {
			return false
		}
	}
	return true
}

// place draws a label clear of the arrows, the figures and the labels before it. With no room, it is left out.
func (s *stage) place(l label) (isDrawn bool) {
	narrow := 120.0 // pixels; a long label that finds no room on one line is broken to this
	if l.isSlim {
		narrow = 66
	}
	l.id.view = s.Mover.Role
	var buffer [4]labelLine
	for _, limit := range [...]float64{s.Width, min(narrow, s.Width)} {
		lines, width, height := s.typeset(&l, limit, buffer[:0])
		chosen, found := s.choose(&l, width, height)
		if !found {
			continue
		}
		room := s.roomAt(&l, chosen.spot, width, height)
		s.labelling.placed = append(s.labelling.placed, chosen)
		s.labelling.avoidBox(room)
		if chosen.spot >= 2*spotsInRing && !l.points && !l.hasArea() {
			s.leader(&l, room)
		}
		s.drawLabel(&l, lines, room)
		return true
	}
	if !l.isVital {
		return false
	}
	return s.squeezeIn(l)
}

// squeezeIn places a vital label that has found no room. It covers arrows. If that is not enough,
// its detail goes somewhere apart, and only then does either cover a figure.
func (s *stage) squeezeIn(l label) (isDrawn bool) {
	g := &s.labelling
	discs, shafts := g.discs, g.shafts
	defer func() { g.shafts = shafts }()
	g.shafts, l.isVital = nil, false
	if s.place(l) {
		return true
	}

	detail := l
	detail.id.of += " detail"
	detail.text, detail.font.bold, detail.isSlim = l.detail, false, true
	l.detail, detail.detail = "", ""
	for _, part := range [...]label{l, detail} {
		isDrawn = s.place(part)
		if !isDrawn {
			g.discs = nil
			part.isSlim = false
			isDrawn = s.place(part)
			g.discs = discs
		}
	}
	return isDrawn
}

// choose finds a label its spot. One that has just moved stays for a moment if it can, and it moves only to
// a spot with room to spare if there is one. It goes back to the spot that it has just left only if it must.
// Otherwise it would flit between two.
func (s *stage) choose(l *label, width, height float64) (chosen placement, found bool) {
	const (
		leastStay   = 2 * sim.Second / 3
		roomToSpare = 8 // pixels
		spots       = spotsInRing * len(ringDistances)
	)
	g := &s.labelling
	const noSpot = -1
	leaving, shunned := noSpot, noSpot
	firstClear := func(from, to int, margin float64) (placement, bool) {
		for spot := from; spot < to; spot++ {
			if spot == shunned {
				continue
			}
			room := s.roomAt(l, spot, width, height)
			if (!l.hasArea() || l.area.holds(room)) && g.isClear(room.grown(margin)) {
				return placement{id: l.id, spot: spot, since: g.tick, left: leaving}, true
			}
		}
		return placement{}, false
	}

	for _, before := range g.placedBefore {
		if before.id != l.id {
			continue
		}
		_, canStay := firstClear(before.spot, before.spot+1, 0)
		leaving = before.spot
		if g.ticksSince(before.since) < leastStay {
			shunned = before.left
		}
		limit := spots
		if canStay {
			limit = before.spot
		}
		if !canStay || g.ticksSince(before.since) >= leastStay {
			chosen, found = firstClear(0, limit, roomToSpare)
		}
		if found {
			return chosen, true
		}
		if canStay {
			return before, true
		}
	}
	if chosen, found = firstClear(0, spots, 0); found || shunned == noSpot {
		return chosen, found
	}
	shunned = noSpot
	return firstClear(0, spots, 0)
}

type labelLine struct {
	text string
	font font
}

// typeset appends a label's lines, broken to fit a limit, and gives the size of the room that they need.
func (s *stage) typeset(l *label, limit float64, lines []labelLine) (all []labelLine, width, height float64) {
	if s.isSmall() {
		l.font.size = small.size
	}
	margins := 2.0 * labelPadding
	if l.points {
		margins += pointerWidth
	}
	lines = appendLines(lines, l.text, l.font, limit-margins)
	if l.detail != "" {
		lines = appendLines(lines, l.detail, font{size: l.font.size}, limit-margins)
	}
	for _, line := range lines {
		width = max(width, line.font.labelWidth(line.text))
	}
	return lines, width + margins, float64(len(lines)) * l.font.lineHeight()
}

func appendLines(lines []labelLine, text string, f font, width float64) []labelLine {
	if f.labelWidth(text) <= width {
		return append(lines, labelLine{text: text, font: f})
	}
	text = strings.ReplaceAll(text, "→", "→ ") // a clip's name may break there
	for _, line := range f.wrap(text, width*f.width(text)/f.labelWidth(text)) {
		for letters := utf8.RuneCountInString(line) - 1; letters > 1 && f.labelWidth(line) > width; letters-- {
			line = shorten(line, letters)
		}
		lines = append(lines, labelLine{text: line, font: f})
	}
	return lines
}

// labelWidth allows for bold type and for wide letters, since a label that is wider than its room is clipped.
func (f font) labelWidth(text string) float64 {
	width := f.width(text)
	for _, letter := range text {
		switch {
		case letter == 'm', letter == 'w', letter == 'M', letter == 'W', letter == '→', letter == '…':
			width += 0.4 * f.size
		case 'A' <= letter && letter <= 'Z':
			width += 0.13 * f.size
		}
	}
	if f.bold {
		return 1.06 * width
	}
	return width
}

func (f font) lineHeight() float64 { return f.size + 3 }

// roomAt is where a label would lie at a spot, once it is pushed back into the view.
func (s *stage) roomAt(l *label, spot int, width, height float64) box {
	steps := (spot%spotsInRing + 1) / 2
	if spot%2 == 0 {
		steps = -steps
	}
	across, up := math.Sincos(l.direction + 2*math.Pi*float64(steps)/spotsInRing)
	reach := l.gap + ringDistances[spot/spotsInRing]

	left := within(l.x+across*reach-width*shareBefore(across), 0, s.Width-width)
	top := within(l.y-up*reach-height*shareBefore(-up), 0, s.Height-height)
	return box{left: left, top: top, right: left + width, bottom: top + height}
}

// shareBefore is how much of a label lies to the left of, or above, the point that it touches. That point is mostly
// a corner. It slides along a side while the direction passes an axis, so that a label which goes round never jumps.
func shareBefore(direction float64) float64 {
	const slideWithin = 0.37 // the sine of about 22°
	return within((1-direction/slideWithin)/2, 0, 1)
}

// within keeps a number between two bounds. It is much quicker in wasm than min and max.
func within(x, low, high float64) float64 {
	switch {
	case x < low:
		return low
	case x > high:
		return high
	default:
		return x
	}
}

// leader ties a label to a point that is far from it.
func (p *Picture) leader(l *label, room box) {
	way := segment{fromX: l.x, fromY: l.y, toX: within(l.x, room.left, room.right), toY: within(l.y, room.top, room.bottom)}
	x, y := along(l.x, l.y, way.direction(), l.gap/2)
	p.line(stroke(l.ink, 1).faded(0.45), x, y, way.toX, way.toY)
}

// drawLabel writes on a patch of paper, which hides any trail or circle beneath.
func (p *Picture) drawLabel(l *label, lines []labelLine, room box) {
	if !l.hasArea() {
		p.rect(fill(Paper).faded(0.8), room.left, room.top, room.width(), room.height(), 0)
	}
	if l.points {
		const halfLength = 6
		tailX, tailY := along(room.left+pointerWidth/2, (room.top+room.bottom)/2, l.direction, halfLength)
		tipX, tipY := along(tailX, tailY, l.direction, -2*halfLength)
		p.arrow(stroke(l.ink, 1), tailX, tailY, tipX, tipY)
		room.left += pointerWidth
	}
	for i, line := range lines {
		y := room.top + (float64(i)+0.5)*l.font.lineHeight()
		p.text(l.ink, line.font, alignCentre, (room.left+room.right)/2, y, line.text)
	}
}
