package timeline

import (
	"fmt"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// Editing reports whether the tools for ranges and presses are out. Marking a range brings them out.
func (t *Timeline) Editing() bool { return t.editing }

// ToggleEditing brings the tools out, or puts them away.
func (t *Timeline) ToggleEditing() { t.editing = !t.editing }

// Selected is the selected press. A selection ends when the run changes by other means, or starts recording.
func (t *Timeline) Selected() (deck.Press, bool) {
	if t.selectedIn != t.deck.Tape() || t.deck.Recording() {
		return deck.Press{}, false
	}
	return t.selected, true
}

// Deselect leaves no press selected.
func (t *Timeline) Deselect() { t.selectedIn = nil }

// selectEvent selects the press that an event belongs to, or nothing.
func (t *Timeline) selectEvent(index int) {
	t.Deselect()
	if press, ok := t.deck.PressOf(index); ok {
		t.selected = press
		t.selectedIn = t.deck.Tape()
	}
}

// onPlaced selects a press that has been added or moved.
func (t *Timeline) onPlaced(placed deck.Placed) {
	t.selectEvent(placed.Index)
	if placed.Joined {
		t.notices.TellWithUndo("The presses of " + t.selected.Event.Control.String() + " met, so they are now one.")
	}
}

// StepEvent goes to the next or previous event, and selects its press.
func (t *Timeline) StepEvent(direction deck.Direction) {
	t.selectEvent(t.deck.StepEvent(direction))
}

// AddPress adds a press at the playhead, and selects it.
func (t *Timeline) AddPress(control sim.Control) {
	t.layout.CloseMenu()
	t.notices.Fail(t.deck.AddPress(control, t.deck.Tick(), t.onPlaced))
}

// AddPressAt adds a press of the first control of the lane under a point, and selects it.
func (t *Timeline) AddPressAt(x, y float64) {
	hit := t.HitAt(x, y)
	if len(hit.Controls) > 0 && !hit.Editable() && !t.layout.Locked() {
		t.notices.Fail(t.deck.AddPress(hit.Controls[0], max(t.tickAt(x), 0), t.onPlaced))
	}
}

// MoveSelected puts the selected press between two other ticks.
func (t *Timeline) MoveSelected(from, to sim.Tick) {
	if press, ok := t.Selected(); ok {
		t.notices.Fail(t.deck.Reshape(press, from, to, t.onPlaced))
	}
}

// Retime is MoveSelected for ticks that were typed. The click that commits
// them may already have selected something else, so the press is named.
// A start that is put at or after the end takes the end with it, so that the press keeps its length.
func (t *Timeline) Retime(press deck.Press, from, to sim.Tick) {
	if now, ok := t.deck.PressOf(press.Span.First); !ok || now != press {
		return
	}
	t.drag = nil
	hasEnd := press.Event.Verb == sim.Down && to != tape.Open
	if hasEnd && from != press.Span.From && from >= to {
		to = from + press.Span.To - press.Span.From
	}
	switch {
	case from < 0 || from > scenario.MaxTick || hasEnd && to > scenario.MaxTick:
		t.notices.Fail(fmt.Errorf("the press was not changed: it must lie between ticks 0 and %d", scenario.MaxTick))
	case hasEnd && to < from:
		t.notices.Fail(fmt.Errorf("the press was not changed: it cannot end before its start at tick %d", from))
	default:
		t.notices.Fail(t.deck.Reshape(press, from, to, t.onPlaced))
	}
}

// SetSelectedControl makes the selected press one of another control.
func (t *Timeline) SetSelectedControl(control sim.Control) {
	if press, ok := t.Selected(); ok {
		press.Event.Control = control
		t.notices.Fail(t.deck.Reshape(press, press.Span.From, press.Span.To, t.onPlaced))
	}
}

// DeleteSelected removes the selected press.
func (t *Timeline) DeleteSelected() {
	if press, ok := t.Selected(); ok {
		t.deck.Delete(press)
	}
}
