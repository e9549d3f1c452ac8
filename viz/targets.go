package viz

import "github.com/acmotion/motionlab/motion/sim"

// leastTargetRadius keeps a target that has no size large enough to see, in pixels.
const leastTargetRadius = 4

func (s stage) targetRadius(t *sim.TargetState) float64 {
	return max(float64(t.Radius)*s.Zoom, leastTargetRadius)
}

// targetPen is the outline of a target. One that has left the world is faint and broken.
func (s stage) targetPen(t *sim.TargetState) pen {
	outline := stroke(Muted, 1.5)
	if t.Name == s.Chosen {
		outline = stroke(Text, 2.5)
	}
	if t.Left {
		return outline.dashed(3).faded(0.45)
	}
	return outline
}

// target draws a disc of the target's true size, and its velocity to the scale of the mover's.
func (s stage) target(t *sim.TargetState) {
	x, y := s.pixel(t.Position[0], t.Position[1])
	radius := s.targetRadius(t)
	if !squareAround(x, y, radius).overlaps(s.labelling.bounds) {
		return
	}

	outline := s.targetPen(t)
	s.circle(fill(Muted).faded(0.2*outline.alpha), x, y, radius)
	s.circle(outline, x, y, radius)
	s.circle(fill(outline.ink).faded(outline.alpha), x, y, 2)
	if t.Name == s.Chosen {
		s.corners(stroke(Text, 1.5).faded(outline.alpha), x, y, radius+4)
	}

	speed := speedOf(t)
	if speed > noticeable {
		const shortest = 14 // pixels beyond the disc, so that a slow target still shows its way
		length := min(speed*s.arrowScale(), capRadius(s.Width, s.Height))
		scale := max(length, radius+shortest) / speed
		s.arrow(stroke(Muted, 2), x, y, x+float64(t.Velocity[0])*scale, y-float64(t.Velocity[1])*scale)
	}
}

// speedOf is a target's speed over the ground, in m/s.
func speedOf(t *sim.TargetState) float64 {
	if t.Left {
		return 0
	}
	return float64(t.Velocity.Vec2().Len())
}

// corners draws the four corners of a square, as a viewfinder has.
func (p *Picture) corners(pen pen, x, y, halfSide float64) {
	arm := min(halfSide/2, 7)
	for _, across := range [...]float64{-1, 1} {
		for _, down := range [...]float64{-1, 1} {
			cornerX := x + across*halfSide
			cornerY := y + down*halfSide
			p.line(pen, cornerX-across*arm, cornerY, cornerX, cornerY, cornerX, cornerY-down*arm)
		}
	}
}

// targetTag names a target, or points to it if it is out of sight.
func (s stage) targetTag(t *sim.TargetState) {
	l := label{id: labelID{kind: "target", of: t.Name}, text: shorten(t.Name, 24), ink: Muted, font: normal}
	if t.Name == s.Chosen {
		l.ink, l.font = Text, bold
	}
	if t.Left {
		l.text += " · has left"
	}

	l.x, l.y = s.pixel(t.Position[0], t.Position[1])
	if !s.inSight(l.x, l.y) {
		s.pointTo(l, t.Position.Sub(s.Mover.Position).Len())
		return
	}

	if speed := speedOf(t); speed > noticeable {
		l.text += " · " + Fixed(speed, 1) + " m/s"
	}
	const furthest = 60 // pixels; the name of a very large target goes inside it
	l.gap = min(s.targetRadius(t), furthest) + 9
	l.direction = toNorth
	s.place(l)
}
