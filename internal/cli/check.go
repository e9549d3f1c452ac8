package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format"
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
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

		trace, err := t.readTrace(args[0], flags, options, onProgress)
		if err != nil {
			return err
		}
		job := check.Check{Rules: t.rules.or(motion.Retail), Tolerance: flags.tolerance, Fields: flags.fields, OnProgress: onProgress}
		trace.Script.Rules = job.Rules
		t.warnOfTakeover(playedTo(trace.Script, trace.End))

		r, err := job.Run(trace)
		if err != nil {
			return withFlags(err)
		}
		if err := t.printDiagnosis(r); err != nil {
			return err
		}
		if err := t.suggestFlags(r); err != nil {
			return err
		}
		if r.Verdict == check.Inconclusive {
			return errInconclusive
		}
		return differsIf(r.Verdict != check.Clean)
	}
	return c
}

// readTrace reads a log, a capture or a /recordcast log, whichever the file is.
func (t *tool) readTrace(name string, flags *checkFlags, options clientlog.Options, onProgress progress.Func) (*clientlog.Trace, error) {
	var log *clientlog.Log
	var run *imported.Run
	err := t.open(name, capture.MaxBytes, capture.ErrTooLarge, onProgress, func(r io.Reader) error {
		in := bufio.NewReaderSize(r, format.HeadSize)
		head, _ := in.Peek(format.HeadSize) // a fault comes up again when the rest is read
		var err error
		switch format.Detect(head) {
		case format.Capture, format.CastLog:
			run, err = t.readImported(in, flags.capture)
		default:
			log, err = clientlog.Read(in, options)
			err = withFlags(err)
		}
		return err
	})

	switch {
	case err != nil:
		return nil, err
	case log != nil && (flags.capture.client != "" || flags.capture.ports != ""):
		return nil, errors.New("--client and --port are for a capture, and this is a client's own log")
	case log != nil:
		for _, advice := range log.Advice() {
			t.warn("warning: %v", withFlags(advice))
		}
		return t.traceOfLog(log, flags.scenario)
	case flags.scenario != "":
		return nil, fmt.Errorf("%s holds its own input, so leave out --scenario", name)
	case len(options.Renames) > 0 || options.TimeUnit != "" || options.AngleUnit != "":
		return nil, fmt.Errorf("%s has fixed names and units; --map, --time-unit and --angle-unit are for a client's own log", name)
	default:
		return clientlog.TraceOf(run), nil
	}
}

// traceOfLog gives a log the input of --scenario if there is one, and otherwise its own.
func (t *tool) traceOfLog(log *clientlog.Log, scenarioArg string) (*clientlog.Trace, error) {
	if scenarioArg != "" {
		s, err := t.prepare(scenarioArg)
		if err != nil {
			return nil, err
		}
		return log.TraceFor(s.Script), nil
	}

	// A log without samples gets a better message from the check itself.
	trace := log.Trace()
	if !trace.HasInput && len(trace.Samples) > 0 {
		return nil, noInput(trace)
	}
	logged := playedTo(trace.Script, trace.End)
	if err := t.attachTable(logged); err != nil {
		return nil, err
	}
	trace.Script = logged.Script
	return trace, nil
}

// noInput lists the keys that were not understood, since the input may be under one of them.
func noInput(trace *clientlog.Trace) error {
	if len(trace.Unknown) == 0 {
		return errNoInput
	}
	return fmt.Errorf("%w. These keys were not used: %.200s; if one holds the input, name it, as in --map keys=raw or --map input=event",
		errNoInput, strings.Join(trace.Unknown, ", "))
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

// suggestFlags follows a diagnosis, which reads the same as in the page, with the flags that its advice needs.
func (t *tool) suggestFlags(r *check.Report) error {
	if err := t.out.Flush(); err != nil {
		return err
	}
	for _, hint := range r.Hints {
		if flags := flagsFor(hint.Try); flags != "" {
			t.warn("to read it as the hint says, add %s", flags)
		}
	}
	if len(r.Unknown) > 0 && !t.json {
		t.warn("to give a key our name, add a flag like --map loc=position")
	}
	return nil
}
