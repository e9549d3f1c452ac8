package wire

const (
	shortJumpSize = 44
	maxActions    = 31 // the count has five bits
)

func (m *Message) layout(c *coder) {
	if m.Kind.FromClient() {
		c.number("opcode", 4, gameAction, framing)
		c.u32("sequence", &m.Sequence, decimal)
		c.number("action type", 4, uint32(m.Kind), framing)
	} else {
		c.number("opcode", 4, uint32(m.Kind), framing)
		c.u32("object", &m.Object, hexadecimal)
	}
	switch m.Kind {
	case MoveToState:
		m.Raw.layout(c)
		m.clientPosition(c)
		bits := c.number("ground bits", 1, flag(m.Contact, 1)|flag(m.StandingLongJump, 2), framing)
		m.Contact, m.StandingLongJump = c.bit("contact", bits, 1, 1), c.bit("standing_longjump", bits, 2, 1)
	case Jump:
		c.f32("extent", &m.Extent)
		c.vector("velocity", &m.Velocity)
		m.clientPosition(c)
	case AutonomousPosition:
		m.clientPosition(c)
		m.Contact = c.bit("contact", c.number("ground bits", 1, flag(m.Contact, 1), framing), 0xFF, 1)
	case UpdateMotion:
		m.updateMotion(c)
	case VectorUpdate:
		c.vector("velocity", &m.Velocity)
		c.vector("omega", &m.Omega)
		c.u16("instance", &m.Stamps.Instance)
		c.u16("vector", &m.Stamps.Vector)
	case UpdatePosition:
		m.updatePosition(c)
	}
	c.pad()
}

func (m *Message) clientPosition(c *coder) {
	if !m.Short {
		m.Position.layout(c, 0)
	}
	c.begin("stamps", false)
	c.u16("instance", &m.Stamps.Instance)
	c.u16("server_control", &m.Stamps.ServerControl)
	c.u16("teleport", &m.Stamps.Teleport)
	c.u16("force_position", &m.Stamps.ForcePosition)
	c.end()
	if m.Short { // in place of the position: an object and a spell, which nothing uses
		c.number("unused", 4, 0, framing)
		c.number("unused", 4, 0, framing)
	}
}

var quaternionNames = [4]string{"qw", "qx", "qy", "qz"}

// layout moves a position, less the parts of the quaternion whose bits are set in absent.
func (p *Position) layout(c *coder, absent uint32) {
	c.begin("position", false)
	p.origin(c)
	for i, name := range quaternionNames {
		c.when(absent&(1<<i) == 0).f32(name, &p.Quaternion[i])
	}
	c.end()
}

func (p *Position) origin(c *coder) {
	c.u32("cell", &p.Cell, hexadecimal)
	c.f32("x", &p.X)
	c.f32("y", &p.Y)
	c.f32("z", &p.Z)
}

func (m *Message) updatePosition(c *coder) {
	flags := flag(m.HasVelocity, 1) | flag(m.HasPlacement, 2) | flag(m.Contact, 4)
	for i, q := range m.Position.Quaternion {
		flags |= flag(q == 0, 8<<i)
	}
	c.u32("flags", &flags, hexadecimal)
	m.HasVelocity, m.HasPlacement, m.Contact = flags&1 != 0, flags&2 != 0, c.bit("contact", flags, 4, 4)
	m.Position.layout(c, flags>>3)
	if m.HasVelocity {
		c.vector("velocity", &m.Velocity)
	}
	if m.HasPlacement {
		c.u32("placement", &m.Placement, decimal)
	}
	c.u16("instance", &m.Stamps.Instance)
	c.u16("position_stamp", &m.Stamps.Position)
	c.u16("teleport", &m.Stamps.Teleport)
	c.u16("force_position", &m.Stamps.ForcePosition)
}

func (m *Message) updateMotion(c *coder) {
	c.u16("instance", &m.Stamps.Instance)
	c.u16("movement", &m.Stamps.Movement)
	c.u16("server_control", &m.Stamps.ServerControl)
	m.Autonomous = c.bit("autonomous", c.number("autonomous byte", 1, flag(m.Autonomous, 1), framing), 0xFF, 1)
	c.pad()
	m.Type = MotionType(c.number("type", 1, uint32(m.Type), decimal))
	options := c.number("options", 1, flag(m.Sticky, 1)|flag(m.StandingLongJump, 2), hexadecimal)
	m.Sticky, m.StandingLongJump = options&1 != 0, options&2 != 0
	c.index("style_index", &m.Style)
	if m.Type == MoveToObject || m.Type == TurnToObject {
		c.u32("target", &m.Target, hexadecimal)
	}
	switch m.Type {
	case TypeState:
		m.State.layout(c)
		if m.Sticky {
			c.u32("sticky_object", &m.Target, hexadecimal)
		}
	case MoveToObject, MoveToPosition:
		c.begin("origin", false)
		m.Position.origin(c)
		c.end()
		m.MoveTo.params(c, true)
		c.f32("run_rate", &m.MoveTo.RunRate)
	case TurnToObject:
		c.f32("heading", &m.MoveTo.Heading)
		m.MoveTo.params(c, false)
	case TurnToHeading:
		m.MoveTo.params(c, false)
	}
}

