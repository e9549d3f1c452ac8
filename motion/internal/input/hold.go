package input

import "github.com/acmotion/motionlab/motion"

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
