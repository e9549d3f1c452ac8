package wire

import "github.com/acmotion/motionlab/motion"

// RawState is what the player asks for, as a MoveToState carries it. Retail calls it RawMotionState.
type RawState struct {
	HoldKey                 uint32
	Style                   ID
	Forward, Sidestep, Turn Channel
	Actions                 []Action
}

// Channel is one axis of a RawState.
type Channel struct {
	Command ID
	HoldKey uint32
	Speed   float32 // an animation rate; 1 is normal
}

// State is what a body does, as an UpdateMotion carries it. Retail calls it InterpretedMotionState.
type State struct {
	Style, Forward, Sidestep, Turn         Index
	ForwardSpeed, SidestepSpeed, TurnSpeed float32 // animation rates; 1 is normal
	Actions                                []Action
}

// Action is a one-shot motion inside a state.
type Action struct {
	Index      Index
	Stamp      uint16 // 15 bits
	Autonomous bool   // the player began it, and not the server
	Speed      float32
}

// RawStateOf is a raw state as the client sends it.
func RawStateOf(s motion.RawState) RawState {
	return RawState{
		HoldKey:  uint32(s.HoldKey),
		Style:    idOf(s.Style),
		Forward:  Channel{Command: idOf(s.Forward), HoldKey: uint32(s.ForwardHoldKey), Speed: s.ForwardSpeed},
		Sidestep: Channel{Command: idOf(s.Sidestep), HoldKey: uint32(s.SidestepHoldKey), Speed: s.SidestepSpeed},
		Turn:     Channel{Command: idOf(s.Turn), HoldKey: uint32(s.TurnHoldKey), Speed: s.TurnSpeed},
		Actions:  wireActions(s.Actions),
	}
}

// Motion is the state in the interpreter's terms.
func (s *RawState) Motion() motion.RawState {
	return motion.RawState{
		HoldKey:         motion.HoldKey(s.HoldKey),
		Style:           s.Style.Command(),
		Forward:         s.Forward.Command.Command(),
		ForwardHoldKey:  motion.HoldKey(s.Forward.HoldKey),
		ForwardSpeed:    s.Forward.Speed,
		Sidestep:        s.Sidestep.Command.Command(),
		SidestepHoldKey: motion.HoldKey(s.Sidestep.HoldKey),
		SidestepSpeed:   s.Sidestep.Speed,
		Turn:            s.Turn.Command.Command(),
		TurnHoldKey:     motion.HoldKey(s.Turn.HoldKey),
		TurnSpeed:       s.Turn.Speed,
		Actions:         motionActions(s.Actions),
	}
}

// StateOf is an interpreted state as the server sends it.
func StateOf(s motion.InterpretedState) State {
	return State{
		Style:         IndexOf(s.Style),
		Forward:       IndexOf(s.Forward),
		ForwardSpeed:  s.ForwardSpeed,
		Sidestep:      IndexOf(s.Sidestep),
		SidestepSpeed: s.SidestepSpeed,
		Turn:          IndexOf(s.Turn),
		TurnSpeed:     s.TurnSpeed,
		Actions:       wireActions(s.Actions),
	}
}

// Motion is the state in the interpreter's terms.
func (s *State) Motion() motion.InterpretedState {
	return motion.InterpretedState{
		Style:         s.Style.Command(),
		Forward:       s.Forward.Command(),
		ForwardSpeed:  s.ForwardSpeed,
		Sidestep:      s.Sidestep.Command(),
		SidestepSpeed: s.SidestepSpeed,
		Turn:          s.Turn.Command(),
		TurnSpeed:     s.TurnSpeed,
		Actions:       motionActions(s.Actions),
	}
}

func wireActions(actions []motion.Action) []Action {
	var list []Action
	for _, a := range actions[:min(len(actions), maxActions)] {
		list = append(list, Action{
			Index:      IndexOf(a.Motion),
			Stamp:      uint16(a.Stamp & stampMask),
			Autonomous: a.Autonomous,
			Speed:      a.Speed,
		})
	}
	return list
}

func motionActions(actions []Action) []motion.Action {
	var list []motion.Action
	for _, a := range actions {
		list = append(list, motion.Action{
			Motion:     a.Index.Command(),
			Stamp:      uint32(a.Stamp),
			Autonomous: a.Autonomous,
			Speed:      a.Speed,
		})
	}
	return list
}
