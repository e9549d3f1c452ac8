package legs

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
)

// mark is a report at which a leg, or a stride for measuring pace, may begin or end.
type mark struct {
	Report
	index int // among the reports
	tick  sim.Tick
}

// markSpacing is the least time between a log's marks, in seconds. A moving client has taken a step by then.
const markSpacing = 0.095

// marksOf thins a log's reports to about ten a second. It keeps the reports on both sides of a gap.
func marksOf(reports []Report, isCapture bool) []mark {
	isUsable := func(r Report) bool { return isKnown(r.X) || isKnown(r.Y) }
	if !slices.ContainsFunc(reports, isUsable) {
		isUsable = func(r Report) bool { return isKnown(r.Heading) || isKnown(r.Z) }
	}

	count := len(reports)
	if !isCapture {
		count = min(count, int((reports[count-1].Seconds-reports[0].Seconds)/markSpacing)+2)
	}
	marks := make([]mark, 0, count)
	keep := func(i int, afterGap bool) {
		if len(marks) > 0 && marks[len(marks)-1].index == i {
			return
		}
		m := mark{Report: completed(reports, i), index: i, tick: max(sim.TickAt(reports[i].Seconds), 0)}
		m.AfterGap = afterGap
		marks = append(marks, m)
	}

	latest := -1 // the last usable report
	afterGap := false
	for i, r := range reports {
		afterGap = afterGap || r.AfterGap
		if !isUsable(r) {
			continue
		}
		if afterGap && latest >= 0 {
			keep(latest, false)
		}
		if isCapture || afterGap || latest < 0 || r.Seconds-marks[len(marks)-1].Seconds >= markSpacing {
			keep(i, afterGap)
		}
		latest = i
		afterGap = false
	}
	if latest >= 0 {
		keep(latest, false)
	}
	return marks
}

// completed is a report with its missing parts taken from its neighbours, for a log that has them on separate lines.
func completed(reports []Report, i int) Report {
	const reach = 3 // reports
	r := reports[i]
	if isKnown(r.X + r.Y + r.Z + r.Heading) {
		return r
	}
	for _, other := range reports[max(i-reach, 0):min(i+reach+1, len(reports))] {
		if math.Abs(other.Seconds-r.Seconds) < 0.5/ticksPerSecond {
			r.X = knownOr(r.X, other.X)
			r.Y = knownOr(r.Y, other.Y)
			r.Z = knownOr(r.Z, other.Z)
			r.Heading = knownOr(r.Heading, other.Heading)
		}
	}
	return r
}

// frameTicksOf is the mean length of a log's frames, in ticks. It is NaN if the log does not show them.
func frameTicksOf(reports []Report) float64 {
	const longestFrame = 0.2 // seconds; reports that lie further apart are not frames
	var frames, seconds float64
	for i := 1; i < len(reports); i++ {
		apart := reports[i].Seconds - reports[i-1].Seconds
		if apart > 0 && apart < longestFrame {
			frames++
			seconds += apart
		}
	}
	return seconds / frames * ticksPerSecond
}

// endOfLeg is the index of the mark that ends the leg from another. A gap is a leg by itself.
func (f *follower) endOfLeg(from int) int {
	const shortestLeg = 0.95 // seconds
	to := from + 1
	if f.IsCapture {
		return to
	}
	for to+1 < len(f.marks) && f.marks[to].Seconds-f.marks[from].Seconds < shortestLeg {
		if f.hasGapBefore(to) || f.hasGapBefore(to+1) {
			break
		}
		to++
	}
	return to
}

// hasGapBefore reports whether the body may have been moved from outside between a mark and the one before.
func (f *follower) hasGapBefore(i int) bool {
	if f.marks[i].AfterGap {
		return true
	}
	next, _ := slices.BinarySearch(f.teleports, f.marks[i-1].tick-f.reach)
	return next < len(f.teleports) && f.teleports[next] <= f.marks[i].tick+f.reach
}
