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

// SetShift moves the run modifier. No message goes out: the hold key travels with the next one.
func (l *Layer) SetShift(down bool) {
	l.shift = down
	run := l.shift != l.runByDefault
	l.interp.SetHoldRun(run, true)
}

// SetRunByDefault changes which way round the run modifier works. Retail hands the option straight to
// set_hold_run, so a Shift that is already down counts for nothing until the modifier is next applied.
func (l *Layer) SetRunByDefault(on bool) {
	if on == l.runByDefault {
		return
	}
	l.runByDefault = on
	l.trace.Enter("RecvNotice_PlayerOptionChanged")
	l.interp.SetHoldRun(on, true)
	l.trace.Leave()
}

// setHold presses or releases the command HoldRun or HoldSidestep. No key is bound to either:
// Shift goes straight to SetShift, and so sends nothing.
func (l *Layer) setHold(cmd motion.Command, down bool) {
	if cmd == motion.HoldRun {
		l.SetShift(down)
	} else {
		l.setHoldSidestep(down)
	}

	standingStill := l.interp.IsStandingStill()
	if !l.trace.Branch("is_standing_still", standingStill) {
		l.send()
	}
}

// setHoldSidestep makes the turn keys strafe, or turn again.
func (l *Layer) setHoldSidestep(on bool) {
	turning, held := l.lists[Turn].head()
	if held && !l.serverControlled {
		l.stop(turning.command)
	}
	l.holdSidestep = on
	l.reapply()
}
