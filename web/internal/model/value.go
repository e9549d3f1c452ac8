package model

import (
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/inspector"
)

// Value is a number or a name from the frame, which can be clicked. The zero Value is one that is left out.
type Value struct {
	Path     string // of its field, within the actor that the panels show
	Text     string
	Ghost    string // the comparison's value, if that differs
	Expected string // what the failing expectation wants, if it is about this value
	Term     string // the glossary's entry for it
	IsFaint  bool   // it is nothing, or nothing new
}

// isNotable reports whether a value must show, however little it would say otherwise.
func (v Value) isNotable() bool { return v.Ghost != "" || v.Expected != "" }

// saying puts a word in the place of a value's text.
func (v Value) saying(word string) Value {
	v.Text = word
	v.IsFaint = true
	return v
}

// shownIf leaves out a value that adds nothing, unless all are asked for.
func (b *Builder) shownIf(adds bool, v Value) Value {
	if adds || v.isNotable() || b.work.Layout.ShowsAllValues() {
		return v
	}
	return Value{}
}

// canSumUp reports whether one word may stand for some values.
func (b *Builder) canSumUp(values ...Value) bool {
	return !b.work.Layout.ShowsAllValues() && !slices.ContainsFunc(values, Value.isNotable)
}

type fieldKey struct {
	role sim.Role
	path string
}

func (b *Builder) field(path string) *field.Field {
	key := fieldKey{role: b.role, path: path}
	f, known := b.fields[key]
	if !known {
		f = inspector.ActorField(path, b.role)
		b.fields[key] = f
	}
	return f
}

// number is a value that is explained by a term of the glossary.
func (b *Builder) number(path string, decimals int, term string) Value {
	f := b.field(path)
	value := Value{Path: path, Text: rounded(f.Of(b.frame), decimals), Term: term}
	if b.ghost != nil {
		if theirs := rounded(f.Of(b.ghost), decimals); theirs != value.Text {
			value.Ghost = theirs
		}
	}
	if b.failure.role == b.role && b.failure.path == path {
		value.Text = b.failure.actual
		value.Expected = b.failure.expected
		b.failure.isMarked = true
	}
	return value
}

// name is a value, such as a command, that has its own entry in the glossary.
func (b *Builder) name(path string) Value {
	value := b.number(path, 0, "")
	value.Term = value.Text
	return value
}

func rounded(value field.Value, decimals int) string {
	if value.Kind == field.Real {
		return viz.Fixed(value.Number, decimals)
	}
	return value.String()
}

// failure is the failing expectation, while the playhead rests at its tick. Otherwise it is zero.
type failure struct {
	role     sim.Role
	path     string // within that actor
	actual   string // with enough decimals to tell it from what was expected
	expected string
	isMarked bool // a panel has taken its value
}

func (b *Builder) readFailure() {
	b.failure = failure{}
	if b.work.Deck.Running() {
		return // a mark for one tick would only shake the column
	}
	result := b.work.Timeline.Failure()
	if result == nil || result.Tick != b.frame.Tick {
		return
	}
	f, err := field.Parse(result.Field)
	if err != nil {
		return
	}
	expected, err := f.Read(result.Value)
	if err != nil {
		return
	}

	b.failure = failure{role: sim.Mover, path: f.Path, expected: result.Value}
	b.failure.actual, _ = field.Contrast(f.Of(b.frame), expected)
	if path, ok := strings.CutPrefix(f.Path, "observer."); ok {
		b.failure.role, b.failure.path = sim.Remote, path
	} else if path, ok := strings.CutPrefix(f.Path, "server_copy."); ok {
		b.failure.role, b.failure.path = sim.ServerCopy, path
	}
}

// unmarkedFailure is the failing value if it is a panel's, by the start of its path, and has no place of its own there.
// It is called after the panel has taken its other values.
func (b *Builder) unmarkedFailure(starts ...string) Value {
	path := b.failure.path
	isOurs := slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(path, start) })
	if !isOurs || b.failure.isMarked || b.failure.role != b.role {
		return Value{}
	}
	return b.number(path, field.Decimals, "")
}
