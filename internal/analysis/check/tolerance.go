package check

import (
	"github.com/acmotion/motionlab/motion/sim"
)

// Tolerance says how far a reading may be from our value.
type Tolerance struct {
	Ticks       sim.Tick // early or late
	Position    float64  // metres
	Heading     float64  // degrees
	Drift       float64  // added to those two, as a fraction of the distance travelled or the angle turned
	Speed       float64  // for speeds, rates and the other numbers
	Physics     float64  // m/s, for physics_velocity, which one tick more of jump charge changes
	StrictQueue bool     // count queue timing as a difference
}

// DefaultTolerance suits a port with variable steps and the game's true clip lengths.
func DefaultTolerance() Tolerance {
	return Tolerance{Ticks: 1, Position: 0.5, Heading: 5, Drift: 0.02, Speed: 0.01, Physics: 0.35}
}

// roundingOnly allows for a log that is rounded to three decimals, and for nothing else.
var roundingOnly = Tolerance{Position: 0.002, Heading: 0.002, Speed: 0.002, Physics: 0.002, StrictQueue: true}
