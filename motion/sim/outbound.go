package sim

import (
	"math"

	"github.com/acmotion/motionlab/motion/wire"
)

// pose is what the heartbeat compares.
type pose struct {
	cell    uint32
	x, y, z float64 // metres
	heading float64 // radians
}

func (m *mover) pose() pose {
	b := &m.body
	return pose{cell: wire.CellAt(b.X, b.Y), x: b.X, y: b.Y, z: b.Z, heading: b.Heading}
}

func (p pose) differs(other pose) bool {
	const tolerance = 0.0002
	return p.cell != other.cell ||
		math.Abs(p.x-other.x) > tolerance ||
		math.Abs(p.y-other.y) > tolerance ||
		math.Abs(p.z-other.z) > tolerance ||
		math.Abs(p.heading-other.heading) > 2*tolerance // retail compares quaternions, which hold half the angle
}

// heartbeat reports a new position once a second, and a new cell or floor at once.
func (m *mover) heartbeat() {
	if !m.body.Grounded() {
		return
	}

	now := m.pose()
	onNewGround := now.cell != m.lastPose.cell || now.z != m.lastPose.z
	due := m.world.tick-m.lastSent > Second
	if onNewGround || (due && now.differs(m.lastPose)) {
		m.lastPose = now
		m.lastSent = m.world.tick
		m.send(&wire.Message{Kind: wire.AutonomousPosition})
	}
}

func (m *mover) SendMoveToState() {
	m.lastSent = m.world.tick
	m.send(&wire.Message{
		Kind:             wire.MoveToState,
		Raw:              wire.RawStateOf(m.interp.Raw()),
		StandingLongJump: m.interp.StandingLongJump(),
	})
}

func (m *mover) sendJump(extent float32) {
	m.send(&wire.Message{Kind: wire.Jump, Extent: extent, Velocity: m.body.LocalVelocity()})
}

// send fills in what every message from the client has, and hands it to the server.
func (m *mover) send(message *wire.Message) {
	m.sequence++
	message.Sequence = m.sequence
	message.Stamps = m.stamps
	message.Position = m.position()
	message.Contact = m.body.Grounded()

	data := m.sent.add(message)
	if m.trace != nil {
		m.trace.Notef("sent", "%v, %v bytes", message.Kind, len(data))
	}
	m.world.serve(message)
	m.world.meter.spend(len(data) / bytesPerWork)
}
