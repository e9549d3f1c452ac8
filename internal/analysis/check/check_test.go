package check_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

var longDecimal = regexp.MustCompile(`-?\d+\.\d{4,}(e-\d+)?`)

// eventLines are the lines of a log that give a scenario's settings and input.
func eventLines(tb testing.TB, s *scenario.Scenario) string {
	tb.Helper()
	type line struct {
		Time  float64 `json:"time"`
		Event string  `json:"event"`
	}
	var lines strings.Builder
	for _, change := range s.Settings.Changes() {
		fmt.Fprintln(&lines, testkit.JSON(tb, line{Event: "set " + change.String()}))
	}
	for _, target := range s.Targets {
		fmt.Fprintln(&lines, testkit.JSON(tb, line{Event: target.String()}))
	}
	for _, event := range s.Events {
		fmt.Fprintln(&lines, testkit.JSON(tb, line{Time: event.Tick.Seconds(), Event: event.String()}))
	}
	return lines.String()
}

// frameLines are a run's frames at 10 samples a second and to 3 decimals. Distort may be nil.
func frameLines(tb testing.TB, s *scenario.Scenario, rules motion.Rules, distort func(*sim.Frame)) string {
	tb.Helper()
	s = s.Clone()
	s.Rules = rules

	var lines strings.Builder
	for frame := range s.Frames {
		if frame.Tick%3 != 0 {
			continue
		}
		if distort != nil {
			distort(frame)
		}
		fmt.Fprintln(&lines, testkit.JSON(tb, frame))
	}
	return longDecimal.ReplaceAllStringFunc(lines.String(), func(number string) string {
		x, _ := strconv.ParseFloat(number, 64) // the pattern matches only numbers
		return strconv.FormatFloat(x, 'f', 3, 64)
	})
}

// logOf is what a client with the given rules would log.
func logOf(tb testing.TB, s *scenario.Scenario, rules motion.Rules) string {
	tb.Helper()
	return eventLines(tb, s) + frameLines(tb, s, rules, nil)
}

func readAndCheck(source string, fields ...string) (*check.Report, error) {
	log, err := clientlog.Read(strings.NewReader(source), task.LogOptions{})
	if err != nil {
		return nil, err
	}
	job := check.Check{Tolerance: task.DefaultTolerance(), Fields: fields}
	return job.Run(log.Trace())
}

