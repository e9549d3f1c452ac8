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

	holds  [2]sketch  // what is in each hand
	angles [2]float32 // which way that points, in degrees clockwise from ahead

	cue      sketch
	cueAlpha float32
}

// pair is a left and a right.
type pair [2]mgl32.Vec2

// The indexes of a pair.
const (
	leftSide  = 0
	rightSide = 1
)

func mirrored(right, ahead float32) pair {
	return pair{{-right, ahead}, {right, ahead}}
}

// stride puts the left foot so far ahead and the right as far behind. The hands swing against them.
func (p *pose) stride(ahead float32) {
	p.feet = pair{{-6, ahead}, {6, -ahead}}
	if !p.bothOnOneWeapon() {
		p.hands[leftSide][1] -= ahead / 2
		p.hands[rightSide][1] += ahead / 2
	}
}

func (p *pose) bothOnOneWeapon() bool {
	return p.hands[rightSide].Sub(p.hands[leftSide]).Len() < 7
}

// strike moves the right hand and points its weapon. The left hand follows if it is on that weapon too.
func (p *pose) strike(hand mgl32.Vec2, angle float32) {
	if p.bothOnOneWeapon() {
		hand = hand.Mul(0.8)
		p.hands[leftSide] = hand.Mul(0.8)
	}
	p.hands[rightSide] = hand
	p.angles[rightSide] = angle
}

// flipped is the pose with its left and right limbs exchanged.
func (p pose) flipped() pose {
	q := p
	for side := range p.hands {
		other := 1 - side
		q.hands[side] = at(-p.hands[other][0], p.hands[other][1])
		q.feet[side] = at(-p.feet[other][0], p.feet[other][1])
		q.holds[side] = p.holds[other]
		q.angles[side] = -p.angles[other]
	}
	return q
}

// lean tips the body forward or back, which also shows more of its length from above.
func (p *pose) lean(headAhead, chestAhead, length float32) {
	p.head[1] = headAhead
	p.chest[1] = chestAhead
	p.length = length
}

// toward is the pose that is a share, from 0 to 1, of the way to another.
func (p pose) toward(q pose, share float32) pose {
	mix := func(a, b float32) float32 { return a + (b-a)*share }
	move := func(a, b mgl32.Vec2) mgl32.Vec2 { return at(mix(a[0], b[0]), mix(a[1], b[1])) }

	p.head = move(p.head, q.head)
	p.chest = move(p.chest, q.chest)
	p.length = mix(p.length, q.length)
	for side := range p.hands {
		p.hands[side] = move(p.hands[side], q.hands[side])
		p.feet[side] = move(p.feet[side], q.feet[side])
		p.angles[side] = mix(p.angles[side], q.angles[side])
	}
	if q.cue != nil {
		p.cue = q.cue
	}
	p.cueAlpha = mix(p.cueAlpha, q.cueAlpha)
	return p
}

// poseOf follows the playing clip: a cycle repeats, a link blends, and an action goes out and back.
func poseOf(d *sim.Detail) pose {
	if len(d.Clips) == 0 {
		return peace.stand()
	}
	clip := d.Clips[0]
	if clip.To.IsStyle() {
		return changingStance(clip, d.Progress)
	}

	g := playingGuard(d)
	to := poseFor(clip.To, g, d.Progress)
	if clip.From == clip.To {
		return to
	}
	from := poseFor(clip.From, g, d.Progress)
	if clip.To.IsAction() {
		return from.toward(to, actionShare(d.Clips, d.Progress))
	}
	return from.toward(to, linkShare(d.Clips, d.Progress))
}

// changingStance raises or lowers the guard.
func changingStance(clip sim.Clip, progress float32) pose {
	raised := guardOf(clip.To).stand()
	share := progress
	switch {
	case clip.From.IsStyle() && clip.Rate < 0: // the built-in table leaves a stance by playing the way in backward
		share = 1 - progress
	case clip.To == motion.NonCombat: // a game file's clip does not say which stance it leaves
		raised = wary.stand()
		share = 1 - progress
	}

	lowered := peace.stand()
	lowered.holds = raised.holds
	lowered.angles = [2]float32{-70, 70}
	return lowered.toward(raised, share)
}

