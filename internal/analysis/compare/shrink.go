package compare

import (
	"errors"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// The reasons why there is nothing to shrink.
var (
	ErrNoDivergence = errors.New("the two rule sets agree on the whole of this run, so there is nothing to shrink")
	ErrNoFailure    = errors.New("no expectation fails and no second rule set is named, so there is nothing to shrink")
)

// Shrink cuts a scenario down to what still diverges from the given rules. If those are nil,
// it keeps a failing expectation, or else the divergence from the scenario's compare line.
// If it is cancelled, it returns the smallest scenario so far along with the error.
func Shrink(s *scenario.Scenario, against *motion.Rules, onProgress progress.Func) (*scenario.Scenario, error) {
	if against != nil {
		return shrinkDivergence(s, *against, onProgress)
	}
	for _, result := range s.Check() {
		if !result.Passed {
			return shrinkFailure(s, result, onProgress)
		}
	}
	if s.Compare != nil {
		return shrinkDivergence(s, *s.Compare, onProgress)
	}
	return nil, ErrNoFailure
}

// shrinkDivergence returns the fewest events on which the scenario's rules still differ from the others.
func shrinkDivergence(
	s *scenario.Scenario, against motion.Rules, onProgress progress.Func,
) (*scenario.Scenario, error) {
	s = s.Clone()
	s.End = s.LastTick()
	s.HasEnd = true
	s.Compare = &against
	s.Expects = nil
	s.Marks = nil

	// A harmless difference will do only if there is no other.
	for _, counts := range []sensitivity{visibleOnly, anyDifference} {
		k := newShrinker(s, divergesFrom(against, counts), onProgress)
		diverges := k.try(s.Clone())
		if diverges || k.err != nil {
			return k.run()
		}
	}
	return nil, ErrNoDivergence
}

// divergesFrom also ends a scenario that diverges a second after it does.
func divergesFrom(against motion.Rules, counts sensitivity) faultTest {
	return func(s *scenario.Scenario, onProgress progress.Func) (bool, error) {
		first, err := firstDivergence(s, against, counts, onProgress)
		if err != nil || first == nil {
			return false, err
		}
		s.End = min(s.End, first.tick+sim.Second)
		return true, nil
	}
}

// shrinkFailure returns the fewest events on which an expectation still fails with the same value.
// Any failure would be too easy: most expectations fail when nothing happens at all.
func shrinkFailure(
	s *scenario.Scenario, failure scenario.Result, onProgress progress.Func,
) (*scenario.Scenario, error) {
	s = s.Clone()
	s.End = failure.Tick
	s.HasEnd = true
	s.Expects = []scenario.Expect{failure.Expect}
	s.Marks = nil

	k := newShrinker(s, failsLike(failure), onProgress)
	k.try(s.Clone()) // drops the events after the end
	return k.run()
}

// failsLike also moves a scenario's one expectation to its end, which comes earlier as gaps are closed.
func failsLike(failure scenario.Result) faultTest {
	return func(s *scenario.Scenario, onProgress progress.Func) (bool, error) {
		frame, err := frameAt(s.Script, s.End, onProgress)
		if err != nil {
			return false, err
		}
		s.Expects[0].Tick = s.End
		return failure.Check(frame) == failure, nil
	}
}
