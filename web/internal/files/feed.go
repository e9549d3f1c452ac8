package files

import (
	"slices"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/runs"
)

// Feed is another client's log, from a file or live from the dev server, and what checking it found.
type Feed struct {
	page Page

	shown     *clientLog // the one that the open run was made from, or nil
	unread    *clientLog // a file that could not be checked, while the user tries other readings of it
	chosenKey string     // of the file, to be renamed
	imported  *realPlay  // what the open run was imported from, or nil

	rereading *jobs.Job       // the last that read a file again
	options   task.LogOptions // what that was given

	live      *liveLog // the last that the dev server began, or nil
	watching  *watch   // of the live log that the open run was made from, or nil
	isOffered bool     // the live one is waiting for the user to watch it
	isBehind  bool     // the open run was made from the live one, and has stopped following it
}

// clientLog is one log, with what checking it found.
type clientLog struct {
	name    string
	file    *logFile   // nil unless it can be read again
	input   sim.Script // of the run that was made from it
	trail   task.Trail
	verdict *task.Verdict
	fault   error             // why there is no verdict
	skipped task.SkippedLines // of a live feed

	playedRun string // the title of the run that gave the input, if the log shows none
	isGone    bool   // only the verdict has come back from the tab's history
}

// Diagnosis is what is known about a log.
type Diagnosis struct {
	Name         string
	PlayedRun    string // the title of the run that gave the input, if the log shows none
	IsGrowing    bool
	IsGone       bool // only the verdict has come back from the tab's history
	HasPositions bool
	Verdict      *task.Verdict // nil while there is none
	Fault        error
	Skipped      task.SkippedLines
	Reading      *LogReading // nil unless it can be read again
	ChosenKey    string
}

// NewFeed returns a feed with no log.
func NewFeed(page Page) *Feed { return &Feed{page: page} }

// Save is what the tab's history keeps of the log.
func (f *Feed) Save() runs.SavedLog {
	c := f.current()
	if c == nil || c.verdict == nil {
		return runs.SavedLog{Log: c != nil}
	}
	v := c.verdict
	return runs.SavedLog{
		Log: true, LogName: c.name, PlayedRun: c.playedRun,
		Outcome: string(v.Outcome), Verdict: append([]string{v.Sentence}, v.Figures...), Mismatch: v.Mismatch,
		Rows: v.Rows, Remark: v.Remark, Reading: v.Reading, Hints: v.Hints,
	}
}

// Resume is called when a run has come back from the tab's history.
func (f *Feed) Resume(saved runs.SavedLog) {
	if len(saved.Verdict) > 0 {
		verdict := &task.Verdict{
			Outcome: task.Outcome(saved.Outcome), Sentence: saved.Verdict[0], Figures: saved.Verdict[1:], Mismatch: saved.Mismatch,
			Rows: saved.Rows, Remark: saved.Remark, Reading: saved.Reading, Hints: saved.Hints,
		}
		input := f.page.Deck.Scenario().Clone().Script
		f.shown = &clientLog{name: saved.LogName, input: input, verdict: verdict, playedRun: saved.PlayedRun, isGone: true}
	}
	if f.page.Document.Origin() == runs.FromFeed && f.live != nil {
		f.isOffered = true
	} else if saved.Log && f.shown == nil {
		f.page.Notices.Tell("The run is back, but a client's log is not kept. Open or send it again to check it.")
	}
}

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
		IsGrowing:    c == f.shown && f.watching.expectsMore(),
		IsGone:       c.isGone,
		HasPositions: len(c.trail.Places) > 0,
		Verdict:      c.verdict,
		Fault:        c.fault,
		Skipped:      c.skipped,
		ChosenKey:    f.chosenKey,
	}
	if c.file != nil {
		d.Reading = &LogReading{Options: c.file.source.LogOptions, LogSummary: c.file.summary}
	}
	return d, true
}

// ChooseKey picks the key of the file that is to be renamed.
func (f *Feed) ChooseKey(key string) { f.chosenKey = key }

// Mismatch is the tick at which the log first parts from retail, or nil.
func (f *Feed) Mismatch() *sim.Tick {
	if c := f.current(); c != nil && c.verdict != nil {
		return c.verdict.Mismatch
	}
	return nil
}

// FigureAt is the other client's avatar at a tick, if its log has positions.
func (f *Feed) FigureAt(tick sim.Tick) (viz.Figure, bool) {
	if c := f.current(); c != nil {
		return figureAt(c.trail, tick)
	}
	return viz.Figure{}, false
}

// Plots is what the timeline shows of the log, or nil.
func (f *Feed) Plots() *viz.Client {
	if c := f.current(); c != nil && !c.isGone {
		c.trail.Plots.Legs = c.trail.Legs
		return &c.trail.Plots
	}
	return nil
}

// Dismiss closes the log that the Diff tab is about.
func (f *Feed) Dismiss() {
	f.page.Jobs.Stop(f.rereading)
	if f.unread != nil {
		f.unread = nil
		return
	}
	f.Close()
}

// Close forgets the log of the open run. A live one that is still growing is offered again.
func (f *Feed) Close() {
	if f.watching != nil {
		if f.watching.log == f.live {
			f.isOffered = f.live.isGrowing
		}
		f.watching.workers.Close()
	}
	f.watching = nil
	f.shown = nil
	f.unread = nil
	f.imported = nil
	f.chosenKey = ""
	f.isBehind = false
}

// figureAt is the other client's avatar at a tick, between the two places logged around it.
func figureAt(t task.Trail, tick sim.Tick) (viz.Figure, bool) {
	const groundHeight = 0.05 // metres
	past := len(tape.UpTo(t.Places, tick, func(p *task.Place) sim.Tick { return p.Tick }))
	if past == 0 {
		return viz.Figure{}, false
	}
	last := t.Places[past-1]
	position := last.Position
	if past < len(t.Places) {
		next := t.Places[past]
		share := float32(tick-last.Tick) / float32(next.Tick-last.Tick)
		position = position.Add(next.Position.Sub(position).Mul(share))
	}
	return viz.Figure{
		Frame:    &sim.Frame{Tick: tick, Grounded: position.Z() < groundHeight},
		Position: position,
		Heading:  last.Heading,
		Trail:    t.Path.UpTo(tick),
		Ink:      viz.Ghost,
		Label:    "your client",
	}, true
}
