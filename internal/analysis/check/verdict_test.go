package check_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestKeysAreDerivedFromRawStates(t *testing.T) {
	for seed := range uint64(testkit.Count(10, 60)) {
		s := randomplay.Keys(seed, 60)
		s.Events = slices.DeleteFunc(s.Events, func(e sim.Event) bool { return e.Control == sim.Jump })
		// No key goes down and up between two samples, where it could not be seen.
		for i := range s.Events {
			s.Events[i].Tick += sim.Second + 3*sim.Tick(i)
		}
		r := diagnose(t, frameLines(t, s, motion.Retail, nil), "position", "heading", "interp")
		if r.Verdict != task.Clean {
			t.Errorf("seed %d:\n%s", seed, wording(r))
		}
	}
}

func TestAnUnstatedRunRateIsFitted(t *testing.T) {
	s := testkit.Scenario(t, "set run-rate 1.6\n0.5 down forward\n3 down turn-left\n4 up turn-left\n6 up forward")
	events := regexp.MustCompile(`.*set run-rate.*\n`).ReplaceAllString(eventLines(t, s), "")

	r := diagnose(t, events+stateLines(statesOf(s)))
	wantVerdict(t, r, task.Clean)
	wantWords(t, r, "so it was fitted")
	if math.Abs(float64(r.FittedRunRate)-1.6) > 0.02 {
		t.Errorf("the fitted rate is %v, want 1.6", r.FittedRunRate)
	}
}

func TestALoggedSpeedGivesARunRateCloseToTheUsual(t *testing.T) {
	r := diagnose(t, runEvent+`{"time": 1, "interp": {"forward": "RunForward", "forward_speed": 2.392}}`)
	wantVerdict(t, r, task.Clean)
	wantWords(t, r, "if its run rate is 2.392")
}

func TestAnyLoggedSpeedGivesTheRunRate(t *testing.T) {
	for _, key := range []string{"forward", "backward", "strafe-left"} {
		s := testkit.Scenario(t, "set run-skill 40\n0.5 down "+key+"\n3 end")
		source := regexp.MustCompile(`.*set run-skill.*\n|"run_rate":[\d.]*,`).ReplaceAllString(logOf(t, s, motion.Retail), "")
		for _, fields := range []string{"interp", "position state_velocity", "position ground_velocity"} {
			t.Run(key+" "+fields, func(t *testing.T) { wantVerdict(t, diagnose(t, source, strings.Fields(fields)...), task.Clean) })
		}
	}
}

func TestAWallAtTheStartIsNoQuirk(t *testing.T) {
	s := testkit.Scenario(t, "0.9 down shift\n1 down forward\n3 up forward\n3.5 down turn-right\n4.5 up turn-right\n6 end")
	states := statesOf(s)
	for tick := range states {
		states[tick].y = 0
	}
	if r := diagnose(t, eventLines(t, s)+stateLines(states), "position", "heading"); r.Closest != nil {
		t.Errorf("it is blamed on a quirk:\n%s", wording(r))
	}
}

func TestAWrongVelocityAndItsPaceAreOneDifference(t *testing.T) {
	s := testkit.Scenario(t, "set run-skill 100\n0 down shift\n0.5 down forward\n6 end")
	frames := frameLines(t, s, motion.Retail, func(frame *sim.Frame) {
		frame.Position = frame.Position.Mul(0.7)
		frame.StateVelocity = frame.StateVelocity.Mul(0.7)
	})
	wantWords(t, diagnose(t, eventLines(t, s)+frames, "position", "state_velocity"), "in one way")
}

func TestATapBetweenTwoRawStatesIsNotBlamed(t *testing.T) {
	s := testkit.Scenario(t, "0.5 down turn-left\n1 up turn-left\n2.033 down forward\n2.067 up forward\n5 end")
	wantVerdict(t, diagnose(t, frameLines(t, s, motion.Retail, nil), "position", "heading"), task.Inconclusive)
}

