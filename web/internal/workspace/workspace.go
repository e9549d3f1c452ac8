// Package workspace is the page's state, and everything that a user can do to it.
// It reaches the browser only through an interface, so it runs natively too.
//
// The page on screen can be a frame or two old, so a click may be about something
// that has gone since. Every method is therefore safe to call at any time.
package workspace

import (
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/library"
)

// Workspace holds the parts of the page's state. Its own methods are those that involve several parts.
type Workspace struct {
	Deck       *deck.Deck
	Document   *Document
	Shelf      *Shelf
	GameFile   *GameFile
	Targets    *Targets
	Avatar     *Avatar
	Keyboard   *Keyboard
	Stage      *Stage
	Timeline   *Timeline
	Inspector  *Inspector
	Editor     *Editor
	Comparison *Comparison
	Feed       *Feed
	Wire       *Wire
	Lesson     *Lesson
	Learner    *Learner
	Sharing    *Sharing
	Layout     *Layout
	Borders    *Borders
	Notices    *Notices
	Jobs       *Jobs

	browser     Browser
	stepForms   int // how many have been opened
	entry       entryStatus
	leftEntries map[string]string // by name: what those that were left before they could be written should hold
	original    opening           // what an embed's reset goes back to
}

// Options are what the page's address and its server decide.
type Options struct {
	Embedded  bool   // the compact view, for an iframe
	ShareBase string // the dev server's choice of the copy that links point to
}

// New returns the page as a first visit finds it.
func New(browser Browser, options Options) *Workspace {
	w := &Workspace{browser: browser, leftEntries: map[string]string{}}
	w.Notices = &Notices{}
	w.Layout = newLayout(options.Embedded)
	w.Borders = newBorders(browser)
	w.Jobs = newJobs(browser, w.Notices)
	w.Deck = deck.New(deckOwner{w})
	w.GameFile = &GameFile{storage: browser}
	if !options.Embedded {
		w.Notices.Fail(w.GameFile.restore())
	}
	first := emptyRun(w.Deck.Scenario(), sim.Settings{}, w.GameFile.forNewRuns())
	w.Deck.Open(first.Run, 0)
	w.original = opening{Run: deck.Run{Text: w.Deck.Text()}}

	w.Targets = &Targets{deck: w.Deck, notices: w.Notices}
	w.Avatar = newAvatar(w.Deck, w.Targets)
	w.Keyboard = newKeyboard(w.Deck, browser)
	w.Stage = newStage(w.Deck, w.Targets)
	w.Timeline = newTimeline(w.Deck, w.Layout, w.Notices, w.PickRefusal)
	w.Inspector = newInspector(w.Deck, browser)
	w.Editor = newEditor(w.Deck, browser, w.Jobs, w.GameFile, w.onTyped)
	w.Comparison = newComparison(w.Deck, browser, w.Notices)
	w.Feed = newFeed(w.Deck, browser)
	w.Wire = &Wire{}
	w.Lesson = &Lesson{}
	w.Learner = newLearner(browser, options.Embedded)

	userBase := browser.Load(shareBaseKey)
	w.Sharing = &Sharing{
		deck:       w.Deck,
		editor:     w.Editor,
		lesson:     w.Lesson,
		desktop:    browser,
		storage:    browser,
		jobs:       w.Jobs,
		notices:    w.Notices,
		userBase:   userBase,
		typedBase:  userBase,
		serverBase: options.ShareBase,
	}

	kept := library.New(browser, browser.Now)
	w.Shelf = newShelf(kept)
	w.Document = &Document{deck: w.Deck, editor: w.Editor, notices: w.Notices}
	if !options.Embedded {
		w.Document.library = kept
	}
	w.Document.begin(fromNothing, library.Run{})
	return w
}

// Sync brings up to date everything that follows from the run. The page calls it before drawing.
func (w *Workspace) Sync() {
	w.syncLesson()
	if !slices.Contains(RolesOf(w.Deck.Scenario().Settings), w.Layout.Role()) {
		w.Layout.ShowRole(sim.Mover)
	}
	w.copyAtOnce()
	w.followOtherTab()
	if !w.Jobs.IsRunning(LoadJob) {
		w.Feed.sync(w.Document.isUntouched())
	}
	w.Inspector.sync()
	w.Comparison.sync()
	w.Timeline.sync(w.Comparison.Ghost(), w.Feed.plots(), w.firstDifference())
	if w.Layout.Tab() == ScriptTab {
		w.Editor.sync()
	}
}

// firstDifference is the tick at which another client, or else the comparison, parts from the run. It may be nil.
func (w *Workspace) firstDifference() *sim.Tick {
	if tick := w.Feed.Mismatch(); tick != nil {
		return tick
	}
	if differences := w.Comparison.Differences(); len(differences) > 0 {
		return &differences[0].Tick
	}
	return nil
}

// onTyped is called when typed text has become the run.
func (w *Workspace) onTyped() {
	w.Timeline.Fit()
	w.Notices.withdraw(OfferDiscardDraft)
	if w.Lesson.entry != nil && w.Deck.Scenario().Lesson != "" {
		w.followOwnLesson(w.Lesson.step)
	}
}

// PlaceFigures puts everyone on the stage as they are at the playhead.
func (w *Workspace) PlaceFigures() {
	tick := w.Deck.Tick()
	var others []viz.Figure
	if ghost := w.Comparison.Ghost(); ghost != nil {
		others = append(others, viz.FigureAt(ghost, sim.Mover, tick, viz.Ghost, w.Comparison.Name()))
	}
	if figure, ok := w.Feed.figureAt(tick); ok {
		others = append(others, figure)
	}
	hasOwnRow := w.Layout.Presenting() || w.Layout.Embedded()
	w.Stage.place(others, stageSetting{hasCard: w.Lesson.Entry() != nil && !hasOwnRow, presenting: w.Layout.Presenting()})
}
