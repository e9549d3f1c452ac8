package check

import (
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// outcome is what came of comparing a log with one run.
type outcome struct {
	switched motion.Rules // the quirks in which that run differs from the rules that were asked for
	isWhole  bool         // the comparison went on to the log's end
	played   sim.Tick

	// misfit ranks runs. A wrong value adds 1, and a window the square of its error over the default tolerance.
	misfit float64

	differences int
	first       *Mismatch
	inValues    bool    // some difference is not in a pose
	worstExcess float64 // the most times what is allowed by which a pose was off
	fit         Fit
	starts      Errors // of the poses just after a standstill
	findings    []Finding

	differsInAir bool
	hasEvidence  bool // something was compared, and not just taken as the start

	queueTiming   int
	firstQueue    *Mismatch
	idleSpeeds    int
	firstIdle     *Mismatch
	doubts        []Doubt
	firstDoubtful *Mismatch // of the differences that are put down to those
	firstGap      *sim.Tick // of our first refusal that is not modelled

	placement  Placement
	notes      []string
	seemsYUp   bool
	deviations []Deviation
}

func (o *outcome) fits() bool { return o.isWhole && o.first == nil }

func (o *outcome) hasEnoughPoses() bool {
	return max(o.fit.Position.Windows, o.fit.Heading.Windows, o.fit.Height.Windows) >= enoughPoses
}

// addDoubt keeps the first tick of each reason.
func (o *outcome) addDoubt(tick sim.Tick, reason string) {
	isKnown := slices.ContainsFunc(o.doubts, func(d Doubt) bool { return d.Reason == reason })
	if !isKnown {
		o.doubts = append(o.doubts, Doubt{Tick: tick, Reason: reason})
	}
}

// earlier chooses between the first mismatch so far and the next.
// Within one line, what is not a number comes first, and then a cause before its effects.
func earlier(first *Mismatch, next Mismatch) *Mismatch {
	if first == nil {
		return new(next)
	}
	isSameLine := first.Line == next.Line && first.Tick == next.Tick
	if isSameLine && first.Kind != NotANumber && (next.Kind == NotANumber || rank(next.Field) < rank(first.Field)) {
		return new(next)
	}
	return first
}

// rank is a field's place along the pipeline.
func rank(path string) int {
	if isOrderDistance(path) { // it follows from the position
		return len(compare.CausesFirst)
	}
	return slices.Index(compare.CausesFirst, field.Must(path).Root())
}

func isOrderDistance(path string) bool {
	return strings.HasSuffix(path, "move_to.distance")
}
