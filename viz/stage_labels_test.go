package viz

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// gaits are ways to move. Each goes on for as long as its run does.
var gaits = map[string]string{
	"standing":         "",
	"running":          "0 down forward",
	"strafe-running":   "0 down forward\n0 down strafe-right",
	"circling":         "0 down forward\n0 down strafe-left\n0 down turn-right",
	"backing":          "0 down backward\n0 down turn-left",
	"sidestepping":     "0 down strafe-left",
	"walking":          "0 down shift\n0 down forward",
	"walking in rings": "0 down shift\n0 down backward\n0 down strafe-right\n0 down turn-left",
	"jumping":          "0 down forward\n0 down jump\n0.8 up jump",
	"hopping":          "0 down jump\n0.8 up jump",
}

// stageLayout is a size of stage.
type stageLayout struct{ width, height float64 }

var (
	phoneStage   = stageLayout{390, 200}
	laptopStage  = stageLayout{830, 460}
	stageLayouts = []stageLayout{phoneStage, {320, 250}, laptopStage, {990, 600}, {1400, 800}, {500, 700}}
)

func (l stageLayout) draw(p *Picture, scene *Scene) *Picture {
	p.Reset(l.width, l.height)
	scene.Draw(p)
	return p
}

// viewsOf copies each of a picture's views into a picture of its own.
func viewsOf(p *Picture) []*Picture {
	if p.shapes[0].kind != ViewShape {
		return []*Picture{p}
	}
	var views []*Picture
	for _, s := range p.shapes {
		if s.kind == ViewShape {
			views = append(views, &Picture{Width: p.numbers[s.from+2], Height: p.numbers[s.from+3], numbers: p.numbers})
			continue
		}
		last := views[len(views)-1]
		last.shapes = append(last.shapes, s)
	}
	return views
}

// crowd is a run with an observer, and a ghost under other rules.
type crowd struct{ run, ghost *tape.Tape }

func newCrowd(t *testing.T, gait string, heading int) crowd {
	t.Helper()
	events := fmt.Sprintf("set observer on\n0 place 0 0 %d\n%s\n6 end", heading, gaits[gait])
	return crowd{run: play(t, events), ghost: play(t, "rules acdream\n"+events)}
}

// at has everything in one view.
func (c crowd) at(tick sim.Tick) *Scene {
	scene := SceneAt(c.run, tick)
	scene.Overlaid, scene.ShowsLaunch = true, true
	scene.Others = append(scene.Others, FigureAt(c.ghost, sim.Mover, tick, Ghost, "acdream"))
	return scene
}

// words is a text in a picture, and the room that it takes.
type words struct {
	text string
	room box
}

func wordsIn(p *Picture) []words {
	var all []words
	for _, s := range p.shapes {
		if s.kind == TextShape {
			n := p.numbers[s.from:s.to]
			x, y, align, size := n[0], n[1], n[2], n[3]
			width := font{size: size}.width(s.text)
			left := x - width*align/2
			all = append(all, words{text: s.text, room: box{left, y - size/2, left + width, y + size/2}})
		}
	}
	return all
}

// crosses reports whether the outline of a line, a polygon or an ellipse passes through a box.
func crosses(s shape, n []float64, room box) bool {
	if s.kind == EllipseShape {
		x, y, radius := n[0], n[1], min(n[2], n[3])
		nearest := math.Hypot(max(room.left-x, x-room.right, 0), max(room.top-y, y-room.bottom, 0))
		furthest := math.Hypot(max(x-room.left, room.right-x), max(y-room.top, room.bottom-y))
		return nearest < radius && radius < furthest
	}
	for i := 2; i < len(n) && (s.kind == LineShape || s.kind == PolygonShape); i += 2 {
		if _, meets := (segment{n[i-2], n[i-1], n[i], n[i+1]}).within(room.grown(s.pen.width / 2)); meets {
			return true
		}
	}
	return false
}

var inCorner = regexp.MustCompile(`N ↑$|^[A-Z].*(copy|sees|layer|erver)$|^[\d.]+ m (away|from the player)$`)

