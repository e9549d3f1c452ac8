package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// show puts another run in the place of the open one, which is kept if it is the user's.
// All that belonged to the old run goes with it.
func (w *Workspace) show(o runs.Opening) {
	w.Jobs.Drop(jobs.Load)
	w.History.Turn(o, func() {
		w.Deck.Open(o.Run, o.Tick)
		w.Editor.Open(o.Kept.Draft)
		w.Document.Begin(o.Origin, o.Kept)

		w.Layout.ResetForRun()
		w.Notices.Dismiss()
		w.Inspector.Reset()
		w.Comparison.Reset()
		w.Feed.Close()
		w.Wire.ResetForRun()
		w.Timeline.Reset()
		w.Stage.Reset()
		w.Lesson.Reset(o)
		if o.Kept.Draft != "" {
			w.Layout.ShowTab(layout.ScriptTab)
		}
	})
}

// noteOriginal is called when a run has been given to the page, as opposed to reached by way of a lesson.
func (w *Workspace) noteOriginal() {
	w.original = runs.Opening{
		Run:    deck.Run{Text: w.Deck.Text()},
		Tick:   w.Deck.Tick(),
		Origin: w.Document.Origin(),
		Lesson: w.Lesson.Place(),
	}
}

// Reset brings an embed back to the run that it opened with, and locks it again.
func (w *Workspace) Reset() {
	if !w.Layout.Embedded() {
		return
	}
	original := w.original
	w.Jobs.Start(jobs.Load, "Opening", func(onProgress progress.Func) error {
		// The tape itself may have been recorded on since.
		run, err := w.Opener.LoadText(original.Text.String(), onProgress)
		if err != nil {
			return err
		}
		original.Run = run
		w.show(original)
		return nil
	})
}

// SaveKey is equal for two moments only if History.Save would do the same at both. It is cheap to make.
type SaveKey struct {
	run        deck.Version
	tick       sim.Tick
	draft      string
	lesson     *course.Entry
	step       int
	presenting bool
	tab        layout.Tab
}

// SaveKey lets the page tell whether there is anything to save.
func (w *Workspace) SaveKey() SaveKey {
	return SaveKey{w.Deck.Version(), w.Deck.Tick(), w.Editor.Draft(), w.Lesson.Entry(), w.Lesson.Step(), w.Layout.Presenting(), w.Layout.Tab()}
}

// viewer is the workspace as its history sees it.
type viewer struct {
	*Workspace
}

func (w viewer) View() runs.View {
	return runs.View{SavedPlace: w.Lesson.SavePlace(), Present: w.Layout.Presenting(), Tab: w.Layout.Tab(), SavedLog: w.Feed.Save()}
}

func (w viewer) Resume(o runs.Opening, view runs.View) {
	o.Lesson = w.Lesson.RestorePlace(view.SavedPlace)
	w.Layout.SetPresenting(view.Present)
	w.show(o)
	w.Lesson.Resume(view.SavedPlace)
	w.Feed.Resume(view.SavedLog)
	if slices.Contains(layout.Tabs, view.Tab) {
		w.Layout.ShowTab(view.Tab)
	}
}

func (w viewer) OpenAddress(address string, onProgress progress.Func) error {
	_, fragment, _ := strings.Cut(address, "#")
	if fragment == "" || fragment == "embed" {
		return nil
	}
	// The layout comes first, so that the history entry that the run writes has it.
	w.Layout.SetPresenting(strings.Contains(fragment, layout.PresentFlag))
	if err := w.open(address, runs.FromAddress, onProgress); err != nil {
		w.Layout.SetPresenting(false)
		return fmt.Errorf("the address could not be opened: %w", err)
	}
	return nil
}
