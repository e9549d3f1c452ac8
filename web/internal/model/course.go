package model

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/course"
)

// LessonsMenu is the course with the user's progress, and the ways to teach with the open run.
type LessonsMenu struct {
	Continue string // the label of the button that takes the course up
	Parts    []CoursePart

	HasOwnLesson bool // the open run has steps, and they are not showing
	InCourse     bool // one of the course's lessons is open
}

// CoursePart is some lessons that belong together.
type CoursePart struct {
	Title, Progress string
	Lessons         []CourseLesson
}

// CourseLesson is one line of the list.
type CourseLesson struct {
	Entry          *course.Entry
	Label          string
	Solved, IsOpen bool
}

func (b *Builder) lessonsMenu() LessonsMenu {
	work := b.work
	open := work.Lesson.Entry()
	own, _ := course.Read(work.Deck.Scenario().Lesson)
	menu := LessonsMenu{
		Continue:     "Start lesson 1",
		HasOwnLesson: len(own.Steps) > 0 && open == nil,
		InCourse:     open != nil && open.Part != nil,
	}
	if last, step := work.Learner.LastPlace(); last != nil {
		menu.Continue = fmt.Sprintf("Go on with lesson %d, step %d", lessonNumber(last), step+1)
	}
	solved := work.Learner.Solved()
	for _, part := range course.Parts {
		menu.Parts = append(menu.Parts, coursePart(part, solved, open))
	}
	return menu
}

func coursePart(part *course.Part, solved []string, open *course.Entry) CoursePart {
	listed := CoursePart{Title: part.Title}
	done := 0
	for _, entry := range part.Lessons() {
		lesson := CourseLesson{
			Entry:  entry,
			Label:  fmt.Sprintf("%d. %s", lessonNumber(entry), entry.Scenario.Title),
			Solved: slices.Contains(solved, entry.Name),
			IsOpen: entry == open,
		}
		if lesson.Solved {
			done++
		}
		listed.Lessons = append(listed.Lessons, lesson)
	}
	if done > 0 {
		listed.Progress = fmt.Sprintf("%d of %d done", done, len(listed.Lessons))
	}
	return listed
}

func lessonNumber(entry *course.Entry) int { return slices.Index(course.Lessons(), entry) + 1 }
