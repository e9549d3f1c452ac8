package deck

import (
	"fmt"
	"maps"
	"slices"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Press is a bar on the timeline: a control held for some ticks, or any other single event.
type Press struct {
	Event sim.Event // the first
	Span  tape.Span
}

// Placed says what became of a press that was added or moved.
type Placed struct {
	Index  int  // of its first event
	Joined bool // it met other presses of its control, and was merged with them
}

// PressOf finds the press that an event begins or ends.
func (d *Deck) PressOf(index int) (Press, bool) {
	events := d.Scenario().Events
	if index < 0 || index >= len(events) {
		return Press{}, false
	}
	for _, span := range slices.Concat(d.tape.Presses[events[index].Control], d.tape.Commands) {
		if span.First != index && span.Last != index {
			continue
		}
		if span.Last != tape.NoEvent {
			// A full stop ends the bar early, but the press lasts until its release.
			span.To = events[span.Last].Tick
		}
		return Press{Event: events[span.First], Span: span}, true
	}
	return Press{}, false
}

// IsHeld reports whether a press of a control covers a tick.
func (d *Deck) IsHeld(control sim.Control, tick sim.Tick) bool {
	return d.isHeldByAnother(control, tick, tape.NoEvent)
}

func (d *Deck) isHeldByAnother(control sim.Control, tick sim.Tick, ownFirstEvent int) bool {
	return slices.ContainsFunc(d.tape.Presses[control], func(bar tape.Span) bool {
		return bar.First != ownFirstEvent && bar.From <= tick && tick <= bar.To
	})
}

func errHeld(control sim.Control, tick sim.Tick) error {
	return fmt.Errorf("%v is already held at tick %d; drag the end of that press to change it", control, tick)
}

// AddPress holds a control for half a second, or until just before its next press.
func (d *Deck) AddPress(control sim.Control, at sim.Tick, onDone func(Placed)) error {
	if d.IsHeld(control, at) {
		return errHeld(control, at)
	}
	to := at + sim.Second/2
	for _, bar := range d.tape.Presses[control] {
		if bar.From > at {
			to = min(to, bar.From-1)
		}
	}
	press := Press{
		Event: sim.DownEvent(at, control),
		Span:  tape.Span{First: tape.NoEvent, Last: tape.NoEvent},
	}
	return d.Reshape(press, at, to, onDone)
}

// Reshape puts a press between two other ticks. Where it meets other presses of
// its control they become one, since a key that is down cannot be pressed again.
func (d *Deck) Reshape(press Press, from, to sim.Tick, onDone func(Placed)) error {
	first := press.Event
	from = min(max(from, 0), scenario.MaxTick)
	if to != tape.Open {
		to = min(max(to, from), scenario.MaxTick)
	}
	if first.Verb == sim.Tap && d.isHeldByAnother(first.Control, from, press.Span.First) {
		return errHeld(first.Control, from)
	}

	var met overlap
	if first.Verb == sim.Down {
		met = d.overlapOf(press, from, to)
		from, to = met.from, met.to
	}
	first.Tick = from

	d.Seek(d.tick)
	change := func(s *scenario.Scenario) {
		placePress(s, press.Span, first, to)
		s.Events = withoutEvents(s.Events, met.events)
	}
	d.Edit(change, func() {
		onDone(Placed{Index: slices.Index(d.Scenario().Events, first), Joined: met.presses > 0})
	})
	return nil
}

// overlap is a stretch that a press is to cover, with the events of the same control that lie in it.
type overlap struct {
	from, to sim.Tick
	presses  int
	events   map[int]bool // by index
}

func (d *Deck) overlapOf(press Press, from, to sim.Tick) overlap {
	control := press.Event.Control
	events := d.Scenario().Events
	met := overlap{from: from, to: to, events: map[int]bool{}}
	for _, bar := range d.tape.Presses[control] {
		switch {
		case bar.First == press.Span.First || bar.From > met.to:
			// It is the press itself, or comes later.
		case bar.To >= met.from:
			met.presses++
			met.from = min(met.from, bar.From)
			met.to = max(met.to, bar.To)
			met.events[bar.Last] = true
		case bar.Last != tape.NoEvent && events[bar.Last].Tick >= met.from:
			// A full stop ended this bar, and its release would now fall in or after the press.
			met.events[bar.Last] = true
		}
	}
	for i, e := range events {
		isKey := e.Verb == sim.Down || e.Verb == sim.Up || e.Verb == sim.Tap
		isOwn := i == press.Span.First || i == press.Span.Last
		if isKey && !isOwn && e.Control == control && e.Tick >= met.from && e.Tick <= met.to {
			met.events[i] = true
		}
	}
	return met
}

// placePress rewrites a press's events where they stand, so that one that has not moved keeps its order in its tick.
func placePress(s *scenario.Scenario, old tape.Span, first sim.Event, to sim.Tick) {
	put := func(index int, e sim.Event) {
		if index == tape.NoEvent {
			s.Events = append(s.Events, e)
		} else {
			s.Events[index] = e
		}
		if s.HasEnd && e.Tick >= s.End {
			s.End = min(e.Tick+sim.Second, scenario.MaxTick)
		}
	}
	put(old.First, first)
	if first.Verb == sim.Down && to != tape.Open {
		put(old.Last, sim.UpEvent(to, first.Control))
	}
}

// Delete removes a press.
func (d *Deck) Delete(press Press) {
	own := map[int]bool{press.Span.First: true, press.Span.Last: true}
	if press.Event.Verb == sim.Down {
		// A second "down" inside the press would otherwise become a new press.
		maps.Copy(own, d.repeatsWithin(press))
	}
	d.Seek(d.tick)
	d.Edit(func(s *scenario.Scenario) { s.Events = withoutEvents(s.Events, own) }, nil)
}

// repeatsWithin finds the events that press a control again while its bar goes on.
func (d *Deck) repeatsWithin(press Press) map[int]bool {
	control := press.Event.Control
	begins := map[int]bool{}
	for _, bar := range d.tape.Presses[control] {
		begins[bar.First] = true
	}
	repeats := map[int]bool{}
	for i, e := range d.Scenario().Events {
		within := i > press.Span.First && e.Tick <= press.Span.To
		if within && e.Verb == sim.Down && e.Control == control && !begins[i] {
			repeats[i] = true
		}
	}
	return repeats
}

func withoutEvents(events []sim.Event, indexes map[int]bool) []sim.Event {
	var kept []sim.Event
	for i, e := range events {
		if !indexes[i] {
			kept = append(kept, e)
		}
	}
	return kept
}
