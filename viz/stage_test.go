package viz

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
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
		pictures = append(pictures, drawn(SceneAt(run, tick), 840, 440))
	}
	overlaid := SceneAt(run, 58)
	overlaid.Overlaid = true
	pictures = append(pictures, drawn(overlaid, 840, 440), drawn(SceneAt(run, 58), 390, 220))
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
		scene.Overlaid = true
		scene.Others = append(scene.Others, FigureAt(run, sim.Mover, tick, Ghost, "ghost"))
		p := drawn(scene, 320, 250)
		for _, other := range scene.Others {
			if !hasText(p, other.Label) {
				t.Fatalf("tick %d: %s has no name tag", tick, other.Label)
			}
		}
	}
}

func TestEachViewHasItsNameItsDistanceAndThePlayer(t *testing.T) {
	scene := SceneAt(play(t, slideRun), 58)
	frame := scene.Mover.Frame
	from := func(other *sim.Frame) string { return Fixed(other.Position.Sub(frame.Position).Len(), 1) + " m " }
	names := []struct{ full, short string }{
		{"The player", "Player"}, {"The server's copy", "Server"}, {"Another player sees", "Other player"},
	}
	wants := [][]string{
		{Fixed(frame.GroundVelocity.Len(), 2)},
		{from(frame.ServerCopy), "turn -258°/s"},
		{from(frame.Observer)},
	}
	for _, layout := range stageLayouts {
		p := layout.draw(new(Picture), scene)
		if faults := collisions(p); len(faults) > 0 {
			t.Errorf("%v: %q", layout, faults)
		}
		for i, view := range viewsOf(p) {
			if !hasText(view, names[i].full) && !hasText(view, names[i].short) {
				t.Errorf("%v: view %d is not named in %q", layout, i, allText(view))
			}
			for _, want := range wants[i] {
				if !hasText(view, want) {
					t.Errorf("%v: view %d lacks %q in %q", layout, i, want, allText(view))
				}
			}
			hasPlayer := slices.ContainsFunc(view.shapes, func(s shape) bool { return s.pen.alpha == faintPlayer })
			if got := hasPlayer || hasText(view, "player"); got != (i > 0) {
				t.Errorf("%v: view %d has the player to compare with: %t", layout, i, got)
			}
		}
	}
}

func TestGroundFindsATargetInEveryView(t *testing.T) {
	scene := SceneAt(play(t, "target guard 2 0.5\n"+slideRun), 40)
	for _, layout := range stageLayouts {
		p := layout.draw(new(Picture), scene)
		var left, top float64
		found := 0
		for _, s := range p.Shapes() {
			if s.Kind == ViewShape {
				left, top = s.Numbers[0], s.Numbers[1]
			}
			if s.Kind == EllipseShape && s.Ink == Muted && Fixed(s.Alpha, 2) == "0.20" {
				found++
				place, _ := scene.Ground(p.Width, p.Height, left+s.Numbers[0], top+s.Numbers[1])
				if place.Sub(scene.Targets[0].Position.Vec2()).Len() > 0.001 {
					t.Errorf("%v: the disc of the view at %v, %v is over %v", layout, left, top, place)
				}
			}
		}
		if found != 3 {
			t.Errorf("%v: the target is in %d views", layout, found)
		}
	}
}

// labelsOf is what a stage says, but for its legend.
func labelsOf(p *Picture) string {
	var texts []string
	for _, w := range wordsIn(p) {
		if !inCorner.MatchString(w.text) {
			texts = append(texts, w.text)
		}
	}
	return strings.Join(texts, "|")
}

func TestANumberIsSaidOnce(t *testing.T) {
	cases := []struct {
		events  string
		isAsked bool
		want    string
	}{
		{"", false, ""},
		{"0 down forward", false, "9.50 m/s"},
		{"0 down forward", true, "ground and launch 9.50 m/s|launch cap"},
		{"0 down strafe-right", false, "3.56 m/s"},
		{"0 down forward\n0 down strafe-right", false, "10.20 m/s|forward 9.50|sidestep 3.70"},
		{"0 down forward\n0 down strafe-right", true, "ground 10.20 m/s|launch 9.50|forward 9.50|sidestep 3.70|launch cap"},
		{"0 down forward\n1 down jump", false, "ground and launch 9.50 m/s|launch cap"},
		{"0 down jump", false, "launch cap 9.50"},
		{"0 down jump\n0.5 down forward", false, "launch 9.50|launch cap"},
		{"0 down forward\n0.5 down jump\n1.5 up jump", false, "physics 9.90 m/s, 9.50 level|launch cap"},
		{"1 do Wave\n1.5 down forward", false, "launch 9.50|Ready→Wave"},
	}
	for _, c := range cases {
		scene := SceneAt(play(t, c.events+"\n3 end"), 60)
		scene.ShowsLaunch = c.isAsked
		if got := labelsOf(drawn(scene, 840, 490)); got != c.want {
			t.Errorf("%q, asked %t: got %q, want %q", c.events, c.isAsked, got, c.want)
		}
	}
}

