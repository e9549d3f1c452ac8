package legs

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
)

// longestLink is about the longest transition between two gaits.
const longestLink = sim.Second / 3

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
	f.path = append(f.path, point{last.moved.plus(step), last.way + step.length(), last.heading + ShortWay(after.Heading-before.Heading)})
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
	leg.Moves, _, _ = f.track.since(leg.Start - longestLink)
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
		f.correction = clamp(ShortWay(moved.bearing()-end.moved.bearing()), -f.headingMargin, f.headingMargin)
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
		leg.Doubt = f.doubtOf(leg, marks, lateMetres, lateDegrees)
	}
	if leg.Verdict == Airborne {
		f.lostFlight = leg.End
	}
	f.learnHeading(leg, moved)
}

// lateness is how far a leg's end could move if its keys were early or late, or the server's answers were.
// Each key's error is its own, so they add up as squares.
func (f *follower) lateness(leg *Leg) (metres, degrees float64) {
	first := max(leg.Start-f.reach, 0)
	before, now := f.track.at(first-1), &f.track.now
	var speeds, rates float64 // the squares of what each key changes
	addSpeed := func(speed float64) { speeds += speed * speed }

	last := moment{}
	if first > 0 {
		last = *before
	}
	for tick := first; tick < leg.End; tick++ {
		then := f.track.at(tick)
		turn := float64(then.turnRate - last.turnRate)
		rates += turn * turn
		addSpeed(then.asked.minus(last.asked).length())
		addSpeed(turn * radiansPerDegree * (now.way - then.way)) // an error in the heading bends all the rest of the way
		last = *then
	}

	// A key just after the leg may have been inside the client's.
	if len(f.eventsUntil(leg.End+f.reach)) > 0 {
		addSpeed(float64(f.frame.MaxSpeed))
		rates += mouseRate * mouseRate
	}
	// The first report may have lagged behind the last steps of a stop.
	addSpeed(max(before.velocity.length()-now.velocity.length(), 0))

	seconds := f.Ticks / ticksPerSecond
	metres = seconds*math.Sqrt(speeds) + f.Drift*leg.Way + max(now.leashed-before.leashed, 0)
	degrees = seconds*math.Sqrt(rates) + f.Drift*(now.turned-before.turned)

	// Where a landing slides to depends on the client's frame rate: by 0.83 m, at 9.5 m/s.
	_, _, slide := f.track.since(leg.Start - longestLink)
	metres += 0.09 * slide
	if rates > 0 {
		const frameDegrees = 2.9 // a standing body turns by whole frames of its clip
		degrees += frameDegrees
	}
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
	fromMiddle := math.Abs(ShortWay(heading - (least+most)/2))
	return knownOr(max(fromMiddle-(most-least)/2, 0), 0)
}

// noteTheirFlight marks the ticks in which the client may have been in the air, or sliding, though we were not.
func (f *follower) noteTheirFlight(marks []mark) {
	const slide = 3 * sim.Second / 2 // the longest after a landing
	for i := 1; i < len(marks); i++ {
		from, to := &marks[i-1], &marks[i]
		rise := math.Abs(to.Z - from.Z)
		isTooSteep := rise > steepest*knownOr(to.place().minus(from.place()).length(), math.Inf(1))+levelRise
		landsElsewhere := false
		if len(f.flights) > 0 {
			latest := &f.flights[len(f.flights)-1]
			isLevel := rise <= levelRise || math.Abs(to.Z-latest.ground) <= levelRise+bounceShare*latest.height
			landsElsewhere = !isLevel && to.tick > latest.landing+f.reach && latest.mayReach(from)
		}
		isUnseenJump := f.track.at(to.tick).flew < int32(to.tick) && f.curvesDown(to)
		if isTooSteep || landsElsewhere || isUnseenJump {
			f.track.markFlight(from.tick, to.tick+slide)
		}
		if landsElsewhere || isUnseenJump {
			f.lostFlight = to.tick
		}
	}
}

