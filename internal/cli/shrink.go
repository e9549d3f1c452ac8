package cli

import (
	"cmp"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/task/run"
)

// shrinkReport is shrink's JSON.
type shrinkReport struct {
	Events int             `json:"events"`
	Text   string          `json:"text"`
	Kept   json.RawMessage `json:"kept"`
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
		shrunk, err := run.Shrink(task.Shrink{Scenario: s.Scenario, Against: against.rules}, onProgress)
		finish()

		// After Ctrl+C there is both an error and a result: the smallest so far is still worth having.
		if shrunk.Scenario == nil {
			t.warnOfTakeover(s.Scenario)
			return err
		}
		t.warnOfTakeover(s.Scenario, shrunk.Scenario) // other input may look up what the original did not
		t.warn("kept %s", shrunk.Kept)
		return cmp.Or(t.printShrunk(shrunk), err)
	}
	return c
}

func (t *tool) printShrunk(shrunk task.Shrunk) error {
	small := shrunk.Scenario
	if t.json {
		return writeJSON(t, shrinkReport{Events: len(small.Events), Text: portableText(small), Kept: shrunk.KeptJSON})
	}
	t.print(portableText(small))
	return nil
}
