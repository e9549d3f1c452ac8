package motion

// ApplyCurrentMovement is apply_current_movement (0x00528870). It replays the
// raw state for the player in control, and the interpreted state for anyone else.
func (m *Interpreter) ApplyCurrentMovement(cancelMoveTo, disallowJump bool) {
	if m.physics == nil || !m.initted {
		return
	}
	m.trace.Enter("apply_current_movement")

	inControl := m.physics.Status().Is(SelfDriven)
	followsRaw := inControl && m.isPlayer
	if inControl && !m.isPlayer && m.isCreature {
		followsRaw = m.quirk(CreatureDrivesRaw)
	}
	if m.trace.Branch("the player, in control", followsRaw) {
		m.ApplyRawMovement(cancelMoveTo, disallowJump)
	} else {
		m.ApplyInterpretedMovement(cancelMoveTo, disallowJump)
	}
	m.trace.Leave()
}

// ApplyRawMovement is apply_raw_movement (0x005287e0). It interprets each raw
// channel afresh, under that channel's hold key, and replays the result.
func (m *Interpreter) ApplyRawMovement(cancelMoveTo, disallowJump bool) {
	if m.physics == nil {
		return
	}
	m.trace.Enter("apply_raw_movement")

	raw, interp := &m.raw, &m.interp
	interp.Style = raw.Style
	interp.Forward, interp.ForwardSpeed = m.AdjustMotion(raw.Forward, raw.ForwardSpeed, raw.ForwardHoldKey)
	interp.Sidestep, interp.SidestepSpeed = m.AdjustMotion(raw.Sidestep, raw.SidestepSpeed, raw.SidestepHoldKey)
	interp.Turn, interp.TurnSpeed = m.AdjustMotion(raw.Turn, raw.TurnSpeed, raw.TurnHoldKey)

	m.ApplyInterpretedMovement(cancelMoveTo, disallowJump)
	m.trace.Leave()
}

// ApplyInterpretedMovement is apply_interpreted_movement (0x00528600). It hands
// the whole state to the host again, without writing the state or heeding results.
func (m *Interpreter) ApplyInterpretedMovement(cancelMoveTo, disallowJump bool) {
	if m.physics == nil {
		return
	}
	m.trace.Enter("apply_interpreted_movement")

	// One set of parameters serves throughout, so a stop carries the speed of the start before it.
	p := Params{Flags: m.defaultFlags(), Speed: 1}
	p.Flags &^= SetHoldKey | ModifyInterpretedState | CancelMoveTo
	if cancelMoveTo {
		p.Flags |= CancelMoveTo
	}
	if disallowJump {
		p.Flags |= DisableJumpDuringLink
	}

	if m.interp.Forward == RunForward {
		m.myRunRate = m.interp.ForwardSpeed
	}
	m.DoInterpretedMotion(m.interp.Style, p)

	switch {
	case !m.ContactAllowsMove(m.interp.Forward):
		m.DoInterpretedMotion(Falling, p)
	case m.trace.Branch("standing_longjump", m.standingLongJump):
		m.DoInterpretedMotion(Ready, p)
		m.StopInterpretedMotion(SideStepRight, p)
	default:
		p.Speed = m.interp.ForwardSpeed
		m.DoInterpretedMotion(m.interp.Forward, p)
		if m.interp.Sidestep != NoCommand {
			p.Speed = m.interp.SidestepSpeed
			m.DoInterpretedMotion(m.interp.Sidestep, p)
		} else {
			m.StopInterpretedMotion(SideStepRight, p)
		}
	}

	if m.interp.Turn != NoCommand {
		p.Speed = m.interp.TurnSpeed
		m.DoInterpretedMotion(m.interp.Turn, p)
	} else {
		m.StopInterpretedMotion(TurnRight, p)
	}
	m.trace.Leave()
}

