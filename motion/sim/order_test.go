package sim_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// fromLines reads a scenario that is given line by line.
func fromLines(t *testing.T, lines ...string) *scenario.Scenario {
	t.Helper()
	return testkit.Scenario(t, strings.Join(lines, "\n"))
}

// everyActor has the settings for all three views of the mover.
const everyActor = "set observer on\nset server-copy key-edge"

func TestOrdersTravelAsUpdateMotions(t *testing.T) {
	const noLimit = 3.4028234663852886e38
	move := func(flags uint32) wire.MoveTo {
		return wire.MoveTo{
			Flags: flags, DistanceToObject: 0.6, FailDistance: noLimit, WalkRunThreshold: 15, Speed: 1, RunRate: 2,
		}
	}
	cases := []struct {
		relay, line string
		kind        wire.MotionType
		want        wire.MoveTo
	}{
		{"retail", "move-to far", wire.MoveToObject, move(0x1EE0F)},
		{"retail", "move-to far use", wire.MoveToObject, move(0x41EE4F)},
		{"ace", "move-to near use", wire.MoveToObject, move(0x1EE0F)},
		{"ace", "move-to far use", wire.MoveToObject, move(0x1EE1F)},
		{"retail", "move-to 1 2 use -use-final-heading +can-charge", wire.MoveToPosition, move(0x41EE1F)},
		{"retail", "move-to far charge", wire.MoveToObject, wire.MoveTo{
			Flags: 0x41EFF0, DistanceToObject: 0.5, MinDistance: 0.1, FailDistance: 15,
			WalkRunThreshold: 15, Speed: 1.5, RunRate: 2,
		}},
		{"ace", "move-to far charge", wire.MoveToObject, wire.MoveTo{
			Flags: 0x1EFFF, DistanceToObject: 0.6, FailDistance: 15, WalkRunThreshold: 1, Speed: 1.5, RunRate: 2,
		}},
		{"ace", "move-to far charge flags 0x3 distance 1 min 2 fail 3 speed 4 threshold 5 heading 6",
			wire.MoveToObject, wire.MoveTo{
				Flags: 3, DistanceToObject: 1, MinDistance: 2, FailDistance: 3,
				Speed: 4, WalkRunThreshold: 5, DesiredHeading: 6, RunRate: 2,
			}},
		{"retail", "turn-to far", wire.TurnToObject, wire.MoveTo{Flags: 0x1EE0F, Speed: 1, Heading: 90}},
		{"retail", "turn-to -90", wire.TurnToHeading, wire.MoveTo{Flags: 0x1EE0F, Speed: 1, DesiredHeading: 270}},
	}
	for _, c := range cases {
		t.Run(c.relay+" "+c.line, func(t *testing.T) {
			s := fromLines(t, "set observer on", "set lag 0", "set run-rate 2", "set relay "+c.relay,
				"target near 7.4 0", "target far 7.5 0", "0 server "+c.line)
			frame := sim.NewPlayer(s.Script, nil).Seek(0).Frame()

			var got wire.Message
			if err := got.Decode(frame.Observer.Received[0].Bytes); err != nil {
				t.Fatal(err)
			}
			checkEqual(t, "the type", got.Type, c.kind)
			checkEqual(t, "autonomous", got.Autonomous, false)
			checkEqual(t, "the parameters", got.MoveTo, c.want)
			checkEqual(t, "the observer's order", frame.Observer.MoveTo.Type, int(c.kind))
			checkEqual(t, "messages from the mover", len(frame.Sent), 0)
		})
	}
}

func TestOrderDetail(t *testing.T) {
	s := fromLines(t, "set run-rate 1.5", "target drudge 6 8", "0 server move-to drudge charge")
	player := sim.NewPlayer(s.Script, nil)

	want := sim.OrderDetail{
		Target:       "drudge",
		HasGoal:      true,
		Goal:         mgl32.Vec3{6, 8, 0},
		Reach:        0.5 + 2*sim.HumanRadius,
		FailDistance: 15,
		Flags:        0x41EFF0,
	}
	checkEqual(t, "in the first turn", player.Seek(0).Order(sim.Mover), want)
	want.HoldKey = motion.KeyRun
	checkEqual(t, "in the move", player.Seek(20).Order(sim.Mover), want)
	want.WaitsForQueue = true
	checkEqual(t, "before the last turn", player.Seek(40).Order(sim.Mover), want)
	checkEqual(t, "in the stick", player.Seek(62).Order(sim.Mover), sim.OrderDetail{StickSeconds: 0.5})
	checkEqual(t, "afterwards", player.Seek(80).Order(sim.Mover), sim.OrderDetail{})

	s = fromLines(t, "0 tap jump", "0.1 server turn-to 90")
	inAir := sim.NewPlayer(s.Script, nil).Seek(4).Order(sim.Mover)
	checkEqual(t, "waits for the floor", inAir.WaitsForFloor, true)
	checkEqual(t, "a turn to a heading has a goal", inAir.HasGoal, false)
}

func TestAnOrderAStickAndAMovingTargetAreNotRest(t *testing.T) {
	for _, line := range []string{"server turn-to 90 speed 0", "server Ready sticky it", "target it moves 1 0"} {
		t.Run(line, func(t *testing.T) {
			s := fromLines(t, "target it 0 1.658", "0 "+line)
			checkEqual(t, "resting", sim.NewPlayer(s.Script, nil).Seek(20).Resting(), false)
		})
	}

	s := fromLines(t, "target it 0 1.658", "0 server Ready sticky it")
	checkEqual(t, "resting after the stick", sim.NewPlayer(s.Script, nil).Seek(40).Resting(), true)
}

