package deck

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/source"
)

// Shift is both the character's walk key and a part of the page's own shortcuts. Which one is meant
// shows only afterwards, so it is recorded at once, and taken back if the page turns out to use it.

// looseShift is a press of Shift that is the last thing recorded, with what it takes to take it back.
type looseShift struct {
	tick     sim.Tick
	wasStill bool // the clock was not running
	history  history
	text     *source.Text
}

func (d *Deck) pressShift() {
	d.physical = d.physical.With(sim.Shift, true)
	if !d.recording || !d.owner.IsEditable() {
		return
	}
	before := &looseShift{tick: d.tick, wasStill: !d.Running(), history: d.history.clone(), text: d.text}
	d.record(sim.DownEvent(d.tick, sim.Shift))
	if d.recording && d.replaying == nil {
		d.looseShift = before
	}
}

// TakeBackIdleShift is TakeBackShift for a shortcut that needs no Shift, which may also be pressed in mid-walk.
func (d *Deck) TakeBackIdleShift() {
	if d.looseShift != nil && d.looseShift.wasStill {
		d.TakeBackShift()
	}
}

// TakeBackShift says that the Shift that is down was meant for the page.
// If the character has been moving under it for a while, it was meant for both, and stays.
func (d *Deck) TakeBackShift() {
	const aMoment = 2 * sim.Second
	loose := d.looseShift
	if loose == nil || d.replaying != nil || !loose.wasStill && d.tick-loose.tick > aMoment {
		return
	}
	d.physical = d.physical.With(sim.Shift, false)

	s := d.Scenario().Clone()
	s.Events = s.Events[:len(s.Events)-1]
	if loose.wasStill {
		s.End = loose.tick // the clock ran only because of the Shift
	}
	d.replay(s, func(played *tape.Tape) {
		d.history = loose.history
		d.text = loose.text
		if loose.wasStill {
			d.restedFor = restBeforeStopping
		}
		d.loadAndRecordOn(played, d.tick)
	})
}
