package workspace_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/cli"
	"github.com/acmotion/motionlab/internal/format/export"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// logOf is the log of a client that plays a scenario under some rules, with its events.
func logOf(t *testing.T, source string) string {
	t.Helper()
	s := testkit.Scenario(t, lines(source))
	var log strings.Builder
	for _, e := range s.Events {
		fmt.Fprintf(&log, "{\"tick\":%d,\"event\":%q}\n", e.Tick, e)
	}
	if err := export.JSONLines(&log, s, export.MaxInFile, nil); err != nil {
		t.Fatal(err)
	}
	return log.String()
}

func TestALogIsCheckedAgainstRetail(t *testing.T) {
	u := newUser(t)
	log := logOf(t, "rules retail +turn-half-pi; 0.5 down turn-left; 5 end")
	u.OpenFile("mine.jsonl", len(log), strings.NewReader(log))
	u.settle()
	wantEqual(t, "whether there is a ghost", u.diagnosis().HasPositions, true)
	wantContains(t, "the diagnosis", u.verdict(), "turn-half-pi")
}

func TestLinesThatArriveDuringACheckAreCheckedToo(t *testing.T) {
	u := newUser(t)
	log := logOf(t, "rules retail +turn-half-pi; 20 down turn-left; 25 end")
	half := len(log)/2 + strings.Index(log[len(log)/2:], "\n") + 1
	u.Feed.Receive(files.FeedLines{IsFirst: true, Lines: log[:half]})
	u.Sync()
	u.browser.Turn()
	u.Feed.Receive(files.FeedLines{IsLast: true, Lines: log[half:]})
	u.settle()
	u.wantRun("title Live feed; 20 down turn-left; 25 end")
	wantEqual(t, "whether more is expected", u.diagnosis().IsGrowing, false)
	wantContains(t, "the diagnosis", u.verdict(), "turn-half-pi")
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

func (u *user) diagnosis() files.Diagnosis {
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
	fed := files.FeedLines{IsFirst: true, IsLast: true, Lines: logOf(t, "0 down backward; 1 end")}
	u.Feed.Receive(fed)
	u.reload()
	u.Feed.Receive(fed) // the server sends it again
	u.settle()
	wantEqual(t, "the run", u.script(), mine)
	wantEqual(t, "whether the feed is offered", u.Feed.IsOffered(), true)

	u.Feed.Watch()
	u.settle()
	u.wantRun("title Live feed; 0 down backward; 1 end")
	wantEqual(t, "the number of kept runs", len(u.keptRuns()), 1)
}

func TestAVerdictShowsOnlyBesideItsInput(t *testing.T) {
	u := newUser(t)
	u.Feed.Receive(files.FeedLines{IsFirst: true, IsLast: true, Lines: logOf(t, "0 down backward; 1 end")})
	u.settle()
	u.Timeline.AddPress(sim.Jump)
	_, isShown := u.Feed.Diagnosis()
	wantEqual(t, "whether it shows after an edit", isShown, false)
	u.Deck.Undo()
	_, isShown = u.Feed.Diagnosis()
	wantEqual(t, "whether it shows once that is undone", isShown, true)
	u.Opener.NewRun()
	_, isShown = u.Feed.Diagnosis()
	wantEqual(t, "whether it shows in another run", isShown, false)
}

const aJump = `{"tick":30,"event":"tap jump"}`

func TestAFeedThatIsLeftBehindIsOfferedAgain(t *testing.T) {
	u := newUser(t)
	u.Feed.Receive(files.FeedLines{IsFirst: true, Lines: aJump})
	u.settle()
	u.Deck.SetTitle("Mine now")
	u.Feed.Receive(files.FeedLines{Lines: `{"tick":90,"event":"tap jump"}`})
	u.settle()
	wantEqual(t, "whether the run is behind", u.Feed.IsBehind(), true)
	wantEqual(t, "whether the feed is offered", u.Feed.IsOffered(), true)
}

func TestAFeedWaitsWhileTheUserTypes(t *testing.T) {
	u := newUser(t)
	u.Layout.SetTyping(true)
	u.Feed.Receive(files.FeedLines{IsFirst: true, Lines: aJump})
	wantEqual(t, "whether the feed is only offered", u.Feed.IsOffered(), true)
}

func TestAReloadSaysThatTheLogHasGone(t *testing.T) {
	u := newUser(t)
	u.Feed.Receive(files.FeedLines{IsFirst: true, Lines: "{"})
	u.settle()
	u.reload()
	u.wantNotice("log is not kept")
}

func TestAVerdictAndTheTabComeBack(t *testing.T) {
	u := newUser(t)
	u.openFile("mine.jsonl", string(testkit.Read(t, "examples/my-client.jsonl")))
	verdict := u.verdict()
	u.Layout.ShowTab(layout.InsideTab)

	u.reload()
	u.reload()
	wantEqual(t, "the verdict after reloading", u.verdict(), verdict)
	wantEqual(t, "its first difference", *u.Feed.Mismatch(), 18)
	wantEqual(t, "whether the log is known to be gone", u.diagnosis().IsGone, true)
	wantEqual(t, "the tab", u.Layout.Tab(), layout.InsideTab)

	u.open("0 tap jump")
	u.back()
	wantEqual(t, "the verdict after Back", u.verdict(), verdict)
	u.Timeline.AddPress(sim.Jump)
	_, isShown := u.Feed.Diagnosis()
	wantEqual(t, "whether it shows after an edit", isShown, false)
}

func (u *user) openFile(name, content string) {
	u.OpenFile(name, len(content), strings.NewReader(content))
	u.settle()
}

// verdict is all the words of the card.
func (u *user) verdict() string {
	v := u.diagnosis().Verdict
	return fmt.Sprintln(v.Sentence, v.Rows, v.Remark, v.Reading, v.Figures)
}

func TestThePageReadsEverySampleLogAsTheCommandDoes(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Root(t), "testdata/logs/*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no sample logs: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var stdout, stderr strings.Builder
			cli.Main(t.Context(), []string{"check", path}, nil, &stdout, &stderr)

			u := newUser(t)
			u.openFile("saved.txt", string(testkit.Read(t, "testdata/logs/"+filepath.Base(path))))
			if _, isCapture := u.Wire.Capture(); isCapture {
				u.Wire.ImportCapture()
				u.settle()
				u.Feed.CheckImport()
				u.settle()
			}
			if fault := u.diagnosis().Fault; fault != nil {
				wantContains(t, "the command's error", stderr.String(), fault.Error())
				return
			}
			v := u.diagnosis().Verdict
			shown := slices.Concat([]string{v.Sentence, v.Remark}, v.Reading, v.Figures)
			for _, row := range v.Rows {
				shown = append(shown, row.What, row.Cause, row.Theirs, row.Ours)
			}
			for _, words := range shown {
				wantContains(t, "the command's verdict", stdout.String(), words)
			}
		})
	}
}

