package workspace_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func lessonNamed(name string) *course.Entry {
	return course.Lessons()[course.Find(course.Lessons(), name)]
}

func (u *user) openExercise(lesson *course.Entry) {
	u.Lesson.Open(lesson)
	u.Lesson.GoToStep(len(lesson.Steps))
}

func TestAStepShowsItsMoment(t *testing.T) {
	for _, lesson := range course.Lessons() {
		u := newUser(t)
		u.Lesson.Open(lesson)
		for i, step := range lesson.Steps {
			u.Lesson.GoToStep(i)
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
	u.openExercise(lessonNamed("backward"))
	u.Lesson.ShowMe()
	u.wait(300)
	wantEqual(t, "whether Show me solved it", u.Lesson.Solved(), false)

	u.hold("KeyX", 30)
	wantEqual(t, "whether backing up solved it", u.Lesson.Solved(), true)
}

func TestAnExerciseStartsAfreshAfterShowMe(t *testing.T) {
	for _, lesson := range course.Lessons() {
		u := newUser(t)
		u.openExercise(lesson)
		fresh := u.run()
		u.Lesson.ShowMe()
		u.wait(int(u.Deck.End()) + 1)
		wantEqual(t, lesson.Name+"'s run after Show me", u.run(), fresh)
		wantEqual(t, lesson.Name+" being in its exercise", u.Lesson.InExercise(), true)
	}
}

func TestPlayingDuringShowMeStartsAfreshToo(t *testing.T) {
	interruptions := map[string]func(u *user){
		"at once":        func(*user) {},
		"after a pause":  func(u *user) { u.Deck.Pause() },
		"after a reload": (*user).reload,
	}
	for name, interrupt := range interruptions {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.openExercise(lessonNamed("refused-jumps"))
			u.Lesson.ShowMe()
			u.wait(140) // by now the lesson's character carries too much to jump
			interrupt(u)
			u.hold("Space", 20)
			u.hold("Space", 2)
			wantEqual(t, "whether it is solved", u.Lesson.Solved(), true)
		})
	}
}

func TestTheCourseIsOfferedUntilDeclined(t *testing.T) {
	u := newUser(t)
	wantEqual(t, "the offer on a first visit", u.Learner.Invites(), true)
	u.Learner.StopInviting()
	wantEqual(t, "the offer on the next visit", visit(t, u.browser).Learner.Invites(), false)
}

func TestTheOfferLeavesOnceTheUserPlays(t *testing.T) {
	u := newUser(t)
	u.hold("KeyW", 3)
	wantEqual(t, "the offer", u.Learner.Invites(), false)
}

func TestProgressIsRememberedInAnotherTab(t *testing.T) {
	u := newUser(t)
	backward := lessonNamed("backward")
	u.openExercise(backward)
	u.hold("KeyX", 30)
	u.Lesson.NextStep()
	u.Lesson.NextStep()

	tab := visit(t, fakebrowser.NewTab(u.browser.Storage))
	if solved := tab.Learner.Solved(); !slices.Equal(solved, []string{"backward"}) {
		t.Errorf("the solved lessons are %q, want only backward", solved)
	}
	tab.Lesson.ContinueCourse()
	wantEqual(t, "the lesson to go on with", tab.Lesson.Entry(), backward.Next())
	wantEqual(t, "its step", tab.Lesson.Step(), 1)
}

func TestAnEmbeddedLessonStoresNothing(t *testing.T) {
	browser := fakebrowser.New()
	u := &user{t: t, browser: browser, Workspace: workspace.New(browser, workspace.Options{Embedded: true})}
	u.openExercise(lessonNamed("backward"))
	u.hold("KeyX", 30)
	u.History.Save()
	wantEqual(t, "whether it is solved", u.Lesson.Solved(), true)
	wantEqual(t, "the number of things stored", len(browser.Stored), 0)
}
