package sim

// MouseCaveat goes wherever a turn by mouse is offered or explained.
const MouseCaveat = "The mouse's rules are decompiled, and no recording of them exists."

// MaxMouseSpeed is the fastest turn by mouse. At 1 the body turns as fast as a key turns a runner.
const MaxMouseSpeed = 1.5

// mouseSendGap is how long the mouse sends nothing after a MoveToState of its own.
const mouseSendGap = Second / 2

// MouseSpeed is the speed of the turn that the mouse is making, negative to the left. It is 0 if there is none.
func (w *World) MouseSpeed() float32 {
	return w.mover.input.MouseSpeed()
}

// turnByMouse starts, changes or stops the mouse's turn. Most changes are never sent.
func (m *mover) turnByMouse(speed float32) {
	if !m.input.TurnByMouse(speed) {
		return
	}
	if m.trace.Branch("the mouse last sent a message over 0.5 s ago", m.world.tick >= m.mouseMaySend) {
		m.mouseMaySend = m.world.tick + mouseSendGap + 1
		m.SendMoveToState()
	}
}
