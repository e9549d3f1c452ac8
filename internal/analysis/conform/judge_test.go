package conform_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/conform"
	"github.com/acmotion/motionlab/internal/testkit"
)

// walked is the right answer to walk.
const walked = `{"steps":[{"ret":null,"host":[]},{"ret":"0x0","host":[["Do","0x45000005",1,"0x1EE0F"]],` +
	`"raw":{"hold_key":1,"actions":[]},"interp":{"style":"0x8000003D"},"standing_longjump":false,` +
	`"pending_motions":[[1000000,"0x45000005","0x0"]],"state_velocity":[0,3.12,0]}]}`

func judged(t *testing.T, line string, ignored ...string) conform.Result {
	t.Helper()
	var judge conform.Judge
	for _, name := range ignored {
		if err := judge.Ignore(name); err != nil {
			t.Fatal(err)
		}
	}
	c := parse(t, walk)[0]
	answer, err := c.ReadAnswer([]byte(line))
	if err != nil {
		t.Fatal(err)
	}
	return judge.Judge(c, answer)
}

func TestAnswersAreJudgedByTheirMeaning(t *testing.T) {
	for _, test := range []struct{ old, written, ignored, field string }{
		{old: `"0x1EE0F"`, written: `"0X1ee0f"`},
		{old: `"0x1EE0F"`, written: `126479`},
		{old: `"0x8000003D"`, written: `"noncombat"`},
		{old: `"0x8000003D"`, written: `2147483709`},
		{old: `"0x8000003D"`, written: `-2147483587`},
		{old: `"0x8000003D"`, written: `"2147483709"`},
		{old: `"0x8000003D"`, written: `"-2147483587"`},
		{old: `"0x8000003D"`, written: `"8000003D"`},
		{old: `"0x45000005"`, written: `"45000005"`},
		{old: `"0x8000003D"`, written: `"NON_COMBAT"`},
		{old: `"0x8000003D"`, written: `"MotionCommand.NonCombat"`},
		{old: `"hold_key":1`, written: `"hold_key":"HoldKey::None"`},
		{old: `"hold_key":1`, written: `"hold_key":"None"`},
		{old: `"actions":[]`, written: `"actions":null`},
		{old: `false`, written: `0`},
		{old: `3.12`, written: `3.119999885559082`},
		{old: `"0x1EE0F"`, written: `0`, ignored: "host.flags"},
		{old: `1000000`, written: `0`, ignored: "pending_motions.context"},
		{old: `"hold_key":1`, written: `"hold_key":2`, ignored: "raw"},
		{old: `"host":[]`, written: `"host":["cancel_moveto"]`, ignored: "host.cancel_moveto"},

		{old: `"0x1EE0F"`, written: `0`, field: "host.0.3"},
		{old: `,1,"0x1EE0F"`, written: `,2,0`, ignored: "host.flags", field: "host.0.2"},
		{old: `"Do"`, written: `"Stop"`, field: "host.0.0"},
		{old: `"Do"`, written: `"Start"`, field: "host.0"},
		{old: `[["Do","0x45000005",1,"0x1EE0F"]]`, written: `null`, field: "host"},
		{old: `"ret":"0x0"`, written: `"ret":null`, field: "ret"},
		{old: `"ret":"0x0"`, written: `"ret":0.5`, field: "ret"},
		{old: `"ret":null`, written: `"ret":0`, field: "ret"},
		{old: `3.12`, written: `NaN`, field: "state_velocity.1"},
		{old: `3.12`, written: `null`, field: "state_velocity.1"},
		{old: `[0,3.12,0]`, written: `[0,3.12]`, field: "state_velocity"},
		{old: `"0x8000003D"`, written: `"6442451005"`, field: "interp.style"}, // the right id plus 1<<32
		{old: `"0x8000003D"`, written: `"Sneaking"`, field: "interp.style"},
	} {
		t.Run(test.written+" "+test.ignored, func(t *testing.T) {
			if !strings.Contains(walked, test.old) {
				t.Fatalf("the answer has no %s", test.old)
			}
			result := judged(t, strings.Replace(walked, test.old, test.written, 1), strings.Fields(test.ignored)...)
			field := ""
			if result.Mismatch != nil {
				field = result.Mismatch.Field
			}
			if field != test.field || result.Skipped {
				t.Errorf("got the mismatch %v and skipped %v, want a mismatch in %q", result.Mismatch, result.Skipped, test.field)
			}
		})
	}
}

func TestWhatIsLeftOutIsCounted(t *testing.T) {
	result := judged(t, `{"steps":[{},{"host":[["Do","WalkForward",1]],"raw":{"style":"NonCombat"}}]}`)
	if result.Mismatch != nil {
		t.Error(result.Mismatch)
	}
	for field, want := range map[string]int{"ret": 1, "host": 0, "host.flags": 1, "raw.style": 1, "raw.turn": 2} {
		if got := result.LeftOut[field]; got != want {
			t.Errorf("%s is left out of %d steps, want %d", field, got, want)
		}
	}
}

