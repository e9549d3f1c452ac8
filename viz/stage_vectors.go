package viz

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// noticeable is the least speed that is drawn, in m/s.
const noticeable = 0.005

// capRadius is the size of the launch cap's circle, which sets the scale of all the arrows.
func capRadius(width, height float64) float64 {
	return min(width*0.32, height*0.33, 200)
}

// leastFullSpeed is the least speed, in m/s, whose arrow is as long as capRadius. A slow character so looks slow.
const leastFullSpeed = 4

// speedAtCapRadius is the launch cap, in m/s, unless the ground speed would then be drawn off the stage.
// The cap does not depend on the motion table, and another creature may run far faster.
func speedAtCapRadius(frame *sim.Frame) float64 {
	const longestArrow = 1.25 // in radii
	return float64(max(frame.MaxSpeed, leastFullSpeed, frame.GroundVelocity.Len()/longestArrow))
}

// fullSpeedOf is the speed whose arrow is as long as capRadius. It is less at a walk, where the arrows would be
// too short to read. All of them then grow alike, and the cap's circle with them.
func fullSpeedOf(frame *sim.Frame) float64 {
	forward := frame.Interp.Forward
	walksAhead := forward == motion.WalkForward && frame.Interp.ForwardSpeed > 0
	mayWalk := forward != motion.RunForward && frame.Raw.HoldKey != motion.KeyRun
	if !walksAhead && !mayWalk {
		return speedAtCapRadius(frame)
	}
	fastest := max(frame.GroundVelocity.Len(), frame.StateVelocity.Len(), frame.PhysicsVelocity.Vec2().Len())
	return min(speedAtCapRadius(frame), float64(max(fastest, leastFullSpeed)))
}

// arrowScale is in pixels to a m/s.
func (s *stage) arrowScale() float64 {
	return capRadius(s.Width, s.Height) / s.fullSpeed
}

// vector is one of the mover's velocities, or several that coincide.
type vector struct {
	name   string
	level  mgl32.Vec2 // what can be seen from above, in m/s to the right and ahead
	speed  float32    // the whole of it, as in the page's velocity panel
	suffix string     // after the speed
	pen    pen
	ink    Ink // of its label
	font   font
	aside  float64 // how far its label is turned from its tip, in radians

	hasRing bool // which marks the launch
	fails   bool
}

const mostVectors = 5

// vectors appends the velocities that are worth an arrow, the most important first.
func (s *stage) vectors(all []vector) []vector {
	const aside = 3 * math.Pi / 8
	frame := s.Mover.Frame
	ground := frame.GroundVelocity.Vec2()
	failsRight, failsAhead := s.fails("ground_velocity.x"), s.fails("ground_velocity.y")

	ink := s.Mover.Ink
	whole := vector{name: "ground", level: ground, speed: frame.GroundVelocity.Len(), suffix: " m/s"}
	whole.pen, whole.ink, whole.font = stroke(ink, 4), ink, bold
	whole.fails = s.fails("ground_velocity.length") || failsRight && isStill(ground[1]) || failsAhead && isStill(ground[0])
	if frame.HeldBy != "" {
		whole.suffix += ", if free"
		whole.pen, whole.ink, whole.font = stroke(Muted, 4).dashed(4), Muted, normal
	}
	all = addVector(all, whole)

	physics := s.physics()
	all = addVector(all, physics)

	launch := thinVector("launch", frame.StateVelocity.Vec2(), frame.StateVelocity.Len(), Launch)
	launch.pen, launch.hasRing, launch.aside = stroke(Launch, 1).dashed(3), true, aside
	launch.fails = s.fails("state_velocity.")
	isFlown := !frame.Grounded && coincide(launch.level, physics.level)
	if launch.fails || s.showsLaunch() && !isFlown {
		all = addVector(all, launch)
	}

	if isDiagonal(frame.GroundVelocity) && !s.isCopy() {
		forward := thinVector("forward", mgl32.Vec2{0, ground[1]}, ground[1], Forward)
		forward.aside, forward.fails = math.Copysign(aside, float64(-ground[0]*ground[1])), failsAhead
		sidestep := thinVector("sidestep", mgl32.Vec2{ground[0], 0}, ground[0], Sidestep)
		sidestep.fails = failsRight
		all = addVector(addVector(all, forward), sidestep)
	}
	for i := range all {
		if all[i].fails {
			all[0], all[i] = all[i], all[0]
		}
	}
	return all
}

func thinVector(name string, level mgl32.Vec2, speed float32, ink Ink) vector {
	return vector{name: name, level: level, speed: speed, pen: stroke(ink, 2), ink: ink, font: normal}
}

