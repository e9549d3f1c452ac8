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
		Args:  cobra.ExactArgs(1),
		Example: "  motionlab shrink long.motion --against acdream > short.motion\n" +
			"  motionlab shrink failing.motion",
	})
	against := addAgainstFlag(c)

	c.RunE = func(c *cobra.Command, args []string) error {
		s, err := t.prepare(args[0])
		if err != nil {
			return err
		}
		onProgress, finish := t.watch(c.Context(), "shrinking")
		fault, err := compare.FirstFault(s.Scenario, against.rules, onProgress)
		if err != nil {
			finish()
			t.warnOfTakeover(s.Scenario)
			return err
		}
		small, shrinkErr := fault.Shrink(s.Scenario, onProgress)
		finish()

		// After Ctrl+C there is both an error and a result: the smallest so far is still worth having.
		if small == nil {
			return shrinkErr
		}
		t.warnOfTakeover(s.Scenario, small) // other input may look up what the original did not
		t.warn("kept %s", describeFault(fault))
		return cmp.Or(t.printShrunk(small, fault), shrinkErr)
	}
	return c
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
		return writeJSON(t, shrinkReport{Events: len(small.Events), Text: portableText(small), Kept: shown})
	}
	t.print(portableText(small))
	return nil
}
