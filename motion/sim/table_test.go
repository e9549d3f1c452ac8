package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// worldAt plays a scenario whose lines are separated by semicolons.
func worldAt(t *testing.T, source string, tick sim.Tick) *sim.World {
	t.Helper()
	s := testkit.Scenario(t, strings.ReplaceAll(source, "; ", "\n"))
	return sim.NewPlayer(s.Script, nil).Seek(tick)
}

func TestAGapIsNeverGivenAsTheGamesAnswer(t *testing.T) {
	const works, gameRefuses, gap = "works", "0x43", motion.NotModelled
	cases := []struct{ stance, before, last, want string }{
		{"NonCombat", "", "do Laugh", works},
		{"NonCombat", "", "do SwordCombat", works},
		{"NonCombat", "", "do ChestBeat", gameRefuses},
		{"NonCombat; set table 0x09000008", "", "do ChestBeat", gap},
		{"NonCombat", "", "server MagicBlast", gameRefuses},
		{"NonCombat", "", "server MagicPowerUp03", gameRefuses},
		{"NonCombat", "", "do BowNoAmmo", gap},
		{"NonCombat", "", "do 0x10000999", gameRefuses},
		{"Magic", "", "server Wave", gameRefuses},
		{"Magic", "", "server MagicSelfHeart", works},
		{"AtlatlCombat", "", "server AimLevel", gap},
		{"AtlatlCombat", "", "do Reload", gap},
		{"CrossbowCombat", "", "server AimLevel", works},
		{"HandCombat", "", "server AttackHigh4", gap},
		{"SwordCombat", "", "server DoubleThrustMed", gap},
		{"SwordShieldCombat", "", "server TripleSlashLow", gap},
		{"TwoHandedSwordCombat", "", "server BackhandMed", gap},
		{"DualWieldCombat", "down forward", "server OffhandKick", gap},
		{"Magic", "", "server BackhandMed", gameRefuses},
		{"CrossbowCombat", "", "do SlashHigh", gap},
		{"BowCombat", "", "server BackhandHigh", gap},
		{"HandCombat", "", "do ChestBeat", gap},
		{"BowCombat", "", "server TwitchSubstate1", gap},
		{"SwordCombat", "down turn-right", "server SlashHigh as-forward", gap},
		{"SwordCombat", "", "do 0x10000999", gameRefuses},
		{"Magic", "", "do ChestBeat", gameRefuses},
		{"Magic", "down forward", "server Wave as-forward", gap},
		{"Magic; set run-by-default off", "down forward", "server Wave as-forward", gameRefuses},
		{"NonCombat", "down forward", "server Wave as-forward", works},
		{"NonCombat", "down forward", "server ChestBeat as-forward", gap},
		{"NonCombat", "down turn-right", "server Wave as-forward", gameRefuses},
		{"BowCombat", "", "server AimLevel", works},
		{"BowCombat", "", "server AimHigh15", gap},
		{"SwordCombat", "", "do SlashHigh", works},
		{"SwordCombat", "down forward", "do SlashHigh", works},
		{"SwordCombat", "", "do Twitch1", gap},
		{"SwordCombat", "down backward", "do ChestBeat", gap},
		{"SwordCombat", "", "server LifestoneRecall", gap},
	}
	for _, c := range cases {
		source := fmt.Sprintf("set stance %s; 1 %s", c.stance, c.last)
		if c.before != "" {
			source += "; 0 " + c.before
		}
		got := works
		for _, refusal := range worldAt(t, source, sim.Second).Frame().Refusals {
			got = refusal.Label()
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", source, got, c.want)
		}
	}
}

func TestAGapIsNamedInTheFrameAndAllUpTheCallTree(t *testing.T) {
	s := testkit.Scenario(t, "set stance AtlatlCombat\n0 do AimLevel")
	player := sim.NewPlayer(s.Script, nil)
	checkEqual(t, "the refusals", testkit.JSON(t, player.Seek(0).Frame().Refusals),
		`[{"call":"DoMotion","code":"0x43","not_modelled":true}]`)

	tree := testkit.JSON(t, player.Explain(0, sim.Mover))
	if strings.Contains(tree, `"result":"0x43"`) || !strings.Contains(tree, "opening the game file") {
		t.Errorf("the call tree is %s", tree)
	}
}

func TestANodeSaysHowItsLengthIsKnown(t *testing.T) {
	cases := map[string]string{
		"0 down forward":                                  sim.BasisFitted,
		"0 do Laugh":                                      sim.BasisEstimated,
		"set stance Magic; 0 do MagicPowerUp03":           sim.BasisQuoted,
		"set stance Magic; 0 do CastSpell":                sim.BasisFitted, // the weaker of its two clips
		"table link NonCombat Ready Wave 9@30; 0 do Wave": sim.BasisGameFile,
	}
	for source, want := range cases {
		checkEqual(t, source, worldAt(t, source, 0).Detail(sim.Mover).Nodes[0].Basis, want)
	}
}

func TestUnevenRootMotionIsPlayedFrameByFrame(t *testing.T) {
	// Four frames, each of which moves on and then turns right by a quarter.
	const steps = "/0,1,1.5707964/0,2,1.5707964/0,4,1.5707964/0,8,1.5707964"
	cases := []struct {
		rate string
		tick sim.Tick
		want string
	}{
		{"30", 1, "0.00 1.00 90"},
		{"30", 2, "2.00 1.00 180"},
		{"30", 3, "2.00 -3.00 270"},
		{"30", 9, "2.00 -3.00 270"}, // played forward, a clip never applies its last frame
		{"120", 1, "2.00 -3.00 270"},
		{"-30", 1, "8.00 0.00 270"}, // backward, it turns first and then steps back
		{"-30", 9, "6.00 3.00 0"},
	}
	for _, c := range cases {
		const unleashed = "set lag 1000; " // no echo arrives in time to slow these long steps
		f := worldAt(t, unleashed+"table link NonCombat Ready Wave 4@"+c.rate+steps+"; 0 do Wave", c.tick).Frame()
		heading := int(f.Heading+0.5) % 360
		got := strings.ReplaceAll(fmt.Sprintf("%.2f %.2f %d", f.Position[0], f.Position[1], heading), "-0.00", "0.00")
		checkEqual(t, fmt.Sprintf("at rate %s, the pose at tick %d", c.rate, c.tick), got, c.want)
	}
}

func TestAStylesOwnModifierComesFirst(t *testing.T) {
	const own = "table modifier Magic SideStepRight forward 1; set run-by-default off; 0 down forward; 0 down strafe-right"
	inMagic := worldAt(t, own+"; set stance Magic", 60).Frame().GroundVelocity
	checkEqual(t, "the velocity in Magic", fmt.Sprintf("%.3f", inMagic), "[0.000 2.448 0.000]")
	atPeace := worldAt(t, own, 60).Frame().GroundVelocity
	checkEqual(t, "the velocity in NonCombat", fmt.Sprintf("%.3f", atPeace), "[1.560 2.602 0.000]")
}

func TestModifiersThatTakeEachOthersPlaceComeToAnEnd(t *testing.T) {
	const endless = "table cycle NonCombat TurnRight,SideStepRight 1@30; 0 down turn-right; 0 down strafe-right; 1 halt"
	w := worldAt(t, endless, 5*sim.Second)
	checkEqual(t, "resting", w.Resting(), true)
}
