package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

const sideMargin = 10 // pixels

// flight is a jump or a fall. Its heights are in metres above the ground under its start.
type flight struct {
	name     string
	underWay bool    // if not, it is the jump that a release would make
	up       float64 // m/s at the start
	level    float64 // m/s over the ground
	grade    float64 // the ground's rise per metre along the way
	start    float64 // the height at the start
	height   float64 // the height now
	elapsed  float64 // seconds

	refusal sim.Refusal // of a jump that is not under way
}

func flightOf(t *tape.Tape, mover *Figure, trial *trialJump) flight {
	frame := mover.Frame
	f := flight{
		name:   "full jump",
		up:     float64(mover.detail.LaunchSpeed),
		level:  float64(frame.StateVelocity.Len()),
		start:  float64(frame.Position[2]),
		height: float64(frame.Position[2]),
	}
	if mover.detail.Charging {
		f.name = "charging"
	}

	airSpans := tape.UpTo(t.Air, frame.Tick, func(s *tape.Span) sim.Tick { return s.From })
	if !frame.Grounded && len(airSpans) > 0 {
		takeOff := airSpans[len(airSpans)-1].From
		f.name = "in the air"
		f.underWay = true
		f.elapsed = (frame.Tick - takeOff).Seconds()
		f.start = float64(t.Height.At(takeOff))
		f.up = max(float64(frame.PhysicsVelocity[2])+sim.Gravity*f.elapsed, 0)
		f.level = float64(frame.PhysicsVelocity.Vec2().Len())
	} else {
		f.refusal = trial.refusalOf(t, mover)
	}

	if mover.IsOnSlope() {
		return f.onSlope(mover)
	}

	// A fall from a ledge ends on the ground. Any other flight is taken to end as high as it began.
	fromLedge := !frame.Grounded && (f.up < 1 || f.height < f.start)
	if !fromLedge {
		f.height -= f.start
		f.start = 0
	}
	return f
}

// onSlope fits a flight to the slope that the mover is on or over.
func (f flight) onSlope(mover *Figure) flight {
	frame := mover.Frame
	way := frame.PhysicsVelocity.Vec2()
	if f.underWay {
		f.up = float64(frame.PhysicsVelocity[2]) + sim.Gravity*f.elapsed
	}
	if !f.underWay || f.level < noticeable {
		way = mgl32.Vec2{0, 1}
		if f.level >= noticeable {
			way = frame.StateVelocity.Vec2()
		}
		way = mgl32.Rotate2D(-mgl32.DegToRad(frame.Heading)).Mul2x1(way)
	}
	f.grade = float64(mover.gradient.Dot(way.Normalize()))

	f.height = float64(frame.Position[2]) - mover.floor + f.grade*f.level*f.elapsed
	risen := f.heightAt(f.elapsed) - f.start
	f.start = max(f.height-risen, 0)
	return f
}

// trialJump is the result of the last tryJump, which copies the world and is too slow for every frame.
type trialJump struct {
	inputs  jumpInputs
	refusal sim.Refusal
}

// jumpInputs is all that decides whether a jump is refused. Those of a real mover are never the zero value.
type jumpInputs struct {
	rules     motion.Rules
	settings  sim.Settings
	forward   motion.Command
	headError motion.Code // of the node that heads the queue
	headAlone bool        // no node is queued behind it
	grounded  bool
	inWorld   bool
	charging  bool

	// Cancelling an order can finish any number of nodes, and the message that a charge sends can shorten the leash.
	// So with an order or a taut leash the whole world is an input. These name it; otherwise they are zero.
	run    *tape.Tape
	tick   sim.Tick
	events int
}

func jumpInputsOf(t *tape.Tape, mover *Figure) jumpInputs {
	frame := mover.Frame
	inputs := jumpInputs{
		rules:    t.Scenario().Rules,
		settings: t.At(frame.Tick).Settings(),
		forward:  frame.Interp.Forward,
		grounded: frame.Grounded,
		inWorld:  mover.detail.InWorld,
		charging: mover.detail.Charging,
	}
	if queue := frame.PendingMotions; len(queue) > 0 {
		inputs.headError = queue[0].JumpError
		inputs.headAlone = len(queue) == 1
	}
	if frame.MoveTo.Type != 0 || mover.detail.Constrained {
		inputs.run = t
		inputs.tick = frame.Tick
		inputs.events = t.EventsUpTo(frame.Tick)
	}
	return inputs
}

// refusalOf is why the mover could not jump now. It repeats the trial only if the inputs have changed.
func (j *trialJump) refusalOf(t *tape.Tape, mover *Figure) sim.Refusal {
	inputs := jumpInputsOf(t, mover)
	if inputs != j.inputs {
		j.inputs = inputs
		j.refusal = tryJump(t.At(mover.Frame.Tick), mover)
	}
	return j.refusal
}

// tryJump jumps in a copy of the world, and returns the refusal if there is one. Only a trial can tell,
// since a jump first cancels any order, and each rule set has checks of its own.
func tryJump(w *sim.World, mover *Figure) sim.Refusal {
	trial := w.Clone()
	if !mover.detail.Charging {
		trial.Apply(sim.Event{Verb: sim.Up, Control: sim.Jump}) // it may be held, with its charge refused
		trial.Apply(sim.Event{Verb: sim.Down, Control: sim.Jump})
	}
	trial.Apply(sim.Event{Verb: sim.Up, Control: sim.Jump})

	var after sim.Frame
	trial.View(&after)
	if earlier := len(mover.Frame.Refusals); len(after.Refusals) > earlier {
		return after.Refusals[earlier]
	}
	return sim.Refusal{}
}

