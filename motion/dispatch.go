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
func (m *Interpreter) PerformMovement(kind MovementType, motion Command, p Params) (code Code) {
	switch kind {
	case MoveRaw:
		code = m.DoMotion(motion, p)
	case MoveInterpreted:
		code = m.DoInterpretedMotion(motion, p)
	case StopRaw:
		code = m.StopMotion(motion, p)
	case StopInterpreted:
		code = m.StopInterpretedMotion(motion, p)
	case StopAll:
		code = m.StopCompletely()
	default:
		return GeneralFailure
	}
	if m.physics != nil {
		m.physics.CheckForCompletedMotions()
	}
	return code
}

// DoMotion (0x00528d20) starts a raw motion. Its side effects come before its
// refusals, so a refused motion can still change the hold key.
func (m *Interpreter) DoMotion(motion Command, p Params) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.EnterMotion("DoMotion", motion, p.Speed)
	gated := !m.rules.Has(NoDoMotionGates)
	if gated && p.Flags.Has(CancelMoveTo) {
		m.physics.CancelMoveTo()
	}
	if gated && p.Flags.Has(SetHoldKey) && p.HoldKey != KeyInvalid {
		m.SetHoldKey(p.HoldKey, p.Flags.Has(CancelMoveTo))
	}
	adjusted, speed := m.AdjustMotion(motion, p.Speed, p.HoldKey)
	if m.interp.Style != NonCombat || motion.IsAction() {
		if refusal := m.refusal(motion); refusal != OK && !m.quirk(NoDoMotionGates) {
			return m.trace.Return(refusal)
		}
	}
	passed := Params{Flags: p.Flags, Speed: speed, Context: p.Context, Stamp: p.Stamp}
	if m.quirk(ParamsDropped) {
		passed.drop()
	}
	code := m.doInterpreted(adjusted, &passed)
	if code == OK && p.Flags.Has(ModifyRawState) {
		m.raw.apply(motion, &p)
		m.trace.rawState(&m.raw, motion)
	}
	return m.trace.Return(code)
}

// refusal holds DoMotion's own tests, which look at the motion as it was asked for.
func (m *Interpreter) refusal(motion Command) Code {
	if m.trace.Branch("in a combat stance", m.interp.Style != NonCombat) {
		switch {
		case m.trace.Fails("not crouching", motion == Crouch):
			return NoCrouchInCombat
		case m.trace.Fails("not sitting", motion == Sitting):
			return NoSitInCombat
		case m.trace.Fails("not lying down", motion == Sleeping):
			return NoSleepInCombat
		case m.trace.Fails("not a chat emote", motion.IsChatEmote()):
			return NoEmoteInCombat
		}
	}
	if motion.IsAction() && m.trace.Fails("fewer than six actions queued", len(m.interp.Actions) >= maxActions) {
		return TooManyActions
	}
	return OK
}

// StopMotion (0x00528530) ends a raw motion. The stop is adjusted like a start,
// so under another hold key it can miss: RunForward is not WalkForward.
func (m *Interpreter) StopMotion(motion Command, p Params) Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.EnterMotion("StopMotion", motion, p.Speed)
	if p.Flags.Has(CancelMoveTo) {
		m.physics.CancelMoveTo()
	}
	var adjusted Command
	adjusted, p.Speed = m.AdjustMotion(motion, p.Speed, p.HoldKey)
	if m.quirk(ParamsDropped) {
		p.drop()
	}
	code := m.stopInterpreted(adjusted, &p)
	if code == OK && p.Flags.Has(ModifyRawState) {
		m.raw.remove(motion)
		m.trace.rawState(&m.raw, motion)
	}
	return m.trace.Return(code)
}

// drop loses what ACE's copy of the parameters loses.
func (p *Params) drop() { p.Context, p.Stamp, p.Flags = 0, 0, p.Flags&(DefaultFlags|CanCharge) }

// StopCompletely (0x00527e40) clears all three channels, in the air too.
func (m *Interpreter) StopCompletely() Code {
	if m.physics == nil {
		return NoPhysicsObject
	}
	m.trace.Enter("StopCompletely")
	m.physics.CancelMoveTo()
	// The Ready node carries the jump error of the command that it replaces.
	jumpError := m.MotionAllowsJump(m.interp.Forward)
	m.raw.Forward, m.raw.ForwardSpeed, m.raw.Sidestep, m.raw.Turn = Ready, 1, NoCommand, NoCommand
	m.interp.Forward, m.interp.ForwardSpeed, m.interp.Sidestep, m.interp.Turn = Ready, 1, NoCommand, NoCommand
	m.physics.StopCompletely()
	m.enqueue(0, Ready, jumpError)
	m.checkCell(m.physics.Status())
	return m.trace.Return(OK)
}
