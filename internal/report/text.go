// Package report words results for people: call trees, differences, diagnoses
// and bug reports. The command line and the page share it.
package report

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/internal/compare"
	"github.com/acmotion/motionlab/internal/trace"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Moment names a tick in both units.
func Moment(tick sim.Tick) string { return fmt.Sprintf("tick %d (%.3f s)", tick, tick.Seconds()) }

// Count writes a number with its noun, as in "1 event" and "2 events".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Row is one line of a call tree.
type Row struct {
	*motion.Call
	Branches string // the lines that lead to it
}

// Depth is 0 for a root.
func (r Row) Depth() int { return utf8.RuneCountInString(r.Branches) / 2 }

// Label is the row's name with its arguments or its text.
func (r Row) Label() string {
	switch {
	case r.Kind == motion.KindBranch:
		return r.Name + "?"
	case r.Detail == "":
		return r.Name
	case r.Kind == motion.KindCall:
		return r.Name + "(" + r.Detail + ")"
	}
	return r.Name + ": " + r.Detail
}

// Rows flattens a call tree.
func Rows(calls []*motion.Call) (rows []Row) {
	var walk func(calls []*motion.Call, indent string)
	walk = func(calls []*motion.Call, indent string) {
		for i, call := range calls {
			branch, below := "├ ", "│ "
			if i == len(calls)-1 {
				branch, below = "└ ", "  "
			}
			rows = append(rows, Row{call, indent + branch})
			walk(call.Calls, indent+below)
		}
	}
	for _, root := range calls {
		rows = append(rows, Row{Call: root})
		walk(root.Calls, "")
	}
	return rows
}

// Tree draws a call tree, with the results in a column.
func Tree(calls []*motion.Call) string {
	const column = 64
	var text strings.Builder
	for _, row := range Rows(calls) {
		line := row.Branches + row.Label()
		if row.Result != "" {
			line += strings.Repeat(" ", max(column-utf8.RuneCountInString(line), 2)) + row.Result
		}
		if row.Code != motion.OK {
			line += " " + row.Code.Meaning()
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

// Refusal gives a refusal's code and its meaning.
func Refusal(r sim.Refusal) string {
	return fmt.Sprintf("%s refused with %v: %s", r.Call, r.Code, r.Code.Meaning())
}

// Result is one line about an expectation.
func Result(r scenario.Result) string {
	if r.Passed {
		return fmt.Sprintf("%s is %s, as expected", r.Field, r.Actual)
	}
	return fmt.Sprintf("%s is %s, expected %s", r.Field, r.Actual, expected(r.Expect))
}

func expected(e scenario.Expect) string {
	if e.Within != "" {
		return e.Value + " within " + e.Within
	}
	return e.Value
}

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
func Diagnosis(r *trace.Report) []string {
	var lines []string
	say := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	switch r.Verdict {
	case trace.Clean:
		say("Clean: your client behaves like %v.", r.Rules)
	case trace.Unexplained:
		say("Unexplained: your client differs from %v, and no quirk or combination that was tried accounts for it.", r.Rules)
	case trace.Explained:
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

func mismatch(m *trace.Mismatch, rules motion.Rules) string {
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

// Life tells what pushed a node and what popped it.
func Life(life sim.Life) string {
	text := fmt.Sprintf("%v was pushed at tick %d by %s", life.Motion, life.Pushed, cmp.Or(life.PushedBy, "“"+life.Event.String()+"”"))
	if life.PoppedBy != "" {
		text += fmt.Sprintf(", and popped at tick %d by %s", life.Popped, life.PoppedBy)
	}
	if life.JumpError != motion.OK {
		text += fmt.Sprintf(". While it is the head, a jump gets %v", life.JumpError)
	}
	return text + "."
}

// Warnings lists what a reader should know about a scenario that has been opened.
func Warnings(s scenario.Opened) (warnings []string) {
	if s.Changed {
		warnings = append(warnings, "this run differs from the one that the link's author saw: the simulation has been corrected since")
	}
	if n := len(s.Events); s.HasEnd && n > 0 && s.Events[n-1].Tick > s.End {
		warnings = append(warnings, fmt.Sprintf("the events after the end at %.3f s are kept, but not played", s.End.Seconds()))
	}
	return warnings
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
