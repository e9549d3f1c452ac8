package workspace

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/deck"
)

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

// StepEvent goes to the next or previous event, and selects its press.
func (t *Timeline) StepEvent(direction deck.Direction) {
	t.selectEvent(t.deck.StepEvent(direction))
}

// AddPress adds a press at the playhead, and selects it.
func (t *Timeline) AddPress(control sim.Control) {
	t.selectEvent(t.deck.AddPress(control, t.deck.Tick()))
}

// AddPressAt adds a press of the first control of the lane under a point, and selects it.
func (t *Timeline) AddPressAt(x, y float64) {
	hit := t.HitAt(x, y)
	if len(hit.Controls) > 0 && !hit.Editable() {
		t.selectEvent(t.deck.AddPress(hit.Controls[0], max(t.tickAt(x), 0)))
	}
}

// MoveSelected puts the selected press between two other ticks.
func (t *Timeline) MoveSelected(from, to sim.Tick) {
	if press, ok := t.Selected(); ok {
		t.selectEvent(t.deck.Reshape(press, from, to))
	}
}

// SetSelectedControl makes the selected press one of another control.
func (t *Timeline) SetSelectedControl(control sim.Control) {
	if press, ok := t.Selected(); ok {
		press.Event.Control = control
		t.selectEvent(t.deck.Reshape(press, press.Span.From, press.Span.To))
	}
}

// DeleteSelected removes the selected press.
func (t *Timeline) DeleteSelected() {
	if press, ok := t.Selected(); ok {
		t.deck.Delete(press)
	}
}
