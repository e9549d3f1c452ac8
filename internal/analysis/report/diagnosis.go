package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/motion"
)

// Diagnosis is a check's answer in a few sentences, the verdict first.
func Diagnosis(r *check.Report) []string {
	var lines []string
	add := func(format string, args ...any) {
		lines = append(lines, fmt.Sprintf(format, args...))
	}

	switch {
	case r.Verdict == check.Unexplained && r.NotModelled:
		add("Not modelled: your client differs from our run, but only once that has met a gap in our motion table.")
	case r.Verdict == check.Clean:
		add("Clean: your client behaves like %v.", r.Rules)
	case r.Verdict == check.Unexplained:
		add("Unexplained: your client differs from %v, and no quirk or combination that was tried accounts for it.",
			r.Rules)
	case r.Verdict == check.Explained:
		add("Your client behaves like %s.", describeSwitched(r.Rules, r.Explanations[0]))
		for _, quirks := range r.Explanations[1:] {
			add("It fits %s equally well.", describeSwitched(r.Rules, quirks))
		}
		for _, quirk := range r.ExplainedBy {
			add("%v: %s", quirk, quirk.Info().Explanation)
		}
	}

	if r.Mismatch != nil {
		add("First difference: %s.", describeMismatch(r.Mismatch, r.Rules))
	}
	if r.NotModelledAt != nil {
		add("%s", GapCaveat(*r.NotModelledAt))
	}
	if slices.ContainsFunc(r.Fields, func(path string) bool { return strings.HasPrefix(path, "server_copy") }) {
		add("%s", ServerCopyCaveat)
	}
	add("Compared %s in %s (%s); beyond tolerance: %d.",
		Count(r.Values, "value"), Count(r.Samples, "sample"), strings.Join(r.Fields, ", "), r.Differences)
	if r.FirstQueue != nil {
		add("Queue timing, which depends on clip lengths, differs in %s; the first is %s.",
			Count(r.QueueTiming, "value"), describeMismatch(r.FirstQueue, r.Rules))
	}
	if len(r.Unknown) > 0 {
		add("Not compared, since no frame has them: %.300s.", strings.Join(r.Unknown, ", "))
	}
	return lines
}

func describeMismatch(m *check.Mismatch, rules motion.Rules) string {
	reference := rules.String()
	if m.NotModelled {
		reference = "our run (" + motion.NotModelled + ")"
	}
	return fmt.Sprintf("%s, line %d, where %s is %v in the trace and %v in %s",
		Moment(m.Tick), m.Line, m.Field, m.Theirs, m.Ours, reference)
}

// describeSwitched names a rule set with some quirks switched, as in "ace without turn-half-pi + no-jump-gates".
func describeSwitched(rules motion.Rules, quirks []motion.Quirk) string {
	words := []string{rules.String()}
	for _, quirk := range quirks {
		if rules.Has(quirk) {
			words = append(words, "without", quirk.String())
		} else {
			words = append(words, "+", quirk.String())
		}
	}
	return strings.Join(words, " ")
}
