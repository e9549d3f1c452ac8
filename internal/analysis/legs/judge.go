package legs

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
)

// point is our body in one tick of a leg.
type point struct {
	moved   vector  // from the leg's start
	way     float64 // metres, likewise
	heading float64 // degrees; it goes on past 360
}

func (f *follower) extendPath(before, after Pose) {
	if len(f.path) == 0 {
		return
	}
	last := f.path[len(f.path)-1]
	step := after.place().minus(before.place())
	f.path = append(f.path, point{last.moved.plus(step), last.way + step.length(), last.heading + shortWay(after.Heading-before.Heading)})
}

// lookAhead extends the path by some ticks with the same keys, on a copy of the world.
func (f *follower) lookAhead() {
	world := f.world.Clone()
	before := f.pose()
	var frame sim.Frame
	for range f.reach {
		world.Step()
		world.View(&frame)
		f.extendPath(before, poseOf(&frame))
		before = poseOf(&frame)
	}
}

// window is the part of the path that lies within the allowance of one of its ticks.
func (f *follower) window(tick int) []point {
	between := func(ticks float64) point {
		whole, share := math.Modf(ticks)
		a, b := f.path[int(whole)], f.path[min(int(whole)+1, len(f.path)-1)]
		return point{a.moved.plus(b.moved.minus(a.moved).times(share)), a.way + (b.way-a.way)*share, a.heading + (b.heading-a.heading)*share}
	}
	first := max(float64(tick)-f.Ticks, 0)
	last := min(float64(tick)+f.Ticks, float64(len(f.path)-1))
	window := []point{between(first)}
	window = append(window, f.path[int(math.Ceil(first)):int(last)+1]...)
	return append(window, between(last))
}

// judge gives a leg that has been played its misses and its verdict. The marks run from its start to its end.
func (f *follower) judge(leg *Leg, marks []mark) {
	first, last := &marks[0], &marks[len(marks)-1]
	ticks := len(f.path) - 1
	end := f.path[ticks]
	ours := f.pose()
	leg.Way = end.way
	leg.Ours = Pose{knownOr(first.X+end.moved.x, ours.X), knownOr(first.Y+end.moved.y, ours.Y), ours.Z, ours.Heading}
	leg.AllowedMetres = f.Metres
	leg.AllowedDegrees = f.Degrees
	if leg.Verdict == Skipped {
		f.headingMargin = 180
		return
	}

	lateMetres, lateDegrees := f.lateness(leg)
	if !f.IsCapture {
		leg.AllowedMetres += lateMetres
		leg.AllowedDegrees += lateDegrees
	}
	moved := vector{knownOr(last.X-first.X, end.moved.x), knownOr(last.Y-first.Y, end.moved.y)}
	if !isKnown(first.Heading) {
		f.headingMargin = min(f.headingMargin+lateDegrees, 180)
		f.correction = clamp(shortWay(moved.bearing()-end.moved.bearing()), -f.headingMargin, f.headingMargin)
		moved = moved.clockwise(-f.correction)
	}
	heading := f.path[0].heading + last.Heading - first.Heading

	// Copying the world costs more than the rest of a leg, so it is spared where there is next to no miss.
	const tinyMetres, tinyDegrees = 0.005, 0.05
	window := f.window(ticks)
	if missOf(window, moved) > tinyMetres || turnMissOf(window, heading) > tinyDegrees {
		f.lookAhead()
		window = f.window(ticks)
	}
	leg.Metres = missOf(window, moved)
	leg.Degrees = turnMissOf(window, heading)

	f.noteTheirFlight(marks)
	leg.Verdict = f.verdictOf(leg, window, moved)
	if leg.Verdict != Followed {
		leg.Doubt = f.doubtOf(leg, moved, lateMetres, lateDegrees)
	}
	f.learnHeading(leg, moved)
}

// lateness is how far a leg's end could move if its keys were early or late, or the server's answers were.
func (f *follower) lateness(leg *Leg) (metres, degrees float64) {
	seconds := f.Ticks / ticksPerSecond
	before, now := f.track.at(leg.Start-f.reach-1), &f.track.now
	swing := now.swing - before.swing
	turnSwing := now.turnSwing - before.turnSwing
	if len(f.eventsUntil(leg.End+f.reach)) > 0 {
		// A key just after the leg may have been inside the client's.
		metres += seconds * float64(f.frame.MaxSpeed)
		degrees += seconds * mouseRate
	}

	// The first report may have lagged behind the last steps of a stop.
	metres += seconds * max(before.velocity.length()-now.velocity.length(), 0)

	// An error in the heading bends all the rest of the way.
	for tick := max(leg.Start-f.reach, 1); tick < leg.End; tick++ {
		change := f.track.at(tick).turnSwing - f.track.at(tick-1).turnSwing
		metres += seconds * change * radiansPerDegree * (now.way - f.track.at(tick).way)
	}
	metres += seconds*swing + f.Drift*leg.Way + max(now.leashed-before.leashed, 0)
	degrees += seconds*turnSwing + f.Drift*(now.turned-before.turned)
	return metres, degrees
}

