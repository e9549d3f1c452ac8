package legs

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
)

const (
	steepest  = 1.1256 // the grade of the steepest ground that can be walked
	mouseRate = 128.9  // degrees a second, at a mouse speed of 1
	farthest  = 10000  // metres from the origin at which a body can be placed
	levelRise = 0.02   // metres; a smaller change of height is noise
)

// follower plays a script, and puts the body back on the client's path at the start of each leg.
type follower struct {
	Options
	reports    []Report
	marks      []mark
	reach      sim.Tick // Ticks, rounded up
	frameTicks float64  // between a log's reports

	world        *sim.World
	frame        sim.Frame
	isFrameStale bool
	events       []sim.Event // the script's that are still to come
	teleports    []sim.Tick  // when the script moves the body by itself
	hasOwnGround bool        // the script says what the ground is
	hasPlatforms bool
	gradient     vector // of the ground that was last assumed
	footholds    []mark // those on the ground that are still to come
	isJumping    bool   // our body has not touched the ground since its launch

	// Where the reports have no heading, ours stands in, with a correction and a margin in degrees.
	correction, headingMargin float64

	track      track
	path       []point // of the present leg
	legs       []Leg
	flights    []flight
	lostFlight sim.Tick // the end of the last one that our body did not share
	charge     charge
}

func newFollower(script sim.Script, reports []Report, options Options) *follower {
	frameTicks := options.Ticks
	if !options.IsCapture {
		frameTicks = knownOr(frameTicksOf(reports), options.Ticks)
	}
	// A charge begins and ends on our ticks, and on the client's frames.
	chargeTicks := max(options.Ticks-0.5, 0) + frameTicks

	f := &follower{
		Options:       options,
		reports:       reports,
		marks:         marksOf(reports, options.IsCapture),
		reach:         sim.Tick(math.Ceil(options.Ticks)),
		world:         script.NewWorld(),
		isFrameStale:  true,
		events:        script.Events,
		hasOwnGround:  script.Settings.HasPlatforms(),
		hasPlatforms:  script.Settings.HasPlatforms(),
		frameTicks:    frameTicks,
		lostFlight:    sim.Tick(longAgo),
		headingMargin: 180,
		charge:        charge{lateTicks: chargeTicks},
	}
	f.track = newTrack(f.end())
	for _, m := range f.marks {
		if m.OnGround && math.Abs(m.Z) <= farthest {
			f.footholds = append(f.footholds, m)
		}
	}
	for _, e := range script.Events {
		if e.Tick > 0 && (e.Verb == sim.Teleport || e.Verb == sim.Place) {
			f.teleports = append(f.teleports, e.Tick)
		}
		f.hasOwnGround = f.hasOwnGround || e.Verb == sim.Slope
	}
	return f
}

// end is the last tick to be played.
func (f *follower) end() sim.Tick {
	return max(sim.TickAt(f.reports[len(f.reports)-1].Seconds), 0) + f.reach + 1
}

func (f *follower) play() error {
	for from := 0; from+1 < len(f.marks); {
		to := f.endOfLeg(from)
		if err := f.playTo(f.marks[from].tick); err != nil {
			return err
		}
		leg := f.begin(from, to)
		if err := f.playTo(leg.End); err != nil {
			return err
		}
		f.judge(&leg, f.marks[from:to+1])
		f.legs = append(f.legs, leg)
		from = to
	}
	f.steer(0)
	return f.playTo(f.end() + 1)
}

// playTo steps into a tick, and leaves that tick's events for later, since a report shows the body before them.
func (f *follower) playTo(tick sim.Tick) error {
	for now := f.world.Tick(); now < tick; now++ {
		if err := f.OnProgress.Every(int(now), int(f.end())); err != nil {
			return err
		}
		for len(f.events) > 0 && f.events[0].Tick <= now {
			// One tick may hold any number of events.
			if err := f.OnProgress.At(int(now), int(f.end())).Every(len(f.events), 0); err != nil {
				return err
			}
			f.apply(f.events[0])
			f.events = f.events[1:]
		}

		f.layLanding()

		before := f.pose()
		f.track.endTick(f.world, &f.frame)
		f.noteFlight()
		if f.OnTick != nil {
			f.OnTick(f.world, &f.frame)
		}

		f.world.Step()
		f.isFrameStale = true
		after := f.pose()
		f.track.addStep(before, after, &f.frame)
		f.extendPath(before, after)
	}
	return nil
}

