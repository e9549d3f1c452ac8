package sim_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// checkInEveryDialect plays a scenario, whose lines are separated by semicolons, and checks its expectations.
func checkInEveryDialect(t *testing.T, parts ...string) {
	t.Helper()
	lines := strings.ReplaceAll(strings.Join(parts, "\n"), ";", "\n")
	for _, dialect := range []string{"retail", "ace", "acdream"} {
		results := testkit.Scenario(t, "rules "+dialect+"\n"+lines).Check()
		if len(results) == 0 {
			t.Fatal("the scenario expects nothing")
		}
		for _, r := range results {
			if !r.Passed {
				t.Errorf("under %s at tick %d, %s is %s, want %s", dialect, r.Tick, r.Field, r.Actual, r.Value)
			}
		}
	}
}

func playerOfLines(t *testing.T, lines string) *sim.Player {
	t.Helper()
	s := testkit.Scenario(t, strings.ReplaceAll(lines, ";", "\n"))
	return sim.NewPlayer(s.Script, nil)
}

func TestPressWhileDeadDropsEverything(t *testing.T) {
	presses := []string{
		"down forward", "down backward", "down turn-left", "down turn-right", "down strafe-left", "down strafe-right",
		"tap autorun", "tap stop", "do WalkForward", "do Crouch", "do Wave", "do Magic", "do HoldRun", "do HoldSidestep",
	}
	for _, death := range []string{"server Dead", "do Dead"} {
		for _, press := range presses {
			older := "0 down backward; 0 down turn-left; 0 down strafe-left"
			if strings.HasSuffix(press, "left") || press == "down backward" {
				older = "0 down forward; 0 down turn-right; 0 down strafe-right"
			}
			t.Run(death+", "+press, func(t *testing.T) {
				checkInEveryDialect(t, older, "0 down shift", "0.5 "+death, "2 down jump", "2.5 "+press,
					"2.5 expect sent.count 1; 2.5 expect sent.0.kind MoveToState; 2.5 expect refusals.count 0",
					"2.5 expect interp.forward Dead; 2.5 expect interp.style NonCombat; 2.5 expect raw.actions.count 0",
					"2.5 expect raw.hold_key Run; 2.5 expect jump_charge 0; 2.5 expect autorun false",
					"3 up jump; 3 expect grounded true",
					"4 server Ready",
					"9 expect interp.forward Ready; 9 expect interp.turn none; 9 expect interp.sidestep none")
			})
		}
	}
}

func TestDeath(t *testing.T) {
	cases := map[string][]string{
		"a key held throughout resumes": {
			"0 down forward; 1 server Dead; 3 expect interp.forward Dead",
			"4 server Ready; 9 expect interp.forward RunForward",
		},
		"Shift and the jump key drop nothing": {
			"0 down forward; 1 server Dead; 2 down shift; 2 expect sent.count 0; 3 down jump; 3.5 cancel-jump",
			"4 server Ready; 9 expect interp.forward WalkForward",
		},
		"a release drops only its own key": {
			"0 down forward; 0 down turn-left; 1 server Dead; 3 up turn-left; 3 do HoldRun 0; 3 expect sent.count 0",
			"4 server Ready; 9 expect interp.forward RunForward; 9 expect interp.turn none",
		},
		"a dropped key works once it is pressed again": {
			"0 server Dead; 1 down forward; 2 server Ready; 5 up forward; 5 expect sent.count 0",
			"6 down forward; 6 expect interp.forward RunForward",
		},
		"a press ends HoldSidestep": {
			"0 do HoldSidestep; 1 server Dead; 2 tap stop; 3 server Ready; 6 down turn-left; 6 expect raw.turn TurnLeft",
		},
		"a full stop drops the keys and leaves the body down": {
			"0 down forward; 1 server Dead; 3 halt; 3 expect sent.count 1; 3 expect interp.forward Dead",
			"4 server Ready; 9 expect interp.forward Ready",
		},
		"losing the keyboard sends nothing": {"0 server Dead; 1 blur; 1 expect sent.count 0"},
		"the bar fills and the release launches": {
			"0 server Dead; 2 down jump; 2 expect sent.0.kind MoveToState; 2.2 expect standing_longjump false",
			"3 expect jump_charge 1; 3.1 up jump; 3.1 expect sent.0.kind Jump; 3.5 expect grounded false",
			"8 expect grounded true; 8 expect interp.forward Dead; 8 expect position.y 0",
		},
		"the observer's copy stays down": {
			"set observer on; 0 server Dead; 1 down shift; 1 blur; 1 expect observer.interp.forward Dead",
			"2 down forward; 2 expect sent.0.kind MoveToState; 2.5 expect observer.interp.forward Dead",
			"3 server Ready; 6 expect observer.interp.forward Ready; 6 expect observer.position.y 0",
		},
	}
	for name, lines := range cases {
		t.Run(name, func(t *testing.T) { checkInEveryDialect(t, lines...) })
	}
}

