// Package export writes every frame of a run, for other programs to read.
package export

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"

	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// JSONLines writes every frame of a run, one to a line.
func JSONLines(w io.Writer, s *scenario.Scenario, report progress.Func) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	if err := eachFrame(s, report, func(f *sim.Frame) error { return encoder.Encode(f) }); err != nil {
		return err
	}
	return out.Flush()
}

// CSV writes every frame as a row. A list gives its length and its first item.
func CSV(w io.Writer, s *scenario.Scenario, report progress.Func) error {
	columns := field.All(1)
	if s.Settings.Get(sim.Observer).Value() == "on" {
		for _, path := range []string{"position.x", "position.y", "position.z", "heading", "interp.forward", "interp.forward_speed"} {
			columns = append(columns, field.Must("observer."+path))
		}
	}
	out, row := csv.NewWriter(w), make([]string, len(columns))
	for i, column := range columns {
		row[i] = column.Path
	}
	if err := out.Write(row); err != nil {
		return err
	}
	err := eachFrame(s, report, func(f *sim.Frame) error {
		for i, column := range columns {
			if row[i] = ""; column.Of(f).Kind != field.Absent {
				row[i] = column.Of(f).String()
			}
		}
		return out.Write(row)
	})
	out.Flush()
	return cmp.Or(err, out.Error())
}

func eachFrame(s *scenario.Scenario, report progress.Func, write func(*sim.Frame) error) error {
	last := s.LastTick()
	for f := range s.Frames {
		if err := cmp.Or(report.Every(int(f.Tick), int(last)), write(f)); err != nil {
			return err
		}
	}
	return nil
}
