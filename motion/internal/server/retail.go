package server

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/wire"
)

// retailState is adjust_motion on each axis. An axis's own hold key comes before the current one.
func (r *Relay) retailState(raw motion.RawState, runRate float32) wire.State {
	interp := motion.New(nil, runner(runRate), motion.Retail)
	interp.SetHoldKey(raw.HoldKey, false)

	s := motion.InterpretedState{Style: raw.Style, Actions: raw.Actions}
	s.Forward, s.ForwardSpeed = interp.AdjustMotion(raw.Forward, raw.ForwardSpeed, raw.ForwardHoldKey)
	s.Sidestep, s.SidestepSpeed = interp.AdjustMotion(raw.Sidestep, raw.SidestepSpeed, raw.SidestepHoldKey)
	s.Turn, s.TurnSpeed = interp.AdjustMotion(raw.Turn, raw.TurnSpeed, raw.TurnHoldKey)
	state := wire.StateOf(s)

	// An observer keeps one stamp for the client's actions and the server's, and drops
	// any that is not newer. So the client's stamps are moved past those that the server has used.
	for i := range state.Actions {
		action := &state.Actions[i]
		action.Stamp = (action.Stamp + r.ownActions) & actionStampMask
		r.lastActionStamp = action.Stamp
	}
	return state
}

// runner is a weenie that knows only its run rate.
type runner float32

func (r runner) RunRate() (float32, bool)           { return float32(r), true }
func (runner) IsCreature() bool                     { return true }
func (runner) IsThePlayer() bool                    { return false }
func (runner) JumpVelocity(float32) (float32, bool) { return 0, false }
func (runner) CanJump(float32) bool                 { return false }
func (runner) JumpStaminaCost(float32) (int, bool)  { return 0, false }
