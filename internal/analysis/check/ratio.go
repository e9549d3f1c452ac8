package check

import "math"

// ratio compares the sum of the client's steps with the sum of ours.
type ratio struct {
	steps        int
	theirs, ours float64

	theirSquares, ourSquares, products float64 // for how far the steps scatter about it
}

func (r *ratio) add(theirs, ours float64) {
	r.steps++
	r.theirs += theirs
	r.ours += ours
	r.theirSquares += theirs * theirs
	r.ourSquares += ours * ours
	r.products += theirs * ours
}

func (r *ratio) value() float64 { return r.theirs / r.ours }

// standardError is how uncertain the value is. It needs two steps.
func (r *ratio) standardError() float64 {
	value := r.value()
	scatter := max(r.theirSquares-2*value*r.products+value*value*r.ourSquares, 0)
	return math.Sqrt(scatter*float64(r.steps)/float64(r.steps-1)) / r.ours
}
