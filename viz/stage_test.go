package viz

import (
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/sim"
)

// In slideRun the player slides while the server's copy spins.
const slideRun = `set server-copy whole-state
set observer on
set relay ace
0.2 down strafe-right
0.6 down turn-left
1 down forward
1.4 down backward
4 end`

// heldRuns are each held back, in their own way, at their end.
var heldRuns = []struct{ events, text string }{
	{"set terrain platforms\n0 teleport 0 16\n0.2 down forward\n2 end", "held at a ledge (edge-slide is on)"},
	{"set terrain platforms\n0 place 2 8 90\n0 down forward\n2 end", "blocked by a wall"},
	{"set run-skill 800\n0 teleport 0 -11.5\n0 down forward\n0.9 end", "slowed by the leash"},
}

func drawn(scene *Scene, width, height float64) *Picture {
	p := &Picture{Width: width, Height: height}
	scene.Draw(p)
	return p
}

func hasText(p *Picture, start string) bool {
	return slices.ContainsFunc(p.shapes, func(s shape) bool { return strings.HasPrefix(s.text, start) })
}

func TestGoldenServerCopy(t *testing.T) {
	run := play(t, slideRun)
	var pictures []*Picture
	for _, tick := range []sim.Tick{0, 58, 80} {
		pictures = append(pictures, drawn(SceneAt(run, tick), 620, 440))
	}
	checkGolden(t, "server.svg", svgDocument("Three views of one player", "", pictures...))
}

func TestGoldenHeld(t *testing.T) {
	var pictures []*Picture
	for _, held := range heldRuns {
		run := play(t, held.events)
		pictures = append(pictures, drawn(SceneAt(run, run.End), 620, 440))
	}
	checkGolden(t, "held.svg", svgDocument("A ledge, a wall and the leash", "", pictures...))
}

func TestTheSmallestStageSaysWhatHoldsTheBody(t *testing.T) {
	for _, held := range heldRuns {
		run := play(t, held.events)
		if !hasText(drawn(SceneAt(run, run.End), 320, 250), held.text) {
			t.Errorf("the stage lacks %q", held.text)
		}
		if hasText(drawn(SceneAt(run, 8), 320, 250), held.text) {
			t.Errorf("the stage says %q while the body is free", held.text)
		}
	}
}

func TestFiguresThatOverlapAreAllNamed(t *testing.T) {
	run := play(t, slideRun)
	for tick := range run.End {
		scene := SceneAt(run, tick)
		scene.Others = append(scene.Others, FigureAt(run, sim.Mover, tick, Ghost, "ghost"))
		p := drawn(scene, 320, 250)
		for _, other := range scene.Others {
			if !hasText(p, other.Label) {
				t.Fatalf("tick %d: %s has no name tag", tick, other.Label)
			}
		}
	}
}

func TestADrawingOfTheServersCopySaysWhereItComesFrom(t *testing.T) {
	const caveat = "ACE itself was not run"
	if !strings.Contains(SVG(play(t, slideRun), nil, 58), caveat) {
		t.Errorf("a drawing with the server's copy does not say %q", caveat)
	}
	if strings.Contains(SVG(play(t, "0 down forward\n2 end"), nil, 58), caveat) {
		t.Errorf("a drawing without the server's copy says %q", caveat)
	}
}
