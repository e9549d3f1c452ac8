package scenario_test

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

const clean = `motionlab 1
rules ace -params-dropped
set run-skill 300
set burden 0.5
set stance Magic

0.000 down strafe-right
1.500 do Wave -0.5
1.500 expect interp.sidestep_speed 3.00 within 0.01
2.067 up strafe-right
3.000 end
`

func TestOrdinaryFormsGiveTheSameScenario(t *testing.T) {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16 := "\xFF\xFE" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	for name, text := range map[string]string{
		"clean":               clean,
		"upper case":          strings.ToUpper(clean),
		"tabs and indents":    replace(" ", " \t", "\n", "\n\n   "),
		"CRLF and a BOM":      "\uFEFF" + replace("\n", "\r\n"),
		"CR alone":            replace("\n", "\r"),
		"UTF-16":              utf16,
		"non-breaking spaces": replace(" ", "\u00A0"),
		"Windows-1252":        replace(" ", "\xA0"),
		"typographic dashes":  replace("strafe-", "strafe\u2013", "-0.5", "\u22120.5"),
		"a fence":             "```motion\n" + clean + "```",
		"a fence in prose":    "I saw this:\n\n1. At 2 s it broke\n~~~\n" + clean + "~~~\nThanks!",
		"no first line":       replace("motionlab 1\n", ""),
		"comments":            replace("\n", " # why\n"),
		"units":               replace("1.500 do", "1.5s do", "1.500 expect", "1500ms expect", "3.000 end", "3 s end"),
		"decimal commas":      replace("1.500", "1,5", "0.5", "0,5", "3.00 ", "3,00 "),
		"a half tick":         replace("2.067", "2.05"),
		"an id for a name":    replace("Wave", "0x13000087"),
		"a timed stance":      replace("set stance", "0 set stance"),
		"out of order":        "3.000 end\n2.067 up strafe-right\n" + replace("3.000 end\n", "", "2.067 up strafe-right\n", ""),
	} {
		if s, err := scenario.Parse(text); err != nil || s.String() != clean {
			t.Errorf("%s gives %v, %v", name, s, err)
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\n  1 dwon forward":           `line 2, column 5: unknown event "dwon"; did you mean "down"?`,
		"1 down strafe-rihgt":          `line 1, column 8: unknown control "strafe-rihgt"; did you mean "strafe-right"?`,
		"1 do Wavv":                    `column 6: unknown command "Wavv"; did you mean "Wave"?`,
		"set runskill 3":               `did you mean "run-skill"?`,
		"set terrain platforn":         `did you mean "platforms"?`,
		"rules ace +no-link-stirp":     `column 11: unknown quirk "no-link-stirp"; did you mean "no-link-strip"?`,
		"1 expect interp.sped 3":       `unknown field "interp.sped"`,
		"1 expect position 3":          `"position.x"`,
		"1 expect grounded maybe":      "true or false",
		"down forward":                 "needs a time",
		"1 down":                       "the control is missing",
		"1 down forward now":           `column 16: unexpected "now"`,
		"-1 halt":                      "negative",
		"1.2.3 halt":                   "not a time",
		"1,500ms halt":                 "ambiguous",
		"set stamina 1,000":            "ambiguous",
		"set stamina -1":               "between 0 and",
		"set run-skill 1.5":            "whole number",
		"set burden NaN":               "not a finite number",
		"1 do Wave 1e9":                "between -20 and 20",
		"1 teleport 1e20 0":            "between -10000 and 10000",
		"2 set terrain flat":           "only be set at the start",
		"14401 end":                    "limit of 4 hours",
		"motionlab 2":                  "newer",
		"1 end\n2 expect heading 0":    "line 2, column 1: this expectation comes after the end",
		"1 end\n2 end":                 "already ends",
		"```\n1 halt\n```\n2 tap jump": "outside the code fence",
		"# nothing":                    "empty",

		strings.Repeat("1 halt\n", scenario.MaxEvents+1): "limit of 200000 events",
		strings.Repeat(" ", scenario.MaxBytes+1):         "limit of 8 MB",
	} {
		if _, err := scenario.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %s", text, err, want)
		}
	}
}

func TestDefaultTolerances(t *testing.T) {
	for value, passes := range map[string]bool{"2.4": true, "2.38": true, "2.37": true, "2.36": false, "2.3751": false, "2": false, "2 within 0.4": true} {
		if r := testkit.Scenario(t, "0 expect run_rate "+value).Check()[0]; r.Passed != passes || r.Actual != "2.375" {
			t.Errorf("2.375 against %s: %+v", value, r)
		}
	}
}

func TestNaturalEnd(t *testing.T) {
	for text, want := range map[string]sim.Tick{"title idle": 30, "1 down forward": 180, "1 do Wave": 120, "0 do Wave 0.25": 270, "9 expect heading 0": 270} {
		if got := testkit.Scenario(t, text).LastTick(); got != want {
			t.Errorf("%q ends at tick %d, want %d", text, got, want)
		}
	}
}

func TestTextReadsBack(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		s := randomplay.Everything(rapid.Uint64().Draw(t, "seed"), 30)
		s.Title, s.Note = rapid.String().Draw(t, "title"), rapid.String().Draw(t, "note")+"\n# 0 halt\n```\n"
		back, err := scenario.Parse(s.String())
		if err != nil || !reflect.DeepEqual(back.Script, s.Script) || back.End != s.End || !strings.HasSuffix(back.Note, "# 0 halt\n```") {
			t.Fatalf("%v reads back as %v, %v", s, back, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add("title x\nnote y\ncompare acdream\nset lag 5ms\n1 mark 1 2\n2 expect refusals.0 0x48\n1 server 0x1 2\n3 teleport 1 2")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := scenario.Parse(text)
		if err != nil {
			return
		}
		if back, err := scenario.Parse(s.String()); err != nil || back.String() != s.String() {
			t.Fatalf("%q\nreads back as %q, %v", s, back, err)
		}
		testkit.JSON(t, sim.NewPlayer(s.Script, nil).Seek(200).Frame())
	})
}
