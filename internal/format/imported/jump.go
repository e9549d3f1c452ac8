package imported

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// standingCharge is a jump whose key went down while the character stood still. Until it ends, no key moves the body.
type standingCharge struct {
	tick  sim.Tick // of the first message that told of it
	event int      // the index of the first event that this message led to
}

// NoteCharge takes a MoveToState's standing_longjump. It is called before the message is followed.
func (b *Builder) NoteCharge(isStanding bool) {
	switch {
	case isStanding && b.charge == nil:
		b.charge = &standingCharge{tick: b.Tick, event: len(b.Events)}
	case !isStanding && b.charge != nil: // it ended with no jump
		b.pressJump(b.charge.tick)
		b.Add(sim.Event{Verb: sim.CancelJump})
		b.releaseJump()
	}
}

// Jump adds a jump that leaves the ground now, with a velocity in the body's frame, and learns what it can from it.
// A full charge takes a second, so the extent says when the key went down. A full one may have been held for longer.
func (b *Builder) Jump(extent float32, velocity mgl32.Vec3) {
	b.learnJumpSkill(extent, velocity[2])
	if b.Keys.Last().HoldKey == motion.KeyRun {
		b.learnRunRate(velocity[0], velocity[1])
	}

	pressed := max(b.Tick-sim.TickAt(float64(extent)), b.jumpEnded)
	if b.charge != nil && (extent == 1 || b.movesBefore(pressed)) {
		pressed = min(pressed, b.charge.tick)
	}
	b.pressJump(pressed)
	b.releaseJump()
}

// movesBefore reports whether a key went down between the start of the standing charge and a tick.
func (b *Builder) movesBefore(tick sim.Tick) bool {
	return slices.ContainsFunc(b.Events[b.charge.event:], func(e sim.Event) bool {
		return e.Verb == sim.Down && e.Tick < tick
	})
}

// pressJump goes back to press the key. In a standing charge, that comes before the other keys of its tick.
func (b *Builder) pressJump(tick sim.Tick) {
	at := len(b.Events)
	if b.charge != nil {
		at = b.charge.event
	}
	b.Events = slices.Insert(b.Events, at, sim.DownEvent(tick, sim.Jump))
	b.stop = nil // its index may have moved, and no request goes with a jump
}

func (b *Builder) releaseJump() {
	b.Add(sim.UpEvent(0, sim.Jump))
	b.jumpEnded = b.Tick
	b.charge = nil
}

// learnJumpSkill solves retail's rule for the skill: height = extent × (skill / (skill + 1300) × 22.2 + 0.05).
func (b *Builder) learnJumpSkill(extent, up float32) {
	const lowest = 0.35 // metres; no jump is lower, so one this low says nothing of the skill
	height := float64(up*up) / (2 * sim.Gravity)
	if height > lowest+0.01 && extent > 0 {
		share := (height/float64(extent) - 0.05) / 22.2
		skill := math.Round(1300 * share / (1 - share))
		b.Set(sim.JumpSkill.To(float32(skill)))
	}
}

// learnRunRate takes the run rate from a jump at a straight run, if nothing else has given it.
func (b *Builder) learnRunRate(right, ahead float32) {
	const (
		runSpeed = 4     // m/s at a run rate of 1
		rounding = 0.001 // m/s; the client turns the velocity into the world's frame and back
	)
	if mgl32.Abs(right) < rounding && ahead >= runSpeed && !b.known[sim.RunRate] {
		b.Set(sim.RunRate.To(ahead / runSpeed))
	}
}