func TestTheLaunchDoesNotFlashUpInPlainPlay(t *testing.T) {
	keys := []string{"forward", "backward", "strafe-left", "strafe-right", "shift"}
	for _, first := range keys {
		for _, second := range keys {
			events := fmt.Sprintf("0 down %s\n1 down %s\n2 up %[1]s\n3 up %[2]s\n4 end", first, second)
			run := play(t, events)
			for tick := range run.End {
				if said := labelsOf(drawn(SceneAt(run, tick), 840, 490)); strings.Contains(said, "launch") {
					t.Errorf("%s and then %s, tick %d: %s", first, second, tick, said)
					break
				}
			}
		}
	}
}

func TestAFailureOfAnyFieldIsMarkedInItsOwnView(t *testing.T) {
	run := play(t, "target guard 2 0.5\n"+slideRun)
	for view, prefix := range []string{"", "server_copy.", "observer."} {
		for _, f := range field.All(1) {
			if _, err := field.Parse(prefix + f.Path); err != nil {
				continue // only the mover has it
			}
			scene := SceneAt(run, 58)
			scene.Mark(scenario.Result{Expect: scenario.Expect{Tick: 58, Field: prefix + f.Path, Value: "7"}, Actual: "8"})
			for _, layout := range []stageLayout{phoneStage, {390, 280}, laptopStage} {
				p := layout.draw(new(Picture), scene)
				// The lowest stage may have no room but over the figure.
				if faults := collisions(p); len(faults) > 0 && layout != phoneStage {
					t.Errorf("%s%s, %v: %q", prefix, f.Path, layout, faults)
				}
				for i, v := range viewsOf(p) {
					if hasText(v, "expected 7") != (i == view) {
						t.Errorf("%s%s, %v: view %d says %q", prefix, f.Path, layout, i, allText(v))
					}
				}
			}
		}
	}
}

// failingRuns each fail at tick 60.
var failingRuns = []struct{ events, want string }{
	{"0 down strafe-right\n2 expect ground_velocity.x 0", "ground_velocity.x is 3.557|expected 0"},
	{"0 down forward\n2 expect ground_velocity.y 9.50001", "ground_velocity.y is 9.5|expected 9.50001"},
	{"0 down forward\n2 expect state_velocity.y 4 within 1", "state_velocity.y is 9.5|expected 4 ± 1"},
	{"0 down turn-left\n2 expect turn_rate 0", "turn_rate is -128.916|expected 0"},
	{"2 expect pending_motions.0 Wave", "pending_motions.0.motion is absent|expected Wave"},
	{"2 expect observer.grounded true", "observer.grounded is absent|expected true"},
	{"set observer on\n2 expect observer.grounded false", "grounded is true|expected false"},
}

func TestAFailureShowsAtItsMomentWithBothValues(t *testing.T) {
	for _, c := range failingRuns {
		run := play(t, c.events+"\n3 end")
		if got := labelsOf(drawn(SceneAt(run, 60), 840, 490)); got != c.want {
			t.Errorf("%q: got %q, want %q", c.events, got, c.want)
		}
		for _, tick := range []sim.Tick{59, 61} {
			if hasText(drawn(SceneAt(run, tick), 840, 490), "expected") {
				t.Errorf("%q: it is marked at tick %d", c.events, tick)
			}
		}
	}
}

func TestGoldenFailures(t *testing.T) {
	var pictures []*Picture
	for _, i := range []int{0, 3, 6} {
		pictures = append(pictures, drawn(SceneAt(play(t, failingRuns[i].events+"\n3 end"), 60), 620, 300))
	}
	checkGolden(t, "failures.svg", svgDocument("Failures on an arrow, a turn and another player's copy", "", pictures...))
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
