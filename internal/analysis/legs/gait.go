package legs

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Moves is a set of the things that a body does, each by a rule of its own.
type Moves uint8

// The moves.
const (
	Running Moves = 1 << iota
	Walking
	Backing
	Strafing
	Turning
	Jumping
)

// MovesOf is what the body does in a frame.
func MovesOf(frame *sim.Frame) Moves {
	moves := gaitOf(frame).moves()
	if frame.Interp.Turn != motion.NoCommand {
		moves |= Turning
	}
	if isFlying(frame) {
		moves |= Jumping
	}
	return moves
}

// gait is a way of moving that has a speed of its own.
type gait struct {
	ahead, back, aside bool
	isRunning          bool
}

// gaitOf is the gait that a frame's interpreted state gives.
func gaitOf(frame *sim.Frame) gait {
	state := &frame.Interp
	isStepping := state.Forward == motion.WalkForward || state.Forward == motion.RunForward
	g := gait{
		ahead:     isStepping && state.ForwardSpeed > 0,
		back:      isStepping && state.ForwardSpeed < 0,
		aside:     state.Sidestep != motion.NoCommand,
		isRunning: frame.Raw.HoldKey == motion.KeyRun,
	}
	if g.ahead {
		g.isRunning = state.Forward == motion.RunForward
	}
	return g
}

func (g gait) moves() (moves Moves) {
	switch {
	case g.ahead && g.isRunning:
		moves = Running
	case g.ahead:
		moves = Walking
	case g.back:
		moves = Backing
	}
	if g.aside {
		moves |= Strafing
	}
	return moves
}

// name is the gait in words, as in "backing and strafing at a run".
func (g gait) name(isTurn bool) string {
	verb, pace := "walking", " at a walk"
	if g.isRunning {
		verb, pace = "running", " at a run"
	}
	switch {
	case isTurn:
		return "turning" + pace
	case g.ahead && g.aside:
		return verb + " and strafing"
	case g.ahead:
		return verb
	case g.back && g.aside:
		return "backing and strafing" + pace
	case g.back:
		return "backing" + pace
	default:
		return "strafing" + pace
	}
}
