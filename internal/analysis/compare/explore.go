package compare

import (
	"errors"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
)

// DefaultRuns is enough to find every quirk that play can reach.
const DefaultRuns = 1000

const eventsPerRun = 40

// Finding is one kind of divergence, on the least input that shows it.
type Finding struct {
	Quirk    motion.Quirk       `json:"quirk"`
	Tick     sim.Tick           `json:"tick"`
	Field    string             `json:"field"`
	Scenario *scenario.Scenario `json:"-"` // its comparison has that quirk alone switched
}

// Search looks through random input for what tells two rule sets apart.
type Search struct {
	Rules   motion.Rules
	Against motion.Rules // the comparison's
	Seed    uint64
	Runs    int
	Table   *table.Table // nil is the built-in one
}

// Explore tries each quirk on its own, so that a common one cannot hide a rare one.
// It calls onFinding once for each that shows, and returns those that never did.
func (search Search) Explore(onFinding func(Finding), onProgress progress.Func) ([]motion.Quirk, error) {
	unseen := search.Rules ^ search.Against
	for run := 0; run < search.Runs && anyReachable(unseen); run++ {
		if err := onProgress.Step(run, search.Runs); err != nil {
			return nil, err
		}
		for _, quirk := range unseen.Quirks() {
			s := search.inputFor(quirk, run)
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
func (search Search) inputFor(quirk motion.Quirk, run int) *scenario.Scenario {
	generate := randomplay.WellKnown
	if orderQuirks.Has(quirk) {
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
func tryQuirk(s *scenario.Scenario, quirk motion.Quirk, onProgress progress.Func) (*Finding, error) {
	against := toggle(s.Rules, quirk)
	counts := anyTopic
	if orderQuirks.Has(quirk) { // each of these can move the body, which says more than a fail_count does
		counts = visibleTopic
	}
	first, err := firstDivergence(s, against, counts, onProgress)
	if err != nil || first == nil {
		return nil, err
	}

	small, err := shrinkDivergence(s, against, onProgress)
	if err != nil {
		return nil, err
	}
	small.Title = "Where " + quirk.String() + " shows"

	first, err = firstDivergence(small, against, counts, onProgress)
	if err != nil {
		return nil, err
	}
	return &Finding{Quirk: quirk, Tick: first.a.Tick, Field: first.place.field().Path, Scenario: small}, nil
}

// shrinkDivergence returns the fewest events on which the scenario's rules still differ from the others in any way.
// A harmless difference will do only if there is no other.
func shrinkDivergence(
	s *scenario.Scenario, against motion.Rules, onProgress progress.Func,
) (*scenario.Scenario, error) {
	start := endingAt(s, s.End)
	start.Compare = &against

	small, err := newShrinker(start, divergesFrom(against, visibleTopic), onProgress).run(ErrNoDivergence)
	if errors.Is(err, ErrNoDivergence) {
		return newShrinker(start, divergesFrom(against, anyTopic), onProgress).run(ErrNoDivergence)
	}
	return small, err
}

// divergesFrom also ends a scenario that diverges a second after it does.
func divergesFrom(against motion.Rules, counts func(*topic) bool) faultTest {
	return func(s *scenario.Scenario, onProgress progress.Func) (bool, error) {
		first, err := firstDivergence(s, against, counts, onProgress)
		if err != nil || first == nil {
			return false, err
		}
		s.End = min(s.End, first.a.Tick+sim.Second)
		return true, nil
	}
}
