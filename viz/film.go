package viz

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/text"
)

// The layout of a film, in pixels: the stage, a column on its right, and a caption under both.
// Without notes it is 16:9, as a slide is.
const (
	filmWidth       = 960
	filmHeight      = 540
	filmStageWidth  = 660
	filmStageHeight = 500
	filmNoteHeight  = 18
	filmMargin      = 12
)

// Film is a stretch of a run, as one picture for each tick. Each has the stage, the keys, the hold key,
// pending_motions, the title and a clock.
type Film struct {
	Tape     *tape.Tape
	Ghost    *tape.Tape // the comparison's run, or nil; it is labelled with its title, or else its rules
	From, To sim.Tick   // the first and the last that are drawn
	Notes    []string   // lines of small print, under the title
}

// Draw hands each tick's picture to visit, in order. All have the same size, and each lasts only for its call.
// The only error is that of being cancelled.
func (f Film) Draw(onProgress progress.Func, visit func(*Picture)) error {
	count := int(f.To-f.From) + 1
	var subject filmSubject
	for i := range count {
		if err := onProgress.Step(0, count); err != nil {
			return err
		}
		subject.include(f.sceneAt(f.From + sim.Tick(i)))
	}
	camera, zoom := subject.aim()

	var p Picture
	for i := range count {
		if err := onProgress.Step(i, count); err != nil {
			return err
		}
		scene := f.sceneAt(f.From + sim.Tick(i))
		scene.lookAt(camera)
		scene.Zoom = zoom
		f.drawFrame(&p, scene)
		visit(&p)
	}
	return nil
}

func (f Film) sceneAt(tick sim.Tick) *Scene {
	scene := SceneAt(f.Tape, tick)
	scene.Overlaid = true                      // a camera that stands still needs the whole width
	scene.markSince(f.Tape, tick-sim.Second+1) // for long enough to read
	if f.Ghost != nil {
		label := cmp.Or(f.Ghost.Scenario().Title, f.Ghost.Scenario().Rules.String())
		scene.Others = append(scene.Others, FigureAt(f.Ghost, sim.Mover, tick, Ghost, text.Visible(label, "")))
	}
	f.cutTrail(&scene.Mover)
	for i := range scene.Others {
		f.cutTrail(&scene.Others[i])
	}
	return scene
}

// cutTrail drops the bends that a figure had left behind before the film begins.
func (f Film) cutTrail(figure *Figure) {
	before := len(figure.Trail.UpTo(f.From))
	figure.Trail = figure.Trail[max(before-1, 0):]
}

func (f Film) drawFrame(p *Picture, scene *Scene) {
	p.Reset(filmStageWidth, filmStageHeight)
	scene.Draw(p)

	// The rest is drawn over whatever has spilled from the stage.
	p.Width = filmWidth
	p.Height = filmHeight + filmNoteHeight*float64(len(f.Notes))
	p.rect(fill(Panel), filmStageWidth, 0, p.Width-filmStageWidth, p.Height, 0)
	p.rect(fill(Panel), 0, filmStageHeight, p.Width, p.Height-filmStageHeight, 0)
	p.rect(fill(Rule), filmStageWidth, 0, 1, filmStageHeight, 0)

	column := filmColumn{Picture: p, run: f.Tape, frame: scene.Mover.Frame, detail: &scene.Mover.detail}
	column.draw()
	f.drawRefusal(p, scene.Mover.Frame.Tick)
	f.drawCaption(p, scene.Mover.Frame.Tick)
	p.rect(stroke(Rule, 1), 0.5, 0.5, p.Width-1, p.Height-1, 0)
}

// drawRefusal keeps the latest refusal in the stage's corner for long enough to read.
func (f Film) drawRefusal(p *Picture, tick sim.Tick) {
	past := tape.UpTo(f.Tape.Refusals, tick, func(r *tape.Refusal) sim.Tick { return r.Tick })
	if len(past) == 0 {
		return
	}
	refusal := past[len(past)-1]
	if tick-refusal.Tick >= sim.Second {
		return
	}

	words := fmt.Sprintf("%s refused with %v: %s", refusal.Call, refusal.Code, refusal.Meaning())
	if refusal.NotModelled {
		words = fmt.Sprintf("this %s is %s", refusal.Call, refusal.Label())
	}
	words = shorten(words, 70)
	width := bold.width(words) + 3*filmMargin
	p.rect(fill(Panel), filmMargin, filmMargin, width, 26, 5)
	p.rect(stroke(Bad, 1), filmMargin, filmMargin, width, 26, 5)
	p.text(Bad, bold, alignCentre, filmMargin+width/2, filmMargin+13, words)
}

