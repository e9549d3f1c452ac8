package clientlog

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
)

// flatten adds a reading for each value beneath a path.
func (t *Log) flatten(sample *Sample, path string, value any) error {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if err := t.flatten(sample, path+"."+key, value[key]); err != nil {
				return err
			}
		}
	case []any:
		if f := t.lookUp(path+".count", false); f != nil {
			sample.Readings = append(sample.Readings, Reading{f, float64(len(value))})
		}
		for i, item := range value[:min(len(value), maxListItems)] {
			if err := t.flatten(sample, path+"."+strconv.Itoa(i), item); err != nil {
				return err
			}
		}
	default:
		return t.addReading(sample, path, value)
	}
	return nil
}

func (t *Log) addReading(sample *Sample, path string, value any) error {
	f := t.lookUp(path, true)
	if f == nil || value == nil && f.Kind != field.Stamina {
		return nil
	}
	number, isNumber := value.(float64)
	if !isNumber || f.Kind != field.Real {
		word := fmt.Sprint(value)
		if isNumber {
			word = strconv.FormatFloat(number, 'f', -1, 64)
		} else if value == nil {
			word = "null"
		}
		read, err := f.Read(strings.TrimSpace(word))
		if number = read.Number; err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
	}
	sample.Readings = append(sample.Readings, Reading{f, number})
	return nil
}

// lookUp returns nil for what cannot be compared: unknown paths, texts, and
// messages, whose bytes hold positions that no other client will match.
func (t *Log) lookUp(path string, listUnknown bool) *field.Field {
	if f, known := t.fields[path]; known || len(t.fields) >= maxPaths {
		return f
	}
	f, err := field.Parse(path)
	if err == nil && (f.Kind == field.Text || slices.Contains([]string{"sent", "received", "tick", "time"}, f.Root())) {
		f = nil
	}
	if t.fields == nil {
		t.fields = map[string]*field.Field{}
	}
	t.fields[path] = f
	if err != nil && listUnknown {
		t.Unknown = append(t.Unknown, path)
	}
	return f
}
