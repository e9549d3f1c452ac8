package workspace

import (
	"slices"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/source"
)

// opening is a run that is ready to be shown.
type opening struct {
	deck.Run
	tick    sim.Tick
	origin  origin
	kept    library.Run // if it is from the library or the history
	arrived bool        // the tab's present history entry is for this run, so none is added

	lesson lessonPlace // to go on with; without an entry, the step is one of the run's own lesson
}

// show puts another run in the place of the open one, which is kept if it is the user's.
// All that belonged to the old run goes with it.
func (w *Workspace) show(o opening) {
	w.Jobs.drop(LoadJob)
	needsEntry := !o.arrived && (w.entry.arriving != nil || !w.Document.isBlank())
	if o.arrived {
		w.Document.keep()
	} else {
		w.Save()
	}

	w.Deck.Open(o.Run, o.tick)
	w.Editor.reset(o.kept.Draft)
	if o.kept.ID != "" {
		w.Document.library.Claim(o.kept)
	}
	w.Document.begin(o.origin, o.kept)

	w.Layout.resetForRun()
	w.Notices.Dismiss()
	w.Comparison.use(nil)
	w.Feed.close()
	w.Wire.resetForRun()
	w.Timeline.reset()
	w.Stage.drag = nil
	w.resetLesson(o)
	w.Learner.invites = w.Learner.invites && o.origin == fromNothing
	if o.kept.Draft != "" {
		w.Layout.ShowTab(ScriptTab)
	}

	if needsEntry && !w.Layout.Embedded() {
		w.pushEntry()
	} else {
		w.entry = entryStatus{holdsView: w.isViewing()}
		w.Save()
	}
}

// load plays a scenario that has no text of its own.
func (w *Workspace) load(s *scenario.Scenario, from origin, onProgress progress.Func) (opening, error) {
	if err := w.GameFile.backOpened(s, onProgress); err != nil {
		return opening{}, err
	}
	written, err := source.Write(s, onProgress)
	if err != nil {
		return opening{}, err
	}
	played, err := tape.Play(s, onProgress)
	return opening{Run: deck.Run{Tape: played, Text: written}, origin: from}, err
}

// loadKept plays a run from the library or the history.
func (w *Workspace) loadKept(kept library.Run, onProgress progress.Func) (opening, error) {
	run, err := playText(kept.Text, w.GameFile.backOpened, onProgress)
	return opening{Run: run, tick: kept.Tick, origin: fromLibrary, kept: kept}, err
}

// backFunc puts the user's game file behind a scenario's table.
type backFunc func(*scenario.Scenario, progress.Func) error

// playText reads and plays the text of the user's own script.
func playText(typed string, back backFunc, onProgress progress.Func) (deck.Run, error) {
	written, s, err := source.Parse(typed, onProgress)
	if err != nil {
		return deck.Run{}, err
	}
	if err := back(s, onProgress); err != nil {
		return deck.Run{}, err
	}
	// A script with no timed line is a run that has yet to start, and not a second of standing still.
	if len(s.Events)+len(s.Expects)+len(s.Marks) == 0 {
		s.HasEnd = true
	}
	played, err := tape.Play(s, onProgress)
	return deck.Run{Tape: played, Text: written}, err
}

// NewRun starts an empty run. It keeps the rules, and the character and world as they are set at the playhead.
// It plays the table that the user chose last.
func (w *Workspace) NewRun() {
	old := w.Deck.Scenario()
	settings := old.Settings
	for _, e := range old.Events[:w.Deck.Tape().EventsUpTo(w.Deck.Tick())] {
		if e.Verb == sim.Set {
			settings = settings.With(e.Change)
		}
	}
	w.show(emptyRun(old, settings, w.GameFile.forNewRuns()))
}

// emptyRun has the rules and the targets of another scenario, some settings, and a table, which may be nil.
func emptyRun(like *scenario.Scenario, settings sim.Settings, motions *table.Table) opening {
	s := &scenario.Scenario{Compare: like.Compare, HasEnd: true}
	s.Rules = like.Rules
	s.Targets = slices.Clone(like.Targets)
	s.Settings = settings
	setTable(s, motions)
	return opening{Run: deck.RunOf(s), origin: fromNothing}
}

// noteOriginal is called when a run has been given to the page, as opposed to reached by way of a lesson.
func (w *Workspace) noteOriginal() {
	w.original = opening{
		Run:    deck.Run{Text: w.Deck.Text()},
		tick:   w.Deck.Tick(),
		origin: w.Document.origin,
		lesson: w.Lesson.lessonPlace,
	}
}

// Reset brings an embed back to the run that it opened with, and locks it again.
func (w *Workspace) Reset() {
	if !w.Layout.Embedded() {
		return
	}
	original := w.original
	w.Jobs.start(LoadJob, "Opening", func(onProgress progress.Func) error {
		// The tape itself may have been recorded on since.
		run, err := playText(original.Text.String(), w.GameFile.backOpened, onProgress)
		if err != nil {
			return err
		}
		original.Run = run
		w.show(original)
		w.showStepsPanel()
		return nil
	})
}
