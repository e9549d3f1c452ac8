package sim

import (
	"math"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/server"
	"github.com/acmotion/motionlab/motion/table"
)

// World is one character, its server and, if the settings ask, an observer and the server's own copy.
// Make one with [NewWorld] or [Script.NewWorld], and copy it with Clone. It is not safe for concurrent use.
type World struct {
	tick     Tick
	rules    motion.Rules
	settings Settings
	table    watchedTable
	targets  targets
	mover    mover
	remote   *remote // nil without an observer
	meter    meter

	startTraces map[Role]*motion.Trace // nil but for ExplainStart

	relay      server.Relay
	tracker    server.Tracker // used only if tracksAsACE
	plainCopy  plainCopy      // stands in where there is no serverCopy
	serverCopy *serverCopy    // nil unless the settings ask for one
}

// NewWorld returns a world at tick 0, with the character at rest at the origin, facing north.
// It plays the built-in motion table; [Script.NewWorld] can play another.
func NewWorld(rules motion.Rules, settings Settings) *World {
	return Script{Rules: rules, Settings: settings}.NewWorld()
}

func newWorld(s Script, startTraces map[Role]*motion.Trace) *World {
	if s.Table == nil {
		s.Table = table.Human()
	}
	w := &World{
		rules:    s.Rules,
		settings: s.Settings,
		table:    watchedTable{Table: s.Table},
		relay:    server.NewRelay(s.Settings.RelaysAsACE()),

		startTraces: startTraces,
	}
	w.mover.start(w)
	w.targets = newTargets(s.Targets, w.mover.body.Terrain)
	w.startServer()
	if s.Settings.HasObserver() {
		w.remote = newRemote(w)
	}
	return w
}

