package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/library"
)

// logFile is a client's log that can be read again, with other names or units.
type logFile struct {
	name    string
	size    int
	content io.ReaderAt
	LogReading
}

// LogReading is how a file was read.
type LogReading struct {
	Options clientlog.Options
	Keys    []string // all that it has, the unused ones first
}

var errNoInput = errors.New("the trace has neither event lines nor raw states, so open the scenario that was played first")

// readClientLog opens a log with its verdict. One that cannot be checked leaves the run as it is, and offers another reading.
func (w *Workspace) readClientLog(file logFile, onProgress progress.Func) error {
	log, err := clientlog.Read(wholeFile(file.content, file.size, onProgress), file.Options)
	file.Keys = log.Keys()
	if err == nil {
		err = w.showLog(&file, log, onProgress)
	}
	if err != nil && !errors.Is(err, progress.ErrCancelled) && len(file.Keys) > 0 {
		w.Feed.unread = &clientLog{name: file.name, file: &file, fault: err}
		w.Layout.ShowTab(DiffTab)
	}
	return err
}

// showLog checks a log against its own input, or if it shows none against the open run's.
func (w *Workspace) showLog(file *logFile, log *clientlog.Log, onProgress progress.Func) error {
	trace := log.Trace()
	trace.Script.Table = w.GameFile.forHumans()
	s := &scenario.Scenario{Title: file.name}
	c := &clientLog{name: file.name, file: file}
	if !trace.HasInput && len(trace.Samples) > 0 {
		s = w.Deck.Scenario().Clone()
		if len(s.Events) == 0 {
			return errNoInput
		}
		trace = log.TraceFor(s.Script)
		c.playedRun = cmp.Or(s.Title, library.Untitled)
	}
	c.trace = trace

	err := w.showChecked(c, s, onProgress)
	if err == nil {
		w.Notices.warn(log.Warnings())
	}
	return err
}

// showChecked checks a whole trace, and opens its run at the first difference. The scenario gives all but the script.
func (w *Workspace) showChecked(c *clientLog, s *scenario.Scenario, onProgress progress.Func) error {
	found, err := checkAgainstRetail(c.trace, onProgress)
	if err != nil {
		return err
	}
	s.Script = found.Script
	s.Compare = nil
	s.End = max(c.trace.End, s.End)
	s.HasEnd = true

	o, err := w.load(s.Clone(), fromElsewhere, onProgress)
	if err != nil {
		return err
	}
	if found.Mismatch != nil {
		o.tick = found.Tick
	}
	w.show(o)
	c.input = found.Script
	c.setReport(found)
	w.Feed.shown = c
	w.Layout.ShowTab(DiffTab)
	return nil
}

// CanCheckImport reports whether the open run was imported from real play, which can be checked as a log can.
func (f *Feed) CanCheckImport() bool { return f.imported != nil }

// CheckImport checks the poses of the imported run.
func (w *Workspace) CheckImport() {
	run := w.Feed.imported
	if run == nil {
		return
	}
	w.Jobs.start(LoadJob, "Checking", func(onProgress progress.Func) error {
		c := &clientLog{name: run.Scenario.Title, trace: clientlog.TraceOf(run)}
		return w.showChecked(c, run.Scenario.Clone(), onProgress)
	})
}

// RenameLogKey reads the file again with a key under one of our names. With no name, the key is read as it is.
func (w *Workspace) RenameLogKey(theirs, ours string) {
	w.rereadLog(func(options *clientlog.Options) {
		others := slices.DeleteFunc(slices.Clone(options.Renames), func(r clientlog.Rename) bool { return r.Theirs == theirs })
		options.Renames = others
		if ours != "" {
			options.Renames = slices.Insert(others, 0, clientlog.Rename{Theirs: theirs, Ours: ours})
		}
	})
}

// SetLogTimeUnit reads the file again with its times in a unit.
func (w *Workspace) SetLogTimeUnit(unit clientlog.TimeUnit) {
	w.rereadLog(func(options *clientlog.Options) { options.TimeUnit = unit })
}

// SetLogAngleUnit reads the file again with its headings in a unit.
func (w *Workspace) SetLogAngleUnit(unit clientlog.AngleUnit) {
	w.rereadLog(func(options *clientlog.Options) { options.AngleUnit = unit })
}

func (w *Workspace) rereadLog(change func(*clientlog.Options)) {
	c := w.Feed.diagnosed()
	if c == nil || c.file == nil {
		return
	}
	file := *c.file
	change(&file.Options)
	w.Feed.chosenKey = ""
	w.Jobs.startLater(LoadJob, "Reading "+file.name, func(onProgress progress.Func) error {
		if err := w.readClientLog(file, onProgress); err != nil {
			return fmt.Errorf("could not open %s: %w", file.name, err)
		}
		return nil
	})
}
