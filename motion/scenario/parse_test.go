package scenario_test

import (
	"fmt"
	"reflect"
	"slices"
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

// toUTF16 encodes ASCII as Windows does: little-endian, with a byte order mark.
func toUTF16(ascii string) string {
	return "\xFF\xFE" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func checkText(t *testing.T, got *scenario.Scenario, want string) {
	t.Helper()
	if got.String() != want {
		t.Errorf("got the scenario\n%v\nwant\n%s", got, want)
	}
}

func TestOrdinaryFormsGiveTheSameScenario(t *testing.T) {
	replace := func(pairs ...string) string {
		return strings.NewReplacer(pairs...).Replace(clean)
	}
	const upLine = "2.067 up strafe-right\n"
	forms := map[string]string{
		"clean":               clean,
		"upper case":          strings.ToUpper(clean),
		"tabs and indents":    replace(" ", " \t", "\n", "\n\n   "),
		"CRLF and a BOM":      "\uFEFF" + replace("\n", "\r\n"),
		"CR alone":            replace("\n", "\r"),
		"UTF-16":              toUTF16(clean),
		"non-breaking spaces": replace(" ", "\u00A0"),
		"Windows' spaces":     replace(" ", "\xA0"),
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
		"out of order":        "3.000 end\n" + upLine + replace("3.000 end\n", "", upLine, ""),
	}
	for name, source := range forms {
		t.Run(name, func(t *testing.T) {
			checkText(t, testkit.Scenario(t, source), clean)
		})
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	faults := map[string]string{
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
		"motionlab 4":                  "newer",
		"1 end\n2 expect heading 0":    "line 2, column 1: this expectation comes after the end",
		"1 end\n2 end":                 "already ends",
		"```\n1 halt\n```\n2 tap jump": "outside the code fence",
		"# nothing":                    "empty",

		strings.Repeat("1 halt\n", scenario.MaxEvents+1): "limit of 200000 events",
		strings.Repeat(" ", scenario.MaxBytes+1):         "limit of 8 MB",
	}
	for source, want := range faults {
		t.Run(fmt.Sprintf("%.40s", source), func(t *testing.T) {
			_, err := scenario.Parse(source)
			checkError(t, err, want)
		})
	}
}

func TestAStrayByteSpoilsOnlyItself(t *testing.T) {
	for name, mark := range map[string]string{"without a byte order mark": "", "with one": "\uFEFF"} {
		t.Run(name, func(t *testing.T) {
			s := testkit.Scenario(t, mark+"title Straße\nnote caf\xE9\n1 do Wave \u22120.5")
			checkText(t, s, "motionlab 1\ntitle Straße\nnote caf\uFFFD\n\n1.000 do Wave -0.5\n")
			want := []string{"line 2 has a byte that is not UTF-8; save the file as UTF-8"}
			if !slices.Equal(s.Warnings, want) {
				t.Errorf("got the warnings %q, want %q", s.Warnings, want)
			}
		})
	}
}

// In Windows-1252, 0xA0 is the no-break space and 0x96 a dash.
func TestAStrayByteBetweenWordsIsAGap(t *testing.T) {
	lines := []string{
		"1\xA0do\xA0Wave\xA00.5",
		"1 do Wave\xA0\xA0-0.5",
		"1 do Wave\xA0 0.5",
		"\xA0\xA01 down \xA0forward\xA0",
		"title\xA0Waving",
		"rules \xA0ace\xA0no-link-strip",
	}
	for _, line := range lines {
		t.Run(line, func(t *testing.T) {
			want := testkit.Scenario(t, strings.ReplaceAll(line, "\xA0", " "))
			checkText(t, testkit.Scenario(t, line), want.String())
		})
	}
}

func TestAStrayByteThatMayBeAMinusSignIsAnError(t *testing.T) {
	lines := []string{
		"1 do Wave \x960.5",
		"1 do Wave \x96.5",
		"1\xA0do\xA0Wave\xA0\x960.5",
		"1 teleport 3 \x964",
		"1 mark \x963 4",
		"1 expect position.x=\x963",
		"set burden \x961",
		"rules ace \x96params-dropped",
		"rules ace,\x96params-dropped",
	}
	for _, line := range lines {
		t.Run(line, func(t *testing.T) {
			_, err := scenario.Parse(line)
			checkError(t, err, "may have been a minus sign")
		})
	}
}

func TestDefaultTolerances(t *testing.T) {
	passes := map[string]bool{
		"2.4":          true,
		"2.38":         true,
		"2.37":         true,
		"2.36":         false,
		"2.3751":       false,
		"2":            false,
		"2 within 0.4": true,
	}
	for value, want := range passes {
		t.Run(value, func(t *testing.T) {
			result := testkit.Scenario(t, "0 expect run_rate "+value).Check()[0]
			if result.Actual != "2.375" {
				t.Fatalf("the run rate is %s, want 2.375", result.Actual)
			}
			if result.Passed != want {
				t.Errorf("passed is %t, want %t", result.Passed, want)
			}
		})
	}
}

func TestNaturalEnd(t *testing.T) {
	lastTicks := map[string]sim.Tick{
		"title idle":         30,
		"1 down forward":     180,
		"1 do Wave":          120,
		"0 do Wave 0.25":     270,
		"9 expect heading 0": 270,
	}
	for source, want := range lastTicks {
		t.Run(source, func(t *testing.T) {
			if got := testkit.Scenario(t, source).LastTick(); got != want {
				t.Errorf("it ends at tick %d, want %d", got, want)
			}
		})
	}
}

func TestTextReadsBack(t *testing.T) {
	const awkwardLines = "# 0 halt\n```"
	testkit.Property(t, func(t *rapid.T) {
		s := randomplay.Everything(rapid.Uint64().Draw(t, "seed"), 30)
		s.Title = rapid.String().Draw(t, "title")
		s.Note = rapid.String().Draw(t, "note") + "\n" + awkwardLines + "\n"

		back, err := scenario.Parse(s.String())
		if err != nil {
			t.Fatalf("%v in\n%v", err, s)
		}
		if !reflect.DeepEqual(back.Script, s.Script) {
			t.Errorf("got the script %v, want %v", back.Script, s.Script)
		}
		if back.End != s.End {
			t.Errorf("got the end %d, want %d", back.End, s.End)
		}
		if !strings.HasSuffix(back.Note, awkwardLines) {
			t.Errorf("got the note %q, want it to end with %q", back.Note, awkwardLines)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add("title x\nnote y\ncompare acdream\nset lag 5ms")
	f.Add("1 mark 1 2\n2 expect refusals.0 0x48\n1 server 0x1 2\n3 teleport 1 2")
	f.Add("title\xA0\xA0x\n1 do Wave\xA02")
	f.Fuzz(func(t *testing.T, source string) {
		s, err := scenario.Parse(source)
		if err != nil {
			return
		}
		checkText(t, testkit.Scenario(t, s.String()), s.String())
		testkit.JSON(t, sim.NewPlayer(s.Script, nil).Seek(200).Frame()) // fails on a NaN
	})
}

func TestALessonSurvivesInTextAndLinks(t *testing.T) {
	const typed = "#:step 0 stage It has a # in it. \r\n0 down forward #: no lesson\r\n# nor this\r\n#:\r\n\t#: try Run.\r\n"
	const want = "step 0 stage It has a # in it.\ntry Run."
	s, err := scenario.Parse(typed)
	if err != nil {
		t.Fatal(err)
	}
	link := s.Link("", 0)
	if !strings.HasPrefix(link, "#s=1.") {
		t.Errorf("the link is %s, want one in format 1, which every release opens", link)
	}
	for name, source := range map[string]string{"typed text": typed, "canonical text": s.String(), "link": link} {
		opened, err := scenario.Open(source)
		if err != nil {
			t.Fatalf("the %s: %v", name, err)
		}
		if opened.Lesson != want {
			t.Errorf("the lesson in the %s is %q, want %q", name, opened.Lesson, want)
		}
	}
}

func TestALessonCannotBreakOutOfItsLines(t *testing.T) {
	s := &scenario.Scenario{Lesson: "step 0 stage a\r0 down jump\n0 down forward\u20280 do Wave"}
	again, err := scenario.Parse(s.String())
	if err != nil {
		t.Fatal(err)
	}
	if len(again.Events) > 0 {
		t.Errorf("its text has the events %v", again.Events)
	}
}

func TestACommaThatMaySeparateThousandsGetsAWarning(t *testing.T) {
	for source, want := range map[string]string{
		"0 teleport 1,000 0":                     `line 1: the comma in "1,000" is read as a decimal point`,
		"0,5 halt\n1 place 0 -2,500 0":           `line 2: the comma in "-2,500"`,
		"target guard 3 1,200":                   `write "1.200" or "1200"`,
		"1 expect position.y 1,234":              `"1,234"`,
		"```1 mark 1,000 0\n```":                 `"1,000"`,
		"0.5 down forward\n1,500 up forward":     `line 2: the comma in "1,500"`,
		"1,500s up forward":                      `"1,500s"`,
		"1,500 up forward\n0,5 down forward":     "",
		"0,000 down forward\n1,500 up forward":   "",
		"1,500 down forward\n20,500 up forward":  "", // 20500 s is past the limit
		"0 teleport 1,00 0,500":                  "",
		"0 teleport 1.000 1000,000":              "",
		"set run-rate 1,250\n0 do Wave 1,500":    "", // neither can be over a thousand
		"title 1,000 taps\n0 halt # after 1,000": "",
	} {
		got := strings.Join(testkit.Scenario(t, source).Warnings, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q gives the warnings %q, want %q", source, got, want)
		}
	}
	if x := testkit.Scenario(t, "0 teleport 1,000 0").Events[0].X; x != 1 {
		t.Errorf("x is %v, want 1, as in every release", x)
	}
}
