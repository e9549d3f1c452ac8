package viz

import (
	"slices"
	"testing"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// At this width, the 210 ticks of busyRun have 4 pixels each.
const (
	pixelsPerTick = 4
	hitWidth      = Gutter + 210*pixelsPerTick + rightMargin
	hitHeight     = 257
)

// level is a height in a timeline: some share of the way down a lane.
type level struct {
	lane  laneID
	share float64
}

var (
	rulerY    = level{forwardLane, -0.5}
	forwardY  = level{forwardLane, 0.5}
	sidestepY = level{sidestepLane, 0.5}
	jumpY     = level{jumpLane, 0.5}
	holdKeyY  = level{holdKeyLane, 0.5}
	pendingY  = level{queueLane, 0.1} // its first row
	actionsY  = level{actionsLane, 0.5}
	ordersY   = level{orderLane, 0.5}
	checksY   = level{checksLane, 0.5}
	sentY     = level{wireLane, 0.1}
	receivedY = level{wireLane, 0.9}
	plotsY    = level{plotsLane, 0.5}
)

// charted draws a timeline at a size, and leaves the chart at one of its lanes.
func charted(timeline *Timeline, width, height float64, lane laneID) *chart {
	c := &chart{Timeline: timeline, Picture: &Picture{Width: width, Height: height}}
	c.draw()
	var top, bottom float64
	c.eachLane(func(id laneID) {
		if id == lane {
			top, bottom = c.top, c.bottom
		}
	})
	c.top, c.bottom = top, bottom
	return c
}

func busyTimeline(t *testing.T) *Timeline {
	t.Helper()
	return &Timeline{Tape: play(t, busyRun), To: 210, Divergence: new(sim.Tick(32))}
}

func hitAt(timeline *Timeline, tick float64, at level) Hit {
	c := charted(timeline, hitWidth, hitHeight, at.lane)
	y := c.top + (c.bottom-c.top)*at.share
	var spare Picture
	spare.Reset(hitWidth, hitHeight)
	return timeline.HitAt(&spare, Gutter+(tick-timeline.From)*pixelsPerTick, y)
}

func TestHitFindsEachKindOfThing(t *testing.T) {
	tests := []struct {
		name     string
		tick     float64
		y        level
		kind     HitKind
		wantTick sim.Tick
		editable bool
	}{
		{"the ruler", 30, rulerY, HitNothing, 0, false},
		{"an empty part of a lane", 100, forwardY, HitNothing, 0, false},
		{"a press", 30, forwardY, HitPress, 15, true},
		{"a command", 135, actionsY, HitCommand, 135, true},
		{"the air", 84, jumpY, HitAir, 78, false},
		{"a press on top of the air", 90, jumpY, HitPress, 90, true},
		{"the hold key", 60, holdKeyY, HitRunning, 0, false},
		{"a node", 17, pendingY, HitNode, 15, false},
		{"an action", 150, actionsY, HitNode, 135, false},
		{"an expectation", 45, checksY, HitResult, 45, false},
		{"the divergence", 32, checksY, HitDivergence, 32, false},
		{"a refusal", 92, checksY, HitRefusal, 90, false},
		{"a message", 15, sentY, HitMessage, 15, false},
		{"the plots, at the nearest tick", 99.6, plotsY, HitPlot, 100, false},
		{"the plots, past the end", 212, plotsY, HitNothing, 0, false},
	}
	timeline := busyTimeline(t)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			hit := hitAt(timeline, test.tick, test.y)
			if hit.Kind != test.kind {
				t.Errorf("kind: got %d, want %d", hit.Kind, test.kind)
			}
			if hit.Tick != test.wantTick {
				t.Errorf("tick: got %d, want %d", hit.Tick, test.wantTick)
			}
			if hit.Editable() != test.editable {
				t.Errorf("editable: got %t, want %t", hit.Editable(), test.editable)
			}
		})
	}
}

func TestHitCarriesTheThing(t *testing.T) {
	timeline := busyTimeline(t)
	if got := hitAt(timeline, 40, sidestepY).Control; got != sim.StrafeRight {
		t.Errorf("control: got %v, want strafe-right", got)
	}
	if got := hitAt(timeline, 150, actionsY).Life.Motion; got != motion.Wave {
		t.Errorf("action: got %v, want Wave", got)
	}
	if got := hitAt(timeline, 45, checksY).Result; !got.Passed {
		t.Errorf("result: got %+v, want one that passed", got)
	}
	if got := hitAt(timeline, 92, checksY).Refusal.Code; got != 0x24 {
		t.Errorf("refusal: got %v, want 0x24", got)
	}
	if got := hitAt(timeline, 15, sentY).Message.Kind; got != "MoveToState" {
		t.Errorf("sent message: got %s, want MoveToState", got)
	}
	if got := hitAt(timeline, 15.5, receivedY).Message.Kind; got != "UpdatePosition" {
		t.Errorf("received message: got %s, want UpdatePosition", got)
	}
}

func TestHitGripsTheEdgesOfAPress(t *testing.T) {
	const (
		wide   = "1 down forward\n2 up forward\n7 end"
		narrow = "1 down forward\n1.06 up forward\n7 end" // two ticks
		held   = "1 down forward\n7 end"
		tap    = "1 tap forward\n7 end"
	)
	tests := []struct {
		name, run string
		tick      float64
		want      Edge
	}{
		{"the start", wide, 30.5, StartEdge},
		{"just before the start", wide, 29.5, StartEdge},
		{"the middle", wide, 45, NoEdge},
		{"the end", wide, 59.5, EndEdge},
		{"the start of a narrow one", narrow, 30.2, NoEdge},
		{"the end of a narrow one", narrow, 31.8, NoEdge},
		{"just beyond a narrow one", narrow, 32.5, EndEdge},
		{"the end of one that is never released", held, 209.5, EndEdge},
		{"just beyond a tap", tap, 31, NoEdge},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			hit := hitAt(&Timeline{Tape: play(t, test.run), To: 210}, test.tick, forwardY)
			if hit.Kind != HitPress {
				t.Fatalf("kind: got %d, want a press", hit.Kind)
			}
			if hit.Edge != test.want {
				t.Errorf("edge: got %d, want %d", hit.Edge, test.want)
			}
		})
	}
}

