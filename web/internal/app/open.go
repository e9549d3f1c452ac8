package app

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// show replaces the work with another scenario, as a step that can be undone.
func (a *App) show(s *scenario.Scenario, tick sim.Tick) {
	a.Deck.ClearRange()
	a.Deck.Replace(s, tick)
	a.Menu, a.Notice, a.Log, a.Role = NoMenu, Notice{}, Log{}, sim.Mover
	a.Script, a.Course.Lesson, a.Course.Invite = Script{}, nil, false
	a.FitTimeline()
}

// New starts over with the same character and rules.
func (a *App) New() {
	old := a.Scenario()
	a.show(&scenario.Scenario{Script: sim.Script{Rules: old.Rules, Settings: old.Settings}, Compare: old.Compare, HasEnd: true}, 0)
}

// Open reads a link or scenario text. After an error the present work is as it was.
func (a *App) Open(textOrLink string) error {
	if !strings.Contains(strings.TrimSpace(textOrLink), "\n") {
		if entry, err := course.FromLink(textOrLink); err != nil {
			return err
		} else if entry != nil {
			a.OpenEntry(entry)
			return nil
		}
	}
	opened, err := scenario.Open(textOrLink)
	if err != nil {
		return err
	}
	a.show(opened.Scenario, opened.Tick)
	if warnings := report.Warnings(opened); len(warnings) > 0 {
		a.Fail(errors.New(strings.Join(warnings, "; ")))
	}
	return nil
}

// OpenPasted is Open for text that may also be a trace.
func (a *App) OpenPasted(text string) {
	if isTrace([]byte(text[:min(len(text), sniffLength)])) {
		a.OpenFile("the pasted text", len(text), strings.NewReader(text))
	} else if err := a.Open(text); err != nil {
		a.Fail(fmt.Errorf("that could not be opened: %w", err))
	}
}

// ChooseFile asks the user for a file, which then arrives at OpenFile.
func (a *App) ChooseFile() { a.browser.ChooseFile() }

const sniffLength = 64

// isTrace looks for a JSON object, past any byte order mark, UTF-16 zeros or opening bracket.
func isTrace(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(head, "\xFF\x00\uFEFF \t\r\n["), []byte("{"))
}

// OpenFile reads a scenario, a trace or a capture, whichever the file is.
func (a *App) OpenFile(name string, size int, file io.Reader) {
	a.start("Reading "+name, func(report progress.Func) error {
		in := bufio.NewReaderSize(report.Reader(file, size), 1<<16)
		limit, tooLarge, read := scenario.MaxBytes, scenario.ErrTooLarge, a.readScenario
		if head, _ := in.Peek(sniffLength); capture.Recognise(head) {
			limit, tooLarge, read = capture.MaxBytes, capture.ErrTooLarge, a.readCapture
		} else if isTrace(head) {
			limit, tooLarge, read = clientlog.MaxBytes, clientlog.ErrTooLarge, a.readTrace
		}
		err := tooLarge
		if size <= limit {
			err = read(name, in, report)
		}
		if err != nil {
			return fmt.Errorf("could not open %s: %w", name, err)
		}
		return nil
	})
}

func (a *App) readScenario(_ string, file io.Reader, _ progress.Func) error {
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	return a.Open(string(text))
}
