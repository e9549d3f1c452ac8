package viz

import (
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
)

// controlsHeight is how much of the stage the page's controls may cover, along its top and its bottom, in pixels.
const controlsHeight = 75

// stage is a scene being drawn.
type stage struct {
	*Picture
	*Scene
	view mgl32.Mat3 // from metres off the camera to pixels
}

// Draw adds the scene to a picture.
func (s *Scene) Draw(p *Picture) {
	zoom := float32(s.Zoom)
	toMiddle := mgl32.Translate2D(float32(p.Width/2), float32(p.Height/2))
	stage{Picture: p, Scene: s, view: toMiddle.Mul3(mgl32.Scale2D(zoom, -zoom))}.draw()
}

// draw goes from the bottom layer to the top.
func (s stage) draw() {
	s.background(Paper)
	s.grid()
	s.blocks()
	s.marks()
	for i := range s.Targets {
		s.target(&s.Targets[i])
	}
	s.order()

	s.trail(&s.Mover, stroke(Forward, 2).faded(0.45))
	for i := range s.Others {
		other := &s.Others[i]
		s.trail(other, trailPen(other))
		s.avatar(other)
	}
	s.vectors()
	s.avatar(&s.Mover)

	s.notes()
	for i := range s.Others {
		s.nameTag(&s.Others[i])
	}
	for i := range s.Targets {
		s.targetTag(&s.Targets[i])
	}
	s.orderTags()
	s.legend()
}

func (s stage) pixel(east, north float32) (x, y float64) {
	at := s.view.Mul3x1(mgl32.Vec3{east - s.Camera[0], north - s.Camera[1], 1})
	return float64(at[0]), float64(at[1])
}

func (s stage) inView(x, y float64) bool {
	return x >= 0 && y >= 0 && x <= s.Width && y <= s.Height
}

// visible reports whether any of a figure at that pixel may show.
func (s stage) visible(x, y float64) bool {
	const margin = 20
	return x > -margin && y > -margin && x < s.Width+margin && y < s.Height+margin
}

// grid has a line each metre, or each 5, 25… metres when those would be too close.
// The lines are thin rectangles, which a canvas paints faster than strokes.
func (s stage) grid() {
	const leastGap = 10 // pixels
	power := max(math.Ceil(math.Log(leastGap/s.Zoom)/math.Log(5)), 0)
	gap := math.Pow(5, power) * s.Zoom

	originX, originY := s.pixel(0, 0)
	for n := math.Ceil(-originX / gap); originX+n*gap < s.Width; n++ {
		s.rect(gridPen(n), originX+n*gap-0.5, 0, 1, s.Height, 0)
	}
	for n := math.Ceil(-originY / gap); originY+n*gap < s.Height; n++ {
		s.rect(gridPen(n), 0, originY+n*gap-0.5, s.Width, 1, 0)
	}
	s.circle(stroke(Muted, 1), originX, originY, 3)
}

// gridPen makes every fifth line from the origin stronger.
func gridPen(n float64) pen {
	if math.Mod(n, 5) == 0 {
		return pen{ink: Rule, alpha: 0.8}
	}
	return pen{ink: Rule, alpha: 0.3}
}

func (s stage) blocks() {
	for _, b := range s.Terrain {
		x, y := s.pixel(float32(b.West), float32(b.North))
		width := (b.East - b.West) * s.Zoom
		height := (b.North - b.South) * s.Zoom
		s.rect(fill(Muted).faded(0.07+0.08*b.Height), x, y, width, height, 2) // higher is darker
		s.rect(stroke(Muted, 1).faded(0.6), x, y, width, height, 2)

		name := b.Name + " · " + strconv.FormatFloat(b.Height, 'g', -1, 64) + " m"
		if small.width(name) < width-8 {
			s.text(Muted, small, alignLeft, x+6, y+11, name)
		}
	}
}

// marks draws rings, and fades those that are still to come.
func (s stage) marks() {
	const most = 400 // on either side of now
	past := len(tape.UpTo(s.Marks, s.Mover.Frame.Tick, func(m *scenario.Mark) sim.Tick { return m.Tick }))
	for i := max(past-most, 0); i < min(past+most, len(s.Marks)); i++ {
		x, y := s.pixel(s.Marks[i].X, s.Marks[i].Y)
		if !s.visible(x, y) {
			continue
		}
		ring := stroke(Ghost, 1.5)
		if i >= past {
			ring.alpha = 0.35
		}
		s.circle(ring, x, y, 4)
	}
}

// trailPen is dotted for the server's copy, and dashed for any other figure but the mover.
func trailPen(f *Figure) pen {
	if f.Role == sim.ServerCopy {
		return stroke(f.Ink, 2.5).dashed(2)
	}
	return stroke(f.Ink, 1.5).dashed(4).faded(0.8)
}

func (s stage) trail(f *Figure, pen pen) {
	const longest = 400 // points, so that drawing costs the same however long the run
	points := f.Trail[max(len(f.Trail)-longest, 0):]

	// Between two frames the figure is a little short of its last point, and the trail would stick out ahead.
	last := len(points) - 1
	if last > 0 && points[last].Tick == f.Frame.Tick && !points[last].Gap {
		points = points[:last]
	}

	s.line(pen)
	for _, point := range points {
		if point.Gap {
			s.line(pen)
		}
		s.lineTo(s.pixel(point.X, point.Y))
	}
	s.lineTo(s.pixel(f.Position[0], f.Position[1]))
}

// nameTag stays at the edge when its figure is out of view, and then says how far away that is.
func (s stage) nameTag(f *Figure) {
	x, y := s.pixel(f.Position[0], f.Position[1])
	label := shorten(f.Label, 36)
	name := label
	if !s.visible(x, y) {
		distance := f.Position.Sub(s.Mover.Position).Len()
		name += " · " + Fixed(distance, 0) + " m away"
	} else if f.Role == sim.ServerCopy && isSpinning(f.Frame) {
		name += " · turn " + Fixed(f.Frame.TurnRate, 0) + "°/s"
	}

	left := min(max(x-s.tagGap(), 0), s.Width)
	y = min(max(y+6, controlsHeight-5), s.Height-controlsHeight)

	// In a crowd the tag changes sides, and then gives up all but the label.
	for _, text := range [...]string{name, label} {
		isDrawn := s.label(f.Ink, normal, alignRight, left, y, text)
		if !isDrawn {
			isDrawn = s.label(f.Ink, normal, alignLeft, x+s.tagGap(), y, text)
		}
		if isDrawn {
			return
		}
	}
}

// legend is the compass point and the scale bar.
func (s stage) legend() {
	const leastLength = 70 // pixels
	metres := roundStep(leastLength / s.Zoom)
	length := metres * s.Zoom
	right := s.Width - 52
	left := right - length

	s.text(Muted, normal, alignRight, s.Width-12, 20, "N ↑")
	s.line(stroke(Muted, 1), left, 22, left, 27, right, 27, right, 22)
	s.text(Muted, small, alignCentre, right-length/2, 17, strconv.FormatFloat(metres, 'g', 4, 64)+" m")
}
