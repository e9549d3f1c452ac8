package deck

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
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
