package deck

import (
	"slices"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Replace swaps in another scenario, paused at a tick, as a step that can be undone.
func (d *Deck) Replace(s *scenario.Scenario, tick sim.Tick) {
	d.history.remember(d.snapshot())
	d.load(s, tick)
}

// Retype is Replace for text as it is typed: an unbroken burst of typing is one step.
func (d *Deck) Retype(s *scenario.Scenario) {
	if d.history.retyping == d.edition && !d.recording {
		d.load(s, d.tick)
	} else {
		d.Replace(s, d.tick)
	}
	d.history.retyping = d.edition
}

// Edit changes a copy of the scenario and plays that. A recording goes on.
func (d *Deck) Edit(change func(*scenario.Scenario)) {
	s := d.Scenario().Clone()
	change(s)
	s.Sort()

	before := d.recorder
	wasPaused := d.paused
	d.Replace(s, d.tick)
	if before.recording && d.atEnd() {
		d.recorder = before
		d.paused = wasPaused
		if !d.World().Resting() {
			d.restedFor = 0
		}
	}
}

// atEnd reports whether nothing comes after the playhead.
func (d *Deck) atEnd() bool {
	return d.tick == d.tape.End && d.tape.EventsUpTo(d.tick) == len(d.Scenario().Events)
}

// SetTitle changes the title.
func (d *Deck) SetTitle(title string) { d.tape.Annotate(title, d.Scenario().Note) }

// SetNote changes the note.
func (d *Deck) SetNote(note string) { d.tape.Annotate(d.Scenario().Title, note) }

// Set changes a setting from the playhead on. At tick 0, and for one that is fixed, it changes the initial value.
func (d *Deck) Set(change sim.Change) {
	setting := change.Setting()
	switch {
	case d.World().Settings().Get(setting) == change:
		// It has that value already.
	case setting.Fixed() || d.tick == 0:
		d.Edit(func(s *scenario.Scenario) {
			removeSetEvents(s, setting, 0)
			s.Settings = s.Settings.With(change)
		})
	case d.recording:
		d.record(sim.SetEvent(d.tick, change))
	default:
		d.Edit(func(s *scenario.Scenario) {
			removeSetEvents(s, setting, d.tick)
			s.Events = append(s.Events, sim.SetEvent(d.tick, change))
		})
	}
}

func removeSetEvents(s *scenario.Scenario, setting sim.Setting, tick sim.Tick) {
	s.Events = slices.DeleteFunc(s.Events, func(e sim.Event) bool {
		return e.Tick == tick && e.Verb == sim.Set && e.Change.Setting() == setting
	})
}

// Trim cuts the run down to the marked range. The warning says how the result differs, if it does.
func (d *Deck) Trim() (warning string) {
	trimmed, warning, _ := d.tape.Trim(d.marked.From, d.marked.To, nil)
	d.Replace(trimmed, d.tick-d.marked.From)
	d.ClearRange()
	return warning
}

// Follow makes the tape match a script that is still growing. A playhead at the end stays at the end.
func (d *Deck) Follow(script sim.Script, end sim.Tick) {
	wasAtEnd := d.tick >= d.tape.End
	end = max(end, d.tape.End)
	if d.appendNewEvents(script) {
		d.tape.Extend(end)
	} else {
		s := d.Scenario().Clone()
		s.Settings = script.Settings
		s.Events = slices.Clone(script.Events)
		s.End = end
		d.load(s, d.tick)
	}
	if wasAtEnd {
		d.Seek(d.tape.End)
	}
}

// appendNewEvents adds the events that a script has beyond the tape's.
// It reports false if the script differs in any other way.
func (d *Deck) appendNewEvents(script sim.Script) bool {
	s := d.Scenario()
	known := len(s.Events)
	if s.Settings != script.Settings || known > len(script.Events) || !slices.Equal(s.Events, script.Events[:known]) {
		return false
	}
	for _, e := range script.Events[known:] {
		if err := d.tape.Append(e); err != nil {
			return false
		}
	}
	return true
}
