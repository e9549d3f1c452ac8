package cli

import (
	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/motion/scenario"
)

// shrinkReport is shrink's JSON.
type shrinkReport struct {
	Events int    `json:"events"`
	Text   string `json:"text"`
}

func (t *tool) shrink() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "shrink SCENARIO",
		Short: "Cut a run down to the fewest events that still diverge, or still fail",
		Example: "  motionlab shrink long.motion --against acdream > short.motion\n" +
			"  motionlab shrink failing.motion",
	})
	against := addAgainstFlag(c)

	return t.withScenario(c, func(s scenario.Opened) error {
		onProgress, finish := t.watch(c.Context(), "shrinking")
		small, shrinkErr := compare.Shrink(s.Scenario, against.rules, onProgress)
		finish()

		// After Ctrl+C there is both an error and a result: the smallest so far is still worth having.
		if small != nil {
			if err := t.printShrunk(small); err != nil {
				return err
			}
		}
		return shrinkErr
	})
}

func (t *tool) printShrunk(small *scenario.Scenario) error {
	if t.json {
		return writeJSON(t, shrinkReport{Events: len(small.Events), Text: small.String()})
	}
	t.print(small.String())
	return nil
}
