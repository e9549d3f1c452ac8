package workspace_test

import (
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/fakebrowser"
	"github.com/acmotion/motionlab/web/internal/lesson"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

const ownLesson = "title Mine; 0.5 down forward; #: step 0.5 why Down.; #: line DoMotion; 2 up forward; " +
	"#: step 2 states Up.; 3 end; #: try Back up.; #: goal interp.forward_speed < 0"

func (u *user) wantStep(text string, tick sim.Tick) {
	u.t.Helper()
	u.settle()
	step := u.Lesson.CurrentStep()
	if step == nil {
		u.t.Fatalf("no step is showing, want %q", text)
	}
	wantEqual(u.t, "the step", step.Text, text)
	wantEqual(u.t, "the tick", u.Deck.Tick(), tick)
}

// newAuthor has typed the lesson, so that it is in a run of their own.
func newAuthor(t *testing.T) *user {
	t.Helper()
	u := newUser(t)
	u.Editor.Type(lines(ownLesson))
	u.settle()
	u.Lesson.GoToStep(0)
	u.History.Save()
	return u
}

func TestAStepIsWrittenAtThePlayheadAndTravelsInALink(t *testing.T) {
	u := newUser(t)
	u.open("# my comment; 0.5 down forward; 2 up forward; 3 end")
	for _, tick := range []sim.Tick{60, 15} {
		u.Deck.Seek(tick)
		u.Lesson.AddStep()
		u.Lesson.TypeStepText("Two\nlines ")
		u.Lesson.PointStepAt("why")
		u.Lesson.TypeStepLine("Do")
		u.Lesson.TypeStepLine("DoMotion")
		wantEqual(t, "the field", u.Lesson.Form().Text, "Two\nlines ")
		u.Lesson.FinishStep()
	}
	const want = "step 0.500 why Two lines\nline DoMotion\nstep 2.000 why Two lines\nline DoMotion"
	wantEqual(t, "the lesson", u.Deck.Scenario().Lesson, want)
	wantContains(t, "the script", u.script(), "# my comment")
	u.wantKept(u.script())

	u.Sharing.CopyLessonLink()
	reader := newUser(t)
	reader.navigate(u.browser.Clipboard)
	reader.wantStep("Two lines", 15)
	wantEqual(t, "the reader's lesson", reader.Deck.Scenario().Lesson, want)
}

func TestAStepCanBeUndoneAndAnEmptyOneLeavesNothing(t *testing.T) {
	u := newAuthor(t)
	typed := u.script()
	u.Lesson.AddStep()
	u.Lesson.FinishStep()
	wantEqual(t, "the script after an empty step", u.script(), typed)

	u.Lesson.GoToStep(0)
	u.Lesson.EditStep()
	u.Lesson.DeleteStep()
	u.wantStep("Up.", 15)
	u.Deck.Undo()
	u.wantStep("Down.", 15)
	wantContains(t, "the script after the undo", u.script(), "#: line DoMotion")
}

func TestAReaderWhoPlaysGetsTheLessonBack(t *testing.T) {
	for name, meanwhile := range map[string]func(*user){"at once": func(*user) {}, "after a reload": (*user).reload} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.navigate(linkTo(t, ownLesson))
			u.wantStep("Down.", 15)
			u.hold("KeyX", 5)
			meanwhile(u)
			u.Lesson.NextStep()
			u.wantStep("Up.", 60)
			u.wantRun(ownLesson)

			u.Lesson.NextStep()
			u.hold("KeyD", 5)
			meanwhile(u)
			u.hold("KeyX", 5)
			wantEqual(t, "whether it is solved", u.Lesson.Solved(), true)
			u.Lesson.PreviousStep()
			u.wantStep("Up.", 60)
		})
	}
}

func TestAnAuthorComesBackToTheirOwnRun(t *testing.T) {
	u := newAuthor(t)
	id := u.Document.ID()
	u.Lesson.GoToStep(2)
	u.reload()
	u.Lesson.PreviousStep()
	u.wantStep("Up.", 60)
	wantEqual(t, "the run after the exercise", u.Document.ID(), id)
	wantEqual(t, "whether it can be edited", u.Lesson.CanEditStep(), true)
	wantEqual(t, "the number of runs", len(u.keptRuns()), 1)
}