// judgeWithMistake answers as retail does, but with a pattern replaced in each step's want.
func judgeWithMistake(t *testing.T, replacements ...string) []conform.Group {
	t.Helper()
	var judge conform.Judge
	var results []conform.Result
	for line := range strings.Lines(string(testkit.Read(t, "testdata/conformance/retail.jsonl"))) {
		var written struct {
			Steps []struct{ Want map[string]json.RawMessage }
		}
		if err := json.Unmarshal([]byte(line), &written); err != nil {
			t.Fatal(err)
		}
		var steps []string
		for _, s := range written.Steps {
			delete(s.Want, "pending_push") // only a vector has these
			delete(s.Want, "pending_pop")
			want, err := json.Marshal(s.Want)
			if err != nil {
				t.Fatal(err)
			}
			steps = append(steps, string(want))
		}
		c := parse(t, line)[0]
		answer, err := c.ReadAnswer([]byte(strings.NewReplacer(replacements...).Replace(`{"steps":[` + strings.Join(steps, ",") + `]}`)))
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, judge.Judge(c, answer))
	}
	return judge.Groups(results, everyCase)
}

func TestOneMistakeIsOneGroup(t *testing.T) {
	flush := []string{`,["CheckForCompletedMotions"]`, ``}
	unstick := []string{`["unstick_from_object"]`, `["cancel_moveto"]`}
	for _, test := range []struct {
		name         string
		replacements []string
		functions    []string
	}{
		{"no flush", flush, []string{"PerformMovement"}},
		{"another call for unsticking", unstick, []string{"MotionDone"}},
		{"the backwards factor", []string{`"0x45000005",-0.65,`, `"0x45000005",-0.5,`}, []string{"adjust_motion"}},
		{"two mistakes", slices.Concat(unstick, flush), []string{"PerformMovement", "MotionDone"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var functions []string
			for _, g := range judgeWithMistake(t, test.replacements...) {
				functions = append(functions, g.Function)
				if g.Quirk != nil {
					t.Errorf("%v is named, which does not give these answers", g.Quirk.Name)
				}
			}
			if diff := cmp.Diff(test.functions, functions); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTheManualNamesEveryCall(t *testing.T) {
	manual := string(testkit.Read(t, "docs/vectors.md"))
	for file, want := range map[string]int{"conformance/retail.jsonl": 37, "move-to/move-to.jsonl": 8} {
		calls := map[string]bool{}
		for _, match := range regexp.MustCompile(`"call":"(\w+)"`).FindAllSubmatch(testkit.Read(t, "testdata/"+file), -1) {
			calls[string(match[1])] = true
		}
		if len(calls) != want {
			t.Errorf("%s has %d calls, want %d", file, len(calls), want)
		}
		for call := range calls {
			if !regexp.MustCompile("(?m)^\\|[^|]*`" + call + "`").MatchString(manual) {
				t.Errorf("no row of the manual is for %s", call)
			}
		}
	}
}

func TestTheManualsExchangeIsRight(t *testing.T) {
	_, block, _ := strings.Cut(string(testkit.Read(t, "docs/vectors.md")), "```json\n")
	lines := strings.Split(block, "\n")
	c := parse(t, strings.Replace(walk, `{"call":"set","contact":true,"want":{}},`, ``, 1))[0]
	question := strings.NewReplacer(`"x"`, `"walk"`, `,"context":1000000`, ``, "\n", "").Replace(string(c.Question()))
	if question != lines[0] {
		t.Errorf("the question is %s, but the manual has %s", question, lines[0])
	}
	answer, err := c.ReadAnswer([]byte(lines[1]))
	if result := new(conform.Judge).Judge(c, answer); err != nil || result.Mismatch != nil || result.Compared != 3 {
		t.Errorf("got the error %v and the mismatch %v, from %d values", err, result.Mismatch, result.Compared)
	}
}

// groupsMatchVerdict reports whether a line is refused, or else is in a group exactly when it fails.
func groupsMatchVerdict(c *conform.Case, line []byte) bool {
	answer, err := c.ReadAnswer(line)
	if err != nil {
		return true
	}
	var judge conform.Judge
	result := judge.Judge(c, answer)
	return (len(judge.Groups([]conform.Result{result}, everyCase)) == 1) == (result.Mismatch != nil)
}

func TestDamagedAnswersAreRefusedOrJudged(t *testing.T) {
	c := parse(t, walk)[0]
	tokens := regexp.MustCompile(`"[^"]*"|[\w.]+|\[[^][]*\]`).FindAllStringIndex(walked, -1)
	others := []string{`null`, `[]`, `{}`, `[[]]`, `["Do"]`, `[["x"]]`, `"move"`, `-1`, `1e99`, `true`, `[1,2,3]`, ``}
	testkit.Property(t, func(t *rapid.T) {
		at := rapid.SampledFrom(tokens).Draw(t, "token")
		line := walked[:at[0]] + rapid.SampledFrom(others).Draw(t, "other") + walked[at[1]:]
		if !groupsMatchVerdict(c, []byte(line)) {
			t.Errorf("the groups disagree with the verdict on %s", line)
		}
	})
}

func FuzzAnswer(f *testing.F) {
	c := parse(f, walk)[0]
	f.Add([]byte(walked))
	f.Fuzz(func(t *testing.T, line []byte) {
		if !groupsMatchVerdict(c, line) {
			t.Error("the groups disagree with the verdict")
		}
	})
}
