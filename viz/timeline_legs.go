package viz

import "github.com/acmotion/motionlab/motion/sim"

// Leg is a stretch of another client's path, and how our run followed it.
type Leg struct {
	From, To sim.Tick
	Fit      Fit
	Label    string // a word or two, such as "too slow" or "at a wall"; none if it was followed
}

// Fit is how our run followed a leg.
type Fit uint8

// The fits.
const (
	Followed Fit = iota
	Unjudged     // such as at a wall, or under an order
	Missed
)
