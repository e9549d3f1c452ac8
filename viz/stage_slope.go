package viz

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// SlopeText names a gradient, given as the rise per metre east and north, by its grade and its nearest compass point.
func SlopeText(gradient mgl32.Vec2) string {
	if gradient == (mgl32.Vec2{}) {
		return "level"
	}
	points := [...]string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}
	eighths := math.Atan2(float64(gradient[0]), float64(gradient[1])) / (math.Pi / 4)
	nearest := (int(math.Round(eighths)) + len(points)) % len(points)
	return brief(gradient.Len()) + " up to the " + points[nearest]
}

// contour is a line of equal height, by its point nearest to the middle of the view.
type contour struct {
	height float64 // metres
	x, y   float64 // pixels
}

// contours yields those that may be in view, at round heights. Level ground has none.
func (s *stage) contours(yield func(contour) bool) {
	const leastGap = 70 // pixels
	gradient := s.Mover.gradient
	grade := float64(gradient.Len())
	if !s.Mover.IsOnSlope() {
		return
	}

	camera := s.Cameras[s.Mover.Role]
	middle := s.Mover.floor + float64(gradient.Dot(camera.Sub(s.Mover.Frame.Position.Vec2())))
	risePerPixel := grade / s.Zoom
	step := roundStep(leastGap * risePerPixel)
	reach := risePerPixel * math.Hypot(s.Width, s.Height) / 2
	uphillX, uphillY := s.uphill()
	for n := math.Ceil((middle - reach) / step); n*step <= middle+reach; n++ {
		pixels := (n*step - middle) / risePerPixel
		if !yield(contour{height: n * step, x: s.Width/2 + uphillX*pixels, y: s.Height/2 + uphillY*pixels}) {
			return
		}
	}
}

// leastGrade is that of the gentlest slope that is drawn.
const leastGrade = 0.01

// uphill is a step of one pixel up the slope.
func (s *stage) uphill() (x, y float64) {
	direction := s.Mover.gradient.Normalize()
	return float64(direction[0]), -float64(direction[1])
}

// slope draws the contours, as a map does.
func (s *stage) slope() {
	length := s.Width + s.Height
	for c := range s.contours {
		uphillX, uphillY := s.uphill()
		alongX, alongY := -uphillY*length, uphillX*length
		way := segment{fromX: c.x - alongX, fromY: c.y - alongY, toX: c.x + alongX, toY: c.y + alongY}
		back := segment{fromX: way.toX, fromY: way.toY, toX: way.fromX, toY: way.fromY}
		leaves, meets := way.within(s.whole())
		if !meets {
			continue
		}
		leavesBack, _ := back.within(s.whole())
		s.line(stroke(Muted, 1).faded(0.45))
		s.lineTo(back.at(leavesBack))
		s.lineTo(way.at(leaves))
	}
}

// slopeTags gives each contour its height, to one side of the figure.
func (s *stage) slopeTags() {
	aside := 0.38 * min(s.Width, s.Height) // pixels
	for c := range s.contours {
		uphillX, uphillY := s.uphill()
		name := brief(float32(c.height)) + " m high"
		l := label{id: labelID{kind: "contour", of: name}, text: name, ink: Muted, font: small, gap: 2, direction: toSouthEast}
		l.x, l.y = c.x+uphillY*aside, c.y-uphillX*aside
		if s.inSight(l.x, l.y) {
			s.place(l)
		}
	}
}
