// Package workspace joins the parts of the page's state. Each part owns its own, and has the methods that a user's actions call.
// The browser is reached only through an interface, so all of it runs natively too.
//
// The page on screen can be a frame or two old, so a click may be about something
// that has gone since. Every method is therefore safe to call at any time.
package workspace

import (
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/comparison"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/editor"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/inspector"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/lesson"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/sharing"
	"github.com/acmotion/motionlab/web/internal/stage"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/timeline"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// Browser is all that a workspace needs from outside. Each part is given only its share.
type Browser interface {
	jobs.Scheduler
	library.Storage
	runs.Browser
	sharing.Desktop
	worker.Browser
	// ChooseFile asks for a file, which then arrives at Workspace.OpenFile.
	ChooseFile()
}

// Workspace holds the parts of the page's state. Its own methods are those that involve several parts.
type Workspace struct {
	Deck    *deck.Deck
	Layout  *layout.Layout
	Borders *layout.Borders
	Notices *notice.Notices
	Jobs    *jobs.Jobs

	Document *runs.Document
	Opener   *runs.Opener
	History  *runs.History
	Shelf    *runs.Shelf

	Keyboard *steering.Keyboard
	Avatar   *steering.Avatar
	Targets  *steering.Targets

	Stage      *stage.Stage
	Timeline   *timeline.Timeline
	Inspector  *inspector.Inspector
	Editor     *editor.Editor
	Comparison *comparison.Comparison
	Lesson     *lesson.Lesson
	Learner    *lesson.Learner
	Sharing    *sharing.Sharing

	GameFile *files.GameFile
	Tables   *files.Tables
	Feed     *files.Feed
	Wire     *files.Wire

	browser     Browser
	workers     *worker.Pool
	filesOpened int
	original    runs.Opening // what an embed's reset goes back to
}

// Options are what the page's address and its server decide.
type Options struct {
	Embedded  bool   // the compact view, for an iframe
	ShareBase string // the dev server's choice of the copy that links point to
}

// New returns the page as a first visit finds it.
func New(browser Browser, options Options) *Workspace {
	w := &Workspace{browser: browser, workers: worker.NewPool(browser)}
	w.Notices = &notice.Notices{}
	w.Layout = layout.New(options.Embedded)
	w.Borders = layout.NewBorders(browser)
	w.Jobs = jobs.New(browser, w.Notices)
	w.GameFile = files.NewGameFile(browser, w.workers)
	kept := library.New(browser, browser.Now)
	var writable *library.Library // an embed keeps nothing
	if !options.Embedded {
		writable = kept
		w.Notices.Fail(w.GameFile.Restore())
	}

	w.Deck = deck.New(deckOwner{w})
	first := runs.Empty(w.Deck.Scenario(), sim.Settings{}, 0, w.GameFile.ForNewRuns())
	w.Deck.Open(first.Run, 0)
	w.original = runs.Opening{Run: deck.Run{Text: w.Deck.Text()}}

	w.Targets = steering.NewTargets(w.Deck, w.Notices)
	w.Avatar = steering.NewAvatar(w.Deck, w.Targets, w.Notices)
	w.Keyboard = steering.NewKeyboard(w.Deck, browser)
	w.Stage = stage.New(w.Deck, w.Targets)
	w.Inspector = inspector.New(w.Deck, w.Layout, browser)
	w.Timeline = timeline.New(w.Deck, w.Layout, w.Notices, w.Inspector.PickRefusal)
	w.Editor = editor.New(w.Deck, browser, w.Jobs, w.Notices, w.GameFile.Attach, w.onTyped)

	w.Document = runs.NewDocument(w.Deck, w.Editor, writable, w.Notices)
	w.Opener = runs.NewOpener(w.Deck, w.Layout, w.GameFile, w.show)
	page := runs.Page{
		Browser: browser, Deck: w.Deck, Document: w.Document, Opener: w.Opener,
		Layout: w.Layout, Notices: w.Notices, Jobs: w.Jobs,
	}
	w.History = runs.NewHistory(page, viewer{w})
	w.Shelf = runs.NewShelf(page, w.History, kept, browser)

	w.Learner = lesson.NewLearner(browser, options.Embedded)
	w.Lesson = lesson.New(lesson.Page{
		Page: page, History: w.History, Library: kept, Learner: w.Learner,
		Editor: w.Editor, Inspector: w.Inspector, Avatar: w.Avatar,
		OnShowStep: func() { w.Wire.Show(files.RunMessages) },
	})
	w.Comparison = comparison.New(comparison.Page{
		Page: page, Scheduler: browser, Workers: w.workers, Inspector: w.Inspector, Timeline: w.Timeline, GameFile: w.GameFile,
	})
	w.Sharing = sharing.New(sharing.Page{
		Desktop: browser, Storage: browser, Scheduler: browser, Layout: w.Layout, Deck: w.Deck, Editor: w.Editor,
		Lesson: w.Lesson, Comparison: w.Comparison, Jobs: w.Jobs, Workers: w.workers, Notices: w.Notices,
	}, options.ShareBase)

	filesPage := files.Page{Page: page, Scheduler: browser, Workers: w.workers, History: w.History, Lesson: w.Lesson, GameFile: w.GameFile}
	w.Tables = files.NewTables(filesPage, w.Sharing.CopyText)
	w.Feed = files.NewFeed(filesPage)
	w.Wire = files.NewWire(filesPage, w.Feed)
	return w
}

// Sync brings up to date everything that follows from the run. The page calls it before drawing.
func (w *Workspace) Sync() {
	w.Lesson.Sync()
	w.History.Sync()
	w.Shelf.Sync()
	w.Feed.Sync()
	w.Inspector.Sync()
	w.Comparison.Sync()
	w.Sharing.Sync()
	w.Timeline.Sync(timeline.Subject{
		Ghost: w.Comparison.Ghost(), Client: w.Feed.Plots(), FirstDifference: w.firstDifference(),
		Failure: w.failure(), InLesson: w.Lesson.Narrows(), IsPointedAt: w.Lesson.Pointed() == "timeline",
	})
	if w.Layout.Tab() == layout.ScriptTab {
		w.Editor.Sync()
	}
}

// failure is the result of the failing expectation that is being read. It may be nil.
func (w *Workspace) failure() *scenario.Result {
	if result, _, count := w.Inspector.FailureAmongAll(); count > 0 {
		return &result
	}
	return nil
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
	w.Notices.Withdraw(notice.OfferDiscardDraft)
	w.Lesson.OnTyped()
}

// PlaceFigures puts everyone on the stage as they are at the playhead.
func (w *Workspace) PlaceFigures() {
	tick := w.Deck.Tick()
	var others []viz.Figure
	if ghost := w.Comparison.Ghost(); ghost != nil {
		others = append(others, viz.FigureAt(ghost, sim.Mover, tick, viz.Ghost, w.Comparison.Name()))
	}
	if figure, ok := w.Feed.FigureAt(tick); ok {
		others = append(others, figure)
	}
	failure, _ := w.Inspector.Failure()
	w.Stage.Place(others, stage.Setting{Presenting: w.Layout.Presenting(), LessonText: w.Lesson.Text(), Failure: failure})
}
