package deck

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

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
