package motion

// MotionAllowsJump is motion_allows_jump (0x005279e0). The ranges are retail's
// literal ids; the final client numbers the second one differently.
func (m *Interpreter) MotionAllowsJump(cmd Command) Code {
	switch {
	case cmd.between(MagicPowerUp01, MagicPowerUp10), // spell wind-ups
		cmd.between(0x10000128, 0x10000131), // the purple wind-ups
		cmd.between(0x40000016, 0x40000018), // reload, unload, pick up
		cmd.between(0x4000001E, 0x40000039), // aiming and casting
		cmd.between(Crouch, Sleeping):       // crouching, sitting, lying
		return BadJumpPosition
	}

	// ACE tests Falling where retail tests Fallen, both here and in charge_jump.
	if cmd == Fallen && !m.quirk(FallingBlocksJump) {
		return BadJumpPosition
	}
	if cmd == Falling && m.quirk(FallingBlocksJump) {
		return BadJumpPosition
	}
	return OK
}

// JumpChargeIsAllowed is jump_charge_is_allowed (0x00527a50). It does not ask about the ground.
func (m *Interpreter) JumpChargeIsAllowed() Code {
	m.trace.Enter("jump_charge_is_allowed")
	if !m.trace.require("light enough to jump", m.isLightEnough()) {
		return m.trace.Return(TooLoadedToJump)
	}

	forward := m.interp.Forward
	isDown := forward == Fallen || forward.between(Crouch, Sleeping)
	if !m.trace.require("not fallen, crouching, sitting or lying", !isDown) {
		return m.trace.Return(BadJumpPosition)
	}
	return m.trace.Return(OK)
}

// ChargeJump is charge_jump (0x005281c0). From a standstill it arms the standing long jump.
// It has its own copy of jump_charge_is_allowed's checks, and only this copy differs in ACE.
func (m *Interpreter) ChargeJump() Code {
	m.trace.Enter("charge_jump")
	if !m.trace.require("light enough to jump", m.isLightEnough()) {
		return m.trace.Return(TooLoadedToJump)
	}

	isDown := false
	switch m.interp.Forward {
	case Crouch, Sitting:
		isDown = true
	case Sleeping:
		isDown = !m.quirk(ChargeAllowsSleeping)
	case Fallen:
		isDown = !m.quirk(ChargeBlocksFalling)
	case Falling:
		isDown = m.quirk(ChargeBlocksFalling)
	}
	if !m.trace.require("not fallen, crouching, sitting or lying", !isDown) {
		return m.trace.Return(BadJumpPosition)
	}

	if m.trace.Branch("is_standing_still", m.IsStandingStill()) {
		m.standingLongJump = true
		m.trace.Note("standing_longjump", "set")
	}
	return m.trace.Return(OK)
}

// isLightEnough asks the weenie whether its burden allows a jump.
func (m *Interpreter) isLightEnough() bool {
	return m.weenie == nil || m.weenie.CanJump(m.jumpExtent)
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
	status := m.physics.Status()

	onGround := status.Is(Grounded) || !m.canFall()
	if !onGround && m.weenie == nil && m.quirk(NoWeenieAirJump) {
		onGround = true
	}
	if !m.trace.require("on the ground", onGround) {
		if m.quirk(AirborneCode0x48) {
			return m.trace.Return(BadJumpPosition)
		}
		return m.trace.Return(InTheAir)
	}

	if m.quirk(NoJumpGates) {
		if !m.trace.require("light enough to jump", m.isLightEnough()) {
			return m.trace.Return(TooLoadedToJump)
		}
		return m.trace.Return(OK)
	}

	if !m.trace.require("not fully constrained", !status.Is(Constrained)) {
		return m.trace.Return(GeneralFailure)
	}

	headError := OK
	if m.MotionsPending() {
		headError = m.Pending()[0].JumpError
	}
	if headError != OK && m.pending.Len() == 1 && m.quirk(HeadPeekNeedsTwo) {
		headError = OK
	}
	if !m.trace.require("no jump error on the head of pending_motions", headError == OK) {
		return m.trace.Return(headError)
	}

	chargeError := m.JumpChargeIsAllowed()
	if chargeError != OK {
		return m.trace.Return(chargeError)
	}

	motionError := m.MotionAllowsJump(m.interp.Forward)
	if !m.trace.require("motion_allows_jump", motionError == OK) {
		return m.trace.Return(motionError)
	}

	if m.weenie != nil {
		_, hasCost := m.weenie.JumpStaminaCost(extent)
		if !m.trace.require("JumpStaminaCost", hasCost) {
			return m.trace.Return(GeneralFailure)
		}
	}
	return m.trace.Return(OK)
}

// Jump (0x00528780) takes the body off the ground. The launch itself is
// LeaveGround's, which the host calls from SetOnWalkable.
func (m *Interpreter) Jump(extent float32) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.enterWithNumber("jump", extent)
	m.physics.CancelMoveTo()

	code := m.JumpIsAllowed(extent)
	if code != OK {
		m.standingLongJump = false
		return m.trace.Return(code)
	}
	m.jumpExtent = extent
	m.physics.SetOnWalkable(false)
	return m.trace.Return(OK)
}
