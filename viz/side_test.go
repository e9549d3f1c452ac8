package viz

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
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
		if s.kind == TextShape {
			texts = append(texts, s.text)
		}
	}
	return strings.Join(texts, " ")
}

// flightPath returns the points of the side view's flight, if it has one.
func flightPath(p *Picture) (xs, ys []float64) {
	for _, s := range p.shapes {
		if s.kind == LineShape && s.pen.ink == Launch {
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

func TestARememberedTrialJumpAgreesWithANewOne(t *testing.T) {
	runs := []*tape.Tape{play(t, "set lag 2000\nset run-rate 10\n0 down forward\n3 up forward\n9 end")}
	dialects := []motion.Rules{motion.Retail, motion.ACE, motion.Acdream}
	for seed := range uint64(20) {
		for _, s := range []*scenario.Scenario{randomplay.Everything(seed, 60), randomplay.Orders(seed, 60)} {
			s.Rules = dialects[int(seed)%len(dialects)]
			runs = append(runs, tape.New(s))
		}
	}

	var trial trialJump // one for all the runs, as on the page
	seen := map[motion.Code]bool{}
	for i, run := range runs {
		for tick := range run.End {
			mover := FigureAt(run, sim.Mover, tick, Text, "")
			want := tryJump(run.At(tick), &mover)
			if got := trial.refusalOf(run, &mover); got != want {
				t.Fatalf("run %d, tick %d: got %v, want %v", i, tick, got, want)
			}
			seen[want.Code] = true
		}
	}
	for _, code := range []motion.Code{motion.OK, motion.InTheAir, motion.BadJumpPosition, motion.GeneralFailure} {
		if !seen[code] {
			t.Errorf("no trial gave %v", code)
		}
	}
}

// longQueue is a run that has thousands of nodes queued throughout its second second.
func longQueue(t testing.TB) *tape.Tape {
	run := play(t, "0 do Wave 0.02\n"+strings.Repeat("0.1 tap strafe-right\n", 2500)+"3 end")
	if queued := len(run.At(2 * sim.Second).Frame().PendingMotions); queued < 5000 {
		t.Fatalf("only %d nodes are queued", queued)
	}
	return run
}

func TestTheTrialJumpIsNotRepeatedInEveryTick(t *testing.T) {
	for name, run := range map[string]*tape.Tape{"running": play(t, "0 down forward\n3 end"), "queued": longQueue(t)} {
		var trial trialJump
		mover := FigureAt(run, sim.Mover, 2*sim.Second, Text, "")
		trial.refusalOf(run, &mover)
		trial.refusal.Call = "remembered"

		mover = FigureAt(run, sim.Mover, 2*sim.Second+1, Text, "")
		if trial.refusalOf(run, &mover).Call != "remembered" {
			t.Errorf("%s: the trial was repeated", name)
		}
	}
}

func BenchmarkSideWithALongQueue(b *testing.B) {
	run := longQueue(b)
	mover := FigureAt(run, sim.Mover, 2*sim.Second, Text, "")
	var p Picture
	for b.Loop() {
		p.Reset(170, 140)
		Side(&p, run, &mover)
	}
}

func TestTheSideViewLandsAJumpOnTheSlope(t *testing.T) {
	// At 4 m/s, a launch of 5.66 m/s meets a grade g after 2 × (5.66 − 4g) / 9.8 s.
	const runner = "set run-rate 1\nset jump-skill 100\n0 down forward\n"
	for events, want := range map[string]string{
		"0 slope 0 0.6": "grade 0.60 · 1.64 m up · 2.7 m far",
		"0 slope 0 0.6\n0.1 down jump\n1.1 up jump": "grade 0.60 · 1.64 m up · 2.7 m far",
		"0 slope 0.6 0\n0 place 0 0 270":            "grade -0.60 · 1.64 m up · 6.6 m far",
		"0 slope 0.6 0":                             "1.64 m up · 4.6 m far",
		"0 slope 0 1\n0 set run-rate 2":             "grade 1.00 · 0.00 m up · 0.0 m far",
	} {
		run := play(t, runner+events+"\n9 end")
		p := &Picture{Width: 300, Height: 140}
		Side(p, run, &SceneAt(run, 40).Mover)
		if got := allText(p); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", events, got, want)
		}
	}
}

func TestTheStageLabelsASlopesHeights(t *testing.T) {
	p := &Picture{Width: 600, Height: 400}
	SceneAt(play(t, "0 slope 0 0.5 20\n1 end"), 0).Draw(p)
	if got := allText(p); !strings.Contains(got, "18 m high") || !strings.Contains(got, "22 m high") {
		t.Errorf("the stage says %q, want the heights on both sides of 20 m", got)
	}
}
