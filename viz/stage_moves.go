package viz

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

// move is how a family of motions looks.
type move struct {
	kind  motion.Kind
	words []string // a motion of that kind belongs if its name has one of these, or if there are none
	cue   sketch

	// bend changes the pose at rest. The phase runs from 0 to 1 through a clip.
	bend func(p pose, phase float32) pose
}

// moves is searched from the top.
var moves = []move{
	{motion.Locomotion, []string{"Walk"}, nil, walk},
	{motion.Locomotion, []string{"Run"}, nil, run},
	{motion.Locomotion, []string{"SideStep"}, nil, sidestep},
	{motion.Locomotion, []string{"Turn"}, nil, turn},
	{motion.Locomotion, []string{"Falling"}, nil, fall},
	{motion.Locomotion, nil, nil, stand},

	{motion.Posture, []string{"Dead", "Fallen", "Possum", "SnowAngel"}, nil, sprawl},
	{motion.Posture, []string{"Sleeping"}, nil, lie},
	{motion.Posture, []string{"Sit", "Meditate"}, heldCue, sit},
	{motion.Posture, []string{"Kneel", "Pray", "Plead"}, heldCue, kneel},
	{motion.Posture, []string{"Crouch"}, heldCue, crouch},
	{motion.Posture, []string{"Bow", "Curtsey", "Winded"}, heldCue, stoop},
	{motion.Posture, []string{"Wave", "Point", "Salute", "Fist", "Hand"}, heldCue, wave},
	{motion.Posture, nil, heldCue, foldArms},

	{motion.Emote, []string{"Kneel", "Pray", "Plead"}, emoteCue, kneel},
	{motion.Emote, []string{"Bow", "Winded"}, emoteCue, stoop},
	{motion.Emote, []string{"Wave", "Point", "Salute", "Fist", "Beckon", "Shoo", "Knock"}, emoteCue, wave},
	{motion.Emote, nil, emoteCue, cheer},

	{motion.WindUp, nil, windUpCue, windUp},
	{motion.Gesture, nil, castCue, cast},

	{motion.Swing, []string{"OffhandThrust", "OffhandDoubleThrust", "OffhandTripleThrust"}, thrustCue, offhand(thrust)},
	{motion.Swing, []string{"OffhandPunch", "OffhandKick"}, punchCue, offhand(punch)},
	{motion.Swing, []string{"Offhand"}, slashCue, offhand(slash)},
	{motion.Swing, []string{"Thrust"}, thrustCue, thrust},
	{motion.Swing, []string{"Slash"}, slashCue, slash},
	{motion.Swing, []string{"Backhand"}, slashCue, backhand},
	{motion.Swing, nil, punchCue, punch},

	{motion.Aiming, []string{"load"}, otherCue, reload},
	{motion.Aiming, nil, aimCue, aim},
}

// otherMove is for all the rest, such as a recall or a creature's bite.
var otherMove = move{cue: otherCue, bend: fumble}

func (m *move) includes(c motion.Command) bool {
	isInName := func(word string) bool { return strings.Contains(c.String(), word) }
	return c.Kind() == m.kind && (m.words == nil || slices.ContainsFunc(m.words, isInName))
}

// movesByCommand saves searching the moves in each frame.
var movesByCommand = sync.OnceValue(func() map[motion.Command]*move {
	all := map[motion.Command]*move{}
	for _, c := range motion.AllCommands() {
		i := slices.IndexFunc(moves, func(m move) bool { return m.includes(c) })
		if i >= 0 {
			all[c] = &moves[i]
		}
	}
	return all
})

// poseFor is the pose at some phase, from 0 to 1, of a motion.
func poseFor(c motion.Command, g *guard, phase float32) pose {
	if c == table.Anything {
		return g.stand()
	}
	m, ok := movesByCommand()[c]
	if !ok {
		m = &otherMove
	}
	p := m.bend(g.stand(), phase)
	if m.cue != nil {
		p.cue = m.cue
		p.cueAlpha = 1
	}
	return p
}

// sway goes from 0 to 1, to -1 and back, so many times as the phase goes from 0 to 1.
func sway(times, phase float32) float32 {
	return float32(math.Sin(2 * math.Pi * float64(times*phase)))
}

func stand(p pose, _ float32) pose {
	return p
}

func walk(p pose, phase float32) pose {
	p.stride(12 * sway(1, phase))
	return p
}

