package lesson

import (
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// SavePlace is where the reader is, for the tab's history.
func (l *Lesson) SavePlace() runs.SavedPlace {
	if l.at.Entry == nil {
		return runs.SavedPlace{NoLesson: l.lines != ""}
	}
	saved := runs.SavedPlace{Lesson: l.at.Entry.Name, LessonRun: l.at.Home, Step: l.at.Step, Solved: l.Solved()}
	isOpenRun := l.follows || l.page.Document.IsUntouched() && !l.InExercise() && l.at.Home == ""
	if l.at.Entry.Part == nil && !isOpenRun {
		saved.LessonText = l.at.Entry.Source
	}
	return saved
}

// RestorePlace finds the lesson that SavePlace named.
func (l *Lesson) RestorePlace(s runs.SavedPlace) runs.LessonPlace {
	at := runs.LessonPlace{Step: s.Step, Home: s.LessonRun}
	if s.Lesson != "" {
		if i := course.Find(course.Lessons(), s.Lesson); i >= 0 {
			at.Entry = course.Lessons()[i]
		}
		return at
	}
	if s.LessonRun == "" && s.LessonText == "" {
		return at
	}
	if home, found := l.page.Library.Peek(s.LessonRun); found {
		s.LessonText = home.Text // it may have been changed since
	}
	parsed, err := scenario.Parse(s.LessonText)
	if err != nil {
		return at // there is no text, so the run's own lines are read
	}
	if lesson, _ := course.Read(parsed.Lesson); len(lesson.Steps) > 0 {
		at.Entry = &course.Entry{Lesson: lesson, Scenario: parsed, Source: s.LessonText}
	}
	return at
}

// Resume takes a lesson up again after a reload, or Back.
func (l *Lesson) Resume(s runs.SavedPlace) {
	if s.NoLesson {
		l.close()
		l.page.History.Save()
	}
	if s.Solved && l.InExercise() {
		l.attempt.Finish(&l.at.Entry.Lesson)
	}
	isLessonsRun := l.page.Document.Origin() != runs.FromNothing && l.page.Document.ID() == ""
	if l.InExercise() && isLessonsRun {
		l.demonstrating = true
	}
}
