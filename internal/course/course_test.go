package course_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
)

func TestEveryExpectationHolds(t *testing.T) {
	for _, e := range slices.Concat(course.Lessons(), course.Gallery()) {
		results := e.Scenario.Check()
		if len(results) == 0 || e.Scenario.Title == "" {
			t.Errorf("%s has no title, or expects nothing", e.Name)
		}
		for _, r := range results {
			if !r.Passed {
				t.Errorf("%s, tick %d: %s", e.Name, r.Tick, report.Result(r))
			}
		}
	}
}

var figure = regexp.MustCompile(`0x[0-9A-F]+|-?\d+(\.\d+)?`)

func TestEveryFigureInALessonIsExpectedOrSet(t *testing.T) {
	for _, lesson := range course.Lessons() {
		var backed []string
		for _, e := range lesson.Scenario.Expects {
			backed = append(backed, e.Value)
		}
		for _, e := range lesson.Scenario.Events {
			backed = append(backed, strings.Fields(e.String())[1:]...)
		}
		for _, c := range lesson.Scenario.Settings.Changes() {
			backed = append(backed, c.Value())
		}
		text := lesson.Try
		for _, step := range lesson.Steps {
			text += " " + step.Text
		}
		for _, stated := range figure.FindAllString(text, -1) {
			if !slices.Contains(backed, stated) {
				t.Errorf("%s states %s, which no expect or set backs", lesson.Name, stated)
			}
		}
	}
}

func TestEachLessonsOwnRunMeetsItsGoals(t *testing.T) {
	for _, lesson := range course.Lessons() {
		if len(lesson.Steps) < 2 || lesson.Try == "" || len(lesson.Goals) == 0 {
			t.Fatalf("%s needs steps, something to try, and a goal", lesson.Name)
		}
		goals := lesson.Goals
		for f := range lesson.Scenario.Frames {
			if len(goals) > 0 && goals[0].Met(f) {
				goals = goals[1:]
			}
		}
		idle := scenario.Scenario{}
		idle.Settings = lesson.Scenario.Settings
		for f := range idle.Frames {
			if len(goals) > 0 || lesson.Goals[0].Met(f) {
				t.Fatalf("%s: its run misses its goals, or standing still meets one", lesson.Name)
			}
		}
	}
}

func TestGalleryShowsEachReachableQuirk(t *testing.T) {
	for _, q := range motion.AllQuirks() {
		i := course.Find(course.Gallery(), q.String())
		if (i >= 0) != q.Info().Reachable {
			t.Errorf("%v: reachable is %t, but its place in the gallery is %d", q, q.Info().Reachable, i)
		} else if i >= 0 {
			s := course.Gallery()[i].Scenario.Clone()
			s.Rules = *s.Compare
			if s.Rules != motion.Retail.With(q) || !slices.ContainsFunc(s.Check(), func(r scenario.Result) bool { return !r.Passed }) {
				t.Errorf("%v does not break its scenario's expectation", q)
			}
		}
	}
}
