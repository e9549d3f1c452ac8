package tape

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
)

const (
	// Open is the To of a span that has not ended.
	Open sim.Tick = math.MaxInt32
	// NoEvent stands in for the index of an event that does not exist.
	NoEvent = -1
)

// Span is a stretch of ticks.
type Span struct {
	From, To    sim.Tick
	First, Last int // the indexes of the events that begin and end a press or a command; otherwise NoEvent
}

// instant is the span of a single event.
func instant(tick sim.Tick, index int) Span {
	return Span{From: tick, To: tick, First: index, Last: index}
}

func isOpen(spans []Span) bool {
	return len(spans) > 0 && spans[len(spans)-1].To == Open
}

// setOpen begins a span or ends the last one, unless that is already so.
func setOpen(spans []Span, open bool, tick sim.Tick) []Span {
	if open == isOpen(spans) {
		return spans
	}
	if open {
		return append(spans, Span{From: tick, To: Open, First: NoEvent, Last: NoEvent})
	}
	spans[len(spans)-1].To = tick
	return spans
}
