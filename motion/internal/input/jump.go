package input

import "github.com/acmotion/motionlab/motion"

const (
	ticksToFill = 30
	leastExtent = 0.001 // of a jump that is released at once

	dualWieldCombat motion.Command = 0x80000046 // the one stance in which the bar fills faster
)

type jumpBar struct {
	held     bool // the key is down, whether or not the charge was allowed
	charging bool
	ticks    int // since the charge began
}

func (b *jumpBar) tick() {
	if b.charging {
		b.ticks++
	}
}

// JumpHeld reports whether the jump key is down.
func (l *Layer) JumpHeld() bool { return l.bar.held }

// Charging reports whether the jump bar is showing.
func (l *Layer) Charging() bool { return l.bar.charging }

// Charge is the jump bar's level, from 0 to 1. A full bar waits; it does not fire.
func (l *Layer) Charge() float32 {
	if !l.bar.charging {
		return 0
	}
	level := float32(l.bar.ticks) / ticksToFill
	switch {
	case l.rules.Has(motion.ChargeDoubleRate):
		level *= 2
	case l.interp.Style() == dualWieldCombat:
		level *= 1.25
	}
	return min(level, 1)
}

// PressJump starts the bar, in the air too. Retail has no test for death here or at the release.
func (l *Layer) PressJump() {
	l.bar.held = true

	code := l.interp.ChargeJump()
	if code != motion.OK {
		l.host.Refused(CallChargeJump, code)
		return
	}

	l.trace.Quirk(l.rules, motion.ChargeDoubleRate) // it acts in Charge, which is not traced
	l.bar.charging = true
	l.bar.ticks = 0
	l.host.SendMoveToState()
}

// ReleaseJump jumps at the bar's level.
func (l *Layer) ReleaseJump() {
	l.bar.held = false
	if !l.trace.Branch("the bar is charging", l.bar.charging) {
		return
	}

	extent := max(l.Charge(), leastExtent)
	l.CancelJump()

	code := l.interp.Jump(extent)
	if code != motion.OK {
		l.host.Refused(CallJump, code)
		return
	}
	l.host.Jumped(extent)
}

// CancelJump ends a charge without jumping.
func (l *Layer) CancelJump() {
	if l.bar.charging {
		l.bar.charging = false
		l.interp.SetStandingLongJump(false)
	}
}
