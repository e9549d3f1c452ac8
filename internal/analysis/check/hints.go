package check

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
)

// addHints says how the log may have been misread.
func (r *Report) addHints(trace *clientlog.Trace, on *stage) {
	hint := func(try task.LogOptions, format string, args ...any) {
		r.Hints = append(r.Hints, task.Advise(try, format, args...))
	}
	isMostlyLost := r.Verdict == task.Inconclusive && 2*r.LegCounts[legs.Followed.String()] < len(r.Legs)
	if (r.Verdict == task.Unexplained || isMostlyLost) && trace.ClockHint.Text != "" {
		r.Hints = append(r.Hints, trace.ClockHint)
	}
	unit, isOtherUnit := suggestedAngleUnit(r.Fit.Paces)
	if r.Verdict == task.Unexplained && isOtherUnit {
		hint(task.LogOptions{AngleUnit: unit}, "Its turns would fit if its headings count in another unit; if they do, set the angle unit to %s.", unit)
	}
	if r.Verdict != task.Clean && on.seemsYUp {
		swapped := []task.Rename{{Theirs: "position.y", Ours: "position.z"}, {Theirs: "position.z", Ours: "position.y"}}
		hint(task.LogOptions{Renames: swapped}, "Its z ranges far and its y hardly at all. "+
			"If its y is up, have each read as the other; in a list, yours are called position.1 and position.2.")
	}

	const longSilence = 5 // seconds
	last, hasPositions := lastPosition(trace)
	if !hasPositions {
		return
	}
	silence := trace.Samples[len(trace.Samples)-1].Seconds - last.Seconds
	if silence > longSilence {
		hint(task.LogOptions{}, "Its positions end at %s %d, %.1f s before its last sample, so where it went after that is not checked.",
			trace.Unit, last.Line, silence)
	}
}

func lastPosition(trace *clientlog.Trace) (clientlog.Sample, bool) {
	for _, sample := range slices.Backward(trace.Samples) {
		if sample.Role == sim.Mover && sample.Pose.HasPlace() {
			return sample, true
		}
	}
	return clientlog.Sample{}, false
}

// suggestedAngleUnit finds the unit in which a wrong turn rate would be right.
func suggestedAngleUnit(paces []Pace) (unit task.AngleUnit, found bool) {
	for _, pace := range paces {
		for _, unit := range task.AngleUnits() {
			const near = 0.1
			if pace.IsTurn && unit != task.Degrees && math.Abs(pace.Ratio*unit.InDegrees()-1) < near {
				return unit, true
			}
		}
	}
	return "", false
}
