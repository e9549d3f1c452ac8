package workspace

import (
	"github.com/acmotion/motionlab/internal/course"
)

// This file keeps the open lesson in step with the "#:" lines of the open run.

// resetLesson is called when another run has been opened. Unless that belongs to a lesson, its own lines are read.
func (w *Workspace) resetLesson(o opening) {
	*w.Lesson = Lesson{lines: w.Deck.Scenario().Lesson}
	if o.lesson.entry != nil {
		w.Lesson.begin(o.lesson)
		return
	}
	w.readOwnLesson(o.lesson.step)
	w.Lesson.follows = w.Lesson.entry != nil && o.kept.ID != ""
}

// readOwnLesson opens the lesson that the run's lines hold, or closes the open one if they hold none.
func (w *Workspace) readOwnLesson(step int) {
	s := w.Deck.Scenario()
	w.Lesson.close()
	w.Lesson.lines = s.Lesson
	lesson, _ := course.Read(s.Lesson) // the Script tab shows the faults
	if len(lesson.Steps) == 0 {
		return
	}
	entry := &course.Entry{Lesson: lesson, Scenario: s.Clone(), Source: w.Deck.Text().String()}
	w.Lesson.begin(lessonPlace{entry: entry, step: min(step, len(lesson.Steps)-1)})
}

// followOwnLesson is readOwnLesson for a user who has changed the run, and so is its author.
func (w *Workspace) followOwnLesson(step int) {
	w.readOwnLesson(step)
	w.Lesson.follows = w.Lesson.entry != nil
}

func (w *Workspace) syncLesson() {
	l := w.Lesson
	isOwnStep := l.CurrentStep() != nil && l.entry.Part == nil
	isEdited := w.Deck.Edited() && !w.Deck.PlayedOver()
	if l.lines != w.Deck.Scenario().Lesson || isOwnStep && isEdited && !l.follows {
		form, steps := l.form, l.stepCount()
		w.followOwnLesson(l.step)
		if form != nil && l.stepCount() == steps {
			l.fillForm(*form) // an undo has changed the step that is being written
		}
	}
	if l.interrupted.entry != nil && l.lines == "" {
		l.begin(l.interrupted)
		l.interrupted = lessonPlace{}
		w.Notices.dismissPassing()
	}
	if l.demonstrating && w.Deck.Tick() == w.Deck.End() && !w.Deck.Running() {
		w.endDemonstration()
	}
}

// placeToReturnTo is where the reader is. An author's run is noted as it is now, as another is about to take its place.
func (w *Workspace) placeToReturnTo() lessonPlace {
	at := w.Lesson.lessonPlace
	if w.Lesson.follows {
		w.Save()
		at.entry = &course.Entry{Lesson: at.entry.Lesson, Scenario: w.Deck.Scenario().Clone(), Source: w.Deck.Text().String()}
		at.home = w.Document.id
	}
	return at
}

// StartOwnLesson goes to the first step of the lesson that the open run's lines hold.
func (w *Workspace) StartOwnLesson() {
	w.readOwnLesson(0)
	w.Lesson.follows = w.Lesson.entry != nil && !w.Document.isUntouched()
	w.GoToStep(0)
}

// enterOwnLesson shows the lesson of a run that has just been opened. A link that names a later tick keeps it.
func (w *Workspace) enterOwnLesson() {
	entry := w.Lesson.entry
	if entry == nil || entry.Part != nil {
		return
	}
	if w.Deck.Tick() == 0 {
		w.GoToStep(0)
		return
	}
	for number, step := range entry.Steps {
		if step.Tick == w.Deck.Tick() {
			w.GoToStep(number)
			return
		}
	}
}
