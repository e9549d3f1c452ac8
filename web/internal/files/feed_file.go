package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/runs"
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
	Options task.LogOptions
	Keys    []string // all that it has, the unused ones first
}

var errNoInput = errors.New("the trace has neither event lines nor raw states, so open the scenario that was played first")

// Read opens a client's log.
func (f *Feed) Read(name string, size int, content io.ReaderAt, onProgress progress.Func) error {
	return f.readClientLog(logFile{name: name, size: size, content: content}, onProgress)
}

// readClientLog opens a log with its verdict. One that cannot be checked leaves the run as it is, and offers another reading.
func (f *Feed) readClientLog(file logFile, onProgress progress.Func) error {
	log, err := clientlog.Read(WholeFile(file.content, file.size, onProgress), file.Options)
	file.Keys = log.Keys()
	if err == nil {
		err = f.showLog(&file, log, onProgress)
	}
	if err != nil && !errors.Is(err, progress.ErrCancelled) && len(file.Keys) > 0 {
		f.unread = &clientLog{name: file.name, file: &file, fault: err}
		f.page.Layout.ShowTab(layout.DiffTab)
	}
	return err
}

// showLog checks a log against its own input, or if it shows none against the open run's.
func (f *Feed) showLog(file *logFile, log *clientlog.Log, onProgress progress.Func) error {
	trace := log.Trace()
	trace.Script.Table = f.page.GameFile.ForHumans()
	s := &scenario.Scenario{Title: file.name}
	c := &clientLog{name: file.name, file: file}
	if !trace.HasInput && len(trace.Samples) > 0 {
		s = f.page.Deck.Scenario().Clone()
		if len(s.Events) == 0 {
			return errNoInput
		}
		trace = log.TraceFor(s.Script)
		c.playedRun = cmp.Or(s.Title, library.Untitled)
	}
	c.trace = trace

	err := f.showChecked(c, s, onProgress)
	if err == nil {
		f.page.Notices.Warn(log.Warnings())
	}
	return err
}

// showChecked checks a whole trace, and opens its run at the first difference. The scenario gives all but the script.
func (f *Feed) showChecked(c *clientLog, s *scenario.Scenario, onProgress progress.Func) error {
	found, err := checkAgainstRetail(c.trace, onProgress)
	if err != nil {
		return err
	}
	s.Script = found.Script
	s.Compare = nil
	s.End = max(c.trace.End, s.End)
	s.HasEnd = true

	o, err := f.page.Opener.Load(s.Clone(), runs.FromElsewhere, onProgress)
	if err != nil {
		return err
	}
	if found.Mismatch != nil {
		o.Tick = found.Tick
	}
	f.page.Opener.Show(o)
	c.input = found.Script
	c.setReport(found)
	f.shown = c
	f.page.Layout.ShowTab(layout.DiffTab)
	return nil
}

// CanCheckImport reports whether the open run was imported from real play, which can be checked as a log can.
func (f *Feed) CanCheckImport() bool { return f.imported != nil }

// CheckImport checks the poses of the imported run.
func (f *Feed) CheckImport() {
	run := f.imported
	if run == nil {
		return
	}
	f.page.Jobs.Start(jobs.Load, "Checking", func(onProgress progress.Func) error {
		c := &clientLog{name: run.Scenario.Title, trace: clientlog.TraceOf(run)}
		return f.showChecked(c, run.Scenario.Clone(), onProgress)
	})
}

// RenameKey reads the file again with a key under one of our names. With no name, the key is read as it is.
func (f *Feed) RenameKey(theirs, ours string) {
	f.rereadLog(func(options *task.LogOptions) {
		others := slices.DeleteFunc(slices.Clone(options.Renames), func(r task.Rename) bool { return r.Theirs == theirs })
		options.Renames = others
		if ours != "" {
			options.Renames = slices.Insert(others, 0, task.Rename{Theirs: theirs, Ours: ours})
		}
	})
}

// SetTimeUnit reads the file again with its times in a unit.
func (f *Feed) SetTimeUnit(unit task.TimeUnit) {
	f.rereadLog(func(options *task.LogOptions) { options.TimeUnit = unit })
}

// SetAngleUnit reads the file again with its headings in a unit.
func (f *Feed) SetAngleUnit(unit task.AngleUnit) {
	f.rereadLog(func(options *task.LogOptions) { options.AngleUnit = unit })
}

func (f *Feed) rereadLog(change func(*task.LogOptions)) {
	c := f.diagnosed()
	if c == nil || c.file == nil {
		return
	}
	file := *c.file
	change(&file.Options)
	f.chosenKey = ""
	f.page.Jobs.StartLater(jobs.Load, "Reading "+file.name, func(onProgress progress.Func) error {
		if err := f.readClientLog(file, onProgress); err != nil {
			return fmt.Errorf("could not open %s: %w", file.name, err)
		}
		return nil
	})
}
