package files

import (
	"cmp"
	"errors"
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

// ReadLog takes the reply and the error from inspecting a log, and checks the log.
// One that cannot be checked leaves the run as it is, and offers another reading.
func (f *Feed) ReadLog(source task.Source, found task.Inspected, err error, onProgress progress.Func) (show func(), _ error) {
	file := &logFile{source: source, summary: found.Log}
	var showVerdict func()
	if err == nil {
		showVerdict, err = f.checkLog(file, onProgress)
	}
	return func() {
		switch {
		case err == nil:
			showVerdict()
			f.page.Notices.Warn(found.WarningTexts())
		case !errors.Is(err, worker.ErrFailed) && len(found.Log.Keys) > 0:
			f.unread = &clientLog{name: source.File.Name, file: file, fault: err}
			f.page.Layout.ShowTab(layout.DiffTab)
		}
	}, err
}

// checkLog checks a log against its own input, or if it shows none against the open run's.
func (f *Feed) checkLog(file *logFile, onProgress progress.Func) (show func(), err error) {
	c := &clientLog{name: file.source.File.Name, file: file}
	if !file.summary.LacksInput {
		return f.check(c, task.Check{Source: file.source, Table: f.page.GameFile.ForHumans()}, onProgress)
	}
	played := f.page.Deck.Scenario().Clone()
	if len(played.Events) == 0 {
		return nil, errNoInput
	}
	c.playedRun = cmp.Or(played.Title, library.Untitled)
	return f.check(c, task.Check{Source: file.source, Input: played}, onProgress)
}

// check has a file checked against retail. Showing it opens its run at the first difference.
func (f *Feed) check(c *clientLog, request task.Check, onProgress progress.Func) (show func(), err error) {
	request.Rules = motion.Retail
	request.Tolerance = task.DefaultTolerance()
	request.WantsTrail = true
	checked, err := worker.Do(f.page.Workers, request, onProgress)
	if err != nil {
		return nil, err
	}
	o, err := f.page.Opener.Load(checked.Scenario.Clone(), runs.FromElsewhere, onProgress)
	if err != nil {
		return nil, err
	}
	if checked.Verdict.Mismatch != nil {
		o.Tick = *checked.Verdict.Mismatch
	}
	c.input = checked.Scenario.Script
	c.verdict = checked.Verdict
	c.trail = checked.Trail
	return func() {
		f.page.Opener.Show(o)
		f.shown = c
		if f.page.Lesson.Entry() != nil {
			f.page.Layout.ShowTab(layout.DiffTab) // the lesson has the card
		}
	}, nil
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
	f.page.Jobs.Do(jobs.Load, "Checking", func(onProgress progress.Func) (func(), error) {
		return f.check(c, request, onProgress)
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
	if f.page.Jobs.Has(f.rereading) {
		source.LogOptions = f.options
	}
	change(&source.LogOptions)
	f.options = source.LogOptions
	f.chosenKey = ""
	f.rereading = f.page.Jobs.Do(jobs.Load, "Reading "+source.File.Name, func(onProgress progress.Func) (func(), error) {
		found, err := worker.Do(f.page.Workers, task.Inspect{Source: source}, onProgress)
		show, err := f.ReadLog(source, found, err, onProgress)
		return show, CouldNotOpen(source.File, err)
	})
}
