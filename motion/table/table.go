// Package table holds motion tables. A motion table says which animation clips
// a creature plays for each motion, how long they last and how far they move it.
//
// A style is a stance, such as NonCombat. A substate is what the body keeps
// doing in that style, such as RunForward. A table has three kinds of entry:
// a cycle loops for as long as a substate lasts, a link plays once on the way
// from one motion to another, and a modifier adds a turn or a sidestep.
//
// There are three sorts of table. [Human] is built in. A whole table comes from a game
// file, or from a [Builder]. An excerpt is the part of one that a scenario carries.
// To play any of them, put it in the Table field of a sim.Script.
package table

import (
	"fmt"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
)

// ID is a table's id in the game's file.
type ID uint32

// The range of table ids. The first is that of the human table.
const (
	HumanID ID = 0x09000001
	LastID  ID = 0x0900FFFF
)

// String is the id in hex, like "0x09000001".
func (id ID) String() string { return fmt.Sprintf("0x%08X", uint32(id)) }

// MarshalText writes the id as String does.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads the id as ParseID does.
func (id *ID) UnmarshalText(source []byte) error {
	parsed, err := ParseID(string(source))
	*id = parsed
	return err
}

// ParseID reads an id in hex, with or without 0x.
func ParseID(word string) (ID, error) {
	number, err := strconv.ParseUint(strings.TrimPrefix(strings.ToLower(word), "0x"), 16, 32)
	id := ID(number)
	if err != nil || id < HumanID || id > LastID {
		return 0, fmt.Errorf("%s is not the id of a motion table; those run from %v to %v", text.Quote(word), HumanID, LastID)
	}
	return id, nil
}

// Table is retail's CMotionTable. The zero value cannot be played.
//
// A table never changes once it is built, so any number of runs may share it.
// The entries that it returns are its own: callers must not change them.
type Table struct {
	id           ID
	defaultStyle motion.Command // an excerpt may leave it to the table behind
	answers      map[Key]Answer
	isBuiltIn    bool
	behind       *Table // answers what an excerpt does not; nil for any other table
}

// Answer is what a table has under a key.
type Answer struct {
	Entry *Entry         // nil if there is none
	Rest  motion.Command // for a key of RestPart; NoCommand if there is no such style

	BuiltIn bool // it comes from the built-in table
	Gap     bool // the built-in table has nothing, but the game's may
}

// Found reports whether the table has anything under the key.
func (a Answer) Found() bool { return a.Entry != nil || a.Rest != motion.NoCommand }

// Find looks up a key.
func (t *Table) Find(key Key) Answer {
	answer := t.find(key.Canonical())
	if answer.BuiltIn && !answer.Found() && t.id != HumanID {
		answer.Gap = true // another creature may have what the human table lacks
	}
	return answer
}

func (t *Table) find(key Key) Answer {
	answer, ok := t.answers[key]
	switch {
	case ok:
		return answer
	case t.behind != nil:
		return t.behind.find(key)
	case t.isBuiltIn:
		return Answer{BuiltIn: true, Gap: t.isGap(key)}
	default:
		return Answer{}
	}
}

// ID is the table's id, or that of the table which it stands in for or is taken from.
func (t *Table) ID() ID { return t.id }

// IsBuiltIn reports whether t is [Human].
func (t *Table) IsBuiltIn() bool { return t.isBuiltIn }

// DefaultStyle is the style in which a creature starts.
func (t *Table) DefaultStyle() motion.Command {
	if t.defaultStyle == motion.NoCommand {
		return t.behind.DefaultStyle()
	}
	return t.defaultStyle
}

// Rest is the substate of a creature that is idle in a style, or NoCommand if the table lacks the style.
func (t *Table) Rest(style motion.Command) motion.Command {
	return t.Find(RestKey(style)).Rest
}

// Cycle returns the loop of a substate, or nil.
func (t *Table) Cycle(style, substate motion.Command) *Entry {
	return t.Find(CycleKey(style, substate)).Entry
}

// Link returns the transition between two motions, or nil. It does not fall back to [Anything].
func (t *Table) Link(style, from, to motion.Command) *Entry {
	return t.Find(LinkKey(style, from, to)).Entry
}

// Keys lists, in order, all that the table itself holds. For an excerpt that includes what it knows to be absent.
func (t *Table) Keys() []Key {
	keys := slices.Collect(maps.Keys(t.answers))
	sort.Slice(keys, func(i, j int) bool { return keys[i].Compare(keys[j]) < 0 })
	return keys
}

// Styles lists the styles that can be played, the default first.
func (t *Table) Styles() []motion.Command {
	styles := []motion.Command{t.DefaultStyle()}
	for _, style := range motion.AllCommands() {
		if style.IsStyle() && style != styles[0] && t.HasStyle(style) {
			styles = append(styles, style)
		}
	}
	return styles
}

// HasStyle reports whether a creature can stand idle in a style.
func (t *Table) HasStyle(style motion.Command) bool {
	rest := t.Rest(style)
	return rest != motion.NoCommand && t.Cycle(style, rest) != nil
}

func (t *Table) validate() error {
	style := t.DefaultStyle()
	if !t.HasStyle(style) {
		return fmt.Errorf("table %v has no cycle in which to rest in its default style, %v", t.id, style)
	}
	return nil
}

// IsExcerpt reports whether the table leaves some keys to another behind it.
func (t *Table) IsExcerpt() bool { return t.behind != nil }

// Carries reports whether t is an excerpt that answers a key itself.
func (t *Table) Carries(key Key) bool {
	_, ok := t.answers[key.Canonical()]
	return ok && t.IsExcerpt()
}

// Source is the whole table that t is taken from, or that stands behind it. For any but an excerpt, it is t.
func (t *Table) Source() *Table {
	if t.IsExcerpt() {
		return t.behind
	}
	return t
}

// Excerpt returns a table that carries t's answers to some keys, and has t's source behind it.
func (t *Table) Excerpt(keys []Key) *Table {
	excerpt := &Table{id: t.id, defaultStyle: t.DefaultStyle(), answers: map[Key]Answer{}, behind: t.Source()}
	for _, key := range keys {
		excerpt.answers[key.Canonical()] = t.Find(key)
	}
	return excerpt
}

// Before returns an excerpt like t that has another table behind it.
func (t *Table) Before(whole *Table) (*Table, error) {
	if !t.IsExcerpt() || whole.IsExcerpt() {
		return nil, fmt.Errorf("table %v: only an excerpt can stand before another table, which must be whole", t.id)
	}
	excerpt := *t
	excerpt.behind = whole
	if err := excerpt.validate(); err != nil {
		return nil, err
	}
	return &excerpt, nil
}
