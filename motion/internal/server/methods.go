package server

import "github.com/acmotion/motionlab/motion"

// This file has the ways in which ACE drives the interpreter of a player whom it simulates.

// ApplyWholeState is OnMoveToState_ServerMethod. It replays the style and all three
// axes at every key edge, where the client changed only one. So their states can differ.
func ApplyWholeState(interp *motion.Interpreter, raw motion.RawState, standingLongJump bool) {
	raw.HoldKey = sentHoldKey(raw)
	raw.ForwardSpeed = orOne(raw.ForwardSpeed)
	raw.SidestepSpeed = orOne(raw.SidestepSpeed)
	raw.TurnSpeed = orOne(raw.TurnSpeed)
	if standingLongJump { // the interpreter's own flag is not set
		raw.Forward = motion.Ready
		raw.Sidestep = motion.NoCommand
	}
	replay(interp, raw)
}

// ApplyKeyEdges is OnMoveToState_ClientMethod. It starts or stops each axis whose command differs
// from that in the previous MoveToState. Speeds, the axes' own hold keys and the style are ignored.
func ApplyKeyEdges(interp *motion.Interpreter, before, now motion.RawState) {
	params := motion.Params{Flags: motion.DefaultFlags | motion.CanCharge, Speed: 1, HoldKey: sentHoldKey(now)}

	forwardBefore := sentForward(before)
	forwardNow := sentForward(now)
	if forwardBefore == motion.NoCommand && forwardNow != motion.NoCommand {
		interp.PerformMovement(motion.MoveRaw, motion.Ready, params)
	}
	applyEdge(interp, forwardBefore, forwardNow, params)
	applyEdge(interp, before.Sidestep, now.Sidestep, params)
	applyEdge(interp, before.Turn, now.Turn, params)
}

// HasKeyEdge reports whether ApplyKeyEdges would make any call.
func HasKeyEdge(before, now motion.RawState) bool {
	return sentForward(before) != sentForward(now) || before.Sidestep != now.Sidestep || before.Turn != now.Turn
}

func applyEdge(interp *motion.Interpreter, before, now motion.Command, params motion.Params) {
	switch now {
	case before:
		// The axis is left alone.
	case motion.NoCommand:
		interp.PerformMovement(motion.StopRaw, before, params)
	default:
		interp.PerformMovement(motion.MoveRaw, now, params)
	}
}

// ApplyOwnMotion plays an animation that the server has started. A sidestep or a turn carries on through it,
// except that DoWindupGestures and DoCastGesture first stop the copy.
func ApplyOwnMotion(interp *motion.Interpreter, state motion.InterpretedState) {
	if beginsStageOfCast(state) {
		interp.PerformMovement(motion.StopAll, motion.NoCommand, motion.DefaultParams())
	}

	raw := interp.Raw()
	raw.Style = state.Style
	raw.Forward = state.Forward
	raw.ForwardSpeed = state.ForwardSpeed
	replay(interp, raw)

	// An assumption: how a listed action reaches the copy is not known, but the copy is known to wait for it.
	for _, action := range state.Actions {
		interp.DoInterpretedMotion(action.Motion, motion.Params{Flags: motion.DefaultFlags, Speed: action.Speed})
	}
}

func beginsStageOfCast(state motion.InterpretedState) bool {
	kind := state.Forward.Kind()
	if len(state.Actions) > 0 {
		kind = state.Actions[0].Motion.Kind()
	}
	return kind == motion.WindUp || kind == motion.Gesture
}

// replay overwrites the raw state and applies it. The jump is barred by the motion that is being replaced.
func replay(interp *motion.Interpreter, raw motion.RawState) {
	disallowJump := interp.MotionAllowsJump(interp.Interpreted().Forward) != motion.OK
	interp.SetRaw(raw)
	interp.ApplyRawMovement(true, disallowJump)
}

// sentHoldKey is the current hold key as ACE reads it. A client leaves None out, and ACE makes that Invalid.
func sentHoldKey(raw motion.RawState) motion.HoldKey {
	if raw.HoldKey == motion.KeyNone {
		return motion.KeyInvalid
	}
	return raw.HoldKey
}

// sentForward is the forward command, if the message has one. A client leaves Ready out.
func sentForward(raw motion.RawState) motion.Command {
	if raw.Forward == motion.Ready {
		return motion.NoCommand
	}
	return raw.Forward
}

func orOne(speed float32) float32 {
	if speed == 0 {
		return 1
	}
	return speed
}
