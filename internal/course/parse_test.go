package course_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestAStepIsReadHoweverItIsTyped(t *testing.T) {
	want := course.Step{Tick: 45, Panel: "pending-motions", Role: sim.Remote, Text: "Look: “Ready”."}
	for _, typed := range []string{
		"step 1.5 observer.pending-motions Look: “Ready”.",
		"Step 1,5 Observer.pending_motions Look: “Ready”.",
		"step: 1.5s: observer.pending–motions: Look: “Ready”.",
		"STEP  1500 ms  observer.pending-motions  Look: “Ready”.",
	} {
		lesson, faults := course.Read(typed)
		if len(faults) > 0 || !reflect.DeepEqual(lesson.Steps, []course.Step{want}) {
			t.Errorf("%q gives %+v and the faults %v, want %+v", typed, lesson.Steps, faults, want)
		}
	}
}

func TestEachMistakeIsNamedAtItsLine(t *testing.T) {
	const good = "step 0 stage Fine.\n"
	for _, c := range []struct{ lines, cause string }{
		{"stpe 1 why Text.", `did you mean "step"`},
		{"step soon why Text.", `"soon" is not a time`},
		{"step -1 why Text.", "cannot be negative"},
		{"step 1 why", "needs a time, a panel and its text"},
		{"step 1 velocty Text.\nline ground", `did you mean "velocity"`},
		{"step 9 why Text.", "after the run's end"},
		{"step 0 observer.why Text.", "the run has none"},
		{"step 0 server_copy.why Text.", "the run has none"},
		{"step 1 why Press {forwrd}.", `did you mean "forward"`},
		{"try Press {jmp}.", `did you mean "jump"`},
		{"watch stats", `did you mean "states"`},
		{"line", "give some words"},
		{"try", "say what the reader should try"},
		{"goal run_rate > 2", `no "#: try" line`},
		{"goal run_rate >= 2", "is not a condition"},
		{"setback runrate > 2", "run_rate"},
	} {
		s := testkit.Scenario(t, "0 down forward")
		s.Lesson = good + c.lines
		faults := course.Check(s, sim.Second)
		if len(faults) != 1 || faults[0].Index != 1 || !strings.Contains(faults[0].Error(), c.cause) {
			t.Errorf("%q gives the faults %+v, want one on its first line with %q", c.lines, faults, c.cause)
		}
	}
}

func TestALessonPastTheLimitIsCutShort(t *testing.T) {
	lesson, faults := course.Read(strings.Repeat("step 0 stage Again.\n", 100_000))
	if len(lesson.Steps) != course.MaxLines || len(faults) != 1 {
		t.Errorf("it has %d steps and %d faults, want %d and 1", len(lesson.Steps), len(faults), course.MaxLines)
	}
}

func TestAFileWithABadLessonOpensAndWarns(t *testing.T) {
	opened, err := course.Open("0 down forward\n#: remember the milk", nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(opened.Warnings) != 1 || !strings.Contains(opened.Warnings[0], "remember the milk") {
		t.Errorf("the warnings are %q, want one that quotes the line", opened.Warnings)
	}
}

func TestAReleasedLessonsLinkOpensWhole(t *testing.T) {
	opened, err := course.Open(string(testkit.Read(t, "testdata/formats/v1/lesson.link")), nil)
	if err != nil {
		t.Fatal(err)
	}
	lesson, faults := course.Read(opened.Lesson)
	got := fmt.Sprintln(len(faults), lesson.Steps, lesson.Try, lesson.Watch, len(lesson.Goals), len(lesson.Setbacks))
	want := fmt.Sprintln(0, []course.Step{
		{Tick: 6, Panel: "states", Text: "{backward} gives `WalkForward`, in reverse.", Lines: []string{"forward"}},
		{Tick: 24, Panel: "velocity", Role: sim.Remote, Text: "Others see it too.", Index: 2},
	}, "Back up with {backward}.", "states", 1, 1)
	if got != want {
		t.Errorf("its faults, steps, exercise, panel, goals and setbacks are\n%swant\n%s", got, want)
	}
}

func TestASetbackForgetsTheGoalsThatWereMet(t *testing.T) {
	lesson, _ := course.Read("step 0 stage .\ntry .\ngoal interp.forward = RunForward\n" +
		"goal interp.forward = WalkForward\nsetback interp.forward = Ready")
	for script, want := range map[string]bool{
		"0 down forward\n1 down shift\n2 up forward":                 true,
		"0 down forward\n1 up forward\n2 down shift\n2 down forward": false,
	} {
		var attempt course.Attempt
		for frame := range testkit.Scenario(t, script).Frames {
			attempt.Observe(&lesson, frame)
		}
		if got := attempt.Solves(&lesson); got != want {
			t.Errorf("%q solves it: %t, want %t", script, got, want)
		}
	}
}

func TestTrimMovesTheStepsWithTheRun(t *testing.T) {
	const whole = "step 0.5 why Early.\nline a\nstep 2 observer.why Kept.\nline b\nnonsense\nstep 4 why Late.\ntry It."
	const want = "step 1.000 observer.why Kept.\nline b\nnonsense\ntry It."
	got, dropped := course.Trim(whole, sim.Second, 3*sim.Second)
	if got != want || dropped != 2 {
		t.Errorf("it gives %q and drops %d, want %q and 2", got, dropped, want)
	}
}

// checkAddAndRemove holds for any lines: a step that is added reads back, and removing it undoes that.
func checkAddAndRemove(t rapid.TB, lines string, tick sim.Tick) {
	step := course.Step{Tick: tick, Panel: "why", Role: sim.ServerCopy, Text: "New.", Lines: []string{"a", "b"}}
	before, faults := course.Read(lines)
	added, number := course.AddStep(lines, step)
	after, _ := course.Read(added)
	if len(faults) > 0 || strings.Count(added, "\n") >= course.MaxLines {
		return // a stray "line" may come to follow the new step
	}
	if len(after.Steps) != len(before.Steps)+1 {
		t.Fatalf("adding a step to %q gives %q", lines, added)
	}
	step.Index = after.Steps[number].Index
	if !reflect.DeepEqual(after.Steps[number], step) {
		t.Fatalf("step %d of %q is %+v, want %+v", number, added, after.Steps[number], step)
	}
	if removed := course.RemoveStep(added, number); removed != lines {
		t.Fatalf("removing it again gives %q, want %q", removed, lines)
	}
}

func TestAnAddedStepReadsBack(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"step 0 stage A.", "step 1.5 why B.\nline c", "step 3 wire D.\nline e\nline f", "step 0.1 diff G.",
	})
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOfN(piece, 0, 5).Draw(t, "steps")
		if len(pieces) > 0 && rapid.Bool().Draw(t, "exercise") {
			pieces = append(pieces, "try H.\ngoal run_rate != 1")
		}
		checkAddAndRemove(t, strings.Join(pieces, "\n"), sim.Tick(rapid.IntRange(0, 120).Draw(t, "tick")))
	})
}

func FuzzLesson(f *testing.F) {
	f.Add("step 1.5 observer.why Text.\nline a\ntry It.\ngoal run_rate > 2 and grounded = true\nsetback heading != 0")
	f.Fuzz(func(t *testing.T, lines string) {
		checkAddAndRemove(t, lines, sim.Second)
		course.Trim(lines, sim.Second, 2*sim.Second)
	})
}
