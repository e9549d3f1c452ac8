package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

const (
	watchedOnACE = "set observer on; set relay ace; "
	wholeState   = "set relay ace; set server-copy whole-state; "
	keyEdge      = "set relay ace; set server-copy key-edge; "
)

// parseLines reads a scenario whose lines are joined by semicolons.
func parseLines(t *testing.T, source string) *scenario.Scenario {
	t.Helper()
	return testkit.Scenario(t, strings.ReplaceAll(source, ";", "\n"))
}

// checkScenarios plays scenarios that check themselves, each under its name.
func checkScenarios(t *testing.T, cases map[string]string) {
	t.Helper()
	for name, source := range cases {
		t.Run(name, func(t *testing.T) {
			results := parseLines(t, source).Check()
			if len(results) == 0 {
				t.Fatal("the scenario expects nothing")
			}
			for _, r := range results {
				if !r.Passed {
					t.Errorf("at tick %d, %s is %s, want %s", r.Tick, r.Field, r.Actual, r.Value)
				}
			}
		})
	}
}

// heard returns the messages of one kind that a run's observer gets.
func heard(t *testing.T, source string, kind wire.Kind) (messages []wire.Message) {
	t.Helper()
	for frame := range parseLines(t, source).Frames {
		for _, received := range frame.Observer.Received {
			var message wire.Message
			if err := message.Decode(received.Bytes); err != nil {
				t.Fatal(err)
			}
			if message.Kind == kind {
				messages = append(messages, message)
			}
		}
	}
	return messages
}

// explained is an actor's call tree in one tick, as JSON.
func explained(t *testing.T, source string, tick sim.Tick, role sim.Role) string {
	t.Helper()
	player := sim.NewPlayer(parseLines(t, source).Script, nil)
	return testkit.JSON(t, player.Explain(tick, role))
}

func TestWhichPositionsACEsWatchersGet(t *testing.T) {
	// The stamp rises for each position that is accepted, so a gap is one that only the mover got.
	cases := []struct{ name, source, wantStamps string }{
		{
			"quick keys are throttled, and the heartbeat is not",
			"0.1 down strafe-right; 0.4 up strafe-right; 0.5 down turn-left; 0.7 up turn-left;" +
				"0.8 down forward; 1 up forward; 4 end",
			"[1 7]",
		},
		{"the throttle opens after a second", "0 tap stop; 0.967 tap stop; 1 tap stop; 2 end", "[1 3]"},
		{"one tick has one slot", "0 tap stop; 0 tap stop; 0 tap stop; 1 tap stop; 2 end", "[1 2]"},
		{"a heartbeat restarts the second", "0 down turn-left; 1.5 tap stop; 2 end", "[1 2]"},
		{"a key takes a heartbeat's slot and mark", "0 tap stop; 0.5 place 30 0 0; 0.533 tap stop; 1 end", "[1]"},
		{"a teleport goes out twice, and restarts the second", "0 teleport 5 5; 0.5 tap stop; 1 end", "[1 2]"},
		{"a leap of two landblocks is dropped", "0.5 place 400 0 0; 3 tap stop; 4 end", "[]"},
		{"a leap of one is not", "0.5 place 200 0 0; 1 end", "[1]"},
		{"a copy that has idled for 2 s drops one", "set server-copy whole-state; 3 place 30 0 0; 3.5 end", "[]"},
	}
	for _, c := range cases {
		var stamps []uint16
		for _, message := range heard(t, watchedOnACE+c.source, wire.UpdatePosition) {
			stamps = append(stamps, message.Stamps.Position)
		}
		checkEqual(t, c.name, fmt.Sprint(stamps), c.wantStamps)
	}
}

func TestACEsPositionHasItsCopysContactAndVelocity(t *testing.T) {
	// The client reports from the ground as its charge begins, but the copy has jumped by the world tick.
	position := heard(t, watchedOnACE+"0 tap jump; 0.2 end", wire.UpdatePosition)[0]
	checkEqual(t, "contact", position.Contact, false)
	checkEqual(t, "the velocity", fmt.Sprintf("%.2f", position.Velocity), "[0.00 0.00 2.62]")
}