func (p *MoveTo) params(c *coder, moving bool) {
	c.begin("params", false)
	c.u32("flags", &p.Flags, hexadecimal)
	if moving {
		c.f32("distance_to_object", &p.DistanceToObject)
		c.f32("min_distance", &p.MinDistance)
		c.f32("fail_distance", &p.FailDistance)
	}
	c.f32("speed", &p.Speed)
	if moving {
		c.f32("walk_run_threshold", &p.WalkRunThreshold)
	}
	c.f32("desired_heading", &p.DesiredHeading)
	c.end()
}

var (
	defaultRaw   = RawState{HoldKey: 1, Style: 0x8000003D, Forward: Channel{0x41000003, 0, 1}, Sidestep: Channel{Speed: 1}, Turn: Channel{Speed: 1}}
	defaultState = State{Style: 0x3D, Forward: 0x03, ForwardSpeed: 1, SidestepSpeed: 1, TurnSpeed: 1}
)

func (s *RawState) layout(c *coder) {
	d := &defaultRaw
	if !c.writing {
		*s = *d
	}
	flags := flag(s.HoldKey != d.HoldKey, 1) | flag(s.Style != d.Style, 2) |
		s.Forward.flags(d.Forward)<<2 | s.Sidestep.flags(d.Sidestep)<<5 | s.Turn.flags(d.Turn)<<8 |
		uint32(min(len(s.Actions), maxActions))<<11
	c.begin("raw", false)
	c.u32("flags", &flags, hexadecimal)
	c.when(flags&1 != 0).u32("current_holdkey", &s.HoldKey, asHoldKey)
	c.when(flags&2 != 0).id("current_style", &s.Style)
	s.Forward.layout(c, flags>>2, "forward_command", "forward_holdkey", "forward_speed")
	s.Sidestep.layout(c, flags>>5, "sidestep_command", "sidestep_holdkey", "sidestep_speed")
	s.Turn.layout(c, flags>>8, "turn_command", "turn_holdkey", "turn_speed")
	s.Actions = actions(c, s.Actions, int(flags>>11&maxActions))
	c.end()
}

func (ch *Channel) flags(d Channel) uint32 {
	return flag(ch.Command != d.Command, 1) | flag(ch.HoldKey != d.HoldKey, 2) | flag(differs(ch.Speed, d.Speed), 4)
}

func (ch *Channel) layout(c *coder, flags uint32, command, holdKey, speed string) {
	c.when(flags&1 != 0).id(command, &ch.Command)
	c.when(flags&2 != 0).u32(holdKey, &ch.HoldKey, asHoldKey)
	c.when(flags&4 != 0).f32(speed, &ch.Speed)
}

func (s *State) layout(c *coder) {
	d := &defaultState
	if !c.writing {
		*s = *d
	}
	flags := flag(s.Style != d.Style, 0x01) | flag(s.Forward != d.Forward, 0x02) | flag(differs(s.ForwardSpeed, 1), 0x04) |
		flag(s.Sidestep != 0, 0x08) | flag(differs(s.SidestepSpeed, 1), 0x10) |
		flag(s.Turn != 0, 0x20) | flag(differs(s.TurnSpeed, 1), 0x40) | uint32(min(len(s.Actions), maxActions))<<7
	c.begin("state", false)
	c.u32("flags", &flags, hexadecimal)
	// The fields are not in the order of their flags: the commands come first.
	c.when(flags&0x01 != 0).index("style_index", &s.Style)
	c.when(flags&0x02 != 0).index("forward_index", &s.Forward)
	c.when(flags&0x08 != 0).index("sidestep_index", &s.Sidestep)
	c.when(flags&0x20 != 0).index("turn_index", &s.Turn)
	c.when(flags&0x04 != 0).f32("forward_speed", &s.ForwardSpeed)
	c.when(flags&0x10 != 0).f32("sidestep_speed", &s.SidestepSpeed)
	c.when(flags&0x40 != 0).f32("turn_speed", &s.TurnSpeed)
	s.Actions = actions(c, s.Actions, int(flags>>7&maxActions))
	c.pad()
	c.end()
}

func actions(c *coder, list []Action, count int) []Action {
	if !c.writing && count > 0 {
		list = make([]Action, count)
	}
	c.begin("actions", true)
	for i := range list[:count] {
		a := &list[i]
		c.begin("action", false)
		c.index("index", &a.Index)
		word := c.number("stamp word", 2, uint32(a.Stamp&0x7FFF)|flag(a.Autonomous, 0x8000), framing)
		c.part("stamp", word&0x7FFF, 2)
		a.Stamp, a.Autonomous = uint16(word&0x7FFF), c.bit("autonomous", word, 0x8000, 2)
		c.f32("speed", &a.Speed)
		c.end()
	}
	c.end()
	return list
}
