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

// ID is a whole command id in the final client's numbering.
type ID uint32

// Index is an ID's low 16 bits.
type Index uint16

// The final client inserted three commands, which moved every later id up.
const (
	firstInserted = 0x10F
	insertedCount = 3
)

// idOf renumbers a command for the wire. A command that the 2013 client does not know keeps its number.
func idOf(c motion.Command) ID {
	known, _ := motion.CommandAt(c.Index())
	if known == c && c.Index() >= firstInserted {
		return ID(c + insertedCount)
	}
	return ID(c)
}

// IndexOf is the wire's index for a command.
func IndexOf(c motion.Command) Index {
	return Index(idOf(c))
}

// Command is the 2013 client's command, or the bare index if it has none.
func (i Index) Command() motion.Command {
	oldIndex := uint16(i)
	if i >= firstInserted {
		oldIndex -= insertedCount
	}
	c, ok := motion.CommandAt(oldIndex)
	if ok && IndexOf(c) == i && i != 0 {
		return c
	}
	return motion.Command(i)
}

// Command is the 2013 client's command, or the id itself if it has none.
func (id ID) Command() motion.Command {
	c := Index(id).Command()
	if idOf(c) == id {
		return c
	}
	return motion.Command(id)
}
