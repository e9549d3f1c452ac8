package check

import (
	"math"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// maxStep is more than a body moves in a tick, in metres. A longer step is a teleport.
const maxStep = 2

// moment is one of our bodies in one tick. Its sums run from the start, so that two moments tell what lay between.
type moment struct {
	x, y, z float64
	heading float64 // degrees; it goes on past 360

	way       float64 // metres along the ground
	turned    float64 // degrees, either way
	swing     float64 // the changes of the velocity that the keys ask for, in m/s
	turnSwing float64 // the changes of the turn rate, in degrees a second
	estimated int32   // ticks of moving by a clip whose figures are estimates
	airborne  int32   // ticks

	leashed float64 // metres that the leash has taken off the way

	speed       float32 // that the present clip moves at
	setOut      int32   // the last tick of the latest standstill that has ended, or -1
	gait        legs.Gait
	steadySince int32 // the tick since which the gait has been the same, with no transition playing
	turnSince   int32 // the same for the turn rate
}

// track is all the moments of one body so far, by tick.
type track struct {
	moments []moment

	// From the last frame.
	right, forward, turnRate float32
	heading                  float32
}

func (t *track) add(frame *sim.Frame, byEstimate bool) {
	now := moment{heading: float64(frame.Heading), setOut: -1}
	if len(t.moments) > 0 {
		now = t.moments[len(t.moments)-1]
		turn := shortWay(float64(frame.Heading) - float64(t.heading))
		now.heading += turn
		now.turned += math.Abs(turn)
		t.addStep(&now, frame)
	}
	now.x = float64(frame.Position[0])
	now.y = float64(frame.Position[1])
	now.z = float64(frame.Position[2])

	swing := length(float64(frame.StateVelocity[0]-t.right), float64(frame.StateVelocity[1]-t.forward))
	now.swing += swing
	now.turnSwing += math.Abs(float64(frame.TurnRate - t.turnRate))
	if byEstimate {
		now.estimated++
	}
	if !frame.Grounded {
		now.airborne++
	}

	gait := legs.GaitOf(frame)
	isUpset := len(frame.PendingMotions) > 0 || !frame.Grounded || frame.HeldBy != "" || frame.StuckTo != sim.NoTarget
	if isUpset || swing > 0 || gait != now.gait {
		now.steadySince = int32(frame.Tick)
	}
	if frame.TurnRate != t.turnRate || !frame.Grounded || frame.StuckTo != sim.NoTarget {
		now.turnSince = int32(frame.Tick)
	}
	now.gait = gait

	t.moments = append(t.moments, now)
	t.right = frame.StateVelocity[0]
	t.forward = frame.StateVelocity[1]
	t.turnRate = frame.TurnRate
	t.heading = frame.Heading
}

// addStep adds the way from the last frame to this one.
func (t *track) addStep(now *moment, frame *sim.Frame) {
	step := min(length(float64(frame.Position[0])-now.x, float64(frame.Position[1])-now.y), maxStep)
	wasStanding := t.at(frame.Tick-1).way == t.at(frame.Tick-startLength).way
	if step > 0 && wasStanding {
		now.setOut = int32(frame.Tick - 1)
	}
	now.way += step

	speed := length(float64(frame.GroundVelocity[0]), float64(frame.GroundVelocity[1]))
	now.speed = float32(speed)
	if frame.HeldBy == sim.HeldByLeash {
		now.leashed += speed/float64(sim.Second) - step
	}
}

// at is the moment of a tick, or the nearest that has been played.
func (t *track) at(tick sim.Tick) *moment {
	return &t.moments[min(max(int(tick), 0), len(t.moments)-1)]
}

// poseAt is the pose between two ticks.
func (t *track) poseAt(ticks float64) (x, y, z, heading float64) {
	whole, share := math.Modf(ticks)
	a, b := t.at(sim.Tick(whole)), t.at(sim.Tick(whole)+1)
	if b.way-a.way >= maxStep-1e-6 {
		share = math.Round(share)
	}
	between := func(from, to float64) float64 { return from + share*(to-from) }
	return between(a.x, b.x), between(a.y, b.y), between(a.z, b.z), between(a.heading, b.heading)
}

// ratesAround are the highest speed and turn rate in the steps into and out of a tick.
func (t *track) ratesAround(tick sim.Tick) (speed, turnRate float64) {
	before, now, after := t.at(tick-1), t.at(tick), t.at(tick+1)
	perSecond := float64(sim.Second)
	return max(now.way-before.way, after.way-now.way) * perSecond, max(now.turned-before.turned, after.turned-now.turned) * perSecond
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// shortWay brings an angle within ±180°.
func shortWay(degrees float64) float64 {
	return degrees - 360*math.Round(degrees/360)
}

func clockwise(x, y, degrees float64) (float64, float64) {
	if degrees == 0 {
		return x, y
	}
	return exact.Clockwise(x, y, degrees*math.Pi/180)
}

// bearing is the direction of a movement, in degrees clockwise from north.
func bearing(x, y float64) float64 {
	return exact.Atan2(x, y) * 180 / math.Pi
}
