package legs

import (
	"math"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/motion/sim"
)

// moment is our body in one tick, after that tick's events.
// Its sums run from the start, so that two moments tell what lay between.
type moment struct {
	heading float64 // degrees; it goes on past 360, and placing the body does not change it
	turned  float64 // degrees, either way
	way     float64 // metres
	leashed float64 // metres that the leash has taken off the way

	asked    vector  // the velocity that the keys ask for
	velocity vector  // that the animation moves at, right and forward
	slide    float32 // the speed at which it slides from a landing
	turnRate float32
	gait     gait
	moves    Moves

	isSteered bool // by a turn that was assumed

	// The latest tick in which each of these was so.
	flew     int32 // either body may have been in the air, or sliding from a landing
	ordered  int32 // an order was running
	guessed  int32 // it moved by a clip whose figures are estimates
	waited   int32 // a long transition ended whose length is an estimate
	unsteady int32 // its speed was changing
	landed   int32 // it came down
	raced    int32 // a key moved during a transition or close to a landing, so that a tick either way could play other clips
	rated    int32 // its turn rate was changing
}

const longAgo = -1000 * int32(sim.Second)

// track is what our body has done so far.
type track struct {
	moments  []moment // by tick
	now      moment
	lastKey  int32 // the tick in which the keys last asked for another velocity
	wasInAir bool
	firstGap sim.Tick // of the first motion that is not modelled; from then on the run may not be the game's
}

func newTrack(end sim.Tick) track {
	return track{
		moments:  make([]moment, 0, end+1),
		now:      moment{flew: longAgo, ordered: longAgo, guessed: longAgo, waited: longAgo, unsteady: longAgo, rated: longAgo, landed: longAgo, raced: longAgo},
		lastKey:  longAgo,
		firstGap: math.MaxInt32,
	}
}

// at is the moment of a tick, or the nearest that has been played.
func (t *track) at(tick sim.Tick) *moment {
	if int(tick) >= len(t.moments) || len(t.moments) == 0 {
		return &t.now
	}
	return &t.moments[max(tick, 0)]
}

// addStep adds a step, which ended in the given frame.
func (t *track) addStep(from, to Pose, frame *sim.Frame) {
	turn := ShortWay(to.Heading - from.Heading)
	step := to.place().minus(from.place()).length()
	t.now.heading += turn
	t.now.turned += math.Abs(turn)
	t.now.way += step
	if frame.HeldBy == sim.HeldByLeash {
		t.now.leashed += t.now.velocity.length()/ticksPerSecond - step
	}
}

// endTick adds the moment of a tick whose events have been played.
func (t *track) endTick(world *sim.World, frame *sim.Frame) {
	now := &t.now
	tick := int32(frame.Tick)
	asked := vector{float64(frame.StateVelocity[0]), float64(frame.StateVelocity[1])}
	velocity := vector{float64(frame.GroundVelocity[0]), float64(frame.GroundVelocity[1])}
	isOrdered := frame.MoveTo.Type != 0 || frame.StuckTo != sim.NoTarget
	isHeld := frame.HeldBy == sim.HeldByWall || frame.HeldBy == sim.HeldByLedge

	moves := MovesOf(frame)
	isKey := asked != now.asked || (moves^now.moves)&Turning != 0
	if frame.Grounded && t.wasInAir {
		now.landed = tick
	}
	if isKey {
		t.lastKey = tick
	}
	const near = 3 // ticks
	if (isKey && tick-now.unsteady <= near) || (tick-now.landed <= near && tick-t.lastKey <= near) {
		now.raced = tick
	}
	t.wasInAir = !frame.Grounded

	if isFlying(frame) {
		now.flew = max(now.flew, tick)
	}
	if isOrdered {
		now.ordered = tick
	}
	if world.MovesByEstimate() {
		now.guessed = tick
	}
	for _, node := range world.Finished(sim.Mover) {
		if isLongEstimate(node, node.Popped) {
			now.waited = tick
		}
	}
	if isOrdered || isHeld || len(frame.PendingMotions) > 0 || velocity.minus(now.velocity).length() > negligible {
		now.unsteady = tick
	}
	if isOrdered || frame.TurnRate != now.turnRate {
		now.rated = tick
	}
	if compare.MeetsGap(frame) {
		t.firstGap = min(t.firstGap, frame.Tick)
	}

	now.velocity = velocity
	now.slide = 0
	if frame.Grounded {
		now.slide = frame.PhysicsVelocity.Vec2().Len()
	}
	now.turnRate = frame.TurnRate
	now.gait = gaitOf(frame)
	now.moves = moves
	now.asked = asked
	t.moments = append(t.moments, *now)
}

// since sums up the moments from a tick on: all their moves, and their highest speeds.
func (t *track) since(tick sim.Tick) (moves Moves, speed, slide float64) {
	for _, m := range t.moments[clampTick(tick, len(t.moments)):] {
		moves |= m.moves
		speed = max(speed, m.asked.length(), m.velocity.length())
		slide = max(slide, float64(m.slide))
	}
	return moves, speed, slide
}

func clampTick(tick sim.Tick, most int) int { return min(max(int(tick), 0), most) }

// isLongEstimate reports whether a transition of estimated length, such as standing up, has held the body until a tick.
// Those between gaits are shorter, and can be out by only a little.
func isLongEstimate(node sim.Life, until sim.Tick) bool {
	return node.Basis == sim.BasisEstimated && until-node.Pushed >= sim.Second/2
}

// isFlying reports whether the body is in the air, or is sliding from a landing.
func isFlying(frame *sim.Frame) bool { return !frame.Grounded || frame.PhysicsVelocity != [3]float32{} }

// negligible is more than the rounding errors in a speed or a turn rate.
const negligible = 1e-3

// markFlight notes that the client may have been in the air between two ticks. The second may be still to come.
func (t *track) markFlight(from, until sim.Tick) {
	for tick := int(from); tick < len(t.moments); tick++ {
		t.moments[tick].flew = max(t.moments[tick].flew, int32(until))
	}
	t.now.flew = max(t.now.flew, int32(until))
}
