package sim

import (
	"slices"

	"github.com/acmotion/motionlab/motion/internal/fifo"
	"github.com/acmotion/motionlab/motion/wire"
)

// remote is the observer's copy of the mover. All that it knows came as bytes.
type remote struct {
	actor
	inFlight fifo.Queue[packet]
	received mailbox
	stamps   wire.Stamps // the newest seen
	chase    interpolation
}

func newRemote(w *World) *remote {
	r := &remote{actor: actor{role: Remote}, stamps: w.relay.Stamps}
	r.start(w)
	r.skipStartAnimations()
	r.stopInterpolating()
	return r
}

func (r *remote) clone(w *World) *remote {
	clone := *r
	clone.detach(w, &r.actor)
	clone.inFlight = r.inFlight.Clone()
	clone.received = r.received.clone()
	clone.chase.queue = r.chase.queue.Clone()
	return &clone
}

func (r *remote) step() {
	if !r.inWorld {
		r.heldBy = ""
		return
	}
	r.body.EdgeSlide = r.world.settings.HasEdgeSlide()

	offset, clipsEnded := r.animate()
	offset = r.interpolate(offset)
	r.move(offset, clipsEnded)
	r.recoverIfStuck()
}

func (r *remote) resting() bool {
	if !r.inWorld && r.inFlight.Len() == 0 {
		return true
	}
	// A change of presence does nothing to a body at rest.
	awaitsMessage := slices.ContainsFunc(r.inFlight.Items(), func(p packet) bool { return p.presence == 0 })
	return r.actor.resting() && !awaitsMessage && r.chase.queue.Len() == 0
}

// packet is a message on its way to the observer.
type packet struct {
	due      Tick
	data     []byte         // never changed, so copies of a world may share it
	presence presenceChange // in place of data
}

// deliver receives the messages that are due by a tick. They arrive in the order in which they were sent.
func (r *remote) deliver(now Tick) {
	for r.inFlight.Len() > 0 && r.inFlight.Items()[0].due <= now && !r.world.meter.abandoned {
		arrived := r.inFlight.Pop()
		if arrived.presence != 0 {
			r.changePresence(arrived.presence)
			continue
		}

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
