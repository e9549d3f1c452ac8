package motion

// ContactAllowsMove is contact_allows_move (0x00528240): in the air, only
// turning, falling and dying reach the animation.
func (m *Interpreter) ContactAllowsMove(motion Command) bool {
	return m.physics != nil && m.contactAllows(motion, m.physics.Status())
}

func (m *Interpreter) contactAllows(motion Command, status Status) bool {
	// On the ground there is nothing to ask, or to explain. Is and Has would keep this from being inlined.
	return status&Grounded == Grounded && m.rules&(1<<ContactArmsLongJump) == 0 || m.contactRules(motion, status)
}

func (m *Interpreter) contactRules(motion Command, status Status) bool {
	if motion == TurnRight || motion == TurnLeft || motion == Falling || motion == Dead || !m.falls(status) {
		return m.trace.Branch("contact_allows_move", true)
	}
	if !m.standingLongJump && m.IsStandingStill() && m.quirk(ContactArmsLongJump) {
		m.standingLongJump = true
	}
	return m.trace.Branch("contact_allows_move", status.Is(Grounded))
}

// falls reports whether the ground matters to this object at all.
func (m *Interpreter) falls(status Status) bool { return m.creature && status.Is(Gravity) }

// IsStandingStill is is_standing_still (0x00527fa0). Stance and actions do not count.
func (m *Interpreter) IsStandingStill() bool {
	idle := m.interp.Forward == Ready && m.interp.Sidestep == NoCommand && m.interp.Turn == NoCommand
	return idle && m.physics != nil && m.physics.Status().Is(Grounded)
}

// HitGround (0x00528ac0) is called by the host on landing.
func (m *Interpreter) HitGround() {
	if m.physics == nil || !m.falls(m.physics.Status()) {
		return
	}
	m.trace.Enter("HitGround")
	m.restartAnimation()
	m.trace.Leave()
}

// LeaveGround (0x00528b00) is called by the host when the ground is lost, by a
// jump or a fall. It is the only place where the interpreter sets a velocity.
func (m *Interpreter) LeaveGround() {
	if m.physics == nil || !m.falls(m.physics.Status()) {
		return
	}
	m.trace.Enter("LeaveGround")
	m.physics.SetLocalVelocity(m.LeaveGroundVelocity())
	m.standingLongJump, m.jumpExtent = false, 0
	m.restartAnimation()
	m.trace.Leave()
}

func (m *Interpreter) restartAnimation() {
	if !m.quirk(NoLinkStrip) {
		m.physics.RemoveLinkAnimations()
	}
	m.ApplyCurrentMovement(false, false)
}
