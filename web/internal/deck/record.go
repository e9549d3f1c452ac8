package deck

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// restBeforeStopping is how long a recording's clock runs on after everything has come to rest.
const restBeforeStopping = sim.Second

type recorder struct {
	recording bool         // the playhead is at the end, which moves with it
	restedFor sim.Tick     // how long everything has been at rest
	physical  sim.Controls // really held, whatever the tape says
	scheduled []sim.Event  // to be recorded as the clock reaches them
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
	if control != sim.Shift {
		// This comes before the control counts as held, so that the press is always a new one.
		d.takeOver()
	}
	d.physical = d.physical.With(control, true)
	d.record(sim.DownEvent(d.tick, control))
}

// Release handles a control coming up.
func (d *Deck) Release(control sim.Control) {
	if !d.physical.Has(control) {
		return
	}
	d.physical = d.physical.With(control, false)
	d.record(sim.UpEvent(d.tick, control))
}

// Blur handles the loss of the keyboard, after which no release will arrive.
func (d *Deck) Blur() {
	if d.physical == 0 {
		return
	}
	d.physical = 0
	d.record(sim.Event{Verb: sim.Blur})
}

// Issue takes over and records events. Each one's Tick is its delay from now.
func (d *Deck) Issue(events ...sim.Event) {
	d.takeOver()
	for _, e := range events {
		e.Tick += d.tick
		d.scheduled = append(d.scheduled, e)
	}
	slices.SortStableFunc(d.scheduled, func(a, b sim.Event) int {
		return cmp.Compare(a.Tick, b.Tick)
	})
	d.recordScheduled()
}

// Escape cancels a jump's charge, or else makes a full stop if the body is moving.
func (d *Deck) Escape() {
	if !d.recording {
		return
	}
	world := d.World()
	if world.Detail(sim.Mover).Charging {
		d.Issue(sim.Event{Verb: sim.CancelJump})
	} else if !standsStill(world.Frame()) {
		d.Issue(sim.Event{Verb: sim.Halt})
	}
}

func standsStill(frame *sim.Frame) bool {
	state := frame.Interp
	return frame.Grounded &&
		state.Forward == motion.Ready &&
		state.Sidestep == motion.NoCommand &&
		state.Turn == motion.NoCommand
}

// takeOver starts recording at the playhead. What came after it is dropped, which can be undone.
func (d *Deck) takeOver() {
	if !d.recording {
		d.history.remember(d.snapshot())
		if !d.atEnd() {
			d.load(d.upToPlayhead(), d.tick)
		}
		d.recording = true
		d.looping = false
		d.matchHeldControls()
	}
	d.paused = false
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

// matchHeldControls records what it takes for the tape to hold just what the user is holding.
func (d *Deck) matchHeldControls() {
	held := d.World().Held()
	for _, control := range sim.AllControls() {
		if held.Has(control) && !d.physical.Has(control) {
			d.record(sim.UpEvent(d.tick, control))
		}
	}
	if d.physical.Has(sim.Shift) && !held.Has(sim.Shift) {
		d.record(sim.DownEvent(d.tick, sim.Shift))
	}
}

// record applies an event at once, in the present tick.
func (d *Deck) record(e sim.Event) {
	if !d.recording {
		return
	}
	s := d.Scenario()
	if len(s.Events)+len(s.Expects)+len(s.Marks) >= scenario.MaxEvents {
		d.stopAtLimit(fmt.Sprintf("%d events", scenario.MaxEvents))
		return
	}
	e.Tick = d.tick
	if err := d.tape.Append(e); err != nil {
		panic(err) // it cannot be too early: while recording, the playhead is at the end
	}
	d.restedFor = 0
	d.history.redo = nil
	d.reportRecorded()
}

func (d *Deck) recordScheduled() {
	for len(d.scheduled) > 0 && d.scheduled[0].Tick <= d.tick {
		e := d.scheduled[0]
		d.scheduled = d.scheduled[1:]
		d.record(e)
	}
}

func (d *Deck) recordStep() {
	if d.tick >= scenario.MaxTick {
		d.stopAtLimit("4 hours")
		return
	}
	d.tick++
	d.tape.Extend(d.tick)
	if d.World().Resting() && len(d.scheduled) == 0 {
		d.restedFor++
	} else {
		d.restedFor = 0
	}
	d.reportRecorded()
	d.recordScheduled()
}

func (d *Deck) reportRecorded() {
	if d.hooks.OnRecord != nil {
		d.hooks.OnRecord(d.World())
	}
}

func (d *Deck) stopAtLimit(limit string) {
	d.Seek(d.tick)
	if d.hooks.OnLimit != nil {
		d.hooks.OnLimit(fmt.Errorf("the recording has reached the limit of %s; trim it, or start a new one", limit))
	}
}
