package conform_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/conform"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
)

const moveToQuirks motion.Rules = 1<<motion.ChargeFlagIgnored | 1<<motion.AuxTurnSnaps | 1<<motion.OvershootArrives |
	1<<motion.StaleFinalHeading | 1<<motion.StaleUseSpheres | 1<<motion.TurnToHeadingDeferred |
	1<<motion.StackedGapIgnored

func moveToVectors(t *testing.T) []*conform.Case {
	t.Helper()
	cases := parse(t, string(testkit.Read(t, "testdata/move-to/move-to.jsonl")))
	if len(cases) != 104 {
		t.Fatalf("got %d cases, want 104", len(cases))
	}
	return cases
}

func TestEveryMoveToVectorPassesUnderACE(t *testing.T) {
	for _, c := range moveToVectors(t) {
		if mismatch := run(t, c, motion.ACE); mismatch != nil {
			t.Error(mismatch)
		}
	}
}

func TestEachMoveToCaseNeedsExactlyTheQuirksThatItLists(t *testing.T) {
	var covered motion.Rules
	withoutQuirks := 0
	for _, c := range moveToVectors(t) {
		listed := motion.Retail
		for _, q := range c.Quirks {
			listed = listed.With(q)
			if run(t, c, motion.ACE.Without(q)) == nil {
				t.Errorf("%s passes without %v", c.Name, q)
			}
		}
		covered |= listed
		if listed != motion.Retail {
			continue
		}
		withoutQuirks++
		if mismatch := run(t, c, motion.Retail); mismatch != nil {
			t.Errorf("under retail: %v", mismatch)
		}
	}

	if withoutQuirks != 58 {
		t.Errorf("%d cases list no quirk, want 58", withoutQuirks)
	}
	if covered != moveToQuirks {
		t.Errorf("no case for %v", (covered ^ moveToQuirks).Quirks())
	}
}

// turn is a case that passes. The tests below each spoil one part of it.
const turn = `{"name":"x","quirks":[],"steps":[` +
	`{"call":"PerformMovement","type":8,"speed":2,"set":{"target_position":[3,0,0]},"want":{` +
	`"host":[["StopCompletely"],["Do","0x6500000D",2,0]],"type":8,"nodes":[90],` +
	`"command":"0x6500000D","goal":[3,0,0],"watching":true}}]}`

func TestMoveToMismatchNamesTheField(t *testing.T) {
	if mismatch := run(t, parse(t, turn)[0], motion.Retail); mismatch != nil {
		t.Fatalf("the unspoilt case fails: %v", mismatch)
	}

	tests := []struct{ field, old, spoilt string }{
		{"host", `,2,0]`, `,2,1]`},
		{"host", `,2,0]`, `,2.002,0]`},
		{"ended", `"nodes"`, `"ended":"0x0","nodes"`},
		{"ret", `"nodes"`, `"ret":[0,0,0],"nodes"`},
		{"type", `"type":8,"nodes"`, `"nodes"`},
		{"nodes", `[90]`, `[90.01]`},
		{"nodes", `[90]`, `["move"]`},
		{"command", `"command":"0x6500000D",`, ``},
		{"aux", `"nodes"`, `"aux":"0x6500000D","nodes"`},
		{"moving_away", `"nodes"`, `"moving_away":true,"nodes"`},
		{"fail_count", `"nodes"`, `"fail_count":1,"nodes"`},
		{"goal", `"goal":[3,0,0]`, `"goal":[3,0,0.002]`},
		{"watching", `,"watching":true`, ``},
		{"quantum", `"nodes"`, `"quantum":0.5,"nodes"`},
		{"stuck", `"nodes"`, `"stuck":true,"nodes"`},
	}
	for _, test := range tests {
		t.Run(test.field, func(t *testing.T) {
			c := parse(t, strings.Replace(turn, test.old, test.spoilt, 1))[0]
			got := run(t, c, motion.Retail)
			want := "x: step 0 (PerformMovement): " + test.field + " is "
			if got == nil || !strings.HasPrefix(got.String(), want) {
				t.Errorf("got %v, want %s…", got, want)
			}
		})
	}
}

func TestUnknownMoveToKeysAreRefused(t *testing.T) {
	tests := []struct{ name, old, spoilt, want string }{
		{"in the case", `"name"`, `"setup":{},"name"`, `"setup"`},
		{"among the quirks", `[],"steps"`, `["aux-turn-snap"],"steps"`, `"aux-turn-snap"`},
		{"in a call", `"speed"`, `"sped"`, `"sped"`},
		{"in set", `"target_position"`, `"target"`, `"target"`},
		{"in want", `"watching"`, `"watchng"`, `"watchng"`},
		{"in a node", `[90]`, `[{"heading":90}]`, "nodes cannot be"},
		{"in a host call", `["StopCompletely"]`, `[{"name":"StopCompletely"}]`, "host cannot be"},
		{"in an argument", `,2,0]`, `,{"speed":2},0]`, "host cannot be"},
		{"an unknown host call", `"StopCompletely"`, `"StopAll"`, "host cannot be"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			spoilt := strings.Replace(turn, test.old, test.spoilt, 1)
			_, _, err := conform.Read(strings.NewReader(turn + "\n" + spoilt))
			if err == nil {
				t.Fatal("the case was accepted")
			}
			if !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %q, want an error on line 2 with %s", err, test.want)
			}
		})
	}
}

func everyCase(*conform.Case) bool { return true }

// readAndRun reports whether a text is refused or has cases. Whatever is read must run without a panic.
func readAndRun(text string) (isRefusedOrHasCases bool) {
	cases, _, err := conform.Read(strings.NewReader(text))
	for _, c := range cases {
		var judge conform.Judge
		result := judge.Judge(c, c.Answer(motion.ACE)) // a damaged case may well fail
		judge.Groups([]conform.Result{result}, everyCase)
	}
	return (err == nil) == (len(cases) > 0)
}

func TestDamagedMoveToCasesAreRefusedOrRun(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(testkit.Read(t, "testdata/move-to/move-to.jsonl"))), "\n")
	testkit.Property(t, func(t *rapid.T) {
		line := []byte(rapid.SampledFrom(lines).Draw(t, "line"))
		at := rapid.IntRange(0, len(line)-1).Draw(t, "at")
		line[at] = rapid.SampledFrom([]byte(`0789-e[]{},"`)).Draw(t, "byte")
		if !readAndRun(string(line)) {
			t.Errorf("neither an error nor cases, or both, from %s", line)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(walk)
	f.Add(turn)
	f.Fuzz(func(t *testing.T, text string) {
		if !readAndRun(text) {
			t.Error("neither an error nor cases, or both")
		}
	})
}
