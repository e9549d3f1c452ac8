package viz

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// orderRun has a charge and its stick, a turn that waits, a walk that a key cancels and a charge that fails.
const orderRun = `title A run with orders
set run-rate 1.5
target drudge 6 8
target friend -3 9
target far 8 -24
0 server move-to drudge charge
3 down forward
3.5 request
3.5 up forward
3.6 server turn-to friend
5.5 server move-to -2 2
6.5 tap backward
7 server move-to far charge
7.5 target friend moves -1 -1
11 end`

func TestGoldenOrders(t *testing.T) {
	run := play(t, orderRun)
	var pictures []*Picture
	for _, tick := range []sim.Tick{28, 60, 110, 190, 264} {
		scene := SceneAt(run, tick)
		scene.Chosen = "drudge"
		pictures = append(pictures, drawn(scene, 620, 440))
	}
	const title = "Charging, stuck, waiting to turn, walking to a point, and about to fail"
	checkGolden(t, "orders.svg", svgDocument(title, "", pictures...))
}

func TestGoldenOrderLane(t *testing.T) {
	timeline := Timeline{Tape: play(t, orderRun), To: 330, Playhead: 330}
	var pictures []*Picture
	for _, width := range []float64{1200, 760, 360} {
		p := &Picture{Width: width, Height: 166}
		timeline.Draw(p)
		pictures = append(pictures, p)
	}
	checkGolden(t, "order-lane.svg", svgDocument("The lane of orders, at three widths", "", pictures...))
}

func TestGoldenSVGWithTargets(t *testing.T) {
	run := play(t, orderRun+"\n0.1 target far moves 1 0\n0.2 target friend leaves")
	checkGolden(t, "targets.svg", SVG(run, nil, 20))
}

func TestTheStageSaysWhatAnOrderDoes(t *testing.T) {
	run := play(t, orderRun)
	cases := []struct {
		text         string
		shows, lacks sim.Tick
	}{
		{"reach 1.86 m", 20, 60},
		{"turn to 37°", 2, 20},
		{"stuck for 0.6 s more", 59, 85},
		{"waits for pending_motions", 110, 8}, // a move goes ahead while the queue is busy
		{"fails beyond 15 m", 264, 20},
		{"friend · 1.4 m/s", 226, 200},
	}
	for _, c := range cases {
		if !hasText(drawn(SceneAt(run, c.shows), 900, 700), c.text) {
			t.Errorf("tick %d lacks %q", c.shows, c.text)
		}
		if hasText(drawn(SceneAt(run, c.lacks), 900, 700), c.text) {
			t.Errorf("tick %d has %q", c.lacks, c.text)
		}
	}
}

func TestATargetOutOfViewIsNamedUntilTheSceneIsFitted(t *testing.T) {
	scene := SceneAt(play(t, "target guard 30 40\n1 end"), 0)
	if !hasText(drawn(scene, 600, 400), "guard · 50 m away") {
		t.Error("the edge does not give the target's distance")
	}
	scene.fit(600, 400)
	if hasText(drawn(scene, 600, 400), "guard ·") {
		t.Error("the target is still out of view")
	}
}

func TestGroundFindsWhereATargetIsDrawn(t *testing.T) {
	scene := SceneAt(play(t, "target guard 3 4\n0 place 1 -2 0\n1 end"), 0)
	place, _ := scene.Ground(600, 400, 300+2*DefaultZoom, 200-6*DefaultZoom)
	if place[0] != 3 || place[1] != 4 {
		t.Errorf("got %v, want 3 east and 4 north", place)
	}
}

func TestDraggingATargetLeavesTheRunAlone(t *testing.T) {
	run := play(t, "target guard 3 4\n1 end")
	SceneAt(run, 0).Targets[0].Position[0] = 9
	if got := SceneAt(run, 0).Targets[0].Position[0]; got != 3 {
		t.Errorf("the target is %v m east, want 3", got)
	}
}

func TestOnlyARunWithAnOrderOrAStickHasTheLane(t *testing.T) {
	cases := map[string]bool{
		"0 server Wave":          false,
		"0 server turn-to a":     true,
		"0 server Wave sticky a": true,
	}
	for event, want := range cases {
		timeline := Timeline{Tape: play(t, "target a 3 4\n"+event+"\n2 end"), To: 60}
		p := &Picture{Width: 900, Height: 166}
		timeline.Draw(p)
		if got := hasText(p, "order"); got != want {
			t.Errorf("%s: the lane shows is %t, want %t", event, got, want)
		}
	}
}

func TestHitFindsOrdersAndTheirEvents(t *testing.T) {
	cases := []struct {
		name      string
		tick      float64
		y         level
		kind      HitKind
		wantTick  sim.Tick
		isWaiting bool
	}{
		{"a move", 20, ordersY, HitOrder, 0, false},
		{"a stick", 60, ordersY, HitStick, 47, false},
		{"between two", 95, ordersY, HitNothing, 0, false},
		{"a wait", 111, ordersY, HitOrder, 108, true},
		{"the turn after it", 125, ordersY, HitOrder, 108, false},
		{"a request", 105, actionsY, HitCommand, 105, false},
		{"an order's event", 165, actionsY, HitCommand, 165, false},
	}
	timeline := &Timeline{Tape: play(t, strings.Replace(orderRun, "3.5 up forward\n", "", 1)), To: 210}
	for _, c := range cases {
		hit := hitAt(timeline, c.tick, c.y)
		if hit.Kind != c.kind || hit.Tick != c.wantTick {
			t.Errorf("%s: got kind %d from tick %d, want kind %d from %d", c.name, hit.Kind, hit.Tick, c.kind, c.wantTick)
		}
		if hit.IsWaiting != c.isWaiting {
			t.Errorf("%s: waiting is %t, want %t", c.name, hit.IsWaiting, c.isWaiting)
		}
	}
}

func TestAnyOrderIsDrawnWithFiniteNumbers(t *testing.T) {
	isBad := func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }
	for seed := range uint64(6) {
		run := tape.New(randomplay.Orders(seed, 100))
		for tick := sim.Tick(0); tick < run.End; tick += 5 {
			p := drawn(SceneAt(run, tick), 320, 250)
			timeline := Timeline{Tape: run, From: float64(tick), To: float64(tick + 100)}
			timeline.Draw(p)
			if slices.ContainsFunc(p.numbers, isBad) {
				t.Fatalf("seed %d, tick %d: a number is not finite", seed, tick)
			}
		}
	}
}
