// Package field reads one value out of a frame by a dotted path, such as
// "interp.forward_speed" or "pending_motions.0.motion".
//
// Paths follow the frame's JSON tags, so a new field of the frame can be read at once if its type has a [Kind].
// That does not make it part of a comparison. "motionlab diff" ignores it until it is also listed in
// internal/analysis/compare: in CausesFirst, and in parts.go.
package field

import (
	"reflect"
	"strings"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
)

// Field is a path that has been checked against the frame.
type Field struct {
	Path  string // in its canonical spelling
	Kind  Kind
	steps []int // for each part of the path: the index of a member or an item, countStep or lengthStep

	optional bool // JSON leaves it out when it has nothing to say, as it does move_to.ended
}

// The steps that measure a value instead of going into it.
const (
	countStep  = -1 // how many items a list has
	lengthStep = -2 // how long a vector is
)

// Of reads the field. It is Absent past the end of a list, without an observer or a server's copy,
// and where JSON would leave out a code or a text.
func (f *Field) Of(frame *sim.Frame) Value {
	v := reflect.ValueOf(frame)
	for _, step := range f.steps {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				return Value{}
			}
			v = v.Elem()
		}

		switch {
		case step == countStep:
			return Value{Kind: Integer, Number: float64(v.Len())}
		case step == lengthStep:
			length := exact.Hypot(v.Index(0).Float(), v.Index(1).Float(), v.Index(2).Float())
			return Value{Kind: Real, Number: float64(float32(length))} // rounded as the frame's own numbers are
		case v.Kind() == reflect.Struct:
			v = v.Field(step)
		case step >= v.Len():
			return Value{}
		default:
			v = v.Index(step)
		}
	}
	if f.optional && v.IsZero() {
		return Value{}
	}
	return valueOf(f.Kind, reflect.Indirect(v))
}

// Root is the first part of the path, after any "observer" or "server_copy".
func (f *Field) Root() string {
	path := strings.TrimPrefix(strings.TrimPrefix(f.Path, "observer."), "server_copy.")
	root, _, _ := strings.Cut(path, ".")
	return root
}

// Under reports whether the field is the given path or lies beneath it.
func (f *Field) Under(path string) bool {
	rest, ok := strings.CutPrefix(f.Path, path)
	return ok && (rest == "" || rest[0] == '.')
}
