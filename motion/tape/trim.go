package tape

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Trim returns the run from one tick to another as a scenario of its own. The warning names the first field
// that plays differently, any order or stick that the cut falls in,
// and the kept expectations whose values change. If it is empty, the expectations give
// just what they gave, and in every tick the pose and the velocities are within 0.001 of what they were.
// It does not count the expectations that are left out; [Tape.ExpectsOutside] does.
// The lines of a lesson are comments here, so they are kept as they are, with their old times.
func (t *Tape) Trim(from, to sim.Tick, onProgress progress.Func) (
	trimmed *scenario.Scenario, warning string, err error,
) {
	to = max(min(to, t.End), 0)
	from = max(min(from, to), 0)

	s := *t.scenario
	s.Warnings = slices.Clone(s.Warnings)
	s.End = to - from
	s.HasEnd = true
	s.Events = trimList(s.Events, from, to, func(e *sim.Event) *sim.Tick { return &e.Tick })
	s.Expects = trimList(s.Expects, from, to, expectTick)
	s.Marks = trimList(s.Marks, from, to, func(m *scenario.Mark) *sim.Tick { return &m.Tick })
	if from == 0 {
		return &s, "", nil
	}

	original := t.player.Fork()
	previous, err := original.SeekWith(from-1, onProgress)
	if err != nil {
		return nil, "", err
	}
	start := previous.Clone()
	start.Step() // the first tick's step has happened, and its events have not

	var frame sim.Frame
	start.View(&frame)
	s.Settings = start.Settings().With(sim.Stance.ToWord(frame.Interp.Style.String()))
	var targetEvents []sim.Event
	s.Targets, targetEvents = restateTargets(s.Targets, &frame)
	s.Events = slices.Concat(targetEvents, setupEvents(start, &frame, t.runningOrder(&frame)), s.Events)

	warning, err = checkTrim(&s, original, from, notRestated(&frame), onProgress)
	if err != nil {
		return nil, "", err
	}
	return &s, warning, nil
}

// ExpectsOutside counts the expectations that a trim to a range leaves out.
func (t *Tape) ExpectsOutside(from, to sim.Tick) int {
	expects := t.scenario.Expects
	return len(expects) - len(within(expects, from, to, expectTick))
}

func expectTick(e *scenario.Expect) *sim.Tick { return &e.Tick }

// within returns the part of a list that lies in a range.
func within[T any](items []T, from, to sim.Tick, tickOf func(*T) *sim.Tick) []T {
	read := func(item *T) sim.Tick { return *tickOf(item) }
	items = UpTo(items, to, read)
	before := UpTo(items, from-1, read)
	return items[len(before):]
}

// trimList copies the items within a range, and counts their ticks from its start.
func trimList[T any](items []T, from, to sim.Tick, tickOf func(*T) *sim.Tick) (kept []T) {
	kept = append(kept, within(items, from, to, tickOf)...)
	for i := range kept {
		*tickOf(&kept[i]) -= from
	}
	return kept
}

// setupEvents returns the events, all at tick 0, that bring a new world close to w, whose frame is given.
// The order is the one that is running, or nil.
func setupEvents(w *sim.World, frame *sim.Frame, order *sim.Event) (events []sim.Event) {
	detail := w.Detail(sim.Mover)
	held := w.Held()

	place := sim.PlaceEvent(0, frame.Position[0], frame.Position[1], frame.Heading)
	if place.Validate() != nil { // the run has gone further than a scenario can say
		place = sim.PlaceEvent(0, 0, 0, frame.Heading)
	}
	if place != sim.PlaceEvent(0, 0, 0, 0) {
		events = append(events, place)
	}
	if slope := restateGround(w, frame); slope != sim.SlopeEvent(0, 0, 0) {
		events = append(events, slope)
	}
	if held.Has(sim.Shift) {
		events = append(events, shiftEvents(w.Settings(), frame.Raw.HoldKey)...)
	}

	// A charge is a standing long jump only if it begins before the keys go down.
	if held.Has(sim.Jump) && frame.StandingLongJump {
		events = append(events, sim.DownEvent(0, sim.Jump))
	}
	events = append(events, directionPresses(&detail)...)
	if frame.Autorun {
		events = append(events, sim.TapEvent(0, sim.Autorun))
	}
	if speed := w.MouseSpeed(); speed != 0 {
		events = append(events, sim.MouseEvent(0, speed))
	}
	if held.Has(sim.Jump) && !frame.StandingLongJump {
		events = append(events, sim.DownEvent(0, sim.Jump))
	}

	// Something may have overridden the held keys.
	forward := frame.Interp.Forward
	switch {
	case order != nil:
		events = append(events, *order)
	case detail.ServerControlled:
		event := sim.ServerEvent(0, forward).WithSpeed(frame.Interp.ForwardSpeed)
		event.AsForward = forward.IsAction()
		if frame.StuckTo != sim.NoTarget {
			event.Target = frame.StuckTo
		}
		events = append(events, event)
	case detail.Transient && forward != motion.Ready:
		events = append(events, sim.DoEvent(0, forward))
	case forward == motion.Ready && len(detail.Keys[sim.ForwardKeys]) > 0:
		events = append(events, sim.TapEvent(0, sim.Stop))
	}

	if !detail.InWorld {
		events = append(events, sim.Event{Verb: sim.ExitWorld})
	}
	return events
}

// restateGround returns the slope that lays the ground under the mover again. It is level, with no height, if none is needed.
func restateGround(w *sim.World, frame *sim.Frame) sim.Event {
	east, north := w.Gradient()
	slope := sim.SlopeEvent(0, float32(east), float32(north))
	height := w.Floor(float64(frame.Position[0]), float64(frame.Position[1]))
	raised := slope.WithHeight(float32(height))
	if w.Settings().HasPlatforms() || raised.Validate() != nil {
		return slope
	}
	if height == 0 && east == 0 && north == 0 {
		return slope
	}
	return raised
}

// shiftEvents presses Shift. If the run option has overridden it since, the option is changed around the press.
func shiftEvents(settings sim.Settings, holdKey motion.HoldKey) []sim.Event {
	press := sim.DownEvent(0, sim.Shift)
	runs := holdKey == motion.KeyRun
	if runs != settings.RunsByDefault() {
		return []sim.Event{press}
	}

	on := sim.SetEvent(0, sim.RunByDefault.ToWord("on"))
	off := sim.SetEvent(0, sim.RunByDefault.ToWord("off"))
	if runs {
		return []sim.Event{off, press, on}
	}
	return []sim.Event{on, press, off}
}

// directionPresses presses each axis's held keys, the oldest first.
func directionPresses(detail *sim.Detail) (events []sim.Event) {
	for _, keys := range detail.Keys {
		for _, cmd := range slices.Backward(keys) {
			for _, control := range sim.AllControls() {
				if control.Command() == cmd {
					events = append(events, sim.DownEvent(0, control))
				}
			}
		}
	}
	return events
}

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
