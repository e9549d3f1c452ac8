package table

import (
	_ "embed" // for the built-in table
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
// there is missing in the game too. No list is complete for a weapon stance, or for any other starting point.
func (t *Table) isGap(key Key) bool {
	switch key.Part {
	case RestPart:
		return key.Style.Kind() == motion.Stance
	case ModifierPart:
		// The game has six more modifiers. They are not the left-hand ones, which arrive as negative speeds.
		return key.Style == Anything && key.To.Kind() == motion.OtherMotion && key.To.IsModifier()
	case CyclePart:
		return t.isWeaponStance(key.Style) && mayHaveEntries(key.To)
	default:
		return t.isLinkGap(key)
	}
}

func (t *Table) isLinkGap(key Key) bool {
	if key.From == Anything || key.From == key.To || !mayHaveEntries(key.To) {
		return false
	}
	if t.isWeaponStance(key.Style) {
		// A turn or a sidestep is taken to end without a link, as in the other stances, but no refusal rests on that.
		return !key.From.IsModifier() || key.To.IsAction()
	}

	// Recordings show no link out of a turn, a sidestep or a walk in Magic.
	isRecorded := key.From.IsModifier() || key.Style == motion.Magic && key.From == motion.WalkForward
	if key.From == motion.Ready || isRecorded || !key.To.IsAction() {
		return false
	}
	goesByReady := t.answers[LinkKey(key.Style, key.From, motion.Ready)].Found() &&
		t.answers[LinkKey(key.Style, motion.Ready, key.To)].Found()
	return !goesByReady
}

func (t *Table) isWeaponStance(style motion.Command) bool {
	_, isStyle := t.answers[RestKey(style)]
	return isStyle && style != motion.NonCombat && style != motion.Magic
}

// mayHaveEntries is false for what is no motion, and for the three that arrive as negative speeds.
func mayHaveEntries(cmd motion.Command) bool {
	isNegative := cmd == motion.WalkBackwards || cmd == motion.TurnLeft || cmd == motion.SideStepLeft
	return cmd.Kind() != motion.NotAMotion && !isNegative
}
