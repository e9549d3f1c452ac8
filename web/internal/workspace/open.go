package workspace

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// OpenNow opens a link or a scenario's text, however long that takes. After an error the open run is as it was.
// The playhead is at the link's tick, or at 0, even if the run has a lesson that starts later.
func (w *Workspace) OpenNow(textOrLink string) error {
	if err := w.openAtItsTick(textOrLink, runs.FromElsewhere, nil); err != nil {
		return err
	}
	w.noteOriginal()
	return nil
}

func (w *Workspace) open(textOrLink string, from runs.Origin, onProgress progress.Func) error {
	if err := w.openAtItsTick(textOrLink, from, onProgress); err != nil {
		return err
	}
	w.Lesson.EnterOwn()
	w.noteOriginal()
	return nil
}

func (w *Workspace) openAtItsTick(textOrLink string, from runs.Origin, onProgress progress.Func) error {
	o, opened, err := w.Opener.LoadGiven(textOrLink, from, onProgress)
	if err != nil {
		return err
	}
	if opened.Entry != nil {
		w.Lesson.OpenAt(opened.Entry, 0, from)
		return nil
	}
	w.show(o)
	w.Notices.Warn(report.Warnings(opened.Opened))
	return nil
}

// OpenPasted opens a link, a scenario or another client's log. An embed shows only what its author chose.
func (w *Workspace) OpenPasted(pasted string) {
	if w.Layout.Embedded() {
		return
	}
	head := pasted[:min(len(pasted), task.HeadSize)]
	if kind := format.Detect([]byte(head)); kind != format.Scenario {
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
func (w *Workspace) OpenFile(name string, size int, file io.ReaderAt) {
	if w.Layout.Embedded() {
		return
	}
	w.Layout.CloseMenu()
	w.Jobs.StartLater(jobs.Load, "Reading "+name, func(onProgress progress.Func) error {
		if err := w.readFile(name, size, file, onProgress); err != nil {
			return fmt.Errorf("could not open %s: %w", name, err)
		}
		return nil
	})
}

func (w *Workspace) readFile(name string, size int, file io.ReaderAt, onProgress progress.Func) error {
	head := make([]byte, task.HeadSize)
	length, err := file.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	kind := format.DetectNamed(name, head[:length])
	if kind == format.GameFile {
		return w.Tables.Read(name, size, file, onProgress)
	}
	if int64(size) > kind.MaxBytes {
		return kind.ErrTooLarge
	}

	reader := files.WholeFile(file, size, onProgress)
	switch kind {
	case format.Capture:
		return w.Wire.ReadCapture(name, io.NewSectionReader(file, 0, int64(size)), onProgress)
	case format.CastLog:
		return w.Wire.ReadCastLog(name, reader, onProgress)
	case format.ClientLog:
		return w.Feed.Read(name, size, file, onProgress)
	}
	content, err := io.ReadAll(reader)
	if err != nil {
		return err
	}
	if kind == format.Runs {
		return w.Shelf.AddFile(text.Decode(string(content)))
	}
	return w.open(string(content), runs.FromElsewhere, onProgress)
}

// CopyLessonSource opens the file of a lesson of the course, for the user to make their own from.
func (w *Workspace) CopyLessonSource() {
	if entry := w.Lesson.Entry(); entry != nil {
		w.OpenPasted(entry.Source)
		w.Layout.ShowTab(layout.ScriptTab)
	}
}
