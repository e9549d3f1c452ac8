package animation_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/format/animation"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
)

// busyRun is five seconds in which the body hardly rests.
const busyRun = `title A strafe-run and a jump
0.3 down forward
1 down strafe-right
1.5 down turn-right
2.2 up turn-right
2.3 down jump
2.7 up jump
3 tap jump
3.2 up strafe-right
4 up forward
4.2 do Wave
5 end`

// whole is the animation of all of a scenario.
func whole(t *testing.T, source string) animation.Animation {
	t.Helper()
	s := testkit.Scenario(t, source)
	return animation.Animation{Run: s, To: s.LastTick(), Speed: 1}
}

func framesOf(t *testing.T, a animation.Animation) []animation.Frame {
	t.Helper()
	var frames []animation.Frame
	if err := a.Frames(nil, func(f animation.Frame) { frames = append(frames, f) }); err != nil {
		t.Fatal(err)
	}
	return frames
}

// words joins a frame's texts, in the order of drawing.
func words(frame animation.Frame) string {
	var texts []string
	for _, shape := range frame.Shapes {
		if shape.Kind == viz.TextShape {
			texts = append(texts, shape.Text)
		}
	}
	return strings.Join(texts, "|")
}

func wantWords(t *testing.T, frame animation.Frame, want string) {
	t.Helper()
	if !strings.Contains(words(frame), want) {
		t.Errorf("want %q in\n%s", want, words(frame))
	}
}

// lit names the keys that are drawn light on dark, and then the hold key.
func lit(frame animation.Frame) string {
	frame.Shapes = slices.DeleteFunc(slices.Clone(frame.Shapes), func(s viz.Shape) bool { return s.Ink != viz.Panel })
	return words(frame)
}

func TestARangeHasAFrameForEachTick(t *testing.T) {
	a := whole(t, busyRun)
	a.From, a.To = 30, 45
	frames := framesOf(t, a)
	if len(frames) != 16 {
		t.Fatalf("there are %d frames, want 16", len(frames))
	}
	wantWords(t, frames[0], "1.000 s · tick 30")
	wantWords(t, frames[15], "1.500 s · tick 45")
	wantWords(t, frames[15], "A strafe-run and a jump")
}

func TestKeysAndTheHoldKeyAreLit(t *testing.T) {
	frames := framesOf(t, whole(t, "0.1 down forward\n0.2 down shift\n0.3 up forward\n0.4 up shift\n0.5 tap jump\n1 end"))
	for tick, want := range map[int]string{
		2: "Run", 3: "forward|Run", 6: "forward|shift|None", 9: "shift|None", 12: "Run", 15: "jump|Run", 16: "Run",
	} {
		if got := lit(frames[tick]); got != want {
			t.Errorf("at tick %d, %q is lit, want %q", tick, got, want)
		}
	}
}

func TestTheQueueShowsItsHeadAndItsNewest(t *testing.T) {
	for _, taps := range []int{5, 10, 50} {
		source := "0 do Wave\n" + strings.Repeat("0.1 tap turn-left\n", taps) + "0.1 do Cheer\n0.2 end"
		last := framesOf(t, whole(t, source))[6]
		length := 2*taps + 3 // a tap starts and stops a turn, and a Ready comes before Cheer
		wantWords(t, last, fmt.Sprintf("%d, head first|Wave|1 clip · estimated|", length))

		_, newest, _ := strings.Cut(words(last), "|Cheer|")
		if facts, _, _ := strings.Cut(newest, "|"); !strings.HasSuffix(facts, "estimated") {
			t.Errorf("of %d nodes, the newest is not named as estimated in\n%s", length, words(last))
		}
		if named := strings.Count(words(last), " clip"); named != 12 {
			t.Errorf("of %d nodes, %d are named, want 12", length, named)
		}
		if length > 12 {
			wantWords(t, last, fmt.Sprintf("|%d more|", length-12))
		}
	}
}

func TestANodeThatLastsNoTickIsStillNamed(t *testing.T) {
	frames := framesOf(t, whole(t, "1 down forward\n2 down turn-left\n3 end"))
	wantWords(t, frames[60], "pending_motions|empty|just done: TurnRight")
	if strings.Contains(words(frames[90]), "just done") {
		t.Errorf("a second later the frame still says\n%s", words(frames[90]))
	}
}

func TestCaveatsTravelWithThePicture(t *testing.T) {
	slow := whole(t, busyRun)
	slow.Speed = 0.25
	frames := framesOf(t, slow)
	wantWords(t, frames[0], "Played at 0.25× the real speed.")
	wantWords(t, frames[0], "moved by estimated clips")
	wantWords(t, frames[100], "jump refused with 0x24: in the air")

	gap := framesOf(t, whole(t, "set stance AtlatlCombat\n0.1 do AimLevel\n0.2 end"))
	wantWords(t, gap[0], "A motion at tick 3 (0.100 s) is not modelled")
	if strings.Contains(words(gap[3]), "refused") {
		t.Errorf("a gap is shown as the game's refusal:\n%s", words(gap[3]))
	}
	wantWords(t, framesOf(t, whole(t, "set server-copy key-edge\n0.2 end"))[0], "ACE itself was not run")
}

func TestFiguresStayOnTheStage(t *testing.T) {
	a := whole(t, "0 down forward\n4 down turn-right\n4.7 up turn-right\n8 end")
	a.Ghost = testkit.Scenario(t, "title The other\n0 down backward")
	for tick, frame := range framesOf(t, a) {
		inks := map[viz.Ink]bool{}
		for _, s := range frame.Shapes {
			if s.Kind != viz.EllipseShape {
				continue
			}
			if x, y := s.Numbers[0], s.Numbers[1]; x > 0 && x < 660 && y > 0 && y < 500 {
				inks[s.Ink] = true
			}
		}
		if !inks[viz.Text] || !inks[viz.Ghost] {
			t.Fatalf("at tick %d the mover is in view: %v, and the ghost: %v", tick, inks[viz.Text], inks[viz.Ghost])
		}
	}
}

func TestLimitsAreCheckedBeforeAnythingIsPlayed(t *testing.T) {
	for _, c := range []struct {
		from, to sim.Tick
		speed    float64
		want     string
	}{
		{100, 1000, 1, ""},
		{100, 1001, 1, "at most 30 s of a run, and this is 30.03 s"},
		{5, 5, 1, "nothing to animate"},
		{0, 5, 0, "between 0.05 and 4"},
		{0, 5, 4.1, "between 0.05 and 4"},
		{0, 5, math.NaN(), "between 0.05 and 4"},
	} {
		a := animation.Animation{Run: testkit.Scenario(t, "60 end"), From: c.from, To: c.to, Speed: c.speed}
		_, err := a.SVG(func(int, int) bool { return false })
		if c.want == "" && !errors.Is(err, progress.ErrCancelled) {
			t.Errorf("%+v gives %v, want it begun and cancelled", c, err)
		}
		if c.want != "" && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}
