package clientlog

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
)

// notCompared are the parts of a frame that give no readings: the time, and the
// messages, whose bytes hold positions that no other client will match.
var notCompared = []string{"tick", "time", "sent", "received"}

// flatten adds a reading for each number, word or flag in a decoded JSON value, which lies at the given path.
func (l *Log) flatten(sample *Sample, path string, value any) error {
	switch value := value.(type) {
	case map[string]any:
		return l.flattenObject(sample, path, value)
	case []any:
		return l.flattenList(sample, path, value)
	default:
		return l.addReading(sample, path, value)
	}
}

func (l *Log) flattenObject(sample *Sample, path string, object map[string]any) error {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if err := l.flatten(sample, path+"."+key, object[key]); err != nil {
			return err
		}
	}
	return nil
}

func (l *Log) flattenList(sample *Sample, path string, list []any) error {
	count, _ := l.lookUp(path + ".count") // a vector is a list too, and has no count
	if count != nil {
		sample.Readings = append(sample.Readings, Reading{Field: count, Number: float64(len(list))})
	}
	for i, item := range list[:min(len(list), maxListItems)] {
		if err := l.flatten(sample, path+"."+strconv.Itoa(i), item); err != nil {
			return err
		}
	}
	return nil
}

func (l *Log) addReading(sample *Sample, path string, value any) error {
	f, newlyUnknown := l.lookUp(path)
	if newlyUnknown {
		l.Unknown = append(l.Unknown, path)
	}
	if f == nil {
		return nil
	}
	if value == nil && f.Kind != field.Stamina {
		return nil // null is no reading, except for stamina, where it means unlimited
	}

	number, err := numberOf(f, value)
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	sample.Readings = append(sample.Readings, Reading{Field: f, Number: number})
	return nil
}

// numberOf converts a decoded JSON value to the number by which a field holds it.
func numberOf(f *field.Field, value any) (float64, error) {
	var word string
	switch value := value.(type) {
	case float64:
		if f.Kind == field.Real {
			return value, nil
		}
		word = strconv.FormatFloat(value, 'f', -1, 64)
	case nil:
		word = "null"
	default:
		word = strings.TrimSpace(fmt.Sprint(value))
	}
	read, err := f.Read(word)
	return read.Number, err
}

// lookUp returns the field at a path, or nil if it cannot be compared.
// The first time that it is asked for a path that no frame has, it says so.
func (l *Log) lookUp(path string) (f *field.Field, newlyUnknown bool) {
	f, seen := l.fields[path]
	if seen || len(l.fields) >= maxPaths {
		return f, false
	}

	f, err := field.Parse(path)
	if err != nil || f.Kind == field.Text || slices.Contains(notCompared, f.Root()) {
		f = nil
	}
	if l.fields == nil {
		l.fields = map[string]*field.Field{}
	}
	l.fields[path] = f
	return f, err != nil
}
