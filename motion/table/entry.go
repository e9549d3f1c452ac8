package table

import (
	"fmt"
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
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
	Right, Forward float32 // m/s
	Turn           float32 // rad/s clockwise, which is retail's omega z negated
}

// Step is a movement in the body's frame. A table has no lift or tilt, since the body stays upright on the ground.
type Step struct {
	Right, Forward float32 // metres
	Turn           float32 // radians clockwise
}

// Clip is a range of an animation's frames.
type Clip struct {
	Frames int
	Rate   float32 // frames a second; negative plays backward, and 0 holds a pose
	Basis  Basis   // of its least certain figure
	Stance bool    // it is the clip that takes up its entry's stance

	// Root motion is what the clip, played forward, does to the body. If there are Steps, each
	// frame has its own and Total follows from them. Otherwise Total is spread evenly, and has no Turn.
	Total Step
	Steps []Step

	From, To motion.Command // the motions that it joins, the same in a cycle; they follow from its key
}

// Basis says how a figure is known.
type Basis string

// The bases, from the firmest.
const (
	GameFile  Basis = "game file" // read from the user's own copy of the game
	Quoted    Basis = "quoted"    // read from the game's table by another project
	Fitted    Basis = "fitted"    // fitted to recordings of the client
	Estimated Basis = "estimated" // a guess
)

var firmestFirst = []Basis{GameFile, Quoted, Fitted, Estimated}

// Weaker is the less certain of two bases. The empty basis gives way to any other.
func (b Basis) Weaker(other Basis) Basis {
	if slices.Index(firmestFirst, other) > slices.Index(firmestFirst, b) {
		return other
	}
	return b
}

// Basis is that of the entry's least certain clip. It is empty if there is no clip.
func (e *Entry) Basis() (basis Basis) {
	for i := range e.Clips {
		basis = basis.Weaker(e.Clips[i].Basis)
	}
	return basis
}

// Seconds is how long the clips last at speed 1. A held pose lasts for ever, and counts as nothing.
func (e *Entry) Seconds() (seconds float64) {
	for _, clip := range e.Clips {
		if clip.Rate != 0 {
			seconds += float64(clip.Frames) / math.Abs(float64(clip.Rate))
		}
	}
	return seconds
}

// Travel is where the root motion of every frame takes the body, at speed 1. It leaves out the drift.
func (e *Entry) Travel() Step {
	var path Offset
	for _, clip := range e.Clips {
		total := offsetOf(clip.Total)
		if clip.Rate > 0 {
			path.Add(total)
		} else if clip.Rate < 0 {
			path.Undo(total)
		}
	}
	return path.rounded()
}

// Offset is a movement that is being gathered from steps.
type Offset struct {
	Right, Forward float64 // metres
	Turn           float64 // radians clockwise
}

func offsetOf(s Step) Offset {
	return Offset{Right: float64(s.Right), Forward: float64(s.Forward), Turn: float64(s.Turn)}
}

func (o *Offset) rounded() Step {
	return Step{Right: float32(o.Right), Forward: float32(o.Forward), Turn: float32(o.Turn)}
}

// Add moves on by a step, which follows the turn gathered so far.
func (o *Offset) Add(step Offset) {
	right, forward := exact.Clockwise(step.Right, step.Forward, o.Turn)
	o.Right += right
	o.Forward += forward
	o.Turn += step.Turn
}

// Undo is the inverse of Add, for a clip that plays backward.
func (o *Offset) Undo(step Offset) {
	o.Turn -= step.Turn
	right, forward := exact.Clockwise(step.Right, step.Forward, o.Turn)
	o.Right -= right
	o.Forward -= forward
}

// Step is the root motion of one frame, counted from 0.
func (c *Clip) Step(frame int) Offset {
	if c.Steps != nil {
		return offsetOf(c.Steps[frame])
	}
	share := 1 / float64(c.Frames)
	return Offset{Right: float64(float64(c.Total.Right) * share), Forward: float64(float64(c.Total.Forward) * share)}
}

// The limits of an entry. They keep positions finite, and the work of a tick small.
const (
	maxClips  = 32
	maxFrames = 10_000
	maxFigure = 1000 // for rates, distances, turns and drifts
)

func (e *Entry) validate() error {
	if len(e.Clips) > maxClips {
		return fmt.Errorf("it has %d clips, and the limit is %d", len(e.Clips), maxClips)
	}
	for i := range e.Clips {
		if err := e.Clips[i].validate(); err != nil {
			return err
		}
	}
	return checkFigures(e.Drift.Right, e.Drift.Forward, e.Drift.Turn)
}

func (c *Clip) validate() error {
	switch {
	case c.Frames < 1 || c.Frames > maxFrames:
		return fmt.Errorf("a clip has %d frames, and must have from 1 to %d", c.Frames, maxFrames)
	case c.Steps != nil && len(c.Steps) != c.Frames:
		return fmt.Errorf("a clip of %d frames has %d steps", c.Frames, len(c.Steps))
	case c.Steps == nil && c.Total.Turn != 0:
		return fmt.Errorf("a clip that turns needs a step for each of its %d frames", c.Frames)
	case !slices.Contains(firmestFirst, c.Basis):
		return fmt.Errorf("a clip's basis must be one of %q", firmestFirst)
	}
	for _, step := range c.Steps {
		if err := checkFigures(step.Right, step.Forward, step.Turn); err != nil {
			return err
		}
	}
	if c.Steps != nil {
		return checkFigures(c.Rate)
	}
	return checkFigures(c.Rate, c.Total.Right, c.Total.Forward)
}

func checkFigures(figures ...float32) error {
	for _, figure := range figures {
		size := math.Abs(float64(figure))
		if math.IsNaN(size) || size > maxFigure {
			return fmt.Errorf("%v does not lie between -%d and %[2]d", figure, maxFigure)
		}
	}
	return nil
}
