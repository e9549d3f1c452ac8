package motion

// maxActions is how many actions DoMotion lets queue up.
const maxActions = 6

// MovementType selects what PerformMovement does.
type MovementType uint32

// The movement types that the interpreter serves.
const (
	MoveRaw MovementType = iota + 1
	MoveInterpreted
	StopRaw
	StopInterpreted
	StopAll
)

// PerformMovement (0x00528e80) makes one of five calls and then lets the host
// finish the nodes that have nothing to play.
func (m *Interpreter) PerformMovement(kind MovementType, cmd Command, p Params) Code {
	m.trace.Enter("PerformMovement")
	var code Code
	switch kind {
	case MoveRaw:
		code = m.DoMotion(cmd, p)
	case MoveInterpreted:
		code = m.DoInterpretedMotion(cmd, p)
	case StopRaw:
		code = m.StopMotion(cmd, p)
	case StopInterpreted:
		code = m.StopInterpretedMotion(cmd, p)
	case StopAll:
		code = m.StopCompletely()
	default:
		return m.trace.Return(GeneralFailure)
	}

	if m.physics != nil {
		m.physics.CheckForCompletedMotions()
	}
	return m.trace.Return(code)
}

// DoMotion (0x00528d20) starts a raw motion. Its side effects come before its
// refusals, so a refused motion can still change the hold key.
func (m *Interpreter) DoMotion(cmd Command, p Params) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.EnterMotion("DoMotion", cmd, p.Speed)

	if !m.rules.Has(NoDoMotionGates) {
		if p.Flags.Has(CancelMoveTo) {
			m.physics.CancelMoveTo()
		}
		if p.Flags.Has(SetHoldKey) && p.HoldKey != KeyInvalid {
			m.SetHoldKey(p.HoldKey, p.Flags.Has(CancelMoveTo))
		}
	}
	adjusted, speed := m.AdjustMotion(cmd, p.Speed, p.HoldKey)

	// The checks look at the motion as it was asked for, not as it was adjusted.
	inCombat := m.interp.Style != NonCombat
	if inCombat || cmd.IsAction() { // otherwise no check applies, and the call tree leaves the question out
		m.trace.Branch("in a combat stance", inCombat)
	}
	refusal := OK
	switch {
	case inCombat && !m.trace.require("not crouching", cmd != Crouch):
		refusal = NoCrouchInCombat
	case inCombat && !m.trace.require("not sitting", cmd != Sitting):
		refusal = NoSitInCombat
	case inCombat && !m.trace.require("not lying down", cmd != Sleeping):
		refusal = NoSleepInCombat
	case inCombat && !m.trace.require("not a chat emote", !cmd.IsChatEmote()):
		refusal = NoEmoteInCombat
	case cmd.IsAction() && !m.trace.require("fewer than six actions queued", len(m.interp.Actions) < maxActions):
		refusal = TooManyActions
	}
	if refusal != OK && !m.quirk(NoDoMotionGates) {
		return m.trace.Return(refusal)
	}

	adjustedParams := Params{Flags: p.Flags, Speed: speed, Context: p.Context, Stamp: p.Stamp}
	if m.quirk(ParamsDropped) {
		adjustedParams = adjustedParams.copiedByACE()
	}
	code := m.DoInterpretedMotion(adjusted, adjustedParams)

	if code == OK && p.Flags.Has(ModifyRawState) {
		m.applyToRaw(cmd, p)
	}
	return m.trace.Return(code)
}

// StopMotion (0x00528530) ends a raw motion. The stop is adjusted like a start, under the hold key of now.
// So if that key has changed it can miss: a stop of RunForward does not end WalkForward.
func (m *Interpreter) StopMotion(cmd Command, p Params) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.EnterMotion("StopMotion", cmd, p.Speed)

	if p.Flags.Has(CancelMoveTo) {
		m.physics.CancelMoveTo()
	}
	adjusted, speed := m.AdjustMotion(cmd, p.Speed, p.HoldKey)

	adjustedParams := Params{Flags: p.Flags, Speed: speed, Context: p.Context, Stamp: p.Stamp}
	if m.quirk(ParamsDropped) {
		adjustedParams = adjustedParams.copiedByACE()
	}
	code := m.StopInterpretedMotion(adjusted, adjustedParams)

	if code == OK && p.Flags.Has(ModifyRawState) {
		m.removeFromRaw(cmd)
	}
	return m.trace.Return(code)
}

// StopCompletely (0x00527e40) clears all three channels, in the air too.
func (m *Interpreter) StopCompletely() Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.Enter("StopCompletely")
	m.physics.CancelMoveTo()

	// The Ready node carries the jump error of the command that it replaces.
	jumpError := m.MotionAllowsJump(m.interp.Forward)

	m.raw.Forward = Ready
	m.raw.ForwardSpeed = 1
	m.raw.Sidestep = NoCommand
	m.raw.Turn = NoCommand

	m.interp.Forward = Ready
	m.interp.ForwardSpeed = 1
	m.interp.Sidestep = NoCommand
	m.interp.Turn = NoCommand

	m.physics.StopCompletely()
	m.addToQueue(0, Ready, jumpError)
	if !m.physics.Status().Is(InCell) {
		m.physics.RemoveLinkAnimations()
	}
	return m.trace.Return(OK)
}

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
