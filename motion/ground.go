package motion

// ContactAllowsMove is contact_allows_move (0x00528240): in the air, only
// turning, falling and dying reach the animation.
func (m *Interpreter) ContactAllowsMove(cmd Command) bool {
	if m.physics == nil {
		return false
	}
	status := m.physics.Status()
	if status.Is(Grounded) && !m.rules.Has(ContactArmsLongJump) {
		return true // the ordinary case, which the call tree leaves out
	}

	worksInAir := cmd == TurnRight || cmd == TurnLeft || cmd == Falling || cmd == Dead
	if worksInAir || !m.canFall() {
		return m.trace.Branch("contact_allows_move", true)
	}
	if !m.standingLongJump && m.IsStandingStill() && m.quirk(ContactArmsLongJump) {
		m.standingLongJump = true
	}
	return m.trace.Branch("contact_allows_move", status.Is(Grounded))
}

// canFall reports whether the ground matters to this object at all: it is a creature under gravity.
func (m *Interpreter) canFall() bool {
	return m.isCreature && m.physics != nil && m.physics.Status().Is(Gravity)
}

// IsStandingStill is is_standing_still (0x00527fa0). Stance and actions do not count.
func (m *Interpreter) IsStandingStill() bool {
	if m.physics == nil || !m.physics.Status().Is(Grounded) {
		return false
	}
	return m.interp.Forward == Ready && m.interp.Sidestep == NoCommand && m.interp.Turn == NoCommand
}

// HitGround (0x00528ac0) is called by the host on landing. It starts the motions that waited in the state.
func (m *Interpreter) HitGround() {
	if !m.canFall() {
		return
	}
	m.trace.Enter("HitGround")
	if !m.quirk(NoLinkStrip) {
		m.physics.RemoveLinkAnimations()
	}
	m.ApplyCurrentMovement(false, false)
	m.trace.Leave()
}

// LeaveGround (0x00528b00) is called by the host when the ground is lost, by a
// jump or a fall. It is the only place where the interpreter sets a velocity.
func (m *Interpreter) LeaveGround() {
	if !m.canFall() {
		return
	}
	m.trace.Enter("LeaveGround")
	m.physics.SetLocalVelocity(m.LeaveGroundVelocity())
	m.standingLongJump = false
	m.jumpExtent = 0

	if !m.quirk(NoLinkStrip) {
		m.physics.RemoveLinkAnimations()
	}
	m.ApplyCurrentMovement(false, false)
	m.trace.Leave()
}
