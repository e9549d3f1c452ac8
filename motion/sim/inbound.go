package sim

import "github.com/acmotion/motionlab/motion/wire"

// packet is a message on its way to the observer.
type packet struct {
	due  Tick
	data []byte // never changed, so copies of a world may share it
}

// deliver receives the messages that are due by a tick. One never overtakes another.
func (r *remote) deliver(now Tick) {
	for r.inFlight.Len() > 0 && r.inFlight.Items()[0].due <= now && !r.world.meter.abandoned {
		arrived := r.inFlight.Pop()
		var message wire.Message
		mustDecode(&message, arrived.data)
		r.received.add(&message)

		if r.trace != nil {
			r.trace.EnterWith(message.Kind.String(), message.Summary())
		}
		r.receive(&message)
		r.trace.Leave()
		r.world.meter.spend(len(arrived.data) / bytesPerWork)
	}
}

func (r *remote) receive(message *wire.Message) {
	switch message.Kind {
	case wire.UpdateMotion:
		r.receiveMotion(message)
	case wire.VectorUpdate:
		r.receiveVelocity(message)
	case wire.UpdatePosition:
		r.receivePosition(message)
	default:
		// A server sends no other kind.
	}
}

func (r *remote) receiveMotion(message *wire.Message) {
	if !admitMotion(&r.stamps, message.Stamps) {
		return
	}
	r.setCause("UpdateMotion")
	r.applyUpdateMotion(message)
}

// admitMotion reports whether an UpdateMotion's stamps are newer than those seen, and if so notes them.
func admitMotion(seen *wire.Stamps, stamps wire.Stamps) bool {
	if !wire.Newer(stamps.Movement, seen.Movement) || wire.Newer(seen.ServerControl, stamps.ServerControl) {
		return false
	}
	seen.Movement = stamps.Movement
	seen.ServerControl = stamps.ServerControl
	return true
}

func (r *remote) receiveVelocity(message *wire.Message) {
	if !wire.Newer(message.Stamps.Vector, r.stamps.Vector) {
		return
	}
	r.stamps.Vector = message.Stamps.Vector

	r.body.Velocity = message.Velocity
	r.setCause("VectorUpdate")
	r.trace.Note("set_velocity", "the next step will lose the ground")
}

func (r *remote) receivePosition(message *wire.Message) {
	if !wire.Newer(message.Stamps.Position, r.stamps.Position) {
		return
	}
	r.stamps.Position = message.Stamps.Position

	teleported := wire.Newer(message.Stamps.Teleport, r.stamps.Teleport)
	if r.trace.Branch("a newer teleport stamp", teleported) {
		r.stamps.Teleport = message.Stamps.Teleport
		r.leash.Anchor(0)
		r.onTeleport()
		r.placeAt(message.Position, false)
		return
	}

	if r.trace.Branch("the mover was on the ground", message.Contact) {
		r.leash.Anchor(0)
		r.interpolateTo(message.Position)
	}
}
