package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/server"
	"github.com/acmotion/motionlab/motion/wire"
)

// This file is what the server does with the mover's messages, and who hears of it.

func (w *World) startServer() {
	w.plainCopy.body = w.mover.body
	w.tracker.Place(w.mover.position())
	if w.settings.HasServerCopy() {
		w.serverCopy = newServerCopy(w)
	}
}

// tracksAsACE reports whether an ACE server takes the mover's positions. Beside the retail relay,
// the server's copy belongs to one that hears every message and sends none.
func (w *World) tracksAsACE() bool {
	return w.relay.ACE || w.serverCopy != nil
}

// copysBody is the body of ACE's copy of the mover, simulated or not.
func (w *World) copysBody() *body.Body {
	if w.serverCopy != nil {
		return &w.serverCopy.body
	}
	return &w.plainCopy.body
}

func (w *World) stepServersCopy() {
	w.copysBody().EdgeSlide = w.mover.body.EdgeSlide
	if w.serverCopy != nil {
		w.serverCopy.step()
	} else {
		w.plainCopy.step()
	}
}

// serverResting ignores what shows in no frame: the plain copy, and a position that only the mover will get.
func (w *World) serverResting() bool {
	isWatched := w.remote != nil || w.serverCopy != nil
	if isWatched && w.tracker.HasPending() {
		return false
	}
	return w.serverCopy == nil || !w.serverCopy.inWorld || w.serverCopy.resting()
}

func (w *World) relayContext() server.Context {
	return server.Context{Tick: int(w.tick), RunRate: w.mover.relayedRunRate(), Table: &w.table}
}

// serve handles a message from the mover.
func (w *World) serve(in *wire.Message) {
	switch in.Kind {
	case wire.MoveToState:
		if w.mover.interp.Interpreted().Forward == motion.Dead {
			return // an assumption: passing it on would have watchers see the dead get up
		}
		w.serveState(in)
		w.servePosition(in)
	case wire.AutonomousPosition:
		w.servePosition(in)
	case wire.Jump:
		w.serveJump(in)
	default:
		// A client sends no other kind.
	}
}

// serveState passes on the keys. The mover gets its UpdateMotion too, but ignores one that is autonomous.
func (w *World) serveState(in *wire.Message) {
	if w.serverCopy != nil {
		w.serverCopy.takeState(in)
	}
	if w.remote == nil && !w.relay.ACE {
		return // nobody would hear, and only ACE remembers
	}
	update, ok := w.relay.State(in, w.relayContext())
	if ok {
		w.sendToObserver(&update, w.tick)
	}
}

func (w *World) servePosition(in *wire.Message) {
	if w.tracksAsACE() {
		w.tracker.Hold(in)
	}
	if !w.relay.ACE {
		update := w.relay.Position(in.Position, in.Contact, mgl32.Vec3{})
		w.mover.expectEcho(&update, w.tick)
		w.sendToObserver(&update, w.tick)
	}
}

// serveJump passes on a jump, whose velocity is in the body's frame. ACE ignores
// the position that comes with it, and turns the velocity as its own copy faces.
func (w *World) serveJump(in *wire.Message) {
	if w.serverCopy != nil {
		w.serverCopy.jump(in)
	} else if w.relay.ACE {
		w.plainCopy.jump(in.Velocity)
	}

	jumper := w.copysBody()
	if !w.relay.ACE {
		jumper = &body.Body{Heading: in.Position.Heading()}
		jumper.SetLocalVelocity(in.Velocity)
	}
	emptyState, launch := w.relay.Jump(jumper.Velocity)
	w.sendToObserver(&emptyState, w.tick)
	w.sendToObserver(&launch, w.tick)
}

// takePendingPosition is ACE's world tick, for the position that the mover sent at a tick.
// A drop is silent: nobody is told, and the client is not corrected.
func (w *World) takePendingPosition(sent Tick) {
	report, ok := w.tracker.Take()
	if !ok {
		return
	}
	if w.serverCopy != nil {
		ok = w.serverCopy.takePosition(report.Position, sent)
	} else {
		ok = w.movePlainCopy(report.Position)
	}
	if !ok {
		return
	}

	toWatchers := w.tracker.Accept(report, int(sent))
	if !w.relay.ACE {
		return
	}
	copied := w.copysBody()
	update := w.relay.Position(report.Position, copied.OnWalkable, copied.Velocity)
	w.mover.expectEcho(&update, sent)
	if toWatchers {
		w.sendToObserver(&update, sent)
	}
}

func (w *World) movePlainCopy(to wire.Position) (accepted bool) {
	copied := &w.plainCopy.body
	switch {
	case w.tracker.IsUnmoved(to):
		copied.Heading = to.Heading()
	case w.tracker.IsTooFar(to, wire.CellAt(copied.X, copied.Y)):
		return false
	default:
		w.plainCopy.snap(to)
	}
	return true
}

// placeOnServer has the server know at once that the mover stands at a position.
func (w *World) placeOnServer(at wire.Position) {
	w.tracker.Place(at)
	if w.serverCopy != nil {
		w.serverCopy.place(at)
	} else {
		w.plainCopy.body.Velocity = mgl32.Vec3{}
		w.plainCopy.snap(at)
	}
}

// announceTeleport tells everyone where the server has just put the mover.
func (w *World) announceTeleport(to wire.Position) {
	w.placeOnServer(to)
	update := w.relay.Teleport(to)
	w.mover.stamps.Teleport = update.Stamps.Teleport
	w.mover.receiveEcho(update.Position, update.Stamps.Position)
	w.sendToObserver(&update, w.tick)

	if w.relay.ACE { // it says so again once it has placed its copy, and the throttle starts afresh
		w.tracker.Accept(server.Report{Position: to}, int(w.tick))
		again := w.relay.Position(to, true, mgl32.Vec3{})
		w.sendToObserver(&again, w.tick)
	}
}

// announceExhaustion sends ACE's run-rate message, to the mover too.
func (w *World) announceExhaustion() {
	if !w.relay.ACE || !w.copysBody().OnWalkable {
		return
	}
	update, ok := w.relay.RunRateUpdate(w.relayContext())
	if ok {
		w.mover.expectOrder(update)
		w.sendToObserver(&update, w.tick)
	}
}
