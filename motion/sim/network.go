package sim

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/wire"
)

// This file carries messages between the mover, the server and the observer.
// The server receives the mover's at once, and all the lag is on the way back.

// broadcast sends the server's own order, which the mover has just had, to the observer.
// The server's copy gets forCopy, which may have parameters of its own.
func (w *World) broadcast(order, forCopy *wire.Message) {
	admitMotion(&w.mover.stamps, order.Stamps) // so that an older order, still on its way, is dropped
	w.sendToObserver(order, w.tick)
	if w.serverCopy != nil {
		w.serverCopy.obey(forCopy)
	}
}

// sendToObserver sends a message at a tick to the observer, if there is one.
func (w *World) sendToObserver(message *wire.Message, sent Tick) {
	if w.remote == nil {
		return
	}
	w.remote.inFlight.Push(packet{due: w.arrival(sent), data: message.Append(nil)})
}

// arrival is when a message that the server sends at a tick reaches a client.
func (w *World) arrival(sent Tick) Tick {
	return sent + TickAt(w.settings.Lag().Seconds())
}

// deliver hands both clients the messages that are due by a tick.
func (w *World) deliver(now Tick) {
	if w.remote != nil {
		w.remote.deliver(now)
	}
	w.mover.deliver(now)
}

// pose is what the heartbeat compares.
type pose struct {
	cell    uint32
	surface body.Plane
	x, y, z float64 // metres
	heading float64 // radians
}

func (m *mover) pose() pose {
	b := &m.body
	return pose{cell: wire.CellAt(b.X, b.Y), surface: b.Surface(), x: b.X, y: b.Y, z: b.Z, heading: b.Heading}
}

func (p pose) isOnOtherGround(other pose) bool {
	return p.cell != other.cell || p.surface != other.surface
}

func (p pose) differs(other pose) bool {
	const tolerance = 0.0002
	return p.isOnOtherGround(other) ||
		math.Abs(p.x-other.x) > tolerance ||
		math.Abs(p.y-other.y) > tolerance ||
		math.Abs(p.z-other.z) > tolerance ||
		math.Abs(p.heading-other.heading) > 2*tolerance // retail compares quaternions, which hold half the angle
}

// heartbeat reports a new position once a second, and a new cell or plane at once.
func (m *mover) heartbeat() {
	if !m.body.Grounded() {
		return
	}

	now := m.pose()
	due := m.world.tick-m.lastSent > Second
	if now.isOnOtherGround(m.lastPose) || (due && now.differs(m.lastPose)) {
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

// answer is a message on its way back to the mover. Nearly all are echoes
// of its position, which are kept as they are and never encoded, to be cheap.
type answer struct {
	due      Tick
	position wire.Position
	stamp    uint16        // the position's
	order    *wire.Message // an UpdateMotion in place of an echo; never changed, so copies of a world may share it
}

// expectEcho takes an UpdatePosition that the server sent at a tick.
func (m *mover) expectEcho(update *wire.Message, sent Tick) {
	due := m.world.arrival(sent)
	if due == sent && m.answers.Len() == 0 {
		m.receiveEcho(update.Position, update.Stamps.Position)
		return
	}
	m.answers.Push(answer{due: due, position: update.Position, stamp: update.Stamps.Position})
}

// expectOrder takes an UpdateMotion that is not autonomous, which the server has just sent.
func (m *mover) expectOrder(update wire.Message) {
	m.answers.Push(answer{due: m.world.arrival(m.world.tick), order: &update})
	m.ordersInFlight++
}

// deliver receives the answers that are due by a tick. They arrive in the order in which they were sent.
func (m *mover) deliver(now Tick) {
	for m.answers.Len() > 0 && m.answers.Items()[0].due <= now && !m.world.meter.abandoned {
		arrived := m.answers.Pop()
		if arrived.order == nil {
			m.receiveEcho(arrived.position, arrived.stamp)
		} else {
			m.ordersInFlight--
			m.receiveRunRate(arrived.order)
		}
		m.world.meter.spend(1)
	}
}

// receiveEcho anchors the leash. It does not move the body.
func (m *mover) receiveEcho(position wire.Position, stamp uint16) {
	if !wire.Newer(stamp, m.stamps.Position) {
		return
	}
	m.stamps.Position = stamp

	before := m.leash.Length()
	after := m.distanceTo(position)
	m.leash.Anchor(after)
	if m.trace != nil && max(before, after) > body.LeashStart { // otherwise it changes nothing that shows
		m.trace.Notef("ConstrainTo", "the server's echo takes the leash from %v m to %v m", before, after)
	}
}

// receiveRunRate obeys ACE's run-rate message, which takes control as any order does.
func (m *mover) receiveRunRate(update *wire.Message) {
	if !admitMotion(&m.stamps, update.Stamps) {
		return
	}
	if m.trace != nil {
		m.trace.EnterWith(update.Kind.String(), update.Summary())
	}
	m.setCause("UpdateMotion")
	m.input.YieldToServer()
	m.applyUpdateMotion(update)
	m.trace.Leave()
}

// A list of what happened in one tick is usually short, and the next tick reuses its storage.
// The storage of a longer one is given up.
const maxReused = 64

// emptied returns one tick's list, ready for the next tick.
func emptied[T any](list []T) []T {
	if len(list) > maxReused {
		return nil
	}
	return list[:0]
}

// mailbox holds one tick's messages.
type mailbox struct {
	messages []Message
	buffer   []byte
}

// add encodes a message and returns its bytes, which are valid until clear.
func (b *mailbox) add(message *wire.Message) []byte {
	start := len(b.buffer)
	b.buffer = message.Append(b.buffer)
	data := b.buffer[start:]
	b.messages = append(b.messages, Message{Kind: message.Kind.String(), Bytes: data})
	return data
}

func (b *mailbox) clear() {
	if len(b.messages) > maxReused {
		*b = mailbox{}
	}
	b.messages = b.messages[:0]
	b.buffer = b.buffer[:0]
}

func (b *mailbox) clone() mailbox {
	return mailbox{messages: cloneMessages(b.messages)}
}

func cloneMessages(messages []Message) []Message {
	messages = slices.Clone(messages)
	for i := range messages {
		messages[i].Bytes = slices.Clone(messages[i].Bytes)
	}
	return messages
}

func mustDecode(message *wire.Message, data []byte) {
	if err := message.Decode(data); err != nil {
		panic("sim: cannot read a message of its own making: " + err.Error())
	}
}
