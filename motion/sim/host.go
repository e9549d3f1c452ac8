package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/anim"
)

// This file has the methods that the interpreter and the animation layer call on an actor.
var (
	_ motion.Physics = (*actor)(nil)
	_ motion.Weenie  = (*actor)(nil)
	_ anim.Listener  = (*actor)(nil)
)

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
	if a.leash.FullyConstrained() {
		status |= motion.Constrained
	}
	return status
}

func (a *actor) LocalVelocity() mgl32.Vec3 {
	return a.body.LocalVelocity()
}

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
	a.body.OnWalkable = on
	if on {
		a.interp.HitGround()
		a.moveTo.HitGround()
	} else {
		a.interp.LeaveGround()
	}
}

func (a *actor) Do(cmd motion.Command, speed float32, flags motion.Flags) motion.Code {
	if a.trace != nil && flags.Has(motion.ModifyInterpretedState|motion.DisableJumpDuringLink) {
		a.trace.Notef("flags", "0x%X", flags)
	}

	code := motion.OK
	switch {
	case !a.isUnadjusted(cmd):
		code = a.anim.Do(cmd, speed)
	case cmd == motion.WalkBackwards:
		a.anim.DoUnanimated(cmd, motion.WalkForward, motion.RunForward, motion.Falling)
	default:
		a.anim.DoUnanimated(cmd, motion.SideStepRight)
	}

	if cmd == a.ordered {
		a.orderResult = a.refusal(CallDoInterpretedMotion, code)
	}
	if code == motion.OK {
		a.beginLife()
	}
	return code
}

func (a *actor) Stop(cmd motion.Command, _ float32, _ motion.Flags) motion.Code {
	code := motion.OK
	if a.isUnadjusted(cmd) {
		a.anim.DoUnanimated(motion.Ready)
	} else {
		code = a.anim.Stop(cmd)
	}

	if code == motion.OK {
		a.beginLife()
	}
	return code
}

// refusal tells the game's own failures from those that are caused by a gap in our table.
func (a *actor) refusal(call string, code motion.Code) Refusal {
	isGap := code == motion.NotInMotionTable && a.anim.Outcome().MetGap
	return Refusal{Call: call, Code: code, NotModelled: isGap}
}

// isUnadjusted picks out the two motions that ZeroBackLeftVelocity does not turn into negative speeds.
// The table has nothing for them, yet they must be accepted if they are to enter the interpreted state.
func (a *actor) isUnadjusted(cmd motion.Command) bool {
	backOrLeft := cmd == motion.WalkBackwards || cmd == motion.SideStepLeft
	return backOrLeft && a.rules.Has(motion.ZeroBackLeftVelocity)
}

func (a *actor) StopCompletely() {
	a.anim.StopCompletely()
	a.beginLife()
}

func (a *actor) InitializeMotionTables() {
	a.anim.Initialize()
	a.beginLife()
}

// beginLife records the time and the cause of the node that the interpreter is about to queue.
func (a *actor) beginLife() {
	a.lives.Push(origin{cause: a.cause, pushed: a.world.tick, basis: string(a.anim.Outcome().Basis)})
	a.nodesPushed++

	a.world.meter.spendNode(a.lives.Len())
	a.world.meter.spendFrames(a.anim.TakeWork())
}

func (a *actor) MotionDone(caller string) {
	life := a.lives.Pop().life(a.interp.Pending()[0])
	life.Popped = a.world.tick
	life.PoppedBy = caller
	a.finished = append(a.finished, life)

	a.interp.MotionDone()
	a.world.meter.spend(1)
}

func (a *actor) RemoveLinkAnimations() {
	a.anim.RemoveLinkAnimations()
}

func (a *actor) CheckForCompletedMotions() {
	const name = "CheckForCompletedMotions"
	queued := len(a.anim.Pending())
	a.anim.FinishEmpty(name)
	if len(a.anim.Pending()) == queued { // otherwise FinishEmpty has traced it
		a.trace.Note(name, "nothing to finish")
	}
}

func (a *actor) CancelMoveTo() {
	a.moveTo.CancelMoveTo(motion.Cancelled)
}

func (a *actor) Unstick() {
	a.moveTo.Unstick()
}

func (a *actor) IsCreature() bool { return true }

func (a *actor) IsThePlayer() bool { return a.isPlayer }

// The last four inquiries fail for a remote copy, as they do in retail.

func (a *actor) RunRate() (rate float32, ok bool) {
	return a.runRate, a.role != Remote
}

func (a *actor) CanJump(float32) bool {
	return a.isPlayer && a.character.CanJump()
}

func (a *actor) JumpVelocity(extent float32) (speed float32, ok bool) {
	speed = a.character.JumpSpeed(extent)
	if a.trace != nil {
		height := a.character.JumpHeight(extent)
		a.trace.Notef("InqJumpVelocity", "extent %v gives %v m; √(19.6 × %v) = %v", extent, height, height, speed)
	}
	return speed, a.isPlayer
}

func (a *actor) JumpStaminaCost(extent float32) (cost int, ok bool) {
	return a.character.JumpCost(extent), a.isPlayer
}
