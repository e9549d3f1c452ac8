// Package imported is what comes of turning a record of real play, such as a packet capture, into a scenario:
// the scenario, where the client said that it was, and how far the two can be expected to agree.
package imported

import (
	"math"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Run is a stretch of real play. Its first pose is at the origin, facing north.
type Run struct {
	Scenario *scenario.Scenario // the input, with a mark for each pose; [Run.Write] completes it

	Poses []Pose // in order of time; there is at least one
	Unit  string // what a pose's Number counts: "packet" or "line"

	// Where the file does not give one of these, the scenario has the default or an estimate, as its note says.
	KnowsRunRate   bool
	KnowsJumpSkill bool

	Caveats []Caveat // in order of their starts; they may overlap

	source Source
}

// Pose is where the client reported itself, in the scenario's frame.
type Pose struct {
	Time      float64 // seconds from tick 0, not rounded to a tick
	X, Y, Z   float64 // metres east, north and up from the first pose
	Heading   float64 // degrees clockwise from north, from 0 to 360
	AfterGap  bool    // since the last pose, there was a teleport, or the keys were not known
	OnGround  bool    // false if it was in the air, or the file does not say
	MouseSide float64 // since the last pose, the client had sent a turn by mouse to the left (-1) or the right (1)
	Number    int     // of its packet or line in the file, from 1
}

// Mark is the pose's ring on the stage.
func (p Pose) Mark() scenario.Mark {
	return scenario.Mark{Tick: sim.TickAt(p.Time), X: ToCentimetre(p.X), Y: ToCentimetre(p.Y)}
}

// place is the event that puts the body at the pose.
func (p Pose) place() sim.Event {
	mark := p.Mark()
	return sim.PlaceEvent(mark.Tick, mark.X, mark.Y, float32(math.Round(p.Heading*100)/100))
}

// ToCentimetre rounds a length, so that a scenario's text stays short.
func ToCentimetre(metres float64) float32 {
	return float32(math.Round(metres*100)/100) + 0 // adding 0 turns -0 into 0
}
