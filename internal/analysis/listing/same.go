package listing

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion/table"
)

// rounding is how far a true figure may lie from a built-in one, most of which have two decimals.
const rounding = 0.005

// sameEntry ignores how a clip's root motion is spread over its frames, which the built-in table does not say.
func sameEntry(a, b *table.Entry) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameFlags := a.Exclusive == b.Exclusive && a.FromRest == b.FromRest
	sameDrift := sameStep(table.Step(a.Drift), table.Step(b.Drift))
	return sameFlags && sameDrift && slices.EqualFunc(a.Clips, b.Clips, sameClip)
}

func sameClip(a, b table.Clip) bool {
	return a.Frames == b.Frames && near(a.Rate, b.Rate) && sameStep(a.Total, b.Total)
}

func sameStep(a, b table.Step) bool {
	return near(a.Right, b.Right) && near(a.Forward, b.Forward) && near(a.Turn, b.Turn)
}

func near(a, b float32) bool {
	return math.Abs(float64(a)-float64(b)) <= rounding
}
