// Package deck is the page's tape deck: playing, recording, editing and undoing.
// It knows nothing of the browser, and time is an argument.
package deck

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Speeds are the playback speeds on offer.
var Speeds = []float64{0.1, 0.25, 0.5, 1, 2, 4}

// Deck is a tape with a playhead.
type Deck struct {
	Tape    *tape.Tape
	Tick    sim.Tick
	Speed   float64
	Range   tape.Span // marked, if it has a length
	Looping bool
	Edition int // rises whenever the tape is swapped for another, as opposed to growing

	// OnLive hears of each step and event while recording. OnLimit hears why a recording had to stop.
	OnLive  func(*sim.World)
	OnLimit func(error)

	paused    bool
	recording bool     // the playhead is at the end, which moves with it
	quiet     sim.Tick // for how long everything has been at rest
	fraction  float64  // of the next tick
	stopAt    sim.Tick // where playback pauses by itself

	physical  sim.Controls // really held, whatever the tape says
	scheduled []sim.Event  // to be recorded as the clock reaches them
	history
}

// New returns a deck that is ready to record. Its clock starts at the first input.
func New() *Deck {
	d := &Deck{Speed: 1, OnLive: func(*sim.World) {}, OnLimit: func(error) {}}
	d.load(&scenario.Scenario{HasEnd: true}, 0)
	return d
}

// load swaps the tape, and pauses. An empty one is ready to record.
func (d *Deck) load(s *scenario.Scenario, tick sim.Tick) {
	d.Tape, d.Edition = tape.New(s), d.Edition+1
	d.Seek(tick)
	if d.Range.To > d.Tape.End {
		d.ClearRange()
	}
	if d.Tape.End == 0 && len(s.Events) == 0 {
		d.paused, d.recording, d.quiet = false, true, sim.Second
	}
}

// World is the world at the playhead. It is valid until the next call on the deck or its tape.
func (d *Deck) World() *sim.World { return d.Tape.At(d.Tick) }

// Recording reports whether input is being appended as the clock runs.
func (d *Deck) Recording() bool { return d.recording }

// Paused reports whether the user has stopped the clock.
func (d *Deck) Paused() bool { return d.paused }

// Running reports whether the clock needs frames. A recording's stops a second after everything rests.
func (d *Deck) Running() bool { return !d.paused && (!d.recording || d.quiet < sim.Second) }

// Fraction is how far the clock is toward the next tick.
func (d *Deck) Fraction() float64 { return d.fraction }

// Advance lets real time pass. After a stall it catches up only a little.
func (d *Deck) Advance(seconds float64) {
	const longestFrame = 0.25
	d.fraction += min(max(seconds, 0), longestFrame) * d.Speed * float64(sim.Second)
	for ; d.fraction >= 1 && d.Running(); d.fraction-- {
		switch {
		case d.recording:
			d.recordStep()
		case d.Looping && d.Tick >= d.Range.To:
			d.Tick = d.Range.From
		default:
			d.Tick = min(d.Tick+1, d.Tape.End)
			d.paused = !d.Looping && d.Tick >= min(d.stopAt, d.Tape.End)
		}
	}
	if !d.Running() {
		d.fraction = 0
	}
}

// Seek pauses at a tick.
func (d *Deck) Seek(tick sim.Tick) {
	d.Tick, d.fraction = min(max(tick, 0), d.Tape.End), 0
	d.paused, d.recording, d.scheduled = true, false, nil
}

// TogglePlay pauses or plays. Playing from the end starts over.
func (d *Deck) TogglePlay() {
	if d.paused = !d.paused; d.paused || d.recording {
		return
	}
	if d.Looping && d.Tick < d.Range.From {
		d.Tick = d.Range.From
	} else if d.Tick == d.Tape.End {
		d.Tick = 0
	}
	d.stopAt = math.MaxInt32
}

// Play plays from one tick to another, and pauses there.
func (d *Deck) Play(from, to sim.Tick) {
	d.Seek(from)
	d.paused, d.stopAt, d.Looping = from >= to, to, false
}

// StepEvent seeks to the next tick with an event, forward (1) or backward (-1).
// It returns that event's index, or tape.NoEvent if it went to an end of the run.
func (d *Deck) StepEvent(direction int) int {
	events, i, end := d.Tape.Scenario().Events, d.Tape.EventsUpTo(d.Tick), d.Tape.End
	if direction < 0 {
		i, end = d.Tape.EventsUpTo(d.Tick-1)-1, 0
	}
	if i < 0 || i >= d.Tape.EventsUpTo(d.Tape.End) {
		d.Seek(end)
		return tape.NoEvent
	}
	d.Seek(events[i].Tick)
	return i
}

// StepSpeed goes to the next speed up (1) or down (-1).
func (d *Deck) StepSpeed(direction int) {
	d.Speed = Speeds[min(max(slices.Index(Speeds, d.Speed)+direction, 0), len(Speeds)-1)]
}

// HasRange reports whether a range is marked.
func (d *Deck) HasRange() bool { return d.Range.To > d.Range.From }

// Mark marks the range between two ticks, in either order.
func (d *Deck) Mark(a, b sim.Tick) {
	a, b = min(max(a, 0), d.Tape.End), min(max(b, 0), d.Tape.End)
	d.Range = tape.Span{From: min(a, b), To: max(a, b)}
	d.Looping = d.Looping && d.HasRange()
}

// MarkIn starts the range at the playhead.
func (d *Deck) MarkIn() {
	if d.Range.To > d.Tick {
		d.Mark(d.Tick, d.Range.To)
	} else {
		d.Mark(d.Tick, d.Tape.End)
	}
}

// MarkOut ends the range at the playhead.
func (d *Deck) MarkOut() {
	if d.Range.From < d.Tick {
		d.Mark(d.Range.From, d.Tick)
	} else {
		d.Mark(0, d.Tick)
	}
}

// ClearRange unmarks the range, and so stops looping.
func (d *Deck) ClearRange() { d.Mark(0, 0) }

// ToggleLoop plays the range over and over, or the whole run if none is marked.
func (d *Deck) ToggleLoop() {
	if !d.HasRange() {
		d.Mark(0, d.Tape.End)
	}
	if d.Looping = !d.Looping && d.HasRange(); d.Looping {
		d.Seek(d.Range.From)
		d.TogglePlay()
	}
}
