package tape

import (
	"fmt"
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Trim returns the run from one tick to another as a scenario of its own. The
// warning, if there is one, says how it plays differently from the original.
func (t *Tape) Trim(from, to sim.Tick, onProgress progress.Func) (trimmed *scenario.Scenario, warning string, err error) {
	s := t.scenario.Clone()
	s.End = to - from
	s.HasEnd = true
	s.Events = trimList(s.Events, from, to, func(e *sim.Event) *sim.Tick { return &e.Tick })
	s.Expects = trimList(s.Expects, from, to, func(e *scenario.Expect) *sim.Tick { return &e.Tick })
	s.Marks = trimList(s.Marks, from, to, func(m *scenario.Mark) *sim.Tick { return &m.Tick })
	if from == 0 {
		return s, "", nil
	}

	before := t.At(from - 1)
	stance := before.Frame().Interp.Style
	s.Settings = before.Settings().With(sim.Stance.ToWord(stance.String()))
	s.Events = append(setupEvents(before), s.Events...)
	return s, t.firstDifference(s, from), nil
}

// trimList keeps the items within a range, and counts their ticks from its start.
func trimList[T any](items []T, from, to sim.Tick, tickOf func(*T) *sim.Tick) (kept []T) {
	for _, item := range items {
		tick := tickOf(&item)
		if *tick >= from && *tick <= to {
			*tick -= from
			kept = append(kept, item)
		}
	}
	return kept
}

// setupEvents returns the events, all at tick 0, that bring a new world close to w.
func setupEvents(w *sim.World) (events []sim.Event) {
	frame := w.Frame()
	detail := w.Detail(sim.Mover)
	held := w.Held()

	if w.Settings().HasPlatforms() { // on flat ground, one place is as good as another
		events = append(events, sim.TeleportEvent(0, frame.Position[0], frame.Position[1]))
	}
	if held.Has(sim.Shift) {
		events = append(events, sim.DownEvent(0, sim.Shift))
	}

	// A charge is a standing long jump only if it begins before the keys go down.
	if held.Has(sim.Jump) && frame.StandingLongJump {
		events = append(events, sim.DownEvent(0, sim.Jump))
	}
	events = append(events, directionPresses(&detail)...)
	if frame.Autorun {
		events = append(events, sim.TapEvent(0, sim.Autorun))
	}
	if held.Has(sim.Jump) && !frame.StandingLongJump {
		events = append(events, sim.DownEvent(0, sim.Jump))
	}

	// Something may have overridden the held keys.
	forward := frame.Interp.Forward
	switch {
	case detail.ServerControlled:
		events = append(events, sim.ServerEvent(0, forward).WithSpeed(frame.Interp.ForwardSpeed))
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

// How far a trimmed run may stray from its original without a warning.
const (
	fieldTolerance = 1e-3
	pathTolerance  = 0.25 // metres
)

// comparedFields lists what a trimmed run should share with its original.
func comparedFields() (fields []*field.Field) {
	const itemsOfEachList = 2
	paths := []string{
		"grounded", "ground_velocity", "state_velocity", "pending_motions", "jump_charge", "refusals", "autorun",
	}
	for _, f := range field.All(itemsOfEachList) {
		if slices.ContainsFunc(paths, f.Under) {
			fields = append(fields, f)
		}
	}
	return fields
}

// firstDifference says where the trimmed run first leaves the original, or returns "".
// Position and heading start afresh, so the paths are measured from the start of the range.
func (t *Tape) firstDifference(trimmed *scenario.Scenario, from sim.Tick) string {
	fields := comparedFields()
	originalStart := t.At(from).Frame()
	var original, trimmedStart sim.Frame

	for frame := range trimmed.Frames {
		if frame.Tick == 0 {
			trimmedStart = *frame
		}
		t.At(from + frame.Tick).View(&original)

		for _, f := range fields {
			was := f.Of(&original)
			now := f.Of(frame)
			if f.Gap(was, now) > fieldTolerance {
				return fmt.Sprintf("at tick %d, %s is %v where it was %v", frame.Tick, f.Path, now, was)
			}
		}

		wasRight, wasAhead := travelled(originalStart, &original)
		right, ahead := travelled(&trimmedStart, frame)
		distance := math.Hypot(right-wasRight, ahead-wasAhead)
		if distance > pathTolerance {
			return fmt.Sprintf("by tick %d the path is %.2f m from where it was", frame.Tick, distance)
		}
	}
	return ""
}

// travelled is the way from one frame to another, in metres to the right and ahead of the first.
func travelled(from, to *sim.Frame) (right, ahead float64) {
	way := to.Position.Sub(from.Position)
	return exact.Clockwise(float64(way[0]), float64(way[1]), -headingInRadians(from))
}
