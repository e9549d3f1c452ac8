package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/text"
)

// diffReport is diff's JSON.
type diffReport struct {
	Differs             bool                  `json:"differs"`
	*compare.Difference                       // the first
	CallsA              []*motion.Call        `json:"calls_a,omitempty"`
	CallsB              []*motion.Call        `json:"calls_b,omitempty"`
	Later               []*compare.Difference `json:"later,omitempty"`
	NotModelledAt       *sim.Tick             `json:"not_modelled_at,omitempty"`
	OnlyInA             []string              `json:"only_in_a,omitempty"` // actors that are not compared
	OnlyInB             []string              `json:"only_in_b,omitempty"`

	callTicks [2]sim.Tick // those of CallsA and CallsB
	allCalls  bool        // print the two trees whole
}

func (t *tool) diff() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "diff SCENARIO [OTHER]",
		Short: "Find where two runs are first seen to differ, and why",
		Args:  cobra.RangeArgs(1, 2),
		Example: "  motionlab diff bug.motion --against ace\n" +
			"  motionlab diff before.motion after.motion",
	})
	against := addAgainstFlag(c)
	allCalls := c.Flags().Bool("all-calls", false, "print both call trees whole, and not only where they differ")

	c.RunE = func(c *cobra.Command, args []string) error {
		s, err := t.prepare(args[0])
		if err != nil {
			return err
		}
		comparison, err := t.chooseComparison(s.Scenario, args[1:], against)
		if err != nil {
			return err
		}
		return t.diffRuns(c.Context(), s.Scenario, comparison, inputNames(args, s.Scenario, comparison), *allCalls)
	}
	return c
}

// inputNames tells two inputs apart. It is nil if there is only one, or if their rules do that.
func inputNames(args []string, a, b *scenario.Scenario) []string {
	if len(args) == 1 || a.Rules != b.Rules {
		return nil
	}
	names := []string{inputName(args[0], a), inputName(args[1], b)}
	if names[0] == names[1] {
		return []string{"the first", "the second"}
	}
	return names
}

func inputName(arg string, s *scenario.Scenario) string {
	switch {
	case arg == stdinName:
		return "standard input"
	case isLink(arg):
		return cmp.Or(s.Title, "the link")
	default:
		return text.Visible(arg, "")
	}
}

// chooseComparison returns the other scenario if one is named, and otherwise the same one under other rules.
func (t *tool) chooseComparison(s *scenario.Scenario, others []string, against *rulesFlag) (*scenario.Scenario, error) {
	if len(others) > 0 {
		other, err := t.prepare(others[0])
		if err != nil {
			return nil, err
		}
		other.Rules = against.or(other.Rules)
		return other.Scenario, nil
	}

	rules := cmp.Or(against.rules, s.Compare)
	if rules == nil {
		return nil, errors.New(
			"nothing to compare with: give a second scenario or --against RULES, or add a compare line")
	}
	comparison := s.Clone()
	comparison.Rules = *rules
	return comparison, nil
}

// diffRuns calls the runs by their rules if names is nil.
func (t *tool) diffRuns(ctx context.Context, a, b *scenario.Scenario, names []string, allCalls bool) error {
	differ := compare.NewDiffer(a.Script, b.Script)
	end := max(a.LastTick(), b.LastTick())
	t.warnOfTakeover(playedTo(a.Script, end), playedTo(b.Script, end))

	onProgress, finish := t.watch(ctx, "comparing")
	err := differ.Advance(end, onProgress)
	finish()
	if err != nil {
		return err
	}

	r := newDiffReport(differ)
	r.OnlyInA, r.OnlyInB = actorFields(differ.Unmatched(0)), actorFields(differ.Unmatched(1))
	r.allCalls = allCalls
	if t.json {
		return cmp.Or(writeJSON(t, r), differsIf(r.Differs))
	}

	nameA, nameB := a.Rules.String(), b.Rules.String()
	if names != nil {
		nameA, nameB = names[0], names[1]
	}
	for _, sentence := range report.Unmatched(differ, [2]string{nameA, nameB}) {
		t.say("%s", sentence)
	}
	switch {
	case r.Differs && r.NotModelled && names == nil: // what follows a gap must not go under the name of any rules
		t.printDiff(r, "A, our run", "B, our run")
	case r.Differs && r.NotModelled:
		t.printDiff(r, "A, our run of "+nameA, "B, our run of "+nameB)
	case r.Differs:
		t.printDiff(r, "A, "+nameA, "B, "+nameB)
		estimates := report.Estimates(tape.New(playedTo(a.Script, r.Tick)))
		if estimates != "" {
			t.say("")
			t.say("Up to there, %s.", estimates)
		}
	default:
		t.say("No difference between %s and %s, up to %s.", nameA, nameB, report.Moment(end))
		t.printGap(r)
	}
	return differsIf(r.Differs)
}

