package sim

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/server"
	"github.com/acmotion/motionlab/motion/wire"
)

// World is one character, its server and, if the settings ask, an observer.
// Make one with [NewWorld] and copy it with Clone. It is not safe for concurrent use.
type World struct {
	tick     Tick
	rules    motion.Rules
	settings Settings
	mover    mover
	relay    server.Relay
	remote   *remote
}

// NewWorld returns a world at tick 0, with the character at rest at the origin, facing north.
func NewWorld(rules motion.Rules, settings Settings) *World {
	w := &World{rules: rules, settings: settings, relay: server.NewRelay(settings.on(Relay))}
	w.mover.start(w)
	if settings.on(Observer) {
		w.remote = newRemote(w)
	}
	return w
}

// Clone returns an independent copy that records no trace.
func (w *World) Clone() *World {
	c := *w
	c.mover.rebind(&c)
	if w.remote != nil {
		c.remote = w.remote.clone(&c)
	}
	return &c
}

// Tick is the present tick.
func (w *World) Tick() Tick { return w.tick }

// Settings are the present settings, with any stamina that jumps have spent taken off.
func (w *World) Settings() Settings { return w.settings }

// Held is the set of controls that are down. A full stop releases the six directions.
func (w *World) Held() (held Controls) {
	for c := range controlCount {
		held = held.With(c, w.mover.holds(c))
	}
	return held
}

// Resting reports whether nothing more will happen until the next event.
func (w *World) Resting() bool { return w.mover.resting() && (w.remote == nil || w.remote.resting()) }

// SetTrace records one actor's calls into t from now on. Nil stops it. No frame depends on it.
func (w *World) SetTrace(role Role, t *motion.Trace) {
	if role == Mover {
		w.mover.setTrace(t)
		w.mover.input.SetTrace(t)
	} else if w.remote != nil {
		w.remote.setTrace(t)
	}
}

// Step advances by one tick: physics, then incoming messages.
func (w *World) Step() {
	w.tick++
	w.mover.step()
	if w.remote != nil {
		w.remote.step()
		w.remote.deliver()
	}
}

// Apply makes an event happen now, whatever its Tick says.
func (w *World) Apply(e Event) {
	if e.Validate() != nil {
		return
	}
	p := &w.mover
	p.cause, p.lastActive = Life{Event: e}, w.tick
	if p.trace != nil {
		p.trace.Enter(e.String())
	}
	w.dispatch(e)
	for _, q := range [...]motion.Quirk{motion.VelocityFromState, motion.TurnHalfPi} {
		p.trace.Quirk(w.rules, q) // they act in every step from here on, which no tree shows
	}
	p.trace.Leave()
	if w.remote != nil {
		w.remote.deliver()
	}
}

func (w *World) dispatch(e Event) {
	switch p := &w.mover; e.Verb {
	case Down, Up:
		p.edge(e.Control, e.Verb == Down)
	case Tap:
		p.edge(e.Control, true)
		p.edge(e.Control, false)
	case Do:
		p.input.Press(e.Command, e.Speed)
	case Server:
		w.order(e.Command, e.Speed)
	case Set:
		if !e.Change.setting.Fixed() {
			p.change(e.Change)
		}
	case Teleport:
		p.place(float64(e.X), float64(e.Y))
		w.broadcast(w.relay.Teleport(p.position()))
		p.input.EndAutorun()
		p.SendMoveToState()
	case Blur:
		p.taps = 0
		p.input.LoseFocus()
	case Halt:
		p.input.FullStop()
	case CancelJump:
		p.input.CancelJump()
	case ExitWorld:
		p.inWorld = false
		p.anim.HandleExitWorld()
		p.interp.HandleExitWorld()
	case EnterWorld:
		p.inWorld = true
		p.anim.RemoveLinkAnimations()
	default: // Validate has ruled out any other
	}
}

// order is a non-autonomous UpdateMotion, which the mover and its observer both get.
func (w *World) order(c motion.Command, speed float32) {
	p := &w.mover
	update := w.relay.Order(p.interp.Style(), c, speed)
	p.input.YieldToServer()
	p.ordered, p.orderResult = c, motion.OK
	if c.IsAction() && !p.body.Grounded() {
		p.orderResult = motion.InTheAir // it will not get as far as the animation layer
	}
	p.takeUpdateMotion(&update)
	if p.ordered = motion.NoCommand; p.orderResult != motion.OK {
		p.Refused("DoInterpretedMotion", p.orderResult)
	}
	w.broadcast(update)
}

// forward hands the bytes that the mover sent to the server.
func (w *World) forward(data []byte) {
	if w.remote != nil {
		var m wire.Message
		mustDecode(&m, data)
		w.broadcast(w.relay.Answer(&m, w.mover.reckonRunRate(w.relay.ACE))...)
	}
}

func (w *World) broadcast(messages ...wire.Message) {
	if w.remote == nil {
		return
	}
	due := w.tick + TickAt(float64(w.settings.number(Lag))/1000)
	for i := range messages {
		w.remote.inFlight.Push(packet{due, messages[i].Append(nil)})
	}
}