// collisions lists what is wrong with a stage's labels. Only a faint line, such as a trail, may pass beneath one.
func collisions(whole *Picture) (faults []string) {
	for _, p := range viewsOf(whole) {
		all := wordsIn(p)
		for i, w := range all {
			if !p.whole().holds(w.room) {
				faults = append(faults, w.text+" leaves the picture")
			}
			for _, other := range all[:i] {
				if w.room.overlaps(other.room) {
					faults = append(faults, w.text+" overlaps "+other.text)
				}
			}
			if inCorner.MatchString(w.text) {
				continue // it has its own corner, and a figure may walk beneath it
			}
			for _, s := range p.shapes {
				isFaint := s.pen.width > 0 && s.pen.alpha < 1 && s.pen.alpha != 0.55 // another figure's limbs have that
				isServersTrail := s.pen.dash > 0 && s.pen.ink == Server
				isOrigin := s.kind == EllipseShape && s.pen.width > 0 && s.pen.ink == Muted
				if !isFaint && !isServersTrail && !isOrigin && crosses(s, p.numbers[s.from:s.to], w.room) {
					faults = append(faults, w.text+" touches a shape in "+Palette[s.pen.ink].Name)
				}
			}
		}
	}
	return faults
}

func TestLabelsKeepClearOfEverything(t *testing.T) {
	for gait := range gaits {
		for heading := 0; heading < 360; heading += 25 {
			c := newCrowd(t, gait, heading)
			for _, tick := range []sim.Tick{4, 40, 100} {
				scene := c.at(tick)
				split := *scene
				split.Overlaid, split.ShowsLaunch = false, false
				for _, layout := range stageLayouts {
					p := layout.draw(new(Picture), scene)
					faults := append(collisions(p), missingLabels(p, scene)...)
					faults = append(faults, collisions(layout.draw(p, &split))...)
					if len(faults) > 0 {
						t.Errorf("%s at %d°, tick %d, %v wide: %q", gait, heading, tick, layout.width, faults)
					}
				}
			}
		}
	}
}

func TestALabelHasRoomForAWideTypeface(t *testing.T) {
	for _, c := range []struct {
		text  string
		font  font
		width float64 // in DejaVu Sans
	}{
		{"Ready→MagicPowerUp04", small, 131},
		{"dummy1 · 5 m away", smallBold, 120},
		{"move_to.command is none", smallBold, 157},
	} {
		if got := c.font.labelWidth(c.text); got < c.width {
			t.Errorf("%q has %.0f pixels, and needs %.0f", c.text, got, c.width)
		}
		for _, line := range appendLines(nil, c.text, c.font, 100) {
			if c.font.labelWidth(line.text) > 100 {
				t.Errorf("%q is broken to %q, which is too wide", c.text, line.text)
			}
		}
	}
}

func TestAFailuresLabelKeepsOffTheFigureInASmallView(t *testing.T) {
	run := play(t, "set server-copy whole-state\n0.6 expect server_copy.move_to.command TurnRight")
	scene := SceneAt(run, run.Results[0].Tick)
	scene.Mark(run.Results[0])
	for _, layout := range []stageLayout{{390, 150}, phoneStage, {464, 212}} {
		p := layout.draw(new(Picture), scene)
		if faults := collisions(p); len(faults) > 0 || !strings.Contains(allText(p), "move_to.command") || !strings.Contains(allText(p), "TurnRight") {
			t.Errorf("at %v, the stage says %q, with faults %q", layout, allText(p), faults)
		}
	}
}

// missingLabels lists those that a stage of any size must have, and lacks.
func missingLabels(p *Picture, scene *Scene) (missing []string) {
	frame := scene.Mover.Frame
	for name, isWanted := range map[string]bool{
		Fixed(frame.GroundVelocity.Len(), 2) + " m/s": frame.GroundVelocity.Len() > noticeable,
		"physics":  frame.PhysicsVelocity.Len() > noticeable,
		"forward":  isDiagonal(frame.GroundVelocity),
		"sidestep": isDiagonal(frame.GroundVelocity),
		"turn":     isSpinning(frame),
		"observer": true,
		"acdream":  true,

		"launch " + Fixed(frame.StateVelocity.Len(), 2): frame.StateVelocity.Len() > noticeable && frame.Grounded,
	} {
		if isWanted && !strings.Contains(allText(p), name) {
			missing = append(missing, name+" is missing")
		}
	}
	return missing
}

