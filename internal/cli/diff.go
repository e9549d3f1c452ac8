package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// diffReport is diff's JSON.
type diffReport struct {
	Differs             bool                  `json:"differs"`
	*compare.Difference                       // the first
	CallsA              []*motion.Call        `json:"calls_a,omitempty"`
	CallsB              []*motion.Call        `json:"calls_b,omitempty"`
	Later               []*compare.Difference `json:"later,omitempty"`
	NotModelledAt       *sim.Tick             `json:"not_modelled_at,omitempty"`
}

func (t *tool) diff() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "diff SCENARIO [OTHER]",
		Short: "Find where two runs first differ, and why",
		Args:  cobra.RangeArgs(1, 2),
		Example: "  motionlab diff bug.motion --against ace\n" +
			"  motionlab diff before.motion after.motion",
	})
	against := addAgainstFlag(c)

	c.RunE = func(c *cobra.Command, args []string) error {
		s, err := t.prepare(args[0])
		if err != nil {
			return err
		}
		comparison, err := t.chooseComparison(s.Scenario, args[1:], against)
		if err != nil {
			return err
		}
		return t.diffRuns(c.Context(), s.Scenario, comparison)
	}
	return c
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

func (t *tool) diffRuns(ctx context.Context, a, b *scenario.Scenario) error {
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
	switch {
	case t.json:
		if err := writeJSON(t, r); err != nil {
			return err
		}
	case r.Differs && r.NotModelled: // what follows a gap must not go under the name of retail, or of anyone else
		t.printDiff(r, "A, our run", "B, our run")
	case r.Differs:
		t.printDiff(r, "A, "+a.Rules.String(), "B, "+b.Rules.String())
		estimates := report.Estimates(tape.New(playedTo(a.Script, r.Tick)))
		if estimates != "" {
			t.say("")
			t.say("Up to there, %s.", estimates)
		}
	default:
		t.say("No difference between %v and %v, up to %s.", a.Rules, b.Rules, report.Moment(end))
		t.printGap(r)
	}
	return differsIf(r.Differs)
}

func newDiffReport(differ *compare.Differ) diffReport {
	all := differ.Differences()
	if len(all) == 0 {
		return diffReport{NotModelledAt: differ.NotModelledAt()}
	}
	calls := differ.Explain(all[0])
	return diffReport{
		Differs:       true,
		Difference:    all[0],
		CallsA:        calls[0],
		CallsB:        calls[1],
		Later:         all[1:],
		NotModelledAt: differ.NotModelledAt(),
	}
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
	if len(r.CallsA)+len(r.CallsB) > 0 {
		t.printTree("Calls in "+nameA+":", report.Tree(r.CallsA))
		t.printTree("Calls in "+nameB+":", report.Tree(r.CallsB))
	}

	if len(r.Later) > 0 {
		t.say("Later differences:")
	}
	for _, later := range r.Later {
		t.say("  from tick %d, %s", later.Tick, report.Difference(later))
	}
}
