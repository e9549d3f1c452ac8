package viz

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Ink is a colour of the theme.
type Ink uint8

// The inks. A channel of motion has the same ink in every drawing.
const (
	Paper Ink = iota
	Panel
	Rule
	Text
	Muted
	Forward
	Sidestep
	Turn
	Launch
	Bad
	Ghost
	Observer
	Server
)

// Palette gives each ink's name in the page's style sheet, and its colour in the light theme, which SVG uses.
var Palette = [...]struct{ Name, Light string }{
	Paper:    {"paper", "#f6f8fa"},
	Panel:    {"panel", "#ffffff"},
	Rule:     {"rule", "#d0d7df"},
	Text:     {"text", "#17202a"},
	Muted:    {"muted", "#556170"},
	Forward:  {"forward", "#0a63c4"},
	Sidestep: {"sidestep", "#9c5400"},
	Turn:     {"turn", "#7a3fd1"},
	Launch:   {"launch", "#0b7347"},
	Bad:      {"bad", "#c4213b"},
	Ghost:    {"ghost", "#b0247f"},
	Observer: {"observer", "#00707d"},
	Server:   {"server", "#6b6b00"},
}

// InkOf is a control's colour.
func InkOf(c sim.Control) Ink {
	switch c {
	case sim.StrafeLeft, sim.StrafeRight:
		return Sidestep
	case sim.TurnLeft, sim.TurnRight:
		return Turn
	case sim.Jump:
		return Launch
	case sim.Shift:
		return Text
	default:
		return Forward
	}
}

// InkOfMotion is the colour of the channel that a motion belongs to.
func InkOfMotion(c motion.Command) Ink {
	switch c {
	case motion.WalkForward, motion.WalkBackwards, motion.RunForward:
		return Forward
	case motion.SideStepRight, motion.SideStepLeft:
		return Sidestep
	case motion.TurnRight, motion.TurnLeft:
		return Turn
	case motion.Falling:
		return Launch
	}
	return Muted
}