// missOf is the least distance from the client's movement to a part of our path.
func missOf(window []point, moved vector) float64 {
	miss := math.Inf(1)
	for i := 1; i < len(window); i++ {
		nearest := moved.nearestOn(window[i-1].moved, window[i].moved)
		miss = min(miss, moved.minus(nearest).length())
	}
	return miss
}

// turnMissOf is the least angle between the client's heading and one that we had in a part of our path.
func turnMissOf(window []point, heading float64) float64 {
	least, most := window[0].heading, window[0].heading
	for _, p := range window {
		least = min(least, p.heading)
		most = max(most, p.heading)
	}
	fromMiddle := math.Abs(shortWay(heading - (least+most)/2))
	return knownOr(max(fromMiddle-(most-least)/2, 0), 0)
}

// noteTheirFlight marks the ticks in which the client may have been in the air, or sliding, though we were not.
func (f *follower) noteTheirFlight(marks []mark) {
	const (
		slide       = 3 * sim.Second / 2 // the longest after a landing
		longestFall = 4 * sim.Second     // after our own landing
	)
	for i := 1; i < len(marks); i++ {
		from, to := &marks[i-1], &marks[i]
		rise := math.Abs(to.Z - from.Z)
		isTooSteep := rise > steepest*knownOr(to.place().minus(from.place()).length(), math.Inf(1))+levelRise
		landsElsewhere := false
		if len(f.flights) > 0 {
			latest := &f.flights[len(f.flights)-1]
			isLevel := rise <= levelRise || math.Abs(to.Z-latest.ground) <= levelRise+bounceShare*latest.height
			landsElsewhere = !isLevel && to.tick > latest.landing+f.reach && from.tick < latest.landing+longestFall
		}
		if isTooSteep || landsElsewhere {
			f.track.markFlight(from.tick, to.tick+slide)
		}
	}
}

func (f *follower) verdictOf(leg *Leg, window []point, moved vector) Verdict {
	since := int32(leg.Start - f.reach)
	isTurnFollowed := leg.Degrees <= leg.AllowedDegrees
	switch {
	case isTurnFollowed && leg.Metres <= leg.AllowedMetres:
		return Followed
	case isTurnFollowed && f.track.now.flew >= since:
		return Airborne
	case f.track.now.ordered >= since || f.world.Detail(sim.Mover).ServerControlled:
		return Ordered
	case isTurnFollowed && couldBeWall(leg, window, moved):
		return Obstructed
	default:
		return Unexplained
	}
}

// couldBeWall reports whether the client could have got where it did by losing a part of each of our steps.
// It must then lie within half of our way from the middle of our movement.
func couldBeWall(leg *Leg, window []point, moved vector) bool {
	// The assumed slope may have taken more off our steps than the real one took off the client's.
	gradient := vector{leg.Gradient[0], leg.Gradient[1]}
	climbed := leg.Way * gradient.dot(gradient)
	return slices.ContainsFunc(window, func(p point) bool {
		return moved.minus(p.moved.times(0.5)).length() <= p.way/2+climbed+leg.AllowedMetres
	})
}

func (f *follower) doubtOf(leg *Leg, moved vector, lateMetres, lateDegrees float64) Doubt {
	const mostForAnEstimate = 3 // times what is allowed
	since := int32(leg.Start - f.reach)
	isEstimate := func(node sim.Life) bool { return isLongEstimate(node, leg.End) }
	isTurnFollowed := leg.Degrees <= leg.AllowedDegrees
	switch {
	case f.track.firstGap <= leg.End:
		return NotModelled
	case leg.Mouse != 0 && isTurnFollowed && moved.length() <= leg.Way+leg.AllowedMetres:
		return Steered
	case f.IsCapture && leg.Metres <= f.Metres+lateMetres && leg.Degrees <= f.Degrees+lateDegrees:
		return Timing
	case !isTurnFollowed:
		return NoDoubt
	case f.track.now.guessed >= since && leg.Metres <= mostForAnEstimate*f.Metres+lateMetres:
		return Estimated
	case f.track.now.waited >= since || slices.ContainsFunc(f.world.Detail(sim.Mover).Nodes, isEstimate):
		return Estimated
	default:
		return NoDoubt
	}
}

// learnHeading keeps the correction of our heading only if the leg shows it. A wall may have turned the client's way.
func (f *follower) learnHeading(leg *Leg, moved vector) {
	const (
		leastTelling = 1.5 // metres
		hiddenSlide  = 30  // degrees; sliding along a wall at this angle takes little off a leg
	)
	if leg.Verdict == Followed && moved.length() >= leastTelling {
		f.headingMargin = hiddenSlide
		return
	}
	f.correction = 0
}
