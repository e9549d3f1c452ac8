package model

import (
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/inspector"
)

// Value is a number or a name from the frame, which can be clicked.
type Value struct {
	Path  string // of its field, within the actor that the panels show
	Text  string
	Ghost string // the comparison's value, if that differs
	Term  string // the glossary's entry for it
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
	if b.ghost == nil {
		return value
	}
	if theirs := rounded(f.Of(b.ghost), decimals); theirs != value.Text {
		value.Ghost = theirs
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
