package deck

import (
	"slices"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// The bounds on what undo keeps. The latest step is always kept.
const (
	maxSteps      = 200
	maxKeptEvents = 2_000_000
)

// snapshot is what undo or redo goes to.
type snapshot struct {
	scenario *scenario.Scenario
	tick     sim.Tick
}

type history struct {
	undo, redo []snapshot
	retyping   int // the edition that typing last made, so that a burst of typing is one step
}

// remember adds a step to go back to, and forgets the oldest ones that no longer fit.
func (h *history) remember(step snapshot) {
	h.undo = append(h.undo, step)
	h.redo = nil

	events := 0
	older := h.undo[:len(h.undo)-1]
	for i, kept := range slices.Backward(older) {
		events += len(kept.scenario.Events)
		if events > maxKeptEvents || len(h.undo)-i > maxSteps {
			h.undo = slices.Delete(h.undo, 0, i+1)
			return
		}
	}
}

func (d *Deck) snapshot() snapshot {
	return snapshot{scenario: d.Scenario().Clone(), tick: d.tick}
}

// CanUndo reports whether there is a step to go back to.
func (d *Deck) CanUndo() bool { return len(d.history.undo) > 0 }

// CanRedo reports whether there is a step to go forward to.
func (d *Deck) CanRedo() bool { return len(d.history.redo) > 0 }

// Undo goes back a step.
func (d *Deck) Undo() { d.travel(&d.history.undo, &d.history.redo) }

// Redo goes forward a step.
func (d *Deck) Redo() { d.travel(&d.history.redo, &d.history.undo) }

// travel goes to the last step of one list, and adds the present to the other.
func (d *Deck) travel(from, to *[]snapshot) {
	if len(*from) == 0 {
		return
	}
	last := len(*from) - 1
	step := (*from)[last]
	*from = (*from)[:last]
	*to = append(*to, d.snapshot())
	d.load(step.scenario, step.tick)
}
