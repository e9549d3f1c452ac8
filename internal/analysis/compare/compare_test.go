package compare_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

func diff(t *testing.T, s *scenario.Scenario, against motion.Rules) *compare.Differ {
	t.Helper()
	other := s.Script
	other.Rules = against
	d := compare.NewDiffer(s.Script, other)
	if err := d.Advance(s.LastTick(), nil); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestHarmlessDifferencesMaskNothing(t *testing.T) {
	d := diff(t, testkit.Scenario(t, "0 do Wave\n3 set run-skill 900\n4 tap jump"), motion.ACE)
	all := d.Differences()
	first, last := all[0], all[len(all)-1]
	if first.Tick != 90 || first.Field != "run_rate" || report.Cause(first) != "run-800-plateau" || first.A.String() != "3.25" || first.B.String() != "4.5" {
		t.Errorf("the first is %+v", first)
	}
	if !last.Harmless || last.Tick != 0 || report.Cause(last) != "params-dropped" {
		t.Errorf("the last is %+v", last)
	}
	if calls := d.Explain(first); strings.Contains(report.Tree(calls[0]), "quirk") || !strings.Contains(report.Tree(calls[1]), "run-800-plateau") {
		t.Errorf("only the second tree should name the quirk:\n%s\n%s", report.Tree(calls[0]), report.Tree(calls[1]))
	}
}

// The differ's quick test must see every field that a frame has.
func TestTheFirstDifferenceIsTheFirstUnequalFrame(t *testing.T) {
	for seed := range uint64(200) {
		s, q := randomplay.Everything(seed, 30), motion.AllQuirks()[seed%32]
		other, want := sim.NewPlayer(sim.Script{Rules: motion.Retail.With(q), Settings: s.Settings, Events: s.Events}, nil), sim.Tick(-1)
		for f := range s.Frames {
			if testkit.JSON(t, f) != testkit.JSON(t, other.Seek(f.Tick).Frame()) {
				want = f.Tick
				break
			}
		}
		got := sim.Tick(-1)
		for _, d := range diff(t, s, motion.Retail.With(q)).Differences() {
			if got < 0 || d.Tick < got {
				got = d.Tick
			}
		}
		if got != want {
			t.Errorf("seed %d, %v: tick %d, want %d", seed, q, got, want)
		}
	}
}

// haystack is 500 events, of which a crouch, a stop and a jump near the end matter.
func haystack(tb testing.TB) *scenario.Scenario {
	tb.Helper()
	s := randomplay.Keys(5, 496)
	for _, e := range testkit.Scenario(tb, "0 blur\n3 do Crouch\n5 tap stop\n5.2 tap jump").Events {
		e.Tick += s.End
		s.Events = append(s.Events, e)
	}
	s.End += 7 * sim.Second
	return s
}

func TestShrink(t *testing.T) {
	against := motion.Retail.With(motion.NoJumpGates)
	small, err := compare.Shrink(haystack(t), &against, nil)
	if err != nil || len(small.Events) != 3 || small.End > 5*sim.Second || len(diff(t, small, against).Differences()) == 0 {
		t.Errorf("%v, %v", small, err)
	}

	failing := haystack(t)
	failing.Expects = []scenario.Expect{{Tick: failing.Events[499].Tick, Field: "refusals.0.code", Value: "0x24"}}
	if small, err = compare.Shrink(failing, nil, nil); err != nil || len(small.Events) != 2 || small.Check()[0].Actual != "0x48" {
		t.Errorf("%v, %v", small, err)
	}

	if _, err := compare.Shrink(haystack(t), new(motion.Retail), nil); !errors.Is(err, compare.ErrNoDivergence) {
		t.Error(err)
	}
	if _, err := compare.Shrink(haystack(t), &against, func(done, _ int) bool { return done < 100 }); !errors.Is(err, progress.ErrCancelled) {
		t.Error(err)
	}
}

func TestExploreFindsExactlyTheReachableQuirks(t *testing.T) {
	var all, seen motion.Rules
	for _, q := range motion.AllQuirks() {
		all = all.With(q)
	}
	unseen, err := compare.Search{Against: all, Seed: 1, Runs: compare.DefaultRuns}.Explore(func(f compare.Finding) {
		if seen.Has(f.Quirk) || !f.Quirk.Info().Reachable || len(f.Scenario.Events) > 5 || len(diff(t, f.Scenario, *f.Scenario.Compare).Differences()) == 0 {
			t.Errorf("%v:\n%v", f.Quirk, f.Scenario)
		}
		seen = seen.With(f.Quirk)
	}, nil)
	if err != nil || slices.ContainsFunc(unseen, func(q motion.Quirk) bool { return q.Info().Reachable }) {
		t.Error(unseen, err)
	}
}

func BenchmarkShrink500(b *testing.B) {
	s, against := haystack(b), motion.Retail.With(motion.NoJumpGates)
	for b.Loop() {
		if small, err := compare.Shrink(s, &against, nil); err != nil || len(small.Events) != 3 {
			b.Fatal(small, err)
		}
	}
}
