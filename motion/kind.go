package motion

import (
	"slices"
	"strings"
	"sync"
)

// Kind is what a command looks like to a player. Retail has no such notion: its rules go by the class bits.
type Kind uint8

// The kinds.
const (
	NotAMotion     Kind = iota // a command of the user interface, or an id that the client does not have
	Stance                     // such as SwordCombat
	Locomotion                 // standing, walking, running, turning, strafing or falling
	Posture                    // a pose that is held, such as Sitting or WaveState
	Emote                      // such as Wave
	WindUp                     // the start of a spell, such as MagicPowerUp01
	Gesture                    // the end of a spell, such as MagicBlast
	Swing                      // a melee attack
	Aiming                     // aiming, shooting or reloading
	CreatureAction             // such as ChestBeat or Twitch1, which no human has
	OtherMotion                // such as Eat or LifestoneRecall
)

var kindNames = []string{
	"not a motion", "stance", "locomotion", "posture", "emote", "wind-up",
	"gesture", "swing", "aiming", "creature action", "other",
}

// String is the kind in a word or two.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return kindNames[NotAMotion]
	}
	return kindNames[k]
}

// Kind sorts a command, for a list or a drawing.
func (c Command) Kind() Kind {
	known, _ := CommandAt(c.Index())
	if known != c || c.Index() == 0 {
		return NotAMotion
	}
	return kinds()[c.Index()]
}

// AllCommands lists the client's commands, in index order.
func AllCommands() []Command {
	return slices.Clone(commands().ids)
}

var kinds = sync.OnceValue(func() []Kind {
	var all []Kind
	for _, c := range commands().ids {
		all = append(all, kindOf(c))
	}
	return all
})

// Parts of names that give a kind away.
var (
	swingWords    = []string{"Slash", "Thrust", "Backhand", "Punch", "Kick", "AttackHigh", "AttackMed", "AttackLow"}
	aimingWords   = []string{"Aim", "Reload", "Unload", "Shoot"}
	creatureWords = []string{
		"ChestBeat", "Tipped", "FallDown", "Twitch", "Stagger", "HeadThrow", "FistSlam", "BreatheFlame",
		"SpinAttack", "SpecialAttack", "MissileAttack", "Blink", "Bite",
	}
)

func kindOf(c Command) Kind {
	name := c.String()
	hasAny := func(words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	switch {
	case c == HoldRun || c == HoldSidestep:
		return NotAMotion
	case c.IsStyle():
		return Stance
	case !c.IsSubstate() && !c.IsAction() && !c.IsModifier():
		return NotAMotion
	case c == Ready || c == Falling || c == RunForward || c.between(WalkForward, WalkBackwards):
		return Locomotion
	case c.between(TurnRight, SideStepLeft):
		return Locomotion
	case c == Dead || c == Fallen || c.between(Crouch, Sleeping) || c.IsChatEmote() && c.IsSubstate():
		return Posture
	case c.IsChatEmote():
		return Emote
	case strings.HasPrefix(name, "MagicPowerUp"):
		return WindUp
	case strings.Contains(name, "Magic") || name == "CastSpell":
		return Gesture
	case hasAny(swingWords):
		return Swing
	case hasAny(aimingWords):
		return Aiming
	case hasAny(creatureWords):
		return CreatureAction
	default:
		return OtherMotion
	}
}
