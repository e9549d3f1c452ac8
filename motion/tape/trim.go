package tape

import (
	"fmt"
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Trim returns the run from one tick to another as a scenario of its own. The
// warning, if there is one, says how it plays differently from the original.
func (t *Tape) Trim(from, to sim.Tick) (trimmed *scenario.Scenario, warning string) {
	s := t.scenario.Clone()
	s.End, s.HasEnd = to-from, true
	s.Events = shifted(s.Events, from, to, func(e *sim.Event) *sim.Tick { return &e.Tick })
	s.Expects = shifted(s.Expects, from, to, func(e *scenario.Expect) *sim.Tick { return &e.Tick })
	s.Marks = shifted(s.Marks, from, to, func(m *scenario.Mark) *sim.Tick { return &m.Tick })
	if from == 0 {
		return s, ""
	}
	w := t.At(from - 1)
	s.Settings = w.Settings().With(sim.Stance.ToWord(w.Frame().Interp.Style.String()))
	s.Events = append(restate(w), s.Events...)
	return s, t.departure(s, from)
}

func shifted[T any](items []T, from, to sim.Tick, tickOf func(*T) *sim.Tick) (kept []T) {
	for _, item := range items {
		if tick := tickOf(&item); *tick >= from && *tick <= to {
			*tick -= from
			kept = append(kept, item)
		}
	}
	return kept
}

// restate returns the events that bring a fresh world close to w.
func restate(w *sim.World) (events []sim.Event) {
	f, d, held := w.Frame(), w.Detail(sim.Mover), w.Held()
	add := func(when bool, e sim.Event) {
		if when {
			events = append(events, e)
		}
	}
	add(w.Settings().Get(sim.Terrain).Value() != "flat", sim.Event{Verb: sim.Teleport, X: f.Position[0], Y: f.Position[1]})
	add(held.Has(sim.Shift), sim.Event{Verb: sim.Down, Control: sim.Shift})
	add(held.Has(sim.Jump) && f.StandingLongJump, sim.Event{Verb: sim.Down, Control: sim.Jump})
	for _, list := range d.Keys {
		for _, command := range slices.Backward(list) {
			for _, c := range sim.AllControls() {
				add(c.Command() == command, sim.Event{Verb: sim.Down, Control: c})
			}
		}
	}
	add(f.Autorun, sim.Event{Verb: sim.Tap, Control: sim.Autorun})
	add(held.Has(sim.Jump) && !f.StandingLongJump, sim.Event{Verb: sim.Down, Control: sim.Jump})
	switch forward := f.Interp.Forward; {
	case d.ServerControlled:
		add(true, sim.Event{Verb: sim.Server, Command: forward, Speed: f.Interp.ForwardSpeed})
	case d.Transient && forward != motion.Ready:
		add(true, sim.Event{Verb: sim.Do, Command: forward, Speed: 1})
	case forward == motion.Ready && len(d.Keys[0]) > 0:
		add(true, sim.Event{Verb: sim.Tap, Control: sim.Stop})
	}
	add(!d.InWorld, sim.Event{Verb: sim.ExitWorld})
	return events
}

// departure finds the first way in which the trimmed run leaves the original.
// Position and heading start afresh, so they are compared from the start of the range.
func (t *Tape) departure(trimmed *scenario.Scenario, from sim.Tick) string {
	fields := slices.DeleteFunc(field.All(2), func(f *field.Field) bool {
		return !slices.ContainsFunc([]string{"grounded", "ground_velocity", "state_velocity", "pending_motions", "jump_charge", "refusals", "autorun"}, f.Under)
	})
	was, start := new(sim.Frame), t.At(from).Frame()
	var newStart *sim.Frame
	for now := range trimmed.Frames {
		if t.At(from + now.Tick).View(was); newStart == nil {
			newStart = new(*now)
		}
		for _, f := range fields {
			if a, b := f.Of(was), f.Of(now); f.Gap(a, b) > 1e-3 {
				return fmt.Sprintf("at tick %d, %s is %v where it was %v", now.Tick, f.Path, b, a)
			}
		}
		oldX, oldY := travelled(start, was)
		if x, y := travelled(newStart, now); math.Hypot(x-oldX, y-oldY) > 0.25 {
			return fmt.Sprintf("by tick %d the path is %.2f m from where it was", now.Tick, math.Hypot(x-oldX, y-oldY))
		}
	}
	return ""
}

// travelled is the way from one frame to another, to the right and ahead of the first.
func travelled(from, to *sim.Frame) (right, ahead float64) {
	way := to.Position.Sub(from.Position)
	return exact.Clockwise(float64(way[0]), float64(way[1]), -float64(from.Heading)*math.Pi/180)
}
