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
	for i := range f.flights {
		jump, off := f.jumpOf(i)
		if isKnown(jump.Height.Theirs) && jump.Doubt == NoDoubt && !jump.Height.Differs {
			total.add(off)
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
	jump.Report = theirs.top
	jump.Height.Theirs = theirs.height
	jump.Doubt = f.doubtOfJump(i, ground, theirs)
	jump.Height.Differs = jump.Doubt == NoDoubt && off.isTooLarge()

	if theirs.hasFallenBack && theirs.most-theirs.least < jump.AirTime.Ours/2 {
		isTooLong := theirs.least > airTimeOf(ours.height+off.margin())+late
		isTooShort := theirs.most < airTimeOf(ours.height-off.margin())-late
		jump.AirTime.Theirs = (theirs.least + theirs.most) / 2
		jump.AirTime.Differs = jump.Doubt == NoDoubt && (isTooLong || isTooShort)
	}
	return jump, off
}

// arc is what the reports show of the client's height during one of our jumps.
type arc struct {
	top           int     // the index of the highest report
	height        float64 // of that, above the ground before the launch
	unseen        float64 // how much higher the client may have gone between reports
	hasBeenAloft  bool
	isLevel       bool    // afterwards it stayed at the height that it left
	hasFallenBack bool    // to that height, and did not walk down to it
	least, most   float64 // seconds in the air, if so
}

// bounceShare is more than a landing bounces, as a share of the height of the fall.
const bounceShare = 0.01

// arcOf reads the reports from one on the ground until the client is down again, or until a time.
func (f *follower) arcOf(ours *flight, ground int, until, late float64) arc {
	a := arc{top: ground, unseen: ours.height}
	base := f.reports[ground].Z
	apex := ours.launch.Seconds() + airTimeOf(ours.height)/2
	var lastDown, firstUp, lastHigh, longestWait float64 // seconds
	previous := f.reports[ground].Seconds
	for i := ground + 1; i < len(f.reports) && f.reports[i].Seconds <= until && !f.reports[i].AfterGap; i++ {
		r := &f.reports[i]
		height := r.Z - base
		if !isKnown(height) {
			continue
		}
		longestWait = max(longestWait, r.Seconds-previous)
		a.unseen = min(a.unseen, fallIn(math.Abs(r.Seconds-apex)+late))
		if height > a.height {
			a.height = height
			a.top = i
		}
		if height > a.height/4 {
			lastHigh = r.Seconds
		}

		isUp := height > levelRise
		if isUp && !a.hasBeenAloft {
			a.hasBeenAloft = true
			lastDown = previous
			firstUp = r.Seconds
		}
		if !isUp && (a.hasBeenAloft || r.Seconds > apex+late) {
			a.unseen = min(a.unseen, fallIn(longestWait/2+1/ticksPerSecond))
			a.least = previous - firstUp
			a.most = r.Seconds - lastDown
			a.isLevel = f.staysAt(base, levelRise+bounceShare*a.height, i, 1)
			// A fall takes a fifteenth of the time in the air for the last quarter of the height.
			a.hasFallenBack = a.isLevel && a.hasBeenAloft && previous-lastHigh < a.most/8
			break
		}
		previous = r.Seconds
	}
	return a
}

// fallIn is how many metres a body falls from rest in some seconds.
func fallIn(seconds float64) float64 { return sim.Gravity / 2 * seconds * seconds }

// staysAt reports whether the client keeps a height for a moment up to a report (-1), or from it on (1).
func (f *follower) staysAt(height, within float64, from, direction int) bool {
	const seconds = 0.25
	for i := from; i >= 0 && i < len(f.reports); i += direction {
		if math.Abs(f.reports[i].Z-height) > within {
			return false
		}
		if math.Abs(f.reports[i].Seconds-f.reports[from].Seconds) > seconds {
			break
		}
	}
	return true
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