func TestNodesSayThatTheMoveToManagerPushedThem(t *testing.T) {
	s := fromLines(t, "0 server move-to 0 10", "1 down forward")
	player := sim.NewPlayer(s.Script, nil)
	checkEqual(t, "the walk's node", player.Seek(0).Detail(sim.Mover).Nodes[0].PushedBy, "MoveToManager")

	// The key cancels the order, which stops its walk, and then pushes nodes of its own.
	nodes := player.Seek(30).Detail(sim.Mover).Nodes
	checkEqual(t, "the stop's node", nodes[0].PushedBy, "MoveToManager")
	last := nodes[len(nodes)-1]
	checkEqual(t, "the key's node", last.PushedBy, "")
	checkEqual(t, "its event", last.Event, sim.DownEvent(30, sim.Forward))
}

func TestExplainShowsOnlyTheStepsInWhichAnOrderActs(t *testing.T) {
	s := fromLines(t, "set run-rate 1.5", "target drudge 6 8", "0 server move-to drudge charge")
	player := sim.NewPlayer(s.Script, nil)
	ofOrders := []string{"MoveToManager::UseTime", "adjust_offset", "StickyManager::UseTime"}

	var got []string
	for tick := range sim.Tick(100) {
		for _, call := range player.Explain(tick, sim.Mover) {
			if slices.Contains(ofOrders, call.Name) {
				got = append(got, fmt.Sprint(tick, " ", call.Name))
			}
		}
	}
	want := []string{
		"6 MoveToManager::UseTime", "35 MoveToManager::UseTime", "47 MoveToManager::UseTime",
		"48 adjust_offset", "78 StickyManager::UseTime",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the calls %q, want %q", got, want)
	}

	busy, _ := player.ExplainLatest(40, sim.Mover)
	checkEqual(t, "the last busy tick while the last turn waits", busy, 35)
}

func chase(t *testing.T) *scenario.Scenario {
	t.Helper()
	return fromLines(t, everyActor, "target rabbit 3 8", "0 target rabbit moves 2 0", "0 server move-to rabbit charge",
		"3 target rabbit moves 0 -1", "6 end")
}

func TestACloneInMidOrderIsIndependent(t *testing.T) {
	s := chase(t)
	played := playByHand(s)
	for _, from := range []sim.Tick{2, 20, 50} { // in the turn, the move and the stick
		original := sim.NewPlayer(s.Script, nil).Seek(from)
		clone := original.Clone()
		if played[from].MoveTo.Type == 0 && played[from].StuckTo == sim.NoTarget {
			t.Fatalf("tick %d has neither an order nor a stick", from)
		}

		original.Apply(sim.Event{Verb: sim.TargetTeleports, Target: "rabbit", X: -9})
		original.Apply(sim.TurnToHeadingEvent(0, 200, sim.Options{}))
		for clone.Tick() < 80 {
			original.Step()
			clone.Step()
			if !reflect.DeepEqual(clone.Frame(), played[clone.Tick()]) {
				t.Fatalf("the clone from tick %d leaves the run at tick %d", from, clone.Tick())
			}
		}
	}
}

func TestSeekingAmongOrdersEqualsPlaying(t *testing.T) {
	checkSeeks(t, chase(t), 0)
	forSeeds(t, 8, 40, func(t *testing.T, seed uint64) {
		checkSeeks(t, randomplay.Orders(seed, 80), seed)
	})
}

func TestSteadyTickOfAnOrderAllocatesNothing(t *testing.T) {
	cases := map[string][]string{
		"a long walk":            {"0 server move-to 0 5000 threshold 9000"},
		"a chase":                {"target it 0 8", "0 target it moves 0 3", "0 server move-to it"},
		"a walk against a ledge": {"set terrain platforms", "0 teleport 0 19", "0 server move-to 0 40"},
	}
	for name, lines := range cases {
		t.Run(name, func(t *testing.T) {
			w := sim.NewPlayer(fromLines(t, lines...).Script, nil).Seek(100)
			checkNoAllocations(t, w, 100)
			if w.Frame().MoveTo.Type == 0 {
				t.Error("the order has ended")
			}
		})
	}

	t.Run("a stick", func(t *testing.T) {
		s := fromLines(t, "target it 0 2", "0 target it moves 1 0", "0 server Ready sticky it")
		w := sim.NewPlayer(s.Script, nil).Seek(2).Clone()
		checkNoAllocations(t, w, 10)
		checkEqual(t, "stuck to", w.Frame().StuckTo, "it")
	})
}

// checkNoAllocations plays some ticks to warm up, and then as many that must not allocate.
func checkNoAllocations(t *testing.T, w *sim.World, ticks int) {
	t.Helper()
	frame := new(sim.Frame)
	allocations := testing.AllocsPerRun(1, func() {
		for range ticks {
			w.Step()
			w.View(frame)
		}
	})
	if allocations != 0 {
		t.Errorf("%d ticks made %v allocations, want 0", ticks, allocations)
	}
}

func TestEventsAboutAnUndeclaredTargetAreIgnored(t *testing.T) {
	w := sim.NewWorld(motion.Retail, sim.Settings{})
	before := w.Frame()
	w.Apply(sim.MoveToEvent(0, "nobody", sim.Options{}))
	w.Apply(sim.TurnToEvent(0, "nobody", sim.Options{}))
	w.Apply(sim.Event{Verb: sim.TargetLeaves, Target: "nobody"})
	if after := w.Frame(); !reflect.DeepEqual(after, before) {
		t.Errorf("the frame is %+v, want %+v", after, before)
	}
}
