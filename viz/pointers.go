package viz

import (
	"math"
	"slices"
)

// edgeMargin is how far within the stage's edge a thing must be to count as seen, in pixels.
const edgeMargin = 4

// inSight reports whether a pixel is on the stage, and not beneath one of the page's controls.
func (s stage) inSight(x, y float64) bool {
	around := squareAround(x, y, edgeMargin)
	return s.labelling.bounds.holds(around) && !slices.ContainsFunc(s.labelling.covered, around.overlaps)
}

// pointTo labels something that is out of sight, at the last place on the way to it that can be seen.
func (s stage) pointTo(l label, metres float32) {
	way := segment{toX: l.x, toY: l.y}
	way.fromX, way.fromY = s.moverPixel()
	if !s.inSight(way.fromX, way.fromY) {
		way.fromX, way.fromY = s.Width/2, s.Height/2
	}

	_, share, _ := way.within(s.labelling.bounds)
	for _, cover := range s.labelling.covered {
		if enters, _, meets := way.within(cover); meets {
			share = min(share, enters)
		}
	}

	l.id.of += " away"
	l.text += " · " + Fixed(metres, 0) + " m away"
	l.x, l.y = way.at(share)
	l.direction = way.direction() + math.Pi
	l.gap = 10
	l.points = true
	s.place(l)
}
