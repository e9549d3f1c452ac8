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
	height          float64 // metres
	late            float64 // the metres by which an early or a late jump key could change that
}

// charge is what the jump bar has done since it was last empty.
type charge struct {
	isRising  bool // the body is, from a launch
	fullTicks int
}

// noteFlight follows our jumps, given the frame after a tick's events.
func (f *follower) noteFlight() {
	const quickestCharge = 0.8 * ticksPerSecond
	frame := &f.frame
	speed := float64(frame.PhysicsVelocity[2])
	isLaunched := !frame.Grounded && speed > 0 && !f.charge.isRising && slices.ContainsFunc(frame.Sent, isJump)
	f.charge.isRising = speed > 0

	if isLaunched {
		full := heightFrom(float64(f.world.Detail(sim.Mover).LaunchSpeed))
		lateTicks := max(2*f.Ticks-float64(f.charge.fullTicks), 0)
		f.flights = append(f.flights, flight{launch: frame.Tick, height: heightFrom(speed), late: full * lateTicks / quickestCharge})
	}
	if len(f.flights) > 0 && !frame.Grounded {
		latest := &f.flights[len(f.flights)-1]
		if isLaunched || latest.landing == frame.Tick {
			latest.landing = frame.Tick + 1
		}
	}

	f.charge.fullTicks++
	if frame.JumpCharge < 1 {
		f.charge.fullTicks = 0
	}
}

func isJump(m sim.Message) bool { return m.Kind == sim.KindJump }

func heightFrom(speed float64) float64 { return speed * speed / (2 * sim.Gravity) }

// airTimeOf is that of a jump of some height on level ground, in seconds.
func airTimeOf(height float64) float64 { return 2 * math.Sqrt(2*max(height, 0)/sim.Gravity) }

func (f *follower) jumps() []Jump {
	var jumps []Jump
	for i := range f.flights {
		jumps = append(jumps, f.jumpOf(i))
	}
	return jumps
}

// reportAt is the index of the first report at or after a time.
func (f *follower) reportAt(seconds float64) int {
	i, _ := slices.BinarySearchFunc(f.reports, seconds, func(r Report, t float64) int { return cmp.Compare(r.Seconds, t) })
	return i
}

// arc is what the reports show of the client's height during one of our jumps.
type arc struct {
	top          int     // the index of the highest report
	height       float64 // of that, above the ground before the launch
	unseen       float64 // how much higher our own jump goes than reports at these times would be sure to show
	isLevel      bool    // it came down to the height that it left
	least, most  float64 // seconds in the air, if it is level
	hasBeenAloft bool
}

// jumpOf compares one of our flights with the reports around it.
func (f *follower) jumpOf(i int) Jump {
	ours := &f.flights[i]
	jump := Jump{
		Tick:    ours.launch,
		Height:  Measure{Theirs: math.NaN(), Ours: ours.height},
		AirTime: Measure{Theirs: math.NaN(), Ours: airTimeOf(ours.height)},
	}
	late := (f.Ticks + 1) / ticksPerSecond
	ground := f.reportAt(ours.launch.Seconds()-late) - 1
	for ground >= 0 && !isKnown(f.reports[ground].Z) {
		ground--
	}
	if ground < 0 {
		return jump
	}
	jump.Report = ground

	until := ours.launch.Seconds() + 2*jump.AirTime.Ours + late
	if i+1 < len(f.flights) {
		until = min(until, f.flights[i+1].launch.Seconds()-late)
	}
	theirs := f.arcOf(ours, ground, until, late)
	if theirs.unseen >= ours.height && !theirs.hasBeenAloft {
		return jump
	}
	jump.Report = theirs.top
	jump.Height.Theirs = theirs.height

	const leastHeight = 0.05 // metres
	margin := leastHeight + f.Drift*ours.height + ours.late
	jump.Height.Differs = theirs.height > ours.height+margin || theirs.height < ours.height-margin-theirs.unseen
	if theirs.isLevel && theirs.hasBeenAloft {
		if theirs.most-theirs.least < jump.AirTime.Ours/2 {
			jump.AirTime.Theirs = (theirs.least + theirs.most) / 2
			jump.AirTime.Differs = theirs.least > airTimeOf(ours.height+margin)+late || theirs.most < airTimeOf(ours.height-margin)-late
		}
	}

	if jump.Height.Differs || jump.AirTime.Differs {
		jump.Doubt = f.doubtOfJump(i, ground, theirs)
	}
	if jump.Doubt != NoDoubt {
		jump.Height.Differs = false
		jump.AirTime.Differs = false
	}
	return jump
}

// arcOf reads the reports from one on the ground until the client is down again, or until a time.
func (f *follower) arcOf(ours *flight, ground int, until, late float64) arc {
	a := arc{top: ground, unseen: ours.height}
	base := f.reports[ground].Z
	apex := ours.launch.Seconds() + airTimeOf(ours.height)/2
	var lastDown, firstUp float64
	previous := f.reports[ground].Seconds
	for i := ground + 1; i < len(f.reports) && f.reports[i].Seconds <= until && !f.reports[i].AfterGap; i++ {
		r := &f.reports[i]
		height := r.Z - base
		if !isKnown(height) {
			continue
		}
		fromApex := math.Abs(r.Seconds-apex) + late
		a.unseen = min(a.unseen, sim.Gravity/2*fromApex*fromApex)
		if height > a.height {
			a.height = height
			a.top = i
		}

		isUp := height > levelRise
		if isUp && !a.hasBeenAloft {
			a.hasBeenAloft = true
			lastDown = previous
			firstUp = r.Seconds
		}
		if !isUp && (a.hasBeenAloft || r.Seconds > apex+late) {
			a.isLevel = height > -levelRise && f.isLevelAround(i, 1)
			a.least = previous - firstUp
			a.most = r.Seconds - lastDown
			break
		}
		previous = r.Seconds
	}
	return a
}

// isLevelAround reports whether the height stays the same for a moment before a report (-1) or after it (1).
func (f *follower) isLevelAround(from, direction int) bool {
	const seconds = 0.1
	first := &f.reports[from]
	for i := from + direction; i >= 0 && i < len(f.reports) && math.Abs(f.reports[i].Seconds-first.Seconds) <= seconds; i += direction {
		if math.Abs(f.reports[i].Z-first.Z) > levelRise/4 {
			return false
		}
	}
	return true
}

func (f *follower) doubtOfJump(i, ground int, theirs arc) Doubt {
	ours := &f.flights[i]
	from := sim.TickAt(f.reports[ground].Seconds)
	before := f.track.at(ours.launch - 1)
	hasStood := f.track.at(ours.landing).way-f.track.at(from).way < levelRise
	isSoonAfterLanding := i > 0 && f.flights[i-1].landing+2*f.reach >= from
	switch {
	case f.track.firstGap <= ours.launch:
		return NotModelled
	case isSoonAfterLanding, f.IsCapture && !theirs.isLevel:
		return Timing
	case !f.isLevelAround(ground, -1), !theirs.isLevel && !hasStood:
		return Uneven
	case !theirs.hasBeenAloft && before.waited >= int32(from-f.reach):
		return Estimated
	default:
		return NoDoubt
	}
}
