// Package timeline is the lanes under the stage: the stretch that is in view, and selecting and dragging presses.
package timeline

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/notice"
)

// The widths of the timeline's window, in ticks.
const (
	narrowestWindow = 10.0
	usualWindow     = float64(8 * sim.Second)
)

// Timeline is the window on the run, the selected press, and what the pointer is doing to them.
type Timeline struct {
	deck      *deck.Deck
	layout    *layout.Layout
	notices   *notice.Notices
	onRefusal func(sim.Tick) // called when one is clicked

	from, width             float64 // in ticks; a width of 0 fits the whole run
	pixelWidth, pixelHeight float64
	followed                sim.Tick // where the playhead was when the window last moved for it

	subject        Subject
	added, removed viz.Extras // the lanes that the user has chosen to see, and not to
	editing        bool
	hadRange       bool

	selected   deck.Press
	selectedIn *tape.Tape // nil if nothing is selected
	drag       *drag
	scratch    viz.Picture // drawn into to find what lies under a point
}

// New returns a timeline that shows the whole run.
func New(d *deck.Deck, layout *layout.Layout, notices *notice.Notices, onRefusal func(sim.Tick)) *Timeline {
	// The first drawing gives the real size.
	return &Timeline{deck: d, layout: layout, notices: notices, onRefusal: onRefusal, pixelWidth: 800, pixelHeight: 200}
}

// Reset starts on another run.
func (t *Timeline) Reset() {
	t.Fit()
	t.drag = nil
	t.editing = false
	t.hadRange = false
}

// Fit shows the whole run.
func (t *Timeline) Fit() {
	t.from = 0
	t.width = 0
}

// Window is the stretch that is in view, in ticks.
func (t *Timeline) Window() (from, width float64) {
	if t.width > 0 {
		return t.from, t.width
	}
	const margin = 1.02
	return 0, max(float64(t.deck.End())*margin, usualWindow/2)
}

func (t *Timeline) setWindow(from, width float64) {
	end := float64(t.deck.End())
	widest := max(end*1.5, 4*usualWindow)
	t.width = min(max(width, narrowestWindow), widest)
	t.from = max(min(from, end-t.width/2), 0)
}

// Zoom narrows the window by a factor, around the playhead.
func (t *Timeline) Zoom(factor float64) {
	t.zoomAround(float64(t.deck.Tick()), factor)
}

// ZoomAt narrows the window by a factor, around a pixel.
func (t *Timeline) ZoomAt(x, factor float64) {
	t.zoomAround(t.lanes().TickAt(x, t.pixelWidth), factor)
}

func (t *Timeline) zoomAround(pivot, factor float64) {
	from, width := t.Window()
	t.setWindow(from, width/factor)
	// The limits may have allowed less than the factor.
	scale := t.width / width
	t.setWindow(pivot-(pivot-from)*scale, t.width)
}

// Pan scrolls by some pixels.
func (t *Timeline) Pan(pixels float64) {
	from, width := t.Window()
	t.setWindow(from+pixels/t.pixelWidth*width, width)
}

// Sync takes what is drawn over the lanes, and keeps a moving playhead in view.
func (t *Timeline) Sync(subject Subject) {
	t.subject = subject
	if t.deck.HasRange() && !t.hadRange {
		t.editing = true
	}
	t.hadRange = t.deck.HasRange()
	if _, ok := t.Selected(); !ok {
		t.Deselect()
	}
	playheadMoves := t.followed != t.deck.Tick() || t.deck.Recording()
	if playheadMoves && t.drag == nil {
		t.followPlayhead()
	}
}

func (t *Timeline) followPlayhead() {
	const recordingPlace = 0.95 // of the way across the window
	t.followed = t.deck.Tick()
	tick := float64(t.deck.Tick())
	from, width := t.Window()
	switch {
	case !t.deck.Recording():
		if tick < from || tick > from+width {
			t.setWindow(tick-width/4, width)
		}
	case t.width == 0:
		t.setWindow(tick-usualWindow*recordingPlace, usualWindow)
	case t.deck.Running():
		from = min(from, tick)
		t.setWindow(max(from, tick-width*recordingPlace), width)
	}
}

func (t *Timeline) lanes() *viz.Timeline {
	from, width := t.Window()
	lanes := &viz.Timeline{
		Tape:       t.deck.Tape(),
		Ghost:      t.subject.Ghost,
		Client:     t.subject.Client,
		From:       from,
		To:         from + width,
		Playhead:   t.deck.Tick(),
		Range:      t.deck.Range(),
		Divergence: t.subject.FirstDifference,
		Failure:    t.subject.Failure,
		Omitted:    ^t.Extras(),
		Scale:      viz.TimelineScale(t.pixelWidth, t.pixelHeight),
	}
	if t.drag != nil {
		lanes.FixedLanes = &t.drag.lanes
	}
	if press, ok := t.Selected(); ok {
		lanes.SelectedEvent = press.Span.First + 1
		lanes.Selected = press.Span
		if t.drag != nil && t.drag.moved {
			lanes.Selected = t.drag.target
		}
	}
	return lanes
}

// Draw draws the lanes.
func (t *Timeline) Draw(picture *viz.Picture) {
	t.pixelWidth = picture.Width
	t.pixelHeight = picture.Height
	t.lanes().Draw(picture)
}

// HitAt says what is under a point.
func (t *Timeline) HitAt(x, y float64) viz.Hit {
	t.scratch.Reset(t.pixelWidth, t.pixelHeight)
	return t.lanes().HitAt(&t.scratch, x, y)
}

func (t *Timeline) tickAt(x float64) sim.Tick {
	return sim.Tick(math.Round(t.lanes().TickAt(x, t.pixelWidth)))
}
