package table

import (
	"errors"
	"fmt"
	"math"

	"github.com/acmotion/motionlab/motion"
)

// Entry is a cycle, a link or a modifier: retail's MotionData.
type Entry struct {
	Clips     []Clip // in playing order; a modifier has none
	Drift     Drift
	Exclusive bool // no modifier may be added while this cycle plays
	FromRest  bool // this cycle can be entered only from rest
}

// Drift is a steady movement that an entry adds to that of its clips.
type Drift struct {
	Right float32 // m/s
	Turn  float32 // rad/s clockwise, which is retail's omega z negated
}

// Clip is one animation.
type Clip struct {
	_ [0]func() // forbids == and unkeyed literals, so that any kind of field can be added

	From, To motion.Command // the motions that it joins; the same, in a cycle
	Frames   int
	Rate     float32 // frames a second; negative plays backward, and 0 holds a pose
	Right    float32 // metres that the whole clip moves the body, played forward
	Forward  float32 // metres, likewise
	Basis    Basis   // of its least certain figure
}

// Basis says how a figure is known.
type Basis string

// The bases, from the firmest.
const (
	Quoted    Basis = "quoted"    // read from the game's table by another project
	Fitted    Basis = "fitted"    // fitted to recordings of the client
	Estimated Basis = "estimated" // a guess
)

// maxFigure bounds rates, distances and drifts. It keeps positions finite, and the frames played in a tick few.
const maxFigure = 1000

func (e *Entry) validateCycle() error {
	// With an empty cycle, retail would loop the last link, and count its clips wrongly.
	if len(e.Clips) == 0 {
		return errors.New("it has no clip")
	}

	figures := []float32{e.Drift.Right, e.Drift.Turn}
	for _, clip := range e.Clips {
		if clip.Frames < 1 {
			return fmt.Errorf("a clip has %d frames, and needs at least 1", clip.Frames)
		}
		figures = append(figures, clip.Rate, clip.Right, clip.Forward)
	}

	for _, figure := range figures {
		size := math.Abs(float64(figure))
		if math.IsNaN(size) || size > maxFigure {
			return fmt.Errorf("%v does not lie between -%d and %[2]d", figure, maxFigure)
		}
	}
	return nil
}