func TestLabelsDoNotFlitBackAndForth(t *testing.T) {
	const soon = 6 // ticks
	for _, layout := range stageLayouts {
		shown, returns := 0, 0
		for gait := range gaits {
			c := newCrowd(t, gait, 20)
			var p Picture
			history := map[labelID][]int{}
			for tick := range c.run.End {
				layout.draw(&p, c.at(tick))
				if faults := collisions(&p); len(faults) > 0 {
					t.Fatalf("%s, tick %d, %v wide: %q", gait, tick, layout.width, faults)
				}
				for _, now := range p.labelling.placed {
					recent := history[now.id][max(len(history[now.id])-soon, 0):]
					if slices.Contains(recent, now.spot) && recent[len(recent)-1] != now.spot {
						returns++
					}
					history[now.id] = append(recent, now.spot)
					shown++
				}
			}
		}
		t.Logf("%v wide: of %d labels shown, %d went straight back to a spot", layout.width, shown, returns)
		if returns > shown/1000 {
			t.Errorf("%v wide: that is more than one in a thousand", layout.width)
		}
	}
}

func TestDrawingAgainMovesNoLabel(t *testing.T) {
	c := newCrowd(t, "circling", 0)
	var p Picture
	for tick := range c.run.End {
		first := wordsIn(phoneStage.draw(&p, c.at(tick)))
		if again := wordsIn(phoneStage.draw(&p, c.at(tick))); !slices.Equal(first, again) {
			t.Fatalf("tick %d: first %v, and then %v", tick, first, again)
		}
	}

	afterSeek := wordsIn(phoneStage.draw(&p, c.at(50)))
	if fresh := wordsIn(phoneStage.draw(new(Picture), c.at(50))); !slices.Equal(afterSeek, fresh) {
		t.Errorf("after a seek %v, and in a new picture %v", afterSeek, fresh)
	}
}

func TestAWalkersArrowsAreLongAndStillInProportion(t *testing.T) {
	for _, skill := range []string{"0", "200", "800"} {
		run := play(t, "set run-skill "+skill+"\n0 down shift\n0 down forward\n0 down strafe-right\n3 end")
		scene := SceneAt(run, 60)
		scene.ShowsLaunch = true
		frame := scene.Mover.Frame
		p := drawn(scene, 900, 560)

		reach := map[Ink]float64{} // how far each arrow's tip is from the middle, and the cap's circle
		for _, s := range p.shapes {
			n := p.numbers[s.from:s.to]
			if s.kind == PolygonShape {
				reach[s.pen.ink] = math.Hypot(n[0]-450, n[1]-280)
			} else if s.kind == EllipseShape && s.pen.dash > 0 {
				reach[Launch] = n[2]
			}
		}
		if reach[Sidestep] < 50 {
			t.Errorf("skill %s: the sidestep's arrow is %.0f px long", skill, reach[Sidestep])
		}
		scale := reach[Text] / float64(frame.GroundVelocity.Len())
		ground := frame.GroundVelocity
		speeds := map[Ink]float32{Forward: ground[1], Sidestep: ground[0], Launch: frame.MaxSpeed}
		for ink, speed := range speeds {
			if want := scale * float64(speed); math.Abs(reach[ink]-want) > 0.01 {
				t.Errorf("skill %s: %s reaches %.2f px, want %.2f", skill, Palette[ink].Name, reach[ink], want)
			}
		}
		if got, want := hasText(p, "walking: arrows ×"), skill != "0"; got != want {
			t.Errorf("skill %s: the stage says that the arrows are enlarged is %t, want %t", skill, got, want)
		}
		if !strings.Contains(allText(p), "launch cap") {
			t.Errorf("skill %s: the launch cap is not given", skill)
		}
	}
}

func TestALargeStageHasLargeTypeAndTheSameGround(t *testing.T) {
	cases := []struct{ width, height, magnify, wantSize float64 }{
		{990, 640, 0, 12}, {1400, 800, 0, 16.5}, {990, 640, 1.5, 18}, {390, 200, 1.5, 10.5},
	}
	for _, c := range cases {
		scene := SceneAt(play(t, "target guard 3 2\n1 end"), 0)
		scene.Magnify = c.magnify
		p := drawn(scene, c.width, c.height)

		name := p.shapes[slices.IndexFunc(p.shapes, func(s shape) bool { return s.text == "guard" })]
		if size := p.numbers[name.from+3]; size != c.wantSize {
			t.Errorf("%+v: the type is %v px", c, size)
		}
		isDisc := func(s shape) bool { return s.kind == EllipseShape && s.pen.alpha == 0.2 }
		disc := p.shapes[slices.IndexFunc(p.shapes, isDisc)]
		place, _ := scene.Ground(p.Width, p.Height, p.numbers[disc.from], p.numbers[disc.from+1])
		east, north := place.Elem()
		if math.Hypot(float64(east-3), float64(north-2)) > 0.001 {
			t.Errorf("%+v: the target is drawn at %v, %v", c, east, north)
		}
	}
}

