package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab"
	"github.com/acmotion/motionlab/internal/analysis/conform"
	"github.com/acmotion/motionlab/internal/analysis/conform/process"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/text"
)

// conformFlags are conform's own flags.
type conformFlags struct {
	exec            *string // nil without --exec. An empty command is a mistake, and must not test our own code
	timeout         float64 // seconds
	only, ignore    []string
	list, reference bool
	knownFailures   *string
	writeFailures   outputFile
}

func (t *tool) conform() *cobra.Command {
	c := t.withJSON(&cobra.Command{
		Use:   "conform [FILE...]",
		Short: "Test a port of the interpreter or of move-to, or our own, against call vectors",
		Long: "Test a port of the interpreter or of move-to, or our own, against call vectors.\n\n" +
			"With no FILE, it runs the retail vectors. The port reads a case from each line of its input,\n" +
			`and prints {"steps": [...]} or {"unsupported": "CALL"} on one line. See docs/vectors.md.`,
		Example: "  motionlab conform --exec \"go run ./examples/adapter\"\n" +
			"  motionlab conform --exec \"python3 port.py\" --only A2/ --ignore host.flags\n" +
			"  motionlab conform --rules ace testdata/conformance/ace.jsonl",
	})
	var f conformFlags
	flags := c.Flags()
	flags.Func("exec", "test the port that this `COMMAND` starts, with no shell", func(command string) error {
		f.exec = &command
		return nil
	})
	flags.Float64Var(&f.timeout, "timeout", 20, "how many `SECONDS` the port may take over a case, or to start")
	flags.StringArrayVar(&f.only, "only", nil, "run only the cases whose names match this regular expression, or `PATTERN`")
	flags.BoolVar(&f.list, "list", false, "print the cases' names, and run nothing")
	flags.BoolVar(&f.reference, "reference", false, "print each function's rule and each command's id, and run nothing")
	flags.StringSliceVar(&f.ignore, "ignore", nil, "do not compare this `FIELD`, such as raw, host.flags or host.CanJump")
	flags.Func("known-failures", "expect the cases named in this `FILE` to fail, and no others", func(name string) error {
		f.knownFailures = &name
		return nil
	})
	flags.Var(&f.writeFailures, "write-failures", "write the failed cases to this `FILE`, for --known-failures")
	c.RunE = func(c *cobra.Command, args []string) error { return t.runConform(c.Context(), &f, args) }
	return c
}

func (t *tool) runConform(ctx context.Context, f *conformFlags, files []string) error {
	if f.writeFailures.path != "" && (f.knownFailures != nil || len(f.only) > 0 || f.list || f.reference) {
		return errors.New("--write-failures lists the failures of a whole run, " +
			"so it cannot go with --known-failures, --only, --list or --reference")
	}
	if f.reference {
		return t.printReference()
	}
	var judge conform.Judge
	for _, name := range f.ignore {
		if err := judge.Ignore(strings.TrimSpace(name)); err != nil {
			return fmt.Errorf("--ignore: %w", err)
		}
	}
	all, err := t.readVectors(files)
	if err != nil {
		if f.exec != nil && !slices.ContainsFunc(files, isNamedLikeVectors) {
			whole := *f.exec + " " + strings.Join(files, " ")
			return fmt.Errorf("%w; if that is part of the port's command, quote it all: --exec %q", err, whole)
		}
		return err
	}
	cases, err := casesMatching(all, f.only)
	if err != nil {
		return fmt.Errorf("--only: %w", err)
	}
	if f.list {
		return t.listCases(cases)
	}
	known, err := t.readKnownFailures(f.knownFailures, all)
	if err != nil {
		return err
	}

	answers, err := t.answers(ctx, f, cases)
	if err != nil {
		return err
	}
	var results []conform.Result
	for i, c := range cases {
		results = append(results, judge.Judge(c, answers[i]))
	}

	r := newConformReport(&judge, results, known)
	if f.writeFailures.path != "" {
		if err := f.writeFailures.save(r.failureList()); err != nil {
			return err
		}
	}
	if t.json {
		err = writeJSON(t, r)
	} else {
		t.printConformReport(r)
	}
	return cmp.Or(err, differsIf(!r.OK))
}

// answers asks the port, or without --exec our own code.
func (t *tool) answers(ctx context.Context, f *conformFlags, cases []*conform.Case) ([]conform.Answer, error) {
	if f.exec != nil {
		return t.askPort(ctx, f, cases)
	}
	var answers []conform.Answer
	for _, c := range cases {
		answers = append(answers, c.Answer(t.rules.or(motion.Retail)))
	}
	return answers, nil
}