func TestWhichActionsACEsWatchersGet(t *testing.T) {
	const shortWave = "table link NonCombat Ready Wave 15@30; "
	cases := []struct{ name, source, want string }{
		{"a repeat is dropped while it plays", "0 do Wave; 0.5 tap turn-left; 1 tap turn-left", "[Wave 2]"},
		{"and passes afterwards", "0 do Wave; 5 do Wave", "[Wave 2 Wave 3]"},
		{"the table gives the length", shortWave + "0 do Wave; 0.6 do Wave", "[Wave 2 Wave 3]"},
		{"a repeat takes the whole list with it", "0 do Wave; 0.5 do Cheer", "[Wave 2]"},
		{"only listed emotes pass", "0.1 do BowDeep; 0.2 do Salute; 0.3 do Wave", "[Wave 2]"},
		{"and only at speed 1", "0 do Wave 2", "[]"},
		{"the server's own share the counter", "0 server Cheer; 5 do Wave", "[Cheer 2 Wave 3]"},
	}
	for _, c := range cases {
		var actions []string
		for _, message := range heard(t, watchedOnACE+c.source, wire.UpdateMotion) {
			for _, action := range message.State.Actions {
				actions = append(actions, fmt.Sprint(action.Index.Command(), " ", action.Stamp))
			}
		}
		checkEqual(t, c.name, fmt.Sprint(actions), c.want)
	}
}

func TestWhenACESendsItsRunRateMessage(t *testing.T) {
	cases := map[string]int{
		"0 down forward; 1 set stamina 0":                    1,
		"0 down strafe-left; 1 set stamina 0":                1,
		"1 set stamina 0":                                    0, // no movement
		"0 down turn-left; 1 set stamina 0":                  0, // no speed differs
		"0 down shift; 0 down forward; 1 set stamina 0":      0,
		"set run-skill 800; 0 down forward; 1 set stamina 0": 0,
		"0 down forward; 1 tap jump; 1.1 set stamina 0":      0, // in the air
		"0 down forward; 1 set burden 1.5":                   0, // it waits for the next key
		"set stamina 0; 0 down forward; 1 set stamina 10":    0,
	}
	for source, want := range cases {
		orders := 0
		for _, message := range heard(t, watchedOnACE+source+"; 2 end", wire.UpdateMotion) {
			if !message.Autonomous {
				orders++
			}
		}
		checkEqual(t, source, orders, want)
	}
}

func TestACERelay(t *testing.T) {
	const turningJump = "0.1 down forward; 1 down turn-right; 1.1 down jump; 2.2 up jump;"
	checkScenarios(t, map[string]string{
		// 9.5 m/s along 116°, and then along 154°.
		"a jump leaves along the last reported heading": watchedOnACE + turningJump +
			"2.2 expect observer.physics_velocity.x 8.54 within 0.02; 2.2 expect physics_velocity.x 4.19 within 0.02",
		"a simulated copy has turned along": watchedOnACE + "set server-copy whole-state;" + turningJump +
			"2.2 expect observer.physics_velocity.x 4.19 within 0.02",
		"an unlisted emote silences the keys": watchedOnACE +
			"0 do BowDeep; 0.5 down turn-left; 0.5 expect observer.interp.turn none",
		"exhaustion slows the watcher's copy": watchedOnACE +
			"0.1 down forward; 1.5 set stamina 0; 1.5 expect observer.interp.forward_speed 1",
		"and takes control of the mover, after the lag": "set relay ace; set lag 200; 0 tap autorun; 1 set stamina 0;" +
			"1.167 expect autorun true; 1.2 expect autorun false; 1.2 expect interp.forward RunForward",
		"unless a newer order has overtaken it": "set relay ace; set lag 200; 0 tap autorun; 1 set stamina 0;" +
			"1.1 server Ready; 1.5 expect interp.forward Ready",
		"the top skill outruns exhaustion": watchedOnACE + "set run-skill 900; set stamina 0;" +
			"0 down forward; 0 expect observer.interp.forward_speed 4.5; 0 expect interp.forward_speed 1",
		"a watcher is retail under ACE's rules": "rules ace;" + watchedOnACE +
			"0.1 down forward; 1 expect observer.ground_velocity.y 9.5",
		"and under acdream's": "rules acdream; set observer on; 0 down turn-right;" +
			"0.5 expect turn_rate 135; 0.5 expect observer.turn_rate 128.9 within 0.1",
	})
}

