package lesson

import (
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// This file keeps the open lesson in step with the "#:" lines of the open run.

// Reset is called when another run has been opened. Unless that belongs to a lesson, its own lines are read.
func (l *Lesson) Reset(o runs.Opening) {
	l.page.Learner.invites = l.page.Learner.invites && o.Origin == runs.FromNothing
	l.reading = reading{lines: l.page.Deck.Scenario().Lesson}
	if o.Lesson.Entry != nil {
		l.begin(o.Lesson)
	} else {
		l.readOwnLesson(o.Lesson.Step)
		l.follows = l.at.Entry != nil && o.Kept.ID != ""
	}
	l.showStepsPanel()
}

// readOwnLesson opens the lesson that the run's lines hold, or closes the open one if they hold none.
func (l *Lesson) readOwnLesson(step int) {
	s := l.page.Deck.Scenario()
	l.close()
	l.lines = s.Lesson
	lesson, _ := course.Read(s.Lesson) // the Script tab shows the faults
	if len(lesson.Steps) == 0 {
		return
	}
	entry := &course.Entry{Lesson: lesson, Scenario: s.Clone(), Source: l.page.Deck.Text().String()}
	l.begin(runs.LessonPlace{Entry: entry, Step: min(step, len(lesson.Steps)-1)})
}

// followOwnLesson is readOwnLesson for a user who has changed the run, and so is its author.
func (l *Lesson) followOwnLesson(step int) {
	l.readOwnLesson(step)
	l.follows = l.at.Entry != nil
}

// Sync follows a change to the run's lines, and ends a demonstration that has played through.
func (l *Lesson) Sync() {
	isOwnStep := l.CurrentStep() != nil && l.at.Entry.Part == nil
	isEdited := l.page.Deck.Edited() && !l.page.Deck.PlayedOver()
	if l.lines != l.page.Deck.Scenario().Lesson || isOwnStep && isEdited && !l.follows {
		form, steps := l.form, l.stepCount()
		l.followOwnLesson(l.at.Step)
		if form != nil && l.stepCount() == steps {
			l.fillForm(*form) // an undo has changed the step that is being written
		}
	}
	if l.interrupted.Entry != nil && l.lines == "" {
		l.begin(l.interrupted)
		l.interrupted = runs.LessonPlace{}
		l.page.Notices.DismissPassing()
	}
	if l.demonstrating && l.page.Deck.Tick() == l.page.Deck.End() && !l.page.Deck.Running() {
		l.endDemonstration()
	}
}

// placeToReturnTo is where the reader is. An author's run is noted as it is now, as another is about to take its place.
func (l *Lesson) placeToReturnTo() runs.LessonPlace {
	at := l.at
	if l.follows {
		l.page.History.Save()
		at.Entry = &course.Entry{Lesson: at.Entry.Lesson, Scenario: l.page.Deck.Scenario().Clone(), Source: l.page.Deck.Text().String()}
		at.Home = l.page.Document.ID()
	}
	return at
}

// StartOwn goes to the first step of the lesson that the open run's lines hold.
func (l *Lesson) StartOwn() {
	l.readOwnLesson(0)
	l.follows = l.at.Entry != nil && !l.page.Document.IsUntouched()
	l.GoToStep(0)
}

// EnterOwn shows the lesson of a run that has just been opened. A link that names a later tick keeps it.
func (l *Lesson) EnterOwn() {
	entry := l.at.Entry
	if entry == nil || entry.Part != nil {
		return
	}
	if l.page.Deck.Tick() == 0 {
		l.GoToStep(0)
		return
	}
	for number, step := range entry.Steps {
		if step.Tick == l.page.Deck.Tick() {
			l.GoToStep(number)
			return
		}
	}
}

// OnTyped is called when typed text has become the run.
func (l *Lesson) OnTyped() {
	if l.at.Entry != nil && l.page.Deck.Scenario().Lesson != "" {
		l.followOwnLesson(l.at.Step)
	}
}
