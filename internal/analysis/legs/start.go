package legs

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
)

// Start compares the client's way with ours just after setting out on a run, while our body is in its transition.
type Start struct {
	Way    Measure // metres, in the first start; it differs if the client has no transition
	Count  int
	Report int      // the index of the one that Way is measured at
	Tick   sim.Tick // at which it set out
}

// start judges all starts together. A lead of half a metre is too little for a leg to show, and a client whose clock
// is early has one too. So the client must be at full speed from the first, and that must be further ahead than timing allows.
func (f *follower) start() (start Start) {
	const (
		length      = sim.Second / 3
		fewestMarks = 3
		farCloser   = 3 * 3 // times, in the squared error
	)
	var usualSquares, instantSquares, excess float64
	marks := 0
	for i := range f.marks {
		from := &f.marks[i]
		setOut, ok := f.setsOutAfter(i)
		if !ok {
			continue
		}
		start.Count++
		before := f.track.at(setOut)
		for _, to := range f.marks[i+1:] {
			theirs := to.place().minus(from.place()).length()
			if to.tick > setOut+length || to.AfterGap || !isKnown(theirs) {
				break
			}
			ticks := to.Seconds * ticksPerSecond
			ours := f.track.wayAt(ticks) - before.way
			instant := f.track.at(to.tick).asked.length() * (to.Seconds - setOut.Seconds())
			usualSquares += (theirs - ours) * (theirs - ours)
			instantSquares += (theirs - instant) * (theirs - instant)
			excess += min(theirs, instant) - (f.track.wayAt(ticks+f.Ticks) - before.way)
			marks++
			if start.Count == 1 {
				start = Start{Way: Measure{Theirs: theirs, Ours: ours}, Count: 1, Report: to.index, Tick: setOut}
			}
		}
	}
	start.Way.Differs = marks >= fewestMarks && excess > 0 && farCloser*instantSquares < usualSquares
	return start
}

// setsOutAfter returns the tick between a mark and the next in which our body sets out on a run from a standstill, if it does.
func (f *follower) setsOutAfter(i int) (tick sim.Tick, ok bool) {
	if i+1 == len(f.marks) {
		return 0, false
	}
	from := f.marks[i].tick
	for tick = from; tick < f.marks[i+1].tick; tick++ {
		now := f.track.at(tick)
		if now.moves&Running != 0 {
			hasStood := now.way == f.track.at(from-sim.Second/3).way && now.flew < int32(from)
			wasRunning := tick > 0 && f.track.at(tick-1).moves&Running != 0
			return tick, hasStood && !wasRunning
		}
	}
	return 0, false
}

// wayAt is our way so far, at a time between two ticks.
func (t *track) wayAt(ticks float64) float64 {
	whole, share := math.Modf(ticks)
	before, after := t.at(sim.Tick(whole)), t.at(sim.Tick(whole)+1)
	return before.way + share*(after.way-before.way)
}
