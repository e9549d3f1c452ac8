package report

import (
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
)

// describeMismatch says where a log differs from a run of ours, and how.
func (d *diagnosis) describeMismatch(m *check.Mismatch, reference string) string {
	if m.NotModelled {
		reference = "our run (" + motion.NotModelled + ")"
	}
	place := fmt.Sprintf("%s, %s %d", Moment(m.Tick), d.LineUnit, m.Line)
	theirs, ours := field.Contrast(m.Theirs, m.Ours)
	values := fmt.Sprintf("%s is %s in the trace and %s in %s", m.Field, theirs, ours, reference)
	// A window is judged from where the client itself stood at its start.
	outcome := fmt.Sprintf("%s is %s, where %s would have made it %s", m.Field, theirs, reference, ours)

	switch m.Kind {
	case check.NotANumber:
		return fmt.Sprintf("%s, where the client's %s is not a number", place, m.Field)
	case check.InHeight:
		return fmt.Sprintf("%s. The height is %s: %s", place, describeExcess(m, 2, " m"), values)
	case check.InMovement:
		return fmt.Sprintf("%s. The last %.1f s of movement are %s: %s",
			place, m.Seconds, describeExcess(m, 2, " m"), outcome)
	case check.InTurn:
		return fmt.Sprintf("%s. The last %.1f s of turning are %s: %s",
			place, m.Seconds, describeExcess(m, 1, "°"), outcome)
	case check.InPace:
		return fmt.Sprintf("%s. The pace is off from here on: %s", place, outcome)
	case check.InQueue:
		return fmt.Sprintf("%s, where %s; %s", place, values, describeOverdue(m.Seconds))
	default:
		return fmt.Sprintf("%s, where %s", place, values)
	}
}

// describeExcess reads "off by 0.31 m (0.25 is allowed)", with more decimals if the two would look alike.
func describeExcess(m *check.Mismatch, decimals int, unit string) string {
	for decimals < mostDecimals && fixed(m.Off, decimals) == fixed(m.Allowed, decimals) {
		decimals++
	}
	return fmt.Sprintf("off by %s%s (%s is allowed)", fixed(m.Off, decimals), unit, fixed(m.Allowed, decimals))
}

func describeOverdue(seconds float64) string {
	if seconds < 1 {
		return "no other length of clip would account for that"
	}
	return fmt.Sprintf("that queue has been empty for %.1f s, which no clip's length accounts for", seconds)
}
