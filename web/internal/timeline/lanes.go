package timeline

import (
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// Subject is what a run is about, beyond its own events. Any of its pointers may be nil.
type Subject struct {
	Ghost           *tape.Tape
	Client          *viz.Client
	FirstDifference *sim.Tick
	Failure         *scenario.Result

	InLesson    bool // whose expectations only back its words
	IsPointedAt bool // the lesson's step is about the timeline
}

// Lanes is those that show. They stay as they are during a drag.
func (t *Timeline) Lanes() viz.Lanes {
	if t.drag != nil {
		return t.drag.lanes
	}
	return t.lanes().Lanes()
}

// Extras is the extra lanes that show if the run has anything for them: those that it is about, and the user's choices.
func (t *Timeline) Extras() viz.Extras { return (t.relevantExtras() | t.added) &^ t.removed }

// ToggleExtra shows a lane or hides it, in this run and in later ones.
func (t *Timeline) ToggleExtra(lane viz.Extras) {
	if t.Extras()&lane == 0 {
		t.added |= lane
		t.removed &^= lane
	} else {
		t.removed |= lane
	}
}

func (t *Timeline) relevantExtras() viz.Extras {
	run := t.deck.Tape()
	subject := t.subject
	unmarked := len(run.Results)
	if subject.Failure != nil {
		unmarked-- // the ruler has it
	}

	var extras viz.Extras
	if len(run.Refusals) > 0 || subject.FirstDifference != nil || unmarked > 0 && !subject.InLesson {
		extras |= viz.ExtraChecks
	}
	if t.layout.Tab() == layout.WireTab {
		extras |= viz.ExtraWire
	}
	if subject.Ghost != nil || subject.IsPointedAt && len(run.Gap) > 0 {
		extras |= viz.ExtraPlots
	}
	return extras
}

// Failure is the failing expectation that the ruler marks, or nil.
func (t *Timeline) Failure() *scenario.Result { return t.subject.Failure }
