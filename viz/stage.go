package viz

import (
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// Figure is one avatar on the stage.
type Figure struct {
	Frame    *sim.Frame
	Detail   sim.Detail
	Position mgl32.Vec3 // the frame's, or a point between two frames
	Heading  float32
	Floor    float64 // the height of the surface beneath it
	Trail    tape.Path
	Ink      Ink
	Label    string // for all but the mover
}

// FigureAt is one of a run's actors at a tick.
func FigureAt(t *tape.Tape, role sim.Role, tick sim.Tick, ink Ink, label string) Figure {
	w := t.At(tick)
	f := w.Frame()
	if role == sim.Remote {
		f = f.Observer
	}
	return Figure{f, w.Detail(role), f.Position, f.Heading, w.Floor(float64(f.Position[0]), float64(f.Position[1])), t.Paths[role].UpTo(tick), ink, label}
}

// Scene is the stage seen from above, north up.
type Scene struct {
	Mover   Figure
	Others  []Figure
	Terrain []sim.Block
	Marks   []scenario.Mark
	Camera  mgl32.Vec2 // the point in the middle
	Zoom    float64    // pixels to a metre
}

// DefaultZoom is in pixels to a metre.
const DefaultZoom = 30

// SceneAt is a run at a tick, with the camera on the mover.
func SceneAt(t *tape.Tape, tick sim.Tick) *Scene {
	s := &Scene{Mover: FigureAt(t, sim.Mover, tick, Text, ""), Marks: t.Scenario().Marks, Zoom: DefaultZoom}
	s.Camera = s.Mover.Position.Vec2()
	if s.Mover.Frame.Observer != nil {
		s.Others = append(s.Others, FigureAt(t, sim.Remote, tick, Observer, "observer"))
	}
	s.Terrain = t.At(tick).Terrain()
	return s
}

// Fit aims the camera so that every trail and mark shows, with room for any arrows.
func (s *Scene) Fit(width, height float64) {
	low, high := s.Mover.Position.Vec2(), s.Mover.Position.Vec2()
	include := func(x, y float32) {
		low, high = mgl32.Vec2{min(low[0], x), min(low[1], y)}, mgl32.Vec2{max(high[0], x), max(high[1], y)}
	}
	for _, f := range append([]Figure{s.Mover}, s.Others...) {
		include(f.Position[0], f.Position[1])
		for _, point := range f.Trail {
			include(point.X, point.Y)
		}
	}
	for _, mark := range s.Marks {
		include(mark.X, mark.Y)
	}
	margin, size := 120.0, high.Sub(low)
	if tape.GroundSpeed(s.Mover.Frame) > 0 {
		margin = 2*capRadius(width, height) + 50
	}
	s.Camera = low.Add(high).Mul(0.5)
	s.Zoom = min(DefaultZoom, (width-margin)/float64(size[0]+1), (height-margin)/float64(size[1]+1))
}

// stage is a scene being drawn.
type stage struct {
	*Picture
	*Scene
	view mgl32.Mat3 // from metres off the camera to pixels
}

// Draw adds the scene to a picture.
func (s *Scene) Draw(p *Picture) {
	zoom := float32(s.Zoom)
	st := stage{p, s, mgl32.Translate2D(float32(p.Width/2), float32(p.Height/2)).Mul3(mgl32.Scale2D(zoom, -zoom))}
	p.rect(fill(Paper), 0, 0, p.Width, p.Height, 0)
	st.grid()
	st.blocks()
	st.marks()
	st.trail(&s.Mover, stroke(Forward, 2).faded(0.45))
	for i := range s.Others {
		st.trail(&s.Others[i], stroke(s.Others[i].Ink, 1.5).dashed(4).faded(0.8))
		st.avatar(&s.Others[i])
	}
	st.vectors()
	st.avatar(&s.Mover)
	for i := range s.Others {
		st.nameTag(&s.Others[i])
	}
	st.legend()
}

func (s stage) pixel(east, north float32) (x, y float64) {
	at := s.view.Mul3x1(mgl32.Vec3{east - s.Camera[0], north - s.Camera[1], 1})
	return float64(at[0]), float64(at[1])
}

func (s stage) visible(x, y float64) bool {
	const margin = 20
	return x > -margin && y > -margin && x < s.Width+margin && y < s.Height+margin
}

// grid has a line each metre, or fewer when far out, and every fifth is stronger.
func (s stage) grid() {
	metres := math.Pow(5, max(math.Ceil(math.Log(10/s.Zoom)/math.Log(5)), 0))
	originX, originY := s.pixel(0, 0)
	lines := func(origin, size float64, draw func(Style, float64)) {
		gap := metres * s.Zoom
		for n := math.Ceil(-origin / gap); origin+n*gap < size; n++ {
			style := fill(Rule).faded(0.3) // thin rectangles paint faster than strokes
			if math.Mod(n, 5) == 0 {
				style.Alpha = 0.8
			}
			draw(style, origin+n*gap)
		}
	}
	lines(originX, s.Width, func(style Style, x float64) { s.rect(style, x-0.5, 0, 1, s.Height, 0) })
	lines(originY, s.Height, func(style Style, y float64) { s.rect(style, 0, y-0.5, s.Width, 1, 0) })
	s.circle(stroke(Muted, 1), originX, originY, 3)
}

func (s stage) blocks() {
	for _, b := range s.Terrain {
		x, y := s.pixel(float32(b.West), float32(b.North))
		width, height := (b.East-b.West)*s.Zoom, (b.North-b.South)*s.Zoom
		s.rect(fill(Muted).faded(0.07+0.08*b.Height), x, y, width, height, 2)
		s.rect(stroke(Muted, 1).faded(0.6), x, y, width, height, 2)
		if name := b.Name + " · " + strconv.FormatFloat(b.Height, 'g', -1, 64) + " m"; small.width(name) < width-8 {
			s.text(Muted, small, left, x+6, y+11, name)
		}
	}
}

func (s stage) marks() {
	const most = 400 // on either side of now
	now := len(tape.UpTo(s.Marks, s.Mover.Frame.Tick, func(m *scenario.Mark) sim.Tick { return m.Tick }))
	for i := max(now-most, 0); i < min(now+most, len(s.Marks)); i++ {
		style := stroke(Ghost, 1.5)
		if i >= now {
			style.Alpha = 0.35
		}
		if x, y := s.pixel(s.Marks[i].X, s.Marks[i].Y); s.visible(x, y) {
			s.circle(style, x, y, 4)
		}
	}
}

func (s stage) trail(f *Figure, style Style) {
	const longest = 400 // points, so that drawing costs the same however long the run
	points := f.Trail[max(len(f.Trail)-longest, 0):]
	if n := len(points); n > 1 && points[n-1].Tick == f.Frame.Tick && !points[n-1].Gap {
		points = points[:n-1] // the figure may be drawn a little behind its last point
	}
	s.line(style)
	for _, point := range points {
		if point.Gap {
			s.line(style)
		}
		s.lineTo(s.pixel(point.X, point.Y))
	}
	s.lineTo(s.pixel(f.Position[0], f.Position[1]))
}

// nameTag stays at the edge when its figure is out of view, and then says how far that is.
func (s stage) nameTag(f *Figure) {
	x, y := s.pixel(f.Position[0], f.Position[1])
	name := shorten(f.Label, 36)
	if !s.visible(x, y) {
		name += " · " + Fixed(f.Position.Sub(s.Mover.Position).Len(), 0) + " m away"
	}
	s.label(f.Ink, normal, right, min(max(x-24, 0), s.Width), min(max(y+6, 70), s.Height-75), name)
}

func (s stage) legend() {
	metres := roundStep(70 / s.Zoom)
	end := s.Width - 52
	s.text(Muted, normal, right, s.Width-12, 20, "N ↑")
	s.line(stroke(Muted, 1), end-metres*s.Zoom, 22, end-metres*s.Zoom, 27, end, 27, end, 22)
	s.text(Muted, small, centre, end-metres*s.Zoom/2, 17, strconv.FormatFloat(metres, 'g', 4, 64)+" m")
}
