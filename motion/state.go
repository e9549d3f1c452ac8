package motion

import (
	"encoding/json"
	"slices"
)

// Action is a one-shot motion that has been started and has not finished.
// In JSON it is the list [motion, speed, stamp, autonomous].
type Action struct {
	Motion     Command `json:"motion"`
	Speed      float32 `json:"speed"`
	Stamp      uint32  `json:"stamp"`
	Autonomous bool    `json:"autonomous"` // started by this client, not by the server
}

func (a *Action) tuple() *[4]any { return &[4]any{&a.Motion, &a.Speed, &a.Stamp, &a.Autonomous} }

// MarshalJSON writes the action as a list.
func (a Action) MarshalJSON() ([]byte, error) { return json.Marshal(a.tuple()) }

// UnmarshalJSON reads what MarshalJSON writes.
func (a *Action) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, a.tuple()) }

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

// apply is RawMotionState::ApplyMotion.
func (s *RawState) apply(motion Command, p *Params) {
	key := p.HoldKey
	if p.Flags.Has(SetHoldKey) {
		key = KeyInvalid
	}
	switch {
	case motion == TurnRight || motion == TurnLeft:
		s.Turn, s.TurnSpeed, s.TurnHoldKey = motion, p.Speed, key
	case motion == SideStepRight || motion == SideStepLeft:
		s.Sidestep, s.SidestepSpeed, s.SidestepHoldKey = motion, p.Speed, key
	case motion == RunForward: // never stored: a run is WalkForward plus a hold key
	case motion.IsSubstate():
		s.Forward, s.ForwardSpeed, s.ForwardHoldKey = motion, p.Speed, key
	case motion.IsStyle():
		if s.Style != motion {
			s.Style, s.Forward = motion, Ready
		}
	case motion.IsAction():
		s.Actions = append(s.Actions, Action{motion, p.Speed, p.Stamp, p.Flags.Has(Autonomous)})
	}
}

// remove is RawMotionState::RemoveMotion. A cleared channel keeps its speed and hold key.
func (s *RawState) remove(motion Command) {
	switch {
	case motion == TurnRight || motion == TurnLeft:
		s.Turn = NoCommand
	case motion == SideStepRight || motion == SideStepLeft:
		s.Sidestep = NoCommand
	case motion.IsSubstate():
		if motion == s.Forward {
			s.Forward, s.ForwardSpeed = Ready, 1
		}
	case motion.IsStyle() && motion == s.Style:
		s.Style = NonCombat
	}
}

// applyInterpreted is InterpretedMotionState::ApplyMotion. It expects adjusted
// motions: an unadjusted TurnLeft is just a substate, and lands in forward.
func (m *Interpreter) applyInterpreted(motion Command, p *Params) {
	switch s := &m.interp; {
	case motion == TurnRight:
		s.Turn, s.TurnSpeed = motion, p.Speed
	case motion == SideStepRight || motion == SideStepLeft && m.rules.Has(ZeroBackLeftVelocity):
		s.Sidestep, s.SidestepSpeed = motion, p.Speed
	case motion.IsSubstate():
		s.Forward, s.ForwardSpeed = motion, p.Speed
	case motion.IsStyle():
		s.Style, s.Forward = motion, Ready
	case motion.IsAction():
		s.Actions = append(s.Actions, Action{motion, p.Speed, p.Stamp, p.Flags.Has(Autonomous)})
	}
	m.trace.interpretedState(&m.interp, motion)
}

// removeInterpreted is InterpretedMotionState::RemoveMotion.
func (m *Interpreter) removeInterpreted(motion Command) {
	switch s := &m.interp; {
	case motion == TurnRight:
		s.Turn = NoCommand
	case motion == SideStepRight || motion == SideStepLeft && m.rules.Has(ZeroBackLeftVelocity):
		s.Sidestep = NoCommand
	case motion.IsSubstate():
		if motion == s.Forward {
			s.Forward, s.ForwardSpeed = Ready, 1
		}
	case motion.IsStyle() && motion == s.Style:
		s.Style = NonCombat
	}
	m.trace.interpretedState(&m.interp, motion)
}

// withoutOldest is RemoveAction, on either state's list.
func withoutOldest(actions []Action) []Action {
	return slices.Delete(actions, 0, min(1, len(actions)))
}
