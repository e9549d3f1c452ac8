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
	hands, feet pair
	length      float32 // of the trunk, front to back
}

// pair is a left and a right.
type pair [2]mgl32.Vec2

func mirrored(right, ahead float32) pair {
	return pair{{-right, ahead}, {right, ahead}}
}

// guard is where the hands are in a combat stance.
var guard = pair{{-12, 9}, {8, 15}}

// poseFor is the pose at some phase, from 0 to 1, of a motion.
func poseFor(c, style motion.Command, phase float64) pose {
	swing := float32(math.Sin(2 * math.Pi * phase))
	p := pose{head: mgl32.Vec2{0, 1}, hands: mirrored(16, 1), feet: mirrored(6, 5), length: 7}
	if style != motion.NonCombat {
		p.hands = guard
	}

	switch c {
	case motion.Ready, motion.NonCombat:
		// It stands, as above.
	case motion.Magic:
		p.hands = guard
	case motion.WalkForward:
		p.stride(12 * swing)
	case motion.RunForward:
		p.stride(18 * swing)
		p.head = mgl32.Vec2{0, 4}
	case motion.SideStepRight:
		p.feet = mirrored(9+6*swing, 7)
	case motion.TurnRight:
		p.feet = pair{{-6, 6 + 4*swing}, {6, 6 - 4*swing}}
	case motion.Falling:
		p.hands = mirrored(24, 3)
		p.feet = pair{{-7, 11}, {7, -9}}
	case motion.Crouch:
		p.lean(9, 1, 10)
		p.hands = mirrored(10, 14)
		p.feet = mirrored(13, 7)
	case motion.Sitting:
		p.lean(-4, -4, 7)
		p.hands = mirrored(15, -10)
		p.feet = mirrored(6, 23)
	case motion.Sleeping:
		p.lean(-25, -6, 15)
		p.hands = mirrored(14, 2)
		p.feet = mirrored(4, 25)
	case motion.Dead, motion.Fallen:
		p.lean(-25, -6, 15)
		p.head[0] = 3
		p.hands = pair{{-27, -6}, {24, -24}}
		p.feet = mirrored(13, 24)
	case motion.Wave:
		p.hands[1] = mgl32.Vec2{20 + 7*swing, 15}
	case motion.Cheer:
		p.hands = mirrored(21+4*swing, 13)
	case motion.BowDeep:
		p.lean(20, 6, 12)
		p.hands = mirrored(13, 5)
	default: // the spells
		p.hands = mirrored(7+3*swing, 21)
	}
	return p
}

// stride puts the left foot so far ahead and the right as far behind. The hands swing against them.
func (p *pose) stride(ahead float32) {
	p.feet = pair{{-6, ahead}, {6, -ahead}}
	p.hands[0][1] -= ahead / 2
	p.hands[1][1] += ahead / 2
}

// lean tips the body forward or back, which also shows more of its length from above.
func (p *pose) lean(headAhead, chestAhead, length float32) {
	p.head[1] = headAhead
	p.chest[1] = chestAhead
	p.length = length
}

// toward is the pose that is a share, from 0 to 1, of the way to another.
func (p pose) toward(q pose, share float32) pose {
	mix := func(a, b mgl32.Vec2) mgl32.Vec2 {
		return a.Add(b.Sub(a).Mul(share))
	}
	return pose{
		head:   mix(p.head, q.head),
		chest:  mix(p.chest, q.chest),
		hands:  pair{mix(p.hands[0], q.hands[0]), mix(p.hands[1], q.hands[1])},
		feet:   pair{mix(p.feet[0], q.feet[0]), mix(p.feet[1], q.feet[1])},
		length: p.length + (q.length-p.length)*share,
	}
}

// poseOf follows the playing clip: a cycle repeats, a link blends, and an action goes out and back.
func poseOf(d *sim.Detail) pose {
	if len(d.Clips) == 0 {
		return poseFor(motion.Ready, motion.NonCombat, 0)
	}
	clip := d.Clips[0]
	phase := float64(d.Progress)
	from := poseFor(clip.From, d.Style, phase)

	if clip.To.IsAction() {
		const gestures = 4 // how often a hand waves within the clip
		action := poseFor(clip.To, d.Style, gestures*phase)
		share := min(4*math.Sin(math.Pi*phase), 1) // quickly in, held, and quickly out
		return from.toward(action, float32(share))
	}

	to := poseFor(clip.To, d.Style, phase)
	playsBackward := clip.Rate < 0 && len(d.Clips) > 1 && d.Clips[1].From != clip.To
	if playsBackward {
		return to.toward(from, d.Progress)
	}
	return from.toward(to, d.Progress)
}
