package workspace

import (
	"slices"
	"strings"
	"time"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// Feed is another client's log, from a file or live from the dev server, and what checking it found.
type Feed struct {
	scheduler Scheduler

	name     string
	log      *clientlog.Log // nil if there is none
	trail    clientTrail
	live     bool
	followed *tape.Tape // the run that grows with a live log

	checking bool
	report   *check.Report
	fault    error // why there is no report
}

func newFeed(scheduler Scheduler) *Feed { return &Feed{scheduler: scheduler} }

// IsOpen reports whether there is a log.
func (f *Feed) IsOpen() bool { return f.log != nil }

// Name says where the log came from.
func (f *Feed) Name() string { return f.name }

// Live reports whether more lines are expected.
func (f *Feed) Live() bool { return f.live }

// Report is the latest result of checking the log, or nil.
func (f *Feed) Report() *check.Report { return f.report }

// Fault is why the log could not be checked, or nil.
func (f *Feed) Fault() error { return f.fault }

// HasPositions reports whether the log says where its avatar was.
func (f *Feed) HasPositions() bool { return len(f.trail.places) > 0 }

// Close forgets the log.
func (f *Feed) Close() { *f = *newFeed(f.scheduler) }

// showFile takes a log that has been read and checked.
func (f *Feed) showFile(name string, log *clientlog.Log, found *check.Report) {
	f.Close()
	f.name = name
	f.log = log
	f.report = found
	f.trail.extend(log)
}

// startLive begins an empty log, which a run will follow.
func (f *Feed) startLive(run *tape.Tape) {
	f.Close()
	f.name = "the live feed"
	f.log = new(clientlog.Log)
	f.live = true
	f.followed = run
}

// receive adds lines to a live log. The deck follows it, until the user changes the run.
func (f *Feed) receive(lines string, isLast bool, d *deck.Deck) {
	if !f.live {
		return
	}
	for line := range strings.Lines(lines) {
		_ = f.log.Add([]byte(line)) // the server has told the client of any fault
	}
	f.log.Sort()
	f.trail.extend(f.log)
	if f.followed == d.Tape() && !d.Recording() {
		d.Follow(f.log.Script, f.log.End)
		f.followed = d.Tape()
	}
	f.live = !isLast
	f.checkSoon()
}

// checkSoon checks what has arrived, and again afterwards if more has.
func (f *Feed) checkSoon() {
	const delay = 200 * time.Millisecond
	if f.checking {
		return
	}
	f.checking = true
	log := f.log
	isWanted := func() bool { return f.log == log }
	f.scheduler.Background(delay, func() {
		soFar := *log
		found, err := checkAgainstRetail(&soFar, soFar.Script, backgroundProgress(f.scheduler, isWanted))
		if !isWanted() {
			return
		}
		f.report = found
		f.fault = err
		f.checking = false
		if len(log.Samples) > len(soFar.Samples) || len(log.Script.Events) > len(soFar.Script.Events) {
			f.checkSoon()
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
