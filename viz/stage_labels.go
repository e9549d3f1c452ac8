package viz

import (
	"cmp"
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
)

// The directions on the stage, in radians.
const (
	toNorth = 0
	toEast  = math.Pi / 2
	toSouth = math.Pi
	toWest  = -math.Pi / 2

	toSouthEast = 3 * math.Pi / 4
	toSouthWest = -3 * math.Pi / 4
)

// label is some words about a point of the stage. They go wherever near it there is room.
type label struct {
	id   labelID
	text string
	ink  Ink
	font font

	x, y      float64
	gap       float64 // the least distance from the point, in pixels
	direction float64 // where it would best lie from the point; as that turns, the label goes round with it

	hugs     bool // it means nothing if it is further away than the gap
	isInside bool // it lies on the near side of the gap, as within a circle
	area     box  // where it must lie, with no line to its point; if zero, anywhere
	points   bool // it has a small arrow, which points against its direction
}

// labelID tells a label from the others, and is the same from frame to frame.
type labelID struct{ kind, of string }

// The sizes of a label, in pixels.
const (
	labelPadding = 3
	pointerWidth = 16
)

// spot is a place for a label, relative to the best one.
type spot struct {
	sin, cos float64 // of the turn away from the label's direction
	distance float64 // beyond the gap, in pixels
	cost     float64
}

// What makes one spot worse than another, as a distance in pixels.
const (
	costOfStep      = 4  // for each sixteenth of a turn
	costOfCrossing  = 90 // for lying over a faint line
	costOfMoving    = 18 // for not being where the label was in the last frame
	costOfReturning = 60 // for going straight back to a spot
)

const noSpot = -1

// spots lists the places that a label tries, the best first.
var spots = listSpots()

func listSpots() []spot {
	var all []spot
	for _, distance := range []float64{0, 10, 22, 38, 58, 82, 110} {
		for step := 8.0; step > -8; step-- {
			sin, cos := math.Sincos(step * math.Pi / 8)
			all = append(all, spot{sin: sin, cos: cos, distance: distance, cost: distance + costOfStep*math.Abs(step)})
		}
	}
	slices.SortStableFunc(all, func(a, b spot) int { return cmp.Compare(a.cost, b.cost) })
	return all
}

// labelling is what a picture needs to place the stage's labels. It outlasts a drawing, so that they stay put.
type labelling struct {
	solid   clutter // arrows, figures and the like, which a label never touches
	faint   clutter // trails, circles and outlines, which it crosses only if it must
	covered []box   // by the page's controls
	bounds  box
	tick    sim.Tick

	placed, placedBefore []placement // in this drawing, and in the last
}

type placement struct {
	id     labelID
	spot   int
	since  sim.Tick // when it took that spot
	former int      // the spot that it had until then, or noSpot
	room   box
}

// begin starts a drawing. After a seek or a change of size, the labels start afresh.
func (g *labelling) begin(bounds box, tick sim.Tick) {
	const longestStep = sim.Second / 2
	g.placed, g.placedBefore = g.placedBefore[:0], g.placed
	if bounds != g.bounds || max(tick-g.tick, g.tick-tick) > longestStep {
		g.placedBefore = g.placedBefore[:0]
	}
	g.bounds = bounds
	g.tick = tick
	g.covered = g.covered[:0]
	g.solid.reset(bounds.right, bounds.bottom)
	g.faint.reset(bounds.right, bounds.bottom)
}

// fitting is a label that is looking for a spot.
type fitting struct {
	label
	width, height float64
	sin, cos      float64 // of its direction
	bounds        box     // its area, within the picture's margin
	shunned       int     // a spot that it has only just left, or noSpot
}

func (g *labelling) fitting(l label) fitting {
	const margin = 3
	f := fitting{label: l, shunned: noSpot, width: l.font.width(l.text) + 2*labelPadding, height: l.font.size + 2}
	f.sin, f.cos = math.Sincos(l.direction)
	if l.font.bold {
		f.width *= 1.06
	}
	if l.points {
		f.width += pointerWidth
	}
	f.bounds = cmp.Or(l.area, g.bounds).clipped(g.bounds.grown(-margin))
	return f
}

