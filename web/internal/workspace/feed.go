package workspace

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// Feed is another client's log, from a file or live from the dev server, and what checking it found.
type Feed struct {
	deck      *deck.Deck
	scheduler Scheduler

	shown     *clientLog // the one that the open run was made from, or nil
	live      *clientLog // the last that the dev server began, or nil
	isOffered bool       // the live one is waiting for the user to watch it
	isBehind  bool       // the open run was made from the live one, and has stopped following it
}

// clientLog is one log, with all that follows from it.
type clientLog struct {
	name  string
	log   *clientlog.Log
	input *sim.Script // what it is checked against
	trail clientTrail

	isGrowing  bool // more lines are expected
	unfollowed bool // it has lines that the open run lacks
	checking   bool
	report     *check.Report
	fault      error // why there is no report
}

// Diagnosis is what is known about the log that the open run was made from.
type Diagnosis struct {
	Name         string
	IsGrowing    bool
	HasPositions bool
	Report       *check.Report // nil while there is none
	Fault        error
}

func newFeed(d *deck.Deck, scheduler Scheduler) *Feed { return &Feed{deck: d, scheduler: scheduler} }

// current is the log, while the open run has the input that it is checked against. Otherwise it is nil.
func (f *Feed) current() *clientLog {
	if f.shown == nil || !f.deck.Edited() {
		return f.shown
	}
	s := f.deck.Scenario()
	if s.Settings != f.shown.input.Settings || !slices.Equal(s.Events, f.shown.input.Events) {
		return nil
	}
	return f.shown
}

// Diagnosis says what is known about the log, if there is one.
func (f *Feed) Diagnosis() (Diagnosis, bool) {
	c := f.current()
	if c == nil {
		return Diagnosis{}, false
	}
	return Diagnosis{
		Name:         c.name,
		IsGrowing:    c.isGrowing,
		HasPositions: len(c.trail.places) > 0,
		Report:       c.report,
		Fault:        c.fault,
	}, true
}

// Mismatch is the tick at which the log first parts from retail, or nil.
func (f *Feed) Mismatch() *sim.Tick {
	if c := f.current(); c != nil && c.report != nil && c.report.Mismatch != nil {
		return &c.report.Tick
	}
	return nil
}

func (f *Feed) figureAt(tick sim.Tick) (viz.Figure, bool) {
	if c := f.current(); c != nil {
		return c.trail.figureAt(tick)
	}
	return viz.Figure{}, false
}

// IsOffered reports whether a live feed is waiting to be watched.
func (f *Feed) IsOffered() bool { return f.isOffered }

// IsBehind reports whether the open run has stopped following the live feed, because the user changed it.
func (f *Feed) IsBehind() bool { return f.isBehind }

// Decline takes the offer away.
func (f *Feed) Decline() { f.isOffered = false }

// Close forgets the log of the open run. A live one that is still growing is offered again.
func (f *Feed) Close() {
	if f.shown != nil && f.shown == f.live {
		f.isOffered = f.live.isGrowing
	}
	f.shown = nil
	f.isBehind = false
}

// showFile takes a log that has been read and checked.
func (f *Feed) showFile(name string, log *clientlog.Log, input sim.Script, found *check.Report) {
	f.shown = &clientLog{name: name, log: log, input: &input, report: found}
	f.shown.trail.extend(log)
}

// receive adds a stretch of the live feed. Its first stretch begins a new log, and offers that.
func (f *Feed) receive(received FeedLines) {
	if received.IsFirst {
		log := new(clientlog.Log)
		f.live = &clientLog{name: "the live feed", log: log, input: &log.Script, isGrowing: true}
		f.isOffered = true
		f.isBehind = false
	}
	c := f.live
	if c == nil || !c.isGrowing {
		return
	}
	for line := range strings.Lines(received.Lines) {
		_ = c.log.Add([]byte(line)) // the server has told the client of any fault
	}
	c.log.Sort()
	c.trail.extend(c.log)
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
	c.unfollowed = !f.deck.Follow(c.log.Script, c.log.End)
	f.checkSoon(c)
}

// checkSoon checks what has arrived, and again afterwards if more has.
func (f *Feed) checkSoon(c *clientLog) {
	const delay = 200 * time.Millisecond
	if c.checking {
		return
	}
	c.checking = true
	f.scheduler.Background(delay, func() {
		soFar := *c.log
		soFar.Script.Table = f.deck.Scenario().Table
		isWanted := func() bool { return f.shown == c }
		found, err := checkAgainstRetail(&soFar, soFar.Script, backgroundProgress(f.scheduler, isWanted))
		c.checking = false
		if errors.Is(err, progress.ErrCancelled) {
			c.unfollowed = true // so that it is checked if it is watched again
			return
		}
		c.report = found
		c.fault = err
		if len(c.log.Samples) > len(soFar.Samples) || len(c.log.Script.Events) > len(soFar.Script.Events) {
			f.checkSoon(c)
		}
	})
}

// checkAgainstRetail compares a log with what retail does on some input.
func checkAgainstRetail(log *clientlog.Log, input sim.Script, onProgress progress.Func) (*check.Report, error) {
	input.Rules = motion.Retail
	input.Events = slices.Clone(input.Events)
	c := check.Check{Script: input, Tolerance: check.DefaultTolerance(), OnProgress: onProgress}
	return c.Run(log)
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
