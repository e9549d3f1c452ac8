// Package search cuts a run down to what shows a fault, and looks for input that tells two rule sets apart.
package search

import (
	"cmp"
	"errors"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// The reasons why there is nothing to shrink.
var (
	ErrNoDivergence = errors.New("the two rule sets agree on the whole of this run, so there is nothing to shrink")
	ErrNoFailure    = errors.New("no expectation fails and no second rule set is named, so there is nothing to shrink")

	errNoSuchDifference = errors.New("the two rule sets do not cause this difference in this run, so it cannot be kept")
	errPasses           = errors.New("this expectation passes, so there is nothing to shrink")
)

// Fault is what shrinking keeps: a failure or a difference.
type Fault struct {
	Failure    *scenario.Result
	Difference *compare.Difference
	Against    motion.Rules // of a difference
}

// FirstFault finds the first difference from the given rules. If those are nil, it finds the first
// failing expectation, or else the first difference from the scenario's compare line.
func FirstFault(s *scenario.Scenario, against *motion.Rules, onProgress progress.Func) (Fault, error) {
	if against == nil {
		failure, err := firstFailure(s, onProgress)
		if err != nil || failure != nil {
			return Fault{Failure: failure}, err
		}
	}
	against = cmp.Or(against, s.Compare)
	if against == nil {
		return Fault{}, ErrNoFailure
	}

	end, err := scenario.Options{OnProgress: onProgress}.LastTick(s)
	if err != nil {
		return Fault{}, err
	}
	// The comparison may come to rest later, and differ only then.
	comparison := *s
	comparison.Rules = *against
	theirEnd, err := scenario.Options{OnProgress: onProgress}.LastTick(&comparison)
	if err != nil {
		return Fault{}, err
	}

	differ := compare.NewDiffer(s.Script, comparison.Script)
	if err := differ.Advance(max(end, theirEnd), onProgress); err != nil {
		return Fault{}, err
	}
	all := differ.Differences()
	if len(all) == 0 {
		return Fault{}, ErrNoDivergence
	}
	return Fault{Difference: all[0], Against: *against}, nil
}

// firstFailure is nil if every expectation passes.
func firstFailure(s *scenario.Scenario, onProgress progress.Func) (*scenario.Result, error) {
	player := sim.NewPlayer(s.Script, nil)
	frame := new(sim.Frame)
	for i, e := range s.Expects {
		if err := onProgress.Every(i, len(s.Expects)); err != nil {
			return nil, err
		}
		world, err := player.SeekWith(e.Tick, onProgress)
		if err != nil {
			return nil, err
		}
		world.View(frame)
		result := e.Check(frame)
		if !result.Passed {
			return &result, nil
		}
	}
	return nil, nil
}

// Shrink is [ShrinkFailure] or [ShrinkDifference], whichever keeps the fault.
func (f Fault) Shrink(s *scenario.Scenario, onProgress progress.Func) (*scenario.Scenario, error) {
	if f.Failure != nil {
		return ShrinkFailure(s, f.Failure.Expect, onProgress)
	}
	return ShrinkDifference(s, f.Against, f.Difference, onProgress)
}

// ShrinkDifference cuts a scenario down to what still differs from its run under other rules
// in the topic of d, because of the same quirks.
// If it is cancelled, it returns the smallest scenario so far, if it has one, along with the error.
func ShrinkDifference(
	s *scenario.Scenario, against motion.Rules, d *compare.Difference, onProgress progress.Func,
) (*scenario.Scenario, error) {
	start := endingAt(s, d.Tick+sim.Second)
	start.Compare = &against
	if s.HasEnd {
		start.End = min(start.End, s.End)
	}

	k := newShrinker(start, differsLike(against, d), onProgress)
	return k.run(errNoSuchDifference)
}

// endingAt returns a scenario with an end, and without expectations, marks or a lesson. It shares the events of s.
func endingAt(s *scenario.Scenario, end sim.Tick) *scenario.Scenario {
	short := *s
	short.End = min(end, scenario.MaxTick)
	short.HasEnd = true
	short.Expects = nil
	short.Marks = nil
	short.Lesson = ""
	return &short
}

// differsLike also ends a scenario that differs a second after it does.
func differsLike(against motion.Rules, want *compare.Difference) faultTest {
	isWanted := compare.TopicOf(want.Field, want.Rank)
	return func(s *scenario.Scenario, onProgress progress.Func) (bool, error) {
		first, err := compare.FirstDivergence(s, against, isWanted, onProgress)
		if err != nil || first == nil {
			return false, err
		}
		quirks, err := first.Blame(onProgress)
		if err != nil || !slices.Equal(quirks, want.Quirks) {
			return false, err
		}
		s.End = min(s.End, first.Tick()+sim.Second)
		return true, nil
	}
}

// ShrinkFailure cuts a scenario down to what still fails an expectation with the same actual value.
// Any failure would be too easy: most expectations fail when nothing happens at all.
// If it is cancelled, it returns the smallest scenario so far, if it has one, along with the error.
func ShrinkFailure(s *scenario.Scenario, e scenario.Expect, onProgress progress.Func) (*scenario.Scenario, error) {
	frame, err := compare.FrameAt(s.Script, e.Tick, onProgress)
	if err != nil {
		return nil, err
	}
	failure := e.Check(frame)
	if failure.Passed {
		return nil, errPasses
	}

	k := newShrinker(endingAt(s, e.Tick), failsLike(failure, compare.MeetsGap(frame)), onProgress)
	return k.run(errPasses)
}

// failsLike also gives a scenario the expectation, at its end, which comes earlier as gaps are closed.
// A refusal that is not modelled must not turn into one of the game's own, nor the other way round.
func failsLike(failure scenario.Result, meetsGap bool) faultTest {
	return func(s *scenario.Scenario, onProgress progress.Func) (bool, error) {
		frame, err := compare.FrameAt(s.Script, s.End, onProgress)
		if err != nil {
			return false, err
		}
		moved := failure.Expect
		moved.Tick = s.End
		s.Expects = []scenario.Expect{moved}
		return failure.Check(frame) == failure && compare.MeetsGap(frame) == meetsGap, nil
	}
}
