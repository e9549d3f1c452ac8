package workspace

import (
	"errors"
	"strings"
	"time"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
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

// sync has the open run follow the live log that it was made from, until the user changes that run.
func (f *Feed) sync(isUntouched bool) {
	c := f.shown
	if c == nil || !c.unfollowed {
		return
	}
	if !isUntouched {
		if c == f.live && !f.isBehind {
			f.isBehind = true
			f.isOffered = true
		}
		return
	}

	c.trace = c.log.Trace()
	c.trace.Script.Table = f.deck.Scenario().Table
	c.input = c.trace.Script
	if c.fittedRunRate() != 0 {
		c.input.Settings = c.input.Settings.With(sim.RunRate.To(c.fittedRunRate()))
	}
	c.trail.follow(c.trace, c.report)
	c.unfollowed = !f.deck.Follow(c.input, c.trace.End)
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
	f.scheduler.Background(delay, func() {
		soFar := c.trace
		isWanted := func() bool { return f.shown == c }
		found, err := checkAgainstRetail(soFar, backgroundProgress(f.scheduler, isWanted))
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

// ReceiveFeed takes a stretch of the live feed. A new feed is only offered,
// unless the page has nothing on it or is there to watch feeds, and the user cannot be typing.
func (w *Workspace) ReceiveFeed(received FeedLines) {
	if w.Layout.Embedded() {
		return
	}
	w.Feed.receive(received)
	d := w.Document
	isIdle := d.isBlank() && w.Lesson.Entry() == nil
	isWatching := d.origin == fromFeed && d.isUntouched()
	isBusy := w.Jobs.IsRunning(LoadJob) || w.Layout.Menu() != NoMenu || w.Layout.IsTyping()
	if received.IsFirst && (isIdle || isWatching) && !isBusy {
		w.WatchFeed()
	}
}

// WatchFeed opens the live feed as a run of its own.
func (w *Workspace) WatchFeed() {
	f := w.Feed
	if f.live == nil {
		return
	}
	// After a reload, the server sends again the feed that the history entry holds.
	isSentAgain := w.Document.origin == fromFeed && w.Document.isUntouched() && f.shown == nil
	s := &scenario.Scenario{Title: "Live feed", HasEnd: true}
	s.Table = w.GameFile.forHumans()
	w.show(opening{Run: deck.RunOf(s), origin: fromFeed, arrived: isSentAgain && w.entry.arriving == nil})
	w.Deck.Seek(0)
	f.shown = f.live
	f.shown.unfollowed = true
	f.isOffered = false
	w.Layout.ShowTab(DiffTab)
}
