package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/check"
)

// describeFit says how close a log is to one run of ours: its errors, and then its paces.
func describeFit(fit check.Fit, reference string) []string {
	var errors, paces, lines []string
	addErrors := func(e check.Errors, format string) {
		if e.Windows > 0 {
			errors = append(errors, fmt.Sprintf(format, e.Worst, e.RMS))
		}
	}
	addErrors(fit.Position, "a second's movement %.2f m at worst, %.2f RMS")
	addErrors(fit.Heading, "a second's turn %.1f° at worst, %.1f RMS")
	addErrors(fit.Height, "height %.2f m at worst, %.2f RMS")
	addErrors(fit.Numbers, "speeds and other numbers %.3f at worst, %.3f RMS")
	if len(errors) > 0 {
		lines = append(lines, fmt.Sprintf("Error against %s: %s.", reference, strings.Join(errors, "; ")))
	}

	for _, pace := range fit.Paces {
		paces = append(paces, describePace(pace))
	}
	if len(paces) > 0 {
		lines = append(lines, fmt.Sprintf("Pace against %s: %s.", reference, strings.Join(paces, "; ")))
	}
	return lines
}

// describePace reads "running ×0.985 (1.5% slow)".
func describePace(pace check.Pace) string {
	var remarks []string
	if math.Abs(pace.Ratio-1) >= 0.005 && !stoodStill(pace) {
		remarks = append(remarks, fastOrSlow(pace.Ratio))
	}
	if pace.IsRough {
		remarks = append(remarks, "a rough figure")
	}
	text := fmt.Sprintf("%s ×%.3f", pace.Gait, pace.Ratio)
	if len(remarks) > 0 {
		text += " (" + strings.Join(remarks, ", ") + ")"
	}
	return text
}

func describePaceFault(pace check.Pace) string {
	verb := "moves"
	if pace.IsTurn {
		verb = "turns"
	}
	gait := strings.TrimPrefix(pace.Gait, "turning ")
	if !pace.IsTurn {
		gait = "when " + gait
	}
	return fmt.Sprintf("It %s %s %s", verb, fastOrSlow(pace.Ratio), gait)
}

func stoodStill(pace check.Pace) bool { return math.Abs(pace.Ratio) < 0.005 }

func fastOrSlow(ratio float64) string {
	switch {
	case ratio < 0:
		return "the wrong way"
	case ratio < 1:
		return fmt.Sprintf("%.1f%% slow", 100*(1-ratio))
	default:
		return fmt.Sprintf("%.1f%% fast", 100*(ratio-1))
	}
}

// describeShare says how much of the first wrong pace some quirks account for, if they change it.
func describeShare(without, with check.Fit) string {
	for _, wrong := range without.Paces {
		i := slices.IndexFunc(with.Paces, func(p check.Pace) bool { return p.Gait == wrong.Gait })
		if !wrong.IsOff || i < 0 || stoodStill(with.Paces[i]) {
			continue
		}
		theirs := wrong.Ratio / with.Paces[i].Ratio
		if math.Abs(theirs-1) >= 0.005 {
			return fmt.Sprintf(": %s, it is %s", wrong.Gait, fastOrSlow(theirs))
		}
	}
	return ""
}
