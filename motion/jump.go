package motion

// MotionAllowsJump is motion_allows_jump (0x005279e0). The ranges are retail's
// literal ids; the final client numbers the second one differently.
func (m *Interpreter) MotionAllowsJump(motion Command) Code {
	if motion > Sleeping || motion == Ready { // the usual motions, so that this much is inlined
		return OK
	}
	return m.jumpBlock(motion)
}

func (m *Interpreter) jumpBlock(motion Command) Code {
	blocked := motion >= MagicPowerUp01 && motion <= MagicPowerUp10 ||
		motion >= 0x10000128 && motion <= 0x10000131 || // the purple wind-ups
		motion >= 0x40000016 && motion <= 0x40000018 || // reload, unload, pick up
		motion >= 0x4000001E && motion <= 0x40000039 || // aiming and casting
		motion >= Crouch && motion <= Sleeping ||
		m.isDown(motion, m.rules, FallingBlocksJump)
	if blocked {
		return BadJumpPosition
	}
	return OK
}

// isDown reports whether motion is Fallen. Twice over, ACE has Falling in its place.
func (m *Interpreter) isDown(motion Command, rules Rules, swapped Quirk) bool {
	if (motion == Fallen || motion == Falling) && m.trace.Quirk(rules, swapped) {
		return motion == Falling
	}
	return motion == Fallen
}

// JumpChargeIsAllowed is jump_charge_is_allowed (0x00527a50). It does not ask about the ground.
func (m *Interpreter) JumpChargeIsAllowed() Code {
	m.trace.Enter("jump_charge_is_allowed")
	return m.trace.Return(m.chargeChecks(Retail)) // ACE's slips are in charge_jump's copy alone
}

func (m *Interpreter) chargeChecks(rules Rules) Code {
	if m.overloaded() {
		return TooLoadedToJump
	}
	forward := m.interp.Forward
	low := m.isDown(forward, rules, ChargeBlocksFalling) || forward == Crouch || forward == Sitting ||
		forward == Sleeping && !m.trace.Quirk(rules, ChargeAllowsSleeping)
	if m.trace.Fails("not fallen, crouching, sitting or lying", low) {
		return BadJumpPosition
	}
	return OK
}

func (m *Interpreter) overloaded() bool {
	return m.trace.Fails("light enough to jump", m.weenie != nil && !m.weenie.CanJump(m.jumpExtent))
}

// ChargeJump is charge_jump (0x005281c0). From a standstill it arms the standing long jump.
func (m *Interpreter) ChargeJump() Code {
	m.trace.Enter("charge_jump")
	code := m.chargeChecks(m.rules)
	if code == OK && m.trace.Branch("is_standing_still", m.IsStandingStill()) {
		m.standingLongJump = true
		m.trace.Note("standing_longjump", "set")
	}
	return m.trace.Return(code)
}

// JumpIsAllowed is jump_is_allowed (0x005282b0). The first check that fails gives the code.
func (m *Interpreter) JumpIsAllowed(extent float32) Code {
	if m.physics == nil {
		if m.quirk(NoPhysicsJumpCode) {
			return NoPhysicsObject
		}
		return InTheAir
	}
	m.trace.Enter("jump_is_allowed")
	return m.trace.Return(m.jumpChecks(extent, m.physics.Status()))
}

func (m *Interpreter) jumpChecks(extent float32, status Status) Code {
	airborne := m.falls(status) && !status.Is(Grounded) && (m.weenie != nil || !m.quirk(NoWeenieAirJump))
	if m.trace.Fails("on the ground", airborne) {
		if m.quirk(AirborneCode0x48) {
			return BadJumpPosition
		}
		return InTheAir
	}
	if m.quirk(NoJumpGates) {
		if m.overloaded() {
			return TooLoadedToJump
		}
		return OK
	}
	if m.trace.Fails("not fully constrained", status.Is(Constrained)) {
		return GeneralFailure
	}
	if code := m.headJumpError(); m.trace.Fails("no jump error on the head of pending_motions", code != OK) {
		return code
	}
	if code := m.JumpChargeIsAllowed(); code != OK {
		return code
	}
	if code := m.MotionAllowsJump(m.interp.Forward); m.trace.Fails("motion_allows_jump", code != OK) {
		return code
	}
	if m.weenie != nil {
		if _, ok := m.weenie.JumpStaminaCost(extent); m.trace.Fails("JumpStaminaCost", !ok) {
			return GeneralFailure
		}
	}
	return OK
}

func (m *Interpreter) headJumpError() Code {
	nodes := m.Pending()
	if len(nodes) == 0 || len(nodes) == 1 && nodes[0].JumpError != OK && m.quirk(HeadPeekNeedsTwo) {
		return OK
	}
	return nodes[0].JumpError
}

// Jump (0x00528780) takes the body off the ground. The launch itself is
// LeaveGround's, which the host calls from SetOnWalkable.
func (m *Interpreter) Jump(extent float32) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.enterNumber("jump", extent)
	m.physics.CancelMoveTo()
	code := m.JumpIsAllowed(extent)
	if code == OK {
		m.jumpExtent = extent
		m.physics.SetOnWalkable(false)
	} else {
		m.standingLongJump = false
	}
	return m.trace.Return(code)
}