func TestWhatIsOutOfSightIsPointedTo(t *testing.T) {
	for bearing := 0.0; bearing < 360; bearing += 15 {
		east, north := along(0, 0, bearing*math.Pi/180, 60)
		run := play(t, fmt.Sprintf("set terrain platforms\ntarget guard 0 0\n0 place %.1f %.1f 0\n1 end", east, north))
		for _, layout := range stageLayouts {
			p := layout.draw(new(Picture), SceneAt(run, 0))
			faults := collisions(p)
			for _, name := range []string{"guard · 60 m away", "step · ", "terrace · ", "platform · "} {
				if count := strings.Count(allText(p), name); count != 1 {
					faults = append(faults, fmt.Sprintf("%s is there %d times", name, count))
				}
			}
			if len(faults) > 0 {
				t.Errorf("from %v°, %v wide: %q", bearing, layout.width, faults)
			}
		}
	}
}

func TestAPointerGivesTheWayToABlocksNearestSide(t *testing.T) {
	p := phoneStage.draw(new(Picture), SceneAt(play(t, "set terrain platforms\n0 place 40 8 0\n1 end"), 0))
	i := slices.IndexFunc(p.shapes, func(s shape) bool { return s.text == "platform · 25 m away" })
	if i < 0 {
		t.Fatalf("the stage says %q", allText(p))
	}
	head := p.numbers[p.shapes[i-1].from:] // its tip, and then a corner of its base
	if head[0] > 40 || head[0] > head[2]-5 {
		t.Errorf("the pointer's tip is at x = %.0f and its base at %.0f; want it at the left, pointing left",
			head[0], head[2])
	}
}

func TestABlocksNameLiesOnThatBlock(t *testing.T) {
	for north := -4; north < 20; north++ {
		scene := SceneAt(play(t, fmt.Sprintf("set terrain platforms\nset observer on\n0 place 2.5 %d 0\n1 end", north)), 0)
		view := viewsOf(laptopStage.draw(new(Picture), scene))[0]
		for _, w := range wordsIn(view) {
			place, _ := scene.Ground(laptopStage.width, laptopStage.height, w.room.left, w.room.top)
			x, y := float64(place[0]), float64(place[1])
			for _, b := range scene.terrain {
				isOnIt := b.West <= x && x <= b.East && b.South <= y && y <= b.North
				if w.text == b.Name+" · "+brief(float32(b.Height))+" m" && !isOnIt {
					t.Errorf("from %d m north, %q is at %v", north, w.text, place)
				}
			}
		}
	}
}

func TestGoldenSmallStages(t *testing.T) {
	var pictures []*Picture
	for _, gait := range []string{"strafe-running", "circling", "walking in rings", "jumping"} {
		pictures = append(pictures, phoneStage.draw(new(Picture), newCrowd(t, gait, 20).at(40)))
	}
	walk := play(t, "set terrain platforms\ntarget guard -20 -4\n0 down shift\n0 down forward\n1 end")
	pictures = append(pictures, phoneStage.draw(new(Picture), SceneAt(walk, 20)))
	checkGolden(t, "small.svg", svgDocument("A phone's stage, in a crowd and among distant things", "", pictures...))
}

// BenchmarkStage is a crowded stage, with long trails.
func BenchmarkStage(b *testing.B) {
	const events = "set observer on\nset terrain platforms\n0 place -9 -9 0\n" +
		"0 down forward\n0 down strafe-left\n0 down turn-right\n20 end"
	run := tape.New(testkit.Scenario(b, events))
	scene := crowd{run: run, ghost: run}.at(run.End)
	var p Picture
	b.ReportAllocs()
	for b.Loop() {
		laptopStage.draw(&p, scene)
	}
}