// at is the label's room at a spot, and the way to there from the gap.
func (f *fitting) at(s *spot) (room box, leader segment) {
	dx := f.sin*s.cos + f.cos*s.sin
	dy := f.sin*s.sin - f.cos*s.cos
	reach := f.gap + s.distance
	leader = segment{fromX: f.x + dx*f.gap, fromY: f.y + dy*f.gap, toX: f.x + dx*reach, toY: f.y + dy*reach}
	if f.isInside {
		dx, dy = -dx, -dy
	}
	left := leader.toX - f.width*shareBefore(dx)
	top := leader.toY - f.height*shareBefore(dy)
	return box{left: left, top: top, right: left + f.width, bottom: top + f.height}, leader
}

// shareBefore is how much of a label lies to the left of, or above, the point that it touches. That point is mostly
// a corner. It slides along a side while the direction passes an axis, so that a label which goes round never jumps.
func shareBefore(direction float64) float64 {
	const slideWithin = 0.37 // just under the sine of a sixteenth of a turn
	switch {
	case direction > slideWithin:
		return 0
	case direction < -slideWithin:
		return 1
	default:
		return (1 - direction/slideWithin) / 2
	}
}

// hasLeader reports whether the label is so far away at a spot that it needs a line to its point.
func (f *fitting) hasLeader(s *spot) bool {
	const furthestAlone = 15 // pixels
	isInArea := f.area != box{}
	return s.distance > furthestAlone && !f.points && !isInArea
}

// cost is infinite for a spot that the label cannot have. The margin is room to spare, in pixels.
func (g *labelling) cost(f *fitting, s *spot, margin float64) float64 {
	if f.hugs && s.distance > 0 {
		return math.Inf(1)
	}
	room, leader := f.at(s)
	wanted := room.grown(margin)
	if !f.bounds.holds(room) || g.solid.touches(wanted) || slices.ContainsFunc(g.covered, wanted.overlaps) {
		return math.Inf(1)
	}
	for i := range g.placed {
		if g.placed[i].room.overlaps(wanted) {
			return math.Inf(1)
		}
	}

	crosses := g.faint.touches(wanted)
	if crosses || f.hasLeader(s) && g.crossesLabel(leader) {
		return s.cost + costOfCrossing
	}
	return s.cost
}

func (g *labelling) crossesLabel(way segment) bool {
	for i := range g.placed {
		if _, _, meets := way.within(g.placed[i].room); meets {
			return true
		}
	}
	return false
}

// choose finds a label its place. One that was there in the last frame stays while it can, for a moment at least,
// and after that moves only to a spot that is clearly better. Otherwise a move of one pixel could change its spot.
func (g *labelling) choose(f *fitting) (chosen placement, found bool) {
	const leastStay = 2 * sim.Second / 3
	chosen = placement{id: f.id, since: g.tick, former: noSpot}

	i := slices.IndexFunc(g.placedBefore, func(p placement) bool { return p.id == f.id })
	if i < 0 {
		chosen.spot, found = g.cheapest(f, 0, math.Inf(1))
		return chosen, found
	}

	before := g.placedBefore[i]
	cost := g.cost(f, &spots[before.spot], 0)
	canStay := !math.IsInf(cost, 1)
	isNew := max(g.tick-before.since, before.since-g.tick) < leastStay
	if canStay && isNew {
		return before, true
	}
	if isNew {
		f.shunned = before.former
	}
	chosen.former = before.spot

	// A new spot should have room to spare, or the label would soon have to move again.
	const roomToSpare = 5 // pixels
	chosen.spot, found = g.cheapest(f, roomToSpare, cost-costOfMoving)
	switch {
	case found:
	case canStay:
		return before, true
	default:
		chosen.spot, found = g.cheapest(f, 0, math.Inf(1))
	}
	return chosen, found
}