func (f *follower) apply(e sim.Event) {
	f.world.Apply(e)
	f.isFrameStale = true
	if f.OnEvent != nil {
		f.OnEvent(e)
	}
}

// pose is our body's. It brings the frame up to date.
func (f *follower) pose() Pose {
	if f.isFrameStale {
		f.world.View(&f.frame)
		f.isFrameStale = false
	}
	return poseOf(&f.frame)
}

func poseOf(frame *sim.Frame) Pose {
	return Pose{float64(frame.Position[0]), float64(frame.Position[1]), float64(frame.Position[2]), float64(frame.Heading)}
}

// begin puts the body at the first of two marks, and chooses the ground and the steering that lead to the second.
func (f *follower) begin(from, to int) Leg {
	first, last := &f.marks[from], &f.marks[to]
	leg := Leg{From: first.index, To: last.index, Start: first.tick, End: last.tick, Theirs: last.Pose, Verdict: Unexplained}

	ours := f.pose()
	east := clamp(knownOr(first.X, ours.X), -farthest, farthest)
	north := clamp(knownOr(first.Y, ours.Y), -farthest, farthest)
	heading := compass(knownOr(first.Heading, ours.Heading+f.correction))
	f.apply(sim.PlaceEvent(leg.Start, float32(east), float32(north), float32(heading)))
	f.correction = 0
	f.path = append(f.path[:0], point{heading: heading})

	var gradient vector
	if f.hasGapBefore(to) {
		leg.Verdict = Skipped
	} else {
		gradient = f.gradientOf(first, last)
		leg.Mouse = f.mouseFor(f.marks[from : to+1])
	}
	f.layGround(gradient, first.Z)
	f.steer(leg.Mouse)
	leg.Gradient = [2]float64{f.gradient.x, f.gradient.y}
	return leg
}

// eventsUntil are the script's events that are still to come, up to a tick.
func (f *follower) eventsUntil(tick sim.Tick) []sim.Event {
	count := 0
	for count < len(f.events) && f.events[count].Tick <= tick {
		count++
	}
	return f.events[:count]
}

// gradientOf is that of a plane which rises along a leg as the client did, or else is level.
func (f *follower) gradientOf(first, last *mark) vector {
	const shortest = 0.05 // metres
	moved := last.place().minus(first.place())
	rise := last.Z - first.Z
	isInAir := isFlying(&f.frame) || slices.ContainsFunc(f.eventsUntil(last.tick), isLaunch)
	if isInAir || !isKnown(rise+moved.length()) || moved.length() < shortest || math.Abs(rise) >= steepest*moved.length() {
		return vector{}
	}
	return moved.times(rise / moved.dot(moved))
}

func isLaunch(e sim.Event) bool {
	return e.Control == sim.Jump && (e.Verb == sim.Up || e.Verb == sim.Tap)
}

// layGround gives the ground a gradient and, unless the body is in the air, the client's height.
func (f *follower) layGround(gradient vector, height float64) {
	const closeEnough = 0.001
	ours := f.pose()
	isHeightOff := f.frame.Grounded && math.Abs(height-ours.Z) >= levelRise
	if f.hasOwnGround || (gradient.minus(f.gradient).length() < closeEnough && !isHeightOff) {
		return
	}
	slope := sim.SlopeEvent(f.world.Tick(), float32(gradient.x), float32(gradient.y))
	if f.frame.Grounded && math.Abs(height) <= farthest {
		slope = slope.WithHeight(float32(height))
	}
	f.gradient = gradient
	f.apply(slope)
}

