package sim

import "math"

// Tick counts steps from the start of a run.
type Tick int

// Second is how many ticks make one.
const Second Tick = 30

// TickAt is the tick that a time belongs to. Halves round up.
func TickAt(seconds float64) Tick {
	const slack = 1e-7 // in binary, 2.05 × 30 falls just short of 61.5
	ticks := float64(seconds * float64(Second))
	return Tick(math.Floor(ticks + 0.5 + slack))
}

// Seconds is the time at a tick.
func (t Tick) Seconds() float64 {
	return float64(t) / float64(Second)
}
