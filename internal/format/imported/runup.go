package imported

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// A scenario starts from rest. So for a player who was already moving, it starts early, with the keys down.

// runUp is longer than any start.
const runUp = sim.Second

// RunUp presses keys that were moving the player before the stretch. It is called at tick 0,
// and returns the seconds by which the stretch must begin later.
func (b *Builder) RunUp(held motion.RawState) (seconds float64) {
	b.Hold(held)
	b.hasRunUp = true
	b.caveats = append(b.caveats, Caveat{Kind: MovingStart, To: 2 * runUp}) // the client's start may not have ended
	return runUp.Seconds()
}

// placeRunUp starts the body where the run-up takes it to the origin, facing north.
func (b *Builder) placeRunUp() {
	end := sim.NewPlayer(b.Script, nil).Seek(b.Marks[0].Tick).Frame()
	turned := float64(end.Heading)
	x, y := exact.Clockwise(-float64(end.Position[0]), -float64(end.Position[1]), -turned*math.Pi/180)
	start := Pose{X: x, Y: y, Heading: math.Mod(360-turned, 360)}
	b.Events = slices.Insert(b.Events, 0, start.place())
}
