// Package runs owns the open run's identity, the user's kept runs, and the tab's history of them.
package runs

import (
	"slices"
	"time"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/source"
)

// Page is the parts of the page that the history and the shelf work with.
type Page struct {
	Browser  Browser
	Deck     *deck.Deck
	Document *Document
	Opener   *Opener
	Layout   *layout.Layout
	Notices  *notice.Notices
	Jobs     *jobs.Jobs
}

// Browser is the tab's list of entries, which Back and Forward move through, with its clock and its downloads.
type Browser interface {
	// PushEntry adds an entry after the present one. Its address has no fragment.
	PushEntry(state string)
	ReplaceEntry(state string, keepFragment bool)
	// LoadSession reads the tab's own storage, in which format 1 kept a second copy of each entry.
	LoadSession(key string) string
	Download(name, mediaType string, data []byte)
	Now() time.Time
}

// Opening is a run that is ready to be shown.
type Opening struct {
	deck.Run
	Tick    sim.Tick
	Origin  Origin
	Kept    library.Run // if it is from the library or the history
	Arrived bool        // the tab's present history entry is for this run, so none is added

	Lesson LessonPlace // to go on with; without an entry, the step is one of the run's own lesson
}

// LessonPlace is a step of a lesson.
type LessonPlace struct {
	Entry *course.Entry // nil if none is open
	Step  int           // one past the last step is the exercise
	Home  library.ID    // the user's own run that holds the lesson, while another is open in its place
}

// Tables is the user's game file, as far as opening a run needs it.
type Tables interface {
	AttachKeepingResults(*scenario.Scenario, progress.Func) error
	ForNewRuns() *table.Table
}

// Opener makes runs ready, and shows them. Every part that opens a run does so through it.
type Opener struct {
	deck   *deck.Deck
	layout *layout.Layout
	tables Tables
	show   func(Opening)
}

// NewOpener returns an opener. Its show must reset every part of the page.
func NewOpener(d *deck.Deck, shown *layout.Layout, tables Tables, show func(Opening)) *Opener {
	return &Opener{deck: d, layout: shown, tables: tables, show: show}
}

// Show puts another run in the place of the open one, which is kept if it is the user's.
func (r *Opener) Show(o Opening) { r.show(o) }

// ShowKeepingRole is Show without turning the panels back to the mover.
func (r *Opener) ShowKeepingRole(o Opening) {
	role := r.layout.Role()
	r.show(o)
	r.layout.ShowRole(role)
}

// LoadText plays a script that has been played before.
func (r *Opener) LoadText(typed string, onProgress progress.Func) (deck.Run, error) {
	return deck.Play(typed, r.tables.AttachKeepingResults, onProgress)
}

// Load plays a scenario that has no text of its own.
func (r *Opener) Load(s *scenario.Scenario, from Origin, onProgress progress.Func) (Opening, error) {
	if err := r.tables.AttachKeepingResults(s, onProgress); err != nil {
		return Opening{}, err
	}
	written, err := source.Write(s, onProgress)
	if err != nil {
		return Opening{}, err
	}
	played, err := tape.Play(s, onProgress)
	return Opening{Run: deck.Run{Tape: played, Text: written}, Origin: from}, err
}

// LoadGiven reads a link or a scenario's text, and plays it once: for its limits, its digest and its tape together.
// If it names an entry of the course, there is no Opening.
func (r *Opener) LoadGiven(textOrLink string, from Origin, onProgress progress.Func) (Opening, course.Opened, error) {
	o := Opening{Origin: from, Arrived: from == FromAddress}
	play := func(s *scenario.Scenario, onFrame func(*sim.Frame), onProgress progress.Func) (sim.Tick, error) {
		err := r.tables.AttachKeepingResults(s, onProgress)
		if err != nil {
			return 0, err
		}
		o.Tape, err = tape.PlayWith(s, onFrame, onProgress)
		if err != nil {
			return 0, err
		}
		return o.Tape.End, nil
	}
	opened, err := course.OpenWith(textOrLink, scenario.Options{OnProgress: onProgress, Play: play})
	if err != nil || opened.Entry != nil {
		return Opening{}, opened, err
	}

	o.Tick = opened.Tick
	if opened.IsText {
		o.Text, _, err = source.Parse(textOrLink, onProgress)
	} else {
		o.Text, err = source.Write(opened.Scenario, onProgress)
	}
	return o, opened, err
}

// LoadKept plays a run from the library or the history.
func (r *Opener) LoadKept(kept library.Run, onProgress progress.Func) (Opening, error) {
	run, err := r.LoadText(kept.Text, onProgress)
	return Opening{Run: run, Tick: kept.Tick, Origin: FromLibrary, Kept: kept}, err
}

// NewRun starts an empty run. It keeps the rules, and the character and world as they are set at the playhead.
// It plays the table that the user chose last.
func (r *Opener) NewRun() {
	old := r.deck.Scenario()
	settings := old.Settings
	for _, e := range old.Events[:r.deck.Tape().EventsUpTo(r.deck.Tick())] {
		if e.Verb == sim.Set {
			settings = settings.With(e.Change)
		}
	}
	r.show(Empty(old, settings, r.deck.Tick(), r.tables.ForNewRuns()))
}

// Empty has the rules and the targets of another scenario, its slope at a tick, some settings, and a table, which may be nil.
func Empty(like *scenario.Scenario, settings sim.Settings, at sim.Tick, motions *table.Table) Opening {
	s := &scenario.Scenario{Compare: like.Compare, HasEnd: true}
	s.Rules = like.Rules
	s.Targets = slices.Clone(like.Targets)
	s.Settings = settings

	var slope sim.Event
	for _, e := range like.Events {
		if e.Verb == sim.Slope && e.Tick <= at {
			slope = e
		}
	}
	if slope.X != 0 || slope.Y != 0 {
		s.Events = []sim.Event{sim.SlopeEvent(0, slope.X, slope.Y)}
	}

	SetTable(s, motions)
	return Opening{Run: deck.RunOf(s), Origin: FromNothing}
}

// SetTable gives a scenario a table, which may be nil. A starting stance that the table lacks goes back to the default.
func SetTable(s *scenario.Scenario, motions *table.Table) {
	s.Table = motions
	if motions != nil && !motions.HasStyle(s.Settings.Stance()) {
		s.Settings = s.Settings.With(sim.Settings{}.Get(sim.Stance))
	}
}
