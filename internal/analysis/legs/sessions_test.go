package legs_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testclient"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

// played is the input and the poses of a session of the test client.
func played(tb testing.TB, session testclient.Session) (sim.Script, []legs.Report) {
	tb.Helper()
	session.LogsEvents, session.LogsRaw, session.LogsInterpreted = true, false, false
	log, err := clientlog.Read(strings.NewReader(session.Log()), task.LogOptions{})
	if err != nil {
		tb.Fatal(err)
	}
	trace := log.Trace()
	var reports []legs.Report
	for _, sample := range trace.Samples {
		if p := sample.Pose; p.HasAny() {
			pose := legs.Pose{X: p[clientlog.X], Y: p[clientlog.Y], Z: p[clientlog.Z], Heading: p[clientlog.Heading]}
			reports = append(reports, legs.Report{Seconds: sample.Seconds - trace.Origin, Pose: pose})
		}
	}
	return trace.Script, reports
}

// blame lists the differences, each starting with its gait or its kind.
func blame(result *legs.Result) (found []string) {
	for _, leg := range result.Legs {
		if leg.Differs() {
			found = append(found, fmt.Sprintf("leg: %+v", leg))
		}
	}
	for _, pace := range result.Paces {
		if pace.Differs {
			found = append(found, fmt.Sprintf("%s: %+v", pace.Gait, pace))
		}
	}
	for _, jump := range result.Jumps {
		if jump.Height.Differs || jump.AirTime.Differs {
			found = append(found, fmt.Sprintf("jump: %+v", jump))
		}
	}
	for name, isSo := range map[string]bool{"moved": result.NeverMoved, "turned": result.NeverTurned, "rose": result.NeverLeftGround} {
		if isSo {
			found = append(found, "never "+name)
		}
	}
	return found
}

func blames(result *legs.Result, pattern string) bool {
	return slices.ContainsFunc(blame(result), regexp.MustCompile("^"+pattern).MatchString)
}

// changed is the reports, each after a change.
func changed(reports []legs.Report, change func(*legs.Report)) []legs.Report {
	reports = slices.Clone(reports)
	for i := range reports {
		change(&reports[i])
	}
	return reports
}

// every keeps one report in so many seconds.
func every(seconds float64, reports []legs.Report) (kept []legs.Report) {
	for _, r := range reports {
		if len(kept) == 0 || r.Seconds >= kept[len(kept)-1].Seconds+seconds {
			kept = append(kept, r)
		}
	}
	return kept
}

func TestACorrectClientIsNeverBlamed(t *testing.T) {
	var counts [legs.VerdictCount]int
	total := 0
	for seed := range testkit.Count(20, 400) {
		session := testclient.New(uint64(seed))
		script, reports := played(t, session)
		forms := map[string][]legs.Report{
			"every frame":   reports,
			"five a second": every(0.19, reports),
			"one a second":  every(1, reports),
			"a few":         every(5, reports),
			"only headings": changed(reports, func(r *legs.Report) { r.X, r.Y, r.Z = unknown, unknown, unknown }),
		}
		// One steady climb without heights, or one slide along a wall without headings, is just like a slow pace.
		if !session.HasHills {
			forms["no height"] = changed(reports, func(r *legs.Report) { r.Z = unknown })
		}
		if !session.HasWalls {
			forms["no heading"] = changed(reports, func(r *legs.Report) { r.Heading = unknown })
		}
		for name, form := range forms {
			result := follow(t, script, form, legs.DefaultOptions())
			for _, found := range blame(result) {
				t.Errorf("%s, %v: %s", name, session, found)
			}
			if name == "every frame" {
				total += len(result.Legs)
				for verdict, count := range result.Counts() {
					counts[verdict] += count
				}
			}
		}
	}
	t.Logf("the verdicts of %d legs: %v", total, counts)
	if counts[legs.Followed] < total*8/10 {
		t.Errorf("only %d of %d legs are followed", counts[legs.Followed], total)
	}
}

func TestAWrongFigureIsFound(t *testing.T) {
	cases := []struct {
		figure testclient.Figure
		factor float64
		want   string
	}{
		{testclient.GroundSpeed, 0.95, "running:"},
		{testclient.GroundSpeed, 1.05, "(running|walking):"},
		{testclient.RunSpeed, 0.5, "running:"},
		{testclient.BackwardSpeed, 0.9, "backing at a run:"},
		{testclient.StrafeSpeed, 0.9, "strafing at a run:"},
		{testclient.TurnSpeed, 0.9, "turning at a run:"},
		{testclient.JumpHeight, 0.8, "jump:"},
		{testclient.JumpHeight, 1.2, "jump:"},
	}
	for _, c := range cases {
		for seed := range testkit.Count(4, 100) {
			session := testclient.New(uint64(seed))
			session.HasWalls = true
			// A session strafes only twice, and among hills both times may follow a jump too closely to be measured.
			session.HasHills = session.HasHills && c.figure != testclient.StrafeSpeed
			session.Faults = []testclient.Fault{{Figure: c.figure, Factor: c.factor}}
			script, reports := played(t, session)
			if result := follow(t, script, reports, legs.DefaultOptions()); !blames(result, c.want) {
				t.Errorf("%v: no %q in %+v, %+v", session, c.want, result.Paces, result.Jumps)
			}
		}
	}
}

func TestWhatAClientNeverDoesIsFound(t *testing.T) {
	session := testclient.New(1)
	session.HasHills = false
	script, reports := played(t, session)
	for want, change := range map[string]func(*legs.Report){
		"never moved":  func(r *legs.Report) { r.X, r.Y = 0, 0 },
		"never turned": func(r *legs.Report) { r.Heading = 0 },
		"never rose":   func(r *legs.Report) { r.Z = 0 },
	} {
		if !blames(follow(t, script, changed(reports, change), legs.DefaultOptions()), want) {
			t.Errorf("%s is not found", want)
		}
	}
}