func newDiffReport(differ *compare.Differ) diffReport {
	all := differ.Differences()
	if len(all) == 0 {
		return diffReport{NotModelledAt: differ.NotModelledAt()}
	}
	calls, callTicks := differ.Explain(all[0])
	return diffReport{
		Differs:       true,
		Difference:    all[0],
		CallsA:        calls[0],
		CallsB:        calls[1],
		Later:         all[1:],
		NotModelledAt: differ.NotModelledAt(),
		callTicks:     callTicks,
	}
}

// actorFields names actors other than the mover as a frame's JSON does.
func actorFields(roles []sim.Role) []string {
	var fields []string
	for _, role := range roles {
		name := "observer"
		if role == sim.ServerCopy {
			name = "server_copy"
		}
		fields = append(fields, name)
	}
	return fields
}

func (t *tool) printGap(r diffReport) {
	if r.NotModelledAt != nil {
		t.say("%s", report.GapCaveat(*r.NotModelledAt))
	}
}

func (t *tool) printDiff(r diffReport, nameA, nameB string) {
	t.say("First difference: %s, in %s", report.Moment(r.Tick), r.Name())
	a, b := r.Values()
	t.say("  %s: %v", nameA, a)
	t.say("  %s: %v", nameB, b)
	t.say("Cause: %s", report.Cause(r.Difference))
	for _, quirk := range r.Quirks {
		t.say("  %s", quirk.Info().Explanation)
	}
	t.printGap(r)
	if r.Role() == sim.ServerCopy {
		t.say("%s", sim.ServerCopyCaveat)
	}

	t.say("")
	if r.allCalls {
		t.printAllCalls(r, nameA, nameB)
	} else {
		t.printDifferingCalls(r, nameA, nameB)
	}
	t.printOthers(r.Later)
}

func (t *tool) printAllCalls(r diffReport, nameA, nameB string) {
	t.printTree(fmt.Sprintf("Calls in %s, at tick %d:", nameA, r.callTicks[0]), treeOrNone(r.CallsA))
	t.printTree(fmt.Sprintf("Calls in %s, at tick %d:", nameB, r.callTicks[1]), treeOrNone(r.CallsB))
}

func (t *tool) printDifferingCalls(r diffReport, nameA, nameB string) {
	// Calls of two different ticks cannot be compared. The run that was busy earlier made none in the later tick.
	tick := max(r.callTicks[0], r.callTicks[1])
	a, b := r.CallsA, r.CallsB
	if r.callTicks[0] < tick {
		a = nil
	}
	if r.callTicks[1] < tick {
		b = nil
	}
	if len(a)+len(b) == 0 {
		return
	}

	a, b = compare.DifferingCalls(a, b)
	if len(a)+len(b) == 0 {
		t.print(fmt.Sprintf("The latest calls, at tick %d, are the same in both runs; --all-calls prints them.\n\n", tick))
		return
	}
	t.say("Where the calls of tick %d differ; --all-calls prints the rest.", tick)
	t.printTree("Calls in "+nameA+":", treeOrNone(a))
	t.printTree("Calls in "+nameB+":", treeOrNone(b))
}

func treeOrNone(calls []*motion.Call) string {
	return cmp.Or(report.Tree(calls), "none\n")
}

// printOthers lists the differences after the first. One that is not visible may have begun before it.
func (t *tool) printOthers(others []*compare.Difference) {
	var lastHeading string
	for _, other := range others {
		heading := "Not visible:"
		if other.Rank == compare.Visible {
			heading = "Later differences:"
		}
		if heading != lastHeading {
			t.say("%s", heading)
			lastHeading = heading
		}
		t.say("  from tick %d, %s", other.Tick, report.Difference(other))
	}
}
