// Package animation turns a stretch of a run into frames, and writes them as an SVG file that plays by itself.
package animation

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// The limits of an animation's speed.
const (
	MinSpeed = 0.05
	MaxSpeed = 4
)

// rest is how much longer the last frame stays, in seconds, so that the eye sees where the loop begins again.
const rest = 1

// Animation says what to show. It has a frame for each tick.
type Animation struct {
	Run      *scenario.Scenario
	Ghost    *scenario.Scenario // the comparison, titled with its name, or nil
	From, To sim.Tick
	Speed    float64 // how many seconds of the run pass in a real one
}

// Check reports, without playing anything, whether the animation is within the limits.
func (a Animation) Check() error {
	isSpeedAllowed := a.Speed >= MinSpeed && a.Speed <= MaxSpeed // false for NaN too
	switch {
	case !isSpeedAllowed:
		return fmt.Errorf("the speed must lie between %v and %v", MinSpeed, MaxSpeed)
	case a.To <= a.From:
		return errors.New("there is nothing to animate, since the stretch has no length")
	}
	return task.CheckAnimationLength(a.To - a.From)
}

func (a Animation) title() string { return cmp.Or(a.Run.Title, "motionlab") }

// FrameCount counts the ticks at both ends.
func (a Animation) FrameCount() int { return int(a.To-a.From) + 1 }

// length is how long one loop takes, in real seconds.
func (a Animation) length() float64 { return a.Start(a.FrameCount()) }

// Start is when a frame appears, in real seconds. The frame after the last starts the next loop.
func (a Animation) Start(frame int) float64 {
	seconds := sim.Tick(frame).Seconds() / a.Speed
	if frame == a.FrameCount() {
		return seconds + rest
	}
	return seconds
}

// Frame is one picture, in pixels from the top left. Later shapes cover earlier ones.
type Frame struct {
	Width, Height float64
	Shapes        []viz.Shape

	hasQueue bool // pending_motions is not empty
}

// Frames plays the runs, and hands each frame to visit, in order.
func (a Animation) Frames(onProgress progress.Func, visit func(Frame)) error {
	if err := a.Check(); err != nil {
		return err
	}
	film := viz.Film{From: a.From, To: a.To}
	var err error
	film.Tape, err = a.play(a.Run, onProgress)
	if err != nil {
		return err
	}
	if a.Ghost != nil {
		film.Ghost, err = a.play(a.Ghost, onProgress)
		if err != nil {
			return err
		}
	}
	film.Notes = a.notes(film.Tape, film.Ghost)
	tick := a.From
	return film.Draw(onProgress, func(p *viz.Picture) {
		visit(Frame{Width: p.Width, Height: p.Height, Shapes: p.Shapes(), hasQueue: film.Tape.QueueLength.At(tick) > 0})
		tick++
	})
}

// play goes no further than the last frame.
func (a Animation) play(s *scenario.Scenario, onProgress progress.Func) (*tape.Tape, error) {
	s = s.Clone()
	s.End = a.To
	s.HasEnd = true
	return tape.Play(s, onProgress)
}

// notes is what a viewer must know so as not to be misled, since the file travels without the page.
func (a Animation) notes(run, ghost *tape.Tape) []string {
	var notes []string
	if a.Speed != 1 {
		notes = append(notes, fmt.Sprintf("Played at %.3g× the real speed.", a.Speed))
	}
	if run.MovesByEstimate {
		notes = append(notes, "The body is moved by estimated clips; the game file has the real ones.")
	}
	if use, takesOver := run.Usage.FirstBuiltIn(); takesOver {
		notes = append(notes, "The built-in motion table takes over from the run's own at "+report.Moment(use.Tick)+".")
	}
	if tick, found := report.FirstGap(run, ghost); found {
		notes = append(notes, report.Gap(tick)+".")
	}
	if run.Scenario().Settings.HasServerCopy() {
		notes = append(notes, sim.ServerCopyCaveat)
	}
	return notes
}
