package files

import (
	"errors"
	"strings"
	"time"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// SkippedLines are those of a feed that could not be read.
type SkippedLines struct {
	Count int
	First []string // what was wrong with the first few
}

func (s *SkippedLines) add(fault error) {
	const mostShown = 5
	s.Count++
	if len(s.First) < mostShown {
		s.First = append(s.First, fault.Error())
	}
}

// IsOffered reports whether a live feed is waiting to be watched.
func (f *Feed) IsOffered() bool { return f.isOffered }

// IsBehind reports whether the open run has stopped following the live feed, because the user changed it.
func (f *Feed) IsBehind() bool { return f.isBehind }

// Decline takes the offer away.
func (f *Feed) Decline() { f.isOffered = false }

// receive adds a stretch of the live feed. Its first stretch begins a new log, and offers that.
func (f *Feed) receive(received FeedLines) {
	if received.IsFirst {
		f.live = &clientLog{name: "the live feed", log: new(clientlog.Log), isGrowing: true}
		f.isOffered = true
		f.isBehind = false
	}
	c := f.live
	if c == nil || !c.isGrowing {
		return
	}
	for line := range strings.Lines(received.Lines) {
		if fault := c.log.Add([]byte(line)); fault != nil {
			c.skipped.add(fault)
		}
	}
	c.isGrowing = !received.IsLast
	c.unfollowed = true
}

// Sync has the open run follow the live log that it was made from, until the user changes that run.
func (f *Feed) Sync() {
	c := f.shown
	if c == nil || !c.unfollowed || f.page.Jobs.IsRunning(jobs.Load) {
		return
	}
	if !f.page.Document.IsUntouched() {
		if c == f.live && !f.isBehind {
			f.isBehind = true
			f.isOffered = true
		}
		return
	}

	c.trace = c.log.Trace()
	c.trace.Script.Table = f.page.Deck.Scenario().Table
	c.input = c.trace.Script
	if c.fittedRunRate() != 0 {
		c.input.Settings = c.input.Settings.With(sim.RunRate.To(c.fittedRunRate()))
	}
	c.trail.follow(c.trace, c.report)
	c.unfollowed = !f.page.Deck.Follow(c.input, c.trace.End)
	f.checkSoon(c)
}

// fittedRunRate is 0 unless the latest check had to fit one.
func (c *clientLog) fittedRunRate() float32 {
	if c.report == nil {
		return 0
	}
	return c.report.FittedRunRate
}

// checkSoon checks what has arrived, and again afterwards if more has.
func (f *Feed) checkSoon(c *clientLog) {
	const delay = 200 * time.Millisecond
	if c.checking {
		return
	}
	c.checking = true
	f.page.Scheduler.Background(delay, func() {
		soFar := c.trace
		isWanted := func() bool { return f.shown == c }
		found, err := checkAgainstRetail(soFar, jobs.BackgroundProgress(f.page.Scheduler, isWanted))
		c.checking = false
		if errors.Is(err, progress.ErrCancelled) {
			c.unfollowed = true // so that it is checked if it is watched again
			return
		}

		rateBefore := c.fittedRunRate()
		c.setReport(found)
		c.fault = err
		c.unfollowed = c.unfollowed || c.fittedRunRate() != rateBefore
		if c.trace != soFar {
			f.checkSoon(c)
		}
	})
}

// FeedLines is a stretch of the dev server's live feed.
type FeedLines struct {
	IsFirst, IsLast bool
	Lines           string
}

// Receive takes a stretch of the live feed. A new feed is only offered,
// unless the page has nothing on it or is there to watch feeds, and the user cannot be typing.
func (f *Feed) Receive(received FeedLines) {
	if f.page.Layout.Embedded() {
		return
	}
	f.receive(received)
	d := f.page.Document
	isIdle := d.IsBlank() && f.page.Lesson.Entry() == nil
	isWatching := d.Origin() == runs.FromFeed && d.IsUntouched()
	isBusy := f.page.Jobs.IsRunning(jobs.Load) || f.page.Layout.Menu() != layout.NoMenu || f.page.Layout.IsTyping()
	if received.IsFirst && (isIdle || isWatching) && !isBusy {
		f.Watch()
	}
}

// Watch opens the live feed as a run of its own.
func (f *Feed) Watch() {
	if f.live == nil {
		return
	}
	// After a reload, the server sends again the feed that the history entry holds.
	isSentAgain := f.page.Document.Origin() == runs.FromFeed && f.page.Document.IsUntouched() && f.shown == nil
	s := &scenario.Scenario{Title: "Live feed", HasEnd: true}
	s.Table = f.page.GameFile.ForHumans()
	f.page.Opener.Show(runs.Opening{Run: deck.RunOf(s), Origin: runs.FromFeed, Arrived: isSentAgain && !f.page.History.IsArriving()})
	f.page.Deck.Seek(0)
	f.shown = f.live
	f.shown.unfollowed = true
	f.isOffered = false
	f.page.Layout.ShowTab(layout.DiffTab)
}

// Resume is called when a run has come back from the tab's history, which does not keep its log.
func (f *Feed) Resume(hadLog bool) {
	if f.page.Document.Origin() == runs.FromFeed && f.live != nil {
		f.isOffered = true
	} else if hadLog {
		f.page.Notices.Tell("The run is back, but a client's log is not kept. Open or send it again to check it.")
	}
}