func (f flight) duration() float64 {
	away := f.up - f.grade*f.level // m/s from the ground; a jump into a slope never leaves it
	return (away + math.Sqrt(away*away+2*sim.Gravity*f.start)) / sim.Gravity
}

func (f flight) heightAt(seconds float64) float64 {
	return f.start + f.up*seconds - sim.Gravity*seconds*seconds/2
}

// Side draws the jump from the side, height against distance, above the charge bar.
// On the ground it shows the jump that a release would make, or says why that would be refused.
func Side(p *Picture, t *tape.Tape, mover *Figure) {
	f := flightOf(t, mover, &p.trial)

	p.background(Panel)
	p.text(Text, normal, alignRight, p.Width-sideMargin, 15, f.name)
	if f.refusal.Code == motion.OK {
		drawFlight(p, f)
	} else {
		drawRefusal(p, f.refusal, mover)
	}
	drawChargeBar(p, mover.Frame.JumpCharge)
}

// drawRefusal takes the place of a flight that would not happen.
func drawRefusal(p *Picture, refusal sim.Refusal, mover *Figure) {
	const lineHeight = 14
	width := p.Width - 2*sideMargin
	y := 40.0
	for _, line := range bold.wrap("would be refused", width) {
		p.text(Bad, bold, alignLeft, sideMargin, y, line)
		y += lineHeight
	}
	y += 3
	for _, line := range small.wrap(refusal.Code.String()+": "+refusalReason(refusal, mover), width) {
		p.text(Text, small, alignLeft, sideMargin, y, line)
		y += lineHeight
	}
}

// refusalReason names what is in a jump's way, where the code's own meaning does not.
func refusalReason(refusal sim.Refusal, mover *Figure) string {
	frame := mover.Frame
	queue := frame.PendingMotions
	switch {
	case refusal.Call == sim.CallJump && len(queue) > 0 && queue[0].JumpError == refusal.Code:
		return queue[0].Motion.String() + " heads the queue"
	case !mover.detail.InWorld && refusal.Code == motion.InTheAir:
		return "out of the world"
	case refusal.Code == motion.BadJumpPosition:
		return "no jump from " + frame.Interp.Forward.String()
	case refusal.Code == motion.GeneralFailure:
		return "held by the leash"
	default:
		return refusal.Code.Meaning()
	}
}

func drawFlight(p *Picture, f flight) {
	const (
		top      = 30
		segments = 24

		// The axes are never shorter than these, in metres, so that a small jump looks small.
		leastFar = 10
		leastUp  = 2
	)
	floor := p.Height - 46
	width := p.Width - 2*sideMargin - 12
	duration := f.duration()
	peak := f.heightAt(min(max(f.up/sim.Gravity, 0), duration))
	far := f.level * duration
	span := max(far, leastFar)
	groundBehind := f.grade * (far - span) / 2
	groundAhead := f.grade * (far + span) / 2
	low := min(groundBehind, groundAhead)
	high := max(groundBehind, groundAhead, peak, low+leastUp)
	yOf := func(metres float64) float64 { return floor - 4 - (floor-top-4)*(metres-low)/(high-low) }
	pixel := func(seconds, metres float64) (x, y float64) {
		return p.Width/2 + width*(f.level*seconds-far/2)/span, yOf(metres)
	}

	p.line(stroke(Rule, 1.5), sideMargin, yOf(groundBehind)+4, p.Width-sideMargin, yOf(groundAhead)+4)

	arc := stroke(Launch, 1.5)
	if !f.underWay {
		arc = arc.dashed(4)
	}
	p.line(arc)
	if f.level < noticeable {
		// The way down would fill the gaps between the dashes of the way up.
		p.lineTo(pixel(0, 0))
		p.lineTo(pixel(0, peak))
	} else {
		for i := range segments + 1 {
			seconds := duration * float64(i) / segments
			p.lineTo(pixel(seconds, f.heightAt(seconds)))
		}
	}

	now := min(f.elapsed, duration)
	x, y := pixel(now, max(f.height, f.grade*f.level*now))
	p.circle(fill(Text), x, y, 4.5)
	reach := Fixed(peak, 2) + " m up · " + Fixed(far, 1) + " m far"
	withGrade := "grade " + Fixed(f.grade, 2) + " · " + reach
	if math.Abs(f.grade) >= leastGrade && small.width(withGrade) < p.Width {
		reach = withGrade
	}
	p.text(Muted, small, alignCentre, p.Width/2, floor+11, reach)
}

func drawChargeBar(p *Picture, charge float32) {
	const (
		nameWidth  = 44
		valueWidth = 32
		left       = sideMargin + nameWidth
	)
	width := p.Width - 2*sideMargin - nameWidth - valueWidth
	middle := p.Height - 15

	p.text(Muted, small, alignLeft, sideMargin, middle, "charge")
	p.rect(fill(Rule), left, middle-4, width, 8, 3)
	p.rect(fill(Launch), left, middle-4, width*float64(charge), 8, 3)
	p.text(Text, small, alignRight, p.Width-sideMargin, middle, Fixed(charge, 2))
}