func TestWhatTakesControlBack(t *testing.T) {
	cases := []struct {
		event string
		takes bool
		sent  int
	}{
		{"halt", false, 1},
		{"blur", false, 0},
		{"down shift", false, 0},
		{"down jump", false, 1},
		{"set run-by-default off", false, 0},
		{"do HoldRun 0", false, 0},
		{"do HoldSidestep 0", false, 0},
		{"do HoldRun", true, 0}, // taking control stops the body, so it is standing still
		{"do HoldSidestep", true, 0},
		{"down forward", true, 1},
		{"tap autorun", true, 1},
		{"do Wave", true, 2},
	}
	for _, c := range cases {
		t.Run(c.event, func(t *testing.T) {
			world := playerOfLines(t, "0 server RunForward; 0.5 "+c.event).Seek(sim.Second / 2)
			took := !world.Detail(sim.Mover).ServerControlled
			if took != c.takes {
				t.Errorf("took control is %t, want %t", took, c.takes)
			}
			sent := len(world.Frame().Sent)
			if sent != c.sent {
				t.Errorf("%d messages are sent, want %d", sent, c.sent)
			}
		})
	}
}

func TestFullStopUnderTheServer(t *testing.T) {
	checkInEveryDialect(t, "set observer on; 0 down turn-left; 0.1 server RunForward; 0.2 halt",
		"0.2 expect interp.forward Ready; 0.2 expect observer.interp.forward Ready",
		"3 expect interp.turn none; 3 blur; 3 expect sent.count 0")
}

func TestHoldCommands(t *testing.T) {
	cases := map[string][]string{
		"both edges of HoldRun send while moving": {
			"0 down forward",
			"0.5 do HoldRun; 0.5 expect sent.count 1; 0.5 expect interp.forward WalkForward",
			"0.8 do HoldRun 0; 0.8 expect sent.count 1; 0.8 expect interp.forward RunForward",
		},
		"HoldRun sends nothing from a standstill": {"0 do HoldRun; 0 expect raw.hold_key None; 0 expect sent.count 0"},
		"the air is no standstill":                {"0 tap jump; 0.2 do HoldRun; 0.2 expect sent.count 1"},
		"HoldRun resumes a key that waits for the server": {
			"0 down forward; 0.5 server Wave; 0.6 do HoldRun; 0.6 expect interp.forward WalkForward",
			"0.6 expect sent.count 1",
		},
		"so does HoldSidestep": {
			"0 down forward; 0.5 server Wave; 0.6 do HoldSidestep; 0.6 expect interp.forward RunForward",
			"0.6 expect sent.count 1",
		},
		"a release under the server queues nothing, and is remembered": {
			"0 do HoldSidestep; 0 down turn-left; 1 server Wave; 1.2 do HoldSidestep 0",
			"1.2 expect raw.sidestep SideStepLeft; 6 expect raw.turn TurnLeft",
		},
	}
	for name, lines := range cases {
		t.Run(name, func(t *testing.T) { checkInEveryDialect(t, lines...) })
	}
}

func TestRunOptionOverridesAHeldShift(t *testing.T) {
	cases := map[string][]string{
		"switched off": {
			"0 down shift; 0 down forward; 0.5 set run-by-default off; 0.5 expect interp.forward WalkForward",
			"0.5 expect sent.count 0; 1 up shift; 1 expect raw.hold_key None; 2 down shift; 2 expect raw.hold_key Run",
		},
		"switched on": {
			"set run-by-default off; 0 down shift; 0.5 set run-by-default on; 0.5 expect raw.hold_key Run",
			"1 down forward; 1 expect interp.forward RunForward",
		},
		"set to what it is": {"0 down shift; 1 set run-by-default on; 1 expect raw.hold_key None"},
		"until control is taken back": {
			"0 down shift; 1 set run-by-default off; 2 server Ready; 3 down forward; 3 expect raw.hold_key Run",
		},
	}
	for name, lines := range cases {
		t.Run(name, func(t *testing.T) { checkInEveryDialect(t, lines...) })
	}
}

