package workspace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/layout"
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
	wantEqual(t, "the offer on the next visit", visit(t, u.browser).Learner.Invites(), false)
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

func TestLessonOneMovesFromItsFirstStep(t *testing.T) {
	u := newUser(t)
	u.Lesson.ContinueCourse()
	wantEqual(t, "whether the clock runs", u.Deck.Running(), true)
	u.wait(100)
	wantEqual(t, "where it stops", u.Deck.Tick(), u.Lesson.CurrentStep().Tick)
	wantEqual(t, "whether the character is under way", u.Deck.World().Frame().GroundVelocity.Len() > 1, true)
}

func TestASolvedExerciseIsSolvedAfterAReload(t *testing.T) {
	u := newUser(t)
	u.openExercise(lessonNamed("backward"))
	u.hold("KeyW", 30)
	u.reload()
	wantEqual(t, "whether a wrong attempt solves it", u.Lesson.Solved(), false)

	u.hold("KeyX", 30)
	u.reload()
	wantEqual(t, "whether it is still solved", u.Lesson.Solved(), true)

	u.Lesson.GoToStep(u.Lesson.Step())
	wantEqual(t, "whether it is solved once it is started again", u.Lesson.Solved(), false)
}

func TestAStepShowsTheRunsMessagesAfterAPaste(t *testing.T) {
	u := newUser(t)
	u.Lesson.Open(lessonNamed("on-the-wire"))
	for name, goOn := range map[string]func(){"Next": u.Lesson.NextStep, "Show me": u.Lesson.ShowMe} {
		u.Wire.PasteHex("b1f70000")
		u.settle()
		goOn()
		wantEqual(t, "the messages after "+name, u.Wire.Showing(), files.RunMessages)
	}
}

func TestALessonShowsWhatItHasIntroduced(t *testing.T) {
	u := newUser(t)
	u.open("0 down forward; #: step 0 why One.; #: step 1 velocity Two.; #: step 1 states Three.; #: try Run.; 2 end")
	shown := func() string {
		return fmt.Sprint(slices.DeleteFunc(slices.Clone(course.Panels), func(p course.Panel) bool { return !u.Lesson.Shows(p) }))
	}
	wantEqual(t, "the first step's panels", shown(), "[why]")
	u.Lesson.NextStep()
	wantEqual(t, "the second's", shown(), "[velocity why]")
	wantEqual(t, "its tab", u.Layout.Tab(), layout.WhyTab)
	wantEqual(t, "whether it has keys", u.Lesson.ShowsKey(sim.Forward), false)

	u.Lesson.ToggleEverything()
	u.Lesson.NextStep()
	wantEqual(t, "the panels after Show everything", shown(), fmt.Sprint(course.Panels))
	wantEqual(t, "whether it has keys then", u.Lesson.ShowsKey(sim.Forward), true)
}

func TestAnExerciseShowsTheKeysAndButtonsThatSolveIt(t *testing.T) {
	for _, lesson := range course.Lessons() {
		u := newUser(t)
		u.openExercise(lesson)
		for word := range strings.FieldsSeq(attemptsAt[lesson.Name].right[0]) {
			if _, isButton := u.buttons()[word]; isButton && !u.Lesson.ShowsActions() {
				t.Errorf("%s has no %s button", lesson.Name, word)
			}
			for _, control := range sim.AllControls() {
				if word == "+"+control.String() && !u.Lesson.ShowsKey(control) {
					t.Errorf("%s has no %v key", lesson.Name, control)
				}
			}
		}
	}
}