// ReportExhaustion (0x005288d0) re-applies movement, which picks up a new run rate.
func (m *Interpreter) ReportExhaustion() {
	m.trace.Enter("ReportExhaustion")
	if !m.initted || m.quirk(NoExhaustionReapply) {
		m.trace.Leave()
		return
	}

	alwaysRaw := m.weenie == nil && m.quirk(ExhaustionNoWeenieRaw)
	disallowJump := m.quirk(ExhaustionBlocksJump)
	if alwaysRaw {
		m.ApplyRawMovement(false, disallowJump)
	} else {
		m.ApplyCurrentMovement(false, disallowJump)
	}
	m.trace.Leave()
}

// SetHoldKey (0x00528bb0) makes KeyNone or KeyRun the current hold key.
func (m *Interpreter) SetHoldKey(key HoldKey, cancelMoveTo bool) {
	if key != KeyNone && key != KeyRun {
		return
	}
	if key == KeyRun && m.quirk(HoldKeyRunIgnored) {
		return
	}

	m.trace.EnterWith("SetHoldKey", key.String())
	if m.trace.Branch("differs from the current hold key", key != m.raw.HoldKey) {
		m.raw.HoldKey = key
		m.ApplyCurrentMovement(cancelMoveTo, false)
	}
	m.trace.Leave()
}

// SetHoldRun is set_hold_run (0x00528b70), which the run modifier calls.
func (m *Interpreter) SetHoldRun(run, cancelMoveTo bool) {
	key := KeyNone
	if run {
		key = KeyRun
	}

	m.trace.EnterWith("set_hold_run", key.String())
	if m.trace.Branch("differs from the current hold key", key != m.raw.HoldKey) {
		m.raw.HoldKey = key
		m.ApplyCurrentMovement(cancelMoveTo, false)
	}
	m.trace.Leave()
}

// Action stamps count in 15 bits, and then wrap round.
const (
	stampMask    = 0x7FFF
	aceStampMask = 0x7FFFF // one F too many
)

// MoveToInterpretedState is move_to_interpreted_state (0x005289c0): it takes a
// state from the server. It reports false only without a physics object.
func (m *Interpreter) MoveToInterpretedState(state InterpretedState) bool {
	if m.physics == nil {
		return false
	}
	m.trace.EnterMotion("move_to_interpreted_state", state.Forward, state.ForwardSpeed)
	m.raw.Style = state.Style
	m.physics.CancelMoveTo()
	disallowJump := m.MotionAllowsJump(m.interp.Forward) != OK

	// Take the stance and the three channels, but keep the actions that are already playing.
	playing := m.interp.Actions
	m.interp = state
	m.interp.Actions = playing
	m.ApplyCurrentMovement(true, disallowJump)

	for _, action := range state.Actions {
		if !m.trace.Branch("the action's stamp is newer", m.isNewStamp(action.Stamp)) {
			continue
		}

		// The server sends the player's own actions back, and those have already played.
		isEcho := action.Autonomous && m.isPlayer
		isEchoInACE := !action.Autonomous && (m.weenie == nil || !m.isCreature)
		if isEchoInACE != isEcho && m.quirk(ActionReplayGate) {
			isEcho = isEchoInACE
		}
		if m.trace.Branch("a local echo", isEcho) {
			continue
		}

		m.serverActionStamp = action.Stamp
		// The stamp is not passed on, so the action is listed with stamp 0.
		p := Params{Flags: m.defaultFlags(), Speed: action.Speed}
		if action.Autonomous {
			p.Flags |= Autonomous
		}
		m.DoInterpretedMotion(action.Motion, p)
	}
	m.trace.Leave()
	return true
}

// isNewStamp reports whether an action's stamp comes after that of the last action taken from the server.
func (m *Interpreter) isNewStamp(stamp uint32) bool {
	incoming := stamp & stampMask
	last := m.serverActionStamp & stampMask
	if m.serverActionStamp > stampMask && m.quirk(ActionStampMask) {
		last = m.serverActionStamp & aceStampMask
	}

	distance := max(incoming, last) - min(incoming, last)
	if distance > stampMask/2 {
		return incoming < last // so far apart that the counter has wrapped
	}
	return incoming > last
}