// slideIntoWall is a running jump that lands a metre short of the platform's south wall.
const slideIntoWall = "set terrain platforms; 0 teleport 11 -11.5; 0 down forward; 1 tap jump; 1.1 up forward"

func TestHeadOnWallEndsTheSlideOfBothCopies(t *testing.T) {
	player := playerOfLines(t, "set observer on;"+slideIntoWall)
	frame := player.Seek(sim.TickAt(1.9)).Frame()
	for name, copied := range map[string]*sim.Frame{"mover": frame, "observer": frame.Observer} {
		if copied.PhysicsVelocity.Len() != 0 {
			t.Errorf("the %s's velocity is %v, want zero", name, copied.PhysicsVelocity)
		}
		if copied.Position.Y() < 3.5 || copied.Position.Y() >= 4 {
			t.Errorf("the %s is at y = %v, want just short of the wall at 4", name, copied.Position.Y())
		}
	}
}

func namesInTree(calls []*motion.Call) (names []string) {
	for _, call := range calls {
		names = append(names, call.Name)
		names = append(names, namesInTree(call.Calls)...)
	}
	return names
}

func TestCallTreeNamesTheRuleThatActed(t *testing.T) {
	cases := []struct {
		lines      string
		has, lacks string
	}{
		{"0 server Dead; 1 down forward", "MovePlayer", "key list"},
		{"0 server Dead; 1 tap autorun", "LoseKeyboardFocus", "ApplyCurrentMovement"},
		{"0 server Dead; 1 down jump", "charge_jump", "LoseKeyboardFocus"},
		{"0 server RunForward; 1 halt", "server control", "TakeControlFromServer"},
		{"0 server RunForward; 1 do HoldRun", "TakeControlFromServer", "sent"},
		{"0 down shift; 1 set run-by-default off", "RecvNotice_PlayerOptionChanged", "apply_current_movement"},
	}
	for _, c := range cases {
		t.Run(c.lines, func(t *testing.T) {
			names := namesInTree(playerOfLines(t, c.lines).Explain(sim.Second, sim.Mover))
			if !slices.Contains(names, c.has) {
				t.Errorf("the tree lacks %q: %q", c.has, names)
			}
			if slices.Contains(names, c.lacks) {
				t.Errorf("the tree has %q: %q", c.lacks, names)
			}
		})
	}
}

func TestCallTreeEndsEachPerformMovementWithItsFlush(t *testing.T) {
	for lines, want := range map[string][]string{
		"1 down forward":               {"DoMotion", "CheckForCompletedMotions"},
		"0 down forward; 1 up forward": {"StopMotion", "CheckForCompletedMotions"},
		"1 halt":                       {"StopCompletely", "CheckForCompletedMotions"},
	} {
		var got []string
		for _, call := range playerOfLines(t, lines).Explain(sim.Second, sim.Mover)[0].Calls {
			if call.Name == "PerformMovement" {
				for _, step := range call.Calls {
					got = append(got, step.Name)
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %q, PerformMovement calls %q, want %q", lines, got, want)
		}
	}
}

func TestEachActorStartsInEnterDefaultState(t *testing.T) {
	s := testkit.Scenario(t, "set observer on\nset server-copy key-edge")
	for _, role := range []sim.Role{sim.Mover, sim.Remote, sim.ServerCopy} {
		calls := s.ExplainStart(role)
		if len(calls) != 1 || calls[0].Name != "enter_default_state" {
			t.Errorf("actor %v starts with %q", role, namesInTree(calls))
		}
	}
}

func TestCallTreeNamesTheWallOnce(t *testing.T) {
	player := playerOfLines(t, slideIntoWall+"; 2 down forward")
	count := 0
	for tick := range 3 * sim.Second {
		names := namesInTree(player.Explain(tick, sim.Mover))
		if slices.Contains(names, "validate_transition") {
			count++
		}
	}
	if count != 1 {
		t.Errorf("validate_transition is named in %d ticks, want 1", count)
	}
}
