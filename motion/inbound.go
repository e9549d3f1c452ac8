package motion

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
	incoming := state.Actions
	state.Actions = m.interp.Actions
	m.interp = state
	m.ApplyCurrentMovement(true, disallowJump)

	for _, action := range incoming {
		if !m.trace.Branch("the action's stamp is newer", m.isNewer(action.Stamp)) || m.trace.Branch("a local echo", m.isEcho(action)) {
			continue
		}
		m.serverActionStamp = action.Stamp
		// The stamp is not passed on, so the action is listed with stamp 0.
		p := Params{Flags: m.ownFlags(), Speed: action.Speed}
		if action.Autonomous {
			p.Flags |= Autonomous
		}
		m.doInterpreted(action.Motion, &p)
	}
	m.trace.Leave()
	return true
}

// isNewer compares action stamps, which wrap at 15 bits.
func (m *Interpreter) isNewer(stamp uint32) bool {
	incoming, last := stamp&0x7FFF, m.serverActionStamp&0x7FFF
	if m.serverActionStamp > 0x7FFF && m.quirk(ActionStampMask) {
		last = m.serverActionStamp & 0x7FFFF
	}
	if max(incoming, last)-min(incoming, last) <= 0x3FFF {
		return incoming > last
	}
	return incoming < last
}

// isEcho reports whether an action is the player's own, which has already played.
func (m *Interpreter) isEcho(action Action) bool {
	if m.rules.Has(ActionReplayGate) {
		return !action.Autonomous && (m.weenie == nil || !m.creature)
	}
	return action.Autonomous && m.player
}
