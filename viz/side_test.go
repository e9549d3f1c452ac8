package viz

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
)

func sideView(t *testing.T, events string, tick sim.Tick) *Picture {
	t.Helper()
	run := play(t, events+"\n9 end")
	p := &Picture{Width: 170, Height: 140}
	Side(p, run, &SceneAt(run, tick).Mover)
	return p
}

// allText joins all that a picture says.
func allText(p *Picture) string {
	var texts []string
	for _, s := range p.shapes {
		if s.kind == textShape {
			texts = append(texts, s.text)
		}
	}
	return strings.Join(texts, " ")
}

// flightPath returns the points of the side view's flight, if it has one.
func flightPath(p *Picture) (xs, ys []float64) {
	for _, s := range p.shapes {
		if s.kind == lineShape && s.pen.ink == Launch {
			for point := range slices.Chunk(p.numbers[s.from:s.to], 2) {
				xs = append(xs, point[0])
				ys = append(ys, point[1])
			}
		}
	}
	return xs, ys
}

func TestTheSideViewSaysWhyAJumpWouldBeRefused(t *testing.T) {
	cases := []struct {
		events string
		tick   sim.Tick
		want   string
	}{
		{"0 do Crouch", 90, "0x48: no jump from Crouch"},
		{"0 down jump\n0.2 do Crouch", 90, "0x48: no jump from Crouch"},
		{"set stance Magic\n0 do MagicPowerUp03", 10, "0x48: MagicPowerUp03 heads the queue"},
		{"set burden 2.5", 0, "0x49: too loaded down to jump"},
	}
	for _, c := range cases {
		p := sideView(t, c.events, c.tick)
		if got := allText(p); !strings.Contains(got, "would be refused "+c.want) {
			t.Errorf("%q: got %q, want a refusal with %q", c.events, got, c.want)
		}
		if xs, _ := flightPath(p); xs != nil {
			t.Errorf("%q: a flight is drawn", c.events)
		}
	}
}

func TestTheSideViewLeavesTheRunAlone(t *testing.T) {
	const events = "set observer on\nset stamina 50\n0 down forward\n2 end"
	shown, untouched := play(t, events), play(t, events)
	for tick := range shown.End {
		Side(&Picture{Width: 170, Height: 140}, shown, &SceneAt(shown, tick).Mover)
		if !reflect.DeepEqual(shown.At(tick).Frame(), untouched.At(tick).Frame()) {
			t.Fatalf("drawing tick %d changed its frame", tick)
		}
	}
	if !reflect.DeepEqual(shown.Usage, untouched.Usage) {
		t.Error("drawing changed which clips the run has used")
	}
}

func TestTheSideViewIsAsWideAsTheJumpIsLong(t *testing.T) {
	width := func(events string) float64 {
		xs, ys := flightPath(sideView(t, events, 40))
		if len(xs) == 0 || slices.Max(ys)-slices.Min(ys) < 20 {
			t.Fatalf("%q: no flight is drawn", events)
		}
		return slices.Max(xs) - slices.Min(xs)
	}
	for _, events := range []string{"0 down shift", "0 down jump\n1 up jump"} {
		if got := width(events); got != 0 {
			t.Errorf("%q: a jump on the spot is %.1f px wide", events, got)
		}
	}
	walking, running := width("0 down shift\n0 down forward"), width("0 down forward")
	if walking <= 0 || running <= walking {
		t.Errorf("a walker's jump is %.1f px wide, and a runner's %.1f", walking, running)
	}
}
