package motion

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