// drawCaption draws the progress bar, the title, the clock and the notes.
func (f Film) drawCaption(p *Picture, tick sim.Tick) {
	const (
		barHeight = 4
		middle    = (filmStageHeight + barHeight + filmHeight) / 2
	)
	played := float64(tick-f.From) / float64(max(f.To-f.From, 1))
	rules := shorten(f.Tape.Scenario().Rules.String(), 30)
	title := text.Visible(cmp.Or(f.Tape.Scenario().Title, "motionlab"), "")

	p.rect(fill(Rule), 0, filmStageHeight, p.Width, barHeight, 0)
	p.text(Text, heading, alignLeft, filmMargin, middle, shorten(title, 56))
	p.text(Muted, normal, alignRight, p.Width-165, middle, "rules: "+rules)
	for i, note := range f.Notes {
		y := filmHeight + filmNoteHeight*float64(i) + 2
		p.text(Muted, normal, alignLeft, filmMargin, y, text.Visible(note, ""))
	}
	p.rect(fill(Forward), 0, filmStageHeight, p.Width*played, barHeight, 0)
	p.text(Muted, normal, alignLeft, p.Width-145, middle, fmt.Sprintf("%.3f s · tick %d", tick.Seconds(), tick))
}

// filmSubject is all that a film must keep in view. The camera stands still, so that the path and the gap to a
// ghost can be read, and so that the ground is the same in every frame.
type filmSubject []filmPoint

// filmPoint is a place on the stage, and a step from it whose length does not change with the zoom.
type filmPoint struct {
	metres, pixels mgl32.Vec2 // east and north
}

// include adds a scene's figures, its targets and the tips of its arrows.
func (s *filmSubject) include(scene *Scene) {
	mover := scene.Mover.Position.Vec2()
	*s = append(*s, filmPoint{metres: mover})
	for _, other := range scene.Others {
		*s = append(*s, filmPoint{metres: other.Position.Vec2()})
	}
	for _, target := range scene.Targets {
		*s = append(*s, filmPoint{metres: target.Position.Vec2()})
	}

	frame := scene.Mover.Frame
	heading := radians(scene.Mover.Heading)
	reach := float32(capRadius(filmStageWidth, filmStageHeight))
	for _, v := range []mgl32.Vec3{frame.GroundVelocity, frame.StateVelocity} {
		if speed := v.Vec2().Len(); speed > noticeable {
			east, north := exact.Clockwise(float64(v[0]/speed), float64(v[1]/speed), heading)
			*s = append(*s, filmPoint{metres: mover, pixels: mgl32.Vec2{float32(east), float32(north)}.Mul(reach)})
		}
	}
}

// aim zooms out until everything fits, with room for labels.
func (s filmSubject) aim() (camera mgl32.Vec2, zoom float64) {
	const (
		width     = filmStageWidth - 200
		height    = filmStageHeight - 110
		step      = 0.95
		mostSteps = 400 // enough for the furthest teleport
	)
	zoom = 1.5 * DefaultZoom
	for range mostSteps {
		all := s.boundsAt(zoom)
		camera = all.low.Add(all.high).Mul(0.5)
		size := all.high.Sub(all.low).Mul(float32(zoom))
		if size[0] <= width && size[1] <= height {
			break
		}
		zoom *= step
	}
	return camera, zoom
}

// boundsAt is the part of the stage that the subject covers at a zoom.
func (s filmSubject) boundsAt(zoom float64) bounds {
	var all bounds
	for i, point := range s {
		place := point.metres.Add(point.pixels.Mul(float32(1 / zoom)))
		if i == 0 {
			all = bounds{low: place, high: place}
		}
		all.include(place.Elem())
	}
	return all
}
