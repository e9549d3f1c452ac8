package motion

// DoInterpretedMotion (0x00528360) hands an adjusted motion to the host and queues its node.
func (m *Interpreter) DoInterpretedMotion(cmd Command, p Params) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.EnterMotion("DoInterpretedMotion", cmd, p.Speed)

	code := OK
	switch {
	case !m.ContactAllowsMove(cmd):
		// In the air nothing is animated or queued. An action is refused; any other motion waits in the state.
		if !m.trace.require("not an action in the air", !cmd.IsAction()) {
			code = InTheAir
		}
	case m.standingLongJump && m.heldByLongJump(cmd):
		// The step is not animated or queued. It still enters the state, which is how it steers the launch.
	default:
		if cmd == Dead {
			m.physics.RemoveLinkAnimations()
		}
		code = m.physics.Do(cmd, p.Speed, p.Flags)
		if code != OK {
			break
		}

		// The node blocks a jump if this motion does, or else if the forward motion from before this call does.
		jumpError := m.MotionAllowsJump(cmd)
		if p.Flags.Has(DisableJumpDuringLink) {
			jumpError = BadJumpPosition
		} else if jumpError == OK && !cmd.IsAction() {
			jumpError = m.MotionAllowsJump(m.interp.Forward)
		}
		m.addToQueue(p.Context, cmd, jumpError)
	}

	if code == OK && p.Flags.Has(ModifyInterpretedState) {
		m.applyToInterpreted(cmd, p)
	}
	// Outside the world no clip advances, so the nodes would pile up. This reports them all done.
	if !m.physics.Status().Is(InCell) {
		m.physics.RemoveLinkAnimations()
	}
	return m.trace.Return(code)
}

// StopInterpretedMotion ends an adjusted motion and queues a Ready node.
func (m *Interpreter) StopInterpretedMotion(cmd Command, p Params) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.EnterMotion("StopInterpretedMotion", cmd, p.Speed)

	code := OK
	switch {
	case !m.ContactAllowsMove(cmd):
		// In the air the host is not told and nothing is queued. The motion only leaves the state.
	case m.standingLongJump && m.heldByLongJump(cmd):
		// The step was never animated, so the host has nothing to stop. It only leaves the state.
	default:
		code = m.physics.Stop(cmd, p.Speed, p.Flags)
		if code == OK {
			m.addToQueue(p.Context, Ready, OK)
		}
	}

	if code == OK && p.Flags.Has(ModifyInterpretedState) {
		m.removeFromInterpreted(cmd)
	}
	if !m.physics.Status().Is(InCell) {
		m.physics.RemoveLinkAnimations()
	}
	return m.trace.Return(code)
}

// heldByLongJump reports whether cmd is a step, which a standing long jump keeps from the host.
func (m *Interpreter) heldByLongJump(cmd Command) bool {
	isStep := cmd == WalkForward || cmd == RunForward || cmd == SideStepRight
	return m.trace.Branch("held by the standing long jump", isStep && !m.quirk(ChargeStillDispatches))
}
