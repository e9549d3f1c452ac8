package workspace

import (
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/library"
)

// savedPlace is the part of a history entry that says where in a lesson the reader is.
type savedPlace struct {
	Lesson     string     `json:",omitempty"` // the name of one of the course
	LessonText string     `json:",omitempty"` // or a user's scenario, if the entry's own run is another
	LessonRun  library.ID `json:",omitempty"` // and its id, if it is this user's
	NoLesson   bool       `json:",omitempty"` // the run has one of its own, and the user has closed it
	Step       int        `json:",omitempty"`
}

func (w *Workspace) savePlace() savedPlace {
	l := w.Lesson
	if l.entry == nil {
		return savedPlace{NoLesson: l.lines != ""}
	}
	saved := savedPlace{Lesson: l.entry.Name, LessonRun: l.home, Step: l.step}
	isOpenRun := l.follows || w.Document.isUntouched() && !l.InExercise() && l.home == ""
	if l.entry.Part == nil && !isOpenRun {
		saved.LessonText = l.entry.Source
	}
	return saved
}

func (w *Workspace) restorePlace(s savedPlace) lessonPlace {
	at := lessonPlace{step: s.Step, home: s.LessonRun}
	if s.Lesson != "" {
		if i := course.Find(course.Lessons(), s.Lesson); i >= 0 {
			at.entry = course.Lessons()[i]
		}
		return at
	}
	if s.LessonRun == "" && s.LessonText == "" {
		return at
	}
	if home, found := w.Shelf.library.Peek(s.LessonRun); found {
		s.LessonText = home.Text // it may have been changed since
	}
	parsed, err := scenario.Parse(s.LessonText)
	if err != nil {
		return at // there is no text, so the run's own lines are read
	}
	if lesson, _ := course.Read(parsed.Lesson); len(lesson.Steps) > 0 {
		at.entry = &course.Entry{Lesson: lesson, Scenario: parsed, Source: s.LessonText}
	}
	return at
}

// resumeLesson takes a lesson up again after a reload, or Back.
func (w *Workspace) resumeLesson(s savedPlace) {
	if s.NoLesson {
		w.Lesson.close()
		w.Save()
	}
	w.showStepsPanel()
	isLessonsRun := w.Document.origin != fromNothing && w.Document.id == ""
	if w.Lesson.InExercise() && isLessonsRun {
		w.Lesson.demonstrating = true
	}
}
