package viz

import (
	"math"
	"slices"
)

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
	for i := 2; i < len(xy); i += 2 {
		c.addSegment(xy[i-2], xy[i-1], xy[i], xy[i+1], reach)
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
		case lineShape:
			c.addPath(reach, n...)
		case polygonShape:
			c.addPath(reach, n...)
			c.addSegment(n[len(n)-2], n[len(n)-1], n[0], n[1], reach)
		case ellipseShape:
			c.addCircle(n[0], n[1], max(n[2], n[3]), reach)
		case rectShape:
			left, top, right, bottom := n[0], n[1], n[0]+n[2], n[1]+n[3]
			c.addPath(reach, left, top, right, top, right, bottom, left, bottom, left, top)
		case textShape:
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
