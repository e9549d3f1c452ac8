package deck

import (
	"slices"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// The bounds on what undo keeps. The latest step is always kept.
const (
	maxSteps      = 200
	maxKeptEvents = 2_000_000
)

type snapshot struct {
	scenario *scenario.Scenario
	tick     sim.Tick
}

type history struct {
	undo, redo []snapshot
	retyping   int // the edition that typing last made, so that a burst of it is one step
}

func (d *Deck) snapshot(s *scenario.Scenario) snapshot { return snapshot{s, d.Tick} }

func (h *history) remember(s snapshot) {
	h.undo, h.redo = append(h.undo, s), nil
	events := 0
	for i, kept := range slices.Backward(h.undo[:len(h.undo)-1]) {
		if events += len(kept.scenario.Events); events > maxKeptEvents || len(h.undo)-i > maxSteps {
			h.undo = slices.Delete(h.undo, 0, i+1)
			return
		}
	}
}

// CanUndo reports whether there is a step to go back to.
func (h *history) CanUndo() bool { return len(h.undo) > 0 }

// CanRedo reports whether there is a step to go forward to.
func (h *history) CanRedo() bool { return len(h.redo) > 0 }

// Undo goes back a step.
func (d *Deck) Undo() { d.travel(&d.undo, &d.redo) }

// Redo goes forward a step.
func (d *Deck) Redo() { d.travel(&d.redo, &d.undo) }

func (d *Deck) travel(from, to *[]snapshot) {
	if n := len(*from); n > 0 {
		step := (*from)[n-1]
		*from, *to = (*from)[:n-1], append(*to, d.snapshot(d.Tape.Scenario()))
		d.load(step.scenario, step.tick)
	}
}

// Replace swaps in another scenario, paused at a tick, as a step that can be undone.
func (d *Deck) Replace(s *scenario.Scenario, tick sim.Tick) {
	d.remember(d.snapshot(d.Tape.Scenario()))
	d.load(s, tick)
}

// Retype is Replace for text as it is typed: an unbroken run of it is one step.
func (d *Deck) Retype(s *scenario.Scenario) {
	if d.retyping == d.Edition && !d.recording {
		d.load(s, d.Tick)
	} else {
		d.Replace(s, d.Tick)
	}
	d.retyping = d.Edition
}

// Edit changes a copy of the scenario and plays that. A recording goes on.
func (d *Deck) Edit(change func(*scenario.Scenario)) {
	s, was := d.Tape.Scenario().Clone(), *d
	change(s)
	s.Sort()
	d.Replace(s, d.Tick)
	if was.recording && d.Tick == d.Tape.End && d.Tape.EventsUpTo(d.Tick) == len(s.Events) {
		d.recording, d.paused, d.scheduled, d.quiet = true, was.paused, was.scheduled, was.quiet
		if !d.World().Resting() {
			d.quiet = 0
		}
	}
}

// Set changes a setting from the playhead on. At tick 0, and for one that is fixed, it changes the initial value.
func (d *Deck) Set(c sim.Change) {
	switch {
	case d.World().Settings().Get(c.Setting()) == c:
	case c.Setting().Fixed() || d.Tick == 0:
		d.Edit(func(s *scenario.Scenario) {
			s.Settings = s.Settings.With(c)
			s.Events = slices.DeleteFunc(s.Events, func(e sim.Event) bool { return e.Tick == 0 && sets(e, c) })
		})
	case d.recording:
		d.record(sim.Event{Verb: sim.Set, Change: c})
	default:
		d.Edit(func(s *scenario.Scenario) {
			s.Events = slices.DeleteFunc(s.Events, func(e sim.Event) bool { return e.Tick == d.Tick && sets(e, c) })
			s.Events = append(s.Events, sim.Event{Tick: d.Tick, Verb: sim.Set, Change: c})
		})
	}
}

func sets(e sim.Event, c sim.Change) bool {
	return e.Verb == sim.Set && e.Change.Setting() == c.Setting()
}

// Trim cuts the run down to the marked range. The warning says how the result differs, if it does.
func (d *Deck) Trim() (warning string) {
	s, warning := d.Tape.Trim(d.Range.From, d.Range.To)
	d.Replace(s, d.Tick-d.Range.From)
	d.ClearRange()
	return warning
}

// Press is a bar on the timeline: a control held for some ticks, or any other single event.
type Press struct {
	Event sim.Event // the first
	Span  tape.Span
}

// PressOf finds the press that an event begins or ends.
func (d *Deck) PressOf(event int) (Press, bool) {
	events := d.Tape.Scenario().Events
	if event < 0 || event >= len(events) {
		return Press{}, false
	}
	for _, spans := range [][]tape.Span{d.Tape.Presses[events[event].Control], d.Tape.Commands} {
		if i := slices.IndexFunc(spans, func(s tape.Span) bool { return s.First == event || s.Last == event }); i >= 0 {
			span := spans[i]
			if span.Last != tape.NoEvent {
				span.To = events[span.Last].Tick // later than the bar's end, if a full stop cut that short
			}
			return Press{events[span.First], span}, true
		}
	}
	return Press{}, false
}

// AddPress holds a control for half a second. It returns the index of the new event.
func (d *Deck) AddPress(c sim.Control, at sim.Tick) int {
	none := tape.Span{First: tape.NoEvent, Last: tape.NoEvent}
	return d.Reshape(Press{sim.Event{Verb: sim.Down, Control: c}, none}, at, at+sim.Second/2)
}

// Reshape puts a press between two other ticks, and returns its first event's new index.
func (d *Deck) Reshape(p Press, from, to sim.Tick) int {
	first := p.Event
	first.Tick = min(max(from, 0), scenario.MaxTick)
	d.Seek(d.Tick)
	d.Edit(func(s *scenario.Scenario) {
		s.Events = append(without(s.Events, p.Span), first)
		last := first.Tick
		if first.Verb == sim.Down && to < tape.Open {
			last = min(max(to, first.Tick), scenario.MaxTick)
			s.Events = append(s.Events, sim.Event{Tick: last, Verb: sim.Up, Control: first.Control})
		}
		if last >= s.End {
			s.End = min(last+sim.Second, scenario.MaxTick)
		}
	})
	return slices.Index(d.Tape.Scenario().Events, first)
}

// Delete removes a press.
func (d *Deck) Delete(p Press) {
	d.Seek(d.Tick)
	d.Edit(func(s *scenario.Scenario) { s.Events = without(s.Events, p.Span) })
}

func without(events []sim.Event, press tape.Span) (kept []sim.Event) {
	for i, e := range events {
		if i != press.First && i != press.Last {
			kept = append(kept, e)
		}
	}
	return kept
}

// Follow makes the tape match a script that is still growing, and shows its end.
func (d *Deck) Follow(script sim.Script, end sim.Tick) {
	s := d.Tape.Scenario()
	known := len(s.Events)
	grown := s.Settings == script.Settings && known <= len(script.Events) && slices.Equal(s.Events, script.Events[:known])
	for i := known; grown && i < len(script.Events); i++ {
		grown = d.Tape.Append(script.Events[i]) == nil
	}
	watching := d.Tick >= s.End
	if s.End = max(s.End, end); grown {
		d.Tape.Extend(s.End)
	} else {
		s = s.Clone()
		s.Settings, s.Events = script.Settings, slices.Clone(script.Events)
		d.load(s, d.Tick)
	}
	if watching {
		d.Seek(d.Tape.End)
	}
}
