package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

var errNoInput = errors.New(`the trace does not say what was pressed; ` +
	`log the raw state, add lines like {"time": 1.2, "event": "down forward"}, or give --scenario`)

func (t *tool) check() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "check TRACE",
		Short: "Compare another client's log with retail, and name the rule it breaks",
		Long: "Compare another client's log with retail, and name the rule it breaks.\n\n" +
			"TRACE is JSON Lines, a JSON array or CSV, plain or gzipped; a capture; or a log of ACE's /recordcast.\n" +
			"Exit status: 0 clean, 1 a difference, 2 bad input, 3 inconclusive.",
		Args: cobra.ExactArgs(1),
		Example: "  motionlab check my-client.jsonl\n" +
			"  motionlab check log.csv --map yaw=heading --angle-unit rad --time-unit ms\n" +
			"  motionlab check positions.jsonl --scenario run.motion --fields position,heading",
	})
	flags := addCheckFlags(c)

	c.RunE = func(c *cobra.Command, args []string) error {
		// A bad flag is reported before a long file is read.
		options, err := flags.validate()
		if err != nil {
			return err
		}
		onProgress, finish := t.watch(c.Context(), "checking")
		defer finish()

		source := task.Source{
			Wanted:     []task.Kind{task.Capture, task.CastLog, task.ClientLog},
			Ports:      flags.capture.ports,
			LogOptions: options,
		}
		found, err := t.inspect(args[0], &source, onProgress)
		if err != nil {
			return err
		}
		request := task.Check{
			Source:    source,
			Rules:     t.rules.or(motion.Retail),
			Tolerance: flags.tolerance,
			Fields:    flags.fields,
			WantsJSON: t.json,
		}
		if found.Kind == task.ClientLog {
			err = t.chooseInput(&request, found, flags)
		} else {
			err = t.chooseStretch(&request, args[0], found, flags)
		}
		if err != nil {
			return err
		}

		checked, err := t.runner.Check(request, onProgress)
		if checked.Scenario != nil {
			t.warnOfTakeover(playedTo(checked.Scenario.Script, checked.LogEnd))
		} else if found.Kind != task.ClientLog {
			return inFile(args[0], adviseStretch(err))
		}
		if err != nil {
			return withFlags(err)
		}
		return t.printVerdict(checked)
	}
	return c
}

// chooseInput gives a client's log the input of --scenario if there is one, and otherwise leaves it its own.
func (t *tool) chooseInput(request *task.Check, found task.Inspected, flags *checkFlags) (err error) {
	if flags.capture.client != "" || flags.capture.ports != "" {
		return errors.New("--client and --port are for a capture, and this is a client's own log")
	}
	t.warnOfReading(found)
	switch {
	case flags.scenario != "":
		s, err := t.prepare(flags.scenario)
		request.Input = s.Scenario
		return err
	case found.Log.LacksInput:
		return noInput(found.Log.UnusedKeys)
	default:
		request.Table, err = t.wholeTable(table.HumanID)
		return err
	}
}

// chooseStretch says what to check of a capture or a /recordcast log.
func (t *tool) chooseStretch(request *task.Check, name string, found task.Inspected, flags *checkFlags) error {
	chosen, err := t.chooseImport(request.Source, found, flags.capture)
	switch {
	case err != nil:
		return inFile(name, err)
	case flags.scenario != "":
		return fmt.Errorf("%s holds its own input, so leave out --scenario", name)
	case !request.LogOptions.IsZero():
		return fmt.Errorf("%s has fixed names and units; --map, --time-unit and --angle-unit are for a client's own log", name)
	}
	request.Stretch = chosen.Stretch
	request.Table = chosen.Table
	return nil
}

// noInput lists the keys that were not understood, since the input may be under one of them.
func noInput(unusedKeys []string) error {
	if len(unusedKeys) == 0 {
		return errNoInput
	}
	return fmt.Errorf("%w. These keys were not used: %.200s; if one holds the input, name it, as in --map keys=raw or --map input=event",
		errNoInput, strings.Join(unusedKeys, ", "))
}

// printVerdict prints what the page would show, and then the flags that its advice needs.
func (t *tool) printVerdict(checked task.Checked) error {
	verdict := checked.Verdict
	if t.json {
		t.print(string(checked.JSON) + "\n")
	} else {
		for _, sentence := range check.Lines(verdict) {
			t.say("%s", sentence)
		}
	}
	if err := t.out.Flush(); err != nil {
		return err
	}

	for _, hint := range verdict.Hints {
		if flags := flagsFor(hint.Try); flags != "" {
			t.warn("to read it as the hint says, add %s", flags)
		}
	}
	if verdict.HasUnusedKeys && !t.json {
		t.warn("to give a key our name, add a flag like --map loc=position")
	}
	if verdict.Outcome == task.Inconclusive {
		return errInconclusive
	}
	return differsIf(verdict.Outcome != task.Clean)
}
