package tape

import (
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
)

// restateTargets declares the targets where they are in a frame, with the events that keep them moving or gone.
func restateTargets(declared []sim.Target, frame *sim.Frame) (targets []sim.Target, events []sim.Event) {
	targets = slices.Clone(declared)
	for i, state := range frame.Targets {
		moved := targets[i]
		moved.X = state.Position[0]
		moved.Y = state.Position[1]
		if moved.Validate() == nil { // it may have gone further than a scenario can say
			targets[i] = moved
		}

		east, north := state.Velocity[0], state.Velocity[1]
		if east != 0 || north != 0 {
			events = append(events, sim.Event{Verb: sim.TargetMoves, Target: state.Name, X: east, Y: north})
		}
		if state.Left {
			events = append(events, sim.Event{Verb: sim.TargetLeaves, Target: state.Name})
		}
	}
	return targets, events
}

// runningOrder returns the event that gave the order which is running in a frame, moved to tick 0. It is nil if
// there is none. The frame is from before its tick's events.
func (t *Tape) runningOrder(frame *sim.Frame) *sim.Event {
	given := UpTo(t.Orders, frame.Tick-1, func(o *Order) sim.Tick { return o.From })
	if frame.MoveTo.Type == 0 || len(given) == 0 {
		return nil
	}
	event := t.scenario.Events[given[len(given)-1].First]
	event.Tick = 0
	return &event
}

// notRestated names what a frame is in the middle of, that no line can resume. It is empty if there is nothing.
func notRestated(frame *sim.Frame) string {
	switch {
	case frame.MoveTo.Type != 0:
		return "the server's order was under way, and is given afresh"
	case frame.StuckTo != sim.NoTarget:
		return "the stick to " + frame.StuckTo + " was under way, and cannot be resumed"
	default:
		return ""
	}
}
