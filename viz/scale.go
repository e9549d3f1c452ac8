package viz

import "math"

// TimelineScale is a good [Timeline.Scale] for a size in pixels. Only a timeline that is both tall and wide grows.
func TimelineScale(width, height float64) float64 {
	const (
		plainWidth   = 560
		plainHeight  = 220
		doubleHeight = 660
		steps        = 8 // to each whole, so that a border that is dragged passes through few sizes of type
	)
	byHeight := 1 + (height-plainHeight)/(doubleHeight-plainHeight)
	scale := min(byHeight, width/plainWidth)
	return max(math.Floor(scale*steps)/steps, 1)
}

func (t *Timeline) scale() float64 {
	if t.Scale <= 0 {
		return 1
	}
	return t.Scale
}

// drawEnlarged has draw work at a smaller size, and then enlarges the shapes that it added to fill the picture.
func (p *Picture) drawEnlarged(scale float64, draw func()) {
	width, height := p.Width, p.Height
	first := len(p.shapes)
	p.Width, p.Height = width/scale, height/scale
	draw()
	p.Width, p.Height = width, height

	if scale == 1 {
		return
	}
	for i := first; i < len(p.shapes); i++ {
		p.enlarge(&p.shapes[i], scale)
	}
}

func (p *Picture) enlarge(s *shape, scale float64) {
	s.pen.width *= scale
	s.pen.dash *= scale
	numbers := p.numbers[s.from:s.to]

	// The comments on shapeKind say which of the numbers are lengths.
	lengths := numbers
	switch s.kind {
	case textShape:
		lengths = numbers[:2]
		numbers[3] *= scale
	case ellipseShape:
		lengths = numbers[:4]
	default:
	}
	for i := range lengths {
		lengths[i] *= scale
	}
}
