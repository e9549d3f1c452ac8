package viz

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Figure is one avatar on the stage.
type Figure struct {
	Frame    *sim.Frame
	Position mgl32.Vec3 // metres; the frame's, or a point between two frames
	Heading  float32    // degrees clockwise from north
	Trail    tape.Path
	Ink      Ink
	Label    string   // empty for the mover
	Role     sim.Role // a ghost's is the mover's

	order  sim.OrderDetail
	detail sim.Detail
	floor  float64 // the height of the surface beneath it, in metres

	gradient mgl32.Vec2 // of that surface: its rise per metre east and north
}

// FigureAt is one of a run's actors at a tick.
func FigureAt(t *tape.Tape, role sim.Role, tick sim.Tick, ink Ink, label string) Figure {
	world := t.At(tick)
	frame := world.Frame()
	switch role {
	case sim.Remote:
		frame = frame.Observer
	case sim.ServerCopy:
		frame = frame.ServerCopy
	default:
	}
	east, north := world.Gradient()
	return Figure{
		gradient: mgl32.Vec2{float32(east), float32(north)},
		Role:     role,
		order:    world.Order(role),
		Frame:    frame,
		detail:   world.Detail(role),
		Position: frame.Position,
		Heading:  frame.Heading,
		floor:    world.Floor(float64(frame.Position[0]), float64(frame.Position[1])),
		Trail:    t.Paths[role].UpTo(tick),
		Ink:      ink,
		Label:    label,
	}
}

// IsJumping reports whether the figure is charging a jump, or in the air.
func (f *Figure) IsJumping() bool {
	return f.detail.Charging || f.detail.InWorld && !f.Frame.Grounded
}

// IsOnSlope reports whether the ground under the figure slopes enough to be drawn so.
func (f *Figure) IsOnSlope() bool {
	return f.gradient.Len() >= leastGrade
}

// Scene is the stage seen from above, north up.
type Scene struct {
	Mover   Figure
	Others  []Figure
	Targets []sim.TargetState // the scene's own copy, so one may be moved while it is dragged
	Chosen  string            // the name of the target to highlight
	Cameras [3]mgl32.Vec2     // by role, the point in the middle of its view, in metres east and north
	Zoom    float64           // pixels to a metre

	Overlaid    bool // the server's copy and the watcher's are in the player's view, and have none of their own
	ShowsLaunch bool // and its cap, even outside a charge or a jump

	// Magnify asks for type, strokes and figures of at least so many times the usual size, as far as there is room.
	// Without it they grow with a picture that is larger than 1000 by 560 pixels.
	Magnify float64

	terrain       []sim.Block
	scenarioMarks []scenario.Mark
	failure       failure
}

// DefaultZoom is in pixels to a metre.
const DefaultZoom = 30

// SceneAt is a run at a tick, with each camera on its figure, and a mark on an expectation that fails then.
func SceneAt(t *tape.Tape, tick sim.Tick) *Scene {
	mover := FigureAt(t, sim.Mover, tick, Text, "")
	s := &Scene{
		Mover:         mover,
		terrain:       t.At(tick).Terrain(),
		scenarioMarks: t.Scenario().Marks,
		Targets:       slices.Clone(mover.Frame.Targets),
		Zoom:          DefaultZoom,
	}
	if mover.Frame.Observer != nil {
		s.Others = append(s.Others, FigureAt(t, sim.Remote, tick, Observer, "observer"))
	}
	if mover.Frame.ServerCopy != nil {
		s.Others = append(s.Others, FigureAt(t, sim.ServerCopy, tick, Server, "server"))
	}
	s.Cameras[sim.Mover] = mover.Position.Vec2()
	for i := range s.Others {
		s.Cameras[s.Others[i].Role] = s.Others[i].Position.Vec2()
	}
	s.markSince(t, tick)
	return s
}

// lookAt gives every view the same camera.
func (s *Scene) lookAt(point mgl32.Vec2) {
	s.Cameras = [...]mgl32.Vec2{point, point, point}
}

// fit aims the cameras so that every figure, trail, mark, target and goal shows in each view of a picture of that size.
func (s *Scene) fit(width, height float64) {
	room := s.views(width, height)[0].room
	width, height = room.width(), room.height()
	all := bounds{low: s.Mover.Position.Vec2(), high: s.Mover.Position.Vec2()}
	all.includeFigure(&s.Mover)
	for i := range s.Others {
		all.includeFigure(&s.Others[i])
	}
	for _, mark := range s.scenarioMarks {
		all.include(mark.X, mark.Y)
	}

	margin := float64(labelMargin)
	if tape.GroundSpeed(s.Mover.Frame) > 0 {
		margin = min(2*capRadius(width, height)+50, 0.8*height, 0.7*width) // room for the arrows
	}
	size := all.high.Sub(all.low)
	s.lookAt(all.low.Add(all.high).Mul(0.5))
	s.Zoom = min(DefaultZoom, (width-margin)/float64(size[0]+1), (height-margin)/float64(size[1]+1))

	if len(s.Targets) > 0 || s.Mover.order.HasGoal {
		s.fitTargets(all, width, height)
	}
}

// labelMargin is the room that fit leaves for labels, on both sides together, in pixels.
const labelMargin = 120

// fitTargets zooms out until the targets and the goal show too. They need no room for the mover's arrows.
func (s *Scene) fitTargets(things bounds, width, height float64) {
	const (
		step      = 0.95
		mostSteps = 200 // enough for the furthest target, and an end for a picture that is too small
	)
	for _, target := range s.Targets {
		things.includeDisc(target.Position, target.Radius)
	}
	if s.Mover.order.HasGoal {
		things.includeDisc(s.Mover.order.Goal, s.Mover.order.Reach)
	}

	for range mostSteps {
		all := things
		if tape.GroundSpeed(s.Mover.Frame) > 0 {
			all.includeDisc(s.Mover.Position, float32(capRadius(width, height)/s.Zoom))
		}
		s.lookAt(all.low.Add(all.high).Mul(0.5))
		size := all.high.Sub(all.low).Mul(float32(s.Zoom))
		if float64(size[0]) <= width-labelMargin && float64(size[1]) <= height-labelMargin {
			return
		}
		s.Zoom *= step
	}
}

// bounds is a rectangle of the stage, by its south-west and north-east corners.
type bounds struct{ low, high mgl32.Vec2 }

func (b *bounds) include(x, y float32) {
	b.low = mgl32.Vec2{min(b.low[0], x), min(b.low[1], y)}
	b.high = mgl32.Vec2{max(b.high[0], x), max(b.high[1], y)}
}

func (b *bounds) includeDisc(centre mgl32.Vec3, radius float32) {
	b.include(centre[0]-radius, centre[1]-radius)
	b.include(centre[0]+radius, centre[1]+radius)
}

func (b *bounds) includeFigure(f *Figure) {
	b.include(f.Position[0], f.Position[1])
	for _, point := range f.Trail {
		b.include(point.X, point.Y)
	}
}
