package app

import (
	"errors"
	"math"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
)

// The timeline's widths, in ticks.
const (
	narrowest = 10.0
	usual     = float64(8 * sim.Second)
)

// Timeline is the window on the run, and the pointer's doings in it.
type Timeline struct {
	Selected *deck.Press

	from, width      float64 // in ticks; a width of 0 fits the whole run
	pixelsX, pixelsY float64
	playhead         sim.Tick // as last followed
	edition          int      // that Selected belongs to
	drag             *drag
	spare            viz.Picture
}

type drag struct {
	x      float64 // where it began
	tick   sim.Tick
	hit    viz.Hit
	marks  bool
	moved  bool
	toSpan tape.Span // where a press would land
}

// FitTimeline shows the whole run.
func (a *App) FitTimeline() { a.Timeline.from, a.Timeline.width = 0, 0 }

func (a *App) window() (from, width float64) {
	if t := &a.Timeline; t.width > 0 {
		return t.from, t.width
	}
	return 0, max(float64(a.Deck.Tape.End)*1.02, usual/2)
}

func (a *App) setWindow(from, width float64) {
	end := float64(a.Deck.Tape.End)
	width = min(max(width, narrowest), max(end*1.5, 4*usual))
	a.Timeline.from, a.Timeline.width = max(min(from, end-width/2), 0), width
}

// ZoomTimeline narrows the window by a factor, around a pixel, or around the playhead if that is negative.
func (a *App) ZoomTimeline(factor, x float64) {
	from, width := a.window()
	pivot := float64(a.Deck.Tick)
	if x >= 0 {
		pivot = a.lanes().TickAt(x, a.Timeline.pixelsX)
	}
	a.setWindow(from, width/factor)
	a.setWindow(pivot-(pivot-from)*a.Timeline.width/width, a.Timeline.width)
}

// PanTimeline scrolls by some pixels.
func (a *App) PanTimeline(pixels float64) {
	from, width := a.window()
	a.setWindow(from+pixels/a.Timeline.pixelsX*width, width)
}

// settleTimeline keeps a moving playhead in view.
func (a *App) settleTimeline() {
	t, d := &a.Timeline, a.Deck
	if t.edition != d.Edition || d.Recording() {
		t.Selected = nil
	}
	if t.playhead == d.Tick && !d.Recording() || t.drag != nil {
		return
	}
	t.playhead = d.Tick
	from, width := a.window()
	switch tick := float64(d.Tick); {
	case d.Recording() && t.width == 0:
		a.setWindow(tick-usual*0.95, usual)
	case d.Recording() && d.Running():
		a.setWindow(max(min(from, tick), tick-width*0.95), width)
	case !d.Recording() && (tick < from || tick > from+width):
		a.setWindow(tick-width/4, width)
	}
}

func (a *App) lanes() *viz.Timeline {
	from, width := a.window()
	lanes := &viz.Timeline{Tape: a.Deck.Tape, Ghost: a.Rival.Ghost, From: from, To: from + width, Playhead: a.Deck.Tick, Range: a.Deck.Range}
	if r := a.Log.Report; r != nil && r.Mismatch != nil {
		lanes.Divergence = &r.Tick
	} else if len(a.Rival.Differences) > 0 {
		lanes.Divergence = &a.Rival.Differences[0].Tick
	}
	if t := &a.Timeline; t.Selected != nil {
		if lanes.SelectedEvent, lanes.Selected = t.Selected.Span.First+1, t.Selected.Span; t.drag != nil && t.drag.moved {
			lanes.Selected = t.drag.toSpan
		}
	}
	return lanes
}

// DrawTimeline draws the lanes.
func (a *App) DrawTimeline(p *viz.Picture) {
	a.Timeline.pixelsX, a.Timeline.pixelsY = p.Width, p.Height
	a.lanes().Draw(p)
}

// TimelineHit says what is under a point.
func (a *App) TimelineHit(x, y float64) viz.Hit {
	t := &a.Timeline
	t.spare.Reset(t.pixelsX, t.pixelsY)
	return a.lanes().HitAt(&t.spare, x, y)
}

func (a *App) tickAt(x float64) sim.Tick {
	return sim.Tick(math.Round(a.lanes().TickAt(x, a.Timeline.pixelsX)))
}

