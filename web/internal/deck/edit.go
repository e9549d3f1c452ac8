package deck

import (
	"reflect"
	"slices"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// MayEdit reports whether the run may change. If not, the user is told why.
func (d *Deck) MayEdit() bool {
	if !d.IsEditable() {
		d.owner.ExplainRefusal()
		return false
	}
	return true
}

// replay has the owner play a changed scenario, and then commits it. The clock is stopped meanwhile.
func (d *Deck) replay(s *scenario.Scenario, commit func(played *tape.Tape)) {
	d.replaying = s
	d.owner.Replay(s, func(played *tape.Tape) {
		if d.replaying != s {
			return // another run has been opened
		}
		d.replaying = nil
		missed := d.missedKeys
		d.missedKeys = false
		if played != nil {
			commit(played)
		}
		if missed && d.recording {
			d.matchHeldControls(d.physical)
		}
	})
}

// Edit changes a copy of the scenario and plays that. A recording goes on.
// If the edit is made, which may be later, onDone is then called. It may be nil.
func (d *Deck) Edit(change func(*scenario.Scenario), onDone func()) {
	if onDone == nil {
		onDone = func() {}
	}
	s := d.Scenario().Clone()
	change(s)
	s.Sort()
	if playsTheSame(s, d.Scenario()) {
		onDone()
		return
	}
	if !d.MayEdit() {
		return
	}
	d.replay(s, func(played *tape.Tape) {
		d.beginStep(wholeRun, noGesture)
		d.reportLargeCut(ByEditing, played)
		d.loadAndRecordOn(played, d.tick)
		onDone()
	})
}

// playsTheSame compares all that an edit can change.
func playsTheSame(a, b *scenario.Scenario) bool {
	return a.Rules == b.Rules &&
		a.Settings == b.Settings &&
		a.Table == b.Table &&
		a.HasEnd == b.HasEnd &&
		reflect.DeepEqual(a.Compare, b.Compare) &&
		slices.Equal(a.Targets, b.Targets) &&
		slices.Equal(a.Events, b.Events) &&
		slices.Equal(a.Expects, b.Expects)
}

// loadAndRecordOn is load for a change that leaves a recording going, or paused, as it was.
func (d *Deck) loadAndRecordOn(played *tape.Tape, tick sim.Tick) {
	before := d.recorder
	wasPaused := d.paused
	d.load(Run{Tape: played, Text: d.text}, tick)
	if !before.recording || !d.atEnd() {
		return
	}
	d.recording = true
	d.paused = wasPaused
	d.plan = before.plan
	d.restedFor = before.restedFor
	if !d.World().Resting() {
		d.restedFor = 0
	}
}

// atEnd reports whether nothing comes after the playhead.
func (d *Deck) atEnd() bool {
	return d.tick == d.tape.End && d.tape.EventsUpTo(d.tick) == len(d.Scenario().Events)
}

// SetTitle changes the title. An unbroken burst of typing is one step.
func (d *Deck) SetTitle(title string) {
	if d.MayEdit() {
		d.beginStep(description, typingTitle)
		d.tape.Annotate(title, d.Scenario().Note)
	}
}

// SetNote changes the note. An unbroken burst of typing is one step.
func (d *Deck) SetNote(note string) {
	if d.MayEdit() {
		d.beginStep(description, typingNote)
		d.tape.Annotate(d.Scenario().Title, note)
	}
}

// SetLesson changes the lines of the run's lesson, and reports whether it could.
// Changes are one step until EndGesture.
func (d *Deck) SetLesson(lesson string) bool {
	if !d.MayEdit() {
		return false
	}
	d.beginStep(description, typingLesson)
	d.tape.SetLesson(lesson)
	return true
}

// Set changes a setting from the playhead on. At tick 0, and for one that is fixed, it changes the initial value.
func (d *Deck) Set(change sim.Change) {
	d.owner.BeforePlay()
	setting := change.Setting()
	switch {
	case d.World().Settings().Get(setting) == change:
		// It has that value already.
	case setting.Fixed() || d.tick == 0:
		d.Edit(func(s *scenario.Scenario) {
			s.Events = slices.DeleteFunc(s.Events, func(e sim.Event) bool { return e.Tick == 0 && isSet(e, setting) })
			s.Settings = s.Settings.With(change)
		}, nil)
	default:
		d.Insert(sim.SetEvent(d.tick, change), func(e sim.Event) bool { return isSet(e, setting) })
	}
}

// SetSlope changes the ground from the playhead on, to rise so much per metre east and north.
func (d *Deck) SetSlope(east, north float32) {
	d.owner.BeforePlay()
	slope := sim.SlopeEvent(0, east, north)
	isSlope := func(e sim.Event) bool { return e.Verb == sim.Slope }
	if d.tick > 0 {
		d.Insert(slope, isSlope)
		return
	}
	d.Edit(func(s *scenario.Scenario) {
		s.Events = slices.DeleteFunc(s.Events, func(e sim.Event) bool { return e.Tick == 0 && isSlope(e) })
		if east != 0 || north != 0 {
			s.Events = append(s.Events, slope)
		}
	}, nil)
}

func isSet(e sim.Event, setting sim.Setting) bool {
	return e.Verb == sim.Set && e.Change.Setting() == setting
}

// IsEditable is MayEdit that does not tell the user.
func (d *Deck) IsEditable() bool { return d.owner.IsEditable() && d.replaying == nil }

// Follow makes the tape match a script that is still growing. That is not an edit, and
// cannot be undone. A playhead at the end stays at the end. The deck must be editable.
// If it succeeds, which may be later, onDone is then called.
func (d *Deck) Follow(script sim.Script, end sim.Tick, onDone func()) {
	tick := d.tick
	end = max(end, d.tape.End)
	if tick == d.tape.End {
		tick = end
	}
	if d.growTo(script, end) {
		if tick != d.tick {
			d.Seek(tick)
		}
		onDone()
		return
	}

	s := d.Scenario().Clone()
	s.Settings = script.Settings
	s.Targets = slices.Clone(script.Targets)
	s.Events = slices.Clone(script.Events)
	s.End = end
	d.replay(s, func(played *tape.Tape) {
		d.load(Run{Tape: played, Text: d.text}, tick)
		d.Seek(tick)
		onDone()
	})
}

// growTo adds what a script has beyond the tape. It reports false if the
// script differs in any other way, or has grown by more than can be played at once.
func (d *Deck) growTo(script sim.Script, end sim.Tick) bool {
	const mostTicks, mostEvents = 30 * sim.Second, 200
	s := d.Scenario()
	known := len(s.Events)
	if s.Settings != script.Settings || known > len(script.Events) || !slices.Equal(s.Events, script.Events[:known]) {
		return false
	}
	if !slices.Equal(s.Targets, script.Targets) {
		return false
	}
	if end-d.tape.End > mostTicks || len(script.Events)-known > mostEvents {
		return false
	}
	for _, e := range script.Events[known:] {
		if err := d.tape.Append(e); err != nil {
			return false
		}
	}
	d.tape.Extend(end)
	return true
}
