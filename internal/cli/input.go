package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
)

// stdinName is the argument that stands for standard input.
const stdinName = "-"

var errFolder = errors.New("it is a folder, not a file")

// causeOf is the system's own reason for a fault with a file, without the call and the path that Go adds.
func causeOf(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}

// isFile reports whether an argument names standard input or a file that exists.
func isFile(arg string) bool {
	_, err := os.Stat(arg)
	return arg == stdinName || err == nil
}

// isLink reports whether an argument is a link or a part of one, such as "#lesson=queue".
func isLink(arg string) bool {
	return !isFile(arg) && (strings.Contains(arg, "://") || strings.ContainsAny(arg, "#=%"))
}

// open hands a file or standard input to read. A file of more than limit bytes gives tooLarge, unread.
func (t *tool) open(
	name string, limit int64, tooLarge error, onProgress progress.Func, read func(io.Reader) error,
) error {
	if name == stdinName {
		return read(onProgress.Reader(t.stdin, int(limit)))
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()

	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() > limit {
		return fmt.Errorf("%s: %w", name, tooLarge)
	}
	if err := read(onProgress.Reader(file, int(info.Size()))); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// load is prepare for a command that plays the scenario as it stands.
func (t *tool) load(arg string) (scenario.Opened, error) {
	s, err := t.prepare(arg)
	if err != nil {
		return scenario.Opened{}, err
	}
	t.warnOfTakeover(s.Scenario)
	return s, nil
}

// prepare reads a scenario from a file, standard input or a link, and applies --rules and --game-file to it.
// A link is checked against its digest before either, so neither makes it seem changed.
func (t *tool) prepare(arg string) (scenario.Opened, error) {
	read := t.readScenario
	if isLink(arg) {
		read = readLink
	}
	s, err := read(arg)
	if err != nil {
		return scenario.Opened{}, err
	}
	t.warnAll(report.Warnings(s))
	s.Rules = t.rules.or(s.Rules)
	if err := t.attachTable(s.Scenario); err != nil {
		return scenario.Opened{}, err
	}
	return s, nil
}

func (t *tool) readScenario(name string) (scenario.Opened, error) {
	if strings.EqualFold(filepath.Ext(name), ".dat") {
		return scenario.Opened{}, fmt.Errorf("%s is not a scenario; to play a game file, name it with --game-file", name)
	}
	var s scenario.Opened
	err := t.open(name, scenario.MaxBytes, scenario.ErrTooLarge, nil, func(r io.Reader) error {
		source, err := io.ReadAll(io.LimitReader(r, scenario.MaxBytes+1)) // one more, so that Open sees an excess
		if err != nil {
			return err
		}
		opened, err := course.Open(string(source), nil)
		s = opened.Opened
		return err
	})
	return s, err
}

func readLink(link string) (scenario.Opened, error) {
	opened, err := course.Open(link, nil)

	// Open calls a word that is no link a faulty scenario. As an argument, it was not meant as one.
	var fault *scenario.Error
	isOneWord := len(strings.Fields(link)) == 1
	if isOneWord && errors.As(err, &fault) {
		return scenario.ParseLink(link)
	}
	return opened.Opened, err
}

// withScenario makes a command take one argument, the scenario, and hand it to run.
func (t *tool) withScenario(c *cobra.Command, run func(scenario.Opened) error) *cobra.Command {
	c.Args = cobra.ExactArgs(1)
	c.RunE = func(_ *cobra.Command, args []string) error {
		s, err := t.load(args[0])
		if err != nil {
			return err
		}
		return run(s)
	}
	return c
}
