package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/task/run"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
)

// stdinName is the argument that stands for standard input.
const stdinName = "-"

var (
	errFolder     = errors.New("it is a folder, not a file")
	errStdinTwice = errors.New("standard input (-) can be given only once")
)

// filesOpened gives each file its ID.
var filesOpened atomic.Int32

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

// open hands a file or standard input to use, and puts a file's name before any error.
func (t *tool) open(name string, use func(task.File) error) error {
	return inFile(name, t.useFile(name, use))
}

func (t *tool) useFile(name string, use func(task.File) error) error {
	id := int(filesOpened.Add(1))
	if name == stdinName {
		if t.stdinTaken {
			return errStdinTwice
		}
		t.stdinTaken = true
		return use(task.File{ID: id, Stream: t.stdin})
	}
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return errFolder
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(task.File{ID: id, Name: name, Size: info.Size(), Stream: file}) // it may be a pipe
}

// inFile puts a file's name before an error, if there is one.
func inFile(name string, err error) error {
	if err == nil || name == stdinName {
		return err
	}
	return fmt.Errorf("%s: %w", name, causeOf(err))
}

// readAs hands read a file that should be of one kind. If that fails for one of another, the error says what it is.
func (t *tool) readAs(kind task.Kind, name string, read func(io.Reader) error) error {
	return t.open(name, func(file task.File) error {
		return run.Read(file, []task.Kind{kind}, nil, func(_ task.Kind, in io.Reader) error { return read(in) })
	})
}

// inspect has the runner read a file, which it then keeps. An error names the flags that may help.
func (t *tool) inspect(name string, source *task.Source, onProgress progress.Func) (found task.Inspected, err error) {
	err = t.open(name, func(file task.File) error {
		source.File = file
		found, err = t.runner.Inspect(task.Inspect{Source: *source}, onProgress)
		switch {
		case errors.Is(err, run.ErrPorts):
			return fmt.Errorf("--%w", err)
		case found.GamePorts != "":
			return fmt.Errorf("%w; try --port %s", err, found.GamePorts)
		case found.HasOtherUDP:
			return fmt.Errorf("%w; if the server uses another port, name it with --port", err)
		case errors.Is(err, capture.ErrNotCapture) && slices.Contains(source.Wanted, task.CastLog):
			return fmt.Errorf("%w, nor is it ACE's /recordcast log", err)
		default:
			return withFlags(err)
		}
	})
	return found, err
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
	err := t.readAs(task.Scenario, name, func(r io.Reader) error {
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
