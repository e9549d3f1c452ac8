package randomplay_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

func TestEverythingPlaysEveryStanceAndKindOfMotion(t *testing.T) {
	played := map[motion.Command]bool{}
	kinds := map[motion.Kind]bool{}
	meetsGap := false
	for seed := range uint64(60) {
		for frame := range randomplay.Everything(seed, 150).Frames {
			meetsGap = meetsGap || compare.MeetsGap(frame)
			for _, node := range frame.PendingMotions {
				played[node.Motion] = true
				kinds[node.Motion.Kind()] = true
			}
		}
	}

	for _, stance := range table.Human().Styles() {
		if !played[stance] {
			t.Errorf("%v was never taken up", stance)
		}
	}
	for kind := motion.Stance; kind <= motion.Aiming; kind++ {
		if !kinds[kind] {
			t.Errorf("no motion of the kind %q was played", kind)
		}
	}
	if !meetsGap {
		t.Error("no gap in the table was met")
	}
}

func TestWellKnownPlayMeetsNoGap(t *testing.T) {
	for seed := range uint64(60) {
		s := randomplay.WellKnown(seed, 150)
		s.Rules = motion.ACE // it refuses less, so more reaches the table
		for frame := range s.Frames {
			if compare.MeetsGap(frame) {
				t.Fatalf("seed %d meets a gap at tick %d", seed, frame.Tick)
			}
		}
	}
}

func TestEverythingWritesEveryKindOfLine(t *testing.T) {
	var text strings.Builder
	verbs := map[sim.Verb]bool{}
	for seed := range uint64(60) {
		s := randomplay.Everything(seed, 150)
		text.WriteString(s.String())
		for _, event := range slices.Concat(s.Events, randomplay.OnSlopes(seed, 20).Events) {
			verbs[event.Verb] = true
		}
	}

	for _, verb := range sim.AllVerbs() {
		if !verbs[verb] {
			t.Errorf("no event has the verb %v", verb)
		}
	}
	for _, want := range []string{
		"\ntarget guard", " radius ", " sticky guard", " as-forward", "server-copy whole-state", "server-copy key-edge",
		"move-to guard use", "move-to 3 ", "turn-to guard", "turn-to 90", " charge",
		" flags 0x", " +move-away", " fail ",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no scenario has %q", want)
		}
	}
}
