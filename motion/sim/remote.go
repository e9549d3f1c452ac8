package sim

import (
	"github.com/acmotion/motionlab/motion/internal/fifo"
	"github.com/acmotion/motionlab/motion/wire"
)

// remote is the observer's copy of the mover. All that it knows came as bytes; inbound.go reads them.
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
	r.body.EdgeSlide = r.world.settings.HasEdgeSlide()

	offset, clipsEnded := r.animate()
	offset = r.interpolate(offset)
	r.move(offset, clipsEnded)
	r.recoverIfStuck()
}

func (r *remote) resting() bool {
	return r.actor.resting() && r.inFlight.Len() == 0 && r.chase.queue.Len() == 0
}
