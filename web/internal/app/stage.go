package app

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/viz"
)

// Stage is the camera, and what it takes to draw between ticks.
type Stage struct {
	Zoom   float64 // pixels to a metre
	Steady bool    // for reduced motion: the camera cuts, and never glides

	scene  *viz.Scene
	camera mgl32.Vec2
	recent [4]glide // by figure
}

// ZoomBy scales the stage.
func (s *Stage) ZoomBy(factor float64) { s.Zoom = min(max(s.Zoom*factor, 2), 160) }

// glide is a figure's place in the last three ticks, oldest first.
type glide struct {
	tick     sim.Tick
	points   [3]mgl32.Vec3
	headings [3]float32
}

// smooth moves a figure onto a curve through its last three places. That evens
// out a stride that covers two frames in one tick and three in the next.
func (g *glide) smooth(f *viz.Figure, tick sim.Tick, share float32) {
	if jumped := f.Position.Sub(g.points[2]).Len() > 3; tick == g.tick+1 && !jumped {
		g.points, g.headings = [3]mgl32.Vec3{g.points[1], g.points[2], f.Position}, [3]float32{g.headings[1], g.headings[2], f.Heading}
	} else if tick != g.tick || jumped {
		g.points, g.headings = [3]mgl32.Vec3{f.Position, f.Position, f.Position}, [3]float32{f.Heading, f.Heading, f.Heading}
	}
	g.tick = tick
	position, heading := f.Position, f.Heading
	for i, weight := range [2]float32{(1 - share) * (1 - share) / 2, 0.5 + share - share*share} {
		f.Position = f.Position.Add(g.points[i].Sub(position).Mul(weight))
		f.Heading += float32(math.Remainder(float64(g.headings[i]-heading), 360)) * weight
	}
}

const cardWidth = 312 // pixels, with its margin

// SetStage places the figures as they are at the playhead.
func (a *App) SetStage() {
	d := a.Deck
	scene := viz.SceneAt(d.Tape, d.Tick)
	if ghost := a.Rival.Ghost; ghost != nil {
		scene.Others = append(scene.Others, viz.FigureAt(ghost, sim.Mover, d.Tick, viz.Ghost, a.Rival.Name))
	}
	if figure, ok := a.Log.figureAt(d.Tick); ok {
		scene.Others = append(scene.Others, figure)
	}
	a.Stage.scene = scene
}

// DrawSide draws the side view of what SetStage placed.
func (a *App) DrawSide(p *viz.Picture) { viz.Side(p, a.Deck.Tape, &a.Stage.scene.Mover) }

// DrawStage draws what SetStage placed, part of the way to the next tick.
func (a *App) DrawStage(stage *viz.Picture) {
	d, s, scene := a.Deck, &a.Stage, *a.Stage.scene
	scene.Others = slices.Clone(scene.Others)
	if d.Running() {
		s.recent[0].smooth(&scene.Mover, d.Tick, float32(d.Fraction()))
		for i := range scene.Others {
			s.recent[i+1].smooth(&scene.Others[i], d.Tick, float32(d.Fraction()))
		}
	}
	at := scene.Mover.Position.Vec2()
	if !s.Steady || float64(at.Sub(s.camera).Len())*s.Zoom > min(stage.Width, stage.Height)/4 {
		s.camera = at
	}
	scene.Camera, scene.Zoom = s.camera, s.Zoom
	if a.Course.Lesson != nil && stage.Width > cardWidth*2 {
		// Stand clear of the lesson's card, which the arrows' labels would go under.
		scene.Camera[0] -= float32(max(min(cardWidth+170, stage.Width-200)-stage.Width/2, 0) / s.Zoom)
	}
	scene.Draw(stage)
}
