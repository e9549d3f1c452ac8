package search

import (
	"errors"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

const eventsPerRun = 40

// Explore tries each quirk on its own, so that a common one cannot hide a rare one.
// It calls onFinding once for each that shows, and returns those that never did.
func Explore(search task.Explore, onFinding func(task.Finding), onProgress progress.Func) ([]motion.Quirk, error) {
	unseen := search.Rules ^ search.Against
	for run := 0; run < search.Runs && anyReachable(unseen); run++ {
		if err := onProgress.Step(run, search.Runs); err != nil {
			return nil, err
		}
		for _, quirk := range unseen.Quirks() {
			s := inputFor(search, quirk, run)
			if !canStart(s) {
				continue
			}
			finding, err := tryQuirk(s, quirk, onProgress.At(run, search.Runs))
			if err != nil {
				return nil, err
			}
			if finding != nil {
				unseen = unseen.Without(quirk)
				onFinding(*finding)
			}
		}
	}
	return unseen.Quirks(), nil
}

// inputFor is what one run of the search plays. It has move-tos only for a quirk that needs them.
func inputFor(search task.Explore, quirk motion.Quirk, run int) *scenario.Scenario {
	generate := randomplay.WellKnown
	if compare.OrderQuirks.Has(quirk) {
		generate = randomplay.Orders
	}
	s := generate(search.Seed<<32+uint64(run), eventsPerRun)
	s.Rules = search.Rules
	s.Table = search.Table
	return s
}

func anyReachable(rules motion.Rules) bool {
	return slices.ContainsFunc(rules.Quirks(), func(q motion.Quirk) bool { return q.Info().Reachable })
}

// tryQuirk returns nil if switching the quirk changes nothing in the scenario's run.
func tryQuirk(s *scenario.Scenario, quirk motion.Quirk, onProgress progress.Func) (*task.Finding, error) {
	against := s.Rules ^ motion.Retail.With(quirk)
	var counts compare.Topics = compare.AnyTopic
	if compare.OrderQuirks.Has(quirk) { // each of these can move the body, which says more than a fail_count does
		counts = compare.DownTo(compare.Visible)
	}
	first, err := compare.FirstDivergence(s, against, counts, onProgress)
	if err != nil || first == nil {
		return nil, err
	}

	small, first, err := shrinkDivergence(s, against, onProgress)
	if err != nil {
		return nil, err
	}
	small.Title = "Where " + quirk.String() + " shows"
	return &task.Finding{Quirk: quirk, Tick: first.Tick(), Field: first.Field(), Scenario: small}, nil
}

// shrinkDivergence returns the fewest events on which the scenario's rules still differ from the others, and where.
// It keeps the first rank in which the scenario has a difference.
func shrinkDivergence(
	s *scenario.Scenario, against motion.Rules, onProgress progress.Func,
) (*scenario.Scenario, *compare.Divergence, error) {
	start := endingAt(s, s.End)
	start.Compare = &against

	for _, rank := range compare.Ranks {
		counts := compare.DownTo(rank)
		small, err := newShrinker(start, divergesFrom(against, counts), onProgress).run(ErrNoDivergence)
		if errors.Is(err, ErrNoDivergence) {
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		first, err := compare.FirstDivergence(small, against, counts, onProgress)
		return small, first, err
	}
	return nil, nil, ErrNoDivergence
}

// divergesFrom also ends a scenario that diverges a second after it does.
func divergesFrom(against motion.Rules, counts compare.Topics) faultTest {
	return func(s *scenario.Scenario, onProgress progress.Func) (bool, error) {
		first, err := compare.FirstDivergence(s, against, counts, onProgress)
		if err != nil || first == nil {
			return false, err
		}
		s.End = min(s.End, first.Tick()+sim.Second)
		return true, nil
	}
}
