package table

import (
	"math"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion"
)

func TestHumanCyclesCanBePlayed(t *testing.T) {
	human := Human()
	if len(human.cycles) == 0 {
		t.Fatal("the table has no cycles")
	}
	for key, cycle := range human.cycles {
		if err := cycle.validateCycle(); err != nil {
			t.Errorf("cycle %v: %v", key, err)
		}
	}
	for style, rest := range human.rests {
		if human.Cycle(style, rest) == nil {
			t.Errorf("%v has no cycle for its rest, %v", style, rest)
		}
	}
}

func TestLookups(t *testing.T) {
	const unknownStyle motion.Command = 0x80000046
	human := Human()
	cases := []struct {
		name  string
		entry *Entry
		found bool
	}{
		{"a cycle", human.Cycle(magic, blast), true},
		{"a cycle of another style", human.Cycle(peace, blast), false},
		{"a link", human.Link(peace, ready, motion.Wave), true},
		{"a link from anything", human.Link(peace, Anything, magic), true},
		{"a link that only the one from anything serves", human.Link(peace, ready, magic), false},
		{"a modifier", human.Modifier(magic, turn), true},
		{"a command that is no modifier", human.Modifier(peace, walk), false},
		{"a modifier of an unknown style", human.Modifier(unknownStyle, turn), false},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if found := c.entry != nil; found != c.found {
				t.Errorf("found is %t, want %t", found, c.found)
			}
		})
	}
}

func TestWithCycleChangesOnlyItsCopy(t *testing.T) {
	clips := []Clip{ahead(10, 30, 5, Estimated)}
	changed, err := Human().WithCycle(peace, run, Entry{Clips: clips})
	if err != nil {
		t.Fatal(err)
	}
	clips[0].Frames = 99

	if got := changed.Cycle(peace, run).Clips[0]; got.Frames != 10 || got.To != run {
		t.Errorf("the new cycle has %d frames of %v, want 10 of %v", got.Frames, got.To, run)
	}
	if got := Human().Cycle(peace, run).Clips[0].Frames; got != 24 {
		t.Errorf("the built-in cycle has %d frames, want 24", got)
	}
}

func TestWithCycleRefusesWhatCannotBePlayed(t *testing.T) {
	cases := []struct {
		name  string
		style motion.Command
		cycle Entry
		want  string
	}{
		{"an unknown style", motion.Wave, loop(heldPose()), "no style Wave"},
		{"no clip", peace, Entry{}, "no clip"},
		{"no frames", peace, loop(inPlace(0, 30, Estimated)), "0 frames"},
		{"a huge rate", peace, loop(inPlace(1, 1e30, Estimated)), "between -1000 and 1000"},
		{"not a number", peace, loop(ahead(1, 30, float32(math.NaN()), Estimated)), "NaN"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, err := Human().WithCycle(c.style, run, c.cycle)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("the error is %v, want one with %q", err, c.want)
			}
		})
	}
}
