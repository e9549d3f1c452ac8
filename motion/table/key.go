package table

import (
	"cmp"
	"strings"

	"github.com/acmotion/motionlab/motion"
)

// Part is one of a table's lists.
type Part uint8

// The parts.
const (
	RestPart Part = iota
	CyclePart
	LinkPart
	ModifierPart
)

var partNames = []string{"rest", "cycle", "link", "modifier"}

// String is the part's name in a table's lines.
func (p Part) String() string {
	if int(p) >= len(partNames) {
		return "unknown"
	}
	return partNames[p]
}

// Anything is the source of a link, or the style of a modifier, that serves wherever no other does.
const Anything = motion.NoCommand

// Key is a place in a table.
type Key struct {
	Part  Part
	Style motion.Command
	From  motion.Command // only a link has one
	To    motion.Command // a link's target, a cycle's substate or a modifier's command
}

// RestKey is the place of a style's idle substate.
func RestKey(style motion.Command) Key {
	return Key{Part: RestPart, Style: style}
}

// CycleKey is the place of a substate's loop.
func CycleKey(style, substate motion.Command) Key {
	return Key{Part: CyclePart, Style: style, To: substate}
}

// LinkKey is the place of a transition.
func LinkKey(style, from, to motion.Command) Key {
	return Key{Part: LinkPart, Style: style, From: from, To: to}
}

// ModifierKey is the place of what a turn or a sidestep adds to the substate.
func ModifierKey(style, cmd motion.Command) Key {
	return Key{Part: ModifierPart, Style: style, To: cmd}
}

// Canonical is the one key that stands for all which find the same entry.
// Retail ignores a command's class bits, except in a style and in a link's target.
func (k Key) Canonical() Key {
	k.From = byOrdinal(k.From)
	if k.Part != LinkPart {
		k.To = byOrdinal(k.To)
	}
	return k
}

// byOrdinal is the client's command that has the same low 24 bits, or else those bits alone.
func byOrdinal(cmd motion.Command) motion.Command {
	ordinal := cmd & 0xFFFFFF
	known, ok := motion.CommandAt(cmd.Index())
	if ok && ordinal != 0 && ordinal == known&0xFFFFFF {
		return known
	}
	return ordinal
}

// Compare orders keys by part, and then by their commands' places in the client's list.
func (k Key) Compare(other Key) int {
	return cmp.Or(
		cmp.Compare(k.Part, other.Part),
		compareCommands(k.Style, other.Style),
		compareCommands(k.From, other.From),
		compareCommands(k.To, other.To),
	)
}

func compareCommands(a, b motion.Command) int {
	return cmp.Or(cmp.Compare(a.Index(), b.Index()), cmp.Compare(a, b))
}

// String is the start of the key's line, such as "link NonCombat Ready Wave".
func (k Key) String() string {
	words := []string{k.Part.String(), nameOrStar(k.Style)}
	if k.Part == LinkPart {
		words = append(words, nameOrStar(k.From))
	}
	if k.Part != RestPart {
		words = append(words, nameOrStar(k.To))
	}
	return strings.Join(words, " ")
}

func nameOrStar(cmd motion.Command) string {
	if cmd == Anything {
		return "*"
	}
	return cmd.String()
}
