package workspace_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/jobs"
)

func TestRunsAndLessonsNeedNoWorker(t *testing.T) {
	u := newUser(t)
	u.play()
	link := u.Deck.Scenario().Link("https://example.org/", 3)
	texts := []string{u.script(), link, report.Bug(u.Deck.Tape(), 3, link, "example.org").Text, "#lesson=queue"}
	for _, lesson := range course.Lessons() {
		texts = append(texts, lesson.Source)
	}
	for _, text := range texts {
		u.OpenPasted(text)
		u.settle()
		u.openFile("mine.txt", text)
		wantEqual(t, "whether the notice is bad", u.Notices.Current().Bad, false)
	}
	u.navigate(link)
	u.openFile("runs.json", string(testkit.Read(t, "testdata/storage/all-runs-1.jsonl")))
	wantEqual(t, "the number of workers", u.browser.WorkersStarted, 0)
}

func TestCancellingEndsTheWorker(t *testing.T) {
	u := newUser(t)
	u.open("0 down backward; 1 end")
	log := logOf(t, "0 down forward; 60 end")
	u.OpenFile("mine.jsonl", len(log), strings.NewReader(log))
	u.browser.Turn()
	wantEqual(t, "the number of workers before", u.browser.WorkersRunning, 1)
	u.Jobs.Cancel(jobs.Load)
	u.browser.Turn()
	wantEqual(t, "the number of workers after", u.browser.WorkersRunning, 0)
	u.settle()
	u.wantRun("0 down backward; 1 end")
}

func TestADeadWorkerLosesNothing(t *testing.T) {
	u := newUser(t)
	u.open("0 down backward; 1 end")
	log := logOf(t, "0 down forward; 2 end")
	u.browser.WorkerFault = errors.New("it died")
	u.openFile("mine.jsonl", log)
	u.wantNotice("it died")
	u.wantRun("0 down backward; 1 end")

	u.browser.WorkerFault = nil
	u.openFile("mine.jsonl", log)
	wantContains(t, "the verdict", u.verdict(), "Clean")
	wantEqual(t, "the number of workers once idle", u.browser.WorkersRunning, 0)
}

func TestAFeedOutlivesItsWorker(t *testing.T) {
	u := newUser(t)
	u.Feed.Receive(files.FeedLines{IsFirst: true, Lines: aJump})
	u.settle()
	u.browser.WorkerFault = errors.New("it died")
	u.Feed.Receive(files.FeedLines{IsLast: true, Lines: `{"tick":90,"event":"tap jump"}`})
	u.settle()
	wantEqual(t, "the fault", u.diagnosis().Fault.Error(), "it died")
	wantEqual(t, "whether the feed is offered", u.Feed.IsOffered(), true)

	u.browser.WorkerFault = nil
	u.Feed.Watch()
	u.settle()
	u.wantRun("title Live feed; 1 tap jump; 3 tap jump; 3 end")
	wantEqual(t, "the number of workers after its end", u.browser.WorkersRunning, 0)
}

func TestTheLastHexThatWasTypedIsShown(t *testing.T) {
	const message = "4c f7 00 00 01 00 00 50 01 00 02 00 01 00 01 00 00 00 3d 00 00 00 00 00"
	u := newUser(t)
	for length := range len(message) + 1 {
		u.Wire.PasteHex(message[:length])
	}
	u.settle()
	records, _, err := u.Wire.Pasted()
	wantEqual(t, "the error", err, nil)
	wantEqual(t, "the number of messages", len(records), 1)
	wantEqual(t, "the number of workers", u.browser.WorkersStarted, 1)
}
