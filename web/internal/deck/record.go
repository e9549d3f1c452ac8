package deck

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// restBeforeStopping is how long a recording's clock runs on after everything has come to rest.
const restBeforeStopping = sim.Second

type recorder struct {
	recording      bool         // the playhead is at the end, which moves with it
	restedFor      sim.Tick     // how long everything has been at rest
	physical       sim.Controls // really held, whatever the tape says
	turnAsked      float32      // degrees clockwise that the mouse has still to turn
	plan           Plan         // may be nil
	missedKeys     bool         // a key went up or down while an edit was being replayed
	undecidedShift *undecidedShift
}

// Recording reports whether input is being appended as the clock runs.
func (d *Deck) Recording() bool { return d.recording }

// Physical is the set of controls that are really held.
func (d *Deck) Physical() sim.Controls { return d.physical }

// Press handles a control going down. Any but Shift takes over from the playhead.
func (d *Deck) Press(control sim.Control) {
	if d.physical.Has(control) {
		return
	}
	d.owner.BeforePlay()
	if control == sim.Shift {
		d.pressShift()
		return
	}
	if !d.MayEdit() {
		return
	}
	// If the tape holds this control too, it is released first, so that the press is always a new one.
	heldBefore := d.physical
	d.physical = d.physical.With(control, true)
	d.takeOver(heldBefore, func() {
		d.record(sim.DownEvent(d.tick, control))
	})
}

// Release handles a control coming up.
func (d *Deck) Release(control sim.Control) {
	if !d.physical.Has(control) {
		return
	}
	d.physical = d.physical.With(control, false)
	if control != sim.Shift || d.World().Held().Has(sim.Shift) {
		d.record(sim.UpEvent(d.tick, control))
	}
}

// Blur handles the loss of the keyboard, after which no release will arrive.
func (d *Deck) Blur() {
	d.turnAsked = 0
	if d.physical == 0 {
		return
	}
	d.physical = 0
	d.record(sim.Event{Verb: sim.Blur})
}

// takeOver starts recording at the playhead, with some controls held, and then calls onRecording.
// What came after the playhead is dropped, which can be undone.
func (d *Deck) takeOver(held sim.Controls, onRecording func()) {
	start := func() {
		if !d.recording {
			d.recording = true
			d.looping = false
			d.turnAsked = 0
			d.matchHeldControls(held)
		}
		d.paused = false
		onRecording()
	}
	if d.recording {
		start()
		return
	}
	d.EndGesture()
	if d.atEnd() {
		start()
		return
	}
	d.replay(d.upToPlayhead(), func(played *tape.Tape) {
		d.beginStep(wholeRun, recordingKeys)
		if d.losesAnything(played) {
			d.owner.OnCut(d.cutTo(ByTakingOver, played))
		}
		d.load(Run{Tape: played, Text: d.Text().WithExpectsAsComments(played.End)}, played.End)
		d.recording = false // an empty run would count as recording already
		start()
	})
}

// upToPlayhead is the scenario without all that comes after the playhead.
func (d *Deck) upToPlayhead() *scenario.Scenario {
	s := d.Scenario().Clone()
	s.Events = s.Events[:d.tape.EventsUpTo(d.tick)]
	s.Expects = slices.DeleteFunc(s.Expects, func(e scenario.Expect) bool {
		return e.Tick > d.tick
	})
	s.End = d.tick
	s.HasEnd = true
	return s
}

// losesAnything reports whether the run has more after a shorter one's end than standing still.
func (d *Deck) losesAnything(shorter *tape.Tape) bool {
	whole, start := d.Scenario(), shorter.Scenario()
	return len(whole.Events) > len(start.Events) ||
		len(whole.Expects) > len(start.Expects) ||
		!standsStill(shorter.At(shorter.End).Frame())
}

