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

// copyPaths are the columns that an observer adds to the CSV, and that the server's copy does.
var copyPaths = []string{"position.x", "position.y", "position.z", "heading", "interp.forward", "interp.forward_speed"}

// laterPaths and all that is under them come after the observer's columns,
// so that the columns of earlier releases keep their places.
var laterPaths = []string{"refusals.0.not_modelled", "move_to", "stuck_to", "held_by", "targets"}

// JSONLines writes every frame of a run, one to a line. It writes nothing if that would take more bytes than the limit.
func JSONLines(w io.Writer, s *scenario.Scenario, limit int64, onProgress progress.Func) error {
	size, err := estimateJSON(s, onProgress)
	if err != nil {
		return err
	}
	if err := size.check(limit); err != nil {
		return err
	}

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
		return slices.ContainsFunc(laterPaths, f.Under)
	})
	if s.Settings.HasObserver() {
		columns = append(columns, copyColumns("observer.")...)
	}
	for _, path := range laterPaths {
		under := slices.DeleteFunc(field.All(1), func(f *field.Field) bool { return !f.Under(path) })
		columns = append(columns, under...)
	}
	if s.Settings.HasServerCopy() {
		columns = append(columns, copyColumns("server_copy.")...)
	}
	return columns
}

func copyColumns(prefix string) []*field.Field {
	var columns []*field.Field
	for _, path := range copyPaths {
		columns = append(columns, field.Must(prefix+path))
	}
	return columns
}

func cell(value field.Value) string {
	if value.Kind == field.Absent {
		return ""
	}
	return value.String()
}
