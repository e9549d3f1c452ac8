package check

import (
	"fmt"
	"math"

	"github.com/acmotion/motionlab/motion/sim"
)

// Tolerance says how far the client may be from our run. docs/checking.md says how they add up.
type Tolerance struct {
	Ticks       sim.Tick // early or late
	Position    float64  // metres, in a window's movement; half as much in height
	Heading     float64  // degrees, in a window's turn
	Drift       float64  // added to those two, as a share of the window's way or angle; also how far a gait's pace may be off
	Speed       float64  // for speeds, rates and the other numbers
	Physics     float64  // m/s, for physics_velocity, which one tick more of jump charge changes
	StrictQueue bool     // count queue timing as a difference

	strict bool // excuse nothing for an estimate or a gap
}

// DefaultTolerance suits a port with variable steps and the game's true clip lengths.
func DefaultTolerance() Tolerance {
	return Tolerance{Ticks: 1, Position: 0.5, Heading: 5, Drift: 0.02, Speed: 0.01, Physics: 0.35}
}

// roundingOnly allows for a log that is rounded to three decimals, and for nothing else.
var roundingOnly = Tolerance{Position: 0.004, Heading: 0.002, Speed: 0.002, Physics: 0.002, StrictQueue: true, strict: true}

// Validate refuses a tolerance that would pass anything or nothing. Its error starts with the name of that one.
func (t Tolerance) Validate() error {
	limits := []struct {
		name        string
		value, most float64
	}{
		{"tick", float64(t.Ticks), 300},
		{"position", t.Position, 10_000},
		{"heading", t.Heading, 360},
		{"drift", t.Drift, 1},
		{"speed", t.Speed, 1000},
		{"physics", t.Physics, 1000},
	}
	for _, limit := range limits {
		if math.IsNaN(limit.value) || limit.value < 0 || limit.value > limit.most {
			return fmt.Errorf("%s-tolerance must lie between 0 and %v, not %v", limit.name, limit.most, limit.value)
		}
	}
	return nil
}
