package cli

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
)

func (t *tool) check() *cobra.Command {
	job := check.Check{Tolerance: check.DefaultTolerance()}
	c := t.withJSON(&cobra.Command{
		Use: "check TRACE", Short: "Compare another client's log with retail, and name the rule it breaks", Args: cobra.ExactArgs(1),
		Example: "  motionlab check my-client.jsonl\n  motionlab check positions.jsonl --scenario run.motion --fields position,heading",
	})
	flags, within := c.Flags(), &job.Tolerance
	input := flags.String("scenario", "", "the input that the client was given, if the trace has no event lines")
	flags.StringSliceVar(&job.Fields, "fields", nil, "compare only these fields, and what lies under them")
	flags.IntVar((*int)(&within.Ticks), "tick-tolerance", int(within.Ticks), "ticks by which a value may be early or late")
	flags.Float64Var(&within.Position, "position-tolerance", within.Position, "metres")
	flags.Float64Var(&within.Heading, "heading-tolerance", within.Heading, "degrees")
	flags.Float64Var(&within.Drift, "drift-tolerance", within.Drift, "share of the way travelled, or the angle turned, that is added to those two")
	flags.Float64Var(&within.Speed, "speed-tolerance", within.Speed, "for speeds, rates and the other numbers")
	flags.Float64Var(&within.Physics, "physics-tolerance", within.Physics, "m/s, for physics_velocity")
	flags.BoolVar(&within.StrictQueue, "strict-queue", false, "count queue timing as a difference")
	c.RunE = func(c *cobra.Command, args []string) error {
		progress, done := t.watch(c.Context(), "checking")
		defer done()
		var log *clientlog.Log
		err := t.open(args[0], clientlog.MaxBytes, clientlog.ErrTooLarge, progress, func(r io.Reader) (err error) {
			log, err = clientlog.Read(r)
			return err
		})
		if err != nil {
			return err
		}
		t.warnAll(log.Warnings())
		if job.Script, job.OnProgress = log.Script, progress; *input != "" {
			s, err := t.load(*input)
			if err != nil {
				return err
			}
			job.Script = s.Script
		} else if !log.HasInput && len(log.Samples) > 0 {
			return errors.New(`the trace does not say what was pressed; add lines like {"time": 1.2, "event": "down forward"}, or give --scenario`)
		}
		job.Script.Rules = t.rules.or(motion.Retail)
		r, err := job.Run(log)
		if err != nil {
			return err
		}
		if t.json {
			err = writeJSON(t, r)
		} else {
			t.say("%s", strings.Join(report.Diagnosis(r), "\n"))
		}
		return cmp.Or(err, differsIf(r.Verdict != check.Clean))
	}
	return c
}
