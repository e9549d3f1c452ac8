package conform

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
)

// groupsAfter damages our own answers to the retail cases whose names have a prefix.
func groupsAfter(t *testing.T, prefix string, rules motion.Rules, damage func(steps []observation)) []Group {
	t.Helper()
	cases, _, err := Read(bytes.NewReader(testkit.Read(t, "testdata/conformance/retail.jsonl")))
	if err != nil {
		t.Fatal(err)
	}
	var judge Judge
	var results []Result
	for _, c := range cases {
		if strings.HasPrefix(c.Name, prefix) {
			answer := c.Answer(rules)
			damage(answer.steps)
			results = append(results, judge.Judge(c, answer))
		}
	}
	return judge.Groups(results, func(*Case) bool { return true })
}

func replacing(field string, old, written value) func([]observation) {
	at := interpreterSuite.index[field]
	return func(steps []observation) {
		for _, s := range steps {
			if s[at] == old {
				s[at] = written
			}
		}
	}
}

func TestFaultsOfTheGlueBlameNoFunction(t *testing.T) {
	notCopied := func(steps []observation) {
		for i, f := range interpreterSuite.fields {
			if strings.Contains(f.name, ".") || f.name == "pending_motions" {
				for _, s := range steps {
					s[i] = steps[len(steps)-1][i]
				}
			}
		}
	}
	for _, test := range []struct {
		name   string
		damage func([]observation)
		want   string
	}{
		{"an initial value", replacing("raw.hold_key", 1.0, 0.0), "raw.hold_key. Check the initial value"},
		{"no copy", notCopied, "copies the state"},
		{"an unknown name", replacing("interp.forward", plain(motion.Crouch), unreadable(`"Duck"`)), "no id or name that we know"},
	} {
		t.Run(test.name, func(t *testing.T) {
			groups := groupsAfter(t, "", motion.Retail, test.damage)
			if len(groups) != 1 {
				t.Fatalf("got %d groups, want 1", len(groups))
			}
			g := groups[0]
			if said := g.Shortest.String() + g.Advice; g.Function != "" || !strings.Contains(said, test.want) {
				t.Errorf("got the function %q and %q, want none and %q", g.Function, said, test.want)
			}
		})
	}
}

func TestAFaultInUnrelatedCallsNamesNoFunction(t *testing.T) {
	groups := groupsAfter(t, "", motion.Retail, func(steps []observation) {
		if len(steps) > 1 {
			steps[len(steps)-1][interpreterSuite.index["jump_extent"]] = -7.0
		}
	})
	if g := groups[0]; g.Function != "" || g.Advice != "" {
		t.Errorf("got the function %q and the advice %q for %v", g.Function, g.Advice, g.Shortest)
	}
}

func TestOnlyANamedQuirkIsAllowedFor(t *testing.T) {
	// The quirk explains the first difference of each case, but no whole case.
	groups := groupsAfter(t, "J2/", motion.Retail.With(motion.DefaultCanCharge), func(steps []observation) {
		steps[len(steps)-1][interpreterSuite.index["jump_extent"]] = -7.0
	})
	isNamed := slices.ContainsFunc(groups, func(g Group) bool { return g.Quirk != nil })
	if len(groups) == 0 || isNamed {
		t.Fatalf("got %+v, want groups with no quirk", groups)
	}
	if !slices.ContainsFunc(groups, func(g Group) bool { return g.Field == "host" }) {
		t.Error("no group shows the flags, which differ first")
	}
	for _, g := range groups {
		if g.AfterQuirks != nil {
			t.Errorf("%v allows for a quirk that is not named", g.Shortest)
		}
	}
}
