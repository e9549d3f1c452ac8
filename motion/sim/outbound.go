package sim

import (
	"math"

	"github.com/acmotion/motionlab/motion/wire"
)

// mailbox holds one tick's messages in storage that the next tick reuses.
type mailbox struct {
	messages []Message
	bytes    []byte
}

func (b *mailbox) add(m *wire.Message) []byte {
	start := len(b.bytes)
	b.bytes = m.Append(b.bytes)
	b.messages = append(b.messages, Message{m.Kind.String(), b.bytes[start:]})
	return b.bytes[start:]
}

func (b *mailbox) clear()         { b.messages, b.bytes = b.messages[:0], b.bytes[:0] }
func (b *mailbox) clone() mailbox { return mailbox{messages: cloneMessages(b.messages)} }

// place is what the heartbeat compares.
type place struct {
	cell             uint32
	x, y, z, heading float64
}

func (p *mover) here() place {
	b := &p.body
	return place{wire.CellAt(b.X, b.Y), b.X, b.Y, b.Z, b.Heading}
}

func (a place) differs(b place) bool {
	const tolerance = 0.0002
	// A quaternion holds half the angle.
	return a.cell != b.cell || math.Abs(a.x-b.x) > tolerance || math.Abs(a.y-b.y) > tolerance ||
		math.Abs(a.z-b.z) > tolerance || math.Abs(a.heading-b.heading) > 2*tolerance
}

// heartbeat reports a new position once a second, and a new cell or floor at once.
func (p *mover) heartbeat() {
	if !p.body.Grounded() {
		return
	}
	here := p.here()
	newGround := here.cell != p.lastPlace.cell || here.z != p.lastPlace.z
	if newGround || p.world.tick-p.lastSent > Second && here.differs(p.lastPlace) {
		p.lastPlace, p.lastSent = here, p.world.tick
		p.send(&wire.Message{Kind: wire.AutonomousPosition})
	}
}

func (p *mover) SendMoveToState() {
	p.lastSent = p.world.tick
	p.send(&wire.Message{Kind: wire.MoveToState, Raw: wire.RawStateOf(p.interp.Raw()), StandingLongJump: p.interp.StandingLongJump()})
}

func (p *mover) sendJump(extent float32) {
	p.send(&wire.Message{Kind: wire.Jump, Extent: extent, Velocity: p.body.LocalVelocity()})
}

func (p *mover) send(m *wire.Message) {
	p.sequence++
	m.Sequence, m.Stamps, m.Position, m.Contact = p.sequence, p.world.relay.Stamps, p.position(), p.body.Grounded()
	data := p.sent.add(m)
	if p.trace != nil {
		p.trace.Notef("sent", "%v, %v bytes", m.Kind, len(data))
	}
	p.world.forward(data)
}