func run(p pose, phase float32) pose {
	p.stride(18 * sway(1, phase))
	p.head = at(0, 4)
	return p
}

func sidestep(p pose, phase float32) pose {
	p.feet = mirrored(9+6*sway(1, phase), 7)
	return p
}

func turn(p pose, phase float32) pose {
	step := 4 * sway(1, phase)
	p.feet = pair{{-6, 6 + step}, {6, 6 - step}}
	return p
}

func fall(p pose, _ float32) pose {
	p.hands = mirrored(24, 3)
	p.feet = pair{{-7, 11}, {7, -9}}
	return p
}

func sprawl(p pose, _ float32) pose {
	p.lean(-25, -6, 15)
	p.head[0] = 3
	p.hands = pair{{-27, -6}, {24, -24}}
	p.feet = mirrored(13, 24)
	return p
}

func lie(p pose, _ float32) pose {
	p.lean(-25, -6, 15)
	p.hands = mirrored(14, 2)
	p.feet = mirrored(4, 25)
	return p
}

func sit(p pose, _ float32) pose {
	p.lean(-4, -4, 7)
	p.hands = mirrored(15, -10)
	p.feet = mirrored(6, 23)
	return p
}

func kneel(p pose, _ float32) pose {
	p.hands = mirrored(3, 16)
	p.feet = mirrored(6, -19)
	return p
}

func crouch(p pose, _ float32) pose {
	p.lean(9, 1, 10)
	p.hands = mirrored(10, 14)
	p.feet = mirrored(13, 7)
	return p
}

func stoop(p pose, _ float32) pose {
	p.lean(16, 5, 12)
	p.hands = mirrored(13, 5)
	return p
}

func foldArms(p pose, _ float32) pose {
	p.hands = pair{{6, 13}, {-6, 13}}
	return p
}

func wave(p pose, phase float32) pose {
	p.hands[rightSide] = at(18+6*sway(4, phase), 16)
	return p
}

func cheer(p pose, phase float32) pose {
	p.hands = mirrored(21+4*sway(4, phase), 13)
	return p
}

func windUp(p pose, phase float32) pose {
	turn := 7 * sway(2, phase)
	p.hands = pair{{-22, 4 + turn}, {22, 4 - turn}}
	p.angles[rightSide] = 0
	return p
}

func cast(p pose, _ float32) pose {
	p.lean(4, 1, 7)
	p.hands = mirrored(5, 22)
	p.angles[rightSide] = -90
	return p
}

// slash sweeps the right hand from right to left.
func slash(p pose, phase float32) pose {
	angle := 80 * sway(0.5, phase+0.5)
	sin, cos := math.Sincos(float64(angle) * math.Pi / 180)
	p.strike(at(float32(19*sin), float32(19*cos)), angle)
	return p
}

func backhand(p pose, phase float32) pose {
	return slash(p, 1-phase)
}

// thrust drives the weapon straight ahead, with a lunge.
func thrust(p pose, phase float32) pose {
	reach := sway(0.5, phase)
	p.feet = pair{{-7, -14 * reach}, {8, 14 * reach}}
	p.strike(at(12-12*reach, 24*reach), 0)
	return p
}

func punch(p pose, phase float32) pose {
	reach := sway(0.5, phase)
	p.hands[leftSide] = at(-14, 6)
	p.hands[rightSide] = at(14-13*reach, 29*reach)
	return p
}

// offhand plays a swing with the left hand.
func offhand(swing func(pose, float32) pose) func(pose, float32) pose {
	return func(p pose, phase float32) pose {
		swung := swing(p.flipped(), phase)
		return swung.flipped()
	}
}

// aim stands side on, with the weapon straight ahead and the right hand drawn back if it is free to be.
func aim(p pose, _ float32) pose {
	p.feet = pair{{-5, 13}, {7, -12}}
	if !p.bothOnOneWeapon() {
		p.hands = pair{{0, 26}, {19, -8}}
	}
	p.angles = [2]float32{}
	return p
}

func reload(p pose, _ float32) pose {
	p.hands[rightSide] = at(13, -13)
	return p
}

func fumble(p pose, phase float32) pose {
	p.lean(6, 2, 9)
	step := 3 * sway(3, phase)
	p.hands = pair{{-9, 18 + step}, {9, 18 - step}}
	return p
}
