package sim

import (
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/wire"
)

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

// deliver receives the answers that are due by a tick. One never overtakes another.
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