// Clone returns an independent copy that records no trace.
func (w *World) Clone() *World {
	clone := *w
	clone.meter.onAlarm = nil
	clone.table.lookups = nil
	clone.targets = w.targets.clone()
	clone.mover.detach(&clone, &w.mover)
	if w.remote != nil {
		clone.remote = w.remote.clone(&clone)
	}
	if w.serverCopy != nil {
		clone.serverCopy = w.serverCopy.clone(&clone)
	}
	return &clone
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
func (w *World) Resting() bool {
	if w.remote != nil && !w.remote.resting() {
		return false
	}
	return w.mover.resting() && w.serverResting() && w.targets.resting()
}

// SetTrace records one actor's calls into t from now on. Nil stops it. No frame depends on it.
func (w *World) SetTrace(role Role, t *motion.Trace) {
	switch {
	case role == Mover:
		w.mover.setTrace(t)
		w.mover.input.SetTrace(t)
	case role == Remote && w.remote != nil:
		w.remote.setTrace(t)
	case role == ServerCopy && w.serverCopy != nil:
		w.serverCopy.setTrace(t)
	}
}

// Step advances by one tick: physics, then incoming messages.
func (w *World) Step() {
	w.tick++
	w.table.forgetLookups()
	w.meter.spend(1)
	w.forgetLastTick()

	// ACE's own ticks are shorter than ours, so it has dealt with the last tick's position by now.
	w.takePendingPosition(w.tick - 1)
	w.deliver(w.tick - 1)

	w.stepTargets()
	w.stepServersCopy()
	w.mover.step()
	if w.remote != nil {
		w.remote.step()
	}
	w.deliver(w.tick)
}

// forgetLastTick empties the lists of what happened in one tick.
func (w *World) forgetLastTick() {
	w.mover.finished = emptied(w.mover.finished)
	w.mover.refusals = emptied(w.mover.refusals)
	w.mover.sent.clear()
	if w.remote != nil {
		w.remote.finished = emptied(w.remote.finished)
		w.remote.received.clear()
	}
	if w.serverCopy != nil {
		w.serverCopy.finished = emptied(w.serverCopy.finished)
	}
}

// Apply makes an event happen now, whatever its Tick says. An event that is not valid is ignored.
func (w *World) Apply(e Event) {
	w.table.forgetLookups()
	if e.Validate() != nil {
		return
	}
	w.meter.spend(workPerEvent)
	w.mover.cause = cause{event: &e}
	w.mover.lastActive = w.tick

	trace := w.mover.trace
	if trace != nil {
		trace.Enter(e.String())
	}
	w.dispatch(e)
	// These two quirks act in ordinary steps, which have no call tree, so each event's tree names them.
	trace.Quirk(w.rules, motion.VelocityFromState)
	trace.Quirk(w.rules, motion.TurnHalfPi)
	trace.Leave()

	w.deliver(w.tick)
}

func (w *World) dispatch(e Event) {
	m := &w.mover
	switch e.Verb {
	case Down:
		m.setHeld(e.Control, true)
	case Up:
		m.setHeld(e.Control, false)
	case Tap:
		m.setHeld(e.Control, true)
		m.setHeld(e.Control, false)
	case Do:
		m.input.Press(e.Command, e.Speed)
	case Server:
		w.order(e)
	case MoveTo, TurnTo:
		w.orderMoveTo(e)
	case Request:
		w.request()
	case TargetMoves, TargetTeleports, TargetLeaves:
		w.changeTarget(e)
	case Set:
		if !e.Change.setting.Fixed() {
			m.changeSetting(e.Change)
		}
	case Teleport:
		w.teleport(e)
	case Place:
		w.place(e)
	case Slope:
		w.slope(e)
	case Mouse:
		m.turnByMouse(e.Speed)
	case Blur:
		m.held = 0
		m.input.LoseFocus()
	case Halt:
		m.input.FullStop()
	case CancelJump:
		m.input.CancelJump()
	case ExitWorld:
		w.changePresence(exitsWorld)
	case EnterWorld:
		w.changePresence(entersWorld)
	default:
		// Validate has ruled out any other verb.
	}
}

// place sets the mover's pose. At tick 0 that is where the run begins, so everyone knows it already.
// Later, the others learn of it as they do of any movement.
func (w *World) place(e Event) {
	m := &w.mover
	m.body.SetPose(float64(e.X), float64(e.Y), float64(e.Heading))
	if w.tick > 0 {
		return
	}
	w.announceStart()
	if w.remote != nil {
		w.remote.body.SetPose(float64(e.X), float64(e.Y), float64(e.Heading))
	}
}

// announceStart has the server know, without a message, that the run begins where the mover is.
func (w *World) announceStart() {
	w.mover.lastPose = w.mover.pose()
	w.placeOnServer(w.mover.position())
}

// Tick counts steps from the start of a run.
type Tick int

// Second is how many ticks make one.
const Second Tick = 30

// TickAt is the tick that a time belongs to. Halves round up.
func TickAt(seconds float64) Tick {
	const slack = 1e-7 // in binary, 2.05 × 30 falls just short of 61.5
	ticks := float64(seconds * float64(Second))
	return Tick(math.Floor(ticks + 0.5 + slack))
}

// Seconds is the time at a tick.
func (t Tick) Seconds() float64 {
	return float64(t) / float64(Second)
}

// Gravity is the downward acceleration, in m/s².
const Gravity = body.Gravity

// Block is a raised floor with upright walls. Lengths are in metres.
type Block struct {
	Name                     string
	West, South, East, North float64
	Height                   float64
}

// Terrain lists the blocks that stand on the level ground. Flat terrain has none.
func (w *World) Terrain() []Block {
	var blocks []Block
	for _, block := range w.mover.body.Terrain.Blocks {
		blocks = append(blocks, Block(block))
	}
	return blocks
}

// Floor is the height of the surface at a point, in metres.
func (w *World) Floor(east, north float64) float64 {
	return w.mover.body.Terrain.Floor(east, north)
}
