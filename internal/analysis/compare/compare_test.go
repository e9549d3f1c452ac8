package compare_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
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

	calls := differ.Explain(first)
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

// haystack is 500 events, of which a crouch, a stop and a jump near the end matter.
func haystack(tb testing.TB) *scenario.Scenario {
	tb.Helper()
	s := randomplay.Keys(5, 496)
	needle := testkit.Scenario(tb, "0 blur\n3 do Crouch\n5 tap stop\n5.2 tap jump")
	for _, event := range needle.Events {
		event.Tick += s.End
		s.Events = append(s.Events, event)
	}
	s.End += 7 * sim.Second
	return s
}

func TestShrinkKeepsADivergence(t *testing.T) {
	against := motion.Retail.With(motion.NoJumpGates)
	small, err := compare.Shrink(haystack(t), &against, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "events", len(small.Events), 3)
	if small.End > 5*sim.Second {
		t.Errorf("it ends at %v s, want at most 5", small.End.Seconds())
	}
	if len(diff(t, small, against).Differences()) == 0 {
		t.Errorf("it no longer diverges:\n%v", small)
	}
}

func TestShrinkKeepsAFailure(t *testing.T) {
	s := haystack(t)
	jump := s.Events[len(s.Events)-1]
	s.Expects = []scenario.Expect{{Tick: jump.Tick, Field: "refusals.0.code", Value: "0x24"}}

	small, err := compare.Shrink(s, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "events", len(small.Events), 2)
	wantEqual(t, "the actual code", small.Check()[0].Actual, "0x48")
}

func TestShrinkNeedsADivergence(t *testing.T) {
	_, err := compare.Shrink(haystack(t), new(motion.Retail), nil)
	if !errors.Is(err, compare.ErrNoDivergence) {
		t.Errorf("the error is %v, want %v", err, compare.ErrNoDivergence)
	}
}

func TestShrinkCanBeCancelled(t *testing.T) {
	against := motion.Retail.With(motion.NoJumpGates)
	_, err := compare.Shrink(haystack(t), &against, func(done, _ int) bool { return done < 100 })
	if !errors.Is(err, progress.ErrCancelled) {
		t.Errorf("the error is %v, want %v", err, progress.ErrCancelled)
	}
}

func TestExploreFindsExactlyTheReachableQuirks(t *testing.T) {
	var all, seen motion.Rules
	for _, quirk := range motion.AllQuirks() {
		all = all.With(quirk)
	}

	onFinding := func(f compare.Finding) {
		if seen.Has(f.Quirk) {
			t.Errorf("%v was found twice", f.Quirk)
		}
		seen = seen.With(f.Quirk)
		if !f.Quirk.Info().Reachable {
			t.Errorf("%v is marked as unreachable, but shows in\n%v", f.Quirk, f.Scenario)
		}
		if len(f.Scenario.Events) > 5 {
			t.Errorf("%v takes %d events, want at most 5", f.Quirk, len(f.Scenario.Events))
		}
		if len(diff(t, f.Scenario, *f.Scenario.Compare).Differences()) == 0 {
			t.Errorf("%v does not show in\n%v", f.Quirk, f.Scenario)
		}
	}
	search := compare.Search{Against: all, Seed: 1, Runs: compare.DefaultRuns}
	unseen, err := search.Explore(onFinding, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, quirk := range unseen {
		if quirk.Info().Reachable {
			t.Errorf("%v is marked as reachable, but was not found", quirk)
		}
	}
}

func BenchmarkShrink500(b *testing.B) {
	s := haystack(b)
	against := motion.Retail.With(motion.NoJumpGates)
	for b.Loop() {
		small, err := compare.Shrink(s, &against, nil)
		if err != nil {
			b.Fatal(err)
		}
		if len(small.Events) != 3 {
			b.Fatalf("%d events are left, want 3", len(small.Events))
		}
	}
}
