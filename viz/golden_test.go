package viz

import (
	"flag"
	"fmt"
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
	"github.com/acmotion/motionlab/motion/table"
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

func play(t testing.TB, text string) *tape.Tape {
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
	pictures = append(pictures, sideView(t, "0 down jump", 20), sideView(t, "0 do Crouch", 20))
	checkGolden(t, "side.svg", svgDocument("Running, charging, in the air, on the spot, and refused", "", pictures...))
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

// sheet lays out figures at the default zoom, each above its caption.
type sheet struct {
	Picture
	count int
}

const (
	sheetColumns = 8
	cellWidth    = 130
	cellHeight   = 100
)

func newSheet(rows float64) *sheet {
	s := &sheet{Picture: Picture{Width: sheetColumns * cellWidth, Height: rows * cellHeight}}
	s.background(Paper)
	return s
}

func (s *sheet) add(p pose, caption string) {
	x := float64(s.count%sheetColumns*cellWidth + cellWidth/2)
	y := float64(s.count/sheetColumns*cellHeight + 54)
	figure := newBody(&s.Picture, x, y, 1, 0)
	figure.draw(p, Text)
	s.text(Muted, small, alignCentre, x, y+39, caption)
	s.count++
}

func command(t *testing.T, name string) motion.Command {
	t.Helper()
	c, err := motion.ParseCommand(name)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestGoldenPoses(t *testing.T) {
	const names = `Ready WalkForward RunForward SideStepRight TurnRight Falling Dead Sleeping
		Crouch Sitting KneelState BowDeepState PointState CrossArmsState LifestoneRecall ChestBeat
		Wave Cheer BowDeep Kneel`
	s := newSheet(3)
	for name := range strings.FieldsSeq(names) {
		s.add(poseFor(command(t, name), &peace, 0.25), name)
	}
	checkGolden(t, "poses.svg", svgDocument("The poses at peace", "", &s.Picture))
}

func TestGoldenStances(t *testing.T) {
	s := newSheet(2)
	for _, stance := range table.Human().Styles() {
		s.add(guardOf(stance).stand(), stance.String())
	}
	checkGolden(t, "stances.svg", svgDocument("Each stance at rest", "", &s.Picture))
}

func TestGoldenMoves(t *testing.T) {
	rows := []struct {
		stance, motion string
		every          sim.Tick
	}{
		{"NonCombat", "SwordShieldCombat", 5},
		{"BowCombat", "NonCombat", 3},
		{"SwordCombat", "SlashMed", 10},
		{"SwordCombat", "BackhandMed", 8},
		{"SwordShieldCombat", "ThrustMed", 8},
		{"TwoHandedSwordCombat", "SlashMed", 9},
		{"DualWieldCombat", "OffhandSlashMed", 9},
		{"HandCombat", "AttackMed1", 6},
		{"Magic", "MagicPowerUp03", 11},
		{"Magic", "MagicBlast", 6},
		{"BowCombat", "AimLevel", 3},
		{"BowCombat", "Reload", 3},
	}
	s := newSheet(6)
	for _, row := range rows {
		run := play(t, "set stance "+row.stance+"\n0 do "+row.motion+"\n3 end")
		for i := range sim.Tick(4) {
			tick := (i + 1) * row.every
			detail := run.At(tick).Detail(sim.Mover)
			caption := fmt.Sprint("tick ", tick)
			if i == 0 {
				caption = row.motion
			}
			s.add(poseOf(&detail), caption)
		}
	}
	checkGolden(t, "moves.svg", svgDocument("Four ticks of each kind of move", "", &s.Picture))
}

func TestGoldenLongName(t *testing.T) {
	const events = "0 place 0 0 170\n0 do OffhandTripleThrustHigh\n0 down turn-left\n2 end"
	run := play(t, "set stance DualWieldCombat\n"+events)
	p := &Picture{Width: 320, Height: 250}
	SceneAt(run, 20).Draw(p)
	checkGolden(t, "long-name.svg", svgDocument("A long name on the smallest stage", "", p))
}

// mixedRun has a node of each basis, both kinds of refusal, and a table that runs out.
const mixedRun = `table link NonCombat Ready Wave 45@30
table cycle NonCombat Ready 30@30
table default NonCombat
table rest NonCombat Ready
0.2 do Wave
2 do Laugh
4.2 do Magic
5 do MagicPowerUp03
7 do BowNoAmmo
8.4 do ChestBeat
9.2 do BowNoAmmo
9.5 do ChestBeat
9 down forward
9.8 up forward
11 end`

func TestGoldenBases(t *testing.T) {
	timeline := Timeline{Tape: play(t, mixedRun), To: 330, Playhead: 330}
	var pictures []*Picture
	for _, size := range [][2]float64{{960, 166}, {960, 230}, {360, 166}} {
		p := &Picture{Width: size[0], Height: size[1]}
		timeline.Draw(p)
		pictures = append(pictures, p)
	}
	checkGolden(t, "bases.svg", svgDocument("Bases, gaps and the built-in table, at three sizes", "", pictures...))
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

// coordinate is a number of an element's geometry.
var coordinate = regexp.MustCompile(`-?\d+(\.\d+)?`)

// sameElement lets a coordinate be rounded the other way, as it may be on a processor that fuses multiply and add.
// The style and the text of an element must be the same to the letter.
func sameElement(a, b string) bool {
	tagA, textA, _ := strings.Cut(a, " style=")
	tagB, textB, _ := strings.Cut(b, " style=")
	if textA == "" {
		return a == b
	}
	if textA != textB || coordinate.ReplaceAllString(tagA, "#") != coordinate.ReplaceAllString(tagB, "#") {
		return false
	}
	return slices.EqualFunc(coordinate.FindAllString(tagA, -1), coordinate.FindAllString(tagB, -1), func(a, b string) bool {
		x, _ := strconv.ParseFloat(a, 64) // the pattern matches only numbers
		y, _ := strconv.ParseFloat(b, 64)
		return math.Abs(x-y) < 0.15
	})
}
