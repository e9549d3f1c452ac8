package sim_test

import (
	"math"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

// checkExpects plays a scenario and checks its own expectations.
func checkExpects(t *testing.T, source string) {
	t.Helper()
	s := testkit.Scenario(t, source)
	player := sim.NewPlayer(s.Script, nil)
	for _, expect := range s.Expects {
		result := expect.Check(player.Seek(expect.Tick).Frame())
		if !result.Passed {
			t.Errorf("at tick %d, %q has %s", expect.Tick, expect, result.Actual)
		}
	}
}

// ticksThatSend lists the tick of each message of a kind.
func ticksThatSend(t *testing.T, source, kind string) (ticks []sim.Tick) {
	t.Helper()
	for frame := range testkit.Scenario(t, source).Frames {
		for _, message := range frame.Sent {
			if message.Kind == kind {
				ticks = append(ticks, frame.Tick)
			}
		}
	}
	return ticks
}

func TestSlopes(t *testing.T) {
	const runFor45Frames = "set run-rate 1\n0 down forward\n"
	for name, source := range map[string]string{
		"a recorded slanting climb": runFor45Frames + `2 place 0 0 5.941
			2 slope 0 0.9 0
			3.5 expect position.x 0.6211 within 0.001
			3.5 expect position.y 3.2971 within 0.001
			3.5 expect position.z 2.9674 within 0.001
			3.5 expect heading 5.941`,
		"downhill is as fast as level": runFor45Frames + `2 place 0 0 0
			2 slope 0 -1.1256
			3.5 expect position.y 6 within 0.001
			3.5 expect position.z -6.7536 within 0.001
			3.5 expect grounded true`,
		"a ramp keeps its height": runFor45Frames + `2 slope 0 -0.5
			3.5 slope 0 0
			5 expect position.z -3 within 0.001`,
		"a height lifts a grounded body and a target": `target post 0 10
			1 slope 0 0.5 20
			1 expect position.z 20
			1 expect targets.0.position.z 25
			2 expect grounded true`,
		"a body in the air falls to lower ground": `0 tap jump
			0.2 slope 0 0 -10
			1 expect grounded false
			3 expect position.z -10`,
		"a standing jump ends downhill": `set jump-skill 100
			0 slope 0 0.3
			0 down jump
			1 up jump
			5 expect position.y -0.75 within 0.01`,
		"nothing slips": "0 slope 0.79 0.79\n5 expect position.x 0 within 0",
	} {
		t.Run(name, func(t *testing.T) { checkExpects(t, source) })
	}
}

func TestAPositionIsSentOnANewPlaneAndNotAtEachHeight(t *testing.T) {
	const source = "set run-rate 1\n0 slope 0 0.5\n0 down forward\n0.5 slope 0 0.5\n1.5 slope 0 0.2\n2 end"
	got := testkit.JSON(t, ticksThatSend(t, source, sim.KindAutonomousPosition))
	if got != "[31,46]" {
		t.Errorf("positions are sent at ticks %s, want the heartbeat at 31 and the new plane at 46", got)
	}
}

func TestNoBodyIsEverUnderASlope(t *testing.T) {
	for seed := range uint64(testkit.Count(30, 300)) {
		s := randomplay.OnSlopes(seed, 80)
		player := sim.NewPlayer(s.Script, nil)
		for tick := range s.End {
			world := player.Seek(tick)
			frame := world.Frame()
			for _, f := range []*sim.Frame{frame, frame.Observer} {
				if f == nil {
					continue
				}
				above := float64(f.Position[2]) - world.Floor(float64(f.Position[0]), float64(f.Position[1]))
				if math.IsNaN(above) || above < -0.001 || (f.Grounded && above > 0.001) {
					t.Fatalf("seed %d, tick %d: a body is %v m above the ground", seed, tick, above)
				}
			}
		}
	}
}

// Down a steep slope it does not: each bounce is launched afresh while the key is held.
func TestALandingsSlideEndsWhileRunningOn(t *testing.T) {
	for _, slope := range []string{"0 0.1", "0 0.3", "0 1.1", "0 -0.3", "0.7 0.7"} {
		checkExpects(t, "set jump-skill 300\n0 slope "+slope+`
			0 down forward
			1 down jump
			2 up jump
			15 expect physics_velocity.y 0 within 0
			15 expect grounded true`)
	}
}

func TestTheMouse(t *testing.T) {
	for name, source := range map[string]string{
		"it turns whatever Shift does": `0 down shift
			0 mouse 0.5
			0 expect raw.turn_hold_key Run
			0 expect raw.turn_speed 0.5
			0.5 expect turn_rate 64.46 within 0.01
			1 expect heading 64.46 within 2.87 # at rest it turns by whole frames of the clip
			1 up shift
			1 mouse -1.5
			1 expect raw.turn TurnLeft
			1.5 expect turn_rate -193.37 within 0.01
			2 mouse 0
			2 expect turn_rate 0`,
		"a new speed replaces the last while running": `0 down forward
			1 mouse 0.5
			2 mouse 1
			2.5 expect turn_rate 128.92 within 0.01
			3 mouse 0
			3 expect turn_rate 0 within 0.001`,
		"a still mouse leaves a key's turn alone": "0 down turn-left\n1 mouse 0\n2 expect turn_rate -128.92 within 0.01",
		"it takes control from the server":        "0 server move-to 0 50\n1 mouse 1\n1 expect move_to.type 0\n2 expect turn_rate 128.92 within 0.01",
	} {
		t.Run(name, func(t *testing.T) { checkExpects(t, source) })
	}
}

func TestTheMouseSendsOnlyAfterOverHalfASecond(t *testing.T) {
	const source = "0 mouse 1\n0.2 mouse 0.5\n0.5 mouse 0.7\n0.533 mouse 0.8\n0.7 mouse 0\n2 mouse 0\n3 mouse 1\n4 mouse 0"
	got := testkit.JSON(t, ticksThatSend(t, source, sim.KindMoveToState))
	if got != "[0,16,90,120]" {
		t.Errorf("MoveToStates are sent at ticks %s, want 0, 16, 90 and 120", got)
	}
}
