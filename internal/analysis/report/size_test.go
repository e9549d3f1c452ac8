package report_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/tape"
)

// teleports is some lines that do not compress well.
func teleports(count int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, "%.1f teleport %.2f %.2f\n", float64(i/4)/10, 900*random.Float64(), 900*random.Float64())
	}
	return lines.String()
}

func TestAReportFitsInACommentAndSaysIfItHoldsTheRun(t *testing.T) {
	otherLink := testkit.Scenario(t, "0 down backward").Link("https://example.org/", 0)
	for name, c := range map[string]struct {
		source   string
		holdsRun bool
		says     string
	}{
		"short":              {teleports(10), true, "### Scenario"},
		"only the link fits": {teleports(3000), true, "Only the link"},
		"with little prose":  {teleports(5500) + strings.Repeat("note The same line, again and again.\n", 300), true, "left out._\n\n### Character"},
		"another link":       {"title " + otherLink + "\nnote " + otherLink + "\nnote rules ace\n" + teleports(3000), true, "Only the link"},
		"nothing fits":       {teleports(9000), false, "does not hold the run"},
		"a long title":       {"title " + strings.Repeat("*😀", 40000), true, "…"},
		"a long note":        {strings.Repeat("note <a>\n", 20000), true, "left out"},
		"long values":        {strings.Repeat("0 expect run_rate 1."+strings.Repeat("0", 900)+"\n", 100), true, "FAIL"},
		"many refusals":      {"0 server Dead\n" + strings.Repeat("0 server SlashHigh\n", 900), true, "left out"},
	} {
		t.Run(name, func(t *testing.T) {
			s := testkit.Scenario(t, c.source)
			bug := report.Bug(tape.New(s), 0, s.Link("http://localhost:8080/", 0), "localhost")
			posted := strings.ReplaceAll(bug.Text, "\n", "\r\n")
			if length := len(utf16.Encode([]rune(posted))); length > 65536 {
				t.Errorf("it has %d characters", length)
			}
			if bug.HoldsRun != c.holdsRun || !strings.Contains(bug.Text, c.says) {
				t.Fatalf("HoldsRun is %t; want %t and %q in\n%.3000s", bug.HoldsRun, c.holdsRun, c.says, bug.Text)
			}
			opened, err := course.OpenWith(posted, scenario.Options{})
			if (err == nil) != c.holdsRun || c.holdsRun && opened.String() != s.String() {
				t.Errorf("it does not read back as it says: %v", err)
			}
		})
	}
}

func TestAReportWithAVeryLongLinkKeepsTheScenario(t *testing.T) {
	s := testkit.Scenario(t, "0 down forward")
	bug := report.Bug(tape.New(s), 0, s.Link("https://example.org/"+strings.Repeat("a", 70000), 0), "example.org")
	if len(bug.Text) > 65536 || testkit.Scenario(t, bug.Text).String() != s.String() {
		t.Errorf("got %.3000s", bug.Text)
	}
}
