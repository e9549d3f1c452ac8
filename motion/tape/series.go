package tape

import (
	"math"
	"sort"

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

// Sample is a value that holds from its tick until the next sample's.
type Sample struct {
	Tick  sim.Tick
	Value float32
}

// Series is a quantity over time, with a sample only where it changes.
type Series []Sample

func (s *Series) add(tick sim.Tick, value float32) {
	samples := *s
	if len(samples) > 0 && samples[len(samples)-1].Value == value {
		return
	}
	*s = append(*s, Sample{Tick: tick, Value: value})
}

// set is add for a quantity of which only the last value in each tick is kept.
func (s *Series) set(tick sim.Tick, value float32) {
	if last := len(*s) - 1; last >= 0 && (*s)[last].Tick == tick {
		*s = (*s)[:last]
	}
	s.add(tick, value)
}

// At is the value at a tick, or 0 before the first sample.
func (s Series) At(tick sim.Tick) float32 {
	past := UpTo(s, tick, func(sample *Sample) sim.Tick { return sample.Tick })
	if len(past) == 0 {
		return 0
	}
	return past[len(past)-1].Value
}

// UpTo returns the items that are not after a tick. They must be in order of tick.
func UpTo[T any](items []T, tick sim.Tick, tickOf func(*T) sim.Tick) []T {
	count := sort.Search(len(items), func(i int) bool {
		return tickOf(&items[i]) > tick
	})
	return items[:count]
}

// Point is a place on the stage at a tick.
type Point struct {
	Tick sim.Tick
	X, Y float32 // metres east and north of the origin
	Gap  bool    // reached by a teleport, so no line leads to it
}

// Path is a trail, with a point only where it bends.
type Path []Point

// Add extends the path. It sets the point's Gap if no movement could lead there.
func (path *Path) Add(p Point) {
	points := *path
	if len(points) == 0 {
		p.Gap = false
		*path = Path{p}
		return
	}

	last := &points[len(points)-1]
	if p.X == last.X && p.Y == last.Y {
		return
	}

	p.Gap = p.Gap || isTeleport(*last, p)
	connected := len(points) > 1 && !p.Gap && !last.Gap
	if connected && isNeedless(points[len(points)-2], *last, p) {
		*last = p
		return
	}
	*path = append(*path, p)
}

// isTeleport reports whether no movement could lead from one point to the next.
func isTeleport(from, to Point) bool {
	const (
		maxStep  = 3 // metres in one tick, which no speed reaches
		maxTicks = 3 // any more between two points were spent standing still
	)
	ticks := min(to.Tick-from.Tick, maxTicks)
	distance := max(abs(to.X-from.X), abs(to.Y-from.Y))
	return ticks == 0 || distance > maxStep*float32(ticks)
}

// isNeedless reports whether the path hardly bends at its middle point, or has only just bent before it.
func isNeedless(before, middle, after Point) bool {
	const (
		leastBend   = 0.01 // radians
		leastLength = 0.15 // metres
	)
	inX, inY := middle.X-before.X, middle.Y-before.Y
	outX, outY := after.X-middle.X, after.Y-middle.Y

	// The conversions keep the compiler from fusing a product with a sum, so every processor draws the same trail.
	along := float32(inX*outX) + float32(inY*outY)
	across := float32(inX*outY) - float32(inY*outX)
	straight := abs(across) < leastBend*along
	short := float32(inX*inX)+float32(inY*inY) < leastLength*leastLength
	return straight || short
}

func abs(x float32) float32 {
	return max(x, -x)
}

// UpTo is the part of the path that has been covered by a tick.
func (path Path) UpTo(tick sim.Tick) Path {
	return UpTo(path, tick, func(p *Point) sim.Tick { return p.Tick })
}
