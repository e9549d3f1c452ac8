package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// logOf is the log of a client that plays a scenario under some rules, with its events.
func logOf(t *testing.T, source string) string {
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
	log := logOf(t, "rules retail +turn-half-pi; 0.5 down turn-left; 5 end")
	u.OpenFile("mine.jsonl", len(log), strings.NewReader(log))
	u.settle()
	wantEqual(t, "the tab", u.Layout.Tab(), workspace.DiffTab)
	wantEqual(t, "whether there is a ghost", u.diagnosis().HasPositions, true)
	wantContains(t, "the diagnosis", strings.Join(report.Diagnosis(u.diagnosis().Report), " "), "turn-half-pi")
}

func TestLinesThatArriveDuringACheckAreCheckedToo(t *testing.T) {
	u := newUser(t)
	log := logOf(t, "rules retail +turn-half-pi; 20 down turn-left; 25 end")
	half := len(log)/2 + strings.Index(log[len(log)/2:], "\n") + 1
	u.ReceiveFeed(workspace.FeedLines{IsFirst: true, Lines: log[:half]})
	u.Sync()
	u.browser.Turn()
	u.ReceiveFeed(workspace.FeedLines{IsLast: true, Lines: log[half:]})
	u.settle()
	u.wantRun("title Live feed; 20 down turn-left; 25 end")
	wantEqual(t, "whether more is expected", u.diagnosis().IsGrowing, false)
	wantContains(t, "the diagnosis", strings.Join(report.Diagnosis(u.diagnosis().Report), " "), "turn-half-pi")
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

func (u *user) diagnosis() workspace.Diagnosis {
	u.t.Helper()
	diagnosis, isOpen := u.Feed.Diagnosis()
	if !isOpen {
		u.t.Fatal("no log is open")
	}
	return diagnosis
}

func TestAFeedIsOnlyOfferedOverARun(t *testing.T) {
	u := newUser(t)
	mine := u.play()
	fed := workspace.FeedLines{IsFirst: true, IsLast: true, Lines: logOf(t, "0 down backward; 1 end")}
	u.ReceiveFeed(fed)
	u.reload()
	u.ReceiveFeed(fed) // the server sends it again
	u.settle()
	wantEqual(t, "the run", u.script(), mine)
	wantEqual(t, "whether the feed is offered", u.Feed.IsOffered(), true)

	u.WatchFeed()
	u.settle()
	u.wantRun("title Live feed; 0 down backward; 1 end")
	wantEqual(t, "the number of kept runs", len(u.keptRuns()), 1)
}

func TestAVerdictShowsOnlyBesideItsInput(t *testing.T) {
	u := newUser(t)
	u.ReceiveFeed(workspace.FeedLines{IsFirst: true, IsLast: true, Lines: logOf(t, "0 down backward; 1 end")})
	u.settle()
	u.Timeline.AddPress(sim.Jump)
	_, isShown := u.Feed.Diagnosis()
	wantEqual(t, "whether it shows after an edit", isShown, false)
	u.Deck.Undo()
	_, isShown = u.Feed.Diagnosis()
	wantEqual(t, "whether it shows once that is undone", isShown, true)
	u.NewRun()
	_, isShown = u.Feed.Diagnosis()
	wantEqual(t, "whether it shows in another run", isShown, false)
}

const aJump = `{"tick":30,"event":"tap jump"}`

func TestAFeedThatIsLeftBehindIsOfferedAgain(t *testing.T) {
	u := newUser(t)
	u.ReceiveFeed(workspace.FeedLines{IsFirst: true, Lines: aJump})
	u.settle()
	u.Deck.SetTitle("Mine now")
	u.ReceiveFeed(workspace.FeedLines{Lines: `{"tick":90,"event":"tap jump"}`})
	u.settle()
	wantEqual(t, "whether the run is behind", u.Feed.IsBehind(), true)
	wantEqual(t, "whether the feed is offered", u.Feed.IsOffered(), true)
}

func TestAFeedWaitsWhileTheUserTypes(t *testing.T) {
	u := newUser(t)
	u.Layout.SetTyping(true)
	u.ReceiveFeed(workspace.FeedLines{IsFirst: true, Lines: aJump})
	wantEqual(t, "whether the feed is only offered", u.Feed.IsOffered(), true)
}

func TestAReloadSaysThatTheLogHasGone(t *testing.T) {
	u := newUser(t)
	u.ReceiveFeed(workspace.FeedLines{IsFirst: true, IsLast: true, Lines: aJump})
	u.settle()
	u.reload()
	u.wantNotice("log is not kept")
}
