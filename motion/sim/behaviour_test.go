package sim_test

import (
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
)

// Each case is a scenario that checks itself.
var behaviours = []struct {
	name  string
	lines []string
}{
	{"a release of what is not held does nothing", []string{
		"0 up forward",
		"0 expect sent.count 0",
		"1 down forward",
		"2 down forward",
		"2 expect sent.count 0",
	}},
	{"a full stop unlists the keys", []string{
		"0 down forward",
		"1 halt",
		"2 up forward",
		"2 expect sent.count 0",
		"3 down forward",
		"3 expect interp.forward RunForward",
	}},
	{"an emote sends two messages", []string{
		"0 do Wave",
		"0 expect sent.count 2",
		"0 expect raw.actions.0.stamp 1",
		"1 do Wave",
		"1 expect raw.actions.1.stamp 2",
	}},
	{"a posture outlasts a release", []string{
		"0 down forward",
		"1 do Crouch",
		"2 up forward",
		"2 expect interp.forward Crouch",
		"3 down forward",
		"3 expect interp.forward RunForward",
	}},
	{"stopping an idle axis is no refusal", []string{
		"0 down forward",
		"1 tap stop",
		"2 up forward",
		"2 expect refusals.count 0",
	}},
	{"an emote needs a clip, and the ground", []string{
		"0 do ChestBeat",
		"0 expect refusals.0.code 0x43",
		"1 tap jump",
		"1.1 do Wave",
		"1.1 expect refusals.0.code 0x24",
	}},
	{"blur spares autorun", []string{
		"0 tap autorun",
		"0 down turn-left",
		"0 down jump",
		"0 down shift",
		"1 blur",
		"1 expect autorun true",
		"1 expect interp.turn none",
		"1 expect jump_charge 0",
		"1 expect raw.hold_key Run",
	}},
	{"run-by-default flips the hold key", []string{
		"0 down forward",
		"1 set run-by-default off",
		"1 expect interp.forward WalkForward",
		"2 down shift",
		"2 expect interp.forward RunForward",
	}},
	{"hold-sidestep turns a turn into a strafe", []string{
		"0 do HoldSidestep",
		"1 down turn-left",
		"1 expect raw.sidestep SideStepLeft",
		"1 expect raw.turn none",
		"2 up turn-left",
		"2 expect raw.sidestep none",
	}},
	{"a full bar waits", []string{
		"0 down jump",
		"0.5 expect jump_charge 0.5",
		"3 expect jump_charge 1",
		"3 expect grounded true",
		"4 cancel-jump",
		"5 up jump",
		"5 expect grounded true",
	}},
	{"jumps spend stamina", []string{
		"set stamina 8",
		"0 down jump",
		"1 up jump",
		"1 expect stamina 2",
		"4 tap jump",
		"4 expect stamina 0",
		"4 expect run_rate 1",
		"6 tap jump",
		"6 expect grounded false",
	}},
	{"a held key takes control back", []string{
		"0 down forward",
		"1 server Wave",
		"1 expect interp.forward Ready",
		"3 expect interp.forward Ready",
		"3.5 expect interp.forward RunForward",
	}},
	{"the server ends autorun and a charge", []string{
		"0 tap autorun",
		"0 down jump",
		"0.5 server Ready",
		"0.5 expect autorun false",
		"0.5 expect jump_charge 0",
	}},
	{"a release under the server sends nothing", []string{
		"0 down forward",
		"1 server Wave",
		"1.5 up forward",
		"1.5 expect sent.count 0",
		"5 expect interp.forward Ready",
	}},
	{"the dead stay down", []string{
		"0 server Dead",
		"1 down forward",
		"1 tap jump",
		"1 halt",
		"2 down backward",
		"3 expect interp.forward Dead",
		"3 expect position.y 0",
		"4 server Ready",
		"5 expect interp.forward Ready",
	}},
	{"a refused order is reported", []string{
		"0 server MagicPowerUp01",
		"0 expect refusals.0.code 0x43",
	}},
	{"a teleport keeps the keys", []string{
		"0 down forward",
		"1 tap jump",
		"1.1 teleport 5 -7",
		"1.1 expect grounded true",
		"1.1 expect physics_velocity.length 0",
		"1.1 expect position.y -7",
		"1.1 expect interp.forward RunForward",
	}},
	{"a teleport ends autorun", []string{
		"0 tap autorun",
		"1 teleport 0 0",
		"1 expect autorun false",
		"1 expect interp.forward Ready",
	}},
	{"leaving the world empties the queues", []string{
		"0 do Wave",
		"0.5 exit-world",
		"0.5 expect pending_motions.count 0",
		"0.5 expect raw.actions.count 0",
		"1 down forward",
		"2 expect position.y 0",
		"2 enter-world",
		"3 expect position.y 9.5 within 0.2",
	}},
	{"turning in the air bends no path", []string{
		"0 down forward",
		"1 tap jump",
		"1 down turn-right",
		"1.4 expect heading 51 within 4",
		"1.4 expect position.x 0",
	}},
	{"a wall stops a runner", []string{
		"set terrain platforms",
		"0 teleport 10 0",
		"0 down forward",
		"3 expect position.y 4 within 0.4",
		"3 expect position.z 0",
	}},
	{"a jump reaches the platform", []string{
		"set terrain platforms",
		"0 teleport 10 -1",
		"0 down jump",
		"0.1 down forward",
		"1 up jump",
		"1.1 up forward",
		"5 expect position.z 2",
		"5 expect grounded true",
	}},
	{"a remote runs on my_run_rate", []string{
		"set observer on",
		"0 expect observer.run_rate 1",
		"1 down forward",
		"1 expect observer.run_rate 2.375",
	}},
	{"lag delays the remote", []string{
		"set observer on",
		"set lag 500",
		"1 down forward",
		"1.467 expect observer.interp.forward Ready",
		"1.5 expect observer.interp.forward RunForward",
	}},
	{"ACE's relay ignores autorun's own hold key", []string{
		"set observer on",
		"set relay ace",
		"set run-by-default off",
		"1 tap autorun",
		"1 expect observer.interp.forward WalkForward",
		"1 expect interp.forward RunForward",
	}},
	{"retail's relay heeds it", []string{
		"set observer on",
		"set run-by-default off",
		"1 tap autorun",
		"1 expect observer.interp.forward RunForward",
	}},
	{"a remote waves once, after a cast too", []string{
		"set observer on",
		"set stance Magic",
		"0 server MagicPowerUp01",
		"1 do NonCombat",
		"2 do Wave",
		"2.5 tap turn-left",
		"2.5 expect observer.interp.actions.count 1",
	}},
	{"a remote is teleported at once", []string{
		"set observer on",
		"1 teleport 500 -300",
		"1 expect observer.position.x 500 within 0.001",
	}},
	{"a new cell is reported at once", []string{
		"0 down forward",
		"1.033 expect sent.0.kind AutonomousPosition",
		"1.2 expect sent.count 0",
		"1.333 expect position.y 12.1 within 0.1",
		"1.333 expect sent.count 1",
	}},
	{"the first message, byte for byte", []string{
		"0 down forward",
		"0 expect sent.0.hex b1f70000010000001cf600000500000002000000050000450100b4a9" +
			"0000404100004041000000000000803f000000000000000000000000010001000100010001000000",
	}},
}

func TestBehaviours(t *testing.T) {
	for _, c := range behaviours {
		t.Run(c.name, func(t *testing.T) {
			results := testkit.Scenario(t, strings.Join(c.lines, "\n")).Check()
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
