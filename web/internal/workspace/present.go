package workspace

import (
	"github.com/acmotion/motionlab/web/internal/deck"
)

// presentFlag, after a link, opens it in the layout for a projector.
const presentFlag = "&present"

// StartPresenting turns to the layout for a projector.
func (w *Workspace) StartPresenting() {
	w.FinishStep()
	w.syncLesson()
	if w.Lesson.entry == nil && w.Deck.Scenario().Lesson != "" {
		w.StartOwnLesson()
	}
	w.Layout.CloseMenu()
	w.Layout.presenting = true
	w.Notices.Dismiss()
	if w.Lesson.CurrentStep() != nil {
		w.GoToStep(w.Lesson.step)
	}
}

// StopPresenting goes back to the whole page, and an author to their own run.
func (w *Workspace) StopPresenting() {
	w.Layout.presenting = false
	if w.Lesson.home != "" && w.Lesson.CurrentStep() != nil {
		w.GoToStep(w.Lesson.step)
	}
}

// spareSpeakersRun puts a copy in the place of the speaker's own lesson, so that a key in the talk cannot cut that short.
func (w *Workspace) spareSpeakersRun() {
	if !w.Layout.Presenting() || !w.Lesson.follows || w.Editor.HasDraft() {
		return
	}
	run := deck.Run{Tape: w.Deck.Tape(), Text: w.Deck.Text()}
	w.showKeepingRole(opening{Run: run, tick: w.Deck.Tick(), origin: fromElsewhere, lesson: w.placeToReturnTo()})
}

// Click is what a presenter's clicker does. Without a lesson, it goes from event to event.
func (w *Workspace) Click(direction deck.Direction) {
	switch {
	case w.Lesson.entry == nil:
		w.Deck.StepEvent(direction)
	case direction == deck.Forward:
		w.NextStep()
	default:
		w.PreviousStep()
	}
}