func TestServersCopy(t *testing.T) {
	const threeKeys = "0.2 down strafe-right; 0.6 down turn-left; 1 down forward;"
	checkScenarios(t, map[string]string{
		"a caster slides while the copy is stopped for the gesture": wholeState + "set stance Magic;" + threeKeys +
			"1.4 server MagicBlast 2; 2.8 expect ground_velocity.x 2.97 within 0.02;" +
			"1.6 expect server_copy.interp.sidestep none; 1.6 expect server_copy.interp.turn none;" +
			"1.6 expect server_copy.interp.forward MagicBlast",
		"it is stopped for a wind-up": wholeState + "set stance Magic; 0 down turn-left; 0.5 server MagicPowerUp04 2;" +
			"0.5 expect server_copy.interp.turn none; 0.5 expect server_copy.interp.actions.0 MagicPowerUp04",
		"and for one that is the forward command": keyEdge + "set stance Magic; 0 down strafe-left;" +
			"0.5 server MagicPowerUp04 2 as-forward; 0.5 expect server_copy.interp.sidestep none",
		"keys held from the wind-up and let go after the release leave it at rest": wholeState + "set stance Magic;" +
			"0 request; 0.1 server MagicPowerUp04 2;" + threeKeys + "1.133 server MagicBlast 2; 1.7 server Ready;" +
			"1.9 up forward; 1.9 up strafe-right; 1.9 up turn-left;" +
			"5 expect server_copy.turn_rate 0; 5 expect server_copy.ground_velocity.length 0",
		"it is not told of a key that is let go under the server's control": wholeState + "set stance Magic;" +
			"0 server MagicBlast 2; 0.2 down turn-left; 0.6 server Ready; 0.7 up turn-left;" +
			"5 expect turn_rate 0; 5 expect server_copy.turn_rate -128.9 within 0.1",
		"the player slides while the whole-state copy spins": wholeState + threeKeys + "1.4 down backward;" +
			"2 expect ground_velocity.x 7.41 within 0.01; 2 expect turn_rate 0 within 0.01;" +
			"2 expect server_copy.ground_velocity.x 0; 2 expect server_copy.turn_rate -257.8 within 0.1",
		"the key-edge copy slides along": keyEdge + threeKeys + "1.4 down backward;" +
			"2 expect server_copy.ground_velocity.x 7.41 within 0.01; 2 expect server_copy.turn_rate 0 within 0.01",
		"a position snaps it, and its motion carries on": wholeState + "0 down forward; 0.5 place 3 0 90;" +
			"0.5 tap strafe-left; 0.5 expect server_copy.position.x 0;" +
			"0.533 expect server_copy.position.x 3.3 within 0.15; 0.533 expect server_copy.heading 90",
		"it hears at once, whatever the lag": wholeState + "set lag 1000; 0 down forward;" +
			"0 expect server_copy.interp.forward RunForward",
		"its run rate ignores burden and exhaustion": wholeState + "set burden 1.5; set stamina 0;" +
			"0 down forward; 0 expect server_copy.interp.forward_speed 2.375;" +
			"1 set run-skill 900; 1 expect server_copy.run_rate 4.5; 1 expect server_copy.interp.forward_speed 2.375",
		"it is ACE's under any rules": "rules acdream;" + wholeState + "0 tap jump;" +
			"0 expect server_copy.grounded false; 0 expect server_copy.pending_motions.count 0;" +
			"1 down turn-right; 1.5 expect server_copy.turn_rate 128.9 within 0.1",
		"a standing charge keeps only the turn": keyEdge + "0 down jump; 0.1 down forward; 0.1 down turn-left;" +
			"0.5 expect server_copy.interp.forward Ready; 0.5 expect server_copy.interp.turn TurnRight;" +
			"0.5 expect server_copy.standing_longjump false",
		"whole-state heeds an axis's own hold key": wholeState + "set run-by-default off; 0 tap autorun;" +
			"0 expect server_copy.interp.forward RunForward; 0 expect server_copy.raw.hold_key Invalid",
		"key-edge does not": keyEdge + "set run-by-default off; 0 tap autorun;" +
			"0 expect server_copy.interp.forward WalkForward",
		"key-edge ignores a change of hold key alone": keyEdge + "0 down forward; 0.5 down shift; 0.6 down turn-left;" +
			"0.6 expect server_copy.interp.forward RunForward; 0.6 expect server_copy.interp.turn_speed -1",
		"whole-state lands at a run": wholeState + "0 down forward; 0.5 tap jump;" +
			"1.5 expect server_copy.interp.forward RunForward",
		"it does not play the client's emotes": wholeState + "0 do Wave; 0.5 expect server_copy.pending_motions.count 0",
		"the server's own motion leaves its turn alone": wholeState + "0 down turn-left;" +
			"0.5 server Magic; 0.5 expect server_copy.raw.style Magic;" +
			"0.5 expect server_copy.interp.turn TurnRight; 0.5 expect interp.turn none",
		"it plays the server's actions": wholeState + "0 server Wave; 0.5 expect server_copy.interp.actions.count 1",
		"it obeys a turn-to": wholeState + "0 server turn-to 90; 0.2 expect server_copy.move_to.type 9;" +
			"2 expect server_copy.heading 90 within 0.01",
		"and any MoveToState ends that": keyEdge + "0 server turn-to 180; 0.2 down jump;" +
			"0.2 expect server_copy.move_to.type 0; 0.2 expect move_to.type 9",
		"it sticks": wholeState + "target drudge 0 3; 0 server Ready sticky drudge;" +
			"0.5 expect server_copy.stuck_to drudge; 0.5 expect server_copy.position.y 1.342 within 0.001",
		"it starts where the run does": wholeState + "0 place 500 4 90; 0 expect server_copy.position.x 500;" +
			"1 teleport -700 0; 1 expect server_copy.position.x -700",
	})
}

