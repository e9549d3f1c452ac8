package wire

import "github.com/acmotion/motionlab/motion"

// ID is a whole command id in the final client's numbering.
type ID uint32

// Index is an ID's low 16 bits.
type Index uint16

// The final client inserted three commands here, which moved every later id up.
const firstInserted, inserted = 0x10F, 3

// IDOf renumbers a command for the wire.
func IDOf(c motion.Command) ID {
	if known, _ := motion.CommandAt(c.Index()); known == c && c.Index() >= firstInserted {
		return ID(c + inserted)
	}
	return ID(c)
}

// IndexOf is the wire's index for a command.
func IndexOf(c motion.Command) Index { return Index(IDOf(c)) }

// Command is the 2013 client's command, or the bare index if it has none.
func (i Index) Command() motion.Command {
	old := uint16(i)
	if i >= firstInserted {
		old -= inserted
	}
	if c, ok := motion.CommandAt(old); ok && IndexOf(c) == i && i != 0 {
		return c
	}
	return motion.Command(i)
}

// Command is the 2013 client's command, or the id itself if it has none.
func (id ID) Command() motion.Command {
	if c := Index(id).Command(); IDOf(c) == id {
		return c
	}
	return motion.Command(id)
}

// RawStateOf is a raw state as the client sends it.
func RawStateOf(s motion.RawState) RawState {
	return RawState{
		HoldKey: uint32(s.HoldKey), Style: IDOf(s.Style), Actions: actionsOf(s.Actions),
		Forward:  Channel{IDOf(s.Forward), uint32(s.ForwardHoldKey), s.ForwardSpeed},
		Sidestep: Channel{IDOf(s.Sidestep), uint32(s.SidestepHoldKey), s.SidestepSpeed},
		Turn:     Channel{IDOf(s.Turn), uint32(s.TurnHoldKey), s.TurnSpeed},
	}
}

// Motion is the state in the interpreter's terms.
func (s *RawState) Motion() motion.RawState {
	return motion.RawState{
		HoldKey: motion.HoldKey(s.HoldKey), Style: s.Style.Command(), Actions: motionActions(s.Actions),
		Forward: s.Forward.Command.Command(), ForwardHoldKey: motion.HoldKey(s.Forward.HoldKey), ForwardSpeed: s.Forward.Speed,
		Sidestep: s.Sidestep.Command.Command(), SidestepHoldKey: motion.HoldKey(s.Sidestep.HoldKey), SidestepSpeed: s.Sidestep.Speed,
		Turn: s.Turn.Command.Command(), TurnHoldKey: motion.HoldKey(s.Turn.HoldKey), TurnSpeed: s.Turn.Speed,
	}
}

// StateOf is an interpreted state as the server sends it.
func StateOf(s motion.InterpretedState) State {
	return State{
		Style: IndexOf(s.Style), Forward: IndexOf(s.Forward), Sidestep: IndexOf(s.Sidestep), Turn: IndexOf(s.Turn),
		ForwardSpeed: s.ForwardSpeed, SidestepSpeed: s.SidestepSpeed, TurnSpeed: s.TurnSpeed, Actions: actionsOf(s.Actions),
	}
}

// Motion is the state in the interpreter's terms.
func (s *State) Motion() motion.InterpretedState {
	return motion.InterpretedState{
		Style: s.Style.Command(), Forward: s.Forward.Command(), Sidestep: s.Sidestep.Command(), Turn: s.Turn.Command(),
		ForwardSpeed: s.ForwardSpeed, SidestepSpeed: s.SidestepSpeed, TurnSpeed: s.TurnSpeed, Actions: motionActions(s.Actions),
	}
}

func actionsOf(actions []motion.Action) (list []Action) {
	for _, a := range actions[:min(len(actions), maxActions)] {
		list = append(list, Action{IndexOf(a.Motion), uint16(a.Stamp & 0x7FFF), a.Autonomous, a.Speed})
	}
	return list
}

func motionActions(actions []Action) (list []motion.Action) {
	for _, a := range actions {
		list = append(list, motion.Action{Motion: a.Index.Command(), Speed: a.Speed, Stamp: uint32(a.Stamp), Autonomous: a.Autonomous})
	}
	return list
}
