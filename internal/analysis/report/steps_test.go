package report_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/tape"
)

func TestLinesAfterTheEndAreNoSteps(t *testing.T) {
	s := testkit.Scenario(t, "1 down forward\n1 end\n2 up forward")
	got := report.Bug(tape.New(s), 0, "https://example.org/", "example.org").Text
	if !strings.Contains(got, "press and hold forward") {
		t.Errorf("the step at the end is missing from\n%s", got)
	}
	if strings.Contains(got, "release forward") {
		t.Errorf("the line after the end is a step in\n%s", got)
	}
}

func TestAReportOpensAsItsScenarioWhateverItsNoteSays(t *testing.T) {
	s := testkit.Scenario(t, "note rules ace\nnote title Other\nnote 2 halt\n1 down forward")
	got := testkit.Scenario(t, report.Bug(tape.New(s), 0, "https://example.org/", "example.org").Text)
	if got.String() != s.String() {
		t.Errorf("got\n%v\nwant\n%v", got, s)
	}
}

func TestOrdersAndTargetsAreWordedPlainly(t *testing.T) {
	steps := map[string]string{
		"request":                            "press the key that casts or attacks.",
		"server move-to a_b use":             `the server orders a move to a_b, as for using something.`,
		"server move-to 1 2 charge fail 3":   "the server orders a move to (1, 2), as for a charge, with fail 3.",
		"server turn-to guard":               "the server orders a turn to face guard.",
		"server turn-to 90 -stop-completely": "the server orders a turn to a heading of 90°, with -stop-completely.",
		"server Wave 2 as-forward":           "the server orders Wave 2 as the forward command.",
		"server Wave sticky guard":           "the server orders Wave, sticking to guard.",
		"target guard moves 1 -2":            "guard starts to move at 1 m/s east and -2 m/s north.",
		"target guard moves 0 0":             "guard stops.",
		"target guard teleports 5 6":         "guard teleports to (5, 6).",
		"target guard leaves":                "guard leaves the world.",
	}
	for line, step := range steps {
		t.Run(line, func(t *testing.T) {
			s := testkit.Scenario(t, "target guard 3 4\ntarget a_b 0 9\n1 end\n1 "+line)
			got := report.Bug(tape.New(s), 0, "https://example.org/", "example.org").Text
			for _, want := range []string{"1. At 1.00 s, " + step, "- `guard` starts at (3, 4)"} {
				if !strings.Contains(got, want) {
					t.Errorf("no %q in\n%s", want, got)
				}
			}
			if reopened := testkit.Scenario(t, got); reopened.String() != s.String() {
				t.Errorf("the report opens as\n%v\nwant\n%v", reopened, s)
			}
		})
	}
}
