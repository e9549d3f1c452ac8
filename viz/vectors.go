package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// noticeable is the least speed that is drawn, in m/s.
const noticeable = 0.005

// capRadius is the size of the launch cap's circle, which sets the scale of all the arrows.
func capRadius(width, height float64) float64 {
	return min(width*0.3, height*0.27, 200)
}

// speedAtCapRadius is the launch cap, in m/s, unless the ground speed would then be drawn off the stage.
// The cap does not depend on the motion table, and another creature may run far faster.
func speedAtCapRadius(frame *sim.Frame) float64 {
	const (
		leastSpeed   = 4   // so that a slow character looks slow
		longestArrow = 1.5 // in radii
	)
	return float64(max(frame.MaxSpeed, leastSpeed, frame.GroundVelocity.Len()/longestArrow))
}

// arrowScale is in pixels to a m/s.
func (s stage) arrowScale() float64 {
	return capRadius(s.Width, s.Height) / speedAtCapRadius(s.Mover.Frame)
}

// arrows draws velocities from the mover's feet. They are given in the body's frame: right, ahead and up.
type arrows struct {
	*Picture
	x, y    float64 // the feet
	heading float64 // radians
	scale   float64 // pixels to a m/s
}

// vectors draws the mover's velocities and its turn. The order matters: earlier captions get the best places.
func (s stage) vectors() {
	frame := s.Mover.Frame
	x, y := s.pixel(s.Mover.Position[0], s.Mover.Position[1])
	a := arrows{
		Picture: s.Picture,
		x:       x,
		y:       y,
		heading: float64(mgl32.DegToRad(s.Mover.Heading)),
		scale:   s.arrowScale(),
	}
	s.labels = append(s.labels, box{left: x - 20, top: y - 20, right: x + 20, bottom: y + 20}) // keeps them off the avatar

	limit := float64(frame.MaxSpeed) * a.scale
	s.circle(stroke(Launch, 1).dashed(4).faded(0.5), x, y, limit)
	a.ground(frame.GroundVelocity, frame.HeldBy != "")
	a.launch(frame.StateVelocity)
	a.physics(frame.PhysicsVelocity)
	a.turn(float64(frame.TurnRate))
	s.label(Muted, small, alignCentre, x, y+limit+11, "launch cap "+Fixed(frame.MaxSpeed, 2))
}

// ground draws the velocity over the ground, and its two parts. A body that is held back does not reach it.
func (a arrows) ground(v mgl32.Vec3, isHeld bool) {
	sidestep := mgl32.Vec3{v[0], 0, 0}
	forward := mgl32.Vec3{0, v[1], 0}
	diagonal := math.Abs(float64(v[0])) > noticeable && math.Abs(float64(v[1])) > noticeable
	if diagonal {
		a.line(stroke(Muted, 1).faded(0.5))
		a.lineTo(a.tip(sidestep))
		a.lineTo(a.tip(v))
		a.lineTo(a.tip(forward))
	}

	speed := Fixed(v.Len(), 2) + " m/s"
	if isHeld {
		a.velocity(v, stroke(Muted, 4).dashed(4), normal, toRight, "ground "+speed+", if free")
	} else {
		a.velocity(v, stroke(Text, 4), bold, toRight, "ground "+speed)
	}
	a.velocity(forward, stroke(Forward, 2), normal, toLeft, "forward "+Fixed(v[1], 2))
	a.velocity(sidestep, stroke(Sidestep, 2), normal, toRight, "sidestep "+Fixed(v[0], 2))
}

// launch marks the velocity that a jump would start with.
func (a arrows) launch(v mgl32.Vec3) {
	if v.Len() > noticeable {
		x, y := a.tip(v)
		a.line(stroke(Launch, 1).dashed(3), a.x, a.y, x, y)
		a.circle(stroke(Launch, 2), x, y, 6)
		a.caption(x, y, Launch, normal, toRight, "launch "+Fixed(v.Len(), 2))
	}
}

