package viz

import (
	"reflect"
	"slices"
	"testing"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

func checkAllDiffer(t *testing.T, names []string, poseNamed func(string) pose) {
	t.Helper()
	for i, a := range names {
		for _, b := range names[:i] {
			if reflect.DeepEqual(poseNamed(a), poseNamed(b)) {
				t.Errorf("%s looks like %s", a, b)
			}
		}
	}
}

func TestEachFamilyOfStanceHasItsOwnPose(t *testing.T) {
	families := []string{
		"NonCombat", "Magic", "HandCombat", "SwordCombat", "SwordShieldCombat", "TwoHandedSwordCombat",
		"DualWieldCombat", "BowCombat", "CrossbowCombat", "AtlatlCombat", "ThrownShieldCombat", "UnusedCombat",
	}
	checkAllDiffer(t, families, func(name string) pose { return guardOf(command(t, name)).stand() })
}

func TestEachKindOfMotionHasItsOwnPose(t *testing.T) {
	kinds := []string{
		"Ready", "Wave", "WaveState", "Laugh", "AkimboState", "SitState", "KneelState", "PossumState", "MagicPowerUp03",
		"MagicHeal", "SlashHigh", "BackhandHigh", "ThrustHigh", "OffhandThrustHigh", "PunchFastHigh", "AimLevel",
		"Reload", "LifestoneRecall",
	}
	checkAllDiffer(t, kinds, func(name string) pose { return poseFor(command(t, name), &twoBlades, 0.3) })
}

func TestGuardsAreOfRealStances(t *testing.T) {
	for name := range guards {
		if got := command(t, name).String(); got != name {
			t.Errorf("the guard for %s is never found, since the stance is spelt %s", name, got)
		}
	}
	for _, stance := range table.Human().Styles() {
		if guardOf(stance) == &wary {
			t.Errorf("%v has no guard of its own", stance)
		}
	}
}

// A game file's clips have no mark for a change of stance, and a link may have several.
func TestClipsOfAGameFileMoveTheFigureOneWay(t *testing.T) {
	sword := command(t, "SwordCombat")
	rest := sim.Clip{From: motion.Ready, To: motion.Ready, Rate: 30}
	seated := sim.Clip{From: motion.Sitting, To: motion.Sitting}
	sitDown := sim.Clip{From: motion.Ready, To: motion.Sitting, Rate: -30}
	standUp := sim.Clip{From: motion.Sitting, To: motion.Ready, Rate: -30}
	draw := sim.Clip{From: motion.Ready, To: sword, Rate: 30}
	sheathe := sim.Clip{From: motion.Ready, To: motion.NonCombat, Rate: -30}

	atPeace := peace.stand()
	sitting := poseFor(motion.Sitting, &peace, 0)
	tests := []struct {
		name       string
		clips      []sim.Clip
		start, end pose
	}{
		{"into a stance", []sim.Clip{draw, rest}, atPeace, oneBlade.stand()},
		{"out of a stance", []sim.Clip{sheathe, rest}, wary.stand(), atPeace},
		{"the first of two clips", []sim.Clip{sitDown, sitDown, seated}, atPeace, atPeace},
		{"the last of them", []sim.Clip{sitDown, seated}, atPeace, sitting},
		{"a link in reverse before a stance", []sim.Clip{standUp, draw, rest}, sitting, atPeace},
		{"a link played from its end", []sim.Clip{standUp, seated}, atPeace, sitting},
	}
	for _, test := range tests {
		for progress, want := range []pose{test.start, test.end} {
			got := poseOf(&sim.Detail{Style: motion.NonCombat, Clips: test.clips, Progress: float32(progress)})
			if got.hands != want.hands {
				t.Errorf("%s, at progress %d: the hands are at %v, want %v", test.name, progress, got.hands, want.hands)
			}
		}
	}
}

func TestAWindUpIsHeldBetweenItsTwoClips(t *testing.T) {
	run := play(t, "set stance Magic\n0 do MagicPowerUp03\n3 end") // it turns back at tick 30
	for tick := sim.Tick(10); tick <= 40; tick++ {
		detail := run.At(tick).Detail(sim.Mover)
		if got := poseOf(&detail).cueAlpha; got != 1 {
			t.Errorf("tick %d: the cue's alpha is %v, want 1", tick, got)
		}
	}
}

func TestAClipFromAnyMotionSaysSo(t *testing.T) {
	if got := ClipName(sim.Clip{From: table.Anything, To: motion.Magic}); got != "any→Magic" {
		t.Errorf("got %s, want any→Magic", got)
	}
}

func TestAFastCreaturesArrowsStayOnTheStage(t *testing.T) {
	run := play(t, "table cycle NonCombat RunForward 30@30/0,20\n0 down forward\n3 end")
	p := &Picture{Width: 600, Height: 400}
	SceneAt(run, 80).Draw(p)

	isArrowhead := func(s shape) bool { return s.kind == PolygonShape }
	head := p.shapes[slices.IndexFunc(p.shapes, isArrowhead)]
	if tipY := p.numbers[head.from+1]; tipY < 0 {
		t.Errorf("the tip is at y %.0f, above the stage", tipY)
	}
}
