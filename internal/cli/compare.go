package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
)

func againstFlag(c *cobra.Command) *rulesFlag {
	against := new(rulesFlag)
	c.Flags().Var(against, "against", "the rules to compare with")
	completeRules(c, "against")
	return against
}

// diffReport is diff's JSON.
type diffReport struct {
	Differs             bool                  `json:"differs"`
	*compare.Difference                       // the first
	CallsA              []*motion.Call        `json:"calls_a,omitempty"`
	CallsB              []*motion.Call        `json:"calls_b,omitempty"`
	Later               []*compare.Difference `json:"later,omitempty"`
}

func (t *tool) diff() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use: "diff SCENARIO [OTHER]", Short: "Find where two runs first differ, and why", Args: cobra.RangeArgs(1, 2),
		Example: "  motionlab diff bug.motion --against ace\n  motionlab diff before.motion after.motion",
	})
	against := againstFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		a, err := t.load(args[0])
		if err != nil {
			return err
		}
		b := a.Clone()
		if len(args) == 2 {
			other, err := t.load(args[1])
			if b = other.Scenario; err != nil {
				return err
			}
			b.Rules = against.or(b.Rules)
		} else if rules := cmp.Or(against.rules, a.Compare); rules != nil {
			b.Rules = *rules
		} else {
			return errors.New("nothing to compare with: give a second scenario or --against RULES, or add a compare line")
		}
		progress, done := t.watch(c.Context(), "comparing")
		differ, end := compare.NewDiffer(a.Script, b.Script), max(a.LastTick(), b.LastTick())
		err = differ.Advance(end, progress)
		if done(); err != nil {
			return err
		}
		var r diffReport
		if all := differ.Differences(); len(all) > 0 {
			calls := differ.Explain(all[0])
			r = diffReport{true, all[0], calls[0], calls[1], all[1:]}
		}
		switch {
		case t.json:
			err = writeJSON(t, r)
		case r.Differs:
			t.printDiff(r, "A, "+a.Rules.String(), "B, "+b.Rules.String())
		default:
			t.say("No difference between %v and %v, up to %s.", a.Rules, b.Rules, report.Moment(end))
		}
		return cmp.Or(err, differsIf(r.Differs))
	}
	return c
}

func (t *tool) printDiff(r diffReport, a, b string) {
	t.say("First difference: %s, in %s\n  %s: %v\n  %s: %v\nCause: %s", report.Moment(r.Tick), r.Field, a, r.A, b, r.B, report.Cause(r.Difference))
	for _, q := range r.Quirks {
		t.say("  %s", q.Info().Explanation)
	}
	t.say("\nCalls in %s:\n%s\nCalls in %s:\n%s", a, report.Tree(r.CallsA), b, report.Tree(r.CallsB))
	if len(r.Later) > 0 {
		t.say("Later differences:")
	}
	for _, d := range r.Later {
		t.say("  from tick %d, %s", d.Tick, report.Difference(d))
	}
}

func (t *tool) shrink() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use: "shrink SCENARIO", Short: "Cut a run down to the fewest events that still diverge, or still fail",
		Example: "  motionlab shrink long.motion --against acdream > short.motion\n  motionlab shrink failing.motion",
	})
	against := againstFlag(c)
	return t.withScenario(c, func(s scenario.Opened) error {
		progress, done := t.watch(c.Context(), "shrinking")
		small, err := compare.Shrink(s.Scenario, against.rules, progress)
		if done(); small == nil {
			return err
		}
		// When cancelled, the best so far is still worth having.
		if t.json {
			return cmp.Or(err, writeJSON(t, struct {
				Events int    `json:"events"`
				Text   string `json:"text"`
			}{len(small.Events), small.String()}))
		}
		t.print(small.String())
		return err
	})
}

func (t *tool) explore() *cobra.Command {
	var search compare.Search
	c := t.withJSON(&cobra.Command{
		Use: "explore --against RULES", Short: "Search random input for what tells two rule sets apart", Args: cobra.NoArgs,
		Example: "  motionlab explore --against ace",
	})
	against, base := againstFlag(c), c.Flags().String("base", defaultBase, "the copy of the page that the links point to")
	c.Flags().Uint64Var(&search.Seed, "seed", 1, "the same seed gives the same findings")
	c.Flags().IntVar(&search.Runs, "runs", compare.DefaultRuns, "how many random runs to try")
	c.RunE = func(c *cobra.Command, _ []string) error {
		if against.rules == nil || search.Runs < 1 {
			return errors.New("explore needs --against RULES, and at least one run")
		}
		search.Rules, search.Against = t.rules.or(motion.Retail), *against.rules
		progress, done := t.watch(c.Context(), "exploring")
		found := 0
		unseen, err := search.Explore(func(f compare.Finding) {
			found++
			t.printFinding(f, f.Scenario.Link(*base, f.Tick))
		}, progress)
		if done(); err == nil && !t.json {
			t.say("Found %s of divergence.", report.Count(found, "kind"))
			for _, q := range unseen {
				t.say("  not seen: %v%s", q, report.Reach(q))
			}
		}
		return cmp.Or(err, differsIf(found > 0))
	}
	return c
}

func (t *tool) printFinding(f compare.Finding, link string) {
	if t.json {
		_ = writeJSON(t, struct { // a failed write is reported on the last flush
			compare.Finding
			Link string `json:"link"`
		}{f, link})
	} else {
		t.say("%v: %s differs at tick %d, after %s\n  %s", f.Quirk, f.Field, f.Tick, report.Count(len(f.Scenario.Events), "event"), link)
	}
	_ = t.out.Flush()
}

func (t *tool) quirks() *cobra.Command {
	c := t.withJSON(&cobra.Command{Use: "quirks", Short: "List the ways in which other implementations leave retail", Args: cobra.NoArgs, Example: "  motionlab quirks --rules ace"})
	c.RunE = func(*cobra.Command, []string) error {
		for _, q := range slices.DeleteFunc(motion.AllQuirks(), func(q motion.Quirk) bool { return !t.rules.or(^motion.Retail).Has(q) }) {
			if !t.json {
				t.say("%v%s\n  %s\n  Source: %s.", q, report.Reach(q), q.Info().Explanation, q.Info().Source)
			} else if err := writeJSON(t, q.Info()); err != nil {
				return err
			}
		}
		return nil
	}
	return c
}
