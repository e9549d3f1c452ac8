package viz

import (
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
)

// bases are in the order of the key, from the firmest.
var bases = [...]string{sim.BasisGameFile, sim.BasisQuoted, sim.BasisFitted, sim.BasisEstimated}

// strip draws a thin bar in the pattern that says how its length is known. The less firm, the more broken:
// solid, hollow, dashed and then dotted. A node with no clips has no length of its own, and is pale.
func (c *chart) strip(b box, ink Ink, basis string) {
	const leastWidth = 5 // pixels; any narrower has no room for a pattern
	height := b.bottom - b.top
	middle := b.top + height/2
	switch {
	case basis == sim.BasisGameFile || b.width() < leastWidth:
		c.rect(fill(ink), b.left, b.top, b.width(), height, 0)
	case basis == sim.BasisQuoted:
		c.rect(stroke(ink, 1), b.left+0.5, b.top+0.5, b.width()-1, height-1, 0)
	case basis == sim.BasisFitted:
		c.rect(fill(ink).faded(0.25), b.left, b.top, b.width(), height, 0)
		c.line(stroke(ink, height).dashed(4), b.left, middle, b.right, middle)
	case basis == sim.BasisEstimated:
		c.line(stroke(ink, 2).dashed(2), b.left, middle, b.right, middle)
	default:
		c.rect(fill(ink).faded(0.3), b.left, b.top, b.width(), height, 0)
	}
}

// stripIn is a strip's room along the middle of the lane.
func (c *chart) stripIn(left, right float64) box {
	return box{left: left, top: c.middle() - 2, right: right, bottom: c.middle() + 2}
}

// basisKey explains the patterns, at whichever end of the lane has room.
func (c *chart) basisKey() {
	const (
		title  = "node lengths:"
		sample = 20 // pixels
		gap    = 4
	)
	hasNodes := len(c.Tape.Nodes[sim.Mover]) > 0 || len(c.Tape.Queued) > 0
	if !hasNodes || c.omitsKey {
		return
	}
	width := small.width(title) + gap
	for _, basis := range bases {
		width += sample + small.width(basis) + 3*gap
	}
	x, ok := c.roomAtAnEnd(width)
	if !ok {
		return
	}

	c.rect(fill(Rule).faded(0.4), x-gap, c.top, width+gap, c.bottom-c.top, 0) // sets it apart from the run
	c.text(Muted, small, alignLeft, x, c.middle(), title)
	x += small.width(title) + gap
	for _, basis := range bases {
		c.strip(c.stripIn(x+gap, x+gap+sample), Muted, basis)
		c.text(Muted, small, alignLeft, x+sample+2*gap, c.middle(), basis)
		x += sample + small.width(basis) + 3*gap
	}
}

// roomAtAnEnd finds the left edge of a stretch of the lane that no label has taken.
func (c *chart) roomAtAnEnd(width float64) (left float64, ok bool) {
	const margin = 8
	first := float64(Gutter + margin)
	last := c.Width - rightMargin - width
	if last < first {
		return 0, false
	}
	for _, left := range [...]float64{last, first} {
		room := box{left: left - margin, top: c.top, right: left + width + margin, bottom: c.bottom}
		if !slices.ContainsFunc(c.labels, room.overlaps) {
			return left, true
		}
	}
	return 0, false
}
