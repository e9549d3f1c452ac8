package check_test

import (
	"errors"
	"fmt"
	"io"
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
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

var longDecimal = regexp.MustCompile(`-?\d+\.\d{4,}(e-\d+)?`)

// logOf is a self-contained trace of a run, at 10 samples a second and to 3 decimals.
func logOf(tb testing.TB, s *scenario.Scenario, rules motion.Rules, distort func(*sim.Frame)) string {
	tb.Helper()
	var text strings.Builder
	for _, c := range s.Settings.Changes() {
		fmt.Fprintf(&text, "{\"event\": \"set %v\"}\n", c)
	}
	for _, e := range s.Events {
		fmt.Fprintf(&text, "{\"time\": %.3f, \"event\": \"%v\"}\n", e.Tick.Seconds(), e)
	}
	s = s.Clone()
	s.Rules = rules
	for f := range s.Frames {
		if f.Tick%3 == 0 {
			if distort != nil {
				distort(f)
			}
			text.WriteString(testkit.JSON(tb, f) + "\n")
		}
	}
	return longDecimal.ReplaceAllStringFunc(text.String(), func(number string) string {
		x, _ := strconv.ParseFloat(number, 64)
		return strconv.FormatFloat(x, 'f', 3, 64)
	})
}

func diagnose(tb testing.TB, text string, fields ...string) *check.Report {
	tb.Helper()
	log, err := clientlog.Read(strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	r, err := check.Check{Script: log.Script, Tolerance: check.DefaultTolerance(), Fields: fields}.Run(log)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func showing(q motion.Quirk) *scenario.Scenario {
	return course.Gallery()[course.Find(course.Gallery(), q.String())].Scenario
}

func reachable() []motion.Quirk {
	return slices.DeleteFunc(motion.AllQuirks(), func(q motion.Quirk) bool { return !q.Info().Reachable })
}

func explains(r *check.Report, rules motion.Rules) bool {
	return r.Verdict == check.Explained && slices.ContainsFunc(r.Explanations, func(e []motion.Quirk) bool { return slices.Equal(e, rules.Quirks()) })
}

func TestEachReachableQuirkIsDiagnosed(t *testing.T) {
	for _, q := range reachable() {
		if r := diagnose(t, logOf(t, showing(q), motion.Retail.With(q), nil)); !explains(r, motion.Retail.With(q)) || len(r.Explanations) > 1 {
			t.Errorf("%v: %s by %v", q, r.Verdict, r.Explanations)
		}
		if r := diagnose(t, logOf(t, showing(q), motion.Retail, nil)); r.Verdict != check.Clean || r.QueueTiming > 0 {
			t.Errorf("retail on the scenario of %v: %+v", q, r)
		}
	}
}

// joined plays two quirks' scenarios one after the other.
func joined(a, b *scenario.Scenario) *scenario.Scenario {
	s, start := a.Clone(), a.LastTick()+sim.Second
	s.Expects = nil
	restate := []sim.Event{{Verb: sim.Teleport}, {Verb: sim.Do, Command: motion.Ready, Speed: 1}, {Verb: sim.Do, Command: motion.NonCombat, Speed: 1}}
	for _, setting := range sim.AllSettings() {
		if c := b.Settings.Get(setting); !setting.Fixed() {
			restate = append(restate, sim.Event{Verb: sim.Set, Change: c})
		} else if c.Value() == "Magic" {
			restate = append(restate, sim.Event{Verb: sim.Do, Command: motion.Magic, Speed: 1})
		} else if c != (sim.Settings{}).Get(setting) {
			s.Settings = s.Settings.With(c)
		}
	}
	for i, e := range slices.Concat(restate, b.Events) {
		if e.Tick += start; i >= len(restate) {
			e.Tick += 4 * sim.Second
		}
		s.Events = append(s.Events, e)
	}
	return s
}

func TestSampledPairsAreDiagnosed(t *testing.T) {
	quirks, random, both := reachable(), rand.New(rand.NewPCG(1, 2)), 0
	for range 40 {
		order := random.Perm(len(quirks))
		a, b := quirks[order[0]], quirks[order[1]]
		s, rules := joined(showing(a), showing(b)), motion.Retail.With(a).With(b)
		log := logOf(t, s, rules, nil)
		if log == logOf(t, s, rules.Without(a), nil) || log == logOf(t, s, rules.Without(b), nil) {
			continue // one hides the other
		}
		if both++; !explains(diagnose(t, log), rules) {
			t.Errorf("%v: %v", rules, diagnose(t, log).Explanations)
		}
	}
	if both < 30 {
		t.Errorf("only %d pairs showed both quirks", both)
	}
}

func TestADialectIsDiagnosed(t *testing.T) {
	if r := diagnose(t, logOf(t, randomplay.Keys(1, 60), motion.Acdream, nil)); !explains(r, motion.Acdream) {
		t.Error(r.Explanations)
	}
}

func TestEqualExplanationsAreAllListed(t *testing.T) {
	s := testkit.Scenario(t, "0.2 down backward\n2 up backward")
	r := diagnose(t, logOf(t, s, motion.Retail.With(motion.ZeroBackLeftVelocity), nil), "position")
	if !explains(r, motion.Retail.With(motion.ZeroBackLeftVelocity)) || !explains(r, motion.Retail.With(motion.ContactArmsLongJump)) {
		t.Error(r.Explanations)
	}
}

func TestAFaultThatNoQuirkModels(t *testing.T) {
	r := diagnose(t, logOf(t, testkit.Scenario(t, "1 down backward\n2 up backward"), motion.Retail, func(f *sim.Frame) {
		if f.Interp.ForwardSpeed < 0 {
			f.Interp.ForwardSpeed *= 1.05
		}
	}))
	if r.Verdict != check.Unexplained || r.Tick != 30 || r.Field != "interp.forward_speed" || len(r.ExplainedBy) > 0 {
		t.Errorf("%+v, %+v", r, r.Mismatch)
	}
}

func TestARealPortsDriftIsForgiven(t *testing.T) {
	s := testkit.Scenario(t, "0.5 down forward\n1.5 down turn-left\n2.5 up turn-left\n3 down jump\n3.5 up jump\n6 up forward")
	late := s.Clone()
	for i := range late.Events {
		late.Events[i].Tick++
	}
	events, _, _ := strings.Cut(logOf(t, s, motion.Retail, nil), `{"tick"`)
	_, frames, _ := strings.Cut(logOf(t, late, motion.Retail, func(f *sim.Frame) {
		f.Position, f.Heading = f.Position.Mul(1.01), f.Heading-2
		if f.Tick == 30 {
			f.PendingMotions = []motion.Node{{Motion: motion.RunForward}} // its clip is longer
		}
	}), `{"tick"`)
	if r := diagnose(t, events+`{"tick"`+frames); r.Verdict != check.Clean || r.QueueTiming == 0 {
		t.Errorf("%+v, %+v", r, r.Mismatch)
	}
}

func TestOrdinaryFormsOfATrace(t *testing.T) {
	for _, line := range []string{
		`{"time": 1, "interp": {"forward": "RunForward"}}`, `{"tick": 30, "interp.forward": "0x44000007", "extra": [1]}`, `{"time": "1.0", "interp": {"forward": 1140850695}},`,
		`{"time": 1, "raw": {"hold_key": 2}, "stamina": null}`, `{"time": 1.004, "position": {"y": 8.9}}`, `{"time": 1, "heading": 359.9, "pending_motions": []}`,
	} {
		if r := diagnose(t, "\uFEFF"+line+"\r\n\r\n"+`{"time": 0, "event": "DOWN forward"}`); r.Verdict != check.Clean || r.Values == 0 {
			t.Errorf("%s: %+v", line, r.Mismatch)
		}
	}
}

type blanks struct{}

func (blanks) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(" ", min(len(p)-1, 4095))+"\n"), nil
}

func TestBadTraces(t *testing.T) {
	for text, want := range map[string]string{
		"": "nothing to compare", `{"time": 1, "pos": [1, 2]}`: "pos.0", `{"heading": 1}`: `line 1: it has neither "tick" nor "time"`,
		"\n{": "line 2", `{"time": 1.7e9}`: "4 hours", `{"time": 1, "event": "dwon forward"}`: `did you mean "down"`,
		`{"time": 1, "interp": {"forward": "Sprint"}}`: "unknown command", strings.Repeat("x", 2<<20): "limit of 1 MB",
	} {
		log, err := clientlog.Read(strings.NewReader(text))
		if err == nil {
			_, err = check.Check{}.Run(log)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gives %v, want %s", text, err, want)
		}
	}
	if _, err := clientlog.Read(io.Reader(blanks{})); !errors.Is(err, clientlog.ErrTooLarge) {
		t.Error(err)
	}
}

func TestRetailIsAlwaysClean(t *testing.T) {
	testkit.Property(t, func(r *rapid.T) {
		if got := diagnose(t, logOf(t, randomplay.Everything(rapid.Uint64().Draw(r, "seed"), 10), motion.Retail, nil)); got.Verdict != check.Clean {
			r.Fatalf("%+v", got.Mismatch)
		}
	})
}

func FuzzTrace(f *testing.F) {
	f.Add(`{"time":0,"event":"down forward"}` + "\n" + `{"tick":3,"position":[0,1,0],"interp":{"actions":[["Wave",1,0,true]]},"refusals":[{"code":"0x48"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if log, err := clientlog.Read(strings.NewReader(text)); err == nil && log.End < 30 {
			if r, err := (check.Check{Script: log.Script, Tolerance: check.DefaultTolerance()}).Run(log); err == nil {
				testkit.JSON(t, r)
			}
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	for _, edges := range []int{120, 1200} {
		text := logOf(b, randomplay.Keys(1, edges), motion.Retail.With(motion.NoSidestepScale), nil)
		b.Run(fmt.Sprint(edges/120, "min"), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				diagnose(b, text)
			}
		})
	}
}
