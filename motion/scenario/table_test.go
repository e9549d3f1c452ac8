package scenario_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/table"
)

// otherTable stands in for one from a game file. It has no link out of a run, which the built-in table has.
func otherTable(t *testing.T) *table.Table {
	t.Helper()
	other, err := table.Parse(0x09000008, `default NonCombat
		rest NonCombat Ready
		cycle NonCombat Ready 10@30
		cycle NonCombat RunForward 3@30/0,0.1/0.02,0.3/-0.02,0.2
		link NonCombat Ready RunForward 5@30/0,0.2
		link NonCombat Ready Wave 7@30`)
	if err != nil {
		t.Fatal(err)
	}
	return other
}

func allFrames(t *testing.T, s *scenario.Scenario) string {
	t.Helper()
	var all strings.Builder
	for frame := range s.Frames {
		all.WriteString(testkit.JSON(t, frame))
	}
	return all.String()
}

func TestALinkCarriesWhatItUsedAndWhatItDidNotFind(t *testing.T) {
	s := testkit.Scenario(t, "set observer on\n0 down forward\n1 up forward\n2 do Cheer\n3 end")
	s.Table = otherTable(t)
	opened, err := scenario.ParseLink(s.Link("", 0))
	if err != nil {
		t.Fatal(err)
	}
	if opened.Changed || allFrames(t, opened.Scenario) != allFrames(t, s) {
		t.Error("the link gives other frames")
	}

	text := opened.String()
	for _, want := range []string{"motionlab 2\n", "set table 0x09000008\n", "table link NonCombat RunForward Ready none\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	if strings.Contains(text, "Wave") {
		t.Errorf("it carries an entry that it never used:\n%s", text)
	}

	usage, _ := scenario.Options{}.TableUsage(opened.Scenario)
	if use, ok := usage.FirstBuiltIn(); ok {
		t.Errorf("the built-in table takes over at %+v", use)
	}
	usage, _ = scenario.Options{}.TableUsage(testkit.Scenario(t, text+"2.5 do Wave"))
	if use, _ := usage.FirstBuiltIn(); use.Tick != 75 || use.Key.String() != "link NonCombat Ready Wave" {
		t.Errorf("playing on, the built-in table takes over at %+v, want the wave at tick 75", use)
	}
}

func TestOnlyWhatOlderReleasesLackMakesFormatTwo(t *testing.T) {
	cases := map[string]string{
		"set stance Magic\n0 do Laugh": "motionlab 1",
		"set stance swordcombat":       "motionlab 2",
		"SET TABLE 9000001":            "motionlab 2",
	}
	for source, want := range cases {
		if got := testkit.Scenario(t, source).String(); !strings.HasPrefix(got, want) {
			t.Errorf("%q is written as\n%s", source, got)
		}
	}
}

func TestFaultsInTableLinesArePlaced(t *testing.T) {
	cases := map[string]string{
		"title x\ntable link NonCombat Ready Wav 1@1": `line 2, column 1: unknown command "Wav"`,
		"set table 5": "line 1, column 11: \"5\" is not the id of a motion table",
		"set table 0x09000002\ntable of 0x09000001": "delete them to play table 0x09000002",
		"1 set table 0x09000001":                    "only be set on a line that has no time",
		"table default SlingCombat\n1 end":          "line 1, column 1: table 0x09000001 has no cycle in which to rest",
	}
	for source, want := range cases {
		_, err := scenario.Parse(source)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: the error is %v, want one with %q", source, err, want)
		}
	}
}
