package legs

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Gait is a way of moving that has a speed of its own.
type Gait struct {
	Ahead, Back, Aside bool
	IsRunning          bool
}

// GaitOf is the gait that a frame's interpreted state gives.
func GaitOf(frame *sim.Frame) Gait {
	state := &frame.Interp
	isStepping := state.Forward == motion.WalkForward || state.Forward == motion.RunForward
	g := Gait{
		Ahead:     isStepping && state.ForwardSpeed > 0,
		Back:      isStepping && state.ForwardSpeed < 0,
		Aside:     state.Sidestep != motion.NoCommand,
		IsRunning: frame.Raw.HoldKey == motion.KeyRun,
	}
	if g.Ahead {
		g.IsRunning = state.Forward == motion.RunForward
	}
	return g
}

// IsStill reports whether the gait moves the body nowhere.
func (g Gait) IsStill() bool { return !g.Ahead && !g.Back && !g.Aside }

// Name is the gait in words, as in "backing and strafing at a run".
func (g Gait) Name(isTurn bool) string {
	verb, pace := "walking", " at a walk"
	if g.IsRunning {
		verb, pace = "running", " at a run"
	}
	switch {
	case isTurn:
		return "turning" + pace
	case g.Ahead && g.Aside:
		return verb + " and strafing"
	case g.Ahead:
		return verb
	case g.Back && g.Aside:
		return "backing and strafing" + pace
	case g.Back:
		return "backing" + pace
	default:
		return "strafing" + pace
	}
}
