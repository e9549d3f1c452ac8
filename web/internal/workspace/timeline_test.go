package workspace_test

import (
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/layout"
)

// The heights at which the ruler and the forward lane lie, in a timeline that has yet to be drawn.
const (
	rulerY   = 5
	forwardY = viz.RulerHeight + 6
)

// pixelOf is where a tick lies in a timeline that has yet to be drawn.
func (u *user) pixelOf(tick sim.Tick) float64 {
	const lanesWidth = 800 - viz.Gutter - 10
	from, width := u.Timeline.Window()
	return viz.Gutter + (float64(tick)-from)/width*lanesWidth
}

func (u *user) drag(from, to sim.Tick, y float64, marksRange bool) {
	u.Timeline.Grab(u.pixelOf(from), y, marksRange)
	u.Timeline.Drag(u.pixelOf(to))
	u.Timeline.Drop()
	u.Sync()
}

func TestDraggingAPressMovesOrResizesIt(t *testing.T) {
	u := newUser(t)
	u.open("1 down forward; 2 up forward; 6 end")
	u.drag(45, 75, forwardY, false)
	u.wantRun("2 down forward; 3 up forward; 6 end")
	u.drag(90, 120, forwardY, false)
	u.wantRun("2 down forward; 4 up forward; 6 end")
	u.Timeline.DeleteSelected()
	u.wantRun("6 end")
}

func TestDraggingTheRulerSeeksOrMarks(t *testing.T) {
	u := newUser(t)
	u.open("6 end")
	u.drag(10, 100, rulerY, false)
	wantEqual(t, "the tick", u.Deck.Tick(), 100)
	u.drag(60, 30, rulerY, true)
	wantEqual(t, "the range", u.Deck.Range(), tape.Span{From: 30, To: 60})
	wantEqual(t, "the tick", u.Deck.Tick(), 100)
}

func TestUndoEndsASelection(t *testing.T) {
	u := newUser(t)
	u.open("3 end")
	u.Timeline.AddPress(sim.Jump)
	u.Deck.Undo()
	_, isSelected := u.Timeline.Selected()
	wantEqual(t, "whether a press is selected", isSelected, false)
}

func TestTheWindowFollowsThePlayhead(t *testing.T) {
	u := newUser(t)
	u.open("60 end")
	u.Timeline.Zoom(10)
	u.Deck.Seek(1500)
	u.Sync()
	from, width := u.Timeline.Window()
	if from > 1500 || from+width < 1500 || width > 200 {
		t.Errorf("the window is %v ticks from %v, want a narrow one around 1500", width, from)
	}
}

// laneAt names the first control of the lane at a height, if it has any.
func (u *user) laneAt(y float64) string {
	controls := u.Timeline.HitAt(400, y).Controls
	if len(controls) == 0 {
		return "none"
	}
	return controls[0].String()
}

func TestLanesStayPutUnderADrag(t *testing.T) {
	const secondLaneY = viz.RulerHeight + 30
	u := newUser(t)
	u.open("1 down turn-right; 2 up turn-right; 6 end")
	wantEqual(t, "the second lane", u.laneAt(secondLaneY), "turn-right")

	u.Timeline.Grab(u.pixelOf(100), rulerY, false)
	u.hold("KeyC", 3)
	wantEqual(t, "the second lane during the drag", u.laneAt(secondLaneY), "turn-right")
	u.Timeline.Drop()
	wantEqual(t, "the second lane after it", u.laneAt(secondLaneY), "strafe-right")
}

func TestAPressIsDraggedOnAnEnlargedTimeline(t *testing.T) {
	const width, height = 1400, 660
	u := newUser(t)
	u.open("1 down forward; 2 up forward; 6 end")
	u.Timeline.Draw(&viz.Picture{Width: width, Height: height})

	// At this size all is twice as large.
	_, ticks := u.Timeline.Window()
	pixelOf := func(tick float64) float64 { return 2*viz.Gutter + tick/ticks*(width-2*viz.Gutter-20) }
	u.Timeline.Grab(pixelOf(45), 2*forwardY, false)
	u.Timeline.Drag(pixelOf(135))
	u.Timeline.Drop()
	u.wantRun("4 down forward; 5 up forward; 6 end")
}

func TestClickingARefusalExplainsIt(t *testing.T) {
	u := newUser(t)
	u.open("0 do Crouch; 2 tap jump; 6 end")
	for y := range 200 {
		if u.Timeline.HitAt(u.pixelOf(60), float64(y)).Kind == viz.HitRefusal {
			u.drag(60, 60, float64(y), false)
			break
		}
	}
	wantEqual(t, "the tab", u.Layout.Tab(), layout.WhyTab)
	wantEqual(t, "the tick", u.Deck.Tick(), 60)
}

func TestExtraLanesShowWhenTheRunIsAboutThem(t *testing.T) {
	cases := map[string]viz.Extras{
		"0 down forward":                           0,
		"1 expect run_rate 1":                      0, // the ruler marks it
		"1 expect run_rate 1; 2 expect run_rate 1": viz.ExtraChecks,
		"1 expect run_rate 2.375":                  viz.ExtraChecks,
		"0 do Crouch; 2 tap jump":                  viz.ExtraChecks,
		"compare retail; 0 down forward":           viz.ExtraPlots,
	}
	for events, extras := range cases {
		u := newUser(t)
		u.open(events + "; 3 end")
		wantEqual(t, events, u.Timeline.Extras(), extras)
	}
}

func TestAChosenLaneMakesTheTimelineTallerAndOutlastsTheRun(t *testing.T) {
	u := newUser(t)
	u.open("0 down forward; 3 end")
	low := u.Timeline.Lanes().Height()
	u.Timeline.ToggleExtra(viz.ExtraPlots)
	u.open("1 down forward; 3 end")
	wantEqual(t, "whether it is taller", u.Timeline.Lanes().Height() > low, true)
	u.Timeline.ToggleExtra(viz.ExtraPlots)
	wantEqual(t, "the height without the lane", u.Timeline.Lanes().Height(), low)
}

func TestMarkingARangeBringsOutTheTools(t *testing.T) {
	u := newUser(t)
	u.open("6 end")
	wantEqual(t, "whether the tools are out at first", u.Timeline.Editing(), false)
	u.drag(60, 30, rulerY, true)
	wantEqual(t, "whether they are with a range", u.Timeline.Editing(), true)
	u.Timeline.ToggleEditing()
	u.Sync()
	wantEqual(t, "whether they are once put away", u.Timeline.Editing(), false)
}
