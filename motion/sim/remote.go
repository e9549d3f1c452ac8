package sim

import (
	"math"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/anim"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/fifo"
	"github.com/acmotion/motionlab/motion/wire"
)

const (
	maxTargets      = 20
	arrivalDistance = 0.05                  // metres from a target at which it counts as reached
	leastHeadway    = arrivalDistance / 100 // metres in a step, below which the body counts as stuck
)

// remote is the observer's copy of the mover. All that it knows came as bytes; inbound.go reads them.
type remote struct {
	actor
	inFlight fifo.Queue[packet]
	received mailbox
	stamps   wire.Stamps               // the newest seen
	targets  fifo.Queue[wire.Position] // to head for, oldest first
}

func newRemote(w *World) *remote {
	r := &remote{stamps: w.relay.Stamps}
	r.start(w)
	r.skipStartAnimations()
	return r
}

func (r *remote) clone(w *World) *remote {
	clone := *r
	clone.detach(w, &r.actor)
	clone.inFlight = r.inFlight.Clone()
	clone.received = r.received.clone()
	clone.targets = r.targets.Clone()
	return &clone
}

func (r *remote) step() {
	r.finished = emptied(r.finished)
	r.received.clear()
	r.body.EdgeSlide = r.world.settings.HasEdgeSlide()

	offset, clipsEnded := r.animate()
	r.dropReachedTargets()
	if r.targets.Len() > 0 && r.body.Contact {
		r.chaseTarget(clipsEnded)
	} else {
		r.move(offset, clipsEnded)
	}
}

// chaseTarget moves toward the oldest target, in place of the animation's movement.
func (r *remote) chaseTarget(clipsEnded int) {
	target := r.targets.Items()[0]
	before := r.distanceTo(target)
	r.body.Heading = target.Heading()
	r.move(r.offsetToward(target), clipsEnded)

	// How retail frees a copy that is stuck is unknown. This one jumps to the target.
	standing := r.body.Grounded() && exact.Length(r.body.Velocity) == 0
	if standing && r.distanceTo(target) > before-leastHeadway {
		r.setCause("InterpolationManager")
		r.trace.Note("InterpolationManager", "no headway, so the body is placed at the target")
		x, y, _ := target.Stage()
		r.teleport(x, y)
		r.targets.Pop()
	}
}

// offsetToward is one step toward a target, at up to twice the top speed.
func (r *remote) offsetToward(target wire.Position) anim.Offset {
	x, y, _ := target.Stage()
	right, forward := exact.Clockwise(x-r.body.X, y-r.body.Y, -r.body.Heading)

	distance := exact.Hypot(right, forward, 0)
	reach := 2 * math.Abs(float64(r.interp.AdjustedMaxSpeed())) * body.Step
	if distance > reach {
		right = float64(right*reach) / distance
		forward = float64(forward*reach) / distance
	}
	return anim.Offset{Right: right, Forward: forward}
}

func (r *remote) dropReachedTargets() {
	for r.targets.Len() > 0 && r.distanceTo(r.targets.Items()[0]) < arrivalDistance {
		target := r.targets.Pop()
		r.body.Heading = target.Heading()
	}
}

func (r *remote) distanceTo(target wire.Position) float64 {
	x, y, z := target.Stage()
	return exact.Hypot(x-r.body.X, y-r.body.Y, z-r.body.Z)
}

func (r *remote) resting() bool {
	return r.actor.resting() && r.inFlight.Len() == 0 && r.targets.Len() == 0
}
