package deck

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Physical is the set of controls that are really held.
func (d *Deck) Physical() sim.Controls { return d.physical }

// Press handles a control going down. Any but Shift takes over from the playhead.
func (d *Deck) Press(c sim.Control) {
	if d.physical.Has(c) {
		return
	}
	if c != sim.Shift {
		d.takeOver() // before the control counts as held, so that the press is always a fresh edge
	}
	d.physical = d.physical.With(c, true)
	d.record(sim.Event{Verb: sim.Down, Control: c})
}

// Release handles a control coming up.
func (d *Deck) Release(c sim.Control) {
	if d.physical.Has(c) {
		d.physical = d.physical.With(c, false)
		d.record(sim.Event{Verb: sim.Up, Control: c})
	}
}

// Blur handles the loss of the keyboard, after which no release will be heard.
func (d *Deck) Blur() {
	if d.physical != 0 {
		d.physical = 0
		d.record(sim.Event{Verb: sim.Blur})
	}
}

// Issue takes over and records events. Each one's Tick is its delay from now.
func (d *Deck) Issue(events ...sim.Event) {
	d.takeOver()
	for _, e := range events {
		e.Tick += d.Tick
		d.scheduled = append(d.scheduled, e)
	}
	slices.SortStableFunc(d.scheduled, func(a, b sim.Event) int { return int(a.Tick - b.Tick) })
	d.recordScheduled()
}

// Escape cancels a charge, or else makes a full stop if the body is moving.
func (d *Deck) Escape() {
	switch w := d.World(); {
	case !d.recording:
	case w.Detail(sim.Mover).Charging:
		d.Issue(sim.Event{Verb: sim.CancelJump})
	case !standsStill(w.Frame()):
		d.Issue(sim.Event{Verb: sim.Halt})
	}
}

func standsStill(f *sim.Frame) bool {
	return f.Grounded && f.Interp.Forward == motion.Ready && f.Interp.Sidestep == motion.NoCommand && f.Interp.Turn == motion.NoCommand
}

// takeOver starts recording at the playhead. What came after it is dropped, and can be undone.
func (d *Deck) takeOver() {
	if !d.recording {
		s := d.Tape.Scenario().Clone()
		d.remember(d.snapshot(s.Clone()))
		if d.Tick < d.Tape.End || d.Tape.EventsUpTo(d.Tick) < len(s.Events) {
			s.Events = s.Events[:d.Tape.EventsUpTo(d.Tick)]
			s.Expects = slices.DeleteFunc(s.Expects, func(e scenario.Expect) bool { return e.Tick > d.Tick })
			s.End, s.HasEnd = d.Tick, true
			d.load(s, d.Tick)
		}
		d.recording, d.Looping = true, false
		d.releaseUnheld()
	}
	d.paused = false
}

// releaseUnheld makes the tape agree with the hands.
func (d *Deck) releaseUnheld() {
	held := d.World().Held()
	for _, c := range sim.AllControls() {
		if held.Has(c) && !d.physical.Has(c) {
			d.record(sim.Event{Verb: sim.Up, Control: c})
		}
	}
	if d.physical.Has(sim.Shift) && !held.Has(sim.Shift) {
		d.record(sim.Event{Verb: sim.Down, Control: sim.Shift})
	}
}

// record applies an event at once, in the present tick.
func (d *Deck) record(e sim.Event) {
	if !d.recording {
		return
	}
	s := d.Tape.Scenario()
	if len(s.Events)+len(s.Expects)+len(s.Marks) >= scenario.MaxEvents {
		d.stopAtLimit(fmt.Sprintf("%d events", scenario.MaxEvents))
		return
	}
	e.Tick = d.Tick
	if err := d.Tape.Append(e); err != nil {
		panic(err) // while recording, the playhead is at the end
	}
	d.quiet, d.redo = 0, nil
	d.OnLive(d.World())
}

func (d *Deck) recordScheduled() {
	for len(d.scheduled) > 0 && d.scheduled[0].Tick <= d.Tick {
		e := d.scheduled[0]
		d.scheduled = d.scheduled[1:]
		d.record(e)
	}
}

func (d *Deck) recordStep() {
	if d.Tick >= scenario.MaxTick {
		d.stopAtLimit("4 hours")
		return
	}
	d.Tick++
	d.Tape.Extend(d.Tick)
	if d.quiet++; !d.World().Resting() || len(d.scheduled) > 0 {
		d.quiet = 0
	}
	d.OnLive(d.World())
	d.recordScheduled()
}

func (d *Deck) stopAtLimit(limit string) {
	d.Seek(d.Tick)
	d.OnLimit(fmt.Errorf("the recording has reached the limit of %s; trim it, or start a new one", limit))
}
