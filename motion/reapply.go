package motion

// ApplyCurrentMovement is apply_current_movement (0x00528870). It replays the
// raw state for the player in control, and the interpreted state for anyone else.
func (m *Interpreter) ApplyCurrentMovement(cancelMoveTo, disallowJump bool) {
	if m.physics == nil || !m.initted {
		return
	}
	m.trace.Enter("apply_current_movement")
	drivesRaw := m.physics.Status().Is(SelfDriven) && (m.player || m.creature && m.quirk(CreatureDrivesRaw))
	if m.trace.Branch("the player, in control", drivesRaw) {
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
	raw, s := &m.raw, &m.interp
	s.Style = raw.Style
	s.Forward, s.ForwardSpeed = m.AdjustMotion(raw.Forward, raw.ForwardSpeed, raw.ForwardHoldKey)
	s.Sidestep, s.SidestepSpeed = m.AdjustMotion(raw.Sidestep, raw.SidestepSpeed, raw.SidestepHoldKey)
	s.Turn, s.TurnSpeed = m.AdjustMotion(raw.Turn, raw.TurnSpeed, raw.TurnHoldKey)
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
	p := Params{Flags: m.ownFlags() &^ (SetHoldKey | ModifyInterpretedState | CancelMoveTo)}
	if cancelMoveTo {
		p.Flags |= CancelMoveTo
	}
	if disallowJump {
		p.Flags |= DisableJumpDuringLink
	}
	// One set of parameters serves throughout, so a stop carries the last start's speed.
	start := func(motion Command, speed float32) {
		p.Speed = speed
		m.doInterpreted(motion, &p)
	}

	s := &m.interp
	if s.Forward == RunForward {
		m.myRunRate = s.ForwardSpeed
	}
	start(s.Style, 1)
	switch {
	case !m.ContactAllowsMove(s.Forward):
		start(Falling, 1)
	case m.trace.Branch("standing_longjump", m.standingLongJump):
		start(Ready, 1)
		m.stopInterpreted(SideStepRight, &p)
	default:
		start(s.Forward, s.ForwardSpeed)
		if s.Sidestep != NoCommand {
			start(s.Sidestep, s.SidestepSpeed)
		} else {
			m.stopInterpreted(SideStepRight, &p)
		}
	}
	if s.Turn != NoCommand {
		start(s.Turn, s.TurnSpeed)
	} else {
		m.stopInterpreted(TurnRight, &p)
	}
	m.trace.Leave()
}

// ReportExhaustion (0x005288d0) re-applies movement, which picks up a new run rate.
func (m *Interpreter) ReportExhaustion() {
	m.trace.Enter("ReportExhaustion")
	switch {
	case !m.initted || m.quirk(NoExhaustionReapply):
	case m.weenie == nil && m.quirk(ExhaustionNoWeenieRaw):
		m.ApplyRawMovement(false, m.quirk(ExhaustionBlocksJump))
	default:
		m.ApplyCurrentMovement(false, m.quirk(ExhaustionBlocksJump))
	}
	m.trace.Leave()
}

// SetHoldKey (0x00528bb0) makes KeyNone or KeyRun the current hold key.
func (m *Interpreter) SetHoldKey(key HoldKey, cancelMoveTo bool) {
	if key == KeyNone || key == KeyRun && !m.quirk(HoldKeyRunIgnored) {
		m.changeHoldKey("SetHoldKey", key, cancelMoveTo)
	}
}

// SetHoldRun is set_hold_run (0x00528b70), which the run modifier calls.
func (m *Interpreter) SetHoldRun(run, cancelMoveTo bool) {
	key := KeyNone
	if run {
		key = KeyRun
	}
	m.changeHoldKey("set_hold_run", key, cancelMoveTo)
}

func (m *Interpreter) changeHoldKey(caller string, key HoldKey, cancelMoveTo bool) {
	m.trace.enterKey(caller, key)
	if m.trace.Branch("differs from the current hold key", key != m.raw.HoldKey) {
		m.raw.HoldKey = key
		m.ApplyCurrentMovement(cancelMoveTo, false)
	}
	m.trace.Leave()
}
