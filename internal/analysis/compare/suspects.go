package compare

import (
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// OrderQuirks act only on a move-to or a turn-to.
const OrderQuirks motion.Rules = 1<<motion.ChargeFlagIgnored |
	1<<motion.AuxTurnSnaps |
	1<<motion.OvershootArrives |
	1<<motion.StaleFinalHeading |
	1<<motion.StaleUseSpheres |
	1<<motion.TurnToHeadingDeferred |
	1<<motion.StackedGapIgnored

// Suspects leaves out of a set of quirks those that have nothing to act on in the script.
// Each suspect costs a search at least one more playing of the run.
func Suspects(quirks motion.Rules, script sim.Script) motion.Rules {
	hasOrder := slices.ContainsFunc(script.Events, func(e sim.Event) bool {
		return e.Verb == sim.MoveTo || e.Verb == sim.TurnTo
	})
	if hasOrder {
		return quirks
	}
	return quirks &^ OrderQuirks
}
