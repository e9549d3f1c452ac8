package viz

import "github.com/acmotion/motionlab/motion"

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
