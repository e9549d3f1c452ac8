package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// pose places the parts of a figure seen from above, in pixels to its right and ahead.
type pose struct {
	head, chest mgl32.Vec2
	hands, feet [2]mgl32.Vec2 // left, right
	length      float32       // of the trunk, front to back
}

type pair = [2]mgl32.Vec2

func mirrored(x, y float32) pair { return pair{{-x, y}, {x, y}} }

// poseFor is the pose at some phase, from 0 to 1, of a motion.
func poseFor(c, style motion.Command, phase float64) pose {
	swing := float32(math.Sin(2 * math.Pi * phase))
	p := pose{head: mgl32.Vec2{0, 1}, hands: mirrored(16, 1), feet: mirrored(6, 5), length: 7}
	if style != motion.NonCombat {
		p.hands = pair{{-12, 9}, {8, 15}}
	}
	switch c {
	case motion.Ready, motion.NonCombat:
	case motion.Magic:
		p.hands = pair{{-12, 9}, {8, 15}}
	case motion.WalkForward, motion.RunForward:
		stride := 12 * swing
		if c == motion.RunForward {
			stride, p.head[1] = 18*swing, 4
		}
		p.feet = pair{{-6, stride}, {6, -stride}}
		p.hands[0][1] -= stride / 2
		p.hands[1][1] += stride / 2
	case motion.SideStepRight:
		p.feet = mirrored(9+6*swing, 7)
	case motion.TurnRight:
		p.feet = pair{{-6, 6 + 4*swing}, {6, 6 - 4*swing}}
	case motion.Falling:
		p.hands, p.feet = mirrored(24, 3), pair{{-7, 11}, {7, -9}}
	case motion.Crouch:
		p.head[1], p.chest[1], p.length, p.hands, p.feet = 9, 1, 10, mirrored(10, 14), mirrored(13, 7)
	case motion.Sitting:
		p.head[1], p.chest[1], p.hands, p.feet = -4, -4, mirrored(15, -10), mirrored(6, 23)
	case motion.Sleeping:
		p.head[1], p.chest[1], p.length, p.hands, p.feet = -25, -6, 15, mirrored(14, 2), mirrored(4, 25)
	case motion.Dead, motion.Fallen:
		p.head, p.chest[1], p.length, p.hands, p.feet = mgl32.Vec2{3, -25}, -6, 15, pair{{-27, -6}, {24, -24}}, mirrored(13, 24)
	case motion.Wave:
		p.hands[1] = mgl32.Vec2{20 + 7*swing, 15}
	case motion.Cheer:
		p.hands = mirrored(21+4*swing, 13)
	case motion.BowDeep:
		p.head[1], p.chest[1], p.length, p.hands = 20, 6, 12, mirrored(13, 5)
	default: // the spells
		p.hands = mirrored(7+3*swing, 21)
	}
	return p
}

func (p pose) toward(q pose, share float32) pose {
	mix := func(a, b mgl32.Vec2) mgl32.Vec2 { return a.Add(b.Sub(a).Mul(share)) }
	return pose{
		mix(p.head, q.head), mix(p.chest, q.chest),
		pair{mix(p.hands[0], q.hands[0]), mix(p.hands[1], q.hands[1])}, pair{mix(p.feet[0], q.feet[0]), mix(p.feet[1], q.feet[1])},
		p.length + (q.length-p.length)*share,
	}
}

// poseOf follows the playing clip: a cycle repeats, a link blends, and an action goes out and back.
func poseOf(d *sim.Detail) pose {
	if len(d.Clips) == 0 {
		return poseFor(motion.Ready, motion.NonCombat, 0)
	}
	clip, phase := d.Clips[0], float64(d.Progress)
	from, to := poseFor(clip.From, d.Style, phase), poseFor(clip.To, d.Style, phase)
	switch {
	case clip.To.IsAction():
		return from.toward(poseFor(clip.To, d.Style, 4*phase), float32(min(4*math.Sin(math.Pi*phase), 1)))
	case clip.Rate < 0 && len(d.Clips) > 1 && d.Clips[1].From != clip.To:
		return to.toward(from, d.Progress)
	}
	return from.toward(to, d.Progress)
}

// ClipName is like "RunForward" for a cycle and "Ready→RunForward" for a link.
func ClipName(c sim.Clip) string {
	if c.From == c.To {
		return c.To.String()
	}
	return c.From.String() + "→" + c.To.String()
}

func (s stage) avatar(f *Figure) {
	x, y := s.pixel(f.Position[0], f.Position[1])
	if !s.visible(x, y) {
		return
	}
	size := min(max(s.Zoom/DefaultZoom, 0.7), 2.5)
	if above := float64(f.Position[2]) - f.Floor; !f.Frame.Grounded && above > 0 {
		s.add(opEllipse, fill(Muted).faded(0.4), x, y, 16*size, 9*size, 0)
		x, y, size = x-min(above*7, 40), y-min(above*11, 60), size*(1+min(above*0.1, 0.6))
	}
	heading := mgl32.DegToRad(f.Heading)
	place := mgl32.Translate2D(float32(x), float32(y)).Mul3(mgl32.HomogRotate2D(heading)).Mul3(mgl32.Scale2D(float32(size), float32(-size)))
	at := func(v mgl32.Vec2) (x, y float64) {
		point := place.Mul3x1(v.Vec3(1))
		return float64(point[0]), float64(point[1])
	}
	alpha := 1.0
	if f.Label != "" || !f.Detail.InWorld {
		alpha = 0.55
	}
	blob := func(ink Ink, centre mgl32.Vec2, across, along float64) {
		x, y := at(centre)
		s.add(opEllipse, fill(ink).faded(alpha), x, y, across*size, along*size, float64(heading))
	}
	limb := func(ink Ink, from, to mgl32.Vec2) {
		s.line(stroke(ink, 4*size).faded(alpha))
		s.lineTo(at(from))
		s.lineTo(at(to))
	}

	p := poseOf(&f.Detail)
	for side, across := range [2]float32{-1, 1} {
		limb(Muted, p.chest.Add(mgl32.Vec2{5 * across, 0}), p.feet[side])
		blob(Muted, p.feet[side], 3.6, 5.5)
		limb(f.Ink, p.chest.Add(mgl32.Vec2{11 * across, 0}), p.hands[side])
		blob(f.Ink, p.hands[side], 3.2, 3.2)
	}
	blob(f.Ink, p.chest, 14, float64(p.length))
	blob(f.Ink, p.head.Add(mgl32.Vec2{0, 7}), 2.5, 3.5) // the nose shows the facing
	blob(f.Ink, p.head, 7.5, 7.5)
	blob(Paper, p.head, 5.5, 5.5)

	if f.Label == "" && len(f.Detail.Clips) > 0 {
		caption := ClipName(f.Detail.Clips[0])
		if !f.Detail.InWorld {
			caption = "out of the world"
		}
		s.label(Muted, small, centre, x, y+40*size, caption)
	}
}
