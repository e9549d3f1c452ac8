// Package editor is the Script tab: the open run as text, and typing in it.
package editor

import (
	"errors"
	"time"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/source"
)

// longScript is the size in bytes above which the text waits for a lull, both to be played and to be rewritten.
const longScript = 20_000

var errNotPlayed = errors.New("playing it was cancelled; type in it to try again")

// Editor is the Script tab's text. Text that has been typed and has not become the run is a draft.
type Editor struct {
	deck      *deck.Deck
	scheduler jobs.Scheduler
	jobs      *jobs.Jobs
	notices   *notice.Notices
	attach    deck.AttachFunc
	onPlayed  func() // called when typed text has become the run

	text      string
	view      View
	source    *source.Text // the same text, unless it is a draft
	shows     deck.Version // what the text was last made from, or into
	keystroke int          // counts them, so that work on older text can tell
	pending   bool         // the text is waiting to be played
	playing   *jobs.Job    // the last that played it
	fault     error        // why it could not be
	warnings  []string     // about the text that was last typed
	pinned    scenario.Expect
	pins      int      // how many have been pinned
	followed  sim.Tick // where the playhead was when the view last followed it
}

// New returns an editor of whatever run is on a deck.
func New(
	d *deck.Deck, scheduler jobs.Scheduler, running *jobs.Jobs, notices *notice.Notices, attach deck.AttachFunc, onPlayed func(),
) *Editor {
	e := &Editor{deck: d, scheduler: scheduler, jobs: running, notices: notices, attach: attach, onPlayed: onPlayed}
	e.view.reset()
	return e
}

// Text is what the tab shows.
func (e *Editor) Text() string { return e.text }

// View is the part of the text that is on screen.
func (e *Editor) View() *View { return &e.view }

// Warnings are the parser's, about the text that was last typed.
func (e *Editor) Warnings() []string { return e.warnings }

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

// Open starts on another run, which may have a draft.
func (e *Editor) Open(draft string) {
	e.view.reset()
	e.followed = 0
	e.Reset(draft)
}

// Reset starts on another version of the run, which may have a draft.
func (e *Editor) Reset(draft string) {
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
	e.setText(typed)
	e.source = nil
	e.pending = true
	e.pinned = scenario.Expect{}
}

func (e *Editor) setText(shown string) {
	e.text = shown
	e.warnings = nil
	e.view.setText(shown)
}

// Edit takes the text area's text and selection after a keystroke.
func (e *Editor) Edit(window string, anchor, caret int) { e.Type(e.view.edited(window, anchor, caret)) }

// Replace types some text over the selection.
func (e *Editor) Replace(typed string) { e.Type(e.view.replaced(text.Decode(typed))) }

// Type takes the whole text after a keystroke. If it does not parse, the last good run stays.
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
		if e.jobs.IsRunning(jobs.Load) {
			e.playAfter(100 * time.Millisecond) // the user may be opening something else
		} else {
			e.play()
		}
	})
}

func (e *Editor) play() {
	keystroke := e.keystroke
	typed := e.text
	e.jobs.Stop(e.playing)
	e.jobs.Cancel(jobs.Load) // the user is told if a file was being read
	e.playing = e.jobs.Start(jobs.Load, "Playing the script", func(onProgress progress.Func) error {
		isLatest := func(done, total int) bool { return onProgress(done, total) && e.keystroke == keystroke }
		run, err := deck.Play(typed, e.attach, isLatest)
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
			e.setText(run.Text.String()) // the same text, unless a statement shared its line with a code fence
			e.warnings = run.Tape.Scenario().Warnings
			e.followed = e.deck.Tick()
			e.source = run.Text
			e.shows = e.deck.Version()
			e.onPlayed()
		}
		return nil // the tab shows the fault
	})
}

// Discard drops the draft, as a step of its own.
func (e *Editor) Discard() {
	if !e.HasDraft() {
		return
	}
	e.deck.EndGesture()
	e.deck.BeginTyping()
	e.dropDraft()
	e.deck.EndGesture()
	e.notices.TellWithUndo("The edit was discarded.")
}

// Pin marks an expectation that has been added, for its value to be typed over.
func (e *Editor) Pin(pinned scenario.Expect) {
	e.deck.Pause()
	e.Refresh()
	e.pinned = pinned
	e.pins++
	e.followed = e.deck.Tick()
	if e.source != nil {
		e.view.selectRange(e.source.ValueOf(pinned))
		e.view.Reveal(e.view.CaretLine())
	}
}

// GoTo moves the playhead to a line's time, if it has one.
func (e *Editor) GoTo(number int) {
	if e.source == nil {
		return
	}
	if line := e.source.Line(number); line.Kind > scenario.HeaderLine {
		e.deck.Seek(line.Tick)
		e.followed = e.deck.Tick()
	}
}

// followPlayhead keeps the playhead's line in view. During play it does not, once the user has scrolled away from it.
func (e *Editor) followPlayhead() {
	before, now := e.followed, e.deck.Tick()
	if before == now || e.source == nil {
		return
	}
	e.followed = now
	lineBefore := e.source.LineAt(before)
	hasScrolledAway := e.deck.Running() && lineBefore > 0 && !e.view.isInView(lineBefore)
	if line := e.source.LineAt(now); line > 0 && !hasScrolledAway {
		e.view.Reveal(line)
	}
}

// Sync rewrites the text when the run has changed by other means, and follows the playhead.
func (e *Editor) Sync() {
	// During play the last line need not follow every tick, nor a long text every key.
	inPlay := e.deck.Recording() && e.deck.Running()
	canWait := inPlay && (e.deck.Version().SameButForEnd(e.shows) || len(e.text) > longScript)
	if !canWait {
		e.Refresh()
	}
	e.followPlayhead()
}

// Refresh brings the text up to date, as it must be before the user types in it.
func (e *Editor) Refresh() {
	if !e.HasDraft() && e.shows != e.deck.Version() {
		e.source = e.deck.Text()
		e.setText(e.source.String())
		e.shows = e.deck.Version()
	}
}

// RefuseForFault says that something was not done because the script has an error.
func (e *Editor) RefuseForFault(what string) {
	e.notices.Show(notice.Notice{
		Text:   notice.Sentence(what + ", because the script has an error: " + e.fault.Error()),
		Bad:    true,
		Offers: [2]notice.Offer{notice.OfferScript, notice.OfferDiscardDraft},
	})
}
