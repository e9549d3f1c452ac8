package workspace

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// OpenNow opens a link or a scenario's text, however long that takes. After an error the open run is as it was.
// The playhead is at the link's tick, or at 0, even if the run has a lesson that starts later.
func (w *Workspace) OpenNow(textOrLink string) error {
	o, opened, err := w.Opener.LoadGiven(textOrLink, runs.FromElsewhere, nil)
	if err != nil {
		return err
	}
	w.showAtItsTick(o, opened, runs.FromElsewhere)
	w.noteOriginal()
	return nil
}

func (w *Workspace) open(textOrLink string, from runs.Origin, onProgress progress.Func) error {
	show, err := w.load(textOrLink, from, onProgress)
	if err == nil {
		show()
	}
	return err
}

func (w *Workspace) load(textOrLink string, from runs.Origin, onProgress progress.Func) (show func(), err error) {
	o, opened, err := w.Opener.LoadGiven(textOrLink, from, onProgress)
	if err != nil {
		return nil, err
	}
	return func() {
		w.showAtItsTick(o, opened, from)
		if !opened.HasTick && w.Lesson.Entry() == nil && opened.Entry == nil {
			w.goToPoint()
		}
		w.Lesson.EnterOwn()
		w.noteOriginal()
	}, nil
}

func (w *Workspace) showAtItsTick(o runs.Opening, opened course.Opened, from runs.Origin) {
	if opened.Entry != nil {
		w.Lesson.OpenAt(opened.Entry, 0, from)
		return
	}
	w.show(o)
	w.Notices.Warn(report.Warnings(opened.Opened))
}

// OpenPasted opens a link, a scenario or another client's log. An embed shows only what its author chose.
func (w *Workspace) OpenPasted(pasted string) {
	if w.Layout.Embedded() {
		return
	}
	head := pasted[:min(len(pasted), task.HeadSize)]
	if strings.TrimSpace(pasted) != "" && task.ObviousKind([]byte(head)) != task.Scenario {
		w.OpenFile("the pasted text", len(pasted), strings.NewReader(pasted))
		return
	}
	w.Jobs.Start(jobs.Load, "Opening", func(onProgress progress.Func) error {
		if err := w.open(pasted, runs.FromElsewhere, onProgress); err != nil {
			return fmt.Errorf("that could not be opened: %w", err)
		}
		return nil
	})
	if w.Jobs.IsRunning(jobs.Load) {
		w.Layout.CloseMenu() // it may hide the progress
	}
}

// ChooseFile asks the user for a file, which then arrives at OpenFile.
func (w *Workspace) ChooseFile() { w.browser.ChooseFile() }

// OpenFile reads a scenario, a client's log, a capture or the game's file, whichever the file is.
func (w *Workspace) OpenFile(name string, size int, content io.ReaderAt) {
	if w.Layout.Embedded() {
		return
	}
	w.Layout.CloseMenu()
	w.filesOpened++
	file := task.File{ID: w.filesOpened, Name: name, Size: int64(size), Content: content}
	w.Jobs.Do(jobs.Load, "Reading "+name, func(onProgress progress.Func) (func(), error) {
		show, err := w.readFile(file, onProgress)
		return show, files.CouldNotOpen(file, err)
	})
}

// readFile hands a file to the part that owns its kind. It is a jobs.Work.
func (w *Workspace) readFile(file task.File, onProgress progress.Func) (show func(), err error) {
	head, err := readStart(file, task.HeadSize, onProgress)
	if err != nil {
		return nil, err
	}
	source := task.Source{File: file}
	found := task.Inspected{Kind: task.ObviousKind(head)}
	if found.Kind == task.Unknown {
		found, err = worker.Do(w.workers, task.Inspect{Source: source}, onProgress)
	}

	switch {
	case found.Kind == task.Capture:
		return w.Wire.ReadCapture(source, found, err)
	case found.Kind == task.ClientLog:
		return w.Feed.ReadLog(source, found, err, onProgress)
	case err != nil:
		return nil, err
	case found.Kind == task.CastLog:
		return w.Wire.ReadCastLog(source, found, onProgress)
	case found.Kind == task.GameFile:
		return w.Tables.Read(file, found.Tables, onProgress)
	case found.Kind == task.Runs:
		return w.readRuns(file, onProgress)
	default:
		return w.readScenario(file, onProgress)
	}
}

func (w *Workspace) readRuns(file task.File, onProgress progress.Func) (show func(), err error) {
	if file.Size > task.MaxRunsBytes {
		return nil, task.ErrRunsTooLarge
	}
	content, err := readStart(file, file.Size, onProgress)
	if err != nil {
		return nil, err
	}
	return func() {
		err := w.Shelf.AddFile(text.Decode(string(content)))
		w.Notices.Fail(files.CouldNotOpen(file, err))
	}, nil
}

func (w *Workspace) readScenario(file task.File, onProgress progress.Func) (show func(), err error) {
	if file.Size > scenario.MaxBytes {
		return nil, scenario.ErrTooLarge
	}
	content, err := readStart(file, file.Size, onProgress)
	if err != nil {
		return nil, err
	}
	return w.load(string(content), runs.FromElsewhere, onProgress)
}

// readStart returns a file's first bytes, or all of a shorter one.
func readStart(file task.File, size int64, onProgress progress.Func) ([]byte, error) {
	start := make([]byte, size)
	length, err := file.Content.ReadAt(start, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return start[:length], onProgress.Step(0, 1) // the job may have been cancelled during the wait
}

// CopyLessonSource opens the file of a lesson of the course, for the user to make their own from.
func (w *Workspace) CopyLessonSource() {
	if entry := w.Lesson.Entry(); entry != nil {
		w.OpenPasted(entry.Source)
		w.Layout.ShowTab(layout.ScriptTab)
	}
}
