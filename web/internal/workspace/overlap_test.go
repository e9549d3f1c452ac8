package workspace_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
)

const oddLog = "clock,x,y,yaw,event\n0,5,5,0,down turn-right\n500,5,5,1.13,\n1000,5,5,2.26,\n"

func TestTwoQuickReadingChoicesBothHold(t *testing.T) {
	u := newUser(t)
	u.openFile("mine.csv", oddLog)
	u.Feed.RenameKey("clock", "time")
	u.Feed.SetTimeUnit(task.Milliseconds)
	u.settle()
	wantEqual(t, "the number of renames", len(u.diagnosis().Reading.Options.Renames), 1)
}

func TestAClosedLogStaysClosed(t *testing.T) {
	u := newUser(t)
	mine := u.play()
	u.openFile("mine.csv", oddLog)
	u.Feed.RenameKey("clock", "time")
	u.Feed.Dismiss()
	u.settle()
	_, isOpen := u.Feed.Diagnosis()
	wantEqual(t, "whether the log is open", isOpen, false)
	wantEqual(t, "whether the run is still the user's", u.script() == mine, true)
}

func TestAFeedCatchesUpAfterAnInterruptedReplay(t *testing.T) {
	interruptions := map[string]func(*user){
		"cancel":   func(u *user) { u.Jobs.Cancel(jobs.Load) },
		"bad file": func(u *user) { u.OpenFile("empty.txt", 0, strings.NewReader("")) },
	}
	for name, interrupt := range interruptions {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.browser.FirstTurn = 0
			u.Feed.Receive(files.FeedLines{IsFirst: true, IsLast: true, Lines: logOf(t, "rules retail +turn-half-pi; 50 down turn-left; 60 end")})
			for i := 0; i < 10000 && !u.Jobs.IsRunning(jobs.Load); i++ {
				u.browser.Turn()
				u.Sync()
			}
			wantEqual(t, "the job", u.Jobs.All()[jobs.Load].Name, "Replaying")
			interrupt(u)
			u.settle()
			if u.Deck.IsEmpty() && !u.Feed.IsOffered() {
				t.Errorf("the run is empty, the feed is not offered, and the verdict is %.70q", u.verdict())
			}
		})
	}
}

func TestAFinishedFeedThatWasLeftBehindFreesItsWorker(t *testing.T) {
	u := newUser(t)
	u.Feed.Receive(files.FeedLines{IsFirst: true, Lines: aJump})
	u.settle()
	u.Deck.SetTitle("Mine now")
	u.Feed.Receive(files.FeedLines{IsLast: true, Lines: `{"tick":90,"event":"tap jump"}`})
	u.settle()
	wantEqual(t, "the number of workers", u.browser.WorkersRunning, 0)
	wantEqual(t, "whether it says receiving", u.diagnosis().IsGrowing, false)
}

func TestAReplacedFeedFreesItsWorker(t *testing.T) {
	u := newUser(t)
	u.Feed.Receive(files.FeedLines{IsFirst: true, Lines: aJump})
	u.settle()
	u.Layout.SetTyping(true)
	u.Feed.Receive(files.FeedLines{IsFirst: true, IsLast: true, Lines: aJump})
	u.settle()
	wantEqual(t, "the number of workers", u.browser.WorkersRunning, 0)
	wantEqual(t, "whether it says receiving", u.diagnosis().IsGrowing, false)
}

func TestAShrinkEndsWithItsRun(t *testing.T) {
	u := newUser(t)
	u.open("compare acdream; 0 tap jump; 2 down backward; 4 end")
	u.Comparison.ShrinkToDifference()
	u.Opener.NewRun()
	wantEqual(t, "whether it still searches", u.Jobs.IsRunning(jobs.Search), false)
	u.settle()
	wantEqual(t, "the notice on the new run", u.Notices.Current().Text, "")
}

func TestALaterChoiceDropsASecondLinkThatIsOpening(t *testing.T) {
	choices := map[string]func(*user){
		"":       func(u *user) { u.Comparison.Stop() },
		"retail": func(u *user) { u.Comparison.CompareWith(motion.Retail) },
	}
	for name, choose := range choices {
		u := newUser(t)
		u.open("compare acdream; 0 down forward; 1 end")
		link := testkit.Scenario(t, lines("0 down backward; 600 end")).Link("https://example.org/", 0)
		u.browser.FirstTurn = 0
		u.Comparison.CompareWithLink(link, true)
		choose(u)
		u.settle()
		wantEqual(t, "the comparison", u.Comparison.Name(), name)
	}
}

func TestCancellingAGameFileChangesNothing(t *testing.T) {
	sample := testkit.GameFile(t, "sample.dat")
	for turns := 0; ; turns++ {
		u := newUser(t)
		u.open("set table 0x0900F001; table link NonCombat Ready Wave 90@30 E; 0 do Wave")
		u.OpenFile("client_portal.dat", len(sample), bytes.NewReader(sample))
		for range turns {
			u.browser.Turn()
		}
		if !u.Jobs.IsRunning(jobs.Load) {
			return
		}
		u.Jobs.Cancel(jobs.Load)
		u.settle()
		if u.GameFile.Name != "" {
			t.Fatalf("after %d turns: %q, but the file is %q and new runs play %v", turns, u.Notices.Current().Text, u.GameFile.Name, u.GameFile.Chosen)
		}
	}
}

