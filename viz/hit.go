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
	HitNode               // Life
	HitResult             // Result
	HitDivergence         // only Tick
	HitRefusal            // Refusal
	HitMessage            // Message
	HitPlot               // only Tick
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
}

// Editable reports whether the thing is made of events, and so can be moved or deleted.
func (h Hit) Editable() bool { return h.Kind == HitPress || h.Kind == HitCommand }

type probe struct {
	x, y float64
	hit  Hit
}

// HitAt draws the timeline into a spare picture, and notes the topmost thing at the point.
func (t *Timeline) HitAt(spare *Picture, x, y float64) Hit {
	t.probe = &probe{x: x, y: y}
	defer func() { t.probe = nil }()
	t.Draw(spare)
	t.eachLane(func() {
		if y >= t.top-1 && y < t.bottom+1 {
			t.probe.hit.Controls = t.lane.controls
		}
	})
	return t.probe.hit
}

// offer makes a thing the hit if the probe is on it.
func (t *Timeline) offer(b box, hit Hit) bool {
	const slack = 3
	p := t.probe
	if p == nil || p.x < max(b.left-slack, Gutter-slack) || p.x > b.right+slack || p.y < b.top-1 || p.y > b.bottom+1 {
		return false
	}
	p.hit = hit
	return true
}