// physics also says how much of the speed is level, since that is all that the arrow can show.
func (s *stage) physics() vector {
	world := s.Mover.Frame.PhysicsVelocity
	right, ahead := exact.Clockwise(float64(world[0]), float64(world[1]), -radians(s.Mover.Heading))
	v := vector{name: "physics", level: mgl32.Vec2{float32(right), float32(ahead)}, speed: world.Len(), suffix: " m/s"}
	v.pen, v.ink, v.font = stroke(Launch, 3), Launch, bold
	v.fails = s.fails("physics_velocity.")

	switch level := v.level.Len(); {
	case isStill(level) && world[2] > 0:
		v.suffix = " m/s up"
	case isStill(level):
		v.suffix = " m/s down"
	case !isStill(v.speed - level):
		v.suffix = " m/s, " + Fixed(level, 2) + " level"
	}
	return v
}

// addVector leaves out one that has no length, and merges one that coincides with another.
func addVector(all []vector, v vector) []vector {
	if isStill(v.speed) {
		return all
	}
	for i := range all {
		if same := &all[i]; coincide(same.level, v.level) && isStill(same.speed-v.speed) {
			same.name += " and " + v.name
			same.hasRing = same.hasRing || v.hasRing
			same.fails = same.fails || v.fails
			return all
		}
	}
	return append(all, v)
}

func isStill(speed float32) bool { return mgl32.Abs(speed) <= noticeable }

func coincide(a, b mgl32.Vec2) bool { return isStill(a.Sub(b).Len()) }

func isDiagonal(v mgl32.Vec3) bool { return !isStill(v[0]) && !isStill(v[1]) }

// showsCap reports whether the launch is the subject: in a charge or a jump, or on request.
func (s *stage) showsCap() bool {
	return !s.isCopy() && (s.ShowsLaunch || s.Mover.IsJumping()) || s.fails("max_speed")
}

// showsLaunch adds to that a launch which is nothing like the movement over the ground, as when a gesture
// holds a runner in place. The velocity panel gives the smaller differences, and those that pass with a change of gait.
func (s *stage) showsLaunch() bool {
	frame := s.Mover.Frame
	isUnlike := frame.StateVelocity.Sub(frame.GroundVelocity).Len() > 0.8*frame.StateVelocity.Len()
	clips := s.Mover.detail.Clips
	changesGait := len(clips) > 0 && clips[0].From != clips[0].To && isPlain(clips[0].From) && isPlain(clips[0].To)
	return s.showsCap() || isUnlike && !changesGait && !s.isCopy()
}

func (s *stage) capCircle() {
	if s.showsCap() {
		x, y := s.moverPixel()
		s.circle(stroke(Launch, 1).dashed(4).faded(0.5), x, y, float64(s.Mover.Frame.MaxSpeed)*s.arrowScale())
	}
}

// tip is the pixel that a velocity reaches from the mover's feet.
func (s *stage) tip(level mgl32.Vec2) (x, y float64) {
	east, north := exact.Clockwise(float64(level[0]), float64(level[1]), radians(s.Mover.Heading))
	x, y = s.moverPixel()
	scale := s.arrowScale()
	return x + east*scale, y - north*scale
}

// drawVectors draws the mover's velocities and its turn.
func (s *stage) drawVectors(vectors []vector) {
	const ringRadius = 6
	x, y := s.moverPixel()
	for i := range vectors {
		v := &vectors[i]
		if isStill(v.level.Len()) {
			continue
		}
		pen, ring := v.pen, stroke(Launch, 2)
		if v.fails {
			pen.ink, ring.ink = Bad, Bad
		}
		tipX, tipY := s.tip(v.level)
		if pen.width > 1 {
			s.solidArrow(pen, x, y, tipX, tipY)
		} else {
			s.line(pen, x, y, tipX, tipY)
			s.labelling.avoidLine(x, y, tipX, tipY)
		}
		if v.hasRing {
			s.circle(ring, tipX, tipY, ringRadius)
			s.labelling.avoidDisc(tipX, tipY, ringRadius+1)
		}
	}

	if frame := s.Mover.Frame; isSpinning(frame) {
		s.turnArc(s.turnInk(), disc{x: x, y: y, radius: s.turnRadius()}, radians(s.Mover.Heading), float64(frame.TurnRate))
	}
}

// leastTurnRate is the slowest turn that is drawn, in degrees a second.
const leastTurnRate = 0.5

func (s *stage) turnRadius() float64 {
	return 38 * min(s.figureSize, 1)
}

func (s *stage) turnInk() Ink {
	switch {
	case s.fails("turn_rate"):
		return Bad
	case s.isCopy():
		return s.Mover.Ink
	default:
		return Turn
	}
}

// turnSweep is the next half second's turn in radians, and how much further the head of its arrow goes.
func turnSweep(degreesPerSecond float64) (sweep, head float64) {
	const longest = 5 // so that the arc never closes
	sweep = min(max(degreesPerSecond*math.Pi/360, -longest), longest)
	return sweep, math.Copysign(0.26, sweep)
}

// turnArc is a curved arrow as long as the next half second's turn.
func (s *stage) turnArc(ink Ink, circle disc, heading, degreesPerSecond float64) {
	const segments = 12
	sweep, head := turnSweep(degreesPerSecond)
	at := func(angle float64) (x, y float64) {
		return along(circle.x, circle.y, heading+angle, circle.radius)
	}

	x, y := at(0)
	s.line(stroke(ink, 2), x, y)
	for i := range segments {
		nextX, nextY := at(sweep * float64(i+1) / segments)
		s.lineTo(nextX, nextY)
		s.labelling.avoidLine(x, y, nextX, nextY)
		x, y = nextX, nextY
	}
	tipX, tipY := at(sweep + head)
	s.solidArrow(stroke(ink, 2), x, y, tipX, tipY)
}

