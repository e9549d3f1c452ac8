package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// clientLog is the log of a client that plays a scenario under some rules, with its events.
func clientLog(t *testing.T, source string) string {
	t.Helper()
	s := testkit.Scenario(t, lines(source))
	var log strings.Builder
	for _, e := range s.Events {
		fmt.Fprintf(&log, "{\"tick\":%d,\"event\":%q}\n", e.Tick, e)
	}
	if err := export.JSONLines(&log, s, nil); err != nil {
		t.Fatal(err)
	}
	return log.String()
}

func TestALogIsCheckedAgainstRetail(t *testing.T) {
	u := newUser(t)
	log := clientLog(t, "rules retail +turn-half-pi; 0.5 down turn-left; 5 end")
	u.OpenFile("mine.jsonl", len(log), strings.NewReader(log))
	u.settle()
	wantEqual(t, "the tab", u.Layout.Tab(), workspace.DiffTab)
	wantEqual(t, "whether there is a ghost", u.Feed.HasPositions(), true)
	wantContains(t, "the diagnosis", strings.Join(report.Diagnosis(u.Feed.Report()), " "), "turn-half-pi")
}

func TestLinesThatArriveDuringACheckAreCheckedToo(t *testing.T) {
	u := newUser(t)
	log := clientLog(t, "rules retail +turn-half-pi; 20 down turn-left; 25 end")
	half := len(log)/2 + strings.Index(log[len(log)/2:], "\n") + 1
	u.ReceiveFeed(workspace.FeedLines{IsFirst: true, Lines: log[:half]})
	u.browser.Turn()
	u.ReceiveFeed(workspace.FeedLines{IsLast: true, Lines: log[half:]})
	u.settle()
	u.wantRun("title Live feed; 20 down turn-left; 25 end")
	wantEqual(t, "whether more is expected", u.Feed.Live(), false)
	wantContains(t, "the diagnosis", strings.Join(report.Diagnosis(u.Feed.Report()), " "), "turn-half-pi")
}

func TestAFileBeyondTheLimitIsRefusedUnread(t *testing.T) {
	u := newUser(t)
	u.OpenFile("huge.motion", scenario.MaxBytes+1, strings.NewReader("1 end"))
	u.settle()
	u.wantNotice("larger than the limit")
	u.wantRun("0 end")
}

func TestAStrayByteInAFileIsAWarning(t *testing.T) {
	files := map[string]string{
		"a scenario": "0 down forward\n# caf\xE9\n",
		"a log":      "{\"tick\":0,\"event\":\"down forward\"}\n{\"tick\":1,\"heading\":0,\"place\":\"caf\xE9\"}\n",
	}
	for name, content := range files {
		u := newUser(t)
		u.OpenFile(name, len(content), strings.NewReader(content))
		u.settle()
		u.wantNotice("ine 2")
		wantContains(t, "the run from "+name, u.run(), "down forward")
	}
}
