package course_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestEveryExpectationHolds(t *testing.T) {
	for _, entry := range slices.Concat(course.Lessons(), course.Gallery()) {
		t.Run(entry.Name, func(t *testing.T) {
			if entry.Scenario.Title == "" {
				t.Error("it has no title")
			}
			results := entry.Scenario.Check()
			if len(results) == 0 {
				t.Error("it expects nothing")
			}
			for _, result := range results {
				if !result.Passed {
					t.Errorf("tick %d: %s", result.Tick, report.Result(result))
				}
			}
		})
	}
}

var figure = regexp.MustCompile(`0x[0-9A-F]+|-?\d+(\.\d+)?`)

// valuesIn lists what a scenario expects or sets, and the arguments of its events.
func valuesIn(s *scenario.Scenario) []string {
	var values []string
	for _, expect := range s.Expects {
		values = append(values, expect.Value)
	}
	for _, event := range s.Events {
		values = append(values, strings.Fields(event.String())[1:]...)
	}
	for _, change := range s.Settings.Changes() {
		values = append(values, change.Value())
	}
	return values
}

func TestEveryFigureInALessonIsExpectedOrSet(t *testing.T) {
	for _, lesson := range course.Lessons() {
		t.Run(lesson.Name, func(t *testing.T) {
			prose := lesson.Try
			for _, step := range lesson.Steps {
				prose += " " + step.Text
			}
			backed := valuesIn(lesson.Scenario)
			for _, stated := range figure.FindAllString(prose, -1) {
				if !slices.Contains(backed, stated) {
					t.Errorf("it states %s, which no expect or set backs", stated)
				}
			}
		})
	}
}

func TestEveryStepFitsItsRunAndMarksALine(t *testing.T) {
	pictures := []course.Panel{"stage", "timeline"} // the only panels that have no lines
	for _, lesson := range course.Lessons() {
		for i, step := range lesson.Steps {
			if isPicture := slices.Contains(pictures, step.Panel); isPicture == (len(step.Lines) > 0) {
				t.Errorf("step %d of %s is about %s, and marks %d lines", i+1, lesson.Name, step.Panel, len(step.Lines))
			}
		}

		withText, err := scenario.Parse(lesson.Source)
		if err != nil {
			t.Fatal(err)
		}
		for _, fault := range course.Check(withText, withText.LastTick()) {
			t.Errorf("in %s: %v", lesson.Name, fault)
		}
	}
}

var control = regexp.MustCompile(`\{[a-z-]+\}`)

func TestEveryStepIsShort(t *testing.T) {
	const mostCharacters = 220 // for a phone and a projector
	for _, lesson := range course.Lessons() {
		texts := []string{lesson.Try}
		for _, step := range lesson.Steps {
			texts = append(texts, step.Text)
		}
		for _, text := range texts {
			shown := strings.ReplaceAll(control.ReplaceAllString(text, "Shift"), "`", "")
			if length := utf8.RuneCountInString(shown); length > mostCharacters {
				t.Errorf("in %s, this has %d characters, want at most %d: %s", lesson.Name, length, mostCharacters, text)
			}
		}
	}
}

// goalsMet counts the goals that a run meets, one after another.
func goalsMet(goals []course.Goal, s *scenario.Scenario) int {
	met := 0
	for frame := range s.Frames {
		if met < len(goals) && goals[met].Met(frame) {
			met++
		}
	}
	return met
}

func solves(lesson *course.Lesson, s *scenario.Scenario) bool {
	var attempt course.Attempt
	for frame := range s.Frames {
		attempt.Observe(lesson, frame)
	}
	return attempt.Solves(lesson)
}

func TestEachLessonsOwnRunMeetsItsGoals(t *testing.T) {
	for _, lesson := range course.Lessons() {
		t.Run(lesson.Name, func(t *testing.T) {
			if len(lesson.Steps) < 2 {
				t.Errorf("it has %d steps, want at least 2", len(lesson.Steps))
			}
			if lesson.Try == "" {
				t.Error("it has nothing to try")
			}
			if len(lesson.Goals) == 0 {
				t.Error("it has no goal")
			}

			if met := goalsMet(lesson.Goals, lesson.Scenario); met != len(lesson.Goals) {
				t.Errorf("its own run meets %d goals, want %d", met, len(lesson.Goals))
			}
			if !solves(&lesson.Lesson, lesson.Scenario) {
				t.Error("a setback keeps its own run from solving it")
			}
			idle := &scenario.Scenario{Script: sim.Script{Settings: lesson.Scenario.Settings}}
			if met := goalsMet(lesson.Goals, idle); met != 0 {
				t.Errorf("standing still meets %d goals, want 0", met)
			}
		})
	}
}

func checkDecidesInServersCopy(t *testing.T, s *scenario.Scenario, quirk motion.Quirk) {
	t.Helper()
	player := sim.NewPlayer(s.Script, nil)
	trace := new(motion.Trace)
	player.Seek(0).SetTrace(sim.ServerCopy, trace)
	player.Seek(s.LastTick())
	if !strings.Contains(testkit.JSON(t, trace.Take()), quirk.String()) {
		t.Error("the quirk decides nothing in the server's copy")
	}
}

func TestGalleryShowsEachReachableQuirk(t *testing.T) {
	for _, quirk := range motion.AllQuirks() {
		t.Run(quirk.String(), func(t *testing.T) {
			index := course.Find(course.Gallery(), quirk.String())
			inGallery := index >= 0
			if quirk == motion.CreatureDrivesRaw { // no rules switch it off in the one place where it shows
				checkDecidesInServersCopy(t, course.Gallery()[index].Scenario, quirk)
				return
			}
			if inGallery != quirk.Info().Reachable {
				t.Fatalf("in the gallery: %t, but reachable: %t", inGallery, quirk.Info().Reachable)
			}
			if !inGallery {
				return
			}

			s := course.Gallery()[index].Scenario.Clone()
			s.Rules = *s.Compare
			if want := motion.Retail.With(quirk); s.Rules != want {
				t.Errorf("it compares with %v, want %v", s.Rules, want)
			}
			if !slices.ContainsFunc(s.Check(), func(r scenario.Result) bool { return !r.Passed }) {
				t.Error("the quirk breaks none of its scenario's expectations")
			}
		})
	}
}
