package tape

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// indexed is how far the index has got. A frame's lists grow with each event of
// its tick, so the index counts how many items of each it has already taken.
type indexed struct {
	events int // in the whole run

	tick     sim.Tick
	refusals int            // in that tick
	messages [roleCount]int // in that tick, by role
	nodes    [roleCount]int // in that tick, by role
}

// observe indexes what one step or one event has changed. The player calls it once for each.
func (t *Tape) observe(w *sim.World) {
	frame := &t.latest
	before := frame.Position
	w.View(frame)
	t.Usage.Observe(w)
	t.MovesByEstimate = t.MovesByEstimate || w.MovesByEstimate()

	stepped := frame.Tick != t.indexed.tick
	event := NoEvent
	if stepped {
		t.indexed = indexed{events: t.indexed.events, tick: frame.Tick}
	} else {
		event = t.indexed.events
		t.indexNextEvent(w.Held())
	}

	t.Running = setOpen(t.Running, frame.Raw.HoldKey == motion.KeyRun, frame.Tick)
	t.Air = setOpen(t.Air, !frame.Grounded, frame.Tick)
	t.indexSpeed(frame, before, stepped)
	t.Height.add(frame.Tick, frame.Position[2])
	t.Holds = setName(t.Holds, frame.HeldBy, frame.Tick)
	t.indexOrders(w, frame, event)
	t.QueueLength.set(frame.Tick, float32(len(frame.PendingMotions)))
	t.LongestQueue = max(t.LongestQueue, len(frame.PendingMotions))

	for _, refusal := range frame.Refusals[t.indexed.refusals:] {
		t.Refusals = append(t.Refusals, Refusal{Tick: frame.Tick, Refusal: refusal})
	}
	t.indexed.refusals = len(frame.Refusals)

	t.indexActor(w, sim.Mover, frame, frame.Sent, stepped)
	if frame.Observer != nil {
		t.indexActor(w, sim.Remote, frame.Observer, frame.Observer.Received, stepped)
		t.Gap.add(frame.Tick, observerGap(frame))
	}
	if frame.ServerCopy != nil {
		t.indexActor(w, sim.ServerCopy, frame.ServerCopy, nil, stepped) // what it receives is what the mover sent
	}
	if t.onFrame != nil && t.isTickComplete() {
		t.onFrame(frame)
	}
}

// isTickComplete reports whether all the events of the latest tick have been indexed.
func (t *Tape) isTickComplete() bool {
	toCome := t.scenario.Events[t.indexed.events:]
	return len(toCome) == 0 || toCome[0].Tick > t.indexed.tick
}

// indexSpeed notes how fast the body moves. One that is held back covers less ground than its velocities say,
// so its speed is taken from its last step. That is rounded to cm/s, so that a steady slide adds few samples.
func (t *Tape) indexSpeed(frame *sim.Frame, before mgl32.Vec3, stepped bool) {
	if frame.HeldBy == "" {
		t.Speed.add(frame.Tick, GroundSpeed(frame))
		return
	}
	if stepped {
		step := frame.Position.Sub(before)
		speed := exact.Hypot(float64(step[0]), float64(step[1]), 0) * float64(sim.Second)
		t.Speed.add(frame.Tick, float32(math.Round(speed*100)/100))
	}
}

func (t *Tape) indexActor(w *sim.World, role sim.Role, frame *sim.Frame, messages []sim.Message, stepped bool) {
	// Only a step moves a body along the ground. An event that moves it makes it jump there.
	t.Paths[role].Add(Point{Tick: frame.Tick, X: frame.Position[0], Y: frame.Position[1], Gap: !stepped})

	finished := w.Finished(role)
	for _, life := range finished[t.indexed.nodes[role]:] {
		t.Nodes[role] = append(t.Nodes[role], t.nodeOf(life))
	}
	t.indexed.nodes[role] = len(finished)

	for _, message := range messages[t.indexed.messages[role]:] {
		message.Bytes = slices.Clone(message.Bytes) // the world reuses its storage
		t.Messages = append(t.Messages, Message{Tick: frame.Tick, Message: message})
	}
	t.indexed.messages[role] = len(messages)
}

// indexNextEvent indexes the event that has just been applied, given the controls that it left held.
func (t *Tape) indexNextEvent(held sim.Controls) {
	index := t.indexed.events
	t.indexed.events++

	// Any event may end the press of any control, as a full stop does.
	for i := range t.Presses {
		control := sim.Control(i)
		t.indexPress(control, held.Has(control), index)
	}

	e := t.scenario.Events[index]
	if e.Verb == sim.Place && e.Tick == 0 {
		t.Paths = [roleCount]Path{} // the run begins there, not at the origin
	}
	if e.Verb != sim.Down && e.Verb != sim.Up && e.Verb != sim.Tap {
		t.Commands = append(t.Commands, instant(e.Tick, index))
	}
}

// indexPress brings one control's presses up to date with the event at an index.
func (t *Tape) indexPress(control sim.Control, isHeld bool, index int) {
	e := &t.scenario.Events[index]
	wasHeld := isOpen(t.Presses[control])
	presses := setOpen(t.Presses[control], isHeld, e.Tick)
	last := len(presses) - 1

	switch {
	case isHeld && !wasHeld:
		presses[last].First = index
	case e.Control == control && e.Verb == sim.Tap && !wasHeld:
		presses = append(presses, instant(e.Tick, index))
	case e.Control == control && e.Verb == sim.Up && last >= 0 && presses[last].Last == NoEvent:
		presses[last].Last = index // even if a full stop ended the press sooner
	}
	t.Presses[control] = presses
}

// GroundSpeed is the level speed from the animation and the physics together, in m/s.
func GroundSpeed(f *sim.Frame) float32 {
	x := float64(f.GroundVelocity[0])
	y := float64(f.GroundVelocity[1])

	physics := f.PhysicsVelocity
	if physics[0] != 0 || physics[1] != 0 {
		x, y = exact.Clockwise(x, y, headingInRadians(f))
		x += float64(physics[0])
		y += float64(physics[1])
	}
	return float32(exact.Hypot(x, y, 0))
}

func headingInRadians(f *sim.Frame) float64 {
	return float64(f.Heading) * math.Pi / 180
}

// observerGap is in metres. It is rounded to centimetres, so that a steady gap adds no samples.
func observerGap(f *sim.Frame) float32 {
	metres := exact.Length(f.Position.Sub(f.Observer.Position))
	return float32(math.Round(metres*100) / 100)
}
