package legs

import (
	"cmp"
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/sim"
)

// flight is one of our jumps.
type flight struct {
	launch, landing sim.Tick
	ground          float64 // the height that it left, in metres
	height          float64 // above that
	late            float64 // the metres by which an early or a late jump key could change that
}

// mayReach reports whether a client could still be falling at a mark, if it jumped somewhat higher and later than we did.
// One that has landed is above that arc.
func (f *flight) mayReach(m *mark) bool {
	const higher, later = 1.4, 0.15 // times, and seconds
	sinceTop := m.Seconds - f.launch.Seconds() - later - airTimeOf(higher*f.height)/2
	return sinceTop < 0 || m.Z < f.ground+higher*f.height-fallIn(sinceTop)
}

// charge is what the jump bar has done lately.
type charge struct {
	lateTicks   float64 // by which the client's charge may be longer or shorter than ours
	level, rate float64 // 0 to 1, and its rise in a tick
	fullTicks   int
}

// noteFlight follows our jumps, given the frame after a tick's events.
func (f *follower) noteFlight() {
	frame, c := &f.frame, &f.charge
	speed := float64(frame.PhysicsVelocity[2])
	if speed > 0 && slices.ContainsFunc(frame.Sent, isJump) {
		full := heightFrom(float64(f.world.Detail(sim.Mover).LaunchSpeed))
		lateTicks := max(c.lateTicks-float64(c.fullTicks), 0)
		late := full * lateTicks * max(c.rate, 1/ticksPerSecond)
		ground := float64(frame.Position[2])
		f.flights = append(f.flights, flight{frame.Tick, frame.Tick, ground, heightFrom(speed), late})
	}
	if len(f.flights) > 0 && !frame.Grounded {
		if latest := &f.flights[len(f.flights)-1]; latest.landing == frame.Tick {
			latest.landing++
		}
	}

	level := float64(frame.JumpCharge)
	if level > c.level && level < 1 {
		c.rate = level - c.level
	}
	c.level = level
	c.fullTicks++
	if level < 1 {
		c.fullTicks = 0
	}
}

func isJump(m sim.Message) bool { return m.Kind == sim.KindJump }

func heightFrom(speed float64) float64 { return speed * speed / (2 * sim.Gravity) }

// airTimeOf is that of a jump of some height on level ground, in seconds.
func airTimeOf(height float64) float64 { return 2 * math.Sqrt(2*max(height, 0)/sim.Gravity) }

// heightError is how much higher than ours the client went, in one jump or in several together.
type heightError struct {
	metres      float64
	allowed     float64 // metres
	unseen      float64 // metres that may have passed between reports
	lateSquares float64 // the errors of timing go either way, so they add up as squares
}

func (e *heightError) add(other heightError) {
	e.metres += other.metres
	e.allowed += other.allowed
	e.unseen += other.unseen
	e.lateSquares += other.lateSquares
}

func (e heightError) margin() float64 {
	const threeDeviations = 1.25 // times the most that timing can change
	return e.allowed + threeDeviations*math.Sqrt(e.lateSquares)
}

func (e heightError) isTooLarge() bool {
	return e.metres > e.margin() || e.metres < -e.margin()-e.unseen
}

// jumps judges each jump. If none is off by itself, their heights are judged together, which shows a smaller error.
func (f *follower) jumps() []Jump {
	jumps := make([]Jump, len(f.flights))
	var total heightError
	var pooled []*Jump
	margins := 0.0
	for i := range f.flights {
		jump, off := f.jumpOf(i)
		if isKnown(jump.Height.Theirs) && jump.Doubt == NoDoubt && !jump.Height.Differs {
			total.add(off)
			margins += off.margin()
			pooled = append(pooled, &jumps[i])
		}
		if !off.isTooLarge() {
			jump.Doubt = NoDoubt
		}
		jumps[i] = jump
	}
	if total.isTooLarge() {
		for _, jump := range pooled {
			jump.Height.Differs = (jump.Height.Theirs > jump.Height.Ours) == (total.metres > 0)
			jump.Height.Allowed *= total.margin() / margins
		}
	}
	return jumps
}

// reportAt is the index of the first report at or after a time.
func (f *follower) reportAt(seconds float64) int {
	i, _ := slices.BinarySearchFunc(f.reports, seconds, func(r Report, t float64) int { return cmp.Compare(r.Seconds, t) })
	return i
}

