package compare_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
)

func TestEachDifferenceCanBeKept(t *testing.T) {
	kept := 0
	for seed := range uint64(testkit.Count(5, 20)) {
		s := randomplay.Everything(seed, 20)
		for _, want := range diff(t, s, motion.ACE).Differences() {
			small, err := compare.ShrinkDifference(s, motion.ACE, want, nil)
			if err != nil {
				t.Fatalf("seed %d, %s: %v", seed, want.Name(), err)
			}
			kept++
			root, _, _ := strings.Cut(strings.TrimPrefix(want.Field, "observer."), ".")
			isSame := func(got *compare.Difference) bool {
				sameTopic := got.Harmless == want.Harmless && (want.Harmless || strings.Contains(got.Field, root))
				return sameTopic && got.Role() == want.Role() && slices.Equal(got.Quirks, want.Quirks)
			}
			if !slices.ContainsFunc(diff(t, small, motion.ACE).Differences(), isSame) {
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
	small, err := compare.ShrinkFailure(s, s.Expects[1], nil)
	if err != nil {
		t.Fatal(err)
	}
	const want = "motionlab 1\n\n0.000 tap autorun\n1.000 expect autorun false\n1.000 end\n"
	wantEqual(t, "the result", small.String(), want)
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