// curvesDown reports whether the client's height bends at a mark as that of a free body does.
func (f *follower) curvesDown(m *mark) bool {
	const span = 0.2 // seconds
	before := &f.reports[max(f.reportAt(m.Seconds-span)-1, 0)]
	after := &f.reports[min(f.reportAt(m.Seconds+span), len(f.reports)-1)]
	early, late := m.Seconds-before.Seconds, after.Seconds-m.Seconds
	slowing := (m.Z-before.Z)/early - (after.Z-m.Z)/late
	return early+late < 5*span && slowing > 0.8*sim.Gravity*(early+late)/2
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
	case isTurnFollowed && f.couldBeWall(leg, window, moved):
		return Obstructed
	default:
		return Unexplained
	}
}

// couldBeWall reports whether the client could have got where it did by losing a part of each of our steps.
// It must then lie within half of our way from the middle of our movement.
func (f *follower) couldBeWall(leg *Leg, window []point, moved vector) bool {
	// The assumed slope may have taken more off our steps than the real one took off the client's.
	gradient := vector{leg.Gradient[0], leg.Gradient[1]}
	climbed := leg.Way * gradient.dot(gradient)
	margin := max(leg.AllowedMetres-f.Drift*leg.Way, f.Metres)
	return slices.ContainsFunc(window, func(p point) bool {
		return moved.minus(p.moved.times(0.5)).length() <= p.way/2+climbed+margin
	})
}

func (f *follower) doubtOf(leg *Leg, marks []mark, lateMetres, lateDegrees float64) Doubt {
	const mostForAnEstimate = 3 // times what is allowed
	// If a key meets a landing, retail can go on strafing or turning by itself, until that key moves again.
	const longestParting = 5 * sim.Second
	since := int32(leg.Start - f.reach)
	isEstimate := func(node sim.Life) bool { return isLongEstimate(node, leg.End) }
	isTurnFollowed := leg.Degrees <= leg.AllowedDegrees
	switch {
	case f.track.firstGap <= leg.End:
		return NotModelled
	case leg.Mouse != 0 && isTurnFollowed && leg.Metres <= leg.AllowedMetres+leg.Way*f.widestTurn(marks):
		return Steered
	case f.couldBeLate(leg, lateMetres, lateDegrees):
		return Timing
	case leg.Verdict != Airborne && leg.Start-f.lostFlight < longestParting:
		return Parted
	case f.couldBeOtherClips(leg, marks):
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

// couldBeLate reports whether a miss is within what the timing of the leg's keys could change.
// A log with few reports may come from a client with as few frames, whose keys are out by one of those.
func (f *follower) couldBeLate(leg *Leg, lateMetres, lateDegrees float64) bool {
	times := max(f.frameTicks/f.Ticks, 1)
	return leg.Metres <= f.Metres+times*lateMetres && leg.Degrees <= f.Degrees+times*lateDegrees
}

// couldBeOtherClips reports whether a miss could come of a key that met another transition in the client than in our run.
// That gains or loses at most two transitions, and makes no body faster than its keys ask.
func (f *follower) couldBeOtherClips(leg *Leg, marks []mark) bool {
	since := leg.Start - sim.Second
	_, speed, _ := f.track.since(since)
	moved := knownOr(leg.Theirs.place().minus(marks[0].place()).length(), 0)
	isTooFast := moved > speed*(leg.End-leg.Start+f.reach).Seconds()+f.Metres
	isNear := leg.Metres <= leg.AllowedMetres+2*longestLink.Seconds()*speed && leg.Degrees <= leg.AllowedDegrees+longestLink.Seconds()*mouseRate/2
	return f.track.now.raced >= int32(since) && isNear && !isTooFast
}

// widestTurn is by how many radians an even turn between some marks may ever have been off the client's.
func (f *follower) widestTurn(marks []mark) float64 {
	var least, most, turned, longestWait float64
	for i := 1; i < len(marks); i++ {
		turned += knownOr(ShortWay(marks[i].Heading-marks[i-1].Heading), 0)
		least = min(least, turned)
		most = max(most, turned)
		longestWait = max(longestWait, marks[i].Seconds-marks[i-1].Seconds)
	}
	unseen := mouseRate * sim.MaxMouseSpeed * longestWait / 2
	return (most - least + unseen) * radiansPerDegree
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
