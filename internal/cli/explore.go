package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/task/run"
	"github.com/acmotion/motionlab/internal/weburl"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// linkedFinding is a line of explore's JSON.
type linkedFinding struct {
	task.Finding
	Link string `json:"link"`
}

func (t *tool) explore() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:     "explore --against RULES",
		Short:   "Search random input for what tells two rule sets apart",
		Args:    cobra.NoArgs,
		Example: "  motionlab explore --against ace",
	})
	against := addAgainstFlag(c)
	base := c.Flags().String("base", defaultBase, "the copy of the page that the links point to")
	seed := c.Flags().Uint64("seed", 1, "the same seed gives the same findings")
	runs := c.Flags().Int("runs", task.DefaultRuns, "how many random runs to try")

	c.RunE = func(c *cobra.Command, _ []string) error {
		if against.rules == nil || *runs < 1 {
			return errors.New("explore needs --against RULES, and at least one run")
		}
		if err := report.CheckBase(*base, weburl.Host); err != nil {
			return fmt.Errorf("--base: %w", err)
		}
		whole, err := t.wholeTable(table.HumanID)
		if err != nil {
			return err
		}
		request := task.Explore{
			Rules:   t.rules.or(motion.Retail),
			Against: *against.rules,
			Seed:    *seed,
			Runs:    *runs,
			Table:   whole,
		}
		return t.runSearch(c.Context(), request, *base)
	}
	return c
}

func (t *tool) runSearch(ctx context.Context, request task.Explore, base string) error {
	found := 0
	onFinding := func(finding task.Finding) {
		found++
		t.printFinding(finding, finding.Scenario.Link(base, finding.Tick))
	}
	onProgress, finish := t.watch(ctx, "exploring")
	explored, err := run.Explore(request, onFinding, onProgress)
	finish()
	if err != nil {
		return err
	}

	if !t.json {
		t.say("Found %s of divergence.", report.Count(found, "kind"))
		for _, quirk := range explored.Unseen {
			t.say("  not seen: %v%s", quirk, report.Reach(quirk))
		}
	}
	return differsIf(found > 0)
}

// printFinding shows a finding at once, since the next may be long in coming. Main reports a failed write.
func (t *tool) printFinding(f task.Finding, link string) {
	if t.json {
		_ = writeJSON(t, linkedFinding{Finding: f, Link: link})
	} else {
		events := report.Count(len(f.Scenario.Events), "event")
		t.say("%v: %s differs at tick %d, after %s", f.Quirk, f.Field, f.Tick, events)
		t.say("  %s", link)
	}
	_ = t.out.Flush()
}
