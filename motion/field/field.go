// Package field reads one value out of a frame by a dotted path, such as
// "interp.forward_speed" or "pending_motions.0.motion". Paths follow the
// frame's JSON tags, so a new field of the frame needs nothing here.
package field

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// Field is a path that has been checked against the frame.
type Field struct {
	Path  string // in its canonical spelling
	Kind  Kind
	steps []int // member or item numbers, or one of the two measures
}

// The steps that measure a list or a vector.
const (
	countStep  = -1
	lengthStep = -2
)

var (
	frameType   = reflect.TypeFor[sim.Frame]()
	vectorParts = []string{"x", "y", "z", "length"}
)

// Parse checks a path. An item of a list, on its own, stands for its motion, code or kind.
func Parse(path string) (*Field, error) {
	f, t := &Field{}, frameType
	for part := range strings.SplitSeq(strings.NewReplacer("[", ".", "]", "", "-", "_").Replace(strings.ToLower(path)), ".") {
		var err error
		if t, err = f.descend(t, part); err != nil {
			return nil, err
		}
	}
	if last := f.Path[len(f.Path)-1]; t.Kind() == reflect.Struct && last >= '0' && last <= '9' {
		for _, main := range []string{"motion", "code", "kind"} {
			if whole, err := Parse(f.Path + "." + main); err == nil {
				return whole, nil
			}
		}
	}
	if f.Kind = kindOf(t); f.Kind == Absent {
		return nil, fmt.Errorf("%s has parts; name one, as in %q", f.Path, f.Path+"."+partsOf(t)[0])
	}
	return f, nil
}

// Must is Parse for a path that the program itself has written.
func Must(path string) *Field {
	f, err := Parse(path)
	if err != nil {
		panic("field: " + err.Error())
	}
	return f
}

// descend takes one step down from a value of type t.
func (f *Field) descend(t reflect.Type, part string) (reflect.Type, error) {
	parts, prefix := partsOf(t), ""
	if f.Path != "" {
		prefix = f.Path + "."
	}
	step, err := strconv.Atoi(part)
	numbered := err == nil && step >= 0 && f.Path != ""
	switch {
	case len(parts) == 0:
		return nil, fmt.Errorf("%s is a single value, and has no part %s", f.Path, text.Quote(part))
	case t.Kind() == reflect.Slice && numbered:
		part = strconv.Itoa(step)
	case numbered && step < len(parts) && parts[step] != "length": // vectors and actions are lists in JSON
		part = parts[step]
	default:
		if step = slices.Index(parts, part); step < 0 {
			return nil, fmt.Errorf("unknown field %s; did you mean %q?", text.Quote(prefix+part), prefix+text.Nearest(part, parts))
		}
	}
	switch {
	case part == "count" && t.Kind() == reflect.Slice:
		step, t = countStep, reflect.TypeFor[int]()
	case part == "length":
		step, t = lengthStep, t.Elem()
	case t.Kind() == reflect.Struct:
		t = t.Field(step).Type
	default:
		t = t.Elem()
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	f.Path, f.steps = prefix+part, append(f.steps, step)
	return t, nil
}

func partsOf(t reflect.Type) (names []string) {
	switch {
	case kindOf(t) != Absent:
	case t.Kind() == reflect.Array:
		return vectorParts
	case t.Kind() == reflect.Slice:
		return []string{"count"}
	default:
		for i := range t.NumField() {
			name, _, _ := strings.Cut(t.Field(i).Tag.Get("json"), ",")
			names = append(names, name)
		}
	}
	return names
}

// Of reads the field. It is Absent past the end of a list, or without an observer.
func (f *Field) Of(frame *sim.Frame) Value {
	v := reflect.ValueOf(frame)
	for _, step := range f.steps {
		if v.Kind() == reflect.Pointer {
			if v = v.Elem(); !v.IsValid() {
				return Value{}
			}
		}
		switch {
		case step == countStep:
			return Value{Kind: Integer, Number: float64(v.Len())}
		case step == lengthStep:
			vector := mgl32.Vec3{float32(v.Index(0).Float()), float32(v.Index(1).Float()), float32(v.Index(2).Float())}
			return Value{Kind: Real, Number: float64(float32(exact.Length(vector)))}
		case v.Kind() == reflect.Struct:
			v = v.Field(step)
		case step >= v.Len():
			return Value{}
		default:
			v = v.Index(step)
		}
	}
	return valueOf(f.Kind, v)
}

// Root is the first part of the path, after any "observer".
func (f *Field) Root() string {
	root, _, _ := strings.Cut(strings.TrimPrefix(f.Path, "observer."), ".")
	return root
}

// Under reports whether the field is the given path or lies beneath it.
func (f *Field) Under(path string) bool {
	rest, ok := strings.CutPrefix(f.Path, path)
	return ok && (rest == "" || rest[0] == '.')
}

// All lists the fields of a frame in order, with the first few items of each
// list, and without the observer's.
func All(items int) []*Field { return collect("", frameType, items) }

func collect(prefix string, t reflect.Type, items int) (all []*Field) {
	switch {
	case kindOf(t) != Absent:
		return []*Field{Must(strings.TrimSuffix(prefix, "."))}
	case t.Kind() == reflect.Array:
		return []*Field{Must(prefix + "x"), Must(prefix + "y"), Must(prefix + "z")}
	case t.Kind() == reflect.Slice:
		all = []*Field{Must(prefix + "count")}
		for i := range items {
			all = append(all, collect(prefix+strconv.Itoa(i)+".", t.Elem(), items)...)
		}
	case t.Kind() == reflect.Struct:
		for i, name := range partsOf(t) {
			if name != "received" {
				all = append(all, collect(prefix+name+".", t.Field(i).Type, items)...)
			}
		}
	}
	return all
}
