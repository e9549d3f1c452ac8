package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// noticeable is the least speed that is drawn, in m/s.
const noticeable = 0.005

// capRadius is the size of the launch cap's circle, which sets the scale of all the arrows.
// A stage that is not low leaves room above and below it for the page's controls.
func capRadius(width, height float64) float64 {
	onLowStage := min(height*0.33, 80)
	return min(width*0.3, max(height*0.27, onLowStage), 200)
}

// leastFullSpeed is the least speed, in m/s, whose arrow is as long as capRadius. A slow character so looks slow.
const leastFullSpeed = 4

// speedAtCapRadius is the launch cap, in m/s, unless the ground speed would then be drawn off the stage.
// The cap does not depend on the motion table, and another creature may run far faster.
func speedAtCapRadius(frame *sim.Frame) float64 {
	const longestArrow = 1.5 // in radii
	return float64(max(frame.MaxSpeed, leastFullSpeed, frame.GroundVelocity.Len()/longestArrow))
}

// walkersGain is how many times longer the arrows are drawn at a walk, where they would be too short to read.
// All of them grow alike, and the cap's circle with them.
func walkersGain(frame *sim.Frame) float64 {
	forward := frame.Interp.Forward
	walksAhead := forward == motion.WalkForward && frame.Interp.ForwardSpeed > 0
	mayWalk := forward != motion.RunForward && frame.Raw.HoldKey != motion.KeyRun
	if !walksAhead && !mayWalk {
		return 1
	}
	fastest := max(frame.GroundVelocity.Len(), frame.StateVelocity.Len(), frame.PhysicsVelocity.Vec2().Len())
	return max(speedAtCapRadius(frame)/float64(max(fastest, leastFullSpeed)), 1)
}

// arrowScale is in pixels to a m/s.
func (s stage) arrowScale() float64 {
	frame := s.Mover.Frame
	return capRadius(s.Width, s.Height) / speedAtCapRadius(frame) * walkersGain(frame)
}

// arrows draws velocities from the mover's feet. They are given in the body's frame: right, ahead and up.
type arrows struct {
	*Picture
	x, y    float64 // the feet
	heading float64 // radians
	scale   float64 // pixels to a m/s
}

func (s stage) arrows() arrows {
	x, y := s.moverPixel()
	return arrows{Picture: s.Picture, x: x, y: y, heading: radians(s.Mover.Heading), scale: s.arrowScale()}
}

func (s stage) capCircle(a arrows) {
	s.circle(stroke(Launch, 1).dashed(4).faded(0.5), a.x, a.y, float64(s.Mover.Frame.MaxSpeed)*a.scale)
}

// vectors draws the mover's velocities and its turn.
func (s stage) vectors(a arrows) {
	frame := s.Mover.Frame
	a.ground(frame.GroundVelocity, frame.HeldBy != "")
	a.launch(frame.StateVelocity)
	a.velocity(a.levelPart(frame.PhysicsVelocity), stroke(Launch, 3))
	if isSpinning(frame) {
		a.turnArc(Turn, s.turnRadius(), float64(frame.TurnRate))
	}
}

// ground draws the velocity over the ground, and its two parts. A body that is held back does not reach it.
func (a arrows) ground(v mgl32.Vec3, isHeld bool) {
	sidestep := mgl32.Vec3{v[0], 0, 0}
	forward := mgl32.Vec3{0, v[1], 0}
	if isDiagonal(v) {
		a.line(stroke(Muted, 1).faded(0.5))
		a.lineTo(a.tip(sidestep))
		a.lineTo(a.tip(v))
		a.lineTo(a.tip(forward))
	}

	if isHeld {
		a.velocity(v, stroke(Muted, 4).dashed(4))
	} else {
		a.velocity(v, stroke(Text, 4))
	}
	a.velocity(forward, stroke(Forward, 2))
	a.velocity(sidestep, stroke(Sidestep, 2))
}

func isDiagonal(v mgl32.Vec3) bool {
	return mgl32.Abs(v[0]) > noticeable && mgl32.Abs(v[1]) > noticeable
}

// launch marks the velocity over the ground that a jump would start with.
func (a arrows) launch(v mgl32.Vec3) {
	if v.Len() > noticeable {
		x, y := a.tip(v)
		a.line(stroke(Launch, 1).dashed(3), a.x, a.y, x, y)
		a.circle(stroke(Launch, 2), x, y, 6)
	}
}

// levelPart is what can be seen from above of a velocity in the world's frame.
func (a arrows) levelPart(world mgl32.Vec3) mgl32.Vec3 {
	right, ahead := exact.Clockwise(float64(world[0]), float64(world[1]), -a.heading)
	return mgl32.Vec3{float32(right), float32(ahead), 0}
}

// leastTurnRate is the slowest turn that is drawn, in degrees a second.
const leastTurnRate = 0.5

func (s stage) turnRadius() float64 {
	return 38 * shrinkage(s.Height)
}

// turnSweep is the next half second's turn in radians, and how much further the head of its arrow goes.
func turnSweep(degreesPerSecond float64) (sweep, head float64) {
	const longest = 5 // so that the arc never closes
	sweep = min(max(degreesPerSecond*math.Pi/360, -longest), longest)
	return sweep, math.Copysign(0.26, sweep)
}

// turnArc is a curved arrow as long as the next half second's turn.
func (a arrows) turnArc(ink Ink, radius, degreesPerSecond float64) {
	const segments = 12
	sweep, head := turnSweep(degreesPerSecond)
	at := func(angle float64) (x, y float64) {
		return along(a.x, a.y, a.heading+angle, radius)
	}

	a.line(stroke(ink, 2))
	for i := range segments + 1 {
		a.lineTo(at(sweep * float64(i) / segments))
	}
	endX, endY := at(sweep)
	tipX, tipY := at(sweep + head)
	a.arrow(stroke(ink, 2), endX, endY, tipX, tipY)
}

// tip is the pixel that a velocity reaches.
func (a arrows) tip(v mgl32.Vec3) (x, y float64) {
	east, north := exact.Clockwise(float64(v[0]), float64(v[1]), a.heading)
	return a.x + east*a.scale, a.y - north*a.scale
}

func (a arrows) velocity(v mgl32.Vec3, pen pen) {
	if v.Len() > noticeable {
		x, y := a.tip(v)
		a.arrow(pen, a.x, a.y, x, y)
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
