package workspace

import (
	"github.com/acmotion/motionlab/web/internal/deck"
)

// presentFlag, after a link, opens it in the layout for a projector.
const presentFlag = "&present"

// StartPresenting turns to the layout for a projector.
// An author presents a copy, so that a key pressed in the talk cannot cut their run short.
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
		w.stopFollowing()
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
