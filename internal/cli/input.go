package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/format"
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
// If that fails for a file that is of none of the wanted kinds, the error says what it is instead.
// Without any, the kinds are those that record play: a capture and either sort of log.
func (t *tool) open(
	name string, limit int64, tooLarge error, onProgress progress.Func, read func(io.Reader) error, wanted ...*format.Format,
) error {
	if len(wanted) == 0 {
		wanted = []*format.Format{format.Capture, format.CastLog, format.ClientLog}
	}
	if name == stdinName {
		return readAs(wanted, t.stdin, func(r io.Reader) error { return read(onProgress.Reader(r, int(limit))) })
	}
	file, size, err := openFile(name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, causeOf(err))
	}
	defer file.Close()

	err = readAs(wanted, file, func(r io.Reader) error {
		if size > limit {
			return tooLarge
		}
		return read(onProgress.Reader(r, int(size)))
	})
	if err != nil {
		return fmt.Errorf("%s: %w", name, causeOf(err))
	}
	return nil
}

func openFile(name string) (file *os.File, size int64, err error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, err
	}
	if info.IsDir() {
		return nil, 0, errFolder
	}
	file, err = os.Open(name)
	return file, info.Size(), err
}

// readAs runs read, and puts the file's real kind in place of its error if that is the cause.
func readAs(wanted []*format.Format, file io.Reader, read func(io.Reader) error) error {
	in := bufio.NewReaderSize(file, format.HeadSize)
	head, err := in.Peek(format.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(head) == 0 {
		return errors.New("the file is empty")
	}
	head = bytes.Clone(head)

	err = read(in)
	if err == nil || errors.Is(err, progress.ErrCancelled) {
		return err
	}
	return cmp.Or(wrongKind(head, wanted...), err)
}

// wrongKind names a file that is known to be of none of the wanted kinds, and says what reads it.
func wrongKind(head []byte, wanted ...*format.Format) error {
	kind := format.Detect(head)
	switch {
	case slices.Contains(wanted, kind):
		return nil
	case kind.IsForeign():
		return kind.ErrTooLarge
	case kind == format.Capture:
		return errors.New("this is a capture; decode, import and check read those")
	case kind == format.CastLog:
		return errors.New("this is a /recordcast log; import and check read those")
	case kind == format.ClientLog:
		return errors.New("this is JSON or CSV; check reads a client's trace, and conform reads call vectors")
	case kind == format.Runs:
		return errors.New("this is all the runs of one browser; open it in the page, and save the one that you want")
	case kind == format.GameFile:
		return errors.New("this is one of the game's data files; to play its tables, name it with --game-file")
	case format.StartsScenario(head):
		return errors.New("this is a scenario, not a trace or a capture; run plays those, and check takes one with --scenario")
	default:
		return nil
	}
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
	}, format.Scenario)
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
