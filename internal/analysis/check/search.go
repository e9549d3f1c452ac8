package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

const (
	fullScore      = math.MaxInt // of a set under which the whole log fits
	exhaustiveSize = 2           // every set of up to this many quirks is tried
	largestSize    = 10          // no set grows past this many
	beamWidth      = 3           // how many of the best sets are grown, past exhaustiveSize
	usualTries     = 300         // the total for the progress figure, since the true one is not known ahead
)

// search looks for the fewest quirks to switch so that the run fits the log.
type search struct {
	script     sim.Script
	suspects   []motion.Quirk // those that this input could reach
	samples    []clientlog.Sample
	tolerance  Tolerance
	onProgress progress.Func

	scores map[motion.Rules]int // of each set that has been tried
	err    error                // once it is set, nothing more is played
}

// findQuirks returns the smallest sets of quirks that make the run fit the samples, or none.
func (c Check) findQuirks(samples []clientlog.Sample, tolerance Tolerance) ([]motion.Rules, error) {
	s := &search{
		script:     c.Script,
		suspects:   suspectsIn(c.Script),
		samples:    samples,
		tolerance:  tolerance,
		onProgress: c.OnProgress,
		scores:     map[motion.Rules]int{},
	}
	fits := s.growSets()
	if len(fits) == 0 {
		fits = s.tryDialects()
	}
	return fits, s.err
}

func suspectsIn(script sim.Script) []motion.Quirk {
	var reachable motion.Rules
	for _, quirk := range motion.AllQuirks() {
		if quirk.Info().Reachable {
			reachable = reachable.With(quirk)
		}
	}
	return compare.Suspects(reachable, script).Quirks()
}

// growSets tries ever larger sets, and returns all that fit at the first size at which any does.
func (s *search) growSets() []motion.Rules {
	sets := []motion.Rules{0}
	for size := 1; size <= largestSize && len(sets) > 0 && s.err == nil; size++ {
		sets = s.addOneQuirk(sets, size)
		slices.SortStableFunc(sets, func(a, b motion.Rules) int {
			return cmp.Compare(s.score(b), s.score(a))
		})

		if len(sets) > 0 && s.fits(sets[0]) {
			return slices.DeleteFunc(sets, func(set motion.Rules) bool { return !s.fits(set) })
		}
		if size >= exhaustiveSize {
			sets = sets[:min(len(sets), beamWidth)]
		}
	}
	return nil
}

// addOneQuirk returns the sets of the given size that have one quirk more than a base.
// Past exhaustiveSize, it keeps only those that score better than their base.
func (s *search) addOneQuirk(bases []motion.Rules, size int) []motion.Rules {
	var sets []motion.Rules
	for _, base := range bases {
		for _, quirk := range s.suspects {
			set := base.With(quirk)
			if set == base || slices.Contains(sets, set) {
				continue
			}
			better := s.score(set) > s.score(base)
			if better || size <= exhaustiveSize {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

// tryDialects tries the named rule sets, which may have too many quirks for growSets to find.
func (s *search) tryDialects() []motion.Rules {
	for _, dialect := range []motion.Rules{motion.ACE, motion.Acdream} {
		set := compare.Suspects(dialect^s.script.Rules, s.script)
		if s.fits(set) {
			return []motion.Rules{s.dropNeedless(set)}
		}
	}
	return nil
}

// dropNeedless removes the quirks without which a set still fits.
func (s *search) dropNeedless(set motion.Rules) motion.Rules {
	for _, quirk := range set.Quirks() {
		if s.fits(set.Without(quirk)) {
			set = set.Without(quirk)
		}
	}
	return set
}

func (s *search) fits(set motion.Rules) bool {
	return s.score(set) == fullScore
}

// score is how many readings agree, before the first that does not, with a set of quirks switched.
// Each set is played only once.
func (s *search) score(set motion.Rules) int {
	score, tried := s.scores[set]
	if tried || s.err != nil {
		return score
	}
	score, s.err = s.play(set)
	s.scores[set] = score
	return score
}

func (s *search) play(set motion.Rules) (score int, err error) {
	done := min(len(s.scores), usualTries)
	if err := s.onProgress.Step(done, usualTries); err != nil {
		return 0, err
	}

	script := s.script
	script.Rules ^= set
	result, err := match(s.samples, script, s.tolerance, untilMismatch, s.onProgress.At(done, usualTries))
	if err != nil {
		return 0, err
	}
	if result.first == nil {
		return fullScore, nil
	}
	return result.agreed, nil
}
