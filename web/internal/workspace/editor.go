package workspace

import (
	"time"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// longScript is the size in bytes above which the text waits for a lull, both to be played and to be rewritten.
const longScript = 20_000

// Editor is the Script tab's text.
type Editor struct {
	deck      *deck.Deck
	scheduler Scheduler
	onPlayed  func() // called when typed text has become the run

	text    string
	fault   error        // why the text is not the run
	shows   deck.Version // what the text was last made from, or into
	pending bool         // the text has been typed, and not yet played
}

func newEditor(d *deck.Deck, scheduler Scheduler, onPlayed func()) *Editor {
	return &Editor{deck: d, scheduler: scheduler, onPlayed: onPlayed}
}

// Text is what the tab shows.
func (e *Editor) Text() string { return e.text }

// Fault is why the text does not parse, or nil.
func (e *Editor) Fault() error { return e.fault }

// brokenText is the text if it does not parse, and otherwise empty.
func (e *Editor) brokenText() string {
	if e.fault == nil {
		return ""
	}
	return e.text
}

// Discard drops what was typed, so that the text is the run's again.
func (e *Editor) Discard() {
	*e = *newEditor(e.deck, e.scheduler, e.onPlayed)
}

// Type takes the text after a keystroke. If it does not parse, the last good run stays.
func (e *Editor) Type(typed string) {
	const lull = 400 * time.Millisecond
	e.text = typed
	e.pending = true
	if len(typed) < longScript {
		e.play()
		return
	}
	e.scheduler.Background(lull, func() {
		if e.pending && e.text == typed {
			e.play()
		}
	})
}

func (e *Editor) play() {
	s, err := scenario.Parse(e.text)
	e.fault = err
	e.pending = false
	if err == nil {
		e.deck.Retype(s)
		e.onPlayed()
	}
	e.shows = e.deck.Version()
}

// sync rewrites the text when the run has changed by other means.
func (e *Editor) sync() {
	// Text that has not become the run is nowhere else, so it stays until it is mended or discarded.
	if e.pending || e.fault != nil {
		return
	}
	now := e.deck.Version()
	if now == e.shows {
		return
	}
	// During play the last line need not follow every tick, nor a long text every key.
	inPlay := e.deck.Recording() && e.deck.Running()
	if inPlay && (now.SameButForEnd(e.shows) || len(e.text) > longScript) {
		return
	}
	e.text = e.deck.Scenario().String()
	e.shows = now
}