func TestWhatIsNotModelledIsInconclusive(t *testing.T) {
	walk := testkit.Scenario(t, "set run-skill 100\n0 down forward\n10 end")
	blocked := statesOf(walk)
	for tick := range blocked {
		blocked[tick].y = min(blocked[tick].y, 30)
	}
	mouseTurn := `{"time": 0, "event": "down shift"}
		{"time": 0, "heading": 0}
		{"time": 1, "heading": 0}
		{"time": 2, "heading": 25}`
	atlatl := `{"event": "set stance AtlatlCombat"}
		{"time": 0, "event": "server AimLevel"}
		{"time": 1, "interp": {"forward": "AimLevel"}}`

	for reason, source := range map[string]string{
		"as by a wall":             eventLines(t, walk) + stateLines(blocked),
		"as by mouse":              mouseTurn,
		"a motion is not modelled": atlatl,
		"the log has one pose":     `{"time": 0, "event": "down forward"}` + "\n" + `{"time": 2, "position": [5000, 7000, 90]}`,
	} {
		t.Run(reason, func(t *testing.T) {
			r := diagnose(t, source)
			wantVerdict(t, r, task.Inconclusive)
			wantWords(t, r, reason)
		})
	}
}

func TestAFaultBesideADoubtIsStillFound(t *testing.T) {
	s := testkit.Scenario(t, "0 down forward\n30 down turn-left\n31 up turn-left\n33 end")
	states := statesOf(s)
	for tick := range states {
		states[tick].x = 0
		states[tick].y = min(states[tick].y, 20)
		states[tick].heading = 0
	}
	r := diagnose(t, eventLines(t, s)+stateLines(states))
	wantVerdict(t, r, task.Unexplained)
	wantWords(t, r, "It never turned.", "Not judged: at 3.0 s", "as by a wall")
}

func TestTimingExcusesNoWildSpeed(t *testing.T) {
	const form = `{"time": 0, "event": "down forward"}` + "\n" + `{"time": 0.1, "ground_velocity": [0, %v, 0]}`
	wantVerdict(t, diagnose(t, fmt.Sprintf(form, 7)), task.Clean)
	wantVerdict(t, diagnose(t, fmt.Sprintf(form, 900)), task.Unexplained)
	wantVerdict(t, diagnose(t, fmt.Sprintf(form, -9.5)), task.Unexplained)
}

func TestAClientWithNoServerIsNotBlamedForTheLeash(t *testing.T) {
	s := testkit.Scenario(t, "set run-skill 800\nset lag 300\n0 down forward\n10 end")
	states := statesOf(s)
	for tick := second / 2; tick < len(states); tick++ {
		states[tick].y = states[tick-1].y + 18/float64(second)
	}
	r := diagnose(t, eventLines(t, s)+stateLines(states))
	wantVerdict(t, r, task.Clean)
	wantWords(t, r, "running ×1.000")
}

func TestHeadingsInRadiansGetAHint(t *testing.T) {
	s := testkit.Scenario(t, "0.5 down turn-right\n2.5 up turn-right")
	states := statesOf(s)
	for tick := range states {
		states[tick].heading *= math.Pi / 180
	}
	source := eventLines(t, s) + stateLines(states)
	wantWords(t, diagnose(t, source), "set the angle unit to rad.")

	log, err := clientlog.Read(strings.NewReader(source), task.LogOptions{AngleUnit: task.Radians})
	if err != nil {
		t.Fatal(err)
	}
	r, err := check.Check{Tolerance: task.DefaultTolerance()}.Run(log.Trace())
	if err != nil {
		t.Fatal(err)
	}
	wantVerdict(t, r, task.Clean)
}

func TestTheStartingPoseAloneIsNotClean(t *testing.T) {
	r := diagnose(t, `{"time": 0, "position": [0, 0, 0], "heading": 0}`+"\n"+`{"time": 1, "event": "down forward"}`)
	wantVerdict(t, r, task.Inconclusive)
	wantWords(t, r, "the log has one pose")
}

