package viz

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

const sideMargin = 10 // pixels

// flight is a jump or a fall. Its heights are in metres above where it will land.
type flight struct {
	name     string
	underWay bool    // if not, it is the jump that a release would make
	up       float64 // m/s at the start
	level    float64 // m/s over the ground
	start    float64 // the height at the start
	height   float64 // the height now
	elapsed  float64 // seconds
}

func flightOf(t *tape.Tape, mover *Figure) flight {
	frame := mover.Frame
	f := flight{
		name:   "full jump",
		up:     float64(mover.Detail.LaunchSpeed),
		level:  float64(frame.StateVelocity.Len()),
		start:  float64(frame.Position[2]),
		height: float64(frame.Position[2]),
	}
	if mover.Detail.Charging {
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
	}

	// A fall from a ledge ends on the ground. Any other flight is taken to end as high as it began.
	fromLedge := !frame.Grounded && (f.up < 1 || f.height < f.start)
	if !fromLedge {
		f.height -= f.start
		f.start = 0
	}
	return f
}

func (f flight) peak() float64 {
	return f.start + f.up*f.up/(2*sim.Gravity)
}

func (f flight) duration() float64 {
	return f.up/sim.Gravity + math.Sqrt(2*f.peak()/sim.Gravity)
}

func (f flight) heightAt(seconds float64) float64 {
	return f.start + f.up*seconds - sim.Gravity*seconds*seconds/2
}

// Side draws the jump from the side, height against time, above the charge bar.
// On the ground it shows the jump that a release would make.
func Side(p *Picture, t *tape.Tape, mover *Figure) {
	const title = "Side view"
	f := flightOf(t, mover)

	p.background(Panel)
	if normal.width(title+f.name) < p.Width-2*sideMargin {
		p.text(Muted, normal, alignLeft, sideMargin, 15, title)
	}
	p.text(Text, normal, alignRight, p.Width-sideMargin, 15, f.name)
	drawFlight(p, f)
	drawChargeBar(p, mover.Frame.JumpCharge)
}

func drawFlight(p *Picture, f flight) {
	const (
		top      = 30
		segments = 24

		// The axes are never shorter than these, so that a small jump looks small.
		leastSeconds = 1.2
		leastMetres  = 2
	)
	floor := p.Height - 46
	width := p.Width - 2*sideMargin
	peak := f.peak()
	duration := f.duration()
	pixel := func(seconds, metres float64) (x, y float64) {
		x = sideMargin + 6 + (width-12)*seconds/max(duration, leastSeconds)
		y = floor - 4 - (floor-top-4)*metres/max(peak, leastMetres)
		return x, y
	}

	p.line(stroke(Rule, 1.5), sideMargin, floor, p.Width-sideMargin, floor)

	arc := stroke(Launch, 1.5)
	if !f.underWay {
		arc = arc.dashed(4)
	}
	p.line(arc)
	for i := range segments + 1 {
		seconds := duration * float64(i) / segments
		p.lineTo(pixel(seconds, f.heightAt(seconds)))
	}

	x, y := pixel(min(f.elapsed, duration), max(f.height, 0))
	p.circle(fill(Text), x, y, 4.5)
	reach := Fixed(peak, 2) + " m up · " + Fixed(f.level*duration, 1) + " m far"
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
