package sim_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
)

func TestPublicReports(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/reports/*.motion")
	if err != nil || len(paths) == 0 {
		t.Fatal("no reports", err)
	}
	cases := map[string]string{}
	for _, path := range paths {
		name := filepath.Base(path)
		source := string(testkit.Read(t, "testdata/reports/"+name))
		cases[name] = strings.ReplaceAll(source, ";", ",") // a note's semicolon does not end its line
	}
	checkScenarios(t, cases)
}

// everyServer has the settings for each relay, copy method and lag, with an observer.
func everyServer() (settings []string) {
	for _, relay := range []string{"retail", "ace"} {
		for _, method := range []string{"whole-state", "key-edge"} {
			for _, lag := range []int{0, 200} {
				const format = "set observer on; set relay %s; set server-copy %s; set lag %d; "
				settings = append(settings, fmt.Sprintf(format, relay, method, lag))
			}
		}
	}
	return settings
}

func TestATeleportEndsWhatEveryoneWasPlaying(t *testing.T) {
	const drained = `; 1 teleport 100 0
		1 expect pending_motions.count 0; 1 expect pending_animations.count 0
		1 expect interp.actions.count 0; 1 expect raw.actions.count 0
		1.033 expect server_copy.pending_motions.count 0; 1 expect server_copy.interp.actions.count 0
		1.233 expect observer.pending_motions.count 0; 1.2 expect observer.interp.actions.count 0
		3 expect position.y 0; 3 expect server_copy.position.y 0; 3 expect observer.position.y 0`
	cases := map[string]string{}
	for _, server := range everyServer() {
		for _, before := range []string{
			"0.5 do Wave; 0.6 do Cheer",
			"0 server LifestoneRecall",
			"set stance Magic; 0.5 server MagicPowerUp08 2; 0.9 server MagicBlast 2",
			"target chest 0 30; 0 server move-to chest use",
			"0 down jump; 0.8 up jump",
			"0 tap autorun",
			"0 down forward; 0.9 up forward",
		} {
			cases[server+before] = server + before + drained
		}
	}
	cases["a held key keeps acting"] = "0 down forward; 1 teleport 100 0; 1.1 expect ground_velocity.y 9.5"
	cases["the observer learns of it late"] = `set observer on; set lag 200; 0 server LifestoneRecall; 1 teleport 100 0
		1.167 expect observer.pending_motions.count 1; 1.233 expect observer.pending_motions.count 0`
	checkScenarios(t, cases)
}

func TestLeavingAndEnteringTheWorldReachEveryone(t *testing.T) {
	cases := map[string]string{}
	for _, server := range everyServer() {
		cases[server+"a recall"] = server + `0 server LifestoneRecall; 1 exit-world; 2 enter-world
			1 expect server_copy.pending_motions.count 0; 1.2 expect observer.pending_motions.count 0
			2.5 down forward; 3.5 expect observer.ground_velocity.y 9.5`
		cases[server+"a run"] = server + `0 down forward; 1 exit-world; 3 enter-world
			2 expect observer.ground_velocity.y 0; 2 expect server_copy.ground_velocity.y 0
			2.9 expect position.y 8.95; 2.9 expect observer.position.y 8.95; 2.9 expect server_copy.position.y 8.95
			3.5 expect observer.ground_velocity.y 9.5; 3.5 expect server_copy.ground_velocity.y 9.5`
	}
	checkScenarios(t, cases)
}

func TestTheCopyWalksToAUse(t *testing.T) {
	const near = "target chest 0 0.4; 0 server move-to chest use distance 0.1 -use-spheres -can-walk"
	cases := map[string]string{
		"under 0.5 m it may run": wholeState + near + "; 0 expect server_copy.interp.forward RunForward",
		"from 0.5 m it may not": wholeState + strings.Replace(near, "0.4", "0.5", 1) +
			"; 0 expect server_copy.interp.forward WalkForward",
		"in reach nobody moves": wholeState + `target chest 0 0.4; 0 server move-to chest use
			0 expect interp.forward Ready; 0 expect server_copy.interp.forward Ready`,
		"a charge is a run": wholeState + `target foe 0 10; 0 server move-to foe charge
			0.5 expect server_copy.interp.forward RunForward`,
	}
	for _, server := range everyServer() {
		for _, goal := range []string{"chest", "0 30"} {
			cases[server+goal] = server + "target chest 0 30; 0 server move-to " + goal + ` use
				1.5 expect interp.forward RunForward; 1.5 expect observer.interp.forward RunForward
				1.5 expect server_copy.interp.forward WalkForward`
		}
	}
	checkScenarios(t, cases)
}

func TestOnlyTheCopysFirstTurnAfterAGestureDoesNotWait(t *testing.T) {
	const turns = "; 0.4 expect server_copy.move_to.command TurnRight"
	const waits = "; 0.4 expect server_copy.move_to.command none; 0.4 expect server_copy.move_to.type 8"
	const turn = "0.3 server turn-to foe -stop-completely"
	cases := map[string]string{}
	for _, server := range everyServer() {
		for _, events := range []string{
			"0 server MagicClap; " + turn + turns + "; 0.4 expect move_to.command none",
			"0 server MagicClap; " + turn + turns + "; 0.6 expect observer.move_to.command none",
			"0 server MagicClap; 0.3 server turn-to foe" + turns,
			"0 server MagicClap; 0.3 server turn-to 90" + turns,
			"0 server MagicClap; 0.1 server turn-to foe; 0.2 server MagicHeal; " + turn + turns,
			"0 server MagicClap; 0.2 server turn-to foe -stop-completely; " + turn + waits,
			"0 server MagicClap; 0.2 server Ready; " + turn + turns,
			"0 server MagicClap; 0.2 server NonCombat; " + turn + turns,
			"0 server MagicClap; 0.1 server Ready; 0.2 server turn-to foe -stop-completely; " + turn + waits,
			"0 server MagicClap; 0.1 server Ready; 0.133 teleport 0 0; 0.2 down forward; 0.233 up forward; " + turn + waits,
			"0 server MagicPowerUp08; " + turn + waits,
		} {
			cases[server+events] = server + "set stance Magic; target foe 10 0; " + events
		}
	}
	checkScenarios(t, cases)
}

func TestTheCopysTurnWaitsAgainOnceTheCastIsOver(t *testing.T) {
	const turns, waits = "TurnRight", "none"
	cases := map[string]string{}
	for _, server := range everyServer() {
		// The way in lasts 0.56 s, and the way back 1.13 s, or half that where it takes the gesture's speed.
		for _, c := range []struct {
			between string
			turnAt  float64
			want    string
		}{
			{"0.3 server Ready", 0.4, turns},
			{"1 server Ready", 2, turns},
			{"", 30, turns},
			{"1 down forward", 1.5, turns},
			{"1 down forward", 2.3, waits},
			{"1 down forward; 1.1 up forward; 30 down forward; 31 up forward", 31.1, waits},
			{"0.5 teleport 1 1; 30 down forward; 32 up forward", 32.1, waits},
			{"1 server Ready; 3 server MagicPowerUp08", 3.1, waits},
		} {
			const format = "%sset stance Magic; target foe 20 0; 0 server MagicHeal 2; %s; " +
				"%.3f server turn-to foe; %.3f expect server_copy.move_to.command %s"
			source := fmt.Sprintf(format, server, c.between, c.turnAt, c.turnAt+0.033, c.want)
			cases[source] = source
		}
	}
	checkScenarios(t, cases)
}

// An order never enters the raw state, and that is what the MoveToState after a teleport carries.
func TestOnlyThePlayerKeepsAGestureThroughATeleport(t *testing.T) {
	checkScenarios(t, map[string]string{
		"held": wholeState + `set stance Magic; set observer on; 0.1 server MagicHeal 2; 1 teleport 5 5
			0.9 expect observer.interp.forward MagicHeal; 0.9 expect server_copy.interp.forward MagicHeal
			1 expect sent.0.kind MoveToState; 1 expect raw.forward Ready; 2 expect interp.forward MagicHeal
			2 expect observer.interp.forward Ready; 2 expect server_copy.interp.forward Ready`,
	})
}

func TestOnlyTheObserverGetsAServerLineLate(t *testing.T) {
	checkScenarios(t, map[string]string{
		"a wave": wholeState + `set observer on; set lag 300; 1 server Wave
			1 expect interp.actions.count 1; 1 expect server_copy.interp.actions.count 1
			1.267 expect observer.interp.actions.count 0; 1.3 expect observer.interp.actions.count 1`,
	})
}

// checkLength plays a server's motion at several speeds, once any motion before it is over, and times its node.
func checkLength(t *testing.T, stance, before, cmd string, seconds float64) {
	t.Helper()
	const start = 10 * sim.Second
	for _, speed := range []float64{0.5, 1, 2} {
		source := fmt.Sprintf("set stance %s; 0 server %s; 10 server %s %v", stance, before, cmd, speed)
		world := worldAt(t, source, start)
		if refusals := world.Frame().Refusals; len(refusals) > 0 {
			t.Errorf("%s: refused with %v", source, refusals)
		}
		for len(world.Frame().PendingMotions) > 0 {
			world.Step()
		}

		const tolerance = 0.05 // a tick, and the source's rounding
		got := (world.Tick() - start).Seconds()
		if math.Abs(got-seconds/speed) > tolerance {
			t.Errorf("%s: lasts %.3f s, want %.3f", source, got, seconds/speed)
		}
	}
}

func TestTheWaysBackFromGesturesLastAsReported(t *testing.T) {
	for gesture, frames := range map[string]float64{
		"SelfHead": 32, "SelfHeart": 35, "Bonus": 41, "Clap": 17, "Harm": 37, "Heal": 34, "ThrowMissile": 32,
		"RecoilMissile": 30, "Penalty": 21, "Transfer": 32, "EnchantItem": 29, "Portal": 41, "Pray": 44,
	} {
		checkLength(t, "Magic", "Magic"+gesture+" 2", "Ready", frames/30)
	}
}

func TestMotionsLastAsReported(t *testing.T) {
	for cmd, seconds := range map[string]float64{
		"EnterPKLite": 10.3, "PKArenaRecall": 18.37, "MarketplaceRecall": 18.37, "AFKState": 5.7, "UseMagicStaff": 6,
		"HouseRecall": 15.06, "LifestoneRecall": 15.06, "AllegianceHometownRecall": 15.06,
		"ReadState": 0.73, "Sanctuary": 5.9,
	} {
		checkLength(t, "NonCombat", "Ready", cmd, seconds)
	}
	checkLength(t, "NonCombat", "ReadState", "Ready", 0.73)
	checkLength(t, "CrossbowCombat", "Ready", "Reload", 23.0/84)
	checkLength(t, "CrossbowCombat", "Reload", "Ready", 1.3)
	checkLength(t, "CrossbowCombat", "Ready", "AimLevel", 2.0/30)
	checkLength(t, "CrossbowCombat", "AimLevel", "Ready", 1.0/30)
}

func TestSwingsLastAsReportedAtEveryHeight(t *testing.T) {
	const backhand = 40.0 / 30 // that of the one which was recorded
	for stance, swings := range map[string]map[string]float64{
		"SwordCombat":          {"Backhand": backhand, "DoubleSlash": 2.62, "TripleSlash": 3.18},
		"SwordShieldCombat":    {"Backhand": backhand, "Slash": 1.61, "DoubleThrust": 3.05, "TripleThrust": 4.64},
		"TwoHandedSwordCombat": {"Slash": 1.85, "DoubleSlash": 2.62, "TripleSlash": 3.18},
		"DualWieldCombat": {
			"DoubleSlash": 2.62, "TripleSlash": 3.18, "DoubleThrust": 3.05, "TripleThrust": 4.64,
			"PunchFast": 0.87, "PunchSlow": 0.87, "OffhandPunchFast": 0.87, "OffhandPunchSlow": 0.87,
			"OffhandSlash": 1.2, "OffhandDoubleSlash": 2.1, "OffhandTripleSlash": 2.67,
			"OffhandThrust": 1.2, "OffhandDoubleThrust": 2.1, "OffhandTripleThrust": 2.67,
		},
	} {
		for swing, seconds := range swings {
			for _, height := range []string{"High", "Med", "Low"} {
				checkLength(t, stance, "Ready", swing+height, seconds)
			}
		}
	}
}
