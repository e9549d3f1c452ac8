package workspace_test

import (
	"fmt"
	"testing"

	"github.com/acmotion/motionlab/internal/course"
)

func TestAStepShowsItsMoment(t *testing.T) {
	for _, lesson := range course.Lessons() {
		u := newUser(t)
		u.OpenEntry(lesson)
		for i, step := range lesson.Steps {
			u.GoToStep(i)
			u.Sync()
			where := fmt.Sprintf("in step %d of %s, ", i+1, lesson.Name)
			wantEqual(t, where+"the tick", u.Deck.Tick(), step.Tick)
			wantEqual(t, where+"the panel", u.Lesson.Pointed(), step.Panel)
			wantEqual(t, where+"the actor", u.Layout.Role(), step.Role)
		}
	}
}

func TestOnlyTheReaderSolvesAnExercise(t *testing.T) {
	u := newUser(t)
	lesson := course.Lessons()[2] // about backing up
	u.OpenEntry(lesson)
	u.GoToStep(len(lesson.Steps))
	u.ShowMe()
	u.wait(300)
	wantEqual(t, "whether Show me solved it", u.Lesson.Solved(), false)

	u.GoToStep(len(lesson.Steps))
	u.hold("KeyX", 30)
	wantEqual(t, "whether backing up solved it", u.Lesson.Solved(), true)
}

func TestTheCourseIsOfferedUntilDeclined(t *testing.T) {
	u := newUser(t)
	wantEqual(t, "the offer on a first visit", u.Lesson.Invites(), true)
	u.Lesson.StopInviting()
	wantEqual(t, "the offer on the next visit", visit(t, u.browser).Lesson.Invites(), false)
}