func TestAFileThatCannotBeReadOffersItsKeys(t *testing.T) {
	u := newUser(t)
	mine := u.play()
	u.openFile("mine.csv", "clock,x,y,yaw,event\n0,5,5,0,down turn-right\n500,5,5,1.13,\n1000,5,5,2.26,\n")
	wantEqual(t, "the run", u.script(), mine)
	wantEqual(t, "the first keys", fmt.Sprint(u.diagnosis().Reading.Keys[:2]), "[clock yaw]")

	for _, step := range []func(){
		func() { u.Feed.RenameKey("clock", "time") },
		func() { u.Feed.SetTimeUnit(task.Milliseconds) },
		func() { u.Feed.RenameKey("yaw", "run_rate") },
		func() { u.Feed.RenameKey("yaw", "heading") },
	} {
		step()
		u.settle()
	}
	wantContains(t, "the verdict", u.verdict(), "differs from retail")
	u.Feed.SetAngleUnit(task.Radians)
	u.settle()
	wantContains(t, "the verdict", u.verdict(), "Clean")
	u.wantKept(mine)
}

func TestTheLinesThatAFeedSkippedAreShown(t *testing.T) {
	u := newUser(t)
	u.Feed.Receive(files.FeedLines{IsFirst: true, Lines: aJump + "\n" + strings.Repeat(`{"heading": 1}`+"\n", 8)})
	u.settle()
	skipped := u.diagnosis().Skipped
	wantEqual(t, "how many were skipped", skipped.Count, 8)
	wantContains(t, "the first", skipped.First[0], `line 2: it has neither "tick" nor "time"`)
}