// cheapest finds the best of the spots that have a margin to spare, and cost less than a limit.
func (g *labelling) cheapest(f *fitting, margin, limit float64) (best int, found bool) {
	for i := 0; i < len(spots) && spots[i].cost < limit; i++ {
		cost := g.cost(f, &spots[i], margin)
		if i == f.shunned {
			cost += costOfReturning
		}
		if cost < limit {
			best, limit, found = i, cost, true
		}
	}
	return best, found
}

// place draws a label clear of all that is drawn, and of the labels before it. With no room, it is left out.
func (s stage) place(l label) (isDrawn bool) {
	g := &s.labelling
	if s.isSmall() {
		l.font.size = small.size
	}
	f := g.fitting(l)
	chosen, found := g.choose(&f)
	if !found {
		return false
	}
	room, leader := f.at(&spots[chosen.spot])
	chosen.room = room
	g.placed = append(g.placed, chosen)

	if g.faint.touches(room) {
		s.rect(fill(Paper).faded(0.85), room.left, room.top, f.width, f.height, 3)
	}
	if f.hasLeader(&spots[chosen.spot]) {
		s.line(stroke(l.ink, 1).faded(0.45), leader.fromX, leader.fromY, leader.toX, leader.toY)
		g.faint.addSegment(leader.fromX, leader.fromY, leader.toX, leader.toY, 0)
	}
	s.drawLabel(&l, room)
	return true
}

func (p *Picture) drawLabel(l *label, room box) {
	middle := (room.top + room.bottom) / 2
	if !l.points {
		p.text(l.ink, l.font, alignCentre, (room.left+room.right)/2, middle, l.text)
		return
	}

	const halfLength = 6
	tailX, tailY := along(room.left+pointerWidth/2, middle, l.direction, halfLength)
	tipX, tipY := along(tailX, tailY, l.direction, -2*halfLength)
	p.arrow(stroke(l.ink, 1), tailX, tailY, tipX, tipY)
	p.text(l.ink, l.font, alignLeft, room.left+pointerWidth+labelPadding, middle, l.text)
}

// cellSize is the side of a clutter's cells, in pixels.
const cellSize = 3

// clutter records which parts of a picture have something drawn on them, with a bit for each small square.
// Asking whether a box is clear costs the same however much was drawn.
type clutter struct {
	columns, rows int
	wordsPerRow   int
	words         []uint64
}

func (c *clutter) reset(width, height float64) {
	c.columns = int(width/cellSize) + 1
	c.rows = int(height/cellSize) + 1
	c.wordsPerRow = c.columns/64 + 1
	size := c.wordsPerRow * c.rows
	c.words = slices.Grow(c.words[:0], size)[:size]
	clear(c.words)
}

// cells is the range, among so many cells, that a stretch of pixels touches. If there is none, last is before first.
func cells(from, to float64, count int) (first, last int) {
	end := float64(count * cellSize)
	isInside := to >= 0 && from < end
	if !isInside {
		return 0, -1
	}
	last = count - 1
	if from > 0 {
		first = int(from / cellSize)
	}
	if to < end {
		last = int(to / cellSize)
	}
	return first, last
}

// wordMask has the bits of one word of a row that stand for the columns from first to last.
func wordMask(word, first, last int) uint64 {
	const all = ^uint64(0)
	return all << max(first-64*word, 0) & (all >> max(64*word+63-last, 0))
}

func (c *clutter) addBox(b box) {
	top, bottom := cells(b.top, b.bottom, c.rows)
	for row := top; row <= bottom; row++ {
		c.addStretch(row, b.left, b.right)
	}
}

func (c *clutter) addStretch(row int, left, right float64) {
	first, last := cells(left, right, c.columns)
	for word := first / 64; word <= last/64; word++ {
		c.words[row*c.wordsPerRow+word] |= wordMask(word, first, last)
	}
}

func (c *clutter) touches(b box) bool {
	top, bottom := cells(b.top, b.bottom, c.rows)
	first, last := cells(b.left, b.right, c.columns)
	for word := first / 64; word <= last/64; word++ {
		mask := wordMask(word, first, last)
		for row := top; row <= bottom; row++ {
			if c.words[row*c.wordsPerRow+word]&mask != 0 {
				return true
			}
		}
	}
	return false
}

