package imported

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// Write follows the run leg by leg, and returns a scenario whose note starts with how that went.
// If it stays on the path, the body is placed at each pose, on the ground that the poses show. Otherwise it runs free.
func (r *Run) Write(staysOnPath bool, onProgress progress.Func) (task.Imported, error) {
	s := r.Scenario.Clone()
	s.Events = nil
	unplayed := r.Scenario.Events

	options := legs.DefaultOptions()
	options.IsCapture = true
	options.OnProgress = onProgress
	options.OnEvent = func(e sim.Event) {
		switch {
		case len(unplayed) > 0 && e == unplayed[0]:
			s.Events = append(s.Events, e)
			unplayed = unplayed[1:]
		case staysOnPath || e.Verb == sim.Mouse:
			s.Events = append(s.Events, Rounded(e))
		}
	}
	followed, err := legs.Follow(r.Scenario.Script, r.Reports(), options)
	if err != nil {
		return task.Imported{}, err
	}
	s.Events = append(s.Events, unplayed...)

	if staysOnPath {
		s.Events = withLastPlace(s.Events, r.Poses[len(r.Poses)-1])
	} else {
		alignTurns(s.Script, r.Poses)
	}
	if err := checkFits(s); err != nil {
		return task.Imported{}, err
	}

	made := task.Imported{Scenario: s, Summary: r.summary(followed), Unfollowed: unfollowed(followed.Legs)}
	s.Note = r.note(made, followed.Legs, staysOnPath)
	return made, nil
}

// Reports is the poses, as package legs takes them.
func (r *Run) Reports() []legs.Report {
	reports := make([]legs.Report, len(r.Poses))
	for i, p := range r.Poses {
		pose := legs.Pose{X: p.X, Y: p.Y, Z: p.Z, Heading: p.Heading}
		reports[i] = legs.Report{Seconds: p.Time, Pose: pose, AfterGap: p.AfterGap, OnGround: p.OnGround, MouseSide: p.MouseSide}
	}
	return reports
}

// withLastPlace adds the place at which no leg begins. Like the others, it comes before the events of its tick.
func withLastPlace(events []sim.Event, last Pose) []sim.Event {
	place := last.place()
	at := len(events)
	for at > 0 && events[at-1].Tick >= place.Tick && events[at-1].Verb != sim.Place {
		at--
	}
	return slices.Insert(events, at, place)
}

// Rounded shortens the figures of a place, a slope or a turn by mouse. A slope gets no steeper, so it stays walkable.
func Rounded(e sim.Event) sim.Event {
	switch e.Verb {
	case sim.Slope:
		e.X = float32(math.Trunc(float64(e.X)*1000)/1000) + 0 // adding 0 turns -0 into 0
		e.Y = float32(math.Trunc(float64(e.Y)*1000)/1000) + 0
		e.Height = ToCentimetre(float64(e.Height))
	case sim.Mouse:
		e.Speed = float32(math.Round(float64(e.Speed)*1000)/1000) + 0
	default:
		e = Pose{Time: e.Tick.Seconds(), X: float64(e.X), Y: float64(e.Y), Heading: float64(e.Heading)}.place()
	}
	return e
}
