package lesson

import (
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// StartPresenting turns to the layout for a projector.
func (l *Lesson) StartPresenting() {
	l.FinishStep()
	l.Sync()
	if l.at.Entry == nil && l.page.Deck.Scenario().Lesson != "" {
		l.StartOwn()
	}
	l.page.Layout.CloseMenu()
	l.page.Layout.SetPresenting(true)
	l.page.Notices.Dismiss()
	if l.CurrentStep() != nil {
		l.GoToStep(l.at.Step)
	}
}

// StopPresenting goes back to the whole page, and an author to their own run.
func (l *Lesson) StopPresenting() {
	l.page.Layout.SetPresenting(false)
	if l.at.Home != "" && l.CurrentStep() != nil {
		l.GoToStep(l.at.Step)
	}
}

// copyLessonBeforeRecording puts a copy in the place of the speaker's own lesson, so that a key in the talk cannot cut that short.
func (l *Lesson) copyLessonBeforeRecording() {
	if !l.page.Layout.Presenting() || !l.follows || l.page.Editor.HasDraft() {
		return
	}
	run := deck.Run{Tape: l.page.Deck.Tape(), Text: l.page.Deck.Text()}
	o := runs.Opening{Run: run, Tick: l.page.Deck.Tick(), Origin: runs.FromElsewhere, Lesson: l.placeToReturnTo()}
	l.page.Opener.ShowKeepingRole(o)
}

// Click is what a presenter's clicker does. Without a lesson, it goes from event to event.
func (l *Lesson) Click(direction deck.Direction) {
	switch {
	case l.at.Entry == nil:
		l.page.Deck.StepEvent(direction)
	case direction == deck.Forward:
		l.NextStep()
	default:
		l.PreviousStep()
	}
}
