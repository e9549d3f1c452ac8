package viz

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

var update = flag.Bool("update", false, "write the drawings in testdata again; look at them before you commit")

// busyRun puts something in every lane of the timeline.
const busyRun = `title A busy run
note Every lane has something in it.
set observer on
0.5 down forward
0.8 down strafe-right
1 down turn-left
1.5 expect run_rate 2.375
1.7 up turn-left
2 up forward
2 up strafe-right
2.2 down jump
2.6 up jump
3 tap jump
4.2 down shift
4.5 do Wave
5 expect run_rate 1
5.5 up shift
7 end`

func play(t *testing.T, text string) *tape.Tape {
	t.Helper()
	return tape.New(testkit.Scenario(t, text))
}

func TestGoldenSVG(t *testing.T) {
	run := play(t, busyRun)
	ghost := play(t, "rules acdream\n"+busyRun)
	checkGolden(t, "run.svg", SVG(run, ghost, 45))
}

func TestGoldenStage(t *testing.T) {
	run := play(t, "set terrain platforms\n0 down forward\n0 down jump\n0.4 up jump\n0.2 mark 0 1\n2 mark 3 9\n2 end")
	scene := SceneAt(run, 27)
	scene.Zoom = 18
	scene.Others = append(scene.Others, FigureAt(play(t, "0 teleport 50 0\n1 end"), sim.Mover, 27, Ghost, "far off"))

	p := &Picture{Width: 600, Height: 480}
	scene.Draw(p)
	checkGolden(t, "stage.svg", svgDocument("In the air, with terrain, marks and a figure out of view", "", p))
}

func TestGoldenSide(t *testing.T) {
	run := play(t, "0 down forward\n1 down jump\n1.8 up jump\n4 end")
	var pictures []*Picture
	for _, tick := range []sim.Tick{20, 45, 70} {
		p := &Picture{Width: 220, Height: 160}
		Side(p, run, &SceneAt(run, tick).Mover)
		pictures = append(pictures, p)
	}
	checkGolden(t, "side.svg", svgDocument("Running, charging, and in the air", "", pictures...))
}

func TestGoldenTimeline(t *testing.T) {
	timeline := Timeline{
		Tape:          play(t, busyRun),
		From:          20,
		To:            110,
		Playhead:      50,
		Divergence:    new(sim.Tick(32)),
		Range:         tape.Span{From: 60, To: 80},
		SelectedEvent: 2, // the strafe, which is being dragged
		Selected:      tape.Span{From: 40, To: 76},
	}
	p := &Picture{Width: 800, Height: 220}
	timeline.Draw(p)
	checkGolden(t, "timeline.svg", svgDocument("Zoomed in, with a range, a divergence and a drag", "", p))
}

func TestGoldenPoses(t *testing.T) {
	const cell = 90
	commands := []motion.Command{
		motion.Ready, motion.Magic, motion.WalkForward, motion.RunForward, motion.SideStepRight,
		motion.TurnRight, motion.Falling, motion.Crouch, motion.Sitting, motion.Sleeping,
		motion.Dead, motion.Wave, motion.Cheer, motion.BowDeep, motion.MagicBlast,
	}
	p := &Picture{Width: 5 * cell, Height: 3 * cell}
	p.background(Paper)
	for i, command := range commands {
		x := float64(i%5*cell + cell/2)
		y := float64(i/5*cell + cell/2)
		figure := newBody(p, x, y-5, 1, 0)
		figure.draw(poseFor(command, motion.NonCombat, 0.25), Text)
		p.text(Muted, small, alignCentre, x, y+37, command.String())
	}
	checkGolden(t, "poses.svg", svgDocument("Each pose", "", p))
}

func checkGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}

	diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(got, "\n"), cmp.Comparer(sameElement))
	if diff != "" {
		t.Errorf("%s differs; if the change is meant, run this test with -update (-want +got):\n%s", path, diff)
	}
}

// coordinate is a number with one decimal, inside an attribute.
var coordinate = regexp.MustCompile(`-?\d+\.\d\b`)

// sameElement lets a coordinate be rounded the other way, as it may be on a processor that fuses multiply and add.
// The text of an element must be the same to the letter.
func sameElement(a, b string) bool {
	tagA, textA, _ := strings.Cut(a, ">")
	tagB, textB, _ := strings.Cut(b, ">")
	if textA != textB || coordinate.ReplaceAllString(tagA, "#") != coordinate.ReplaceAllString(tagB, "#") {
		return false
	}
	return slices.EqualFunc(coordinate.FindAllString(tagA, -1), coordinate.FindAllString(tagB, -1), func(a, b string) bool {
		x, _ := strconv.ParseFloat(a, 64) // the pattern matches only numbers
		y, _ := strconv.ParseFloat(b, 64)
		return math.Abs(x-y) < 0.15
	})
}