// physics draws the level part of the one velocity that is in the world's frame.
func (a arrows) physics(world mgl32.Vec3) {
	const shortest = 20 // pixels; any shorter is under the avatar
	right, ahead := exact.Clockwise(float64(world[0]), float64(world[1]), -a.heading)
	v := mgl32.Vec3{float32(right), float32(ahead), 0}
	text := "physics " + Fixed(world.Len(), 2) + " m/s"
	if float64(v.Len())*a.scale > shortest {
		a.velocity(v, stroke(Launch, 3), bold, toRight, text)
	} else if world.Len() > noticeable {
		a.caption(a.x+shortest, a.y, Launch, bold, toRight, text)
	}
}

// leastTurnRate is the slowest turn that is drawn, in degrees a second.
const leastTurnRate = 0.5

func (a arrows) turn(degreesPerSecond float64) {
	const radius = 38
	if math.Abs(degreesPerSecond) < leastTurnRate {
		return
	}
	tipX, tipY := a.turnArc(Turn, radius, degreesPerSecond)
	a.caption(tipX, tipY, Turn, normal, sideOf(degreesPerSecond), "turn "+Fixed(degreesPerSecond, 0)+"°/s")
}

// turnArc is a curved arrow as long as the next half second's turn.
func (a arrows) turnArc(ink Ink, radius, degreesPerSecond float64) (tipX, tipY float64) {
	const (
		segments     = 12
		longestSweep = 5    // radians, so that the arc never closes
		headSweep    = 0.26 // radians
	)
	sweep := min(max(degreesPerSecond*math.Pi/360, -longestSweep), longestSweep)
	at := func(angle float64) (x, y float64) {
		return along(a.x, a.y, a.heading+angle, radius)
	}

	a.line(stroke(ink, 2))
	for i := range segments + 1 {
		a.lineTo(at(sweep * float64(i) / segments))
	}
	endX, endY := at(sweep)
	tipX, tipY = at(sweep + math.Copysign(headSweep, sweep))
	a.arrow(stroke(ink, 2), endX, endY, tipX, tipY)
	return tipX, tipY
}

// tip is the pixel that a velocity reaches.
func (a arrows) tip(v mgl32.Vec3) (x, y float64) {
	east, north := exact.Clockwise(float64(v[0]), float64(v[1]), a.heading)
	return a.x + east*a.scale, a.y - north*a.scale
}

func (a arrows) velocity(v mgl32.Vec3, pen pen, f font, preferred side, text string) {
	if v.Len() > noticeable {
		x, y := a.tip(v)
		a.arrow(pen, a.x, a.y, x, y)
		a.caption(x, y, pen.ink, f, preferred, text)
	}
}

// side is where a caption goes beside a tip.
type side uint8

const (
	toLeft side = iota
	toRight
)

func sideOf(x float64) side {
	if x < 0 {
		return toLeft
	}
	return toRight
}

// caption goes beyond a tip that points sideways, and on the preferred side of one that points up or down.
func (a arrows) caption(x, y float64, ink Ink, f font, preferred side, text string) {
	const gap = 13
	where := preferred
	if math.Abs(x-a.x) > math.Abs(y-a.y)/4 {
		where = sideOf(x - a.x)
	}
	if where == toLeft {
		a.label(ink, f, alignRight, x-gap, y, text)
	} else {
		a.label(ink, f, alignLeft, x+gap, y, text)
	}
}

func (p *Picture) arrow(pen pen, fromX, fromY, tipX, tipY float64) {
	length := math.Hypot(tipX-fromX, tipY-fromY)
	head := min(6+2*pen.width, length)
	dx := (tipX - fromX) / length * head
	dy := (tipY - fromY) / length * head
	baseX, baseY := tipX-dx, tipY-dy

	p.line(pen, fromX, fromY, baseX, baseY)
	p.polygon(fill(pen.ink), tipX, tipY, baseX-dy/2, baseY+dx/2, baseX+dy/2, baseY-dx/2)
}
