package sim

import (
	"math"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/anim"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/fifo"
	"github.com/acmotion/motionlab/motion/wire"
)

// The figures of retail's InterpolationManager.
const (
	maxQueuedPositions = 20
	arrivalDistance    = 0.05 // metres from a position at which it counts as reached
	nearEnough         = 0.2  // the same, for a body that makes no headway
	blipDistance       = 100  // metres beyond which the body is placed, and does not run there
	defaultDashSpeed   = 7.5  // m/s, for a body that has no top speed
	stepsPerCheck      = 5
	leastHeadway       = 0.3 // as a share of the dash speed
	maxFailures        = 4
)

// interpolation is retail's InterpolationManager: how a remote copy moves toward the positions that it is sent.
type interpolation struct {
	queue       fifo.Queue[wire.Position] // oldest first
	keepHeading bool                      // the newest came during an order, which does its own steering
	steps       int                       // since headway was last checked
	distance    float64                   // from the oldest position, at that time
	failures    int                       // positions given up
	failed      wire.Position             // the last of those
}

// interpolateTo takes a position that has contact.
func (r *remote) interpolateTo(position wire.Position) {
	c := &r.chase
	c.keepHeading = r.hasOrder()
	fromBody := r.distanceTo(position)
	if r.trace != nil {
		r.trace.Notef("InterpolationManager", "the target is %v m away", fromBody)
	}

	leap := fromBody
	if c.queue.Len() > 0 {
		leap = position.DistanceTo(c.newest())
	}
	switch {
	case leap > blipDistance:
		c.push(position)
		c.failures = maxFailures
	case fromBody <= arrivalDistance:
		if !c.keepHeading {
			r.body.Heading = position.Heading()
		}
		r.stopInterpolating()
	default:
		for c.queue.Len() > 0 && position.DistanceTo(c.newest()) < arrivalDistance {
			c.queue.Truncate(c.queue.Len() - 1)
		}
		c.push(position)
	}
}

func (c *interpolation) newest() wire.Position {
	return c.queue.Items()[c.queue.Len()-1]
}

func (c *interpolation) push(position wire.Position) {
	if c.queue.Len() == maxQueuedPositions {
		c.queue.Pop()
	}
	c.queue.Push(position)
}

// interpolate is adjust_offset. It replaces the animation's movement, except in a step that is done with a position.
func (r *remote) interpolate(offset anim.Offset) anim.Offset {
	c := &r.chase
	if c.queue.Len() == 0 || !r.body.Contact {
		return offset
	}
	goal := c.queue.Items()[0]
	distance := r.distanceTo(goal)
	if distance < arrivalDistance {
		r.finishPosition(true)
		return offset
	}

	reach := float64(r.dashSpeed() * body.Step)
	c.steps++
	if c.steps == stepsPerCheck {
		if c.distance-distance < leastHeadway*stepsPerCheck*reach {
			r.finishPosition(distance < nearEnough)
			return offset
		}
		c.steps = 0
		c.distance = distance
	}
	return r.offsetToward(goal, min(reach/distance, 1))
}

// dashSpeed is in m/s.
func (r *remote) dashSpeed() float64 {
	const negligible = 0.0002
	speed := 2 * float64(r.interp.AdjustedMaxSpeed())
	if speed < negligible {
		return defaultDashSpeed
	}
	return speed
}

// offsetToward is a share of the way to a position, and the whole turn to its heading. The floor decides the height.
func (r *remote) offsetToward(goal wire.Position, share float64) anim.Offset {
	x, y, _ := goal.Stage()
	right, forward := exact.Clockwise(x-r.body.X, y-r.body.Y, -r.body.Heading)
	offset := anim.Offset{Right: float64(right * share), Forward: float64(forward * share)}
	if !r.chase.keepHeading {
		offset.Turn = goal.Heading() - r.body.Heading
	}
	return offset
}

// finishPosition is NodeCompleted: the oldest position has been reached, or else is given up.
func (r *remote) finishPosition(reached bool) {
	c := &r.chase
	finished := c.queue.Pop()
	c.steps = 0
	if !reached {
		c.failures++
		c.failed = finished
		r.trace.Note("InterpolationManager", "too little headway in five steps, so the target is given up")
	}

	if c.queue.Len() > 0 {
		c.distance = r.distanceTo(c.queue.Items()[0])
	} else if reached {
		r.stopInterpolating()
	}
}

// recoverIfStuck is UseTime. It places a body that has failed too often, or that has nowhere left to go.
func (r *remote) recoverIfStuck() {
	c := &r.chase
	var goal wire.Position
	switch {
	case c.failures > 0 && c.queue.Len() == 0:
		goal = c.failed
	case c.failures >= maxFailures:
		goal = c.newest()
	default:
		return
	}
	r.setCause("InterpolationManager")
	r.trace.Note("InterpolationManager", "the body cannot run there, so it is placed at the target")
	r.placeAt(goal, c.keepHeading)
}

// placeAt stands the body at a position, and drops the positions that were queued.
func (r *remote) placeAt(position wire.Position, keepHeading bool) {
	if !keepHeading {
		r.body.Heading = position.Heading()
	}
	r.stopInterpolating()
	x, y, _ := position.Stage()
	r.teleport(x, y)
}

func (r *remote) stopInterpolating() {
	c := &r.chase
	c.queue.Truncate(0)
	c.steps = 0
	c.failures = 0
	c.distance = math.Inf(1) // so that the first check of headway passes
}
