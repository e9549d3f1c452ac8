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
	axisCount
)

// axisOf returns the list that a command joins while it is held, if any.
func axisOf(cmd motion.Command) (axis Axis, ok bool) {
	switch cmd {
	case motion.WalkForward, motion.WalkBackwards:
		return Forward, true
	case motion.TurnRight, motion.TurnLeft:
		return Turn, true
	case motion.SideStepRight, motion.SideStepLeft:
		return Sidestep, true
	default:
		return 0, false
	}
}

// key is a held command.
type key struct {
	command motion.Command
	speed   float32
}

// keyList holds one axis's commands, newest first. An axis has only two, and an unused place is zero.
type keyList [2]key

// keyLists has a list for each axis.
type keyLists [axisCount]keyList

func (l *keyList) head() (newest key, ok bool) {
	return l[0], l[0].command != motion.NoCommand
}

// index is a command's place in the list, or -1.
func (l *keyList) index(cmd motion.Command) int {
	return slices.IndexFunc(l[:], func(k key) bool { return k.command == cmd })
}

func (l *keyList) push(k key) {
	l.remove(k.command)
	*l = keyList{k, l[0]}
}

func (l *keyList) remove(cmd motion.Command) {
	switch l.index(cmd) {
	case 0:
		*l = keyList{l[1]}
	case 1:
		*l = keyList{l[0]}
	}
}
