package tape

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Order is one of the mover's move-tos or turn-tos. Its First is the index of the event that gave it.
type Order struct {
	Span
	Type   int         // such as sim.MoveToObject
	Target string      // empty for a point or a heading
	Code   motion.Code // what ended it, unless its To is Open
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
		t.endOrder(frame.Tick, motion.Cancelled)
		t.beginOrder(event, state.Type)
	}
	if !isRunning && state.Ended != nil {
		t.endOrder(frame.Tick, *state.Ended)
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
func (t *Tape) endOrder(tick sim.Tick, code motion.Code) {
	last := len(t.Orders) - 1
	if last >= 0 && t.Orders[last].To == Open {
		t.Orders[last].To = tick
		t.Orders[last].Code = code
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
