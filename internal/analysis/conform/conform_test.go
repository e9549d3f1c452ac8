package conform_test

import (
	"os"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/conform"
	"github.com/acmotion/motionlab/motion"
)

func vectors(t *testing.T, name string) []conform.Case {
	t.Helper()
	data, err := os.ReadFile("../../../testdata/conformance/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(data))
}

func parse(t *testing.T, text string) []conform.Case {
	t.Helper()
	cases, _, err := conform.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func run(t *testing.T, c conform.Case, rules motion.Rules) *conform.Mismatch {
	t.Helper()
	mismatch, err := c.Run(rules)
	if err != nil {
		t.Fatal(err)
	}
	return mismatch
}

func TestEveryVectorPasses(t *testing.T) {
	for _, file := range []struct {
		name  string
		rules motion.Rules
		cases int
	}{{"retail.jsonl", motion.Retail, 307}, {"ace.jsonl", motion.ACE, 351}} {
		cases := vectors(t, file.name)
		if len(cases) != file.cases {
			t.Errorf("%s has %d cases, want %d", file.name, len(cases), file.cases)
		}
		for _, c := range cases {
			if mismatch := run(t, c, file.rules); mismatch != nil {
				t.Errorf("%s: %v", file.name, mismatch)
			}
		}
	}
}

func TestEachACECaseNeedsItsQuirk(t *testing.T) {
	var covered motion.Rules
	for _, c := range vectors(t, "ace.jsonl") {
		parts := strings.Split(c.Name, "/")
		if q, err := motion.ParseQuirk(parts[1]); parts[0] == "ace" && err == nil {
			covered = covered.With(q)
			if run(t, c, motion.ACE.Without(q)) == nil {
				t.Errorf("%s passes without %v", c.Name, q)
			}
		}
	}
	if want := motion.ACE.Without(motion.Run800Plateau); covered != want {
		t.Errorf("no case for %v", (covered ^ want).Quirks())
	}
}

func TestMismatchNamesCaseStepAndField(t *testing.T) {
	const walk = `"call":"DoInterpretedMotion","motion":"0x45000005","context":1000000`
	const host, interp = `"ret":"0x0","host":[["Do","0x45000005",1,"0x1EE0F"]]`, `"interp":{"forward":"0x45000005"}`
	const push, velocity = `"pending_push":[[1000000,"0x45000005","0x0"]]`, `"state_velocity":[0,3.12,0]`
	right := strings.Join([]string{host, interp, push, velocity}, ",")
	for field, want := range map[string]string{
		"":                    right,
		"ret":                 strings.Replace(right, `"ret":"0x0",`, "", 1),
		"host.0.3":            strings.Replace(right, "1EE0F", "1EE1F", 1),
		"interp.forward":      strings.Replace(right, interp+",", "", 1),
		"pending_motions.0.0": strings.Replace(right, "1000000", "1000001", 1),
		"state_velocity.1":    strings.Replace(right, "3.12", "3.1201", 1),
		"raw.hold_key":        right + `,"raw":{"hold_key":2}`,
	} {
		c := parse(t, `{"name":"x","steps":[{"call":"set","want":{}},{`+walk+`,"want":{`+want+`}}]}`)[0]
		got := run(t, c, motion.Retail)
		if (got == nil) != (field == "") || got != nil && (got.Case != "x" || got.Step != 1 || got.Field != field) {
			t.Errorf("want a mismatch in %q at step 1, got %v", field, got)
		}
	}
}
