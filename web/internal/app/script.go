package app

import (
	"errors"
	"time"

	"github.com/acmotion/motionlab/motion/scenario"
)

// longScript is the size in bytes above which the text waits for a lull, both to be run and to be rewritten.
const longScript = 20_000

// Script is the Script tab's text.
type Script struct {
	Text  string
	Fault error // why the text is not the run
	Line  int   // of the fault; 0 if it has none

	shows   Version // what Text was last made from or into
	pending bool    // Text has been typed and not yet run
}

func (s *Script) broken() string {
	if s.Fault == nil {
		return ""
	}
	return s.Text
}

// Type takes the text after a keystroke. If it does not parse, the last good run stays.
func (a *App) Type(text string) {
	a.Script.Text, a.Script.pending = text, true
	if len(text) < longScript {
		a.runScript()
		return
	}
	a.browser.Background(400*time.Millisecond, func() {
		if a.Script.Text == text && a.Script.pending {
			a.runScript()
		}
	})
}

func (a *App) runScript() {
	s, err := scenario.Parse(a.Script.Text)
	a.Script.Fault, a.Script.Line, a.Script.pending = err, 0, false
	if fault := new(scenario.Error); errors.As(err, &fault) {
		a.Script.Line = fault.Line
	} else if err == nil {
		a.Deck.Retype(s)
		a.FitTimeline()
	}
	a.Script.shows = a.Version()
}

// settleScript rewrites the text when the run has changed by other means.
func (a *App) settleScript() {
	now, script := a.Version(), &a.Script
	if a.Deck.Recording() && a.Deck.Running() {
		now.end = script.shows.end // the last line need not follow every tick
		if len(script.Text) > longScript {
			return
		}
	}
	// Text that does not parse is nowhere else, so it stays until it is mended or discarded.
	if a.Tab == ScriptTab && !now.SameRun(script.shows) && !script.pending && script.Fault == nil {
		*script = Script{Text: a.Scenario().String(), shows: a.Version()}
	}
}