func TestAKeyInATalkLeavesTheSpeakersRunWhole(t *testing.T) {
	u := newAuthor(t)
	id, typed := u.Document.ID(), u.script()
	u.Lesson.StartPresenting()
	u.hold("KeyX", 5)
	u.reload()
	wantEqual(t, "presenting after a reload", u.Layout.Presenting(), true)
	u.Lesson.Click(deck.Forward)
	u.wantStep("Up.", 60)

	u.Lesson.StopPresenting()
	u.settle()
	wantEqual(t, "the run after the talk", u.Document.ID(), id)
	wantEqual(t, "its script", u.script(), typed)
}

func TestPresentHasALink(t *testing.T) {
	u := newAuthor(t)
	u.Lesson.GoToStep(1)
	u.Sharing.CopyPresentLink()
	speaker := visit(t, fakebrowser.New())
	speaker.navigate(u.browser.Clipboard)
	wantEqual(t, "presenting", speaker.Layout.Presenting(), true)
	speaker.wantStep("Down.", 15)
}

func TestLoadStaysAtTickZeroWithALesson(t *testing.T) {
	u := newUser(t)
	u.open(ownLesson)
	u.wantStep("Down.", 0)
}

func TestTrimKeepsTheStepsAtTheirMoments(t *testing.T) {
	u := newAuthor(t)
	u.Deck.Mark(30, 90)
	u.Trim()
	u.wantNotice("The lesson lost 1 step")
	u.Lesson.GoToStep(0)
	u.wantStep("Up.", 30)
}

func TestShrinkDropsTheStepsAndUndoBringsThemBack(t *testing.T) {
	u := newUser(t)
	u.open(ownLesson + "; 1 expect position.y 0")
	u.Comparison.ShrinkToFailure()
	u.settle()
	u.wantNotice("The lesson's steps no longer fit")
	wantEqual(t, "the lesson", u.Lesson.Entry(), nil)
	u.Deck.Undo()
	u.wantStep("Down.", 0)
}

func TestBackBringsAnAuthorToTheLessonAsItIsNow(t *testing.T) {
	u := newAuthor(t)
	id := u.Document.ID()
	u.Lesson.GoToStep(2)
	u.hold("KeyX", 3)
	u.Lesson.GoToStep(0)
	u.Lesson.EditStep()
	u.Lesson.TypeStepText("New.")
	u.Lesson.FinishStep()
	u.History.Save()
	u.back()
	u.back()
	u.wantStep("New.", 15)

	u.Deck.SetTitle("Renamed")
	u.Lesson.NextStep()
	wantEqual(t, "the title", u.Deck.Scenario().Title, "Renamed")
	wantEqual(t, "the run", u.Document.ID(), id)
}

func TestEditsToSomeoneElsesLessonStay(t *testing.T) {
	u := newUser(t)
	u.OpenPasted(lines(ownLesson))
	u.Deck.SetTitle("Renamed")
	u.Lesson.NextStep()
	u.wantStep("Up.", 60)
	wantEqual(t, "the title", u.Deck.Scenario().Title, "Renamed")
}

func TestAReaderWhoHasPlayedEditsTheWholeLesson(t *testing.T) {
	u := newUser(t)
	u.OpenPasted(lines(ownLesson))
	u.hold("KeyX", 3)
	u.Lesson.EditStep()
	u.Lesson.TypeStepText("New.")
	u.Lesson.NextStep()
	u.wantStep("Up.", 60)
	wantContains(t, "the script", u.script(), "why New.")
}

func TestPresentingKeepsTheUndoSteps(t *testing.T) {
	u := newAuthor(t)
	u.Lesson.EditStep()
	u.Lesson.DeleteStep()
	u.Lesson.StartPresenting()
	u.Lesson.StopPresenting()
	u.Deck.Undo()
	wantContains(t, "the script", u.script(), "Down.")
}

func TestAKeyAfterBackInATalkSparesTheRunToo(t *testing.T) {
	u := newAuthor(t)
	typed := u.script()
	u.Lesson.StartPresenting()
	u.hold("KeyX", 5)
	u.History.Save()
	u.back()
	u.back()
	wantEqual(t, "presenting", u.Layout.Presenting(), true)
	u.hold("KeyX", 5)
	u.Lesson.StopPresenting()
	wantEqual(t, "the script", u.script(), typed)
}