// addSegment adds a straight stroke that reaches so far to each side of its line.
func (c *clutter) addSegment(x1, y1, x2, y2, reach float64) {
	if y1 > y2 {
		x1, y1, x2, y2 = x2, y2, x1, y1
	}
	top, bottom := cells(y1-reach, y2+reach, c.rows)
	for row := top; row <= bottom; row++ {
		// Of the segment, take the part that comes within reach of this row.
		from, to := x1, x2
		if above := float64(row*cellSize) - reach; above > y1 && y2 > y1 {
			from = x1 + (x2-x1)*(above-y1)/(y2-y1)
		}
		if below := float64((row+1)*cellSize) + reach; below < y2 && y2 > y1 {
			to = x1 + (x2-x1)*(below-y1)/(y2-y1)
		}
		if from > to {
			from, to = to, from
		}
		c.addStretch(row, from-reach, to+reach)
	}
}

// addPath adds the strokes between a list of x, y pairs.
func (c *clutter) addPath(reach float64, xy ...float64) {
	// Most of a trail is off the picture, so those strokes are left out by the quickest test.
	right := float64(c.columns*cellSize) + reach
	bottom := float64(c.rows*cellSize) + reach
	for i := 2; i < len(xy); i += 2 {
		x1, y1, x2, y2 := xy[i-2], xy[i-1], xy[i], xy[i+1]
		isBeside := x1 < -reach && x2 < -reach || x1 > right && x2 > right
		isAboveOrBelow := y1 < -reach && y2 < -reach || y1 > bottom && y2 > bottom
		if !isBeside && !isAboveOrBelow {
			c.addSegment(x1, y1, x2, y2, reach)
		}
	}
}

// addCircle adds the rim of a circle, or all of a small one.
func (c *clutter) addCircle(x, y, radius, reach float64) {
	const smallRadius = 16
	outer := radius + reach
	if radius < smallRadius {
		c.addBox(squareAround(x, y, outer))
		return
	}

	inner := radius - reach
	top, bottom := cells(y-outer, y+outer, c.rows)
	for row := top; row <= bottom; row++ {
		rise := math.Abs((float64(row)+0.5)*cellSize - y)
		far := halfChord(outer, rise-cellSize/2.0)
		near := halfChord(inner, rise+cellSize/2.0)
		c.addStretch(row, x-far, x-near)
		c.addStretch(row, x+near, x+far)
	}
}

// halfChord is half the width of a circle, so far above its middle.
func halfChord(radius, rise float64) float64 {
	if rise >= radius {
		return 0
	}
	return math.Sqrt(radius*radius - rise*rise)
}

// addShapes adds the outlines of a picture's shapes, from one of them on.
func (c *clutter) addShapes(p *Picture, first int) {
	for i := first; i < len(p.shapes); i++ {
		s := &p.shapes[i]
		n := p.numbers[s.from:s.to]
		reach := s.pen.width / 2
		switch s.kind {
		case LineShape:
			c.addPath(reach, n...)
		case PolygonShape:
			c.addPath(reach, n...)
			c.addSegment(n[len(n)-2], n[len(n)-1], n[0], n[1], reach)
		case EllipseShape:
			c.addCircle(n[0], n[1], max(n[2], n[3]), reach)
		case RectShape:
			left, top, right, bottom := n[0], n[1], n[0]+n[2], n[1]+n[3]
			c.addPath(reach, left, top, right, top, right, bottom, left, bottom, left, top)
		case TextShape:
			c.addBox(textBox(s.text, n))
		}
	}
}

// textBox is the room that a text shape with those numbers takes.
func textBox(text string, n []float64) box {
	x, y, align, size := n[0], n[1], n[2], n[3]
	width := font{size: size}.width(text)
	left := x - width*align/2
	return box{left: left, top: y - size/2, right: left + width, bottom: y + size/2}
}
