package conform_test

import (
	"os"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/conform"
	"github.com/acmotion/motionlab/motion"
)

func vectors(tb testing.TB, name string) []*conform.Case {
	tb.Helper()
	data, err := os.ReadFile("../../../testdata/conformance/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return parse(tb, string(data))
}

func parse(tb testing.TB, text string) []*conform.Case {
	tb.Helper()
	cases, _, err := conform.Read(strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	return cases
}

func run(tb testing.TB, c *conform.Case, rules motion.Rules) *conform.Mismatch {
	tb.Helper()
	return new(conform.Judge).Judge(c, c.Answer(rules)).Mismatch
}

func TestEveryVectorPasses(t *testing.T) {
	files := []struct {
		name  string
		rules motion.Rules
		cases int
	}{
		{"retail.jsonl", motion.Retail, 307},
		{"ace.jsonl", motion.ACE, 351},
	}
	for _, file := range files {
		t.Run(file.name, func(t *testing.T) {
			cases := vectors(t, file.name)
			if len(cases) != file.cases {
				t.Errorf("got %d cases, want %d", len(cases), file.cases)
			}
			for _, c := range cases {
				if mismatch := run(t, c, file.rules); mismatch != nil {
					t.Error(mismatch)
				}
			}
		})
	}
}

func TestEachACECaseNeedsItsQuirk(t *testing.T) {
	var covered motion.Rules
	for _, c := range vectors(t, "ace.jsonl") {
		parts := strings.Split(c.Name, "/")
		q, err := motion.ParseQuirk(parts[1])
		if parts[0] != "ace" || err != nil {
			continue
		}
		covered = covered.With(q)
		if run(t, c, motion.ACE.Without(q)) == nil {
			t.Errorf("%s passes without %v", c.Name, q)
		}
	}

	want := motion.ACE.Without(motion.Run800Plateau) &^ moveToQuirks // the interpreter acts on the rest
	if covered != want {
		t.Errorf("no case for %v", (covered ^ want).Quirks())
	}
}

// walk is a case that passes. The tests below each spoil one part of it.
const walk = `{"name":"x","setup":{"run_rate":2},"steps":[` +
	`{"call":"set","contact":true,"want":{}},` +
	`{"call":"DoInterpretedMotion","motion":"0x45000005","context":1000000,"want":{` +
	`"ret":"0x0","host":[["Do","0x45000005",1,"0x1EE0F"]],"interp":{"forward":"0x45000005"},` +
	`"pending_push":[[1000000,"0x45000005","0x0"]],"state_velocity":[0,3.12,0]}}]}`

func TestMismatchNamesCaseStepAndField(t *testing.T) {
	if mismatch := run(t, parse(t, walk)[0], motion.Retail); mismatch != nil {
		t.Fatalf("the unspoilt case fails: %v", mismatch)
	}

	tests := []struct{ field, old, spoilt string }{
		{"ret", `"ret":"0x0",`, ``},
		{"host.0.3", `1EE0F`, `1EE1F`},
		{"interp.forward", `"interp":{"forward":"0x45000005"},`, ``},
		{"pending_motions.0.0", `[[1000000`, `[[1000001`},
		{"state_velocity.1", `3.12`, `3.1201`},
		{"raw.hold_key", `"ret"`, `"raw":{"hold_key":2},"ret"`},
		{"my_run_rate", `"ret"`, `"my_run_rate":9,"ret"`},
		{"jump_extent", `"ret"`, `"jump_extent":1,"ret"`},
		{"server_action_stamp", `"ret"`, `"server_action_stamp":1,"ret"`},
		{"standing_longjump", `"ret"`, `"standing_longjump":true,"ret"`},
	}
	for _, test := range tests {
		t.Run(test.field, func(t *testing.T) {
			c := parse(t, strings.Replace(walk, test.old, test.spoilt, 1))[0]
			got := run(t, c, motion.Retail)
			want := "x: step 1 (DoInterpretedMotion): " + test.field + " is "
			if got == nil || !strings.HasPrefix(got.String(), want) {
				t.Errorf("got %v, want %s…", got, want)
			}
		})
	}
}

func TestUnknownKeysAreRefused(t *testing.T) {
	tests := []struct{ name, old, spoilt, want string }{
		{"in the case", `"name"`, `"title"`, `"title"`},
		{"in the setup", `"run_rate"`, `"runrate"`, `"runrate"`},
		{"in a change of setup", `"contact"`, `"contcat"`, `"contcat"`},
		{"in a call", `"context"`, `"contxt"`, `"contxt"`},
		{"a setup key in a call", `"context"`, `"run_rate"`, `"run_rate"`},
		{"in a call's state", `"context"`, `"state":{"ahead":"0x0"},"context"`, `"ahead"`},
		{"in want", `"ret"`, `"my_runrate":9,"ret"`, `"my_runrate"`},
		{"after throws", `"ret"`, `"throws":true,"my_runrate":9,"ret"`, `"my_runrate"`},
		{"in raw", `"ret"`, `"raw":{"holdkey":null},"ret"`, `"holdkey" in raw`},
		{"a raw key in interp", `{"forward"`, `{"hold_key":1,"forward"`, `"hold_key" in interp`},
		{"in an action", `{"forward"`, `{"actions":[{"sped":1}],"forward"`, "interp.actions cannot be"},
		{"in a host call", `["Do",`, `[{"name":"Do"},`, "host cannot be"},
		{"want in capitals", `"want":{}`, `"Want":{"ret":"0x1"}`, "lower case"},
		{"an unknown call", `"DoInterpretedMotion"`, `"DoInterpretedMoton"`, `"DoInterpretedMoton"`},
		{"in a second case on the line", `]}}]}`, `]}}]}{"x":1}`, "more text"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			spoilt := strings.Replace(walk, test.old, test.spoilt, 1)
			_, _, err := conform.Read(strings.NewReader(walk + "\n" + spoilt))
			if err == nil {
				t.Fatal("the case was accepted")
			}
			if !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %q, want an error on line 2 with %s", err, test.want)
			}
		})
	}
}

