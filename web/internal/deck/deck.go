// Package deck plays, records, edits and undoes one run.
// It knows nothing of the browser, and time is an argument.
package deck

import (
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Deck is a tape with a playhead.
type Deck struct {
	tape    *tape.Tape
	tick    sim.Tick
	edition int

	clock
	marked  tape.Span // the range; there is none if it has no length
	looping bool

	recorder
	history history
	hooks   Hooks
}

// Hooks tell a deck's owner what happens while it records. Any may be nil.
type Hooks struct {
	OnRecord func(*sim.World) // after each step and each event
	OnLimit  func(error)      // when a recording has to stop
}

// New returns a deck that is ready to record. Its clock starts at the first input.
func New(hooks Hooks) *Deck {
	d := &Deck{hooks: hooks}
	d.speed = 1
	d.load(&scenario.Scenario{HasEnd: true}, 0)
	return d
}

// load swaps the tape, and pauses. An empty tape is ready to record.
func (d *Deck) load(s *scenario.Scenario, tick sim.Tick) {
	d.tape = tape.New(s)
	d.edition++
	d.Seek(tick)
	if d.marked.To > d.tape.End {
		d.ClearRange()
	}
	if d.tape.End == 0 && len(s.Events) == 0 {
		d.paused = false
		d.recording = true
		d.restedFor = restBeforeStopping
	}
}

// Tape is the run with its index.
func (d *Deck) Tape() *tape.Tape { return d.tape }

// Scenario is what the tape plays. Callers must not change it.
func (d *Deck) Scenario() *scenario.Scenario { return d.tape.Scenario() }

// Tick is where the playhead is.
func (d *Deck) Tick() sim.Tick { return d.tick }

// End is the run's last tick.
func (d *Deck) End() sim.Tick { return d.tape.End }

// World is the world at the playhead. It is valid until the next call on the deck or its tape.
func (d *Deck) World() *sim.World { return d.tape.At(d.tick) }

// Version is equal for two moments only if the scenario is the same at both.
type Version struct {
	tape        *tape.Tape
	events      int
	end         sim.Tick
	title, note string
}

// Version is cheap enough to ask for in every frame.
func (d *Deck) Version() Version {
	s := d.Scenario()
	return Version{tape: d.tape, events: len(s.Events), end: d.tape.End, title: s.Title, note: s.Note}
}

// SameButForEnd reports whether two versions differ at most in how long the clock has run on.
func (v Version) SameButForEnd(other Version) bool {
	v.end = other.end
	return v == other
}
