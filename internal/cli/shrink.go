package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/scenario"
)

// shrinkReport is shrink's JSON.
type shrinkReport struct {
	Events int    `json:"events"`
	Text   string `json:"text"`
	Kept   kept   `json:"kept"`
}

// kept is what a shrunk scenario still shows, as it was in the original. One of the two is set.
type kept struct {
	Difference *compare.Difference `json:"difference,omitempty"`
	Failure    *scenario.Result    `json:"failure,omitempty"`
}

func (t *tool) shrink() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "shrink SCENARIO",
		Short: "Cut a run down to the fewest events that keep its first difference, or its first failure",
		Example: "  motionlab shrink long.motion --against acdream > short.motion\n" +
			"  motionlab shrink failing.motion",
	})
	against := addAgainstFlag(c)

	return t.withScenario(c, func(s scenario.Opened) error {
		onProgress, finish := t.watch(c.Context(), "shrinking")
		fault, err := compare.FirstFault(s.Scenario, against.rules, onProgress)
		if err != nil {
			finish()
			return err
		}
		small, shrinkErr := fault.Shrink(s.Scenario, onProgress)
		finish()

		// After Ctrl+C there is both an error and a result: the smallest so far is still worth having.
		if small == nil {
			return shrinkErr
		}
		t.warn("kept %s", describeFault(fault))
		return cmp.Or(t.printShrunk(small, fault), shrinkErr)
	})
}

func describeFault(fault compare.Fault) string {
	if fault.Failure != nil {
		return fmt.Sprintf("the failure at %s: %s", report.Moment(fault.Failure.Tick), report.Result(*fault.Failure))
	}
	d := fault.Difference
	return fmt.Sprintf("the difference at %s, in %s; cause: %s", report.Moment(d.Tick), d.Name(), report.Cause(d))
}

func (t *tool) printShrunk(small *scenario.Scenario, fault compare.Fault) error {
	if t.json {
		shown := kept{Difference: fault.Difference, Failure: fault.Failure}
		return writeJSON(t, shrinkReport{Events: len(small.Events), Text: small.String(), Kept: shown})
	}
	t.print(small.String())
	return nil
}
