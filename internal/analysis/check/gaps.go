package check

import (
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// A gap is something that our run lacks: input that the log does not show, or a motion that our table does not have.

// inOrder sorts gaps by their starts, and lengthens one that lies inside another, so that their ends are in order too.
func inOrder(gaps []clientlog.Gap) []clientlog.Gap {
	gaps = slices.Clone(gaps)
	slices.SortStableFunc(gaps, func(a, b clientlog.Gap) int { return int(a.From - b.From) })
	for i := 1; i < len(gaps); i++ {
		gaps[i].To = max(gaps[i].To, gaps[i-1].To)
	}
	return gaps
}

// gapBetween returns a gap that reaches into a stretch, or else the zero one. Of several, it prefers one that lacks more than timing.
func gapBetween(gaps []clientlog.Gap, from, to sim.Tick) (found clientlog.Gap) {
	first := sort.Search(len(gaps), func(i int) bool { return gaps[i].To >= from })
	for _, gap := range gaps[first:] {
		if gap.From > to {
			break
		}
		if !gap.IsOfTiming {
			return gap
		}
		found = gap
	}
	return found
}

// isEndless reports whether a gap takes in all the rest of the log.
func isEndless(gap clientlog.Gap) bool { return gap.To == scenario.MaxTick }

// noteTableGap keeps the first tick in which our run meets a gap in the motion table.
func (o *outcome) noteTableGap(frame *sim.Frame) {
	if o.firstGap == nil && compare.MeetsGap(frame) {
		o.firstGap = new(frame.Tick)
		o.addDoubt(frame.Tick, string(legs.NotModelled))
	}
}
