package raster

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/acmotion/motionlab/viz"
)

// path is points joined by straight lines, in pixels.
type path []mgl64.Vec2

// bounds is the pixels that a path may touch.
func (p path) bounds() image.Rectangle {
	var all image.Rectangle
	for _, point := range p {
		x, y := int(math.Floor(point[0])), int(math.Floor(point[1]))
		all = all.Union(image.Rect(x, y, x+1, y+1))
	}
	return all
}

// outline is the edge of any shape but a text. It ends where it began, unless it is a line.
func outline(s viz.Shape) path {
	n := s.Numbers
	var p path
	switch s.Kind {
	case viz.EllipseShape:
		p = ellipse(mgl64.Vec2{n[0], n[1]}, n[2], n[3], n[4])
	case viz.RectShape:
		p = roundedRect(n[0], n[1], n[2], n[3], n[4])
	default:
		for i := 0; i < len(n); i += 2 {
			p = append(p, mgl64.Vec2{n[i], n[i+1]})
		}
	}
	if s.Kind != viz.LineShape && len(p) > 0 {
		p = append(p, p[0])
	}
	return p
}

// ellipse goes clockwise on the screen.
func ellipse(centre mgl64.Vec2, radiusX, radiusY, rotation float64) path {
	sides := min(12+int(max(radiusX, radiusY)), 200)
	turn := mgl64.Rotate2D(rotation)
	p := make(path, sides)
	for i := range p {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		p[i] = centre.Add(turn.Mul2x1(mgl64.Vec2{radiusX * cos, radiusY * sin}))
	}
	return p
}

func roundedRect(x, y, width, height, radius float64) path {
	const sides = 4 // of a corner
	radius = min(radius, width/2, height/2)
	left, right := x+radius, x+width-radius
	top, bottom := y+radius, y+height-radius

	var p path
	for corner, centre := range []mgl64.Vec2{{right, bottom}, {left, bottom}, {left, top}, {right, top}} {
		for i := range sides + 1 {
			sin, cos := math.Sincos((float64(corner) + float64(i)/sides) * math.Pi / 2)
			p = append(p, centre.Add(mgl64.Vec2{radius * cos, radius * sin}))
		}
	}
	return p
}

// stroke is the polygons that a pen covers along a path, as far as they are in view. A dash of 0 is solid.
// All go clockwise, since the rasterizer would leave a hole where two of opposite sense overlap.
func stroke(p path, width, dash float64, view image.Rectangle) []path {
	// A solid line is cut into steps too, since the rasterizer cannot take points that are far out of view.
	const solidStep = 256
	step := dash
	if dash == 0 {
		step = solidStep
	}

	var polygons []path
	add := func(polygon path) {
		if polygon.bounds().Overlaps(view) {
			polygons = append(polygons, polygon)
		}
	}
	start := 0.0 // how far along the path the segment begins
	for i := 1; i < len(p); i++ {
		segment := p[i].Sub(p[i-1])
		end := start + segment.Len()
		if end == start {
			continue
		}
		ahead := segment.Normalize()
		side := mgl64.Vec2{ahead[1], -ahead[0]}.Mul(width / 2)
		for n := int(start / step); float64(n)*step < end; n++ {
			if isGap := dash > 0 && n%2 == 1; isGap {
				continue
			}
			from := p[i-1].Add(ahead.Mul(max(float64(n)*step, start) - start))
			to := p[i-1].Add(ahead.Mul(min(float64(n+1)*step, end) - start))
			add(path{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)})
		}
		if isJoint := dash == 0 && width > 1 && i < len(p)-1; isJoint {
			add(ellipse(p[i], width/2, width/2, 0))
		}
		start = end
	}
	return polygons
}