func TestUTF16IsRead(t *testing.T) {
	littleEndian := "\xFF\xFE" + strings.Join(strings.Split(walk+"\r\n", ""), "\x00") + "\x00"
	if mismatch := run(t, parse(t, littleEndian)[0], motion.Retail); mismatch != nil {
		t.Error(mismatch)
	}
}

func TestAStrayByteGivesAWarning(t *testing.T) {
	stray := strings.Replace(walk, `"x"`, "\"caf\xE9\"", 1)
	_, warnings, err := conform.Read(strings.NewReader(walk + "\n" + stray))
	if err != nil {
		t.Fatal(err)
	}
	if len(warnings) != 1 || !strings.HasPrefix(warnings[0], "line 2 ") {
		t.Errorf("got the warnings %q, want one about line 2", warnings)
	}
}

func TestAStrayByteOutsideAStringIsAGap(t *testing.T) {
	for name, second := range map[string]string{
		"at the start":         "\xA0" + walk,
		"between tokens":       strings.Replace(walk, `,"steps"`, ",\xA0\"steps\"", 1),
		"on a line of its own": "\xA0\n" + walk,
		"end-of-file mark":     walk + "\x1A",
	} {
		t.Run(name, func(t *testing.T) {
			cases, warnings, err := conform.Read(strings.NewReader(walk + "\n" + second))
			if err != nil || len(cases) != 2 {
				t.Fatalf("got %d cases and the error %v, want 2 cases", len(cases), err)
			}
			if len(warnings) != 1 || !strings.HasPrefix(warnings[0], "line 2 ") {
				t.Errorf("got the warnings %q, want one about line 2", warnings)
			}
		})
	}
}

func TestAStrayByteBeforeANumberIsAnError(t *testing.T) {
	stray := strings.Replace(walk, "3.12", "\x963.12", 1)
	_, warnings, err := conform.Read(strings.NewReader(walk + "\n" + stray))
	if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), "minus sign") {
		t.Errorf("got the error %v, want one about a minus sign on line 2", err)
	}
	if len(warnings) != 1 {
		t.Errorf("got the warnings %q, want one", warnings)
	}
}

func BenchmarkRetailVectors(b *testing.B) {
	for b.Loop() {
		for _, c := range vectors(b, "retail.jsonl") {
			if mismatch := run(b, c, motion.Retail); mismatch != nil {
				b.Fatal(mismatch)
			}
		}
	}
}
