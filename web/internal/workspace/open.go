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
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// show replaces the run with another, as a step that can be undone.
func (w *Workspace) show(s *scenario.Scenario, tick sim.Tick) {
	w.Deck.ClearRange()
	w.Deck.Replace(s, tick)
	w.Layout.CloseMenu()
	w.Layout.ShowRole(sim.Mover)
	w.Notices.Dismiss()
	w.Feed.Close()
	w.Editor.Discard()
	w.Lesson.Close()
	w.Lesson.invites = false
	w.Timeline.Fit()
}

// NewRun starts over with the same character and rules.
func (w *Workspace) NewRun() {
	old := w.Deck.Scenario()
	empty := &scenario.Scenario{Compare: old.Compare, HasEnd: true}
	empty.Rules = old.Rules
	empty.Settings = old.Settings
	w.show(empty, 0)
}

// Open reads a link or a scenario's text. After an error the present run is as it was.
func (w *Workspace) Open(textOrLink string) error {
	if !strings.Contains(strings.TrimSpace(textOrLink), "\n") {
		entry, err := course.FromLink(textOrLink)
		if err != nil {
			return err
		}
		if entry != nil {
			w.OpenEntry(entry)
			return nil
		}
	}

	opened, err := scenario.Open(textOrLink)
	if err != nil {
		return err
	}
	w.show(opened.Scenario, opened.Tick)
	w.Notices.warn(report.Warnings(opened))
	return nil
}

// OpenPasted is Open for text that may also be another client's log. It shows its own errors.
func (w *Workspace) OpenPasted(pasted string) {
	head := pasted[:min(len(pasted), format.HeadSize)]
	if format.Detect([]byte(head)) == format.ClientLog {
		w.OpenFile("the pasted text", len(pasted), strings.NewReader(pasted))
		return
	}
	if err := w.Open(pasted); err != nil {
		w.Notices.Fail(fmt.Errorf("that could not be opened: %w", err))
	}
}

// ChooseFile asks the user for a file, which then arrives at OpenFile.
func (w *Workspace) ChooseFile() { w.browser.ChooseFile() }

// OpenFile reads a scenario, a client's log or a capture, whichever the file is.
func (w *Workspace) OpenFile(name string, size int, file io.Reader) {
	w.startJob("Reading "+name, func(onProgress progress.Func) error {
		if err := w.readFile(name, size, file, onProgress); err != nil {
			return fmt.Errorf("could not open %s: %w", name, err)
		}
		return nil
	})
}

func (w *Workspace) readFile(name string, size int, file io.Reader, onProgress progress.Func) error {
	const bufferSize = 1 << 16
	reader := bufio.NewReaderSize(onProgress.Reader(file, size), bufferSize)
	head, _ := reader.Peek(format.HeadSize) // a short file gives what it has, and a fault comes up again below
	kind := format.Detect(head)
	if int64(size) > kind.MaxBytes {
		return kind.ErrTooLarge
	}

	switch kind {
	case format.Capture:
		return w.readCapture(name, reader)
	case format.ClientLog:
		return w.readClientLog(name, reader, onProgress)
	default:
		content, err := io.ReadAll(reader)
		if err != nil {
			return err
		}
		return w.Open(string(content))
	}
}

func (w *Workspace) readCapture(name string, file io.Reader) error {
	if err := w.Wire.readCapture(name, file); err != nil {
		return err
	}
	w.Layout.ShowTab(WireTab)
	w.Notices.Dismiss()
	return nil
}

// ImportCapture turns the chosen stretch of the capture into a run, and plays it.
func (w *Workspace) ImportCapture() {
	open, ok := w.Wire.Capture()
	if !ok {
		return
	}
	s, err := capture.Import(open.Records, open.From, open.To)
	if err != nil {
		w.Notices.Fail(err)
		return
	}
	w.show(s, 0)
	w.Deck.TogglePlay()
}

// readClientLog checks a log against its own events, or if it has none against the open run's.
func (w *Workspace) readClientLog(name string, file io.Reader, onProgress progress.Func) error {
	log, err := clientlog.Read(file)
	if err != nil {
		return err
	}
	s := &scenario.Scenario{Script: log.Script, Title: name}
	if !log.HasInput {
		s = w.Deck.Scenario().Clone()
		if len(s.Events) == 0 && len(log.Samples) > 0 {
			return errors.New("the trace has no event lines, so open the scenario that was played first")
		}
	}
	s.Rules = motion.Retail
	s.Compare = nil
	s.End = max(log.End, s.End)
	s.HasEnd = true

	found, err := checkAgainstRetail(log, s.Script, onProgress)
	if err != nil {
		return err
	}
	w.show(s, 0)
	w.Feed.showFile(name, log, found)
	w.Notices.warn(log.Warnings())
	w.Layout.ShowTab(DiffTab)
	if found.Mismatch != nil {
		w.Deck.Seek(found.Tick)
	}
	return nil
}

// FeedLines is a stretch of the dev server's live feed.
type FeedLines struct {
	IsFirst, IsLast bool
	Lines           string
}

// ReceiveFeed shows a stretch of the live feed.
func (w *Workspace) ReceiveFeed(received FeedLines) {
	if w.Layout.Embedded() {
		return
	}
	if received.IsFirst {
		w.show(&scenario.Scenario{Title: "Live feed", HasEnd: true}, 0)
		w.Deck.Seek(0)
		w.Feed.startLive(w.Deck.Tape())
		w.Layout.ShowTab(DiffTab)
	}
	w.Feed.receive(received.Lines, received.IsLast, w.Deck)
}
