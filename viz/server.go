package viz

import (
	"math"

	"github.com/acmotion/motionlab/motion/sim"
)

// serverFrame is the outline that the server's copy stands in. The copy is often right under the mover,
// so the outline is wider than a figure, and its point shows which way the copy faces.
var serverFrame = sketch{through(2, at(0, 36), at(22, 16), at(22, -20), at(-22, -20), at(-22, 16), at(0, 36))}

// serverReach is how far that outline goes from the figure at the default zoom, in pixels.
const serverReach = 36

// frameServer draws the outline around the server's copy, and an arrow if it is turning.
func (s stage) frameServer(b *body, f *Figure, x, y float64) {
	b.sketch(serverFrame, f.Ink, 1, b.transform)

	if isSpinning(f.Frame) {
		a := arrows{Picture: s.Picture, x: x, y: y, heading: b.heading}
		a.turnArc(f.Ink, serverReach*b.size+10, float64(f.Frame.TurnRate))
	}
}

func isSpinning(frame *sim.Frame) bool {
	return math.Abs(float64(frame.TurnRate)) >= leastTurnRate
}