// jumpOf compares one of our flights with the reports around it.
func (f *follower) jumpOf(i int) (Jump, heightError) {
	ours := &f.flights[i]
	jump := Jump{
		Tick:    ours.launch,
		Height:  Measure{Theirs: math.NaN(), Ours: ours.height},
		AirTime: Measure{Theirs: math.NaN(), Ours: airTimeOf(ours.height)},
	}
	if f.wasCutShort(ours) {
		return jump, heightError{}
	}
	late := (f.Ticks + 1) / ticksPerSecond
	ground := f.reportAt(ours.launch.Seconds()-late) - 1
	for ground > 0 && !isKnown(f.reports[ground].Z) && f.reports[ground].Seconds > (ours.launch-sim.Second).Seconds() {
		ground--
	}
	if ground < 0 && f.reports[0].Seconds <= ours.launch.Seconds() {
		ground = 0
	}
	if ground < 0 || !isKnown(f.reports[ground].Z) {
		return jump, heightError{}
	}
	jump.Report = ground

	until := ours.launch.Seconds() + 2*jump.AirTime.Ours + late
	if i+1 < len(f.flights) {
		until = min(until, f.flights[i+1].launch.Seconds()-late)
	}
	theirs := f.arcOf(ours, ground, until, late)
	if theirs.unseen >= ours.height && !theirs.hasBeenAloft {
		return jump, heightError{}
	}

	off := heightError{theirs.height - ours.height, levelRise + f.Drift*ours.height, theirs.unseen, ours.late * ours.late}
	jump.Doubt = f.doubtOfJump(i, ground, theirs)
	if jump.Doubt == Timing && f.peaksAsOurs(ours, off.margin()) {
		jump.Doubt = NoDoubt
		return jump, heightError{}
	}
	if jump.Doubt == Uneven {
		if sloped, climb, ok := f.slopedArcOf(ours, ground, until); ok {
			theirs = sloped
			off = heightError{theirs.height - ours.height, off.allowed, theirs.unseen, off.lateSquares + climb*climb}
			jump.Doubt = NoDoubt
		}
	}
	jump.Report = theirs.top
	jump.Height.Theirs = theirs.height
	jump.Height.Allowed = off.margin()
	jump.Height.Differs = jump.Doubt == NoDoubt && off.isTooLarge()

	if theirs.hasFallenBack && theirs.most-theirs.least < jump.AirTime.Ours/2 {
		// The client's own height says how long it should fall, however long it charged.
		lag := f.Ticks / ticksPerSecond
		isTooLong := theirs.least > airTimeOf(theirs.height+theirs.unseen+off.allowed)+lag
		isTooShort := theirs.most < airTimeOf(theirs.height-off.allowed)-lag
		jump.AirTime.Ours = airTimeOf(theirs.height)
		jump.AirTime.Allowed = lag + (theirs.most-theirs.least)/2
		jump.AirTime.Theirs = (theirs.least + theirs.most) / 2
		jump.AirTime.Differs = jump.Doubt == NoDoubt && (isTooLong || isTooShort)
	}
	return jump, off
}

// wasCutShort reports whether one of our flights was no whole arc over level ground, as when a teleport or a platform ended it.
func (f *follower) wasCutShort(ours *flight) bool {
	const slack = 4 // ticks; a landing is on a whole tick, and may bounce
	next, _ := slices.BinarySearch(f.teleports, ours.launch)
	isTeleported := next < len(f.teleports) && f.teleports[next] <= ours.landing+slack
	isOver := ours.landing+f.reach < f.end()
	return isTeleported || (isOver && math.Abs(float64(ours.landing-ours.launch)-airTimeOf(ours.height)*ticksPerSecond) > slack)
}

// peaksAsOurs reports whether the client is about as high as we are around the top of a flight. That needs no report on the ground before it.
func (f *follower) peaksAsOurs(ours *flight, margin float64) bool {
	const span = 0.2 // seconds
	apex := ours.launch.Seconds() + airTimeOf(ours.height)/2
	around := f.reports[f.reportAt(apex-span):f.reportAt(apex+span)]
	return slices.ContainsFunc(around, func(r Report) bool { return math.Abs(r.Z-ours.ground-ours.height) <= margin+fallIn(span) })
}

func (f *follower) doubtOfJump(i, ground int, theirs arc) Doubt {
	ours := &f.flights[i]
	from := sim.TickAt(f.reports[ground].Seconds)
	hasStood := f.track.at(ours.landing).way-f.track.at(from).way < levelRise
	isSoonAfterLanding := i > 0 && f.flights[i-1].landing+2*f.reach >= from
	switch {
	case f.track.firstGap <= ours.launch:
		return NotModelled
	case isSoonAfterLanding, f.IsCapture && !theirs.isLevel:
		return Timing
	case !f.staysAt(f.reports[ground].Z, levelRise, ground, -1), !theirs.isLevel && !hasStood:
		return Uneven
	case !theirs.hasBeenAloft && f.track.at(ours.launch-1).waited >= int32(from-f.reach):
		return Estimated
	default:
		return NoDoubt
	}
}