// playingGuard is that of the playing clip. The Detail's own style is the one that the last clip will be in.
func playingGuard(d *sim.Detail) *guard {
	if d.Clips[0].From.IsChatEmote() || d.Clips[0].To.IsChatEmote() {
		return &peace
	}
	for _, clip := range d.Clips {
		leavesStance := clip.From.IsStyle() && clip.Rate < 0
		if leavesStance {
			return guardOf(clip.To)
		}
	}
	return guardOf(d.Style)
}

// actionShare is how far into its action the first clip is, from 0 to 1.
// A wind-up has a clip out and a clip back, and most other actions have one clip for both.
func actionShare(clips []sim.Clip, progress float32) float32 {
	const haste = 4 // it goes quickly in, is held, and goes quickly out
	switch {
	case clips[0].Rate < 0:
		return min(haste*(1-progress), 1)
	case hasMoreClips(clips) && clips[1].Rate < 0:
		return min(haste*progress, 1)
	default:
		return min(haste*float32(math.Sin(math.Pi*float64(progress))), 1)
	}
}

// linkShare is how far the first clip is from its From to its To, from 0 to 1.
// Of a link's clips only the last moves the figure, since nothing says how many have played before.
func linkShare(clips []sim.Clip, progress float32) float32 {
	if hasMoreClips(clips) {
		return linkShare(clips[1:], 0)
	}
	// A negative rate is not enough to tell, since many links are another's animation in reverse.
	endsAtFrom := clips[0].Rate < 0 && len(clips) > 1 && clips[1].From == clips[0].From
	if endsAtFrom {
		return 1 - progress
	}
	return progress
}

// hasMoreClips reports whether the second clip joins the same motions as the first.
func hasMoreClips(clips []sim.Clip) bool {
	return len(clips) > 1 && clips[1].From == clips[0].From && clips[1].To == clips[0].To
}

// arm is a hand and what it holds.
type arm struct {
	right, ahead float32 // where the hand is
	holds        sketch
	angle        float32 // of what it holds, in degrees clockwise from ahead
}

// guard is how a stance holds the left arm and the right.
type guard [2]arm

var (
	peace = guard{{right: -16, ahead: 1}, {right: 16, ahead: 1}}

	// wary is for a stance with no guard of its own.
	wary = guard{{right: -12, ahead: 9}, {right: 8, ahead: 15}}

	fists           = guard{{-9, 18, fist, 0}, {10, 12, fist, 0}}
	casting         = guard{{-17, 11, nil, 0}, {14, 12, wand, 15}}
	oneBlade        = guard{{-16, 3, nil, 0}, {14, 12, blade, 10}}
	shielded        = guard{{-13, 11, shield, -40}, {14, 12, blade, 10}}
	twoHanded       = guard{{-1, 13, nil, 0}, {2, 15, greatBlade, 30}}
	twoBlades       = guard{{-14, 12, blade, -10}, {14, 12, blade, 10}}
	archer          = guard{{-2, 21, bow, 0}, {11, 9, nil, 0}}
	crossbowman     = guard{{-2, 18, nil, 0}, {2, 14, crossbow, 0}}
	thrower         = guard{{-12, 14, nil, 0}, {20, -1, javelin, 0}}
	shieldedThrower = guard{{-13, 11, shield, -40}, {20, -1, javelin, 0}}
)

// guards is by the name of the stance.
var guards = map[string]*guard{
	"NonCombat":            &peace,
	"Graze":                &peace,
	"Magic":                &casting,
	"HandCombat":           &fists,
	"SwordCombat":          &oneBlade,
	"SwordShieldCombat":    &shielded,
	"TwoHandedSwordCombat": &twoHanded,
	"TwoHandedStaffCombat": &twoHanded,
	"DualWieldCombat":      &twoBlades,
	"BowCombat":            &archer,
	"BowNoAmmo":            &archer,
	"CrossbowCombat":       &crossbowman,
	"CrossBowNoAmmo":       &crossbowman,
	"ThrownWeaponCombat":   &thrower,
	"AtlatlCombat":         &thrower,
	"SlingCombat":          &thrower,
	"ThrownShieldCombat":   &shieldedThrower,
}

func guardOf(style motion.Command) *guard {
	g, ok := guards[style.String()]
	if !ok {
		return &wary
	}
	return g
}

// stand is the pose at rest.
func (g *guard) stand() pose {
	p := pose{head: at(0, 1), feet: mirrored(6, 5), length: 7}
	for side, arm := range g {
		p.hands[side] = at(arm.right, arm.ahead)
		p.holds[side] = arm.holds
		p.angles[side] = arm.angle
	}
	return p
}
