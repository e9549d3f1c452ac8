package sim

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/anim"
	"github.com/acmotion/motionlab/motion/internal/body"
)

// animate is the first part of a step. It advances the clips, and returns the movement that they ask for.
func (a *actor) animate() (offset anim.Offset, clipsEnded int) {
	offset, clipsEnded = a.anim.Advance(body.Step)
	a.world.meter.spendFrames(a.anim.TakeWork())
	if a.rules.Has(motion.VelocityFromState) {
		velocity := a.groundVelocity()
		offset.Right = float64(float64(velocity[0]) * body.Step)
		offset.Forward = float64(float64(velocity[1]) * body.Step)
	}
	if a.rules.Has(motion.TurnHalfPi) {
		offset.Turn = float64(a.turnRate() * body.Step)
	}
	if !a.body.OnWalkable { // one can turn in the air, but not walk
		offset.Right = 0
		offset.Forward = 0
	}
	return offset, clipsEnded
}

// move is the rest of a step, in retail's order: clips end before the ground is tested.
func (a *actor) move(offset anim.Offset, clipsEnded int) {
	offset = a.stickOffset(offset)
	offset, leashed := a.leashOffset(offset)
	a.body.Move(offset.Right, offset.Forward, offset.Turn)

	for range clipsEnded {
		if a.lives.Len() > 0 {
			a.lastActive = a.world.tick
		}
		a.anim.AnimationDone()
	}

	hit := a.body.Resolve()
	a.noteHold(hit, leashed)
	if hit.Stopped {
		a.trace.Note("validate_transition", "a wall blocks the step outright, so the velocity becomes zero")
	}
	a.setGrounded(hit.Supported)
	bounced := a.body.Bounce(hit)
	if bounced && a.trace != nil {
		v := a.body.Velocity
		a.trace.Notef("bounce", "the velocity becomes (%v, %v, %v)", v[0], v[1], v[2])
	}

	a.useOrderTime()
	a.anim.FinishEmpty("UseTime")
	a.useStickTime()
}

// setGrounded updates both ground flags, as a collision does.
func (a *actor) setGrounded(grounded bool) {
	a.body.Contact = grounded
	if grounded == a.body.OnWalkable {
		return
	}

	if grounded {
		a.setCause("HitGround")
		a.SetOnWalkable(true)
		return
	}

	a.setCause("LeaveGround")
	if a.trace.Quirk(a.rules, motion.NoLedgeLeaveGround) {
		a.body.OnWalkable = false // the interpreter is not told
		return
	}
	a.SetOnWalkable(false)
}
