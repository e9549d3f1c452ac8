package course

import (
	"github.com/acmotion/motionlab/motion/sim"
)

// Panel is a part of the page that a step can point at.
type Panel string

// Panels lists every Panel.
var Panels = []Panel{
	"stage", "hold-key", "states", "pending-motions", "velocity", "timeline", "move-to",
	"why", "inside", "script", "diff", "wire", // the tabs
}

// watchable lists the panels that an exercise can keep in view.
var watchable = []Panel{"hold-key", "states", "pending-motions", "velocity"}

// Lesson is a walk through a run, which may end in an exercise.
type Lesson struct {
	Steps    []Step
	Try      string // what the reader is asked to do at the end
	Watch    Panel  // the one to keep in view meanwhile, if any
	Goals    []Goal // to be met one after another
	Setbacks []Goal // while one of these holds, no goal counts as met
}

// Step is a few sentences about one moment of the run.
type Step struct {
	Tick  sim.Tick
	Panel Panel
	Role  sim.Role // whose state the panels show
	Text  string
	Lines []string // some words from each of the panel's lines that it is about

	Index int // of its own line among the lesson's
}

// HasExercise reports whether there is something to try after the steps.
func (l *Lesson) HasExercise() bool { return l.Try != "" }

// Length counts the steps and the exercise.
func (l *Lesson) Length() int {
	if l.HasExercise() {
		return len(l.Steps) + 1
	}
	return len(l.Steps)
}