func diagnose(tb testing.TB, source string, fields ...string) *check.Report {
	tb.Helper()
	r, err := readAndCheck(source, fields...)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// galleryScenario is the scenario in which a quirk shows.
func galleryScenario(quirk motion.Quirk) *scenario.Scenario {
	gallery := course.Gallery()
	return gallery[course.Find(gallery, quirk.String())].Scenario
}

func reachableQuirks() []motion.Quirk {
	return slices.DeleteFunc(motion.AllQuirks(), func(q motion.Quirk) bool { return !q.Info().Reachable })
}

func wording(r *check.Report) string { return strings.Join(r.Sentences(), "\n") }

func wantVerdict(t *testing.T, r *check.Report, want task.Outcome) {
	t.Helper()
	if r.Verdict != want {
		t.Fatalf("the verdict is %s, want %s:\n%s", r.Verdict, want, wording(r))
	}
}

func wantExplanation(t *testing.T, r *check.Report, want motion.Rules) {
	t.Helper()
	wantVerdict(t, r, task.Explained)
	isWanted := func(quirks []motion.Quirk) bool { return slices.Equal(quirks, want.Quirks()) }
	if !slices.ContainsFunc(r.Explanations, isWanted) {
		t.Errorf("the explanations are %v, want %v among them", r.Explanations, want.Quirks())
	}
}

func TestEachReachableQuirkIsDiagnosed(t *testing.T) {
	for _, quirk := range reachableQuirks() {
		t.Run(quirk.String(), func(t *testing.T) {
			s := galleryScenario(quirk)
			rules := motion.Retail.With(quirk)

			quirky := diagnose(t, logOf(t, s, rules))
			wantExplanation(t, quirky, rules)
			if len(quirky.Explanations) != 1 {
				t.Errorf("the explanations are %v, want only one", quirky.Explanations)
			}

			retail := diagnose(t, logOf(t, s, motion.Retail))
			wantVerdict(t, retail, task.Clean)
			if retail.QueueTiming != 0 {
				t.Errorf("retail's queue timing differs in %d values, want 0", retail.QueueTiming)
			}
		})
	}
}

// oneAfterAnother plays the first scenario, brings the character to the state in which the second starts,
// and plays that.
func oneAfterAnother(first, second *scenario.Scenario) *scenario.Scenario {
	s := first.Clone()
	s.Expects = nil

	reset := first.LastTick() + sim.Second
	s.Events = append(s.Events,
		sim.TeleportEvent(reset, 0, 0),
		sim.DoEvent(reset, motion.Ready),
		sim.DoEvent(reset, motion.NonCombat),
	)
	var defaults sim.Settings
	for _, setting := range sim.AllSettings() {
		change := second.Settings.Get(setting)
		switch {
		case !setting.Fixed():
			s.Events = append(s.Events, sim.SetEvent(reset, change))
		case setting == sim.Stance && second.Settings.Stance() == motion.Magic:
			s.Events = append(s.Events, sim.DoEvent(reset, motion.Magic))
		case change != defaults.Get(setting):
			s.Settings = s.Settings.With(change)
		}
	}

	for _, event := range second.Events {
		event.Tick += reset + 4*sim.Second
		s.Events = append(s.Events, event)
	}
	return s
}

func TestSampledPairsAreDiagnosed(t *testing.T) {
	quirks := reachableQuirks()
	random := rand.New(rand.NewPCG(1, 2))
	pairs := testkit.Count(12, 40)

	checked := 0
	for range pairs {
		order := random.Perm(len(quirks))
		a, b := quirks[order[0]], quirks[order[1]]
		s := oneAfterAnother(galleryScenario(a), galleryScenario(b))
		rules := motion.Retail.With(a).With(b)

		source := logOf(t, s, rules)
		if source == logOf(t, s, rules.Without(a)) || source == logOf(t, s, rules.Without(b)) {
			continue // one quirk hides the other
		}
		checked++
		t.Run(rules.String(), func(t *testing.T) {
			wantExplanation(t, diagnose(t, source), rules)
		})
	}
	if want := pairs * 3 / 4; checked < want {
		t.Errorf("%d pairs showed both quirks, want at least %d", checked, want)
	}
}

func TestADialectIsDiagnosed(t *testing.T) {
	r := diagnose(t, logOf(t, randomplay.Keys(1, 60), motion.Acdream))
	wantExplanation(t, r, motion.Acdream)
}

func TestEqualExplanationsAreAllListed(t *testing.T) {
	s := testkit.Scenario(t, "0.2 down backward\n2 up backward")
	rules := motion.Retail.With(motion.ZeroBackLeftVelocity)

	r := diagnose(t, logOf(t, s, rules), "ground_velocity")
	wantExplanation(t, r, rules)
	wantExplanation(t, r, motion.Retail.With(motion.ContactArmsLongJump))
}

func TestAFaultThatNoQuirkModels(t *testing.T) {
	s := testkit.Scenario(t, "1 down backward\n2 up backward")
	frames := frameLines(t, s, motion.Retail, func(frame *sim.Frame) {
		if frame.Interp.ForwardSpeed < 0 {
			frame.Interp.ForwardSpeed *= 1.05
		}
	})

	r := diagnose(t, eventLines(t, s)+frames)
	wantVerdict(t, r, task.Unexplained)
	if r.Tick != 30 || r.Field != "interp.forward_speed" {
		t.Errorf("the first difference is in %s at tick %d, want interp.forward_speed at 30", r.Field, r.Tick)
	}
	if len(r.ExplainedBy) > 0 {
		t.Errorf("it is explained by %v, want nothing", r.ExplainedBy)
	}
}

func TestARealPortsDriftIsForgiven(t *testing.T) {
	s := testkit.Scenario(t, `
		0.5 down forward
		1.5 down turn-left
		2.5 up turn-left
		3 down jump
		3.5 up jump
		6 up forward`)
	late := s.Clone()
	for i := range late.Events {
		late.Events[i].Tick++
	}
	frames := frameLines(t, late, motion.Retail, func(frame *sim.Frame) {
		frame.Position = frame.Position.Mul(1.01)
		frame.Heading -= 2
		if frame.Tick == 30 {
			frame.PendingMotions = []motion.Node{{Motion: motion.RunForward}} // as if its clip were longer
		}
	})

	r := diagnose(t, eventLines(t, s)+frames)
	wantVerdict(t, r, task.Clean)
	if r.QueueTiming == 0 {
		t.Error("the longer clip was not reported as queue timing")
	}
}

func TestOrdinaryFormsOfALog(t *testing.T) {
	for name, line := range map[string]string{
		"command by name":        `{"time": 1, "interp": {"forward": "RunForward"}}`,
		"dotted path and hex id": `{"tick": 30, "interp.forward": "0x44000007", "extra": [1]}`,
		"quoted time and comma":  `{"time": "1.0", "interp": {"forward": 1140850695}},`,
		"hold key by number":     `{"time": 1, "raw": {"hold_key": 2}, "stamina": null}`,
		"between ticks":          `{"time": 1.004, "position": {"y": 8.9}}`,
		"heading below north":    `{"time": 1, "heading": 359.9, "pending_motions": []}`,
	} {
		t.Run(name, func(t *testing.T) {
			r := diagnose(t, "\uFEFF"+line+"\r\n\r\n"+`{"time": 0, "event": "DOWN forward"}`)
			wantVerdict(t, r, task.Clean)
			if r.Values == 0 {
				t.Error("no value was compared")
			}
		})
	}
}

func TestALogWithNothingToCompare(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"empty", "", "nothing to compare"},
		{"an unknown target", `{"time": 0, "event": "server turn-to elf"}`, `no target called "elf"; declare it`},
		{"a bad target", `{"event": "target elf 1 2 radius -1"}`, "line 1: a radius or a height must lie"},
		{"a target twice", `{"event": "target elf 1 2"}` + "\n" + `{"event": "target Elf 3 4"}`, "line 2: there is"},
		{"only unknown fields", `{"time": 1, "loc": [1, 2]}`, "loc.0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := readAndCheck(c.source)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("the error is %v, want one with %q", err, c.want)
			}
		})
	}
}

