package files

import (
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
)

// Feed is another client's log, from a file or live from the dev server, and what checking it found.
type Feed struct {
	page Page

	shown     *clientLog    // the one that the open run was made from, or nil
	unread    *clientLog    // a file that could not be checked, while the user tries other readings of it
	chosenKey string        // of the file, to be renamed
	imported  *imported.Run // the capture or /recordcast log that the open run was made from, or nil

	live      *clientLog // the last that the dev server began, or nil
	isOffered bool       // the live one is waiting for the user to watch it
	isBehind  bool       // the open run was made from the live one, and has stopped following it
}

// clientLog is one log, with all that follows from it.
type clientLog struct {
	name   string
	file   *logFile // nil unless it can be read again
	trace  *clientlog.Trace
	input  sim.Script // of the run that was made from it
	trail  clientTrail
	report *check.Report
	fault  error // why there is no report

	playedRun string // the title of the run that gave the input, if the log shows none

	// These are for a live feed.
	log        *clientlog.Log
	skipped    SkippedLines
	isGrowing  bool // more lines are expected
	unfollowed bool // it has lines that the open run lacks
	checking   bool
}

// setReport takes a check's report, which may be nil.
func (c *clientLog) setReport(found *check.Report) {
	c.report = found
	c.trail.follow(c.trace, found)
	if found != nil {
		c.trail.plotErrors(found)
	}
}

// Diagnosis is what is known about a log.
type Diagnosis struct {
	Name         string
	PlayedRun    string // the title of the run that gave the input, if the log shows none
	IsGrowing    bool
	HasPositions bool
	Report       *check.Report // nil while there is none
	Fault        error
	Skipped      SkippedLines
	Reading      *LogReading // nil unless it can be read again
	ChosenKey    string
}

// NewFeed returns a feed with no log.
func NewFeed(page Page) *Feed { return &Feed{page: page} }

// HasLog reports whether the open run is being checked against a log.
func (f *Feed) HasLog() bool { return f.current() != nil }

// current is the log, while the open run has the input that it is checked against. Otherwise it is nil.
func (f *Feed) current() *clientLog {
	if f.shown == nil || !f.page.Deck.Edited() {
		return f.shown
	}
	s := f.page.Deck.Scenario()
	if s.Settings != f.shown.input.Settings || !slices.Equal(s.Events, f.shown.input.Events) {
		return nil
	}
	return f.shown
}

// diagnosed is the log that the Diff tab is about, or nil.
func (f *Feed) diagnosed() *clientLog {
	if f.unread != nil {
		return f.unread
	}
	return f.current()
}

// Diagnosis says what is known about the log, if there is one.
func (f *Feed) Diagnosis() (Diagnosis, bool) {
	c := f.diagnosed()
	if c == nil {
		return Diagnosis{}, false
	}
	d := Diagnosis{
		Name:         c.name,
		PlayedRun:    c.playedRun,
		IsGrowing:    c.isGrowing,
		HasPositions: len(c.trail.places) > 0,
		Report:       c.report,
		Fault:        c.fault,
		Skipped:      c.skipped,
		ChosenKey:    f.chosenKey,
	}
	if c.file != nil {
		d.Reading = &c.file.LogReading
	}
	return d, true
}

// ChooseKey picks the key of the file that is to be renamed.
func (f *Feed) ChooseKey(key string) { f.chosenKey = key }

// Mismatch is the tick at which the log first parts from retail, or nil.
func (f *Feed) Mismatch() *sim.Tick {
	if c := f.current(); c != nil && c.report != nil && c.report.Mismatch != nil {
		return &c.report.Tick
	}
	return nil
}

// FigureAt is the other client's avatar at a tick, if its log has positions.
func (f *Feed) FigureAt(tick sim.Tick) (viz.Figure, bool) {
	if c := f.current(); c != nil {
		return c.trail.figureAt(tick)
	}
	return viz.Figure{}, false
}

// Plots is what the timeline shows of the log, or nil.
func (f *Feed) Plots() *viz.Client {
	if c := f.current(); c != nil {
		return &c.trail.plots
	}
	return nil
}

// Dismiss closes the log that the Diff tab is about.
func (f *Feed) Dismiss() {
	if f.unread != nil {
		f.unread = nil
		return
	}
	f.Close()
}

// Close forgets the log of the open run. A live one that is still growing is offered again.
func (f *Feed) Close() {
	if f.shown != nil && f.shown == f.live {
		f.isOffered = f.live.isGrowing
	}
	f.shown = nil
	f.unread = nil
	f.imported = nil
	f.chosenKey = ""
	f.isBehind = false
}

func checkAgainstRetail(trace *clientlog.Trace, onProgress progress.Func) (*check.Report, error) {
	c := check.Check{Rules: motion.Retail, Tolerance: task.DefaultTolerance(), OnProgress: onProgress}
	return c.Run(trace)
}