func TestASlopeExcusesALedgeButNoEndlessFall(t *testing.T) {
	s := testkit.Scenario(t, "0 down forward\n20 end")
	for depth, verdict := range map[float64]task.Outcome{30: task.Inconclusive, 5000: task.Unexplained} {
		states := statesOf(s)
		for tick := range states {
			falling := max(float64(tick)/float64(second)-5, 0)
			states[tick].z = -min(4.9*falling*falling, depth)
		}
		wantVerdict(t, diagnose(t, eventLines(t, s)+stateLines(states)), verdict)
	}
}

func TestADoubtfulMovementSaysHowFarOffItIs(t *testing.T) {
	s := testkit.Scenario(t, "0 down forward\n10 end")
	states := statesOf(s)
	for tick := range states {
		states[tick].y = min(states[tick].y, 30)
	}
	r := diagnose(t, eventLines(t, s)+stateLines(states))
	wantVerdict(t, r, task.Inconclusive)
	if m := r.Mismatch; m.Allowed == 0 || m.Off <= m.Allowed || m.Seconds == 0 {
		t.Errorf("it is %v m off in %v s, and %v is allowed", m.Off, m.Seconds, m.Allowed)
	}
}

func TestALogWithYUpGetsAHint(t *testing.T) {
	s := testkit.Scenario(t, "0.5 down forward\n4 up forward")
	states := statesOf(s)
	for tick := range states {
		states[tick].y, states[tick].z = states[tick].z, states[tick].y
	}
	wantWords(t, diagnose(t, eventLines(t, s)+stateLines(states)), "If its y is up", "position.1 and position.2")
}

func TestRawStatesAloneProveNothing(t *testing.T) {
	const source = `{"time": 0, "raw": {"forward": "Ready"}, "run_rate": 2, "where": [0, 0, 0]}
		{"time": 1, "raw": {"forward": "WalkForward"}, "run_rate": 2, "where": [0, 0, 0]}
		{"time": 5, "raw": {"forward": "WalkForward"}, "run_rate": 2, "where": [0, 0, 0]}`
	r := diagnose(t, source)
	wantVerdict(t, r, task.Inconclusive)
	wantWords(t, r, "nothing to compare but the raw states")

	wantVerdict(t, diagnose(t, source+"\n"+`{"time": 1, "event": "down forward"}`), task.Clean)
}

func TestATeleportThatIsNotLoggedIsNotBlamed(t *testing.T) {
	s := testkit.Scenario(t, "0 down forward\n3 teleport 500 -200\n6 end")
	states := statesOf(s)
	s.Events = s.Events[:1]
	r := diagnose(t, eventLines(t, s)+stateLines(states))
	wantVerdict(t, r, task.Inconclusive)
	wantWords(t, r, "as after a teleport")
}

func TestAHillIsFollowed(t *testing.T) {
	s := testkit.Scenario(t, "0 down forward\n2 slope 0 0.5\n5 slope 0 -0.3\n9 end")
	states := statesOf(s)
	s.Events = s.Events[:1]
	r := diagnose(t, eventLines(t, s)+stateLines(states))
	wantVerdict(t, r, task.Clean)
	if r.LegCounts["followed"] != len(r.Legs) {
		t.Errorf("the legs are %v, want all followed", r.LegCounts)
	}
}

func TestAnUnstatedJumpSkillIsNotBlamed(t *testing.T) {
	s := testkit.Scenario(t, "set jump-skill 350\n0.5 down jump\n2 up jump\n5 down jump\n5.5 up jump\n8 end")
	events := regexp.MustCompile(`.*set jump-skill.*\n`).ReplaceAllString(eventLines(t, s), "")

	r := diagnose(t, events+stateLines(statesOf(s)))
	wantVerdict(t, r, task.Inconclusive)
	wantWords(t, r, "a Jump skill of about 3")

	wrong := diagnose(t, `{"event": "set jump-skill 200"}`+"\n"+events+stateLines(statesOf(s)))
	wantVerdict(t, wrong, task.Unexplained)
	wantWords(t, wrong, "Jump height")
}
