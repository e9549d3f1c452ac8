package workspace

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/format"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/web/internal/source"
)

// OpenNow opens a link or a scenario's text, however long that takes. After an error the open run is as it was.
// The playhead is at the link's tick, or at 0, even if the run has a lesson that starts later.
func (w *Workspace) OpenNow(textOrLink string) error {
	if err := w.openAtItsTick(textOrLink, fromElsewhere, nil); err != nil {
		return err
	}
	w.showStepsPanel()
	w.noteOriginal()
	return nil
}

func (w *Workspace) open(textOrLink string, from origin, onProgress progress.Func) error {
	if err := w.openAtItsTick(textOrLink, from, onProgress); err != nil {
		return err
	}
	w.enterOwnLesson()
	w.noteOriginal()
	return nil
}

func (w *Workspace) openAtItsTick(textOrLink string, from origin, onProgress progress.Func) error {
	opened, err := course.Open(textOrLink, onProgress)
	if err != nil {
		return err
	}
	if opened.Entry != nil {
		w.openEntry(opened.Entry, 0, from)
		return nil
	}

	o, err := w.load(opened.Scenario, from, onProgress)
	if err != nil {
		return err
	}
	if opened.IsText {
		o.Text, _, err = source.Parse(textOrLink, onProgress)
		if err != nil {
			return err
		}
	}
	o.tick = opened.Tick
	o.arrived = from == fromAddress
	w.show(o)
	w.Notices.warn(report.Warnings(opened.Opened))
	return nil
}

// OpenPasted opens a link, a scenario or another client's log. An embed shows only what its author chose.
func (w *Workspace) OpenPasted(pasted string) {
	if w.Layout.Embedded() {
		return
	}
	head := pasted[:min(len(pasted), format.HeadSize)]
	if kind := format.Detect([]byte(head)); kind != format.Scenario {
		w.OpenFile("the pasted text", len(pasted), strings.NewReader(pasted))
		return
	}
	w.Jobs.start(LoadJob, "Opening", func(onProgress progress.Func) error {
		if err := w.open(pasted, fromElsewhere, onProgress); err != nil {
			return fmt.Errorf("that could not be opened: %w", err)
		}
		return nil
	})
	if w.Jobs.IsRunning(LoadJob) {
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
	w.Jobs.startLater(LoadJob, "Reading "+name, func(onProgress progress.Func) error {
		if err := w.readFile(name, size, file, onProgress); err != nil {
			return fmt.Errorf("could not open %s: %w", name, err)
		}
		return nil
	})
}

// wholeFile reads a file from its start, and reports how far it has come.
func wholeFile(file io.ReaderAt, size int, onProgress progress.Func) io.Reader {
	const bufferSize = 1 << 20 // each read waits for the browser
	whole := bufio.NewReaderSize(io.NewSectionReader(file, 0, int64(size)), bufferSize)
	return onProgress.Reader(whole, size)
}

func (w *Workspace) readFile(name string, size int, file io.ReaderAt, onProgress progress.Func) error {
	head := make([]byte, format.HeadSize)
	length, err := file.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	kind := format.DetectNamed(name, head[:length])
	if kind == format.GameFile {
		return w.readGameFile(name, size, file, onProgress)
	}
	if int64(size) > kind.MaxBytes {
		return kind.ErrTooLarge
	}

	reader := wholeFile(file, size, onProgress)
	switch kind {
	case format.Capture:
		return w.readCapture(Capture{Name: name, file: io.NewSectionReader(file, 0, int64(size))}, onProgress)
	case format.CastLog:
		return w.readCastLog(name, reader, onProgress)
	case format.ClientLog:
		return w.readClientLog(logFile{name: name, size: size, content: file}, onProgress)
	}
	content, err := io.ReadAll(reader)
	if err != nil {
		return err
	}
	if kind == format.Runs {
		return w.addRuns(text.Decode(string(content)))
	}
	return w.open(string(content), fromElsewhere, onProgress)
}
