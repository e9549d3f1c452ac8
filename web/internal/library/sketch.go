package library

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// SketchSide is the side of the square in which a path is sketched.
const SketchSide = 100

// Sketch tells a run from others at a glance. A run that an earlier release stored has the zero value.
type Sketch struct {
	Path   string `json:"path,omitempty"`   // SVG path data, with north up
	Inputs string `json:"inputs,omitempty"` // the first few different ones
}

// SketchOf sketches a played run.
func SketchOf(run *tape.Tape) Sketch {
	return Sketch{Path: sketchPath(run.Paths[sim.Mover]), Inputs: firstInputs(run.Scenario().Events)}
}

// sketchPath fits a path into the square. A short one stays small, and standing still is a dot.
func sketchPath(path tape.Path) string {
	const maxPoints, leastMetres = 60, 4
	if len(path) == 0 {
		path = tape.Path{{}}
	}
	west, east, south, north := path[0].X, path[0].X, path[0].Y, path[0].Y
	for _, point := range path {
		west, east = min(west, point.X), max(east, point.X)
		south, north = min(south, point.Y), max(north, point.Y)
	}
	scale := SketchSide / max(east-west, north-south, leastMetres)

	var data strings.Builder
	stride := len(path)/maxPoints + 1
	isBroken := true // no line leads to the next point
	for i, point := range path {
		isBroken = isBroken || point.Gap
		if i%stride != 0 && i != len(path)-1 {
			continue
		}
		x := SketchSide/2 + (point.X-(west+east)/2)*scale
		y := SketchSide/2 - (point.Y-(south+north)/2)*scale
		format := "L%d %d"
		if isBroken {
			format = "M%d %dh0"
		}
		fmt.Fprintf(&data, format, int(x+0.5), int(y+0.5))
		isBroken = false
	}
	return data.String()
}

func firstInputs(events []sim.Event) string {
	const most = 4
	var names []string
	for _, e := range events {
		name := inputName(e)
		if name == "" || slices.Contains(names, name) {
			continue
		}
		if len(names) == most {
			return strings.Join(names, ", ") + ", …"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

// inputName is empty for an event that is neither a press nor a command.
func inputName(e sim.Event) string {
	switch {
	case e.Verb == sim.Down || e.Verb == sim.Tap:
		return e.Control.String()
	case e.Command != motion.NoCommand:
		return e.Command.String()
	default:
		return ""
	}
}
