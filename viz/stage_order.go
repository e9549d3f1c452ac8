package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/sim"
)

// bearingLength is how far the line to a wanted heading reaches, in pixels.
func (s *stage) bearingLength() float64 {
	return min(84*shrinkage(s.Height), 0.4*s.Width)
}

// order draws the lines of the mover's order and stick. They lie beneath the figures.
func (s *stage) order() {
	x, y := s.moverPixel()
	if s.hasGoal() {
		s.goal(x, y)
	}
	if s.nearsFailure() {
		s.failLine()
	}

	heading, isTurning := wantedHeading(s.Mover.Frame)
	if isTurning {
		endX, endY := along(x, y, radians(heading), s.bearingLength())
		s.line(stroke(Turn, 1.5).dashed(5), x, y, endX, endY)
		s.circle(fill(Turn), endX, endY, 3)
		s.labelling.avoidLine(x, y, endX, endY)
	}

	for i := range s.Targets {
		if s.Targets[i].Name == s.Mover.Frame.StuckTo {
			s.stick(x, y, &s.Targets[i])
		}
	}
}

// orderTags names those lines.
func (s *stage) orderTags() {
	x, y := s.moverPixel()
	heading, isTurning := wantedHeading(s.Mover.Frame)
	if isTurning {
		l := label{id: labelID{kind: "turn to"}, text: "turn to " + Fixed(heading, 0) + "°", ink: Turn, font: normal}
		l.x, l.y = along(x, y, radians(heading), s.bearingLength())
		l.gap, l.direction = 8, radians(heading)
		s.place(l)
	}

	if s.nearsFailure() {
		const aside = 70 // pixels along the line, since the mover's arrows cross it in the middle
		text := "fails beyond " + brief(s.Mover.order.FailDistance) + " m"
		l := label{id: labelID{kind: "fails"}, text: text, ink: Bad, font: small, gap: 6}
		l.x, l.y = s.onFailLine(aside)
		l.direction = segment{fromX: x, fromY: y, toX: l.x, toY: l.y}.direction()
		s.place(l)
	}

	if s.hasGoal() {
		s.goalTag()
	}
}

func (s *stage) hasGoal() bool {
	return s.Mover.Frame.MoveTo.Type != 0 && s.Mover.order.HasGoal
}

func isMove(orderType int) bool {
	return orderType == sim.MoveToObject || orderType == sim.MoveToPosition
}

// wantedHeading is the heading that the order is turning to, or waiting to turn to, in degrees.
func wantedHeading(frame *sim.Frame) (heading float32, isTurning bool) {
	nodes := frame.MoveTo.Nodes
	if len(nodes) == 0 || nodes[0] == sim.MoveNode {
		return 0, false
	}
	return float32(nodes[0]), true
}

// goal draws a cross, which lags behind a target that moves. A move also has its way there, and its reach.
func (s *stage) goal(moverX, moverY float64) {
	const arm = 5 // pixels
	x, y := s.pixel(s.Mover.order.Goal[0], s.Mover.order.Goal[1])
	ink := Turn
	if isMove(s.Mover.Frame.MoveTo.Type) {
		ink = Forward
		s.line(stroke(ink, 1).faded(0.6), moverX, moverY, x, y)
	}
	if s.Mover.order.Reach > 0 {
		reach := float64(s.Mover.order.Reach) * s.Zoom
		s.circle(fill(ink).faded(0.07), x, y, reach)
		s.circle(stroke(ink, 1).faded(0.8), x, y, reach)
	}
	s.line(stroke(ink, 2), x-arm, y-arm, x+arm, y+arm)
	s.line(stroke(ink, 2), x-arm, y+arm, x+arm, y-arm)
}

func (s *stage) goalTag() {
	l := label{id: labelID{kind: "goal"}, ink: Forward}
	l.x, l.y = s.pixel(s.Mover.order.Goal[0], s.Mover.order.Goal[1])
	isInSight := s.inSight(l.x, l.y)
	switch {
	case isInSight && s.Mover.order.Reach > 0:
		l.text, l.font = "reach "+Fixed(s.Mover.order.Reach, 2)+" m", small
		l.gap, l.direction = float64(s.Mover.order.Reach)*s.Zoom+5, toEast
		s.place(l)
	case !isInSight && s.Mover.order.Target == "": // a target has a tag of its own
		l.text, l.font = "goal", normal
		s.pointTo(l.away(s.Mover.order.Goal.Sub(s.Mover.Position).Len()))
	}
}

// nearsFailure reports whether a move has almost gone as far as it may from where it was given.
func (s *stage) nearsFailure() bool {
	const near = 5 // metres
	gone := s.Mover.Position.Sub(s.Mover.order.Start).Len()
	limit := s.Mover.order.FailDistance
	return isMove(s.Mover.Frame.MoveTo.Type) && limit > 0 && limit-gone < near
}

