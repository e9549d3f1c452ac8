package viz

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Client is what the timeline shows of another client's log. Any of its parts may be empty.
type Client struct {
	Speed, Height tape.Series
	Legs          []Leg // in order
}

// Leg is a stretch of another client's path, and how our run followed it.
type Leg struct {
	From, To sim.Tick
	Fit      Fit
	Label    string // a word or two, such as "too slow" or "at a wall"; none if it was followed
}

// Fit is how our run followed a leg.
type Fit uint8

// The fits.
const (
	Followed Fit = iota
	Unjudged     // such as at a wall, or under an order
	Missed
)

var fitInks = [...]Ink{Followed: Launch, Unjudged: Muted, Missed: Bad}

func hasLegs(t *Timeline) bool { return t.Client != nil && len(t.Client.Legs) > 0 }

// legs draws the missed legs last and by themselves, so that none is hidden when the timeline is zoomed out.
func (c *chart) legs() {
	legs := c.Client.Legs
	spanOf := func(i int) (from, to sim.Tick) { return legs[i].From, legs[i].To }
	c.sweep(len(legs), spanOf, func(i int) {
		if legs[i].Fit != Missed {
			c.leg(legs[i])
		}
	})

	drawnTo := math.Inf(-1)
	for _, leg := range legs {
		isInWindow := float64(leg.To) >= c.From && float64(leg.From) <= c.To
		if leg.Fit == Missed && isInWindow && c.x(leg.To) > drawnTo+1 {
			c.leg(leg)
			drawnTo = c.x(leg.To)
		}
	}
}

func (c *chart) leg(leg Leg) {
	ink := fitInks[leg.Fit]
	bar := c.bar(fill(ink).faded(0.2), leg.From, leg.To, c.top, c.bottom)
	c.bar(stroke(ink, 1), leg.From, leg.To, c.top, c.bottom)
	c.nameBar(bar, Text, leg.Label)
	if c.probed(bar) {
		c.probe.hit = Hit{Kind: HitLeg, Tick: leg.From, Leg: leg}
	}
}
