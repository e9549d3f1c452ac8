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
	t.indexCasts(frame, event)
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
	if (e.Verb == sim.Place || e.Verb == sim.Slope) && e.Tick == 0 {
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

// Order is one of the mover's move-tos or turn-tos. Its First is the index of the event that gave it.
type Order struct {
	Span
	Type   int         // such as sim.MoveToObject
	Target string      // empty for a point or a heading
	Code   motion.Code // what ended it, unless its To is Open

	EndedBy int // the index of the event that ended it; NoEvent if a step did
}

// NamedSpan is a stretch of ticks that has to do with one thing, such as the target of a stick.
type NamedSpan struct {
	Span
	Name string
}

// indexOrders follows the mover's order. The event is the index of the one just applied, or NoEvent after a step.
func (t *Tape) indexOrders(w *sim.World, frame *sim.Frame, event int) {
	state := &frame.MoveTo
	isRunning := state.Type != 0

	// A frame cannot tell a new order from the one that it replaced, nor show one that ended at once. The event can.
	if t.givesOrder(event) && (isRunning || state.Ended != nil) {
		t.endOrder(frame.Tick, motion.Cancelled, event)
		t.beginOrder(event, state.Type)
	}
	if !isRunning && state.Ended != nil {
		t.endOrder(frame.Tick, *state.Ended, event)
	}

	// A move goes ahead while the queue is busy, though it cannot steer. Only a turn is kept from starting.
	isAtTurn := len(state.Nodes) > 0 && state.Nodes[0] != sim.MoveNode
	isWaiting := isAtTurn && w.Order(sim.Mover).WaitsForQueue
	t.Waits = setOpen(t.Waits, isWaiting, frame.Tick)

	stuckTo := frame.StuckTo
	if stuckTo == sim.NoTarget {
		stuckTo = ""
	}
	t.Sticks = setName(t.Sticks, stuckTo, frame.Tick)
}

func (t *Tape) givesOrder(event int) bool {
	if event == NoEvent {
		return false
	}
	e := &t.scenario.Events[event]
	return (e.Verb == sim.MoveTo || e.Verb == sim.TurnTo) && e.Validate() == nil
}

// beginOrder adds the order of an event. The running type is 0 if it has already ended.
func (t *Tape) beginOrder(event, runningType int) {
	e := &t.scenario.Events[event]
	order := Order{Span: Span{From: e.Tick, To: Open, First: event, Last: NoEvent}, Type: runningType}
	if runningType == 0 {
		order.Type = typeAskedBy(e)
	}
	// An order about a target that has left is obeyed as one about a point or a heading.
	if order.Type == sim.MoveToObject || order.Type == sim.TurnToObject {
		order.Target = e.Target
	}
	t.Orders = append(t.Orders, order)
}

func typeAskedBy(e *sim.Event) int {
	switch {
	case e.Verb == sim.MoveTo && e.Target != "":
		return sim.MoveToObject
	case e.Verb == sim.MoveTo:
		return sim.MoveToPosition
	case e.Target != "":
		return sim.TurnToObject
	default:
		return sim.TurnToHeading
	}
}

// endOrder ends the last order, unless it has ended already.
func (t *Tape) endOrder(tick sim.Tick, code motion.Code, event int) {
	last := len(t.Orders) - 1
	if last >= 0 && t.Orders[last].To == Open {
		t.Orders[last].To = tick
		t.Orders[last].Code = code
		t.Orders[last].EndedBy = event
	}
}

// setName ends the last span if it is about something else, and begins one unless the name is empty.
func setName(spans []NamedSpan, name string, tick sim.Tick) []NamedSpan {
	last := len(spans) - 1
	if last >= 0 && spans[last].To == Open {
		if spans[last].Name == name {
			return spans
		}
		spans[last].To = tick
	}
	if name == "" {
		return spans
	}
	return append(spans, NamedSpan{Span: Span{From: tick, To: Open, First: NoEvent, Last: NoEvent}, Name: name})
}