// failLine is the part of the circle of the fail distance that lies before the mover.
func (s *stage) failLine() {
	const (
		halfLength = 120 // pixels
		segments   = 24
	)
	length := 2 * min(halfLength, math.Pi*float64(s.Mover.order.FailDistance)*s.Zoom)
	s.line(stroke(Bad, 1.5).dashed(6))
	for i := range segments + 1 {
		s.lineTo(s.onFailLine(length * (float64(i)/segments - 0.5)))
	}
}

// onFailLine is a point of that circle, so many pixels clockwise from the one nearest to the mover.
func (s *stage) onFailLine(aside float64) (x, y float64) {
	outward := s.Mover.Position.Sub(s.Mover.order.Start)
	if outward.Vec2() == (mgl32.Vec2{}) {
		outward = s.Mover.order.Goal.Sub(s.Mover.order.Start)
	}
	bearing := math.Atan2(float64(outward[0]), float64(outward[1]))
	radius := float64(s.Mover.order.FailDistance) * s.Zoom
	startX, startY := s.pixel(s.Mover.order.Start[0], s.Mover.order.Start[1])
	return along(startX, startY, bearing+aside/radius, radius)
}

// stick is a rod from the mover to its target.
func (s *stage) stick(moverX, moverY float64, t *sim.TargetState) {
	x, y := s.pixel(t.Position[0], t.Position[1])
	s.line(stroke(Text, 6), moverX, moverY, x, y)
	s.line(stroke(Paper, 2.5), moverX, moverY, x, y)
	s.circle(fill(Text), x, y, 5)
}

// along is the pixel at a distance from another, in a direction given in radians clockwise from north.
func along(x, y, direction, distance float64) (endX, endY float64) {
	return x + distance*math.Sin(direction), y - distance*math.Cos(direction)
}

func radians(degrees float32) float64 {
	return float64(mgl32.DegToRad(degrees))
}

// The sizes of a target, as radii in pixels.
const (
	leastTargetRadius = 4  // so that one with no size can be seen
	largestTarget     = 60 // labels may lie within one that is larger
)

func (s *stage) targetRadius(t *sim.TargetState) float64 {
	return max(float64(t.Radius)*s.Zoom, leastTargetRadius)
}

// targetPen is the outline of a target. One that has left the world is faint and broken.
func (s *stage) targetPen(t *sim.TargetState) pen {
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
func (s *stage) target(t *sim.TargetState) {
	x, y := s.pixel(t.Position[0], t.Position[1])
	radius := s.targetRadius(t)
	if !squareAround(x, y, radius).overlaps(s.whole()) {
		return
	}

	outline := s.targetPen(t)
	s.circle(fill(Muted).faded(0.2*outline.alpha), x, y, radius)
	s.circle(outline, x, y, radius)
	s.circle(fill(outline.ink).faded(outline.alpha), x, y, 2)
	room := radius + 1
	if t.Name == s.Chosen {
		s.viewfinder(stroke(Text, 1.5).faded(outline.alpha), x, y, radius+4)
		room = radius + 5
	}
	s.labelling.avoidDisc(x, y, min(room, largestTarget))

	speed := speedOf(t)
	if speed > noticeable {
		const shortest = 14 // pixels beyond the disc, so that a slow target still shows its way
		length := min(speed*s.arrowScale(), capRadius(s.Width, s.Height))
		scale := max(length, radius+shortest) / speed
		s.solidArrow(stroke(Muted, 2), x, y, x+float64(t.Velocity[0])*scale, y-float64(t.Velocity[1])*scale)
	}
}

// speedOf is a target's speed over the ground, in m/s.
func speedOf(t *sim.TargetState) float64 {
	if t.Left {
		return 0
	}
	return float64(t.Velocity.Vec2().Len())
}

// viewfinder draws the four corners of a square.
func (p *Picture) viewfinder(pen pen, x, y, halfSide float64) {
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
func (s *stage) targetTag(t *sim.TargetState) {
	l := label{id: labelID{kind: "target", of: t.Name}, text: shorten(t.Name, 24), ink: Muted, font: normal}
	if t.Name == s.Chosen {
		l.ink, l.font = Text, bold
	}
	if t.Left {
		l.text += " · has left"
	}

	l.x, l.y = s.pixel(t.Position[0], t.Position[1])
	if !s.inSight(l.x, l.y) {
		if !s.isCopy() {
			s.pointTo(l.away(t.Position.Sub(s.Mover.Position).Len()))
		}
		return
	}

	if speed := speedOf(t); speed > noticeable && !s.isCopy() {
		l.text += " · " + Fixed(speed, 1) + " m/s"
	}
	l.gap = min(s.targetRadius(t), largestTarget) + 9
	l.direction = toNorth
	s.place(l)
}