// layLanding has a jump come down on ground as high as the client next stood on, and when the client did.
// It waits until the body falls, since higher ground would lift a body that is still below it.
func (f *follower) layLanding() {
	now := f.world.Tick()
	for len(f.footholds) > 0 && f.footholds[0].tick <= now {
		f.footholds = f.footholds[1:]
	}
	if len(f.footholds) == 0 || f.hasOwnGround {
		return
	}

	ours := f.pose()
	f.isJumping = !f.frame.Grounded && (f.isJumping || slices.ContainsFunc(f.frame.Sent, isJump))
	if !f.isJumping || f.frame.PhysicsVelocity[2] > 0 {
		return
	}

	next := &f.footholds[0]
	height := next.Z
	afterStep := ours.Z + float64(f.frame.PhysicsVelocity[2])/ticksPerSecond
	switch {
	case next.tick == now+1 && afterStep > height:
		// A ceiling may have cut the client's jump short. The next leg takes our body down to the client's height.
		height = ours.Z
	case next.tick > now+1 && afterStep < height+levelRise && f.hasMarkAt(now+1):
		// The client is still in the air then. Landing before that report's key would queue other clips.
		height = afterStep - 2*levelRise
	}
	if math.Abs(height-f.world.Floor(ours.X, ours.Y)) >= levelRise {
		f.gradient = vector{}
		f.apply(sim.SlopeEvent(now, 0, 0).WithHeight(float32(height)))
	}
}

func (f *follower) hasMarkAt(tick sim.Tick) bool {
	_, isFound := slices.BinarySearchFunc(f.marks, tick, func(m mark, t sim.Tick) int { return int(m.tick - t) })
	return isFound
}

// mouseFor is the even turn that gives a leg's change of heading, if no key or order explains that.
func (f *follower) mouseFor(marks []mark) float64 {
	const leastTurn = 1 // degrees
	first, last := &marks[0], &marks[len(marks)-1]
	turn := f.turnAlong(marks)
	ticks := last.tick - first.tick
	if !isKnown(turn) || math.Abs(turn) <= leastTurn || ticks == 0 {
		return 0
	}

	held := f.world.Held()
	isTurning := !f.track.now.isSteered && math.Abs(float64(f.frame.TurnRate)) > negligible
	isTurning = isTurning || held.Has(sim.TurnLeft) || held.Has(sim.TurnRight)
	if isTurning || f.track.now.ordered >= int32(first.tick-f.reach) || slices.ContainsFunc(f.eventsUntil(last.tick+f.reach), mayTurn) {
		return 0
	}
	// The first report may have lagged behind the end of a turn by key.
	if !f.track.now.isSteered && math.Abs(turn) <= leastTurn+f.track.now.turned-f.track.at(first.tick-f.reach).turned {
		return 0
	}
	return clamp(turn/(mouseRate*ticks.Seconds()), -sim.MaxMouseSpeed, sim.MaxMouseSpeed)
}

// turnAlong is the client's change of heading, in degrees. From one mark to the next it takes the shorter way round,
// unless the client had sent a turn by mouse the other way, and there was time for that.
func (f *follower) turnAlong(marks []mark) (turn float64) {
	// The end of a turn is often not sent. But a client that turns reports every second, so it was still for the rest.
	const longestTurn = 1.1 // seconds
	from := &marks[0]
	for i := 1; i < len(marks); i++ {
		to := &marks[i]
		if !isKnown(to.Heading) && i < len(marks)-1 {
			continue
		}
		short := ShortWay(to.Heading - from.Heading)
		long := short + 360*to.MouseSide
		seconds := min(to.Seconds-from.Seconds, longestTurn) + f.Ticks/ticksPerSecond
		if short*to.MouseSide < 0 && math.Abs(long) <= sim.MaxMouseSpeed*mouseRate*seconds {
			turn += long
		} else {
			turn += short
		}
		from = to
	}
	return turn
}

func mayTurn(e sim.Event) bool {
	switch e.Verb {
	case sim.Down, sim.Tap:
		return e.Control == sim.TurnLeft || e.Control == sim.TurnRight
	case sim.Do, sim.Server:
		return e.Command == sim.TurnLeft.Command() || e.Command == sim.TurnRight.Command() || e.Target != ""
	case sim.MoveTo, sim.TurnTo, sim.Mouse:
		return true
	default:
		return false
	}
}

func (f *follower) steer(speed float64) {
	if speed != 0 || f.track.now.isSteered {
		f.apply(sim.MouseEvent(f.world.Tick(), float32(speed)))
	}
	f.track.now.isSteered = speed != 0
}
