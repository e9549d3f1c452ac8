// Package deck plays, records, edits and undoes one run.
// It knows nothing of the browser, and time is an argument.
package deck

import (
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/source"
)

// Run is a scenario that has been played, with the text that states it, as the user typed it.
type Run struct {
	Tape *tape.Tape
	Text *source.Text
}

// Owner is what a deck asks, and tells, as its run changes.
type Owner interface {
	// IsEditable is asked before any change.
	IsEditable() bool
	// ExplainRefusal is called when the user has asked for a change, and the run is not editable.
	ExplainRefusal()
	// Draft is a script that has been typed and has not become the run, or "". Each step keeps the one that it had.
	Draft() string
	// RestoreDraft is called when undo or redo has swapped the run, with the draft that went with it.
	RestoreDraft(string)
	// Replay plays a changed scenario, at once or in the background. If that is cancelled, done gets nil.
	Replay(s *scenario.Scenario, done func(*tape.Tape))
	// BeforePlay is called when the user is about to steer or set up the character. It may open another run.
	BeforePlay()
	// OnStep is called when a step is made, undone or redone.
	OnStep()
	// OnCut is called just before a part of the run is dropped.
	OnCut(Cut)
	// OnRecord is called after each tick and each event that is recorded.
	OnRecord(*sim.World)
	// OnLimit says why a recording had to stop.
	OnLimit(error)
}

// Deck is a run with a playhead.
type Deck struct {
	owner Owner
	tape  *tape.Tape
	tick  sim.Tick

	text        *source.Text // may lag behind the tape
	textVersion Version      // what it was last brought up to

	clock
	marked  tape.Span // the range; there is none if it has no length
	looping bool

	recorder
	history   history
	burst     burst
	replaying *scenario.Scenario // an edit that the owner is still playing
}

// New returns a deck that is ready to record. Its clock starts at the first input.
func New(owner Owner) *Deck {
	d := &Deck{owner: owner}
	d.speed = 1
	d.Open(RunOf(&scenario.Scenario{HasEnd: true}), 0)
	return d
}

// RunOf plays a short scenario that has no text of its own.
func RunOf(s *scenario.Scenario) Run {
	return Run{Text: source.Of(s), Tape: tape.New(s)}
}

// AttachFunc puts the user's game file behind a scenario's table.
type AttachFunc func(*scenario.Scenario, progress.Func) error

// Play reads and plays the text of the user's own script.
func Play(typed string, attach AttachFunc, onProgress progress.Func) (Run, error) {
	written, s, err := source.Parse(typed, onProgress)
	if err != nil {
		return Run{}, err
	}
	if err := attach(s, onProgress); err != nil {
		return Run{}, err
	}
	// A script with no timed line is a run that has yet to start, and not a second of standing still.
	if len(s.Events)+len(s.Expects)+len(s.Marks) == 0 {
		s.HasEnd = true
	}
	played, err := tape.Play(s, onProgress)
	return Run{Tape: played, Text: written}, err
}

// Open puts another run on the deck, paused at a tick. Undo never goes behind this.
func (d *Deck) Open(run Run, tick sim.Tick) {
	d.history = history{}
	d.burst = burst{longest: run}
	d.replaying = nil
	d.marked = tape.Span{}
	d.looping = false
	d.load(run, tick)
	d.markTextCurrent()
}

// markTextCurrent is for a text that was just played, and so needs no update, unless playing added to its table.
func (d *Deck) markTextCurrent() {
	if d.Scenario().Table == nil {
		d.textVersion = d.Version()
	}
}

func (d *Deck) run() Run { return Run{Tape: d.tape, Text: d.Text()} }

// load swaps the run, and pauses. An empty one is ready to record.
func (d *Deck) load(run Run, tick sim.Tick) {
	d.tape = run.Tape
	d.text = run.Text
	d.textVersion = Version{}
	d.plan = nil
	d.undecidedShift = nil
	d.Seek(tick)
	if d.marked.To > d.tape.End {
		d.setRange(0, 0)
	}
	if d.IsEmpty() {
		d.paused = false
		d.recording = true
		d.restedFor = restBeforeStopping
	} else {
		d.history.runStarted = true
	}
}

// Tape is the run with its index.
func (d *Deck) Tape() *tape.Tape { return d.tape }

// Scenario is what the tape plays. Callers must not change it.
func (d *Deck) Scenario() *scenario.Scenario { return d.tape.Scenario() }

// Text is the run as the user typed it, with all that has been recorded or edited since.
func (d *Deck) Text() *source.Text {
	if d.textVersion != d.Version() {
		d.text = d.text.With(d.Scenario())
		d.textVersion = d.Version()
	}
	return d.text
}

// IsEmpty reports whether the run has no length, and no events but a slope to start on.
func (d *Deck) IsEmpty() bool {
	events := d.Scenario().Events
	onlySlope := len(events) == 1 && events[0].Verb == sim.Slope && events[0].Tick == 0
	return d.tape.End == 0 && (len(events) == 0 || onlySlope)
}

// Tick is where the playhead is.
func (d *Deck) Tick() sim.Tick { return d.tick }

// End is the run's last tick.
func (d *Deck) End() sim.Tick { return d.tape.End }

// World is the world at the playhead. It is valid until the next call on the deck or its tape.
func (d *Deck) World() *sim.World { return d.tape.At(d.tick) }

// Version is equal for two moments only if the run is the same at both.
type Version struct {
	tape        *tape.Tape
	events      int
	end         sim.Tick
	title, note string
	lesson      string
}

// Version is cheap enough to ask for in every frame.
func (d *Deck) Version() Version {
	s := d.Scenario()
	return Version{tape: d.tape, events: len(s.Events), end: d.tape.End, title: s.Title, note: s.Note, lesson: s.Lesson}
}

// SameButForEnd reports whether two versions differ at most in how long the clock has run on.
func (v Version) SameButForEnd(other Version) bool {
	v.end = other.end
	return v == other
}
