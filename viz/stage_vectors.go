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

// vectorTags gives the arrows their figures. A speed is the whole one, as in the page's velocity panel.
func (s stage) vectorTags(a arrows) {
	const aside = 3 * math.Pi / 8 // for the labels of arrows that often share a tip with the ground's
	frame := s.Mover.Frame
	ground := frame.GroundVelocity

	if speed := ground.Len(); speed > noticeable {
		l := a.atTip(ground, "ground", Text, speed)
		l.text += " m/s"
		l.font = bold
		if frame.HeldBy != "" {
			l.text += ", if free"
			l.ink, l.font = Muted, normal
		}
		s.place(l)
	}
	s.physicsTag(a)
	if speed := frame.StateVelocity.Len(); speed > noticeable {
		l := a.atTip(frame.StateVelocity, "launch", Launch, speed)
		l.direction += aside
		s.place(l)
	}

	// A small stage has no room to say the ground speed twice.
	namesParts := isDiagonal(ground) || !s.isSmall()
	if namesParts && mgl32.Abs(ground[1]) > noticeable {
		l := a.atTip(mgl32.Vec3{0, ground[1], 0}, "forward", Forward, ground[1])
		l.direction -= aside
		s.place(l)
	}
	if namesParts && mgl32.Abs(ground[0]) > noticeable {
		s.place(a.atTip(mgl32.Vec3{ground[0], 0, 0}, "sidestep", Sidestep, ground[0]))
	}
	s.turnTag(a)
}

// atTip is a label just beyond the tip of an arrow.
func (a arrows) atTip(v mgl32.Vec3, name string, ink Ink, figure float32) label {
	l := label{id: labelID{kind: name}, text: name + " " + Fixed(figure, 2), ink: ink, font: normal, gap: 14}
	l.x, l.y = a.tip(v)
	l.direction = a.heading + math.Atan2(float64(v[0]), float64(v[1]))
	return l
}

// physicsTag also says how much of the speed is level, since that is all that the arrow can show.
func (s stage) physicsTag(a arrows) {
	velocity := s.Mover.Frame.PhysicsVelocity
	if velocity.Len() <= noticeable {
		return
	}
	level := a.levelPart(velocity)
	l := a.atTip(level, "physics", Launch, velocity.Len())
	l.font = bold
	l.text += " m/s"

	switch {
	case level.Len() <= noticeable:
		l.direction, l.gap = toEast, s.footprint(&s.Mover).radius
		if velocity[2] > 0 {
			l.text += " up"
		} else {
			l.text += " down"
		}
	case !s.Mover.Frame.Grounded:
		l.text += ", " + Fixed(level.Len(), 2) + " level"
	}
	s.place(l)
}

func (s stage) turnTag(a arrows) {
	frame := s.Mover.Frame
	if !isSpinning(frame) {
		return
	}
	sweep, head := turnSweep(float64(frame.TurnRate))
	l := label{id: labelID{kind: "turn"}, text: "turn " + Fixed(frame.TurnRate, 0) + "°/s", ink: Turn, font: normal}
	l.gap, l.direction = 10, a.heading+sweep+head
	l.x, l.y = along(a.x, a.y, l.direction, s.turnRadius())
	s.place(l)
}

// scaleTags names the cap's circle, and says so if the arrows are drawn longer than usual.
func (s stage) scaleTags(a arrows) {
	const gap = 6 // pixels from the circle
	frame := s.Mover.Frame
	gain := walkersGain(frame)
	isEnlarged := gain >= 1.05

	// An enlarged circle may reach the edge of the stage, or lie wholly beyond it.
	l := label{id: labelID{kind: "cap"}, text: "launch cap " + Fixed(frame.MaxSpeed, 2), ink: Muted, font: small}
	l.x, l.y, l.direction = a.x, a.y, toWest-math.Pi/8
	l.hugs, l.isInside = true, isEnlarged
	l.gap = float64(frame.MaxSpeed)*a.scale + gap
	if isEnlarged {
		l.gap -= 2 * gap
	}
	isCapNamed := s.place(l)

	if isEnlarged {
		note := label{id: labelID{kind: "gain"}, text: "walking: arrows ×" + Fixed(gain, 1), ink: Muted, font: small}
		if !isCapNamed {
			note.text += " · " + l.text
		}
		note.x, note.y, note.gap, note.direction = s.scaleBar().left, 20, 10, toWest
		if s.isSmall() { // there the mover's arrows reach the top edge
			note.x, note.y, note.gap, note.direction = s.Width-4, 32, 0, toSouthWest
		}
		note.area = s.labelling.bounds // it is about no one point, so it needs no line to one
		s.place(note)
	}
}
