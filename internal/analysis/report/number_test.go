package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
)

var longFraction = regexp.MustCompile(`\d\.\d{5,}`)

func TestAResultIsRoundedButAFailureNeverLooksAPass(t *testing.T) {
	cases := []struct {
		expected, within, actual string
		passed                   bool
		want                     string
	}{
		{"1", "", "0.033333335", false, "0.033"},
		{"0.03", "", "0.033333335", true, "0.033"},
		{"7.903226", "", "7.903226", true, "7.903226"},
		{"3", "", "3.0001234", false, "3.0001"},
		{"3", "0.5", "3.5000412", false, "3.50004"},
		{"0100", "", "0010", false, "0010"},
		{"absent", "", "1.23456", false, "1.235"},
	}
	for _, c := range cases {
		expect := scenario.Expect{Value: c.expected, Within: c.within}
		r := scenario.Result{Expect: expect, Actual: c.actual, Passed: c.passed}
		if got := Actual(r); got != c.want {
			t.Errorf("%s, where %s was expected: got %s, want %s", c.actual, expected(r.Expect), got, c.want)
		}
	}
}

func TestDifferencesAreRounded(t *testing.T) {
	const events = "0 down forward\n0.2 down jump\n0.4 up jump\n2 end"
	ours := testkit.Scenario(t, events)
	theirs := testkit.Scenario(t, "rules retail +charge-double-rate\n"+events)
	differ := compare.NewDiffer(ours.Script, theirs.Script)
	if err := differ.Advance(ours.End, nil); err != nil {
		t.Fatal(err)
	}

	var all string
	for _, d := range differ.Differences() {
		all += Difference(d) + "\n"
	}
	for _, want := range []string{"jump_charge is 0.033 against 0.067", "(Jump) extent is 0.2 against 0.4"} {
		if !strings.Contains(all, want) {
			t.Errorf("want %q in\n%s", want, all)
		}
	}
	if long := longFraction.FindString(all); long != "" {
		t.Errorf("%s is not rounded in\n%s", long, all)
	}
}

func TestABugReportsFiguresAreRoundedAndUnescaped(t *testing.T) {
	s := testkit.Scenario(t, `set run-skill 123
0 teleport 1.2345678 0
0 down forward
0 down strafe-left
1 expect position.y 8.25
2 end`)
	prose, _, _ := strings.Cut(Bug(tape.New(s), 30, "https://example.org/", "example.org").Text, "### Scenario")
	if !strings.Contains(prose, "| 8.25 |") || strings.Contains(prose, `\`) {
		t.Errorf("want 8.25, and no backslash, in\n%s", prose)
	}
	if long := longFraction.FindString(prose); long != "" {
		t.Errorf("%s is not rounded in\n%s", long, prose)
	}
}
