// Package report puts results into words: call trees, differences and bug reports.
// The command line and the page share it.
package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Moment names a tick in both units.
func Moment(tick sim.Tick) string {
	return fmt.Sprintf("tick %d (%.3f s)", tick, tick.Seconds())
}

// Count writes a number with its noun, as in "1 event" and "2 events".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Refusal gives a refusal's code and its meaning, or says that it is not modelled.
func Refusal(r sim.Refusal) string {
	if r.NotModelled {
		return fmt.Sprintf("this %s is %s: %s", r.Call, r.Label(), r.Meaning())
	}
	return fmt.Sprintf("%s refused with %v: %s", r.Call, r.Code, r.Code.Meaning())
}

// Outcome is "pass" or "FAIL".
func Outcome(passed bool) string {
	if passed {
		return "pass"
	}
	return "FAIL"
}

// Result is one line about an expectation.
func Result(r scenario.Result) string {
	if r.Passed {
		return fmt.Sprintf("%s is %s, as expected", r.Field, Actual(r))
	}
	return fmt.Sprintf("%s is %s, expected %s", r.Field, Actual(r), expected(r.Expect))
}

func expected(e scenario.Expect) string {
	if e.Within != "" {
		return e.Value + " within " + e.Within
	}
	return e.Value
}

// Life tells what pushed a node, what popped it, and how its length is known.
func Life(life sim.Life) string {
	pushedBy := life.PushedBy
	if pushedBy == "" {
		pushedBy = "“" + life.Event.String() + "”"
	}
	text := fmt.Sprintf("%v was pushed at tick %d by %s", life.Motion, life.Pushed, pushedBy)
	if life.PoppedBy != "" {
		text += fmt.Sprintf(", and popped at tick %d by %s", life.Popped, life.PoppedBy)
	}
	if life.JumpError != motion.OK {
		text += fmt.Sprintf(". While it is the head, a jump gets %v", life.JumpError)
	}
	if life.Basis != "" {
		text += ". Its length is " + describeBasis(life.Basis)
	}
	return text + "."
}

// Warnings lists what a reader should know about a scenario that has been opened.
func Warnings(s scenario.Opened) []string {
	warnings := slices.Clone(s.Warnings)
	if s.Changed {
		warnings = append(warnings,
			"this run differs from the one that the link's author saw: the simulation has been corrected since")
	}
	if s.OldObserver {
		warnings = append(warnings,
			"the observer may differ from the one that the link's author saw: it has been corrected since")
	}
	if len(playedEvents(s.Scenario)) < len(s.Events) {
		warnings = append(warnings,
			fmt.Sprintf("the events after the end at %.3f s are kept, but not played", s.End.Seconds()))
	}
	// "Note the jump in LINK" is a whole scenario, though it was hardly meant as one.
	if len(s.Events) == 0 && mentionsLink(s.Title+s.Note) {
		warnings = append(warnings,
			"this scenario has no events, and the link in its title or note was not opened; give that link on its own")
	}
	return warnings
}

func mentionsLink(text string) bool {
	return strings.Contains(text, "#s=") || strings.Contains(text, "#lesson=") || strings.Contains(text, "#gallery=")
}

// playedEvents leaves out the events after the scenario's end.
func playedEvents(s *scenario.Scenario) []sim.Event {
	firstLate := slices.IndexFunc(s.Events, func(e sim.Event) bool { return s.HasEnd && e.Tick > s.End })
	if firstLate < 0 {
		return s.Events
	}
	return s.Events[:firstLate]
}

// Order says what one of a run's orders was for, and how it ended.
func Order(run *tape.Tape, order tape.Order) string {
	goal := "the " + describeGoal(run.Scenario().Events[order.First])
	switch {
	case order.To == tape.Open:
		return goal + " is still running at the end"
	case order.Code == motion.OK:
		return fmt.Sprintf("%s succeeds at %s", goal, Moment(order.To))
	default:
		return fmt.Sprintf("%s ends at %s with %v: %s", goal, Moment(order.To), order.Code, order.Code.Meaning())
	}
}

// BuiltInTakesOver says where a run goes past what its scenario carries. It has no capital and no full stop.
func BuiltInTakesOver(use sim.BuiltInUse) string {
	return fmt.Sprintf("the built-in table takes over at %s, where the scenario has no figures of its own for “%v”",
		Moment(use.Tick), use.Key)
}

// Gap warns that a run cannot be taken for the game's from a tick on. It has no full stop.
func Gap(tick sim.Tick) string {
	return "A motion at " + Moment(tick) + " is not modelled, so from there on this may not be what the game does"
}

// GapCaveat is Gap with its reason, as a whole sentence.
func GapCaveat(tick sim.Tick) string {
	return Gap(tick) + ": " + sim.Refusal{NotModelled: true}.Meaning() + "."
}

// FirstGap is the first tick in which any of the runs asks for something that is not modelled. A run may be nil.
func FirstGap(runs ...*tape.Tape) (first sim.Tick, found bool) {
	for _, run := range runs {
		if run == nil {
			continue
		}
		for _, refusal := range run.Refusals {
			if refusal.NotModelled && (!found || refusal.Tick < first) {
				first = refusal.Tick
				found = true
			}
		}
	}
	return first, found
}

// Estimates says how much of a run rests on estimated clips, without a capital or full stop.
// It is empty if nothing does.
func Estimates(run *tape.Tape) string {
	estimated := 0
	for _, node := range run.Nodes[sim.Mover] {
		if run.Life(node).Basis == sim.BasisEstimated {
			estimated++
		}
	}
	for _, life := range run.Queued {
		if life.Basis == sim.BasisEstimated {
			estimated++
		}
	}

	timing := "the timing rests on estimated clip lengths in " + Count(estimated, "queue node")
	const speed, remedy = "the body is moved by estimated clips", "; the game file has the real ones"
	switch {
	case estimated > 0 && run.MovesByEstimate:
		return timing + ", and " + speed + remedy
	case estimated > 0:
		return timing + remedy
	case run.MovesByEstimate:
		return speed + remedy
	default:
		return ""
	}
}

// describeBasis finishes the sentence "Its length is".
func describeBasis(basis string) string {
	switch basis {
	case sim.BasisGameFile:
		return "from the game file"
	case sim.BasisQuoted:
		return "quoted from the game's table"
	case sim.BasisFitted:
		return "fitted to recordings"
	default:
		return basis
	}
}