// Grab starts a drag: of a press, of a range if marks is set, or else of the playhead.
func (a *App) Grab(x, y float64, marks bool) {
	g := &drag{x: x, tick: a.tickAt(x), hit: a.TimelineHit(x, y), marks: marks}
	a.setWindow(a.window()) // so that it holds still
	if a.Timeline.drag = g; marks {
		g.hit.Kind = viz.HitNothing
	}
	a.Deck.Seek(a.Deck.Tick)
	event := tape.NoEvent
	if g.hit.Editable() {
		event = g.hit.Span.First
	}
	if a.selectEvent(event); a.Timeline.Selected == nil && !marks {
		a.Deck.Seek(g.tick)
	}
}

// Dragging reports whether the pointer has hold of the timeline.
func (a *App) Dragging() bool { return a.Timeline.drag != nil }

// Drag follows the pointer.
func (a *App) Drag(x float64) {
	g, press := a.Timeline.drag, a.Timeline.Selected
	if g.moved = g.moved || math.Abs(x-g.x) > 3; !g.moved {
		return
	}
	switch tick := a.tickAt(x); {
	case g.marks:
		a.Deck.Mark(g.tick, tick)
	case press == nil:
		a.Deck.Seek(tick)
	default:
		g.toSpan = dragged(press.Span, g.hit.Edge, tick-g.tick, a.Deck.Tape.End)
	}
}

// dragged is a span with its start (-1), its end (1) or all of it (0) moved.
func dragged(s tape.Span, edge viz.Edge, by, end sim.Tick) tape.Span {
	switch {
	case edge < 0:
		s.From = min(max(s.From+by, 0), s.To)
	case edge > 0:
		s.To = max(min(s.To, end)+by, s.From)
	default:
		by = max(by, -s.From)
		if s.From += by; s.To < tape.Open {
			s.To += by
		}
	}
	return s
}

// Drop ends a drag. One that never moved is a click, which goes to what was clicked.
func (a *App) Drop() {
	g, press := a.Timeline.drag, a.Timeline.Selected
	a.Timeline.drag = nil
	switch {
	case g == nil || g.marks:
	case g.moved && press != nil:
		a.Reshape(*press, g.toSpan.From, g.toSpan.To)
	case !g.moved && g.hit.Kind != viz.HitNothing:
		a.Deck.Seek(g.hit.Tick)
	}
}

// AddPressAt adds a press of the first control of the lane under a point.
func (a *App) AddPressAt(x, y float64) {
	if hit := a.TimelineHit(x, y); len(hit.Controls) > 0 && !hit.Editable() {
		a.AddPress(hit.Controls[0], a.tickAt(x))
	}
}

// AddPress adds a press and selects it.
func (a *App) AddPress(c sim.Control, at sim.Tick) { a.selectEvent(a.Deck.AddPress(c, max(at, 0))) }

// Reshape moves a press, and keeps it selected.
func (a *App) Reshape(p deck.Press, from, to sim.Tick) { a.selectEvent(a.Deck.Reshape(p, from, to)) }

// DeleteSelected removes the selected press, if there is one.
func (a *App) DeleteSelected() {
	if p := a.Timeline.Selected; p != nil {
		a.Deck.Delete(*p)
		a.Timeline.Selected = nil
	}
}

// StepEvent goes to the next or previous event, and selects its press.
func (a *App) StepEvent(direction int) { a.selectEvent(a.Deck.StepEvent(direction)) }

func (a *App) selectEvent(index int) {
	a.Timeline.Selected, a.Timeline.edition = nil, a.Deck.Edition
	if p, ok := a.Deck.PressOf(index); ok {
		a.Timeline.Selected = &p
	}
}

// Trim cuts the run down to the range, and says if that changed the result.
func (a *App) Trim() {
	if !a.Deck.HasRange() {
		a.Tell("Mark a range first: use In and Out, or hold Shift and drag along the timeline.")
		return
	}
	a.Tell("Trimmed. The range plays as it did before.")
	if warning := a.Deck.Trim(); warning != "" {
		a.Fail(errors.New("trimmed, but the result has changed: " + warning + ". Undo brings the whole run back"))
	}
	a.FitTimeline()
}
