package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

var errNoInput = errors.New(`the trace does not say what was pressed; ` +
	`add lines like {"time": 1.2, "event": "down forward"}, or give --scenario`)

func (t *tool) check() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "check TRACE",
		Short: "Compare another client's log with retail, and name the rule it breaks",
		Args:  cobra.ExactArgs(1),
		Example: "  motionlab check my-client.jsonl\n" +
			"  motionlab check positions.jsonl --scenario run.motion --fields position,heading",
	})
	input := c.Flags().String("scenario", "", "the input that the client was given, if the trace has no event lines")
	fields := c.Flags().StringSlice("fields", nil, "compare only these fields, and what lies under them")
	tolerance := addToleranceFlags(c)

	c.RunE = func(c *cobra.Command, args []string) error {
		onProgress, finish := t.watch(c.Context(), "checking")
		defer finish()

		clientLog, err := t.readLog(args[0], onProgress)
		if err != nil {
			return err
		}
		script, err := t.chooseInput(clientLog, *input)
		if err != nil {
			return err
		}
		script.Rules = t.rules.or(motion.Retail)
		t.warnOfTakeover(playedTo(script, clientLog.End))

		job := check.Check{Script: script, Tolerance: *tolerance, Fields: *fields, OnProgress: onProgress}
		r, err := job.Run(clientLog)
		if err != nil {
			return err
		}
		if err := t.printDiagnosis(r); err != nil {
			return err
		}
		return differsIf(r.Verdict != check.Clean)
	}
	return c
}

func addToleranceFlags(c *cobra.Command) *check.Tolerance {
	within := check.DefaultTolerance()
	flags := c.Flags()
	flags.IntVar((*int)(&within.Ticks), "tick-tolerance", int(within.Ticks),
		"ticks by which a value may be early or late")
	flags.Float64Var(&within.Position, "position-tolerance", within.Position, "metres")
	flags.Float64Var(&within.Heading, "heading-tolerance", within.Heading, "degrees")
	flags.Float64Var(&within.Drift, "drift-tolerance", within.Drift,
		"share of the way travelled, or the angle turned, that is added to those two")
	flags.Float64Var(&within.Speed, "speed-tolerance", within.Speed, "for speeds, rates and the other numbers")
	flags.Float64Var(&within.Physics, "physics-tolerance", within.Physics, "m/s, for physics_velocity")
	flags.BoolVar(&within.StrictQueue, "strict-queue", false, "count queue timing as a difference")
	return &within
}

func (t *tool) readLog(name string, onProgress progress.Func) (*clientlog.Log, error) {
	var clientLog *clientlog.Log
	err := t.open(name, clientlog.MaxBytes, clientlog.ErrTooLarge, onProgress, func(r io.Reader) error {
		var err error
		clientLog, err = clientlog.Read(r)
		return err
	})
	if err != nil {
		return nil, err
	}
	t.warnAll(clientLog.Warnings())
	return clientLog, nil
}

// chooseInput returns the script of --scenario if that is given, and otherwise the log's own.
func (t *tool) chooseInput(clientLog *clientlog.Log, scenarioArg string) (sim.Script, error) {
	if scenarioArg != "" {
		s, err := t.prepare(scenarioArg)
		if err != nil {
			return sim.Script{}, err
		}
		return s.Script, nil
	}
	// A log without samples gets a better message from the check itself.
	if !clientLog.HasInput && len(clientLog.Samples) > 0 {
		return sim.Script{}, errNoInput
	}
	logged := playedTo(clientLog.Script, clientLog.End)
	if err := t.attachTable(logged); err != nil {
		return sim.Script{}, err
	}
	return logged.Script, nil
}

func (t *tool) printDiagnosis(r *check.Report) error {
	if t.json {
		return writeJSON(t, r)
	}
	for _, line := range report.Diagnosis(r) {
		t.say("%s", line)
	}
	return nil
}