func TestHitFollowsADraggedPress(t *testing.T) {
	timeline := busyTimeline(t)
	timeline.SelectedEvent = 1
	timeline.Selected = tape.Span{From: 100, To: 145}

	if got := hitAt(timeline, 30, forwardY).Kind; got != HitNothing {
		t.Errorf("where the press was: got kind %d, want nothing", got)
	}
	if got := hitAt(timeline, 120, forwardY).Span; got.From != 100 || got.To != 145 {
		t.Errorf("where it is now: got %+v, want ticks 100 to 145", got)
	}
}

func TestTheGutterHidesWhatIsUnderIt(t *testing.T) {
	timeline := busyTimeline(t)
	timeline.From, timeline.To = 30, 240
	if got := hitAt(timeline, 28.5, forwardY).Kind; got != HitNothing {
		t.Errorf("got kind %d, want nothing", got)
	}
}

func TestHitNamesTheLanesControls(t *testing.T) {
	timeline := busyTimeline(t)
	want := []sim.Control{sim.StrafeRight, sim.StrafeLeft}
	if got := hitAt(timeline, 150, sidestepY).Controls; !slices.Equal(got, want) {
		t.Errorf("in the sidestep lane: got %v, want %v", got, want)
	}
	if got := hitAt(timeline, 150, plotsY).Controls; len(got) > 0 {
		t.Errorf("in the plots: got %v, want none", got)
	}
}

func TestHitSaysHowANodesLengthIsKnown(t *testing.T) {
	timeline := &Timeline{Tape: play(t, mixedRun), To: 210}
	for tick, want := range map[float64]string{30: sim.BasisGameFile, 90: sim.BasisEstimated, 170: sim.BasisQuoted} {
		if got := hitAt(timeline, tick, actionsY).Life.Basis; got != want {
			t.Errorf("at tick %v: got %q, want %q", tick, got, want)
		}
	}
}

func TestHitFindsWhereTheBuiltInTableTakesOver(t *testing.T) {
	hit := hitAt(&Timeline{Tape: play(t, mixedRun), To: 210}, 70, rulerY)
	if hit.Kind != HitBuiltIn {
		t.Fatalf("kind: got %d, want the built-in table's mark", hit.Kind)
	}
	if hit.Tick != 60 {
		t.Errorf("tick: got %d, want 60", hit.Tick)
	}
	if got := hit.BuiltIn.Key.To.String(); got != "Laugh" {
		t.Errorf("the lookup: got one for %s, want Laugh", got)
	}
}

func TestTheRulerMarksAFailureWithoutItsLane(t *testing.T) {
	run := play(t, "2 expect run_rate 1\n7 end")
	timeline := &Timeline{Tape: run, To: 210, Failure: &run.Results[0], Omitted: ExtraChecks}
	c := charted(timeline, hitWidth, hitHeight, queueLane)
	if c.heights[checksLane] > 0 || c.Offered != ExtraChecks {
		t.Errorf("the checks are %v pixels high and the lanes %b are offered, want only an offer", c.heights[checksLane], c.Offered)
	}
	if hit := timeline.HitAt(&Picture{Width: hitWidth, Height: hitHeight}, c.x(60), RulerHeight/2); hit.Result != run.Results[0] {
		t.Errorf("the ruler has %+v, want the failure", hit.Result)
	}
}

func TestAMissedLegShowsAmongThousands(t *testing.T) {
	timeline := &Timeline{Tape: play(t, "700 end"), To: 21_000, Client: &Client{}}
	for from := range sim.Tick(7000) {
		timeline.Client.Legs = append(timeline.Client.Legs, Leg{From: 3 * from, To: 3*from + 3})
	}
	missed := &timeline.Client.Legs[3333]
	missed.Fit = Missed
	if hit := hitAt(timeline, 100, level{legsLane, 0.5}); hit.Kind != HitLeg || hit.Leg != *missed {
		t.Errorf("the lane has %+v there, want %+v", hit.Leg, *missed)
	}
	if hit := hitAt(timeline, 50, level{legsLane, 0.5}); hit.Kind != HitLeg || hit.Leg.Fit != Followed {
		t.Errorf("the lane has %+v elsewhere, want a followed leg", hit)
	}
}

func TestAPlotShowsHeightsBelowTheStart(t *testing.T) {
	downhill := tape.Series{{Tick: 0, Value: 0}, {Tick: 1, Value: -5}, {Tick: 2, Value: -10}}
	c := charted(&Timeline{Tape: play(t, "7 end"), To: 210}, hitWidth, hitHeight, forwardLane)
	c.Reset(hitWidth, hitHeight)
	c.plot(downhill, c.widened(valueRange{high: 2}, downhill), stroke(Launch, 1))
	start, middle, end := c.numbers[1], c.numbers[3], c.numbers[5]
	if start < c.top || middle <= start || end <= middle || end > c.bottom {
		t.Errorf("the line is at %v, %v and %v, want it to fall between %v and %v", start, middle, end, c.top, c.bottom)
	}
}