func TestRetailIsAlwaysClean(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		s := randomplay.Everything(rapid.Uint64().Draw(r, "seed"), 10)
		got := diagnose(t, logOf(t, s, motion.Retail))
		want := task.Clean
		if got.NotModelledAt != nil {
			want = task.Inconclusive
		}
		if got.Verdict != want || got.Mismatch != nil {
			r.Fatalf("the verdict is %s, want %s:\n%s", got.Verdict, want, wording(got))
		}
	})
}

// FuzzTrace wants no panic, and a report that can be written as JSON.
func FuzzTrace(f *testing.F) {
	f.Add(`{"time":0,"event":"down forward"}
		{"tick":3,"position":[0,1,0],"interp":{"actions":[["Wave",1,0,true]]},"refusals":[{"code":"0x48"}]}`)
	f.Add("t,x,y,z,heading,event\n0,0,0,0,0,down forward\n0.3,0,2,0,0,\n0.6,0,5,1,9,\n0.9,0,8,0,0,\n1.2,0,11,0,0,")
	f.Add(`[{"Time":"12:00:01.5","Cell":"0xA9B40019","Pos":"<1, 2, 3>","Rot":[1,0,0,0],"RawState":{"ForwardCommand":1157627909}}]`)
	f.Fuzz(func(t *testing.T, source string) {
		log, err := clientlog.Read(strings.NewReader(source), task.LogOptions{})
		if err != nil || log.Trace().End >= 2*sim.Second {
			return
		}
		r, err := check.Check{Tolerance: task.DefaultTolerance()}.Run(log.Trace())
		if err == nil {
			testkit.JSON(t, r)
			wording(r)
		}
	})
}
