package viz

import "math"

func squareAround(x, y, halfSide float64) box {
	return box{left: x - halfSide, top: y - halfSide, right: x + halfSide, bottom: y + halfSide}
}

// grown is the box with a margin on every side, which may be negative.
func (b box) grown(margin float64) box {
	return box{left: b.left - margin, top: b.top - margin, right: b.right + margin, bottom: b.bottom + margin}
}

func (b box) scaled(factor float64) box {
	return box{left: b.left * factor, top: b.top * factor, right: b.right * factor, bottom: b.bottom * factor}
}

func (b box) holds(other box) bool {
	return b.left <= other.left && other.right <= b.right && b.top <= other.top && other.bottom <= b.bottom
}

// clipped is the part of the box that lies within another.
func (b box) clipped(to box) box {
	return box{
		left:   max(b.left, to.left),
		top:    max(b.top, to.top),
		right:  min(b.right, to.right),
		bottom: min(b.bottom, to.bottom),
	}
}

// segment is the straight way from one pixel to another.
type segment struct{ fromX, fromY, toX, toY float64 }

// at is the pixel a share of the way along.
func (s segment) at(share float64) (x, y float64) {
	return s.fromX + (s.toX-s.fromX)*share, s.fromY + (s.toY-s.fromY)*share
}

// within gives the shares of the way at which the segment enters and leaves a box, if it meets it at all.
func (s segment) within(b box) (enters, leaves float64, meets bool) {
	firstX, lastX := sharesBetween(b.left, b.right, s.fromX, s.toX)
	firstY, lastY := sharesBetween(b.top, b.bottom, s.fromY, s.toY)
	enters = max(firstX, firstY, 0)
	leaves = min(lastX, lastY, 1)
	return enters, leaves, enters <= leaves
}

// sharesBetween is the stretch of the way from one number to another that lies between two bounds.
func sharesBetween(low, high, from, to float64) (first, last float64) {
	switch {
	case from < to:
		return (low - from) / (to - from), (high - from) / (to - from)
	case from > to:
		return (high - from) / (to - from), (low - from) / (to - from)
	case low <= from && from <= high:
		return 0, 1
	default:
		return 1, 0
	}
}

// direction is in radians clockwise from north.
func (s segment) direction() float64 {
	return math.Atan2(s.toX-s.fromX, s.fromY-s.toY)
}
