package deck

import (
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Speeds are the playback speeds on offer.
var Speeds = []float64{0.1, 0.25, 0.5, 1, 2, 4}

// Direction is a way to step.
type Direction int

// The directions.
const (
	Backward Direction = -1
	Forward  Direction = 1
)

type clock struct {
	speed    float64
	paused   bool
	fraction float64  // how far it is toward the next tick
	stopAt   sim.Tick // where playback pauses by itself
}

// Speed is how many seconds of the run pass in a real one.
func (d *Deck) Speed() float64 { return d.speed }

// SetSpeed chooses one of Speeds.
func (d *Deck) SetSpeed(speed float64) { d.speed = speed }

// StepSpeed goes to the next speed up or down.
func (d *Deck) StepSpeed(direction Direction) {
	next := slices.Index(Speeds, d.speed) + int(direction)
	if next >= 0 && next < len(Speeds) {
		d.speed = Speeds[next]
	}
}

// Paused reports whether the user has stopped the clock.
func (d *Deck) Paused() bool { return d.paused }

// Running reports whether the clock needs frames. A recording's clock stops a second after everything rests.
func (d *Deck) Running() bool {
	if d.paused || d.replaying != nil {
		return false
	}
	return !d.recording || d.restedFor < restBeforeStopping
}

// Fraction is how far the clock is toward the next tick, from 0 to 1.
func (d *Deck) Fraction() float64 { return d.fraction }

// Advance lets real time pass. After a stall it catches up only a little.
func (d *Deck) Advance(seconds float64) {
	const longestFrame = 0.25
	seconds = min(max(seconds, 0), longestFrame)
	d.fraction += seconds * d.speed * float64(sim.Second)
	for d.fraction >= 1 && d.Running() {
		d.fraction--
		if d.recording {
			d.recordStep()
		} else {
			d.playStep()
		}
	}
	if !d.Running() {
		d.fraction = 0
	}
}

func (d *Deck) playStep() {
	if d.looping && d.tick >= d.marked.To {
		d.tick = d.marked.From
		return
	}
	d.tick = min(d.tick+1, d.tape.End)
	if !d.looping && d.tick >= min(d.stopAt, d.tape.End) {
		d.paused = true
	}
}

// Pause stops the clock. A recording goes on from where it was at the next key.
func (d *Deck) Pause() {
	if d.Running() {
		d.paused = true
	}
}

// Seek pauses at a tick. A plan is kept, and goes on when recording resumes at the end.
func (d *Deck) Seek(tick sim.Tick) {
	d.tick = d.withinRun(tick)
	d.fraction = 0
	d.paused = true
	d.recording = false
}

func (d *Deck) withinRun(tick sim.Tick) sim.Tick {
	return min(max(tick, 0), d.tape.End)
}

// TogglePlay pauses or plays. Playing from the end starts over, unless a recording has orders still to come.
func (d *Deck) TogglePlay() {
	d.paused = !d.paused
	if d.paused || d.recording {
		return
	}
	if d.hasPlan() && d.atEnd() && !d.looping && d.owner.IsEditable() {
		d.takeOver(d.physical, func() {})
		return
	}
	if d.looping && d.tick < d.marked.From {
		d.tick = d.marked.From
	} else if d.tick == d.tape.End {
		d.tick = 0
	}
	d.stopAt = tape.Open
}

// Play plays from one tick to another, and pauses there.
func (d *Deck) Play(from, to sim.Tick) {
	d.Seek(from)
	d.paused = from >= to
	d.stopAt = to
	d.looping = false
}

// StepTick pauses at the next or the previous tick.
func (d *Deck) StepTick(direction Direction) {
	d.Seek(d.tick + sim.Tick(direction))
}

// StepEvent pauses at the next or the previous tick that has an event.
// It returns that event's index, or tape.NoEvent if it went to an end of the run.
func (d *Deck) StepEvent(direction Direction) int {
	index := d.tape.EventsUpTo(d.tick)
	if direction == Backward {
		index = d.tape.EventsUpTo(d.tick-1) - 1
	}
	if index < 0 {
		d.Seek(0)
		return tape.NoEvent
	}
	if index >= d.tape.EventsUpTo(d.tape.End) {
		d.Seek(d.tape.End)
		return tape.NoEvent
	}
	d.Seek(d.Scenario().Events[index].Tick)
	return index
}

// Range is the stretch that is marked for looping or trimming.
func (d *Deck) Range() tape.Span { return d.marked }

// HasRange reports whether a range is marked.
func (d *Deck) HasRange() bool { return d.marked.To > d.marked.From }

// Looping reports whether playback repeats the range.
func (d *Deck) Looping() bool { return d.looping }

// Mark marks the range between two ticks, in either order, as a step that can be undone.
func (d *Deck) Mark(a, b sim.Tick) { d.mark(a, b, noGesture) }

// DragRange is Mark for a range that follows the pointer. All calls up to EndGesture are one step.
func (d *Deck) DragRange(a, b sim.Tick) { d.mark(a, b, draggingRange) }

func (d *Deck) mark(a, b sim.Tick, g gesture) {
	if d.rangeBetween(a, b) == d.marked {
		return
	}
	// An undo that is being replayed relies on the steps staying as they are.
	if d.replaying == nil {
		d.beginStep(markedRange, g)
	}
	d.setRange(a, b)
}

func (d *Deck) setRange(a, b sim.Tick) {
	d.marked = d.rangeBetween(a, b)
	if !d.HasRange() {
		d.looping = false
	}
}

func (d *Deck) rangeBetween(a, b sim.Tick) tape.Span {
	a = d.withinRun(a)
	b = d.withinRun(b)
	if a == b {
		return tape.Span{}
	}
	return tape.Span{From: min(a, b), To: max(a, b)}
}

// MarkIn starts the range at the playhead.
func (d *Deck) MarkIn() {
	if d.marked.To > d.tick {
		d.Mark(d.tick, d.marked.To)
	} else {
		d.Mark(d.tick, d.tape.End)
	}
}

// MarkOut ends the range at the playhead.
func (d *Deck) MarkOut() {
	if d.marked.From < d.tick {
		d.Mark(d.marked.From, d.tick)
	} else {
		d.Mark(0, d.tick)
	}
}

// ClearRange unmarks the range, and so stops looping.
func (d *Deck) ClearRange() { d.Mark(0, 0) }

// ToggleLoop plays the range over and over, or the whole run if none is marked.
func (d *Deck) ToggleLoop() {
	if !d.HasRange() {
		d.Mark(0, d.tape.End)
	}
	d.looping = !d.looping && d.HasRange()
	if d.looping {
		d.Seek(d.marked.From)
		d.TogglePlay()
	}
}
