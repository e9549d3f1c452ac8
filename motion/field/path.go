package field

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

var (
	frameType = reflect.TypeFor[sim.Frame]()

	// otherSpellings turns "pending-motions[0]" into "pending_motions.0".
	otherSpellings = strings.NewReplacer("[", ".", "]", "", "-", "_")
)

// Parse checks a path. An item of a list, on its own, stands for its motion, code, kind or name.
func Parse(path string) (*Field, error) {
	path = otherSpellings.Replace(strings.ToLower(path))
	f := &Field{}
	t := frameType
	for part := range strings.SplitSeq(path, ".") {
		var err error
		t, err = f.descend(t, part)
		if err != nil {
			return nil, err
		}
	}

	f.Kind = kindOf(t)
	if f.Kind != Absent {
		return f, nil
	}

	parts := partsOf(t)
	last := f.Path[len(f.Path)-1]
	isItem := last >= '0' && last <= '9'
	if isItem {
		for _, mainPart := range []string{"motion", "code", "kind", "name"} {
			if slices.Contains(parts, mainPart) {
				return Parse(f.Path + "." + mainPart)
			}
		}
	}
	return nil, fmt.Errorf("%s has parts; name one, as in %q", f.Path, f.Path+"."+parts[0])
}

// Must is Parse for a path that the program itself has written.
func Must(path string) *Field {
	f, err := Parse(path)
	if err != nil {
		panic("field: " + err.Error())
	}
	return f
}

// descend adds a part to a path that has reached type t, and returns the part's type.
func (f *Field) descend(t reflect.Type, part string) (reflect.Type, error) {
	index, name, err := f.findPart(t, part)
	if err != nil {
		return nil, err
	}

	switch {
	case t.Kind() == reflect.Slice && name == "count":
		index = countStep
		t = reflect.TypeFor[int]()
	case t.Kind() == reflect.Array && name == "length":
		index = lengthStep
		t = t.Elem()
	case t.Kind() == reflect.Struct:
		member := t.Field(index)
		t = member.Type
		f.optional = isOptional(member)
	default:
		t = t.Elem()
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}

	f.Path = join(f.Path, name)
	f.steps = append(f.steps, index)
	return t, nil
}

// isOptional reports whether a member is a code or a text that JSON may leave out.
func isOptional(member reflect.StructField) bool {
	isOmitted := strings.Contains(member.Tag.Get("json"), ",omit")
	return isOmitted && (kindOf(member.Type) == Code || kindOf(member.Type) == Text)
}

// findPart returns the index and the canonical name of a part of type t, which is given by name or by number.
func (f *Field) findPart(t reflect.Type, part string) (index int, name string, err error) {
	parts := partsOf(t)
	if len(parts) == 0 {
		return 0, "", fmt.Errorf("%s is a single value, and has no part %s", f.Path, text.Quote(part))
	}

	number, err := strconv.Atoi(part)
	if err == nil && number >= 0 && f.Path != "" {
		if t.Kind() == reflect.Slice {
			return number, strconv.Itoa(number), nil
		}
		// Vectors and actions are lists in JSON, so their parts may be numbered too.
		if number < len(parts) && parts[number] != "length" {
			return number, parts[number], nil
		}
	}

	index = slices.Index(parts, part)
	if index < 0 {
		nearest := join(f.Path, text.Nearest(part, parts))
		return 0, "", fmt.Errorf("unknown field %s; did you mean %q?", text.Quote(join(f.Path, part)), nearest)
	}
	return index, part, nil
}

// partsOf lists the names that may follow a value of type t in a path.
func partsOf(t reflect.Type) []string {
	switch {
	case kindOf(t) != Absent:
		return nil
	case t.Kind() == reflect.Array:
		return []string{"x", "y", "z", "length"}
	case t.Kind() == reflect.Slice:
		return []string{"count"}
	}

	var names []string
	for i := range t.NumField() {
		name, _, _ := strings.Cut(t.Field(i).Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}

func join(path, part string) string {
	if path == "" {
		return part
	}
	return path + "." + part
}

// All lists the fields of a frame in order, with the first few items of each
// list, and without those of the observer and of the server's copy.
func All(items int) []*Field {
	return collect("", frameType, items)
}

// notTheMovers are the parts of a frame that All leaves out. The mover receives no messages.
var notTheMovers = []string{"observer", "server_copy", "received"}

// collect lists the fields at or under a path that has type t.
func collect(path string, t reflect.Type, items int) []*Field {
	var all []*Field
	switch {
	case kindOf(t) != Absent:
		all = append(all, Must(path))
	case t.Kind() == reflect.Array:
		all = append(all, Must(path+".x"), Must(path+".y"), Must(path+".z"))
	case t.Kind() == reflect.Slice:
		all = append(all, Must(path+".count"))
		for i := range items {
			all = append(all, collect(join(path, strconv.Itoa(i)), t.Elem(), items)...)
		}
	case t.Kind() == reflect.Struct:
		for i, name := range partsOf(t) {
			if !slices.Contains(notTheMovers, name) {
				all = append(all, collect(join(path, name), t.Field(i).Type, items)...)
			}
		}
	}
	return all
}
