package scenario

import (
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// Options has the package's long work as methods, which report progress and can be cancelled.
// The zero value does as the functions of the same names do.
type Options struct {
	// OnProgress is called every few milliseconds. Work has several stages, and each counts from 0.
	// If it returns false, the method returns [progress.ErrCancelled]. While it is set, every method
	// that plays a run refuses one that is too heavy. Open and Link always do.
	OnProgress progress.Func
}

// LastTick is [Scenario.LastTick].
func (o Options) LastTick(s *Scenario) (sim.Tick, error) {
	if s.HasEnd {
		return s.End, nil
	}
	last, err := s.NaturalEndWith(o.OnProgress)
	if err != nil {
		return 0, err
	}
	if n := len(s.Expects); n > 0 {
		last = max(last, s.Expects[n-1].Tick)
	}
	return min(last, MaxTick), nil
}
