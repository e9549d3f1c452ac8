package report

import (
	"fmt"
	"math"
	"strconv"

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
	values := fmt.Sprintf("%s is %s in the trace and %s in %s", m.Field, shortValue(m.Theirs), shortValue(m.Ours), reference)
	// A window is judged from where the client itself stood at its start.
	outcome := fmt.Sprintf("%s is %s, where %s would have made it %s", m.Field, shortValue(m.Theirs), reference, shortValue(m.Ours))

	switch m.Kind {
	case check.NotANumber:
		return fmt.Sprintf("%s, where the client's %s is not a number", place, m.Field)
	case check.InHeight:
		return fmt.Sprintf("%s. The height is off by %.2f m (%.2f is allowed): %s", place, m.Off, m.Allowed, values)
	case check.InMovement:
		return fmt.Sprintf("%s. The last %.1f s of movement are off by %.2f m (%.2f is allowed): %s",
			place, m.Seconds, m.Off, m.Allowed, outcome)
	case check.InTurn:
		return fmt.Sprintf("%s. The last %.1f s of turning are off by %.1f° (%.1f is allowed): %s",
			place, m.Seconds, m.Off, m.Allowed, outcome)
	case check.InPace:
		return fmt.Sprintf("%s. The pace is off from here on: %s", place, outcome)
	case check.InQueue:
		return fmt.Sprintf("%s, where %s; %s", place, values, describeOverdue(m.Seconds))
	default:
		return fmt.Sprintf("%s, where %s", place, values)
	}
}

func describeOverdue(seconds float64) string {
	if seconds < 1 {
		return "no other length of clip would account for that"
	}
	return fmt.Sprintf("that queue has been empty for %.1f s, which no clip's length accounts for", seconds)
}

// shortValue leaves off the digits that only a float's rounding put there.
func shortValue(v field.Value) string {
	if v.Kind != field.Real {
		return v.String()
	}
	const tenThousandths = 10_000
	return strconv.FormatFloat(math.Round(v.Number*tenThousandths)/tenThousandths+0, 'f', -1, 64)
}
