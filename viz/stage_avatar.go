package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

// ClipName is like "RunForward" for a cycle and "Ready→RunForward" for a link.
func ClipName(c sim.Clip) string {
	if c.From == c.To {
		return c.To.String()
	}
	if c.From == table.Anything {
		return "any→" + c.To.String()
	}
	return c.From.String() + "→" + c.To.String()
}

// footprint is where a figure is drawn, and how large.
type footprint struct {
	x, y     float64
	size     float64 // 1 at the default zoom
	radius   float64 // what its limbs may reach, in pixels
	isLifted bool
}

// footprint has a figure in the air grow, and move away from its shadow.
func (s *stage) footprint(f *Figure) footprint {
	at := footprint{size: s.figureSize}
	at.x, at.y = s.pixel(f.Position[0], f.Position[1])
	height := float64(f.Position[2]) - f.floor
	if !f.Frame.Grounded && height > 0 {
		at.isLifted = true
		at.x -= min(height*7, 40) * shrinkage(s.Height)
		at.y -= min(height*11, 60) * shrinkage(s.Height)
		at.size *= 1 + min(height*0.1, 0.6)
	}

	at.radius = 22 * at.size
	if at.isLifted {
		at.radius = 27 * at.size // the arms are out
	}
	if s.isFramed(f) {
		at.radius = serverReach * at.size
	}
	return at
}

// isFramed reports whether a figure is the server's copy, laid over the player's view.
func (s *stage) isFramed(f *Figure) bool { return f.Role == sim.ServerCopy && !s.isCopy() }

func (s *stage) avatar(f *Figure, alpha float64) {
	x, y := s.pixel(f.Position[0], f.Position[1])
	if !s.visible(x, y) {
		return
	}
	at := s.footprint(f)
	if at.isLifted {
		s.ellipse(fill(Muted).faded(0.4*alpha), x, y, 16*s.figureSize, 9*s.figureSize, 0)
	}
	// Labels avoid all the room that the limbs can reach, or they would move with each stride.
	s.labelling.avoidDisc(at.x, at.y, at.radius)

	b := newBody(s.Picture, at.x, at.y, at.size, mgl32.DegToRad(f.Heading))
	b.alpha = alpha
	if !f.detail.InWorld {
		b.alpha = min(alpha, 0.55)
	}
	b.draw(poseOf(&f.detail), f.Ink)
	if s.isFramed(f) {
		s.frameServer(&b, f, at.x, at.y)
	}
}

// beside is a label next to a figure. Its direction turns with the mover, or the turning arrows would displace it.
func (s *stage) beside(f *Figure, direction float64, id labelID) label {
	const gap = 8 // pixels
	at := s.footprint(f)
	return label{id: id, x: at.x, y: at.y, gap: at.radius + gap, direction: radians(s.Mover.Heading) + direction}
}

// clipTag names the clip that the mover is playing, unless that is only standing or getting about, which can be seen.
func (s *stage) clipTag() {
	detail := &s.Mover.detail
	l := s.beside(&s.Mover, -toSouthEast, labelID{kind: "clip"})
	l.ink, l.font = Muted, small
	switch {
	case !detail.InWorld:
		l.text = "out of the world"
	case len(detail.Clips) > 0 && !isPlain(detail.Clips[0].To):
		l.text = ClipName(detail.Clips[0])
	default:
		return
	}
	s.place(l)
}

func isPlain(c motion.Command) bool { return c == motion.Ready || InkOfMotion(c) != Muted }

// nameTag names another figure, or points to it if it is out of sight.
func (s *stage) nameTag(f *Figure) {
	l := s.beside(f, toWest, labelID{kind: "figure", of: f.Label})
	l.text, l.ink, l.font = shorten(f.Label, 36), f.Ink, normal
	if !s.inSight(s.pixel(f.Position[0], f.Position[1])) {
		s.pointTo(l.away(f.Position.Sub(s.Mover.Position).Len()))
		return
	}

	if f.Role == sim.ServerCopy && isSpinning(f.Frame) {
		longer := l
		longer.text += " · turn " + Fixed(f.Frame.TurnRate, 0) + "°/s"
		if s.place(longer) {
			return
		}
	}
	s.place(l)
}

