package viz

import "github.com/acmotion/motionlab/motion/sim"

// bases are in the order of the key, from the firmest.
var bases = [...]string{sim.BasisGameFile, sim.BasisQuoted, sim.BasisFitted, sim.BasisEstimated}

// basisBar draws a bar in the pattern that says how its length is known, and returns the ink for words on it.
// The less firm, the more broken: solid, and then outlined with a line, with dashes and with dots.
// A node with no clips has no length of its own, and no outline.
func (c *chart) basisBar(b box, ink Ink, basis string) Ink {
	const leastWidth = 5 // pixels; any narrower has no room for a pattern
	height := b.bottom - b.top
	if b.width() < leastWidth {
		c.rect(fill(ink).faded(0.7), b.left, b.top, b.width(), height, 0)
		return Text
	}

	width := b.width() - 1 // parts it from the next
	outline := stroke(ink, 1)
	switch basis {
	case sim.BasisGameFile:
		c.rect(fill(ink), b.left, b.top, width, height, 0)
		return Panel
	case sim.BasisQuoted:
	case sim.BasisFitted:
		outline = outline.dashed(4)
	case sim.BasisEstimated:
		outline = stroke(ink, 1.5).dashed(1.5)
	default:
		c.rect(fill(ink).faded(0.25), b.left, b.top, width, height, 0)
		return Text
	}
	c.rect(fill(ink).faded(0.16), b.left, b.top, width, height, 0)
	c.rect(outline, b.left+0.5, b.top+0.5, width-1, height-1, 0)
	return Text
}

func hasNodes(t *Timeline) bool {
	return len(t.Tape.Nodes[sim.Mover]) > 0 || len(t.Tape.Queued) > 0
}

func hasKey(t *Timeline) bool {
	return hasNodes(t) && !t.omitsKey
}

// basisKey explains the patterns, from the right. A narrow timeline has a shorter title.
func (c *chart) basisKey() {
	const (
		sampleWidth  = 20 // pixels
		sampleHeight = 9
		gap          = 4
	)
	if !hasNodes(c.Timeline) {
		return
	}
	x := c.Width - rightMargin
	for _, basis := range bases {
		x -= sampleWidth + small.width(basis) + 3*gap
	}
	for _, title := range [...]string{"node lengths:", "lengths:"} {
		if small.width(title)+2*gap <= x {
			c.text(Muted, small, alignRight, x-gap, c.middle(), title)
			break
		}
	}

	top := c.middle() - sampleHeight/2.0
	for _, basis := range bases {
		sample := box{left: x + gap, top: top, right: x + gap + sampleWidth, bottom: top + sampleHeight}
		c.basisBar(sample, Muted, basis)
		c.text(Muted, small, alignLeft, sample.right+gap, c.middle(), basis)
		x += sampleWidth + small.width(basis) + 3*gap
	}
}
