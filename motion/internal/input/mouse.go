package input

import "github.com/acmotion/motionlab/motion"

// MouseSpeed is the speed of the mouse's turn, negative to the left, or else 0.
// No key gives a turn a hold key of its own, so that tells the mouse's from a key's.
func (l *Layer) MouseSpeed() float32 {
	raw := l.interp.Raw()
	switch {
	case l.serverControlled || raw.TurnHoldKey != motion.KeyRun:
		return 0
	case raw.Turn == motion.TurnRight:
		return raw.TurnSpeed
	case raw.Turn == motion.TurnLeft:
		return -raw.TurnSpeed
	default:
		return 0
	}
}

// TurnByMouse turns at a speed, negative to the left, or stops the mouse's turn at 0.
// It joins no key list and sends nothing. It reports whether there is anything to send.
func (l *Layer) TurnByMouse(speed float32) (acted bool) {
	if speed == 0 {
		if !l.trace.Branch("the mouse is turning the body", l.MouseSpeed() != 0) {
			return false
		}
		l.perform(motion.StopRaw, l.interp.Raw().Turn, motion.DefaultParams())
		return true
	}
	if l.dead() {
		l.pressWhileDead()
		return false
	}

	l.takeControl()
	l.trace.Note("mouse", "the turn has the hold key Run whatever Shift says, and joins no key list")
	turn := key{motion.TurnRight, speed}
	if speed < 0 {
		turn = key{motion.TurnLeft, -speed}
	}
	code := l.startRunning(turn)
	if code != motion.OK {
		l.host.Refused(CallDoMotion, code)
	}
	return true
}
