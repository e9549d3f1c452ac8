package e2e

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/cli"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/tape"
)

func TestTheWalkThroughsShowRealOutput(t *testing.T) {
	t.Chdir(testkit.Root(t))
	for name, want := range map[string]int{"report-a-bug": 2, "check-a-client": 1, "give-a-lesson": 1} {
		if got := checkTranscripts(t, string(testkit.Read(t, "docs/"+name+".md"))); got != want {
			t.Errorf("%s has %d transcripts, want %d", name, got, want)
		}
	}
	contains(t, string(testkit.Read(t, "docs/check-a-client.md")), string(testkit.Read(t, "examples/my-client.jsonl")))
	contains(t, string(testkit.Read(t, "docs/give-a-lesson.md")), string(testkit.Read(t, "examples/slide-lesson.motion")))

	_, shown, _ := strings.Cut(string(testkit.Read(t, "docs/report-a-bug.md")), "```markdown\n")
	shown, _, _ = strings.Cut(shown, "```\n")
	run := tape.New(testkit.Scenario(t, string(testkit.Read(t, "examples/sliding.motion"))))
	if whole := report.Bug(run, 150, "https://example.org/", "example.org").Text; shown == "" || !isExcerpt("...\n"+shown+"...\n", whole) {
		t.Errorf("the report is\n%s\nbut the document shows\n%s", whole, shown)
	}
}

func TestTheReadmesAnimationIsWhatTheExportGives(t *testing.T) {
	t.Chdir(testkit.Root(t))
	var out, messages bytes.Buffer
	command := []string{"animate", "examples/tour.motion", "--speed", "0.5"}
	if status := cli.Main(t.Context(), command, strings.NewReader(""), &out, &messages); status != 0 {
		t.Fatalf("the export ends with status %d: %s", status, &messages)
	}
	if *update {
		check(t, os.WriteFile("docs/tour.svg", out.Bytes(), 0o666))
	}
	if !bytes.Equal(testkit.Read(t, "docs/tour.svg"), out.Bytes()) {
		t.Error("docs/tour.svg is not what the export gives; run this test with -update, and look at it")
	}
}

func TestABugLinkOpensOnItsPoint(t *testing.T) {
	link := testkit.Scenario(t, string(testkit.Read(t, "examples/sliding.motion"))).Link("", 0)
	link = strings.TrimSuffix(link, "&t=0")
	for _, view := range []string{"", "&embed"} {
		p := openPage(t, link+view)
		p.resize(390, 664)
		p.shows("#expectation", "At 5.0 s the character moves at 1.56 m/s to the right. Expected: 0 m/s.")
		p.inView("#expectation h2")
		p.await("motionlab.frame().tick == 150")

		p.click("point-try")
		p.shows("#expectation", "Under acdream rules it passes.")
		p.await(`!Object.keys(localStorage).some((key) => key.includes("run-"))`)
		p.click("point-why")
		p.shows("#why", "tick 132 (4.400 s) · the calls that led to this value")
		p.inView(".picked p")

		p.click("point-replay")
		p.await("motionlab.frame().tick < 150")
		p.click("point-go", "point-take-over")
		p.scriptHas("5.033 up turn-right")
	}
}
