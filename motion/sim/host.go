package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
)

// An actor is its interpreter's physics object and weenie, and hears from its animation layer.

func (a *actor) Status() motion.Status {
	status := motion.Gravity
	if a.body.Contact {
		status |= motion.Contact
	}
	if a.body.OnWalkable {
		status |= motion.OnWalkable
	}
	if a.inWorld {
		status |= motion.InCell
	}
	if a.autonomous {
		status |= motion.SelfDriven
	}
	return status
}

func (a *actor) LocalVelocity() mgl32.Vec3 { return a.body.LocalVelocity() }

func (a *actor) SetLocalVelocity(v mgl32.Vec3) {
	a.body.SetLocalVelocity(v)
	if a.trace != nil {
		a.trace.Notef("set_local_velocity", "%v m/s in all", exact.Length(v))
	}
}

func (a *actor) SetOnWalkable(on bool) {
	if on == a.body.OnWalkable {
		return
	}
	if a.body.OnWalkable = on; on {
		a.interp.HitGround()
	} else {
		a.interp.LeaveGround()
	}
}

func (a *actor) Do(c motion.Command, speed float32, flags motion.Flags) motion.Code {
	if a.trace != nil && flags.Has(motion.ModifyInterpretedState|motion.DisableJumpDuringLink) {
		a.trace.Notef("flags", "0x%X", flags)
	}
	code := motion.OK
	switch {
	case !a.unadjusted(c):
		code = a.anim.Do(c, speed)
	case c == motion.WalkBackwards:
		a.anim.Pretend(c, motion.WalkForward, motion.RunForward, motion.Falling)
	default:
		a.anim.Pretend(c, motion.SideStepRight)
	}
	if c == a.ordered {
		a.orderResult = code
	}
	return a.pushed(code)
}

func (a *actor) Stop(c motion.Command, _ float32, _ motion.Flags) motion.Code {
	if a.unadjusted(c) {
		a.anim.Pretend(motion.Ready)
		return a.pushed(motion.OK)
	}
	return a.pushed(a.anim.Stop(c))
}

// unadjusted picks out the motions that one quirk lets through as they are. The
// table has nothing for them, yet they must be accepted to enter the state.
func (a *actor) unadjusted(c motion.Command) bool {
	return (c == motion.WalkBackwards || c == motion.SideStepLeft) && a.world.rules.Has(motion.ZeroBackLeftVelocity)
}

func (a *actor) StopCompletely() {
	a.anim.StopCompletely()
	a.pushed(motion.OK)
}

func (a *actor) InitializeMotionTables() {
	a.anim.Initialize()
	a.pushed(motion.OK)
}

// pushed begins the story of the node that a success is about to queue.
func (a *actor) pushed(code motion.Code) motion.Code {
	if code == motion.OK {
		a.cause.Pushed = a.world.tick
		a.lives.Push(a.cause)
	}
	return code
}

func (a *actor) MotionDone(by string) {
	life := a.lives.Pop()
	life.Node, life.Popped, life.PoppedBy = a.interp.Pending()[0], a.world.tick, by
	a.finished = append(a.finished, life)
	a.interp.MotionDone()
}

func (a *actor) RemoveLinkAnimations()     { a.anim.RemoveLinkAnimations() }
func (a *actor) CheckForCompletedMotions() { a.anim.FinishEmpty("CheckForCompletedMotions") }

// Move-to and sticking to a target are not modelled, so there is nothing to cancel.
func (a *actor) CancelMoveTo() {}
func (a *actor) Unstick()      {}

func (a *actor) IsCreature() bool         { return true }
func (a *actor) IsThePlayer() bool        { return a.isPlayer }
func (a *actor) RunRate() (float32, bool) { return a.runRate, a.isPlayer }
func (a *actor) CanJump(float32) bool     { return a.isPlayer && a.character.CanJump() }

func (a *actor) JumpVelocity(extent float32) (float32, bool) {
	speed := a.character.JumpSpeed(extent)
	if a.trace != nil {
		height := a.character.JumpHeight(extent)
		a.trace.Notef("InqJumpVelocity", "extent %v gives %v m; √(19.6 × %v) = %v", extent, height, height, speed)
	}
	return speed, a.isPlayer
}

func (a *actor) JumpStaminaCost(extent float32) (int, bool) {
	return a.character.JumpCost(extent), a.isPlayer
}
