package sim

import "github.com/acmotion/motionlab/motion"

// Control is something that a player presses, whatever key it is bound to.
type Control uint8

// The controls.
const (
	Forward Control = iota
	Backward
	TurnLeft
	TurnRight
	StrafeLeft
	StrafeRight
	Shift
	Jump
	Autorun
	Stop
	controlCount
)

var controlNames = [controlCount]string{
	Forward:     "forward",
	Backward:    "backward",
	TurnLeft:    "turn-left",
	TurnRight:   "turn-right",
	StrafeLeft:  "strafe-left",
	StrafeRight: "strafe-right",
	Shift:       "shift",
	Jump:        "jump",
	Autorun:     "autorun",
	Stop:        "stop",
}

var controlCommands = [controlCount]motion.Command{
	Forward:     motion.WalkForward,
	Backward:    motion.WalkBackwards,
	TurnLeft:    motion.TurnLeft,
	TurnRight:   motion.TurnRight,
	StrafeLeft:  motion.SideStepLeft,
	StrafeRight: motion.SideStepRight,
}

// AllControls lists the controls.
func AllControls() []Control { return allBelow(controlCount) }

// String is the control's name in a scenario.
func (c Control) String() string { return nameOf(controlNames[:], c) }

// Command is the raw command of one of the six directions, and zero for the other controls.
func (c Control) Command() motion.Command {
	if c >= controlCount {
		return motion.NoCommand
	}
	return controlCommands[c]
}

// Controls is a set of controls.
type Controls uint16

// Has reports whether c is in the set.
func (s Controls) Has(c Control) bool { return s&(1<<c) != 0 }

// With returns the set with c in it or out of it.
func (s Controls) With(c Control, in bool) Controls {
	if in {
		return s | 1<<c
	}
	return s &^ (1 << c)
}
