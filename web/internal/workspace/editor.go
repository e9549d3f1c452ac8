package workspace

import (
	"errors"
	"time"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/source"
)

// longScript is the size in bytes above which the text waits for a lull, both to be played and to be rewritten.
const longScript = 20_000

var errNotPlayed = errors.New("playing it was cancelled; type in it to try again")

// Editor is the Script tab's text. Text that has been typed and has not become the run is a draft.
type Editor struct {
	deck      *deck.Deck
	scheduler Scheduler
	jobs      *Jobs
	gameFile  *GameFile
	onPlayed  func() // called when typed text has become the run

	text      string
	source    *source.Text // the same text, unless it is a draft
	shows     deck.Version // what the text was last made from, or into
	keystroke int          // counts them, so that work on older text can tell
	pending   bool         // the text is waiting to be played
	fault     error        // why it could not be
	pinned    scenario.Expect
	pins      int // how many have been pinned
}

func newEditor(d *deck.Deck, scheduler Scheduler, jobs *Jobs, gameFile *GameFile, onPlayed func()) *Editor {
	return &Editor{deck: d, scheduler: scheduler, jobs: jobs, gameFile: gameFile, onPlayed: onPlayed}
}

// Text is what the tab shows.
func (e *Editor) Text() string { return e.text }

// Source is the text with its lines understood. It is nil for a draft.
func (e *Editor) Source() *source.Text { return e.source }

// Fault is why the text is not the run, or nil.
func (e *Editor) Fault() error { return e.fault }

// HasDraft reports whether the text is ahead of the run.
func (e *Editor) HasDraft() bool { return e.pending || e.fault != nil }

// Draft is the text if it is ahead of the run, and otherwise empty.
func (e *Editor) Draft() string {
	if !e.HasDraft() {
		return ""
	}
	return e.text
}

// Pinned is the expectation that was last pinned, until the text is typed in. It may be the zero value.
func (e *Editor) Pinned() scenario.Expect { return e.pinned }

// Pins tells one pinning from the next.
func (e *Editor) Pins() int { return e.pins }

// reset starts on another run, or another version of it, which may have a draft.
func (e *Editor) reset(draft string) {
	e.dropDraft()
	e.text = ""
	e.pinned = scenario.Expect{}
	if draft != "" {
		e.setDraft(draft)
		e.playAfter(0)
	}
}

func (e *Editor) dropDraft() {
	e.keystroke++
	e.pending = false
	e.fault = nil
	e.source = nil
	e.shows = deck.Version{}
}

func (e *Editor) setDraft(typed string) {
	e.keystroke++
	e.text = typed
	e.source = nil
	e.pending = true
	e.pinned = scenario.Expect{}
}

// Type takes the text after a keystroke. If it does not parse, the last good run stays.
func (e *Editor) Type(typed string) {
	const lull = 400 * time.Millisecond
	e.deck.Pause()
	e.deck.BeginTyping()
	e.setDraft(typed)
	if len(typed) < longScript {
		e.play()
	} else {
		e.playAfter(lull)
	}
}

func (e *Editor) playAfter(delay time.Duration) {
	keystroke := e.keystroke
	e.scheduler.Background(delay, func() {
		if e.keystroke != keystroke {
			return
		}
		if e.jobs.IsRunning(LoadJob) {
			e.playAfter(100 * time.Millisecond) // the user may be opening something else
		} else {
			e.play()
		}
	})
}

func (e *Editor) play() {
	keystroke := e.keystroke
	typed := e.text
	e.jobs.start(LoadJob, "Playing the script", func(onProgress progress.Func) error {
		isLatest := func(done, total int) bool { return onProgress(done, total) && e.keystroke == keystroke }
		run, err := playText(typed, e.gameFile.backTyped, isLatest)
		if e.keystroke != keystroke {
			return nil
		}
		if errors.Is(err, progress.ErrCancelled) {
			err = errNotPlayed
		}
		e.pending = false
		e.fault = err
		if err == nil {
			e.deck.Retype(run)
			e.source = run.Text
			e.shows = e.deck.Version()
			e.onPlayed()
		}
		return nil // the tab shows the fault
	})
}

// discard drops the draft, as a step of its own.
func (e *Editor) discard() {
	e.deck.EndGesture()
	e.deck.BeginTyping()
	e.dropDraft()
	e.deck.EndGesture()
}

// pin marks an expectation that has been added, for its value to be typed over.
func (e *Editor) pin(pinned scenario.Expect) {
	e.deck.Pause()
	e.Refresh()
	e.pinned = pinned
	e.pins++
}

// sync rewrites the text when the run has changed by other means.
func (e *Editor) sync() {
	// During play the last line need not follow every tick, nor a long text every key.
	inPlay := e.deck.Recording() && e.deck.Running()
	if inPlay && (e.deck.Version().SameButForEnd(e.shows) || len(e.text) > longScript) {
		return
	}
	e.Refresh()
}

// Refresh brings the text up to date, as it must be before the user types in it.
func (e *Editor) Refresh() {
	if !e.HasDraft() && e.shows != e.deck.Version() {
		e.source = e.deck.Text()
		e.text = e.source.String()
		e.shows = e.deck.Version()
	}
}

// RemoveEnd lets the run play to its natural end, past lines that an end line cut off.
func (w *Workspace) RemoveEnd() {
	w.Deck.Edit(func(s *scenario.Scenario) { s.HasEnd = false }, w.Timeline.Fit)
}

// DiscardDraft drops a script that has an error, so that the text is the run's again.
func (w *Workspace) DiscardDraft() {
	if w.Editor.HasDraft() {
		w.Editor.discard()
		w.Notices.offerUndo("The edit was discarded.")
	}
}
