package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// diff compares a scenario's whole run with its run under other rules.
func diff(t *testing.T, s *scenario.Scenario, against motion.Rules) *compare.Differ {
	t.Helper()
	comparison := s.Script
	comparison.Rules = against
	differ := compare.NewDiffer(s.Script, comparison)
	if err := differ.Advance(s.LastTick(), nil); err != nil {
		t.Fatal(err)
	}
	return differ
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestHarmlessDifferencesMaskNothing(t *testing.T) {
	differ := diff(t, testkit.Scenario(t, "0 do Wave\n3 set run-skill 900\n4 tap jump"), motion.ACE)
	all := differ.Differences()

	first := all[0]
	wantEqual(t, "the first's tick", first.Tick, 90)
	wantEqual(t, "the first's field", first.Field, "run_rate")
	wantEqual(t, "the first's cause", report.Cause(first), "run-800-plateau")
	wantEqual(t, "the first's value in retail", first.A.String(), "3.25")
	wantEqual(t, "the first's value in ACE", first.B.String(), "4.5")

	last := all[len(all)-1]
	wantEqual(t, "the last is harmless", last.Harmless, true)
	wantEqual(t, "the last's tick", last.Tick, 0)
	wantEqual(t, "the last's cause", report.Cause(last), "params-dropped")

	calls, _ := differ.Explain(first)
	if tree := report.Tree(calls[0]); strings.Contains(tree, "quirk") {
		t.Errorf("retail's tree names a quirk:\n%s", tree)
	}
	if tree := report.Tree(calls[1]); !strings.Contains(tree, "run-800-plateau") {
		t.Errorf("ACE's tree does not name run-800-plateau:\n%s", tree)
	}
}

// never stands for the tick of a difference that there is not.
const never sim.Tick = -1

// firstUnequalFrame compares two runs by their JSON, which is slow but misses nothing.
func firstUnequalFrame(t *testing.T, s *scenario.Scenario, against motion.Rules) sim.Tick {
	t.Helper()
	script := s.Script
	script.Rules = against
	comparison := sim.NewPlayer(script, nil)
	for frame := range s.Frames {
		other := comparison.Seek(frame.Tick).Frame()
		if testkit.JSON(t, frame) != testkit.JSON(t, other) {
			return frame.Tick
		}
	}
	return never
}

func TestTheFirstDifferenceIsTheFirstUnequalFrame(t *testing.T) {
	quirks := motion.AllQuirks()
	for seed := range testkit.Count(2*len(quirks), 200) {
		s := randomplay.Everything(uint64(seed), 30)
		against := motion.Retail.With(quirks[seed%len(quirks)])

		got := never
		for _, d := range diff(t, s, against).Differences() {
			if got == never || d.Tick < got {
				got = d.Tick
			}
		}
		what := fmt.Sprintf("the first tick to differ with seed %d under %v", seed, against)
		wantEqual(t, what, got, firstUnequalFrame(t, s, against))
	}
}

func TestMessagesAreCompared(t *testing.T) {
	const observed = "set observer on\n0 down forward\n"
	for _, c := range []struct{ a, b, want string }{
		{"0 halt", "1 tap shift", "sent.0.kind"},
		{"0 tap forward", "0 tap backward", "sent.0 (MoveToState) raw.forward_command"},
		{observed, observed + "set lag 500", "observer.received.0.kind"},
	} {
		differ := compare.NewDiffer(testkit.Scenario(t, c.a).Script, testkit.Scenario(t, c.b).Script)
		if err := differ.Advance(60, nil); err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, d := range differ.Differences() {
			names = append(names, d.Name())
		}
		if !slices.Contains(names, c.want) {
			t.Errorf("%q against %q differs in %q, want %q among them", c.a, c.b, names, c.want)
		}
	}
}
