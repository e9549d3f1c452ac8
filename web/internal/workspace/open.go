package workspace

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// OpenNow opens a link or a scenario's text, however long that takes. After an error the open run is as it was.
// The playhead is at the link's tick, or at 0, even if the run has a lesson that starts later.
func (w *Workspace) OpenNow(textOrLink string) error {
	if _, err := w.openAtItsTick(textOrLink, runs.FromElsewhere, nil); err != nil {
		return err
	}
	w.noteOriginal()
	return nil
}

func (w *Workspace) open(textOrLink string, from runs.Origin, onProgress progress.Func) error {
	namesTick, err := w.openAtItsTick(textOrLink, from, onProgress)
	if err != nil {
		return err
	}
	if !namesTick && w.Lesson.Entry() == nil {
		w.goToPoint()
	}
	w.Lesson.EnterOwn()
	w.noteOriginal()
	return nil
}

func (w *Workspace) openAtItsTick(textOrLink string, from runs.Origin, onProgress progress.Func) (namesTick bool, err error) {
	o, opened, err := w.Opener.LoadGiven(textOrLink, from, onProgress)
	if err != nil {
		return false, err
	}
	if opened.Entry != nil {
		w.Lesson.OpenAt(opened.Entry, 0, from)
		return true, nil
	}
	w.show(o)
	w.Notices.Warn(report.Warnings(opened.Opened))
	return opened.HasTick, nil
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
	read := func(onProgress progress.Func) (*table.Table, error) {
		whole, err := w.readFile(file, onProgress)
		if err != nil {
			return nil, fmt.Errorf("could not open %s: %w", name, err)
		}
		return whole, nil
	}
	jobs.Do(w.Jobs, jobs.Load, "Reading "+name, read, w.Tables.Attach)
}

// readFile hands a file to the part that owns its kind. For a game file, it returns the table to give the open run.
func (w *Workspace) readFile(file task.File, onProgress progress.Func) (*table.Table, error) {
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
		return nil, w.Wire.ShowCapture(source, found, err)
	case found.Kind == task.ClientLog:
		return nil, w.Feed.ShowLog(source, found, err, onProgress)
	case err != nil:
		return nil, err
	case found.Kind == task.CastLog:
		return nil, w.Wire.ShowCastLog(source, found, onProgress)
	case found.Kind == task.GameFile:
		return w.Tables.Read(file, found.Tables, onProgress)
	case found.Kind == task.Runs:
		return nil, w.readRuns(file, onProgress)
	default:
		return nil, w.readScenario(file, onProgress)
	}
}

func (w *Workspace) readRuns(file task.File, onProgress progress.Func) error {
	if file.Size > task.MaxRunsBytes {
		return task.ErrRunsTooLarge
	}
	content, err := readStart(file, file.Size, onProgress)
	if err != nil {
		return err
	}
	return w.Shelf.AddFile(text.Decode(string(content)))
}

func (w *Workspace) readScenario(file task.File, onProgress progress.Func) error {
	if file.Size > scenario.MaxBytes {
		return scenario.ErrTooLarge
	}
	content, err := readStart(file, file.Size, onProgress)
	if err != nil {
		return err
	}
	return w.open(string(content), runs.FromElsewhere, onProgress)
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
