package check

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// startLength is how long after a standstill a movement counts as starting.
const startLength = sim.Second / 3

// measureStart notes how far a mark is off, if it lies just after our body set out from a standstill.
func (b *body) measureStart(here *mark) {
	setOut := sim.Tick(b.track.at(here.tick).setOut)
	if b.role != sim.Mover || setOut < 0 || here.tick <= setOut || here.tick > setOut+startLength {
		return
	}
	from := b.places.before(setOut)
	wasStanding := from.tick <= setOut && b.track.at(from.tick).way == b.track.at(setOut).way
	if wasStanding && b.gapBetween(setOut, here.tick) == "" {
		b.outcome.starts.add(strideOf(from, here, bestTurn(from, here, from.turnDoubt)).off())
	}
}

// explainStarts finds a client that has no transition into its gaits. The lead that this gives it is too small for a
// window to show for certain, and another fault may keep the quirk from fitting the whole log.
func (s *search) explainStarts(found *diagnosis) {
	const fewestPoses, leastMetres, farCloser = 3, 0.1, 3
	usual := found.base.starts
	keysAreKnown := s.trace.Slack <= 1
	if usual.Windows < fewestPoses || usual.RMS < leastMetres || !keysAreKnown || s.trace.Script.Rules.Has(motion.VelocityFromState) {
		return
	}

	instant := s.playOne(trial{switched: motion.Retail.With(motion.VelocityFromState), tolerance: s.tolerance, giveUpAt: neverGiveUp})
	if s.err != nil || instant.starts.Windows < fewestPoses || instant.starts.RMS*farCloser > usual.RMS {
		return
	}
	found.starts = &Starts{Usual: usual, Instant: instant.starts}
	if found.closest == nil {
		found.closest = instant
	}
}
