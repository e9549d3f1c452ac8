package timeline

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// drag is a pointer that is down on the timeline.
type drag struct {
	startX     float64
	startTick  sim.Tick
	hit        viz.Hit
	lanes      viz.Lanes // as they were at the start, since a key or a live feed may change the run
	marksRange bool
	moved      bool      // far enough not to be a click
	target     tape.Span // where the selected press would land
}

// Grab starts a drag: of a range if marksRange is set, or else of the press under the point, or else of the playhead.
func (t *Timeline) Grab(x, y float64, marksRange bool) {
	t.drag = nil
	hit := t.HitAt(x, y)
	if hit.Kind == viz.HitLeftOut {
		return // a note in the corner, and no moment of the run
	}
	t.drag = &drag{startX: x, startTick: t.tickAt(x), hit: hit, lanes: t.Lanes(), marksRange: marksRange}
	t.setWindow(t.Window()) // a window that fits the run would move under the pointer
	t.deck.Seek(t.deck.Tick())
	t.Deselect()
	if marksRange {
		return
	}
	if t.drag.hit.Editable() && !t.layout.Locked() {
		t.selectEvent(t.drag.hit.Span.First)
	}
	if _, ok := t.Selected(); !ok {
		t.deck.Seek(t.drag.startTick)
	}
}

// Dragging reports whether the pointer has hold of the timeline.
func (t *Timeline) Dragging() bool { return t.drag != nil }

// Drag follows the pointer.
func (t *Timeline) Drag(x float64) {
	const clickSlack = 3 // pixels
	if t.drag == nil {
		return
	}
	if !t.drag.moved && math.Abs(x-t.drag.startX) <= clickSlack {
		return
	}
	t.drag.moved = true

	tick := t.tickAt(x)
	press, hasPress := t.Selected()
	switch {
	case t.drag.marksRange:
		t.deck.DragRange(t.drag.startTick, tick)
	case hasPress:
		t.drag.target = draggedSpan(press.Span, t.drag.hit.Edge, tick-t.drag.startTick, t.deck.End())
	default:
		t.deck.Seek(tick)
	}
}

// draggedSpan is a span with one edge moved, or with both if it was grabbed in the middle.
func draggedSpan(span tape.Span, edge viz.Edge, by, runEnd sim.Tick) tape.Span {
	shortest := min(span.To-span.From, 1) // an edge that is dragged past the other leaves a press that still plays
	switch edge {
	case viz.StartEdge:
		span.From = min(max(span.From+by, 0), span.To-shortest)
	case viz.EndEdge:
		span.To = max(min(span.To, runEnd)+by, span.From+shortest)
	case viz.NoEdge:
		by = max(by, -span.From)
		span.From += by
		if span.To != tape.Open {
			span.To += by
		}
	}
	return span
}

// Drop ends a drag. One that never moved is a click, which goes to what was clicked.
func (t *Timeline) Drop() {
	ended := t.drag
	t.drag = nil
	if ended == nil {
		return
	}
	if ended.marksRange {
		t.deck.EndGesture()
		return
	}
	if ended.moved {
		t.MoveSelected(ended.target.From, ended.target.To)
		return
	}
	if ended.hit.Kind != viz.HitNothing {
		t.deck.Seek(ended.hit.Tick)
	}
	if ended.hit.Kind == viz.HitRefusal {
		t.onRefusal(ended.hit.Tick)
	}
}