func TestFinishBringsAnAuthorHomeAndStaysClosed(t *testing.T) {
	u := newAuthor(t)
	id := u.Document.ID()
	u.Lesson.GoToStep(2)
	u.Lesson.NextStep()
	u.reload()
	wantEqual(t, "the run", u.Document.ID(), id)
	wantEqual(t, "the lesson", u.Lesson.Entry(), nil)
}

func TestOddTypingLeavesTheScriptAndTheLessonAlike(t *testing.T) {
	u := newAuthor(t)
	u.Lesson.AddStep()
	u.Deck.Seek(30)
	u.Lesson.AddStep() // the first is still empty
	u.Lesson.TypeStepText("a\x00b")
	u.Lesson.TypeStepLine("\x01c\uFEFFd")
	wantEqual(t, "the lesson", u.Deck.Scenario().Lesson, testkit.Scenario(t, u.script()).Lesson)
	wantEqual(t, "the number of steps", len(u.Lesson.Entry().Steps), 3)
}

func TestANewTitleGoesAboveALessonsEvents(t *testing.T) {
	u := newUser(t)
	u.open("0.5 down forward; #: step 2 stage Fine.; 3 end")
	u.Deck.SetTitle("First")
	wantEqual(t, "the script", u.script(), lines("title First; 0.5 down forward; #: step 2 stage Fine.; 3 end"))
}

func TestAnEmbedsResetUndoesAnyWayThroughTheCourse(t *testing.T) {
	browser := fakebrowser.New()
	u := &user{t: t, browser: browser, Workspace: workspace.New(browser, workspace.Options{Embedded: true})}
	u.navigate("#lesson=queue&embed")
	queue := u.Lesson.Entry()
	for range queue.Length() + 1 {
		u.Lesson.ShowMe()
		u.Lesson.NextStep()
	}
	u.Reset()
	wantEqual(t, "the lesson", u.Lesson.Entry(), queue)
	u.wantStep(queue.Steps[0].Text, queue.Steps[0].Tick)
}

func TestAStepAddedToACourseLessonJoinsItsSteps(t *testing.T) {
	u := newUser(t)
	u.navigate("#lesson=queue")
	original := u.Lesson.Entry()
	u.Lesson.AddStep()
	u.wantNotice("your own copy")
	u.Lesson.TypeStepText("Mine.")
	u.Lesson.FinishStep()
	wantEqual(t, "the number of steps", len(u.Lesson.Entry().Steps), len(original.Steps)+1)
	wantEqual(t, "the exercise", u.Lesson.Entry().Try, original.Try)

	u.Deck.Undo()
	u.settle()
	wantEqual(t, "the lesson after an undo", u.Lesson.Entry(), original)
}

func TestAStepThatIsGivenUpLeavesTheReaderInTheCourse(t *testing.T) {
	for _, inExercise := range []bool{false, true} {
		for _, giveUp := range []func(*lesson.Lesson){(*lesson.Lesson).CancelStep, (*lesson.Lesson).FinishStep} {
			u := newUser(t)
			u.navigate("#lesson=queue")
			original, step := u.Lesson.Entry(), 1
			if inExercise {
				step = len(original.Steps)
			}
			u.Lesson.GoToStep(step)
			u.Lesson.AddStep()
			giveUp(u.Lesson)
			u.settle()
			wantEqual(t, "the lesson", u.Lesson.Entry(), original)
			wantEqual(t, "the step", u.Lesson.Step(), step)
			wantEqual(t, "the number of kept runs", len(u.keptRuns()), 0)
		}
	}
}

func TestCancelPutsAStepBackAndUndoLeavesItsFormOpen(t *testing.T) {
	u := newAuthor(t)
	typed := u.script()
	u.Lesson.EditStep()
	u.Lesson.TypeStepText("New.")
	u.Deck.EndGesture()
	u.Lesson.TypeStepLine("other")
	u.Deck.Undo()
	u.settle()
	form := u.Lesson.Form()
	wantEqual(t, "the fields after an undo", form.Text+" "+form.Line, "New. DoMotion")

	u.Lesson.CancelStep()
	u.wantStep("Down.", 15)
	wantEqual(t, "the script", u.script(), typed)
	u.Deck.Undo()
	u.wantStep("New.", 15)
}
