package table_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
)

func TestFaultsAreNamed(t *testing.T) {
	cases := map[string]string{
		"cycle NonCombat WalkForward exclusive":         "it has no clip",
		"cycle NonCombat WalkForward":                   "needs 2 commands",
		"cycle NonCombat WalkForwad 1@1":                `did you mean "WalkForward"`,
		"cycle NonCombat WalkForward 0@30":              "a clip has 0 frames",
		"cycle NonCombat WalkForward 1@1e30":            "between -1000 and 1000",
		"cycle NonCombat WalkForward 1@30/NaN,0":        "NaN",
		"cycle NonCombat WalkForward 3@30/0,1/0,1":      "a clip of 3 frames has 2 steps",
		"cycle NonCombat WalkForward 3@30/1":            "is not a step",
		"cycle NonCombat WalkForward 3@30 turn":         "a drift with its number",
		"cycle NonCombat Ready none":                    "no cycle in which to rest",
		"rest NonCombat Wave":                           "not a substate",
		"default Wave":                                  "not a style",
		"lnik NonCombat Ready Wave 1@1":                 `did you mean "link"`,
		"modifier * Jump " + strings.Repeat("1@1 ", 33): "the limit is 32",
	}
	for line, want := range cases {
		_, err := table.Parse(table.HumanID, resting+line)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want one with %q", line, err, want)
		}
	}
}

func drawEntry(t *rapid.T) table.Entry {
	figure := rapid.Float32Range(-1000, 1000)
	step := rapid.Custom(func(t *rapid.T) table.Step {
		return table.Step{Right: figure.Draw(t, "right"), Forward: figure.Draw(t, "forward"), Turn: figure.Draw(t, "turn")}
	})
	entry := table.Entry{
		Drift:     table.Drift(step.Draw(t, "drift")),
		Exclusive: rapid.Bool().Draw(t, "exclusive"),
		FromRest:  rapid.Bool().Draw(t, "from rest"),
	}
	for range rapid.IntRange(0, 3).Draw(t, "clips") {
		clip := table.Clip{
			Frames: rapid.IntRange(2, 5).Draw(t, "frames"),
			Rate:   figure.Draw(t, "rate"),
			Basis:  rapid.SampledFrom([]table.Basis{table.GameFile, table.Quoted, table.Estimated}).Draw(t, "basis"),
			Stance: rapid.Bool().Draw(t, "stance"),
			Total:  table.Step{Forward: figure.Draw(t, "total")},
		}
		if rapid.Bool().Draw(t, "uneven") {
			clip.Steps = rapid.SliceOfN(step, clip.Frames, clip.Frames).Draw(t, "steps")
		}
		entry.Clips = append(entry.Clips, clip)
	}
	return entry
}

func TestLinesReadBackToTheSameEntries(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var b table.Builder
		for line := range strings.Lines(resting) {
			if err := b.ReadLine(strings.Fields(line)); err != nil {
				t.Fatal(err)
			}
		}
		key := table.LinkKey(motion.Magic, motion.Command(rapid.Uint32().Draw(t, "from")), motion.Wave)
		if err := b.Set(key, drawEntry(t)); err != nil {
			t.Fatal(err)
		}
		built, err := b.Whole(table.HumanID)
		if err != nil {
			t.Fatal(err)
		}

		read, err := table.Parse(table.HumanID, strings.Join(built.Lines(), "\n"))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(built.Find(key), read.Find(key)); diff != "" {
			t.Fatalf("-built +read:\n%s", diff)
		}
	})
}

func FuzzTable(f *testing.F) {
	f.Add(resting + "link NonCombat,Magic * Wave 2@-30/0,1/1,0,0.5 F stance turn 2\nmodifier * TurnRight none")
	f.Fuzz(func(t *testing.T, source string) {
		first, err := table.Parse(table.HumanID, source)
		if err != nil {
			return
		}
		second := parse(t, strings.Join(first.Lines(), "\n"))
		if !slices.Equal(first.Lines(), second.Lines()) {
			t.Errorf("%q reads back as %q", first.Lines(), second.Lines())
		}
	})
}

func Example() {
	start := table.Human().Link(motion.NonCombat, motion.Ready, motion.RunForward)
	fmt.Printf("%.2f s and %.2f m, %s\n", start.Seconds(), start.Travel().Forward, start.Basis())
	// Output: 0.37 s and 0.90 m, fitted
}
