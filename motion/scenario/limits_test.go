package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

const fastClip = "set run-rate 20\ntable cycle NonCombat RunForward 1@1000/0,0.001,0.1\n0 do WalkForward 20\n"

// repeatEvent gives an event so many times, at a steady number a second.
func repeatEvent(event string, count, perSecond int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, "%.3f %s\n", float64(i)/float64(perSecond), event)
	}
	return lines.String()
}

func TestWhatCostsTooMuchIsRefusedByName(t *testing.T) {
	const watched = "set observer on\nset relay ace\nset server-copy whole-state\n"
	eats := strings.Repeat("Eat,", 99) + "Eat"
	fastClipLink := "#s=2.AABlAAAAACtOLVEoKs3TLUosSVUwMuAqSUzKSVVIrkwGkn75ec75uUmJJQpBpXlu-UXliUUpCoYOhgYGBvoGOgZ6Bga" +
		"GQNKQy0AhJV8hPDEnG6YGaI6hiYmBgUJqXgoXANPCKQg"

	for _, c := range []struct{ name, source, want string }{
		{"a fast clip", fastClip + "14400 end", "limit of 20000000 frames of animation"},
		{"a fast clip with no end", fastClip + "14400 halt", "limit of 20000000 frames of animation"},
		{"its link", fastClipLink, "limit of 20000000 frames of animation"},
		{"a long queue", repeatEvent("server Wave 0", 60_000, 900), "limit of 100000 motions waiting"},
		{"many motions", watched + repeatEvent("tap forward", 100_000, 30), "limit of 1000000 motions"},
		{"a tick of orders", strings.Repeat("2 server move-to 3 4\n", 10_001), "from 2.000 s"},
		{"a burst", repeatEvent("halt", 11_000, 1100), "limit of 10000 events within 10 seconds"},
		{"a long line", "0 halt\nrules retail" + strings.Repeat(" +turn-half-pi", 20_000), "limit of 256 kB"},
		{"entries given again", strings.Repeat("table link Magic "+eats+" "+eats+" 1@1\n", 6), "limit of 50000 entries"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := scenario.Open(c.source)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got the error %v, want %q", err, c.want)
			}
		})
	}
}

func TestNoLinkIsGivenForARunThatIsTooHeavy(t *testing.T) {
	_, err := scenario.Options{}.Link(testkit.Scenario(t, fastClip+"14400 end"), base, 0)
	if err == nil || !strings.Contains(err.Error(), "too heavy") {
		t.Errorf("got the error %v", err)
	}
}

func TestAFullBurstOpensAndKeepsItsQueue(t *testing.T) {
	opened, err := scenario.Open("0 do Wave 0\n" + strings.Repeat("0 tap strafe-right\n", 9999) + "3600 end")
	if err != nil {
		t.Fatal(err)
	}
	queue := sim.NewPlayer(opened.Script, nil).Seek(opened.End).Frame().PendingMotions
	if want := 1 + 2*9999; len(queue) != want {
		t.Errorf("%d nodes are queued, want %d", len(queue), want)
	}
}

func TestNotesCommentsAndLinksMayBeLongerThanALine(t *testing.T) {
	var note strings.Builder
	for i := range 150_000 {
		fmt.Fprintf(&note, "%x", i*i)
	}
	s := testkit.Scenario(t, "note "+note.String()+"\n1 end # "+note.String())
	link := s.Link(base, 0)
	if len(link) < 300_000 {
		t.Fatalf("the link has only %d characters", len(link))
	}
	opened, err := scenario.Open(link)
	if err != nil || opened.Note != note.String() {
		t.Errorf("the note is not read whole: %v", err)
	}
}
