package wire

// This file and layout_state.go state each message's layout, field by field.
//
// Every function here serves both directions. A flag word is built from the message and handed to the coder.
// When reading, the coder replaces it with the word in the bytes, and the lines after it follow that word.

// shortJumpSize is the length in bytes of a Jump that has no position.
const shortJumpSize = 44

func (m *Message) layout(c *coder) {
	if m.Kind.FromClient() {
		c.number("opcode", 4, gameAction, asFraming)
		c.u32("sequence", &m.Sequence, asDecimal)
		c.number("action type", 4, uint32(m.Kind), asFraming)
	} else {
		c.number("opcode", 4, uint32(m.Kind), asFraming)
		c.u32("object", &m.Object, asHex)
	}

	switch m.Kind {
	case MoveToState:
		m.moveToState(c)
	case Jump:
		c.f32("extent", &m.Extent)
		c.vector("velocity", &m.Velocity)
		m.clientPosition(c)
	case AutonomousPosition:
		m.clientPosition(c)
		c.boolByte("ground bits", "contact", &m.Contact)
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

func (m *Message) moveToState(c *coder) {
	const (
		contact  = 0x1
		longJump = 0x2
	)
	m.Raw.layout(c)
	m.clientPosition(c)

	bits := flag(m.Contact, contact) | flag(m.StandingLongJump, longJump)
	bits = c.number("ground bits", 1, bits, asFraming)
	m.Contact = c.bit("contact", bits, contact, 1)
	m.StandingLongJump = c.bit("standing_longjump", bits, longJump, 1)
}

// clientPosition is the position and stamps that each of the client's messages has.
func (m *Message) clientPosition(c *coder) {
	if !m.Short {
		m.Position.layout(c, 0)
	}

	c.begin("stamps")
	c.u16("instance", &m.Stamps.Instance)
	c.u16("server_control", &m.Stamps.ServerControl)
	c.u16("teleport", &m.Stamps.Teleport)
	c.u16("force_position", &m.Stamps.ForcePosition)
	c.end()

	if m.Short { // in place of the position: an object and a spell, which nothing uses
		c.number("unused", 4, 0, asFraming)
		c.number("unused", 4, 0, asFraming)
	}
}

var quaternionNames = [4]string{"qw", "qx", "qy", "qz"}

// layout leaves out part i of the quaternion if bit i of absent is set.
func (p *Position) layout(c *coder, absent uint32) {
	c.begin("position")
	p.origin(c)
	for i, name := range quaternionNames {
		c.when(absent&(1<<i) == 0).f32(name, &p.Quaternion[i])
	}
	c.end()
}

func (p *Position) origin(c *coder) {
	c.u32("cell", &p.Cell, asHex)
	c.f32("x", &p.X)
	c.f32("y", &p.Y)
	c.f32("z", &p.Z)
}

func (m *Message) updatePosition(c *coder) {
	const (
		hasVelocity  = 0x1
		hasPlacement = 0x2
		contact      = 0x4
		zerosShift   = 3 // the next four bits mark the parts of the quaternion that are 0
	)
	flags := flag(m.HasVelocity, hasVelocity) | flag(m.HasPlacement, hasPlacement) | flag(m.Contact, contact)
	for i, part := range m.Position.Quaternion {
		flags |= flag(part == 0, 1<<(zerosShift+i))
	}
	c.u32("flags", &flags, asHex)
	m.HasVelocity = flags&hasVelocity != 0
	m.HasPlacement = flags&hasPlacement != 0
	m.Contact = c.bit("contact", flags, contact, 4)

	m.Position.layout(c, flags>>zerosShift)
	if m.HasVelocity {
		c.vector("velocity", &m.Velocity)
	}
	if m.HasPlacement {
		c.u32("placement", &m.Placement, asDecimal)
	}

	c.u16("instance", &m.Stamps.Instance)
	c.u16("position_stamp", &m.Stamps.Position)
	c.u16("teleport", &m.Stamps.Teleport)
	c.u16("force_position", &m.Stamps.ForcePosition)
}

func (m *Message) updateMotion(c *coder) {
	const (
		sticky   = 0x1
		longJump = 0x2
	)
	c.u16("instance", &m.Stamps.Instance)
	c.u16("movement", &m.Stamps.Movement)
	c.u16("server_control", &m.Stamps.ServerControl)
	c.boolByte("autonomous byte", "autonomous", &m.Autonomous)
	c.pad()

	m.Type = MotionType(c.number("type", 1, uint32(m.Type), asDecimal))
	options := flag(m.Sticky, sticky) | flag(m.StandingLongJump, longJump)
	options = c.number("options", 1, options, asHex)
	m.Sticky = options&sticky != 0
	m.StandingLongJump = options&longJump != 0
	c.index("style_index", &m.Style)

	switch m.Type {
	case TypeState:
		m.State.layout(c)
		if m.Sticky {
			c.u32("sticky_object", &m.Target, asHex)
		}
	case MoveToObject:
		c.u32("target", &m.Target, asHex)
		m.moveOrder(c)
	case MoveToPosition:
		m.moveOrder(c)
	case TurnToObject:
		c.u32("target", &m.Target, asHex)
		c.f32("heading", &m.MoveTo.Heading)
		m.turnOrder(c)
	case TurnToHeading:
		m.turnOrder(c)
	}
}

func (m *Message) moveOrder(c *coder) {
	c.begin("origin")
	m.Position.origin(c)
	c.end()

	c.begin("params")
	c.u32("flags", &m.MoveTo.Flags, asHex)
	c.f32("distance_to_object", &m.MoveTo.DistanceToObject)
	c.f32("min_distance", &m.MoveTo.MinDistance)
	c.f32("fail_distance", &m.MoveTo.FailDistance)
	c.f32("speed", &m.MoveTo.Speed)
	c.f32("walk_run_threshold", &m.MoveTo.WalkRunThreshold)
	c.f32("desired_heading", &m.MoveTo.DesiredHeading)
	c.end()

	c.f32("run_rate", &m.MoveTo.RunRate)
}

func (m *Message) turnOrder(c *coder) {
	c.begin("params")
	c.u32("flags", &m.MoveTo.Flags, asHex)
	c.f32("speed", &m.MoveTo.Speed)
	c.f32("desired_heading", &m.MoveTo.DesiredHeading)
	c.end()
}
