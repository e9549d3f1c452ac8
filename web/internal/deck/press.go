package deck

import (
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

// AddPress holds a control for half a second. It returns the index of the new event.
func (d *Deck) AddPress(control sim.Control, at sim.Tick) int {
	press := Press{
		Event: sim.DownEvent(at, control),
		Span:  tape.Span{First: tape.NoEvent, Last: tape.NoEvent},
	}
	return d.Reshape(press, at, at+sim.Second/2)
}

// Reshape puts a press between two other ticks, and returns its first event's new index.
func (d *Deck) Reshape(press Press, from, to sim.Tick) int {
	first := press.Event
	first.Tick = min(max(from, 0), scenario.MaxTick)
	d.Seek(d.tick)
	d.Edit(func(s *scenario.Scenario) {
		s.Events = append(withoutPress(s.Events, press), first)
		lastTick := first.Tick
		if first.Verb == sim.Down && to < tape.Open {
			lastTick = min(max(to, first.Tick), scenario.MaxTick)
			s.Events = append(s.Events, sim.UpEvent(lastTick, first.Control))
		}
		if lastTick >= s.End {
			s.End = min(lastTick+sim.Second, scenario.MaxTick)
		}
	})
	return slices.Index(d.Scenario().Events, first)
}

// Delete removes a press.
func (d *Deck) Delete(press Press) {
	d.Seek(d.tick)
	d.Edit(func(s *scenario.Scenario) {
		s.Events = withoutPress(s.Events, press)
	})
}

func withoutPress(events []sim.Event, press Press) []sim.Event {
	var kept []sim.Event
	for i, e := range events {
		if i != press.Span.First && i != press.Span.Last {
			kept = append(kept, e)
		}
	}
	return kept
}
