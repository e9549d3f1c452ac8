package motion

// DoInterpretedMotion (0x00528360) hands an adjusted motion to the host and queues its node.
func (m *Interpreter) DoInterpretedMotion(motion Command, p Params) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	return m.doInterpreted(motion, &p)
}

// StopInterpretedMotion ends an adjusted motion and queues a Ready node.
func (m *Interpreter) StopInterpretedMotion(motion Command, p Params) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	return m.stopInterpreted(motion, &p)
}

func (m *Interpreter) doInterpreted(motion Command, p *Params) (code Code) {
	m.trace.EnterMotion("DoInterpretedMotion", motion, p.Speed)
	status := m.physics.Status()
	switch {
	case !m.contactAllows(motion, status):
		if m.trace.Fails("not an action in the air", motion.IsAction()) {
			code = InTheAir
		}
	case m.standingLongJump && m.heldByCharge(motion):
	default:
		if motion == Dead {
			m.physics.RemoveLinkAnimations()
		}
		if code = m.physics.Do(motion, p.Speed, p.Flags); code == OK {
			m.enqueueStart(motion, p)
		}
	}
	if code == OK && p.Flags.Has(ModifyInterpretedState) {
		m.applyInterpreted(motion, p)
	}
	m.checkCell(status)
	return m.trace.Return(code)
}

func (m *Interpreter) stopInterpreted(motion Command, p *Params) (code Code) {
	m.trace.EnterMotion("StopInterpretedMotion", motion, p.Speed)
	status := m.physics.Status()
	switch {
	case !m.contactAllows(motion, status):
	case m.standingLongJump && m.heldByCharge(motion):
	default:
		if code = m.physics.Stop(motion, p.Speed, p.Flags); code == OK {
			m.enqueue(p.Context, Ready, OK)
		}
	}
	if code == OK && p.Flags.Has(ModifyInterpretedState) {
		m.removeInterpreted(motion)
	}
	m.checkCell(status)
	return m.trace.Return(code)
}

// heldByCharge reports whether a standing long jump keeps a motion from the
// host. It still enters the state, which is how it steers the launch.
func (m *Interpreter) heldByCharge(motion Command) bool {
	steps := motion == WalkForward || motion == RunForward || motion == SideStepRight
	return m.trace.Branch("held by the standing long jump", steps && !m.quirk(ChargeStillDispatches))
}

// enqueueStart queues a started motion. Its jump error looks at forward before the update.
func (m *Interpreter) enqueueStart(motion Command, p *Params) {
	jumpError := m.MotionAllowsJump(motion)
	if p.Flags.Has(DisableJumpDuringLink) {
		jumpError = BadJumpPosition
	} else if jumpError == OK && !motion.IsAction() {
		jumpError = m.MotionAllowsJump(m.interp.Forward)
	}
	m.enqueue(p.Context, motion, jumpError)
}

// checkCell keeps an object outside the world, whose clips never advance, from piling up nodes.
func (m *Interpreter) checkCell(status Status) {
	if !status.Is(InCell) {
		m.physics.RemoveLinkAnimations()
	}
}
