package compare

import (
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Finding is one kind of divergence, on the least input that shows it.
type Finding struct {
	Quirk    motion.Quirk       `json:"quirk"`
	Tick     sim.Tick           `json:"tick"`
	Field    string             `json:"field"`
	Scenario *scenario.Scenario `json:"-"` // it compares with that quirk alone switched
}

// Search is a hunt through random input for what tells two rule sets apart.
type Search struct {
	Rules, Against motion.Rules
	Seed           uint64
	Runs           int
}

// DefaultRuns is enough to find every quirk that play can reach.
const DefaultRuns = 1000

const eventsPerRun = 40

// Explore tries each quirk on its own, so that a common one cannot hide a rare
// one. It calls found once for each that shows, and returns those that never did.
func (search Search) Explore(found func(Finding), report progress.Func) (unseen []motion.Quirk, err error) {
	left := search.Rules ^ search.Against
	for run := 0; run < search.Runs && anyReachable(left); run++ {
		if err := report.Step(run, search.Runs); err != nil {
			return nil, err
		}
		s := randomplay.Everything(search.Seed<<32+uint64(run), eventsPerRun)
		s.Rules = search.Rules
		for _, q := range left.Quirks() {
			finding, err := try(s, q, report.At(run, search.Runs))
			if err != nil {
				return nil, err
			} else if finding.Scenario != nil {
				left = left.Without(q)
				found(finding)
			}
		}
	}
	return left.Quirks(), nil
}

func anyReachable(rules motion.Rules) bool {
	return slices.ContainsFunc(rules.Quirks(), func(q motion.Quirk) bool { return q.Info().Reachable })
}

func try(s *scenario.Scenario, q motion.Quirk, report progress.Func) (Finding, error) {
	against := s.Rules ^ motion.Retail.With(q)
	if first, err := diverge(s.Script, against, s.End, true, report); first.field == nil {
		return Finding{}, err
	}
	small, err := shrinkDivergence(s, against, report)
	if err != nil {
		return Finding{}, err
	}
	small.Title = "Where " + q.String() + " shows"
	first, err := diverge(small.Script, against, small.End, true, nil)
	return Finding{q, first.tick, first.field.Path, small}, err
}
