// Package export writes every frame of a run, for other programs to read.
package export

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
)

// observerPaths are the columns that an observer adds to the CSV.
var observerPaths = []string{
	"observer.position.x", "observer.position.y", "observer.position.z", "observer.heading",
	"observer.interp.forward", "observer.interp.forward_speed",
}

// laterPaths come last in the CSV, so that the columns of earlier releases keep their places.
var laterPaths = []string{"refusals.0.not_modelled"}

// JSONLines writes every frame of a run, one to a line.
func JSONLines(w io.Writer, s *scenario.Scenario, onProgress progress.Func) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	last := s.LastTick()
	for frame := range s.Frames {
		if err := onProgress.Every(int(frame.Tick), int(last)); err != nil {
			return err
		}
		if err := encoder.Encode(frame); err != nil {
			return err
		}
	}
	return out.Flush()
}

// CSV writes every frame as a row. A list gives its length and its first item.
func CSV(w io.Writer, s *scenario.Scenario, onProgress progress.Func) error {
	columns := columnsOf(s)
	out := csv.NewWriter(w)
	row := make([]string, len(columns))
	for i, column := range columns {
		row[i] = column.Path
	}
	if err := out.Write(row); err != nil {
		return err
	}

	last := s.LastTick()
	for frame := range s.Frames {
		if err := onProgress.Every(int(frame.Tick), int(last)); err != nil {
			return err
		}
		for i, column := range columns {
			row[i] = cell(column.Of(frame))
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func columnsOf(s *scenario.Scenario) []*field.Field {
	columns := slices.DeleteFunc(field.All(1), func(f *field.Field) bool {
		return slices.Contains(laterPaths, f.Path)
	})
	paths := laterPaths
	if s.Settings.HasObserver() {
		paths = slices.Concat(observerPaths, laterPaths)
	}
	for _, path := range paths {
		columns = append(columns, field.Must(path))
	}
	return columns
}

func cell(value field.Value) string {
	if value.Kind == field.Absent {
		return ""
	}
	return value.String()
}