func TestAGameFileShowsItsMenu(t *testing.T) {
	sample := testkit.GameFile(t, "sample.dat")
	u := newUser(t)
	u.OpenFile("client_portal.dat", len(sample), bytes.NewReader(sample))
	u.Layout.ToggleMenu(layout.TableMenu)
	u.settle()
	wantEqual(t, "the menu", u.Layout.Menu(), layout.TableMenu)
}

func TestTypingDoesNotSilentlyDropAFile(t *testing.T) {
	u := newUser(t)
	log := logOf(t, "0 down forward; 2 end")
	u.OpenFile("mine.jsonl", len(log), strings.NewReader(log))
	u.Editor.Type("0 tap jump\n")
	u.settle()
	if _, isOpen := u.Feed.Diagnosis(); !isOpen && u.Notices.Current().Text == "" {
		t.Error("the file was never opened, and nothing says so")
	}
}

func TestACancelledJobHasNoResult(t *testing.T) {
	u := newUser(t)
	u.browser.FirstTurn = 0
	u.Jobs.Do(jobs.Load, "Working", func(onProgress progress.Func) (func(), error) {
		onProgress(0, 1)
		return func() { t.Error("its result was used") }, errors.New("it failed")
	})
	u.Jobs.Cancel(jobs.Load)
	u.settle()
	u.wantNotice("Working was cancelled.")
}

func TestADeadWorkerIsNotAFaultOfTheLog(t *testing.T) {
	log := logOf(t, "0 down forward; 2 end")
	for turns := 0; ; turns++ {
		u := newUser(t)
		u.openFile("first.jsonl", log)
		u.OpenFile("second.jsonl", len(log), strings.NewReader(log))
		for range turns {
			u.browser.Turn()
		}
		if !u.Jobs.IsRunning(jobs.Load) {
			return
		}
		u.browser.WorkerFault = errors.New("it died")
		u.settle()
		if d := u.diagnosis(); d.Fault != nil {
			t.Fatalf("the Diff tab is now about %s, with other readings on offer", d.Name)
		}
	}
}

// diskFile fails once it has been written to, as a browser's File does.
type diskFile struct {
	*strings.Reader
	hasChanged bool
}

func (f *diskFile) ReadAt(out []byte, offset int64) (int, error) {
	if f.hasChanged {
		return 0, errors.New("NotReadableError")
	}
	return f.Reader.ReadAt(out, offset)
}

func TestAnOpenCastLogOutlivesAChangeToItsFile(t *testing.T) {
	const castLog = `[2026-03-14 12:59:59,800] CurrentHoldKey: Run | ForwardCommand: WalkForward
[2026-03-14 12:59:59,810] CurPos: 0xA9B40001 [12.000000 12.000000 94.005000] 1.000000 0.000000 0.000000 0.000000
[2026-03-14 01:00:00,600] CurrentHoldKey: Run
[2026-03-14 01:00:00,610] CurPos: 0xA9B40001 [12.000000 18.000000 94.005000] 1.000000 0.000000 0.000000 0.000000
`
	interruptions := map[string]func(*user){
		"idle": func(*user) {},
		"cancelled": func(u *user) {
			u.Feed.CheckImport()
			u.Jobs.Cancel(jobs.Load)
			u.settle()
		},
		"replaced":   func(u *user) { u.Feed.CheckImport() },
		"other work": func(u *user) { u.Sharing.ExportCSV() },
	}
	for name, interrupt := range interruptions {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			file := &diskFile{Reader: strings.NewReader(castLog)}
			u.OpenFile("cast.log", len(castLog), file)
			u.settle() // long enough for an idle worker to end
			file.hasChanged = true
			interrupt(u)
			u.Feed.CheckImport()
			u.settle()
			if _, isOpen := u.Feed.Diagnosis(); !isOpen {
				t.Errorf("there is no verdict, and the notice is %q", u.Notices.Current().Text)
			}
			wantEqual(t, "the number of workers once the log is closed", u.browser.WorkersRunning, 0)
		})
	}
}

func TestAClosedCaptureStaysClosedAndFreesItsWorker(t *testing.T) {
	readings := map[string]func(*user){
		"ports":  func(u *user) { u.Wire.SetCapturePorts("9000-9010") },
		"import": func(u *user) { u.Wire.ImportCapture() },
	}
	for name, read := range readings {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.open("0 down backward; 1 end")
			u.openFile("sample.pcap", string(testkit.Captured(t, "sample.pcap")))
			wantEqual(t, "the number of workers while it is open", u.browser.WorkersRunning, 1)
			read(u)
			u.Wire.CloseCapture()
			u.settle()
			_, isOpen := u.Wire.Capture()
			wantEqual(t, "whether it is open", isOpen, false)
			u.wantRun("0 down backward; 1 end")
			wantEqual(t, "the number of workers", u.browser.WorkersRunning, 0)
		})
	}
}
