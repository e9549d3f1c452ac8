package table

import (
	_ "embed" // for the built-in table
	"slices"
	"sync"

	"github.com/acmotion/motionlab/motion"
)

//go:embed human.txt
var humanText string

// Human returns the built-in stand-in for the game's table 0x09000001.
// Most of its lengths are estimates. docs/fidelity.md credits the sources of the rest.
func Human() *Table {
	humanOnce.Do(readHuman)
	return human
}

// These are not a sync.OnceValue, which Go would take for a cycle: a line of another table may refer to this one.
var (
	humanOnce sync.Once
	human     *Table
)

func readHuman() {
	t, err := Parse(HumanID, humanText)
	if err != nil {
		panic("table: human.txt: " + err.Error())
	}
	t.isBuiltIn = true
	for key, answer := range t.answers {
		answer.BuiltIn = true
		t.answers[key] = answer
	}
	human = t
}

// isGap reports whether the game's table may have what the built-in one lacks.
//
// Public sources list every link that leaves Ready in NonCombat and in Magic, so what is missing
// there is missing in the game too. No list is complete for a weapon stance, not even that of its swings.
func (t *Table) isGap(key Key) bool {
	switch key.Part {
	case RestPart:
		return key.Style.Kind() == motion.Stance
	case ModifierPart:
		// The game has six more modifiers. They are not the left-hand ones, which arrive as negative speeds.
		return key.Style == Anything && key.To.Kind() == motion.OtherMotion && key.To.IsModifier()
	case CyclePart:
		return t.isWeaponStance(key.Style) && mayHave(key.Style, key.To)
	default:
		// Recordings show no link out of a turn or a sidestep.
		hasSource := key.From != Anything && key.From != key.To && !key.From.IsModifier()
		return t.isWeaponStance(key.Style) && hasSource && mayHave(key.Style, key.To)
	}
}

func (t *Table) isWeaponStance(style motion.Command) bool {
	_, isStyle := t.answers[RestKey(style)]
	return isStyle && style != motion.NonCombat && style != motion.Magic
}

// meleeStances are those that have swings. The sources say outright that the missile stances have none.
var meleeStances = []string{"HandCombat", "SwordCombat", "SwordShieldCombat", "TwoHandedSwordCombat", "DualWieldCombat"}

// mayHave is false for a motion that a weapon stance is known not to have, if the built-in table lacks it.
func mayHave(stance, cmd motion.Command) bool {
	switch cmd.Kind() {
	case motion.Swing:
		return slices.Contains(meleeStances, stance.String())
	case motion.CreatureAction, motion.NotAMotion:
		return false
	default:
		return cmd != motion.WalkBackwards && cmd != motion.TurnLeft && cmd != motion.SideStepLeft
	}
}
