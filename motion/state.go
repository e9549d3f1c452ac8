package motion

import (
	"encoding/json"
	"slices"
)

// RawState is what was asked for (RawMotionState). It is what the client sends.
type RawState struct {
	HoldKey         HoldKey  `json:"hold_key"`
	Style           Command  `json:"style"`
	Forward         Command  `json:"forward"`
	ForwardHoldKey  HoldKey  `json:"forward_hold_key"`
	ForwardSpeed    float32  `json:"forward_speed"`
	Sidestep        Command  `json:"sidestep"`
	SidestepHoldKey HoldKey  `json:"sidestep_hold_key"`
	SidestepSpeed   float32  `json:"sidestep_speed"`
	Turn            Command  `json:"turn"`
	TurnHoldKey     HoldKey  `json:"turn_hold_key"`
	TurnSpeed       float32  `json:"turn_speed"`
	Actions         []Action `json:"actions"` // oldest first
}

// InterpretedState is what the body is doing (InterpretedMotionState).
// Left and backward are negative speeds here, and running is RunForward.
type InterpretedState struct {
	Style         Command  `json:"style"`
	Forward       Command  `json:"forward"`
	ForwardSpeed  float32  `json:"forward_speed"`
	Sidestep      Command  `json:"sidestep"`
	SidestepSpeed float32  `json:"sidestep_speed"`
	Turn          Command  `json:"turn"`
	TurnSpeed     float32  `json:"turn_speed"`
	Actions       []Action `json:"actions"` // oldest first
}

// DefaultRawState is standing at rest, walking by default.
func DefaultRawState() RawState {
	return RawState{HoldKey: KeyNone, Style: NonCombat, Forward: Ready, ForwardSpeed: 1, SidestepSpeed: 1, TurnSpeed: 1}
}

// DefaultInterpretedState is standing at rest.
func DefaultInterpretedState() InterpretedState {
	return InterpretedState{Style: NonCombat, Forward: Ready, ForwardSpeed: 1, SidestepSpeed: 1, TurnSpeed: 1}
}

// applyToRaw is RawMotionState::ApplyMotion.
func (m *Interpreter) applyToRaw(cmd Command, p Params) {
	key := p.HoldKey
	if p.Flags.Has(SetHoldKey) {
		key = KeyInvalid // the key has become the current one, and the channel follows that
	}

	s := &m.raw
	switch {
	case cmd == TurnRight || cmd == TurnLeft:
		s.Turn = cmd
		s.TurnSpeed = p.Speed
		s.TurnHoldKey = key
	case cmd == SideStepRight || cmd == SideStepLeft:
		s.Sidestep = cmd
		s.SidestepSpeed = p.Speed
		s.SidestepHoldKey = key
	case cmd == RunForward:
		// It is never stored: in the raw state a run is WalkForward with the Run hold key.
	case cmd.IsSubstate():
		s.Forward = cmd
		s.ForwardSpeed = p.Speed
		s.ForwardHoldKey = key
	case cmd.IsStyle():
		if s.Style != cmd {
			s.Style = cmd
			s.Forward = Ready
		}
	case cmd.IsAction():
		s.Actions = append(s.Actions, newAction(cmd, p))
	}
	if m.trace != nil {
		m.trace.noteRawState(s, cmd)
	}
}

// removeFromRaw is RawMotionState::RemoveMotion. A cleared channel keeps its speed and hold key.
func (m *Interpreter) removeFromRaw(cmd Command) {
	s := &m.raw
	switch {
	case cmd == TurnRight || cmd == TurnLeft:
		s.Turn = NoCommand
	case cmd == SideStepRight || cmd == SideStepLeft:
		s.Sidestep = NoCommand
	case cmd.IsSubstate():
		if cmd == s.Forward {
			s.Forward = Ready
			s.ForwardSpeed = 1
		}
	case cmd.IsStyle() && cmd == s.Style:
		s.Style = NonCombat
	}
	if m.trace != nil {
		m.trace.noteRawState(s, cmd)
	}
}

// applyToInterpreted is InterpretedMotionState::ApplyMotion. It expects adjusted
// motions: an unadjusted TurnLeft is just a substate, and lands in forward.
func (m *Interpreter) applyToInterpreted(cmd Command, p Params) {
	s := &m.interp
	switch {
	case cmd == TurnRight:
		s.Turn = cmd
		s.TurnSpeed = p.Speed
	case cmd == SideStepRight, cmd == SideStepLeft && m.rules.Has(ZeroBackLeftVelocity):
		s.Sidestep = cmd
		s.SidestepSpeed = p.Speed
	case cmd.IsSubstate():
		s.Forward = cmd
		s.ForwardSpeed = p.Speed
	case cmd.IsStyle():
		s.Style = cmd
		s.Forward = Ready
	case cmd.IsAction():
		s.Actions = append(s.Actions, newAction(cmd, p))
	}
	if m.trace != nil {
		m.trace.noteState("interpreted state", s, cmd)
	}
}

// removeFromInterpreted is InterpretedMotionState::RemoveMotion.
func (m *Interpreter) removeFromInterpreted(cmd Command) {
	s := &m.interp
	switch {
	case cmd == TurnRight:
		s.Turn = NoCommand
	case cmd == SideStepRight, cmd == SideStepLeft && m.rules.Has(ZeroBackLeftVelocity):
		s.Sidestep = NoCommand
	case cmd.IsSubstate():
		if cmd == s.Forward {
			s.Forward = Ready
			s.ForwardSpeed = 1
		}
	case cmd.IsStyle() && cmd == s.Style:
		s.Style = NonCombat
	}
	if m.trace != nil {
		m.trace.noteState("interpreted state", s, cmd)
	}
}

// Action is a one-shot motion that has been started and has not finished.
// In JSON it is the list [motion, speed, stamp, autonomous].
type Action struct {
	Motion     Command `json:"motion"`
	Speed      float32 `json:"speed"`
	Stamp      uint32  `json:"stamp"`
	Autonomous bool    `json:"autonomous"` // started by this client, not by the server
}

func newAction(cmd Command, p Params) Action {
	return Action{Motion: cmd, Speed: p.Speed, Stamp: p.Stamp, Autonomous: p.Flags.Has(Autonomous)}
}

// MarshalJSON writes the action as a list.
func (a Action) MarshalJSON() ([]byte, error) {
	return json.Marshal([4]any{a.Motion, a.Speed, a.Stamp, a.Autonomous})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (a *Action) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[4]any{&a.Motion, &a.Speed, &a.Stamp, &a.Autonomous})
}

// withoutOldest is RemoveAction, on either state's list.
func withoutOldest(actions []Action) []Action {
	// A short list keeps its storage. Moving a long one at each removal would take quadratic time.
	const short = 16
	switch {
	case len(actions) == 0:
		return actions
	case len(actions) <= short:
		return slices.Delete(actions, 0, 1)
	default:
		return actions[1:]
	}
}
