package search_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/analysis/search"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// shrink cuts a scenario down to what still shows its first fault.
func shrink(s *scenario.Scenario, against *motion.Rules, onProgress progress.Func) (*scenario.Scenario, error) {
	fault, err := search.FirstFault(s, against, onProgress)
	if err != nil {
		return nil, err
	}
	return fault.Shrink(s, onProgress)
}

func differences(t *testing.T, s *scenario.Scenario, against motion.Rules) []*compare.Difference {
	t.Helper()
	second := s.Script
	second.Rules = against
	differ := compare.NewDiffer(s.Script, second)
	if err := differ.Advance(s.LastTick(), nil); err != nil {
		t.Fatal(err)
	}
	return differ.Differences()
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
	small, err := shrink(haystack(t), &against, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := len(small.Events); got != 3 {
		t.Errorf("events: got %v, want %v", got, 3)
	}
	if small.End > 5*sim.Second {
		t.Errorf("it ends at %v s, want at most 5", small.End.Seconds())
	}
	if len(differences(t, small, against)) == 0 {
		t.Errorf("it no longer diverges:\n%v", small)
	}
}

func TestShrinkKeepsAFailure(t *testing.T) {
	s := haystack(t)
	jump := s.Events[len(s.Events)-1]
	s.Expects = []scenario.Expect{{Tick: jump.Tick, Field: "refusals.0.code", Value: "0x24"}}

	small, err := shrink(s, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := len(small.Events); got != 2 {
		t.Errorf("events: got %v, want %v", got, 2)
	}
	if got := small.Check()[0].Actual; got != "0x48" {
		t.Errorf("the actual code: got %v, want %v", got, "0x48")
	}
}

func TestShrinkNeedsADivergence(t *testing.T) {
	_, err := shrink(haystack(t), new(motion.Retail), nil)
	if !errors.Is(err, search.ErrNoDivergence) {
		t.Errorf("the error is %v, want %v", err, search.ErrNoDivergence)
	}
}

func TestShrinkCanBeCancelled(t *testing.T) {
	against := motion.Retail.With(motion.NoJumpGates)
	_, err := shrink(haystack(t), &against, func(done, _ int) bool { return done < 100 })
	if !errors.Is(err, progress.ErrCancelled) {
		t.Errorf("the error is %v, want %v", err, progress.ErrCancelled)
	}
}

func TestExploreFindsExactlyTheReachableQuirks(t *testing.T) {
	var all, seen motion.Rules
	for _, quirk := range motion.AllQuirks() {
		all = all.With(quirk)
	}

	onFinding := func(f task.Finding) {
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
		if len(differences(t, f.Scenario, *f.Scenario.Compare)) == 0 {
			t.Errorf("%v does not show in\n%v", f.Quirk, f.Scenario)
		}
	}
	request := task.Explore{Against: all, Seed: 1, Runs: task.DefaultRuns}
	unseen, err := search.Explore(request, onFinding, nil)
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
		small, err := shrink(s, &against, nil)
		if err != nil {
			b.Fatal(err)
		}
		if len(small.Events) != 3 {
			b.Fatalf("%d events are left, want 3", len(small.Events))
		}
	}
}

func TestEachDifferenceCanBeKept(t *testing.T) {
	kept := 0
	for seed := range uint64(testkit.Count(5, 20)) {
		s := randomplay.Everything(seed, 20)
		for _, want := range differences(t, s, motion.ACE) {
			small, err := search.ShrinkDifference(s, motion.ACE, want, nil)
			if err != nil {
				t.Fatalf("seed %d, %s: %v", seed, want.Name(), err)
			}
			kept++
			root, _, _ := strings.Cut(strings.TrimPrefix(want.Field, "observer."), ".")
			isSame := func(got *compare.Difference) bool {
				sameTopic := got.Harmless == want.Harmless && (want.Harmless || strings.Contains(got.Field, root))
				return sameTopic && got.Role() == want.Role() && slices.Equal(got.Quirks, want.Quirks)
			}
			if !slices.ContainsFunc(differences(t, small, motion.ACE), isSame) {
				t.Errorf("seed %d: %s is lost in\n%v", seed, report.Difference(want), small)
			}
		}
	}
	if kept < 5 {
		t.Errorf("only %d differences were tried", kept)
	}
}

func TestShrinkFailureKeepsTheChosenOne(t *testing.T) {
	s := testkit.Scenario(t, "0 down turn-left\n1 expect heading 0\n2 tap autorun\n3 expect autorun false")
	small, err := search.ShrinkFailure(s, s.Expects[1], nil)
	if err != nil {
		t.Fatal(err)
	}
	const want = "motionlab 1\n\n0.000 tap autorun\n1.000 expect autorun false\n1.000 end\n"
	if got := small.String(); got != want {
		t.Errorf("the result: got %v, want %v", got, want)
	}
}

func TestShrinkKeepsJustTheTargetsThatMatter(t *testing.T) {
	const targets = "target bystander 9 9\ntarget chest -3 0\ntarget drudge 0 8\n"
	tests := map[string][]string{
		"compare +charge-flag-ignored\n0 server turn-to chest\n3 server move-to drudge charge": {"drudge"},
		"0 server turn-to chest\n3 expect targets.0.position.x 1":                              {"bystander"},
	}
	for source, want := range tests {
		small, err := shrink(testkit.Scenario(t, targets+source), nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		var kept []string
		for _, target := range testkit.Scenario(t, small.String()).Targets {
			kept = append(kept, target.Name)
		}
		if !slices.Equal(kept, want) {
			t.Errorf("the targets are %v, want %v, in\n%v", kept, want, small)
		}
	}
}
