package report

import (
	"fmt"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// BuiltInTakesOver says where a run goes past what its scenario carries. It has no capital and no full stop.
func BuiltInTakesOver(use sim.BuiltInUse) string {
	return fmt.Sprintf("the built-in table takes over at %s, where the scenario has no figures of its own for “%v”",
		Moment(use.Tick), use.Key)
}

// Gap warns that a run cannot be taken for the game's from a tick on. It has no full stop.
func Gap(tick sim.Tick) string {
	return "A motion at " + Moment(tick) + " is not modelled, so from there on this may not be what the game does"
}

// GapCaveat is Gap with its reason, as a whole sentence.
func GapCaveat(tick sim.Tick) string {
	return Gap(tick) + ": " + sim.Refusal{NotModelled: true}.Meaning() + "."
}

// FirstGap is the first tick in which any of the runs asks for something that is not modelled. A run may be nil.
func FirstGap(runs ...*tape.Tape) (first sim.Tick, found bool) {
	for _, run := range runs {
		if run == nil {
			continue
		}
		for _, refusal := range run.Refusals {
			if refusal.NotModelled && (!found || refusal.Tick < first) {
				first = refusal.Tick
				found = true
			}
		}
	}
	return first, found
}

// Estimates says how much of a run rests on estimated clips, without a capital or full stop.
// It is empty if nothing does.
func Estimates(run *tape.Tape) string {
	estimated := 0
	for _, node := range run.Nodes[sim.Mover] {
		if run.Life(node).Basis == sim.BasisEstimated {
			estimated++
		}
	}
	for _, life := range run.Queued {
		if life.Basis == sim.BasisEstimated {
			estimated++
		}
	}

	timing := "the timing rests on estimated clip lengths in " + Count(estimated, "queue node")
	const speed, remedy = "the body is moved by estimated clips", "; the game file has the real ones"
	switch {
	case estimated > 0 && run.MovesByEstimate:
		return timing + ", and " + speed + remedy
	case estimated > 0:
		return timing + remedy
	case run.MovesByEstimate:
		return speed + remedy
	default:
		return ""
	}
}

// describeBasis finishes the sentence "Its length is".
func describeBasis(basis string) string {
	switch basis {
	case sim.BasisGameFile:
		return "from the game file"
	case sim.BasisQuoted:
		return "quoted from the game's table"
	case sim.BasisFitted:
		return "fitted to recordings"
	default:
		return basis
	}
}