func TestBesideTheRetailRelayTheCopyChangesNothing(t *testing.T) {
	const play = "set observer on; set lag 100; 0 down strafe-right; 0.4 down turn-left; 0.8 down forward;" +
		"1.2 down backward; 1.8 tap jump; 4 end"
	plain := playByHand(parseLines(t, play))
	for tick, frame := range playByHand(parseLines(t, "set server-copy whole-state;"+play)) {
		if frame.ServerCopy == nil {
			t.Fatalf("tick %d has no copy", tick)
		}
		frame.ServerCopy = nil
		if testkit.JSON(t, frame) != testkit.JSON(t, plain[tick]) {
			t.Fatalf("the copy changes tick %d", tick)
		}
	}
}

func TestServersCopyHasItsOwnDetailAndCalls(t *testing.T) {
	const play = "0 do Wave; 1 down forward"
	w := worldAt(t, wholeState+"0 server Wave; 0 do Cheer", 0)
	checkEqual(t, "what pushed its first node", w.Detail(sim.ServerCopy).Nodes[0].PushedBy, "the server's own motion")
	w.Step()
	checkEqual(t, "the first node finished", w.Finished(sim.ServerCopy)[0].Motion, motion.NonCombat)

	cases := []struct {
		source string
		tick   sim.Tick
		want   string
	}{
		{wholeState + play, 30, "OnMoveToState_ServerMethod"},
		{keyEdge + play, 30, "OnMoveToState_ClientMethod"},
		{keyEdge + play, 31, "UpdatePlayerPosition"},
	}
	for _, c := range cases {
		if calls := explained(t, c.source, c.tick, sim.ServerCopy); !strings.Contains(calls, c.want) {
			t.Errorf("tick %d lacks %s: %s", c.tick, c.want, calls)
		}
	}
}
