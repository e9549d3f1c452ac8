package sim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// worldLog writes a log as a client would in the game's world: somewhere, facing some way, at some Unix time.
type worldLog struct {
	x, y, z, heading, clock float64
	lines                   strings.Builder
}

func newWorldLog(random *rand.Rand, s *scenario.Scenario) *worldLog {
	l := &worldLog{}
	if random != nil {
		l.x = 40_000 * random.Float64()
		l.y = 40_000 * random.Float64()
		l.z = 200 * random.Float64()
		l.heading = 360 * random.Float64()
		l.clock = 1.7e9 + 1e8*random.Float64()
	}
	for _, change := range s.Settings.Changes() {
		l.event(0, "set "+change.String())
	}
	for _, target := range s.Targets {
		l.event(0, target.String())
	}
	for _, event := range s.Events {
		l.event(event.Tick.Seconds(), event.String())
	}
	return l
}

func (l *worldLog) event(seconds float64, event string) {
	fmt.Fprintf(&l.lines, `{"time": %.4f, "event": %q}`+"\n", l.clock+seconds, event)
}

func (l *worldLog) pose(seconds float64, x, y, z *float64, heading float64) {
	fmt.Fprintf(&l.lines, `{"time": %.4f, "heading": %.3f`, l.clock+seconds, math.Mod(heading+l.heading, 360))
	if x != nil {
		sin, cos := math.Sincos(l.heading * math.Pi / 180)
		fmt.Fprintf(&l.lines, `, "x": %.3f, "y": %.3f`, l.x+*x*cos+*y*sin, l.y-*x*sin+*y*cos)
	}
	if z != nil {
		fmt.Fprintf(&l.lines, `, "z": %.3f`, l.z+*z)
	}
	l.lines.WriteString("}\n")
}

// start writes the pose at which a run was laid on the origin.
func (l *worldLog) start(s *scenario.Scenario) {
	at := sim.Tick(0)
	for _, event := range s.Events {
		if event.Verb == sim.Place {
			at = event.Tick
		}
	}
	l.pose(at.Seconds(), new(0.0), new(0.0), new(0.0), 0)
}

// realTraces are all runs of the real client, by name. Without a source of randomness they stay at the origin.
func realTraces(t *testing.T, random *rand.Rand, withStart bool) map[string]string {
	t.Helper()
	traces := map[string]string{}
	for _, r := range recordings(t) {
		l := newWorldLog(random, r.scenario(t))
		if withStart {
			l.start(r.scenario(t))
		}
		for _, s := range r.Samples {
			l.pose(s.T, &s.X, &s.Y, s.Z, s.Heading)
		}
		traces["keys/"+r.Name] = l.lines.String()
	}
	for _, r := range orderRuns(t) {
		l := newWorldLog(random, r.scenario(t))
		if withStart {
			l.start(r.scenario(t))
		}
		for _, s := range r.Samples {
			l.pose(s.T, s.X, s.Y, nil, s.Heading)
		}
		traces["orders/"+r.Name] = l.lines.String()
	}
	return traces
}

// The default tolerances are meant for real clients, so the real one must pass, wherever and whenever it ran.
func TestTheRealClientPassesItsOwnCheck(t *testing.T) {
	forms := map[string]map[string]string{
		"at the origin":                 realTraces(t, nil, true),
		"at the origin, with no start":  realTraces(t, nil, false),
		"somewhere":                     realTraces(t, rand.New(rand.NewPCG(1, 2)), true),
		"somewhere else, with no start": realTraces(t, rand.New(rand.NewPCG(3, 4)), false),
	}
	for form, traces := range forms {
		t.Run(form, func(t *testing.T) {
			clean, judged := 0, len(traces)
			for name, trace := range traces {
				r := checkTrace(t, trace)
				diagnosis := strings.Join(r.Sentences(), "\n")
				switch {
				case r.Verdict == task.Explained || r.Closest != nil:
					t.Errorf("%s is blamed on a quirk:\n%s", name, diagnosis)
				case r.Verdict == task.Clean:
					clean++
				case r.Verdict == task.Inconclusive && r.Samples == 1:
					judged-- // one pose, somewhere in the world, says nothing
				default:
					t.Logf("%s:\n%s", name, diagnosis)
				}
			}

			t.Logf("%d of %d runs are clean", clean, judged)
			if len(traces) != 107 || clean*100 < judged*95 {
				t.Errorf("%d of %d runs are clean, want 95%%", clean, judged)
			}
		})
	}
}

func checkTrace(t *testing.T, trace string) *check.Report {
	t.Helper()
	log, err := clientlog.Read(strings.NewReader(trace), task.LogOptions{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := check.Check{Tolerance: task.DefaultTolerance()}.Run(log.Trace())
	if err != nil {
		t.Fatal(err)
	}
	return r
}
