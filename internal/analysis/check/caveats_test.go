package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
)

// wantLine looks in one line of the diagnosis, counted from 0. Many readers stop after the first two.
func wantLine(t *testing.T, r *check.Report, line int, want string) {
	t.Helper()
	if !strings.Contains(r.Sentences()[line], want) {
		t.Errorf("line %d does not say %q:\n%s", line, want, wording(r))
	}
}

// runLines logs ten seconds of running ahead, each tenth in a given form.
func runLines(t *testing.T, form func(seconds, north float64) string) string {
	t.Helper()
	var lines []string
	for tick, s := range statesOf(testkit.Scenario(t, "0 down forward\n10 end")) {
		if tick%3 == 0 {
			lines = append(lines, form(float64(tick)/float64(second), s.y))
		}
	}
	return strings.Join(lines, "\n")
}

const runEvent = `{"time": 0, "event": "down forward"}` + "\n"

func TestACleanVerdictSaysWhatWasNotRead(t *testing.T) {
	r := diagnose(t, runEvent+runLines(t, func(seconds, _ float64) string {
		return fmt.Sprintf(`{"time": %v, "heading": 0, "WorldPos": [0, 0, 0]}`, seconds)
	}))
	wantVerdict(t, r, task.Clean)
	wantLine(t, r, 0, "in what was compared: heading")
	wantLine(t, r, 1, "WorldPos")
	wantLine(t, r, 1, "give it our name")
}

func TestACleanVerdictSaysThatTheRunRateWasFitted(t *testing.T) {
	r := diagnose(t, runEvent+runLines(t, func(seconds, north float64) string {
		return fmt.Sprintf(`{"time": %v, "position": [0, %v, 0]}`, seconds, north*0.9)
	}))
	wantVerdict(t, r, task.Clean)
	wantLine(t, r, 0, "if its run rate is")
}

func TestPositionsThatEndEarlyAreNamed(t *testing.T) {
	r := diagnose(t, runEvent+runLines(t, func(seconds, north float64) string {
		if seconds > 2 {
			return fmt.Sprintf(`{"time": %v, "heading": 0}`, seconds)
		}
		return fmt.Sprintf(`{"time": %v, "heading": 0, "y": %v}`, seconds, north)
	}))
	wantLine(t, r, 1, "positions end at line 22, 8.0 s before")
}

func TestAStateWithNothingInItIsNotClean(t *testing.T) {
	for _, state := range []string{"null", "{}"} {
		source := runEvent + runLines(t, func(seconds, north float64) string {
			return fmt.Sprintf(`{"time": %v, "y": %v, "InterpretedState": %s}`, seconds, north, state)
		})
		r := diagnose(t, source)
		wantVerdict(t, r, task.Inconclusive)
		wantLine(t, r, 0, `line 2 has nothing under "InterpretedState"`)
		wantVerdict(t, diagnose(t, source, "position"), task.Clean)
	}
}

func TestAHintAboutTheClockComesFirst(t *testing.T) {
	inMilliseconds := runEvent + runLines(t, func(seconds, north float64) string {
		return fmt.Sprintf(`{"time": %.0f, "y": %v}`, seconds*1000, north)
	})
	wantLine(t, diagnose(t, inMilliseconds), 1, "set the time unit to ms")

	atSixtyTicks := runEvent + runLines(t, func(seconds, north float64) string {
		return fmt.Sprintf(`{"tick": %.0f, "y": %v}`, seconds*60, north/10)
	})
	wantLine(t, diagnose(t, atSixtyTicks), 1, "A tick was read as 1/30 s")

	byTheSecond := `{"time": "12:00:00", "event": "down forward"}` + "\n" + runLines(t, func(seconds, north float64) string {
		return fmt.Sprintf(`{"time": "12:00:%02d", "y": %v}`, int(seconds+0.5), north)
	})
	wantLine(t, diagnose(t, byTheSecond), 1, "log its fractions")
}

func TestAnInconclusiveCountSaysWhatItLeavesOut(t *testing.T) {
	walk := testkit.Scenario(t, "0 down forward\n10 end")
	blocked := statesOf(walk)
	for tick := range blocked {
		blocked[tick].y = min(blocked[tick].y, 30)
	}
	wantWords(t, diagnose(t, eventLines(t, walk)+stateLines(blocked)), "beyond tolerance, where it could be judged: 0")
}
