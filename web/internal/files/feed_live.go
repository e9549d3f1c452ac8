package files

import (
	"bytes"
	"errors"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/worker"
)

// liveLog is what the dev server has sent of one feed. No worker sees it until it is watched.
type liveLog struct {
	batches   []string // of whole lines
	isGrowing bool     // more are expected
}

// watch is a live log on its way through a worker to the open run.
type watch struct {
	log         *liveLog
	workers     *worker.Pool
	sent        int            // how many batches the worker has been given
	isBusy      bool           // it is checking those
	reply       *task.Followed // one that the open run has yet to follow
	isReplaying bool           // the open run has been given a reply, and does not match it yet
	isOver      bool           // its worker has been ended
}

var errNotReplayed = errors.New("the run could not catch up with the feed; watch it again")

func (w *watch) end() {
	w.isOver = true
	w.workers.Close()
}

// expectsMore reports whether the verdict may yet change. The watch may be nil.
func (w *watch) expectsMore() bool {
	return w != nil && !w.isOver && (w.log.isGrowing || w.isBusy || w.isReplaying || w.hasNews())
}

// hasNews reports whether the log has lines that the open run lacks, and that are not with the worker.
func (w *watch) hasNews() bool { return w.reply != nil || w.sent < len(w.log.batches) }

// IsOffered reports whether a live feed is waiting to be watched.
func (f *Feed) IsOffered() bool { return f.isOffered }

// IsBehind reports whether the open run has stopped following the live feed, because the user changed it.
func (f *Feed) IsBehind() bool { return f.isBehind }

// Decline takes the offer away.
func (f *Feed) Decline() { f.isOffered = false }

// receive adds a stretch of the live feed. Its first stretch begins a new log, and offers that.
func (f *Feed) receive(received FeedLines) {
	if received.IsFirst {
		if f.live != nil {
			f.live.isGrowing = false
		}
		f.live = &liveLog{isGrowing: true}
		f.isOffered = true
		f.isBehind = false
	}
	if f.live != nil && f.live.isGrowing {
		f.live.batches = append(f.live.batches, received.Lines)
		f.live.isGrowing = !received.IsLast
	}
}

// Sync has the open run follow the live log that it was made from, until the user changes that run.
func (f *Feed) Sync() {
	f.page.Workers.Sync() // a file may have been closed
	w := f.watching
	if w == nil || w.isOver || f.page.Jobs.IsRunning(jobs.Load) {
		return
	}
	switch {
	case w.hasNews() && !f.page.Document.IsUntouched():
		f.fallBehind(w)
	case w.isReplaying:
		f.giveUp(w, errNotReplayed) // the job has ended without doing so
	default:
		if w.reply != nil && f.page.Deck.IsEditable() {
			f.follow(w)
		}
		if !w.isBusy && w.sent < len(w.log.batches) {
			f.sendNewLines(w)
		}
		if !w.expectsMore() {
			w.end()
		}
	}
}

// fallBehind offers the feed beside a run that the user has changed.
func (f *Feed) fallBehind(w *watch) {
	if w.log == f.live && !f.isBehind {
		f.isBehind = true
		f.isOffered = true
	}
	if !w.log.isGrowing {
		w.end()
	}
}

// giveUp offers the feed again. To watch it starts another worker.
func (f *Feed) giveUp(w *watch, err error) {
	w.end()
	f.shown.verdict = nil
	f.shown.fault = err
	f.isOffered = true
}

// follow brings the open run up to the worker's reply, and then its verdict.
func (f *Feed) follow(w *watch) {
	reply := w.reply
	w.reply = nil
	w.isReplaying = true
	c := f.shown
	script := reply.Scenario.Script
	script.Table = f.page.Deck.Scenario().Table
	f.page.Deck.Follow(script, reply.LogEnd, func() {
		w.isReplaying = false
		*c = clientLog{name: c.name, input: script, trail: reply.Trail, verdict: reply.Verdict, skipped: reply.Skipped}
		if reply.Fault != "" {
			c.fault = errors.New(reply.Fault)
		}
	})
}

// sendNewLines has the worker check the log again, with what has come since the last time.
func (f *Feed) sendNewLines(w *watch) {
	const mostBytes = 8 << 20 // copying more at once would hold up the page
	request := task.Follow{IsFirst: w.sent == 0}
	if request.IsFirst {
		request.Table = f.page.Deck.Scenario().Table
	}
	for ; w.sent < len(w.log.batches) && len(request.Lines) < mostBytes; w.sent++ {
		request.Lines = append(request.Lines, w.log.batches[w.sent]...)
		if len(request.Lines) > 0 && !bytes.HasSuffix(request.Lines, []byte("\n")) {
			request.Lines = append(request.Lines, '\n')
		}
	}

	w.isBusy = true
	f.page.Scheduler.Start(func() {
		isWanted := func() bool { return f.watching == w && !w.isOver }
		reply, err := worker.Do(w.workers, request, jobs.BackgroundProgress(f.page.Scheduler, isWanted))
		w.isBusy = false
		if err == nil {
			w.reply = &reply
		} else if isWanted() {
			f.giveUp(w, err)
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
	isSentAgain := f.page.Document.Origin() == runs.FromFeed && f.page.Document.IsUntouched() && (f.shown == nil || f.shown.isGone)
	s := &scenario.Scenario{Title: "Live feed", HasEnd: true}
	s.Table = f.page.GameFile.ForHumans()
	f.page.Opener.Show(runs.Opening{Run: deck.RunOf(s), Origin: runs.FromFeed, Arrived: isSentAgain && !f.page.History.IsArriving()})
	f.page.Deck.Seek(0)
	f.shown = &clientLog{name: "the live feed"}
	f.watching = &watch{log: f.live, workers: f.page.Workers.Dedicated()}
	f.isOffered = false
}
