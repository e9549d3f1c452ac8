package files

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// logFile is a client's log that can be read again, with other names or units.
type logFile struct {
	source  task.Source
	summary task.LogSummary
}

// LogReading is how a file was read.
type LogReading struct {
	Options task.LogOptions
	task.LogSummary
}

var errNoInput = errors.New("the trace has neither event lines nor raw states, so open the scenario that was played first")

// ShowLog takes the reply and the error from inspecting a log, and opens the log with its verdict.
// One that cannot be checked leaves the run as it is, and offers another reading.
func (f *Feed) ShowLog(source task.Source, found task.Inspected, err error, onProgress progress.Func) error {
	file := &logFile{source: source, summary: found.Log}
	if err == nil {
		err = f.checkLog(file, onProgress)
	}
	switch {
	case err == nil:
		f.page.Notices.Warn(found.WarningTexts())
	case !errors.Is(err, progress.ErrCancelled) && len(found.Log.Keys) > 0:
		f.unread = &clientLog{name: source.File.Name, file: file, fault: err}
		f.page.Layout.ShowTab(layout.DiffTab)
	}
	return err
}

// checkLog checks a log against its own input, or if it shows none against the open run's.
func (f *Feed) checkLog(file *logFile, onProgress progress.Func) error {
	c := &clientLog{name: file.source.File.Name, file: file}
	if !file.summary.LacksInput {
		return f.showChecked(c, task.Check{Source: file.source, Table: f.page.GameFile.ForHumans()}, onProgress)
	}
	played := f.page.Deck.Scenario().Clone()
	if len(played.Events) == 0 {
		return errNoInput
	}
	c.playedRun = cmp.Or(played.Title, library.Untitled)
	return f.showChecked(c, task.Check{Source: file.source, Input: played}, onProgress)
}

// showChecked has a file checked against retail, and opens its run at the first difference.
func (f *Feed) showChecked(c *clientLog, request task.Check, onProgress progress.Func) error {
	request.Rules = motion.Retail
	request.Tolerance = task.DefaultTolerance()
	request.WantsTrail = true
	checked, err := worker.Do(f.page.Workers, request, onProgress)
	if err != nil {
		return err
	}
	o, err := f.page.Opener.Load(checked.Scenario.Clone(), runs.FromElsewhere, onProgress)
	if err != nil {
		return err
	}
	if checked.Verdict.Mismatch != nil {
		o.Tick = *checked.Verdict.Mismatch
	}
	f.page.Opener.Show(o)
	c.input = checked.Scenario.Script
	c.verdict = checked.Verdict
	c.trail = checked.Trail
	f.shown = c
	if f.page.Lesson.Entry() != nil {
		f.page.Layout.ShowTab(layout.DiffTab) // the lesson has the card
	}
	return nil
}

// realPlay is the stretch of a capture or of a /recordcast log from which a run was made.
type realPlay struct {
	title string
	check task.Check
}

// CanCheckImport reports whether the open run was imported from real play, which can be checked as a log can.
func (f *Feed) CanCheckImport() bool { return f.imported != nil }

// CheckImport checks the poses of the imported run.
func (f *Feed) CheckImport() {
	if f.imported == nil {
		return
	}
	request := f.imported.check
	c := &clientLog{name: f.imported.title}
	f.page.Jobs.Start(jobs.Load, "Checking", func(onProgress progress.Func) error {
		return f.showChecked(c, request, onProgress)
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
	source := c.file.source
	change(&source.LogOptions)
	name := source.File.Name
	f.chosenKey = ""
	f.page.Jobs.Start(jobs.Load, "Reading "+name, func(onProgress progress.Func) error {
		found, err := worker.Do(f.page.Workers, task.Inspect{Source: source}, onProgress)
		if err := f.ShowLog(source, found, err, onProgress); err != nil {
			return fmt.Errorf("could not open %s: %w", name, err)
		}
		return nil
	})
}
