// Package input is retail's CommandInterpreter: it turns the edges of controls
// into calls on the motion interpreter, and says when a message must go out.
package input

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// Axis names one of the three lists of held commands.
type Axis int

// The axes, in the order in which they are reapplied.
const (
	Forward Axis = iota
	Turn
	Sidestep
	axes
)

// AxisOf returns the list that a command joins while it is held, if any.
func AxisOf(c motion.Command) (Axis, bool) {
	switch c {
	case motion.WalkForward, motion.WalkBackwards:
		return Forward, true
	case motion.TurnRight, motion.TurnLeft:
		return Turn, true
	case motion.SideStepRight, motion.SideStepLeft:
		return Sidestep, true
	}
	return 0, false
}

// Key is a held command.
type Key struct {
	Command motion.Command
	Speed   float32
}

// list holds one axis's commands, newest first. An axis has only two.
type list [2]Key

func (l *list) head() (Key, bool) { return l[0], l[0].Command != motion.NoCommand }

func (l *list) index(c motion.Command) int {
	return slices.IndexFunc(l[:], func(k Key) bool { return k.Command == c })
}

func (l *list) push(k Key) {
	l.remove(k.Command)
	l[0], l[1] = k, l[0]
}

func (l *list) remove(c motion.Command) {
	switch l.index(c) {
	case 0:
		*l = list{l[1]}
	case 1:
		*l = list{l[0]}
	}
}
