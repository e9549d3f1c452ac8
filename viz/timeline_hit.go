package viz

import (
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// HitKind says what sort of thing lies under a point of the timeline.
type HitKind uint8

// The kinds of hit, with the fields of a Hit that each fills.
const (
	HitNothing    HitKind = iota
	HitPress              // Span, Edge and Control
	HitCommand            // Span, whose First is the index of the event
	HitAir                // Span
	HitRunning            // Span
	HitNode               // Life, whose Basis says how its length is known
	HitResult             // Result
	HitDivergence         // only Tick
	HitRefusal            // Refusal
	HitMessage            // Message
	HitPlot               // only Tick
	HitBuiltIn            // BuiltIn
	HitOrder              // Span, Order and IsWaiting
	HitStick              // Span and StuckTo
	HitLeg                // Leg
	HitDeepQueue          // only Tick, at which the queue is deeper than its rows
	HitLeftOut            // LeftOut
)

// Edge says which part of a press was hit.
type Edge int

// The parts of a press.
const (
	StartEdge Edge = -1
	NoEdge    Edge = 0
	EndEdge   Edge = 1
)

// Hit is what lies under a point of the timeline.
type Hit struct {
	Kind     HitKind
	Tick     sim.Tick      // where the thing begins
	Controls []sim.Control // the controls that the lane shows, whatever was hit

	Span    tape.Span
	Edge    Edge
	Control sim.Control
	Life    sim.Life
	Result  scenario.Result
	Refusal sim.Refusal
	Message sim.Message
	BuiltIn sim.BuiltInUse // where the built-in table takes over from the scenario's own

	Order     tape.Order
	IsWaiting bool   // the part that was hit is spent waiting for pending_motions
	StuckTo   string // a target's name

	Leg Leg

	LeftOut string // the names of the lanes that the timeline is too low for
}

// Editable reports whether the thing is made of events, and so can be moved or deleted.
func (h Hit) Editable() bool {
	return h.Kind == HitPress || h.Kind == HitCommand
}

// HitAt finds the topmost thing at a point. The spare picture must be Reset to the size that the timeline is shown at.
// The timeline is drawn into it, so that what is found is always what was drawn.
func (t *Timeline) HitAt(spare *Picture, x, y float64) Hit {
	point := &probe{x: x / t.scale(), y: y / t.scale()}
	c := chart{Timeline: t, Picture: spare, probe: point}
	spare.drawEnlarged(t.scale(), c.draw)

	hit := point.hit
	c.eachLane(func(id laneID) {
		if point.y >= c.top-1 && point.y < c.bottom+1 {
			hit.Controls = lanes[id].controls
		}
	})
	return hit
}

// probe is a point, and the last thing that was drawn over it.
type probe struct {
	x, y float64
	hit  Hit
}

// probed reports whether HitAt is looking for a point that is in a box or close beside it.
func (c *chart) probed(b box) bool {
	const slack = 3 // pixels, so that a thin bar is easy to hit
	if c.probe == nil {
		return false
	}
	x, y := c.probe.x, c.probe.y
	return x >= max(b.left, Gutter)-slack && x <= b.right+slack && y >= b.top-1 && y <= b.bottom+1
}

// edge says which part of a span's box the probe is on.
func (p *probe) edge(span tape.Span, b box) Edge {
	const grip = 5                    // pixels
	hasEnd := span.First != span.Last // a tap is one event, so it has no end to drag

	// A narrow bar has no room for grips. All of it moves the press, and its end is gripped from just beyond it.
	if b.width() <= 2*grip {
		if hasEnd && p.x > b.right {
			return EndEdge
		}
		return NoEdge
	}

	switch {
	case p.x < b.left+grip:
		return StartEdge
	case hasEnd && p.x > b.right-grip:
		return EndEdge
	default:
		return NoEdge
	}
}
