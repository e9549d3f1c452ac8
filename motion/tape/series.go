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

// Span is a stretch of ticks. A press also knows the events that begin and end it.
type Span struct {
	From, To    sim.Tick
	First, Last int
}

func isOpen(spans []Span) bool { return len(spans) > 0 && spans[len(spans)-1].To == Open }

// mark opens or closes the last span to match a condition.
func mark(spans []Span, on bool, tick sim.Tick) []Span {
	switch open := isOpen(spans); {
	case on && !open:
		return append(spans, Span{tick, Open, NoEvent, NoEvent})
	case open && !on:
		spans[len(spans)-1].To = tick
	}
	return spans
}

// Sample is a value that holds from its tick until the next sample's.
type Sample struct {
	Tick  sim.Tick
	Value float32
}

// Series is a quantity over time.
type Series []Sample

func (s *Series) add(tick sim.Tick, value float32) {
	if n := len(*s); n == 0 || (*s)[n-1].Value != value {
		*s = append(*s, Sample{tick, value})
	}
}

// At is the value at a tick.
func (s Series) At(tick sim.Tick) float32 {
	if past := UpTo(s, tick, func(s *Sample) sim.Tick { return s.Tick }); len(past) > 0 {
		return past[len(past)-1].Value
	}
	return 0
}

// Point is a place on the stage at a tick.
type Point struct {
	Tick sim.Tick
	X, Y float32
	Gap  bool // reached by a teleport, so no line leads to it
}

// Path is a trail, with a point only where it bends.
type Path []Point

// Add extends the path.
func (path *Path) Add(p Point) {
	const (
		bend     = 0.01 // radians
		nearby   = 0.15 // metres
		teleport = 3    // metres in one tick, which no speed reaches
	)
	points := *path
	n := len(points)
	if n == 0 {
		*path = Path{p}
		return
	}
	last := points[n-1]
	dx, dy := p.X-last.X, p.Y-last.Y
	if dx == 0 && dy == 0 {
		return
	}
	p.Gap = p.Tick == last.Tick || max(dx, -dx, dy, -dy) > teleport*float32(min(p.Tick-last.Tick, 3))
	if n > 1 && !p.Gap && !last.Gap {
		px, py := last.X-points[n-2].X, last.Y-points[n-2].Y
		along, across := px*dx+py*dy, px*dy-py*dx
		if max(across, -across) < bend*along || px*px+py*py < nearby*nearby {
			points[n-1] = p
			return
		}
	}
	*path = append(*path, p)
}

// UpTo is the part of the path that has been covered by a tick.
func (path Path) UpTo(tick sim.Tick) Path {
	return UpTo(path, tick, func(p *Point) sim.Tick { return p.Tick })
}
