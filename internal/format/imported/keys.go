package imported

import (
	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Follow takes a raw state that the client has just sent.
func (b *Builder) Follow(raw motion.RawState) {
	b.endCaveats()
	if rawkeys.AxesInUse(raw) > 1 {
		b.yielded = nil // one press sent this state, so its other keys were down all along
	}
	b.releaseUnseen()
	b.noteStop(raw)
	b.Hold(raw)
}

// Hold presses and releases whatever leads to a raw state.
func (b *Builder) Hold(raw motion.RawState) {
	stance := b.stanceFor(raw.Style)
	if !b.Knows(sim.Stance) {
		b.Set(sim.Stance.ToWord(stance.String()))
	}

	// Most changes of the mouse are never sent, so its turns are taken from the reported headings.
	if rawkeys.TurnsByMouse(raw) || raw.TurnHoldKey == motion.KeyRun {
		raw.Turn = motion.NoCommand
	}
	for _, event := range b.Keys.Follow(raw) {
		b.Add(event)
	}
}

// stanceFor is the stance for a message's style. It adds a caveat if another must stand in.
func (b *Builder) stanceFor(style motion.Command) motion.Command {
	stance := rawkeys.Stance(style)
	if stance != style {
		b.Begin(OtherStance)
	}
	return stance
}
