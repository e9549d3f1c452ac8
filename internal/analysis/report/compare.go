package report

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/motion"
)

// Cause names what is responsible for a difference.
func Cause(d *compare.Difference) string {
	if len(d.Quirks) == 0 {
		return "the input or the settings"
	}
	return joined(d.Quirks, " and ")
}

func joined(quirks []motion.Quirk, separator string) string {
	names := make([]string, len(quirks))
	for i, q := range quirks {
		names[i] = q.String()
	}
	return strings.Join(names, separator)
}

// Diagnosis is a check's answer in a few sentences, the verdict first.
func Diagnosis(r *check.Report) []string {
	var lines []string
	say := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	switch r.Verdict {
	case check.Clean:
		say("Clean: your client behaves like %v.", r.Rules)
	case check.Unexplained:
		say("Unexplained: your client differs from %v, and no quirk or combination that was tried accounts for it.", r.Rules)
	case check.Explained:
		say("Your client behaves like %s.", switched(r.Rules, r.Explanations[0]))
		for _, quirks := range r.Explanations[1:] {
			say("It fits %s equally well.", switched(r.Rules, quirks))
		}
		for _, q := range r.ExplainedBy {
			say("%v: %s", q, q.Info().Explanation)
		}
	}
	if r.Mismatch != nil {
		say("First difference: %s.", mismatch(r.Mismatch, r.Rules))
	}
	say("Compared %s in %s (%s); beyond tolerance: %d.", Count(r.Values, "value"), Count(r.Samples, "sample"), strings.Join(r.Fields, ", "), r.Differences)
	if r.FirstQueue != nil {
		say("Queue timing, which depends on clip lengths, differs in %s; the first is %s.", Count(r.QueueTiming, "value"), mismatch(r.FirstQueue, r.Rules))
	}
	if len(r.Unknown) > 0 {
		say("Not compared, since no frame has them: %.300s.", strings.Join(r.Unknown, ", "))
	}
	return lines
}

func mismatch(m *check.Mismatch, rules motion.Rules) string {
	return fmt.Sprintf("%s, line %d, where %s is %v in the trace and %v in %v", Moment(m.Tick), m.Line, m.Field, m.Theirs, m.Ours, rules)
}

func switched(rules motion.Rules, quirks []motion.Quirk) string {
	words := []string{rules.String()}
	for _, q := range quirks {
		if rules.Has(q) {
			words = append(words, "without", q.String())
		} else {
			words = append(words, "+", q.String())
		}
	}
	return strings.Join(words, " ")
}

// Difference sums up one topic of a diff, without saying when it starts.
func Difference(d *compare.Difference) string {
	text := fmt.Sprintf("%s is %v against %v; %s, the last %d; cause: %s", d.Field, d.A, d.B, Count(d.Ticks, "tick"), d.LastTick, Cause(d))
	if d.Harmless {
		text += "; no visible effect"
	}
	return text
}

// Reach is a remark for the quirks that play cannot show, and empty for the others.
func Reach(q motion.Quirk) string {
	if q.Info().Reachable {
		return ""
	}
	return " (only the call vectors reach it)"
}
