package sim

import "github.com/acmotion/motionlab/motion/wire"

// packet is a message on its way to the observer.
type packet struct {
	due  Tick
	data []byte // never changed, so copies of a world may share it
}

// deliver receives the messages that are due. One never overtakes another.
func (r *remote) deliver() {
	for r.inFlight.Len() > 0 && r.inFlight.Items()[0].due <= r.world.tick && !r.world.meter.abandoned {
		arrived := r.inFlight.Pop()
		var message wire.Message
		mustDecode(&message, arrived.data)
		r.received.add(&message, &r.world.meter)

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
	if !wire.Newer(message.Stamps.Movement, r.stamps.Movement) {
		return
	}
	if wire.Newer(r.stamps.ServerControl, message.Stamps.ServerControl) {
		return
	}
	r.stamps.Movement = message.Stamps.Movement
	r.stamps.ServerControl = message.Stamps.ServerControl

	r.setCause("UpdateMotion")
	r.applyUpdateMotion(message)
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
		r.body.Heading = message.Position.Heading()
		r.targets.Truncate(0)
		x, y, _ := message.Position.Stage()
		r.teleport(x, y)
		return
	}

	if r.trace.Branch("the mover was on the ground", message.Contact) {
		r.addTarget(message.Position)
	}
}

func (r *remote) addTarget(target wire.Position) {
	if r.trace != nil {
		r.trace.Notef("InterpolationManager", "the target is %v m away", r.distanceTo(target))
	}
	if r.targets.Len() == maxTargets {
		r.targets.Pop()
	}
	r.targets.Push(target)
	r.dropReachedTargets()
}
