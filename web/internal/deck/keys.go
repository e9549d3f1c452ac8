package deck

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/source"
)

// Escape cancels a jump's charge, or else makes a full stop unless the character is standing still.
// It reports whether it did either; if not, the key is the page's.
//
// Unlike a movement key it never takes over or ends a pause: someone who is only looking at a run
// presses it to close things, and would lose the rest of the run.
func (d *Deck) Escape() bool {
	if !d.recording || d.paused || d.replaying != nil {
		return false
	}

	world := d.World()
	switch {
	case world.Detail(sim.Mover).Charging:
		d.Issue(sim.Event{Verb: sim.CancelJump})
	case !standsStill(world.Frame()):
		d.Issue(sim.Event{Verb: sim.Halt})
	default:
		return false
	}
	return true
}

// standsStill is retail's is_standing_still. It is false in the air and in a posture, and true during an emote.
func standsStill(frame *sim.Frame) bool {
	state := frame.Interp
	return frame.Grounded &&
		state.Forward == motion.Ready &&
		state.Sidestep == motion.NoCommand &&
		state.Turn == motion.NoCommand
}

// Shift is both the character's walk key and a part of the page's own shortcuts. Which one is meant
// shows only afterwards, so it is recorded at once, and taken back if the page turns out to use it.

// undecidedShift is a press of Shift that is the last thing recorded, with the state from before it.
type undecidedShift struct {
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
	before := &undecidedShift{tick: d.tick, wasStill: !d.Running(), history: d.history.clone(), text: d.text}
	d.record(sim.DownEvent(d.tick, sim.Shift))
	if d.recording && d.replaying == nil {
		d.undecidedShift = before
	}
}

// TakeBackIdleShift is TakeBackShift for a shortcut that needs no Shift, which may also be pressed in mid-walk.
func (d *Deck) TakeBackIdleShift() {
	if d.undecidedShift != nil && d.undecidedShift.wasStill {
		d.TakeBackShift()
	}
}

// TakeBackShift says that the Shift that is down was meant for the page.
// If the character has been moving under it for a while, it was meant for both, and stays.
func (d *Deck) TakeBackShift() {
	const longestShortcut = 2 * sim.Second
	shift := d.undecidedShift
	if shift == nil || d.replaying != nil || !shift.wasStill && d.tick-shift.tick > longestShortcut {
		return
	}
	d.physical = d.physical.With(sim.Shift, false)

	s := d.Scenario().Clone()
	s.Events = s.Events[:len(s.Events)-1]
	if shift.wasStill {
		s.End = shift.tick // the clock ran only because of the Shift
	}
	d.replay(s, func(played *tape.Tape) {
		d.history = shift.history
		d.text = shift.text
		if shift.wasStill {
			d.restedFor = restBeforeStopping
		}
		d.loadAndRecordOn(played, d.tick)
	})
}