// body draws a pose at one place in a picture.
type body struct {
	picture   *Picture
	transform mgl32.Mat3 // from a pose's points to the picture's
	size      float64    // 1 at the default zoom
	heading   float64    // radians
	alpha     float64
}

func newBody(p *Picture, x, y, size float64, heading float32) body {
	transform := mgl32.Translate2D(float32(x), float32(y)).
		Mul3(mgl32.HomogRotate2D(heading)).
		Mul3(mgl32.Scale2D(float32(size), float32(-size)))
	return body{picture: p, transform: transform, size: size, heading: float64(heading), alpha: 1}
}

func (b *body) draw(p pose, ink Ink) {
	if p.cueAlpha > 0 {
		b.sketch(p.cue, ink, b.alpha*0.7*float64(p.cueAlpha), b.transform)
	}
	for side, outward := range [2]float32{-1, 1} {
		hip := p.chest.Add(mgl32.Vec2{5 * outward, 0})
		b.limb(Muted, hip, p.feet[side])
		b.oval(Muted, p.feet[side], 3.6, 5.5)

		shoulder := p.chest.Add(mgl32.Vec2{11 * outward, 0})
		b.limb(ink, shoulder, p.hands[side])
		b.oval(ink, p.hands[side], 3.2, 3.2)
	}

	nose := p.head.Add(mgl32.Vec2{0, 7}) // it shows which way the figure faces
	b.oval(ink, p.chest, 14, float64(p.length))
	b.oval(ink, nose, 2.5, 3.5)
	b.oval(ink, p.head, 7.5, 7.5)
	b.oval(Paper, p.head, 5.5, 5.5)

	for side, held := range p.holds {
		if held != nil {
			toHand := mgl32.Translate2D(p.hands[side].Elem())
			turn := mgl32.HomogRotate2D(mgl32.DegToRad(-p.angles[side]))
			b.sketch(held, ink, b.alpha, b.transform.Mul3(toHand).Mul3(turn))
		}
	}
}

func (b *body) sketch(s sketch, ink Ink, alpha float64, transform mgl32.Mat3) {
	for _, mark := range s {
		b.picture.line(stroke(ink, mark.width*b.size).faded(alpha))
		for _, v := range mark.points {
			point := transform.Mul3x1(v.Vec3(1))
			b.picture.lineTo(float64(point[0]), float64(point[1]))
		}
	}
}

func (b *body) pixel(v mgl32.Vec2) (x, y float64) {
	point := b.transform.Mul3x1(v.Vec3(1))
	return float64(point[0]), float64(point[1])
}

func (b *body) oval(ink Ink, centre mgl32.Vec2, across, along float64) {
	x, y := b.pixel(centre)
	b.picture.ellipse(fill(ink).faded(b.alpha), x, y, across*b.size, along*b.size, b.heading)
}

func (b *body) limb(ink Ink, from, to mgl32.Vec2) {
	b.picture.line(stroke(ink, 4*b.size).faded(b.alpha))
	b.picture.lineTo(b.pixel(from))
	b.picture.lineTo(b.pixel(to))
}

// serverFrame is the outline that the server's copy stands in. The copy is often right under the mover,
// so the outline is wider than a figure, and its point shows which way the copy faces.
var serverFrame = sketch{through(2, at(0, 36), at(22, 16), at(22, -20), at(-22, -20), at(-22, 16), at(0, 36))}

// serverReach is how far that outline goes from the figure at the default zoom, in pixels.
const serverReach = 36

// frameServer draws the outline around the server's copy, and an arrow if it is turning.
func (s *stage) frameServer(b *body, f *Figure, x, y float64) {
	b.sketch(serverFrame, f.Ink, 1, b.transform)

	if isSpinning(f.Frame) {
		s.turnArc(f.Ink, disc{x: x, y: y, radius: serverReach*b.size + 10}, b.heading, float64(f.Frame.TurnRate))
	}
}