// solidArrow is an arrow that the labels avoid.
func (s *stage) solidArrow(pen pen, fromX, fromY, tipX, tipY float64) {
	s.arrow(pen, fromX, fromY, tipX, tipY)
	head := s.numbers[len(s.numbers)-6:]
	s.labelling.avoidLine(fromX, fromY, tipX, tipY)
	s.labelling.avoidLine(head[2], head[3], head[4], head[5])
	s.labelling.avoidDisc((head[2]+head[4]+tipX)/3, (head[3]+head[5]+tipY)/3, 3+pen.width)
}

// arrow ends with the triangle of its head: the tip, and then the corners of its base.
func (p *Picture) arrow(pen pen, fromX, fromY, tipX, tipY float64) {
	length := math.Hypot(tipX-fromX, tipY-fromY)
	head := min(6+2*pen.width, length)
	dx := (tipX - fromX) / length * head
	dy := (tipY - fromY) / length * head
	baseX, baseY := tipX-dx, tipY-dy

	p.line(pen, fromX, fromY, baseX, baseY)
	p.polygon(fill(pen.ink), tipX, tipY, baseX-dy/2, baseY+dx/2, baseX+dy/2, baseY-dx/2)
}

// vectorTags gives the arrows their figures. The ground's needs its name only beside another whole velocity.
func (s *stage) vectorTags(vectors []vector) {
	const gap = 12 // pixels
	x, y := s.moverPixel()
	needsName := false
	for i := range vectors {
		needsName = needsName || vectors[i].ink == Launch
	}

	for i := range vectors {
		v := &vectors[i]
		l := label{id: labelID{kind: v.name}, text: Fixed(v.speed, 2) + v.suffix, ink: v.ink, font: v.font}
		if v.name != "ground" || needsName {
			l.text = v.name + " " + l.text
		}
		if v.fails {
			l = s.asFailure(l)
		}
		l.x, l.y = s.tip(v.level)
		l.gap = max(gap, s.footprint(&s.Mover).radius+gap/2-math.Hypot(l.x-x, l.y-y))
		l.direction = radians(s.Mover.Heading) + math.Atan2(float64(v.level[0]), float64(v.level[1])) + v.aside
		if isStill(v.level.Len()) {
			l.direction = toEast
		}
		s.place(l)
	}
}

func (s *stage) turnTag() {
	frame := s.Mover.Frame
	if !isSpinning(frame) {
		return
	}
	sweep, head := turnSweep(float64(frame.TurnRate))
	l := label{id: labelID{kind: "turn"}, text: "turn " + Fixed(frame.TurnRate, 0) + "°/s", ink: s.turnInk(), font: normal}
	if s.fails("turn_rate") {
		l = s.asFailure(l)
	}
	l.gap, l.direction = 10, radians(s.Mover.Heading)+sweep+head
	x, y := s.moverPixel()
	l.x, l.y = along(x, y, l.direction, s.turnRadius())
	s.place(l)
}

// scaleTags names the cap's circle, and says so if the arrows are drawn longer than usual.
func (s *stage) scaleTags(vectors []vector) {
	frame := s.Mover.Frame
	var notes []string
	if gain := speedAtCapRadius(frame) / s.fullSpeed; gain >= 1.05 && len(vectors) > 0 {
		notes = append(notes, "walking: arrows ×"+Fixed(gain, 1))
	}
	if s.showsCap() {
		name := "launch cap " + Fixed(frame.MaxSpeed, 2)
		for i := range vectors {
			if vectors[i].name != "forward" && isStill(vectors[i].level.Len()-frame.MaxSpeed) {
				name = "launch cap" // that arrow ends on the circle, and gives the figure
			}
		}
		if !s.capTag(name) {
			notes = append(notes, name)
		}
	}

	if len(notes) > 0 {
		l := label{id: labelID{kind: "scale"}, text: strings.Join(notes, " · "), ink: Muted, font: small}
		l.x, l.y, l.gap, l.direction = 0, s.Height-legendHeight, 14, math.Pi/4
		s.place(l)
	}
}

// capTag names the circle where it can be seen. An enlarged one may lie wholly beyond the view.
func (s *stage) capTag(name string) (isDrawn bool) {
	x, y := s.moverPixel()
	radius := float64(s.Mover.Frame.MaxSpeed) * s.arrowScale()
	l := label{id: labelID{kind: "cap"}, text: name, ink: Muted, font: small, gap: 4}
	for _, l.direction = range [...]float64{toWest - math.Pi/8, -toSouthEast} {
		l.x, l.y = along(x, y, l.direction, radius)
		if s.inSight(l.x, l.y) {
			return s.place(l)
		}
	}
	return false
}
