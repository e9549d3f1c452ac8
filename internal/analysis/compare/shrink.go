package compare

import (
	"errors"
	"slices"

	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// The reasons why there is nothing to shrink.
var (
	ErrNoDivergence = errors.New("the two rule sets agree on the whole of this run, so there is nothing to shrink")
	ErrNoFailure    = errors.New("no expectation fails and no second rule set is named, so there is nothing to shrink")
)

// shrinker keeps the smallest scenario so far that still shows the fault.
type shrinker struct {
	best   *scenario.Scenario
	shows  func(*scenario.Scenario, progress.Func) (bool, error) // may also move the end up
	report progress.Func
	size   int // at the outset
	err    error
}

// Shrink cuts a scenario down for its divergence from the given rules. Without
// those it goes by a failing expectation, and failing that by the compare line.
// If it is cancelled, it returns the smallest so far along with the error.
func Shrink(s *scenario.Scenario, against *motion.Rules, report progress.Func) (*scenario.Scenario, error) {
	if against == nil {
		small, err := shrinkFailure(s, report)
		if against = s.Compare; against == nil || !errors.Is(err, ErrNoFailure) {
			return small, err
		}
	}
	return shrinkDivergence(s, *against, report)
}

// shrinkDivergence returns the fewest events on which the scenario's rules still part from the others.
func shrinkDivergence(s *scenario.Scenario, against motion.Rules, report progress.Func) (*scenario.Scenario, error) {
	s = s.Clone()
	s.End, s.HasEnd, s.Compare, s.Expects, s.Marks = s.LastTick(), true, &against, nil, nil
	// A harmless difference will do only if there is no other.
	for _, harmlessToo := range []bool{false, true} {
		k := newShrinker(s, report, func(s *scenario.Scenario, report progress.Func) (bool, error) {
			found, err := diverge(s.Script, against, s.End, harmlessToo, report)
			if found.field != nil {
				s.End = min(s.End, found.tick+sim.Second)
			}
			return found.field != nil, err
		})
		if k.try(s.Clone()) || k.err != nil {
			return k.run()
		}
	}
	return nil, ErrNoDivergence
}

// shrinkFailure returns the fewest events on which the first failing
// expectation still fails with the same value. Any failure would be too easy:
// most expectations fail when nothing happens at all.
func shrinkFailure(s *scenario.Scenario, report progress.Func) (*scenario.Scenario, error) {
	results := s.Check()
	i := slices.IndexFunc(results, func(r scenario.Result) bool { return !r.Passed })
	if i < 0 {
		return nil, ErrNoFailure
	}
	s, failure := s.Clone(), results[i]
	s.End, s.HasEnd, s.Expects, s.Marks = failure.Tick, true, []scenario.Expect{failure.Expect}, nil
	k := newShrinker(s, report, func(s *scenario.Scenario, report progress.Func) (bool, error) {
		player := sim.NewPlayer(s.Script, nil)
		for tick := sim.Tick(0); tick < s.End; tick += progress.Stride {
			if player.Seek(tick); report.Step(0, 1) != nil {
				return false, progress.ErrCancelled
			}
		}
		s.Expects[0].Tick = s.End
		return failure.Check(player.Seek(s.End).Frame()) == failure, nil
	})
	k.try(s.Clone())
	return k.run()
}

func newShrinker(s *scenario.Scenario, report progress.Func, shows func(*scenario.Scenario, progress.Func) (bool, error)) *shrinker {
	return &shrinker{best: s, shows: shows, report: report, size: len(s.Events)}
}

// try adopts a candidate if it still shows the fault.
func (k *shrinker) try(candidate *scenario.Scenario) (adopted bool) {
	done := k.size - len(k.best.Events)
	if k.err == nil {
		k.err = k.report.Step(done, k.size)
	}
	if k.err == nil {
		adopted, k.err = k.shows(candidate, k.report.At(done, k.size))
	}
	if adopted {
		candidate.Events = slices.DeleteFunc(candidate.Events, func(e sim.Event) bool { return e.Tick > candidate.End })
		k.best = candidate
	}
	return adopted
}

func (k *shrinker) run() (*scenario.Scenario, error) {
	for before := ""; k.err == nil && before != k.best.String(); {
		before = k.best.String()
		k.dropEvents()
		k.dropPairs()
		k.simplifySettings()
		k.closeGaps()
	}
	return k.best, k.err
}

// dropEvents removes ever smaller stretches of events (delta debugging).
func (k *shrinker) dropEvents() {
	for length := len(k.best.Events); length > 0; length /= 2 {
		for at := 0; at < len(k.best.Events) && k.err == nil; {
			candidate := k.best.Clone()
			candidate.Events = slices.Delete(candidate.Events, at, min(at+length, len(candidate.Events)))
			if !k.try(candidate) {
				at += length
			}
		}
	}
}

// few is how many events are left when the passes that cost more per event are worth it.
const few = 40

// dropPairs removes two events at once, such as a press and its release.
func (k *shrinker) dropPairs() {
	for i := 0; i < len(k.best.Events) && len(k.best.Events) <= few; i++ {
		for j := i + 1; j < len(k.best.Events); j++ {
			candidate := k.best.Clone()
			candidate.Events = slices.Delete(slices.Delete(candidate.Events, j, j+1), i, i+1)
			k.try(candidate)
		}
	}
}

// simplifySettings turns changes into initial values, and initial values into defaults.
func (k *shrinker) simplifySettings() {
	for i := min(len(k.best.Events), few) - 1; i >= 0; i-- {
		if candidate := k.best.Clone(); i < len(candidate.Events) && candidate.Events[i].Verb == sim.Set {
			candidate.Settings = candidate.Settings.With(candidate.Events[i].Change)
			candidate.Events = slices.Delete(candidate.Events, i, i+1)
			k.try(candidate)
		}
	}
	for _, change := range k.best.Settings.Changes() {
		candidate := k.best.Clone()
		candidate.Settings = candidate.Settings.With(sim.Settings{}.Get(change.Setting()))
		k.try(candidate)
	}
}

// closeGaps shortens the dead time before each event, and before the end.
func (k *shrinker) closeGaps() {
	for i := 0; i <= len(k.best.Events) && i <= few; i++ {
		for _, keep := range []sim.Tick{0, sim.Second / 2, sim.Second, 2 * sim.Second, 5 * sim.Second} {
			candidate, gap := k.best.Clone(), k.best.End
			if i < len(candidate.Events) {
				gap = candidate.Events[i].Tick
			}
			if i > 0 {
				gap -= candidate.Events[i-1].Tick
			}
			if i > 0 && keep == 0 || gap <= keep || i == len(candidate.Events) && keep < sim.Second {
				continue // events stay far enough apart to be told from each other
			}
			for j := i; j < len(candidate.Events); j++ {
				candidate.Events[j].Tick -= gap - keep
			}
			if candidate.End -= gap - keep; k.try(candidate) {
				break
			}
		}
	}
}
