package wire

import "math"

// A state leaves out each field that has its default. Its flag word says which fields are there.
var (
	defaultRaw = RawState{
		HoldKey:  1,                                      // None
		Style:    0x8000003D,                             // NonCombat
		Forward:  Channel{Command: 0x41000003, Speed: 1}, // Ready
		Sidestep: Channel{Speed: 1},
		Turn:     Channel{Speed: 1},
	}
	defaultState = State{
		Style:         0x3D, // NonCombat
		Forward:       0x03, // Ready
		ForwardSpeed:  1,
		SidestepSpeed: 1,
		TurnSpeed:     1,
	}
)

const (
	maxActions = 0x1F   // the count has five bits of the flag word
	stampMask  = 0x7FFF // an action's stamp shares a word with its autonomous bit
)

// differs compares floats bit by bit, so that whatever was read is written back the same.
func differs(a, b float32) bool {
	return math.Float32bits(a) != math.Float32bits(b)
}

func (s *RawState) layout(c *coder) {
	const (
		hasHoldKey    = 0x1
		hasStyle      = 0x2
		forwardShift  = 2 // each channel has three bits
		sidestepShift = 5
		turnShift     = 8
		countShift    = 11
	)
	if !c.writing {
		*s = defaultRaw
	}
	flags := flag(s.HoldKey != defaultRaw.HoldKey, hasHoldKey)
	flags |= flag(s.Style != defaultRaw.Style, hasStyle)
	flags |= s.Forward.flags(defaultRaw.Forward) << forwardShift
	flags |= s.Sidestep.flags(defaultRaw.Sidestep) << sidestepShift
	flags |= s.Turn.flags(defaultRaw.Turn) << turnShift
	flags |= uint32(min(len(s.Actions), maxActions)) << countShift

	c.begin("raw")
	c.u32("flags", &flags, asHex)
	c.when(flags&hasHoldKey != 0).u32("current_holdkey", &s.HoldKey, asHoldKey)
	c.when(flags&hasStyle != 0).id("current_style", &s.Style)
	s.Forward.layout(c, flags>>forwardShift, "forward_command", "forward_holdkey", "forward_speed")
	s.Sidestep.layout(c, flags>>sidestepShift, "sidestep_command", "sidestep_holdkey", "sidestep_speed")
	s.Turn.layout(c, flags>>turnShift, "turn_command", "turn_holdkey", "turn_speed")
	c.actions(&s.Actions, int(flags>>countShift&maxActions))
	c.end()
}

// A channel's three bits in a RawState's flag word.
const (
	channelHasCommand = 0x1
	channelHasHoldKey = 0x2
	channelHasSpeed   = 0x4
)

func (ch *Channel) flags(defaults Channel) uint32 {
	flags := flag(ch.Command != defaults.Command, channelHasCommand)
	flags |= flag(ch.HoldKey != defaults.HoldKey, channelHasHoldKey)
	flags |= flag(differs(ch.Speed, defaults.Speed), channelHasSpeed)
	return flags
}

func (ch *Channel) layout(c *coder, flags uint32, commandName, holdKeyName, speedName string) {
	c.when(flags&channelHasCommand != 0).id(commandName, &ch.Command)
	c.when(flags&channelHasHoldKey != 0).u32(holdKeyName, &ch.HoldKey, asHoldKey)
	c.when(flags&channelHasSpeed != 0).f32(speedName, &ch.Speed)
}

func (s *State) layout(c *coder) {
	const (
		hasStyle         = 0x01
		hasForward       = 0x02
		hasForwardSpeed  = 0x04
		hasSidestep      = 0x08
		hasSidestepSpeed = 0x10
		hasTurn          = 0x20
		hasTurnSpeed     = 0x40
		countShift       = 7
	)
	if !c.writing {
		*s = defaultState
	}
	flags := flag(s.Style != defaultState.Style, hasStyle)
	flags |= flag(s.Forward != defaultState.Forward, hasForward)
	flags |= flag(differs(s.ForwardSpeed, defaultState.ForwardSpeed), hasForwardSpeed)
	flags |= flag(s.Sidestep != defaultState.Sidestep, hasSidestep)
	flags |= flag(differs(s.SidestepSpeed, defaultState.SidestepSpeed), hasSidestepSpeed)
	flags |= flag(s.Turn != defaultState.Turn, hasTurn)
	flags |= flag(differs(s.TurnSpeed, defaultState.TurnSpeed), hasTurnSpeed)
	flags |= uint32(min(len(s.Actions), maxActions)) << countShift

	c.begin("state")
	c.u32("flags", &flags, asHex)
	// The fields are not in the order of their flags: the commands come first.
	c.when(flags&hasStyle != 0).index("style_index", &s.Style)
	c.when(flags&hasForward != 0).index("forward_index", &s.Forward)
	c.when(flags&hasSidestep != 0).index("sidestep_index", &s.Sidestep)
	c.when(flags&hasTurn != 0).index("turn_index", &s.Turn)
	c.when(flags&hasForwardSpeed != 0).f32("forward_speed", &s.ForwardSpeed)
	c.when(flags&hasSidestepSpeed != 0).f32("sidestep_speed", &s.SidestepSpeed)
	c.when(flags&hasTurnSpeed != 0).f32("turn_speed", &s.TurnSpeed)
	c.actions(&s.Actions, int(flags>>countShift&maxActions))
	c.pad()
	c.end()
}

// actions writes the first count actions of the list, or reads that many into it.
func (c *coder) actions(list *[]Action, count int) {
	if !c.writing && count > 0 {
		*list = make([]Action, count)
	}
	c.beginList("actions")
	for i := range count {
		(*list)[i].layout(c)
	}
	c.end()
}

func (a *Action) layout(c *coder) {
	const autonomous = 0x8000
	c.begin("action")
	c.index("index", &a.Index)

	word := uint32(a.Stamp&stampMask) | flag(a.Autonomous, autonomous)
	word = c.number("stamp word", 2, word, asFraming)
	a.Stamp = uint16(word & stampMask)
	c.part("stamp", uint32(a.Stamp), 2)
	a.Autonomous = c.bit("autonomous", word, autonomous, 2)

	c.f32("speed", &a.Speed)
	c.end()
}
