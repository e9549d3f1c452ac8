package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
)

// capRadius is the size of the launch cap's circle, which sets the scale of all the arrows.
func capRadius(width, height float64) float64 { return min(width*0.3, height*0.27, 200) }

// compass draws velocities from the mover's feet.
type compass struct {
	stage
	x, y    float64
	heading float64 // radians
	scale   float64 // pixels to a m/s
}

const noticeable = 0.005 // m/s

func (s stage) vectors() {
	f, radius := s.Mover.Frame, capRadius(s.Width, s.Height)
	c := compass{stage: s, heading: float64(mgl32.DegToRad(s.Mover.Heading)), scale: radius / max(float64(f.MaxSpeed), 4)}
	c.x, c.y = s.pixel(s.Mover.Position[0], s.Mover.Position[1])
	s.labels = append(s.labels, box{c.x - 20, c.y - 20, c.x + 20, c.y + 20})

	ground, launch := f.GroundVelocity, f.StateVelocity
	limit := float64(f.MaxSpeed) * c.scale
	s.circle(stroke(Launch, 1).dashed(4).faded(0.5), c.x, c.y, limit)
	if diagonal := math.Abs(float64(ground[0])) > noticeable && math.Abs(float64(ground[1])) > noticeable; diagonal {
		s.line(stroke(Muted, 1).faded(0.5))
		s.lineTo(c.tip(mgl32.Vec3{ground[0], 0, 0}))
		s.lineTo(c.tip(ground))
		s.lineTo(c.tip(mgl32.Vec3{0, ground[1], 0}))
	}
	c.arrow(ground, stroke(Text, 4), bold, 1, "ground "+Fixed(ground.Len(), 2)+" m/s")
	c.arrow(mgl32.Vec3{0, ground[1], 0}, stroke(Forward, 2), normal, -1, "forward "+Fixed(ground[1], 2))
	c.arrow(mgl32.Vec3{ground[0], 0, 0}, stroke(Sidestep, 2), normal, 1, "sidestep "+Fixed(ground[0], 2))
	if x, y := c.tip(launch); launch.Len() > noticeable {
		s.line(stroke(Launch, 1).dashed(3), c.x, c.y, x, y)
		s.circle(stroke(Launch, 2), x, y, 6)
		c.caption(x, y, Launch, normal, 1, "launch "+Fixed(launch.Len(), 2))
	}
	right, ahead := exact.Clockwise(float64(f.PhysicsVelocity[0]), float64(f.PhysicsVelocity[1]), -c.heading)
	physics := mgl32.Vec3{float32(right), float32(ahead), 0}
	if float64(physics.Len())*c.scale > 20 { // any shorter is under the avatar
		c.arrow(physics, stroke(Launch, 3), bold, 1, "physics "+Fixed(physics.Len(), 2)+" m/s")
	}
	c.turn(float64(f.TurnRate))
	s.label(Muted, small, centre, c.x, c.y+limit+11, "launch cap "+Fixed(f.MaxSpeed, 2))
}

// tip is where a velocity in the body's frame reaches.
func (c compass) tip(v mgl32.Vec3) (x, y float64) {
	east, north := exact.Clockwise(float64(v[0]), float64(v[1]), c.heading)
	return c.x + east*c.scale, c.y - north*c.scale
}

func (c compass) arrow(v mgl32.Vec3, style Style, f font, side float64, text string) {
	if v.Len() > noticeable {
		x, y := c.tip(v)
		c.shaft(style, c.x, c.y, x, y)
		c.caption(x, y, style.Ink, f, side, text)
	}
}

// caption goes beyond a tip that points sideways, and on the given side of one that points up or down.
func (c compass) caption(x, y float64, ink Ink, f font, side float64, text string) {
	if math.Abs(x-c.x) > math.Abs(y-c.y)/4 {
		side = x - c.x
	}
	if side < 0 {
		c.label(ink, f, right, x-13, y, text)
	} else {
		c.label(ink, f, left, x+13, y, text)
	}
}

func (p *Picture) shaft(style Style, fromX, fromY, x, y float64) {
	length := math.Hypot(x-fromX, y-fromY)
	head := min(6+2*style.Width, length)
	dx, dy := (x-fromX)/length*head, (y-fromY)/length*head
	p.line(style, fromX, fromY, x-dx, y-dy)
	p.add(opPolygon, fill(style.Ink), x, y, x-dx-dy/2, y-dy+dx/2, x-dx+dy/2, y-dy-dx/2)
}

// turn is an arc as long as the next half second's turn.
func (c compass) turn(degreesPerSecond float64) {
	const radius, segments = 38, 12
	if math.Abs(degreesPerSecond) < 0.5 {
		return
	}
	sweep := min(max(degreesPerSecond*math.Pi/360, -5), 5)
	at := func(angle float64) (x, y float64) {
		return c.x + radius*math.Sin(c.heading+angle), c.y - radius*math.Cos(c.heading+angle)
	}
	c.line(stroke(Turn, 2))
	for i := range segments + 1 {
		c.lineTo(at(sweep * float64(i) / segments))
	}
	x, y := at(sweep)
	tipX, tipY := at(sweep + math.Copysign(0.26, sweep))
	c.shaft(stroke(Turn, 2), x, y, tipX, tipY)
	c.caption(tipX, tipY, Turn, normal, sweep, "turn "+Fixed(degreesPerSecond, 0)+"°/s")
}