func (t *tool) askPort(ctx context.Context, f *conformFlags, cases []*conform.Case) ([]conform.Answer, error) {
	const day = 24 * 60 * 60
	if !(f.timeout > 0 && f.timeout <= day) {
		return nil, errors.New("--timeout must be above 0 seconds, and at most a day")
	}
	timeout := time.Duration(f.timeout * float64(time.Second))
	if t.rules.rules != nil {
		t.warn("--rules has no effect with --exec: the port is judged by the vectors alone")
	}

	// The port is in a process group of its own, so a signal to ours does not reach it.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	port, err := process.Start(*f.exec, t.stderr)
	if err != nil {
		return nil, fmt.Errorf("--exec: %w", err)
	}
	defer port.End()

	answers := make([]conform.Answer, len(cases))
	for i, c := range cases {
		line, err := port.Ask(ctx, c.Question(), timeout)
		if errors.Is(err, progress.ErrCancelled) {
			return nil, err
		}
		if err == nil {
			answers[i], err = c.ReadAnswer(line)
		}
		if err == nil && i == len(cases)-1 {
			err = port.Finish()
		}
		if err != nil {
			return nil, fmt.Errorf("case %s (%d of %d): the port %w", c.Name, i+1, len(cases), err)
		}
	}
	return answers, nil
}

func (t *tool) readVectors(files []string) ([]*conform.Case, error) {
	var all []*conform.Case
	add := func(file io.Reader) error {
		in := bufio.NewReaderSize(file, task.HeadSize)
		head, _ := in.Peek(task.HeadSize) // a fault comes up again when the rest is read
		hasSteps := strings.Contains(text.Decode(string(head)), `"steps"`)

		cases, warnings, err := conform.Read(in)
		t.warnAll(warnings)
		switch {
		case err != nil && !hasSteps:
			return errors.New(`there are no cases in it; a call vector is a line of JSON with "name" and "steps"`)
		case errors.Is(err, bufio.ErrTooLong):
			return errors.New("a line is too long to be one case; put each on a line of its own")
		}
		all = append(all, cases...)
		return err
	}

	if len(files) == 0 {
		err := add(strings.NewReader(motionlab.RetailVectors))
		return all, err
	}
	for _, name := range files {
		if err := t.readAs(task.ClientLog, name, add); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func isNamedLikeVectors(name string) bool {
	return name == "-" || strings.Contains(strings.ToLower(name), ".json")
}

// casesMatching returns the cases that match any of the patterns, or all if there is no pattern.
func casesMatching(all []*conform.Case, patterns []string) ([]*conform.Case, error) {
	if len(patterns) == 0 {
		return all, nil
	}
	chosen := map[*conform.Case]bool{}
	for _, pattern := range patterns {
		expression, err := regexp.Compile(pattern)
		if err != nil {
			return nil, fmt.Errorf("%s is not a regular expression, such as A2/ or jump.*air", text.Quote(pattern))
		}
		matches := false
		for _, c := range all {
			if expression.MatchString(c.Name) {
				chosen[c], matches = true, true
			}
		}
		if !matches {
			return nil, fmt.Errorf("no case's name matches %s; --list prints the names", text.Quote(pattern))
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(c *conform.Case) bool { return !chosen[c] }), nil
}

func caseNames(cases []*conform.Case) []string {
	var names []string
	for _, c := range cases {
		names = append(names, c.Name)
	}
	return names
}

func (t *tool) listCases(cases []*conform.Case) error {
	if t.json {
		return writeJSON(t, map[string][]string{"cases": caseNames(cases)})
	}
	for _, c := range cases {
		t.say("%s", c.Name)
	}
	return nil
}

// readKnownFailures reads a name from each line. A # starts a comment. With no file, the result is nil.
func (t *tool) readKnownFailures(name *string, cases []*conform.Case) (map[string]bool, error) {
	if name == nil {
		return nil, nil
	}
	const maxBytes = 1 << 20
	var source []byte
	err := t.open(*name, func(file task.File) (err error) {
		source, err = io.ReadAll(io.LimitReader(file.Stream, maxBytes+1))
		if len(source) > maxBytes {
			return errors.New("it is over 1 MB, which is too long for a list of cases")
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("--known-failures: %w", err)
	}

	names := caseNames(cases)
	known := map[string]bool{}
	for i, line := range strings.Split(text.Decode(string(source)), "\n") {
		if !slices.Contains(names, line) { // a name may itself have a # or an odd character
			line, _, _ = strings.Cut(strings.Map(text.Plain, line), "#")
			line = strings.TrimFunc(line, func(r rune) bool { return r == ' ' || text.IsControl(r) })
		}
		switch {
		case slices.Contains(names, line):
			known[line] = true
		case line != "":
			return nil, fmt.Errorf("%s: line %d: %w", *name, i+1, conform.Unknown("case", line, names, "--list prints the names"))
		}
	}
	return known, nil
}