// matchHeldControls records a release for each control that the tape holds and the user does not.
func (d *Deck) matchHeldControls(byUser sim.Controls) {
	onTape := d.World().Held()
	for _, control := range sim.AllControls() {
		if onTape.Has(control) && !byUser.Has(control) {
			d.record(sim.UpEvent(d.tick, control))
		}
	}
	if byUser.Has(sim.Shift) && !onTape.Has(sim.Shift) {
		d.record(sim.DownEvent(d.tick, sim.Shift))
	}
}

// record applies an event at once, in the present tick.
func (d *Deck) record(e sim.Event) {
	if d.replaying != nil {
		d.missedKeys = true
		return
	}
	if !d.recording {
		return
	}
	s := d.Scenario()
	if len(s.Events)+len(s.Expects)+len(s.Marks) >= scenario.MaxEvents {
		d.stopAtLimit(fmt.Sprintf("%d events", scenario.MaxEvents))
		return
	}

	d.beginRecordingStep()
	e.Tick = d.tick
	if err := d.tape.Append(e); err != nil {
		panic(err) // it cannot be too early: while recording, the playhead is at the end
	}
	d.restedFor = 0
	d.undecidedShift = nil
	d.owner.OnRecord(d.World())
}

func (d *Deck) recordStep() {
	if d.tick >= scenario.MaxTick {
		d.stopAtLimit("4 hours")
		return
	}
	d.recordMouse()
	if !d.recording {
		return // that event met the limit
	}
	d.tick++
	d.tape.Extend(d.tick)
	if d.World().Resting() && !d.hasPlan() {
		d.restedFor++
	} else {
		d.restedFor = 0
	}
	d.owner.OnRecord(d.World())
	d.recordPlanned()
}

func (d *Deck) stopAtLimit(limit string) {
	d.Seek(d.tick)
	d.plan = nil
	d.owner.OnLimit(fmt.Errorf("the recording has reached the limit of %s; trim it, or start a new one", limit))
}

// Plan gives events to record as the clock runs, such as a server's answers.
type Plan interface {
	// Next returns those that are due. It is called again once they have been recorded.
	Next(*sim.World) []sim.Event
	IsOver() bool
}

// Issue takes over and records an event.
func (d *Deck) Issue(e sim.Event) {
	d.owner.BeforePlay()
	if d.MayEdit() {
		d.takeOver(d.physical, func() { d.record(e) })
	}
}

// TakeOver starts recording at the playhead.
func (d *Deck) TakeOver() {
	d.owner.BeforePlay()
	if d.MayEdit() {
		d.takeOver(d.physical, func() { d.restedFor = 0 })
	}
}

// Begin takes over and records a plan, in place of any that is under way.
func (d *Deck) Begin(plan Plan) {
	d.owner.BeforePlay()
	if !d.MayEdit() {
		return
	}
	d.takeOver(d.physical, func() {
		d.plan = plan
		d.restedFor = 0
		d.recordPlanned()
	})
}

// WorldToPlay is World for a caller who is about to choose an event by it. The owner may first open another run.
func (d *Deck) WorldToPlay() *sim.World {
	d.owner.BeforePlay()
	return d.World()
}

// hasPlan reports whether more events are to come by themselves.
func (d *Deck) hasPlan() bool { return d.plan != nil && !d.plan.IsOver() }

func (d *Deck) recordPlanned() {
	for d.hasPlan() {
		due := d.plan.Next(d.World())
		if len(due) == 0 {
			return
		}
		for _, e := range due {
			d.record(e)
		}
	}
}

// Insert adds an event at the playhead, and keeps all that comes after. Any in that tick which it replaces go.
func (d *Deck) Insert(e sim.Event, replaces func(sim.Event) bool) {
	e.Tick = d.tick
	if d.recording {
		if d.MayEdit() {
			d.record(e)
		}
		return
	}
	d.Edit(func(s *scenario.Scenario) {
		s.Events = slices.DeleteFunc(s.Events, func(old sim.Event) bool { return old.Tick == e.Tick && replaces(old) })
		s.Events = append(s.Events, e)
	}, nil)
}
