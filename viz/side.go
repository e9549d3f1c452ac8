package viz

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Side draws the jump from the side, height against time, above the charge bar.
// On the ground it shows the jump that a release would make.
func Side(p *Picture, t *tape.Tape, mover *Figure) {
	const margin, top = 10, 30
	f, d := mover.Frame, &mover.Detail
	floor, width := p.Height-46, p.Width-2*margin

	state, up, level, flown := "full jump", float64(d.LaunchSpeed), float64(f.StateVelocity.Len()), 0.0
	style, start := stroke(Launch, 1.5).dashed(4), float64(f.Position[2])
	if d.Charging {
		state = "charging"
	}
	if air := tape.UpTo(t.Air, f.Tick, func(s *tape.Span) sim.Tick { return s.From }); !f.Grounded && len(air) > 0 {
		from := air[len(air)-1].From
		state, flown, start, style.Dash = "in the air", (f.Tick - from).Seconds(), float64(t.Height.At(from)), 0
		up, level = max(float64(f.PhysicsVelocity[2])+sim.Gravity*flown, 0), float64(f.PhysicsVelocity.Vec2().Len())
	}
	base := start
	if !f.Grounded && (up < 1 || float64(f.Position[2]) < start) {
		base = 0 // falling from a ledge
	}
	peak := start - base + up*up/(2*sim.Gravity)
	duration := up/sim.Gravity + math.Sqrt(2*peak/sim.Gravity)
	at := func(seconds, height float64) (x, y float64) {
		return margin + 6 + (width-12)*seconds/max(duration, 1.2), floor - 4 - (floor-top-4)*height/max(peak, 2)
	}

	p.rect(fill(Panel), 0, 0, p.Width, p.Height, 0)
	if title := "Side view"; normal.width(title+state) < width {
		p.text(Muted, normal, left, margin, 15, title)
	}
	p.text(Text, normal, right, p.Width-margin, 15, state)
	p.line(stroke(Rule, 1.5), margin, floor, p.Width-margin, floor)
	p.line(style)
	const segments = 24
	for i := range segments + 1 {
		s := duration * float64(i) / segments
		p.lineTo(at(s, start-base+up*s-sim.Gravity*s*s/2))
	}
	x, y := at(min(flown, duration), max(float64(f.Position[2])-base, 0))
	p.circle(fill(Text), x, y, 4.5)
	p.text(Muted, small, centre, p.Width/2, floor+11, Fixed(peak, 2)+" m up · "+Fixed(level*duration, 1)+" m far")

	const label = 44
	p.text(Muted, small, left, margin, p.Height-15, "charge")
	p.rect(fill(Rule), margin+label, p.Height-19, width-label-32, 8, 3)
	p.rect(fill(Launch), margin+label, p.Height-19, (width-label-32)*float64(f.JumpCharge), 8, 3)
	p.text(Text, small, right, p.Width-margin, p.Height-15, Fixed(f.JumpCharge, 2))
}