func isSpinning(frame *sim.Frame) bool {
	return math.Abs(float64(frame.TurnRate)) >= leastTurnRate
}

// sketch is a few lines that go with a figure, in pixels to the right and ahead.
type sketch []mark

// mark is one line of a sketch.
type mark struct {
	width  float64
	points []mgl32.Vec2
}

func through(width float64, points ...mgl32.Vec2) mark {
	return mark{width: width, points: points}
}

// arc is part of a circle. Its angles are in degrees clockwise from ahead.
func arc(width float64, centre mgl32.Vec2, radius, from, to float64) mark {
	const degreesPerSegment = 15
	segments := math.Ceil((to - from) / degreesPerSegment)
	m := mark{width: width}
	for i := 0.0; i <= segments; i++ {
		sin, cos := math.Sincos((from + (to-from)*i/segments) * math.Pi / 180)
		m.points = append(m.points, centre.Add(at(float32(radius*sin), float32(radius*cos))))
	}
	return m
}

func ring(width float64, centre mgl32.Vec2, radius float64) mark {
	return arc(width, centre, radius, 0, 360)
}

func at(right, ahead float32) mgl32.Vec2 {
	return mgl32.Vec2{right, ahead}
}

// What a hand can hold. The hand is at the origin.
var (
	fist       = sketch{ring(4, at(0, 1), 3)}
	wand       = sketch{through(2, at(0, 0), at(0, 9)), ring(1.5, at(0, 12.5), 3.5)}
	blade      = sketch{through(2.5, at(0, 0), at(0, 21)), through(2, at(-4.5, 5), at(4.5, 5))}
	greatBlade = sketch{through(4, at(0, -4), at(0, 28)), through(2.5, at(-7.5, 6), at(7.5, 6))}
	shield     = sketch{arc(4, at(0, -9), 16, -55, 55)}
	bow        = sketch{arc(2.5, at(0, -15), 19, -60, 60), through(1, at(-16.5, -5.5), at(16.5, -5.5))}
	crossbow   = sketch{through(3.5, at(0, -4), at(0, 21)), through(2.5, at(-11, 10), at(0, 16), at(11, 10))}
	javelin    = sketch{through(1.5, at(0, -16), at(0, 24)), through(2, at(-3.5, 18), at(0, 25), at(3.5, 18))}
)

// Cues say what kind of motion is playing, which limbs alone cannot at this size. The figure is at the origin.
var (
	slashCue  = sketch{arc(2, at(0, 0), 42, -55, 55)}
	thrustCue = sketch{through(1.5, at(-9, 28), at(-7, 44)), through(1.5, at(9, 28), at(7, 44))}
	punchCue  = sketch{through(1.5, at(-10, 32), at(-8, 40), at(-3, 36), at(0, 44), at(3, 36), at(8, 40), at(10, 32))}
	aimCue    = sketch{
		ring(1.2, at(0, 41), 4), through(1.2, at(-8, 41), at(8, 41)), through(1.2, at(0, 33), at(0, 48)),
	}
	windUpCue = sketch{ring(1.5, at(0, 0), 27), ring(1, at(0, 0), 32)}
	castCue   = sketch{
		arc(1.5, at(0, 20), 14, -45, 45), arc(1.5, at(0, 20), 19, -45, 45), arc(1.5, at(0, 20), 24, -45, 45),
	}
	emoteCue = sketch{
		through(1.5, at(-7, 24), at(-11, 31)), through(1.5, at(0, 26), at(0, 34)), through(1.5, at(7, 24), at(11, 31)),
	}
	heldCue = sketch{
		through(1.5, at(-22, -14), at(-27, -14), at(-27, 18), at(-22, 18)),
		through(1.5, at(22, -14), at(27, -14), at(27, 18), at(22, 18)),
	}
	otherCue = sketch{ring(2, at(-7, 30), 1), ring(2, at(0, 30), 1), ring(2, at(7, 30), 1)}
)
