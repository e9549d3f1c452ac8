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
	got := report.Bug(tape.New(s), 0, "https://example.org/")
	if !strings.Contains(got, "press and hold forward") {
		t.Errorf("the step at the end is missing from\n%s", got)
	}
	if strings.Contains(got, "release forward") {
		t.Errorf("the line after the end is a step in\n%s", got)
	}
}

func TestAReportOpensAsItsScenarioWhateverItsNoteSays(t *testing.T) {
	s := testkit.Scenario(t, "note rules ace\nnote title Other\nnote 2 halt\n1 down forward")
	got := testkit.Scenario(t, report.Bug(tape.New(s), 0, "https://example.org/"))
	if got.String() != s.String() {
		t.Errorf("got\n%v\nwant\n%v", got, s)
	}
}
