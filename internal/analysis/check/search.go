package check

import (
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
)

const (
	largestSize = 10 // no set grows past this many quirks
	beamWidth   = 2  // how many of the sets that agree for longest are grown

	// A set is blamed only if it leaves at most this share of the misfit, which is half the error.
	// Otherwise it may just happen to lean the way that the client's noise does.
	convincing = 0.25
	// Where the log is within tolerance anyway, it must leave a third of the error.
	farBetter = 0.11
	// Fewer poses than this can fit a quirk by chance, unless they are wrong by some times what is allowed.
	enoughPoses, plainlyWrong = 15, 2
	// A set is worth naming as the closest if each of its quirks takes the misfit down to this share.
	helpful = 0.6
)

// diagnosis is all that a search found.
type diagnosis struct {
	base       *outcome
	fits       []*outcome // the smallest sets under which the whole log fits
	closest    *outcome   // the first of those, or else one that explains a part
	faintFirst *Mismatch  // the first difference, if all are within tolerance
	starts     *Starts    // if the client starts at full speed, and no set fits
}

// diagnose compares the trace with the rules as they stand, and looks for quirks that fit it better.
func (s *search) diagnose() (diagnosis, error) {
	base := s.playOne(trial{tolerance: s.tolerance, giveUpAt: neverGiveUp, isReported: true})
	found := diagnosis{base: base}
	if s.err != nil {
		return found, s.err
	}

	isTelling := base.inValues || base.hasEnoughPoses() || base.worstExcess >= plainlyWrong
	if base.first != nil && isTelling {
		found.fits, found.closest = s.grow(base, s.tolerance)
	}
	// With a custom tolerance, report nothing inside it.
	looksCloser := base.first != nil || s.tolerance == task.DefaultTolerance()
	nothingFits := base.first != nil && isTelling && len(found.fits) == 0
	if looksCloser && !nothingFits {
		s.lookCloser(&found)
	}
	if looksCloser && len(found.fits) == 0 {
		s.explainStarts(&found)
	}

	// Several quirks leave a body standing, and so do a hundred other faults.
	if len(found.fits) > 0 && !base.inValues && slices.Contains(base.findings, NeverMoved) {
		found.closest = found.fits[0]
		found.fits = nil
	}
	if len(found.fits) > 0 {
		found.closest = found.fits[0]
	}
	if found.closest != nil {
		found.closest = s.playOne(trial{switched: found.closest.switched, tolerance: s.tolerance, giveUpAt: neverGiveUp, isReported: true})
	}
	if len(found.fits) > 0 {
		found.fits[0] = found.closest
	}
	return found, s.err
}

// lookCloser finds quirks that fit to the last digit, or far better, even if their effect is within tolerance.
func (s *search) lookCloser(found *diagnosis) {
	exact := s.playOne(trial{tolerance: roundingOnly})
	if s.err != nil || exact.first == nil {
		return
	}
	found.faintFirst = exact.first

	fit := found.base.fit
	hasEnoughPoses := found.base.hasEnoughPoses()
	isBeyondTolerance := found.base.first != nil
	if isBeyondTolerance || hasEnoughPoses || exact.inValues {
		fits, _ := s.grow(exact, roundingOnly)
		if len(fits) > 0 {
			found.fits = fits
			return
		}
	}

	const plainMetres, plainDegrees = 0.25, 2.5 // a lesser error is not worth explaining
	isPlain := fit.Position.Worst > plainMetres || fit.Heading.Worst > plainDegrees
	// Where our run has lost the client's for good, any quirk may happen to come closer.
	isLost := slices.ContainsFunc(s.trace.Gaps, isEndless)
	if !isBeyondTolerance && hasEnoughPoses && isPlain && !isLost {
		limit := found.base.misfit * farBetter
		tried := s.playAll(s.supersets(0), trial{tolerance: s.tolerance, giveUpAt: limit, wantsCloser: true})
		found.fits = bestFits(tried, func(*outcome) bool { return true })
	}
}

// isEndless reports whether a gap takes in all the rest of the log.
func isEndless(gap clientlog.Gap) bool { return gap.To == scenario.MaxTick }

// explainEndlessGap looks for quirks under which the log fits without its endless gap.
// The gap was found by retail's rules, so what seemed to be missing input may be a quirk's doing.
func (s *search) explainEndlessGap(first diagnosis) (diagnosis, error) {
	withGap := s.trace
	without := *withGap
	without.Gaps = slices.DeleteFunc(slices.Clone(withGap.Gaps), isEndless)
	s.trace = &without
	found, err := s.diagnose()
	if err != nil {
		return found, err
	}
	// A quirk that fits some values by chance takes the body further off.
	if len(found.fits) > 0 && found.base.inValues && found.closest.fit.Position.Worst <= found.base.fit.Position.Worst {
		return found, nil
	}
	s.trace = withGap
	return first, nil
}

// grow tries ever larger sets. It returns all that fit at the first size at which any does, or else the closest, if any.
func (s *search) grow(base *outcome, tolerance task.Tolerance) (fits []*outcome, closest *outcome) {
	isConvincing := func(o *outcome) bool {
		return tolerance.Exact || base.inValues || o.misfit <= convincing*base.misfit
	}
	best := base
	leads := []*outcome{base}
	var pairs []motion.Rules

	for size := 1; size <= largestSize && s.err == nil && len(leads)+len(pairs) > 0; size++ {
		if size > 1 && s.isSpent() {
			break
		}
		t := trial{tolerance: tolerance}
		if !tolerance.Exact {
			t.giveUpAt = best.misfit * helpful
		}
		tried := s.playAll(s.supersetsOf(leads), t)
		tried = append(tried, s.playAll(pairs, trial{tolerance: tolerance})...)

		fits = bestFits(tried, isConvincing)
		if len(fits) > 0 {
			return fits, nil
		}
		leads = longestAgreeing(tried, leads)
		closer := leastMisfit(tried)
		if closer != nil && closer.misfit < best.misfit*helpful {
			best = closer
			closest = closer
			leads = append(leads, closer)
		}
		pairs = nil
		if size == 1 {
			pairs = pairsThatAct(tried, base)
		}
	}
	return s.tryDialects(tolerance, isConvincing), closest
}

func (s *search) supersetsOf(leads []*outcome) []motion.Rules {
	var sets []motion.Rules
	for _, lead := range leads {
		sets = append(sets, s.supersets(lead.switched)...)
	}
	return sets
}

// supersets are the sets with one quirk more.
func (s *search) supersets(set motion.Rules) []motion.Rules {
	var sets []motion.Rules
	for _, quirk := range s.suspects {
		if !set.Has(quirk) {
			sets = append(sets, set.With(quirk))
		}
	}
	return sets
}

// pairsThatAct pairs the quirks that each change the first difference. Two may be wrong alone and right together.
func pairsThatAct(singles []*outcome, base *outcome) []motion.Rules {
	var acting, pairs []motion.Rules
	for _, single := range singles {
		if single.first != nil && *single.first == *base.first {
			continue
		}
		for _, other := range acting {
			pairs = append(pairs, other|single.switched)
		}
		acting = append(acting, single.switched)
	}
	return pairs
}

// longestAgreeing returns the few sets whose first difference comes latest, and later than that of any set before.
func longestAgreeing(tried, before []*outcome) []*outcome {
	longer := slices.DeleteFunc(slices.Clone(tried), func(o *outcome) bool {
		return o.first == nil || slices.ContainsFunc(before, func(b *outcome) bool { return !agreesLonger(o, b) })
	})
	sort.SliceStable(longer, func(i, j int) bool { return agreesLonger(longer[i], longer[j]) })
	return longer[:min(len(longer), beamWidth)]
}

func agreesLonger(a, b *outcome) bool {
	if a.first == nil || b.first == nil {
		return b.first != nil
	}
	if a.first.Tick != b.first.Tick {
		return a.first.Tick > b.first.Tick
	}
	return rank(a.first.Field) > rank(b.first.Field)
}

func leastMisfit(tried []*outcome) (least *outcome) {
	for _, o := range tried {
		if o.isWhole && (least == nil || o.misfit < least.misfit) {
			least = o
		}
	}
	return least
}

// bestFits returns the sets that fit, without those that fit plainly worse than another.
func bestFits(tried []*outcome, isConvincing func(*outcome) bool) []*outcome {
	fits := slices.DeleteFunc(slices.Clone(tried), func(o *outcome) bool { return !o.fits() || !isConvincing(o) })
	best := leastMisfit(fits)
	const asGood, noise = 2, 0.01
	return slices.DeleteFunc(fits, func(o *outcome) bool { return o.misfit > asGood*best.misfit+noise })
}

// tryDialects tries the named rule sets, which may have too many quirks for grow to find.
func (s *search) tryDialects(tolerance task.Tolerance, isConvincing func(*outcome) bool) []*outcome {
	for _, set := range s.dialects() {
		fit := s.playOne(trial{switched: set, tolerance: tolerance})
		if s.err != nil || !fit.fits() || !isConvincing(fit) {
			continue
		}
		// Drop the quirks without which it still fits.
		for _, quirk := range set.Quirks() {
			smaller := s.playOne(trial{switched: fit.switched.Without(quirk), tolerance: tolerance})
			if s.err == nil && smaller.fits() && isConvincing(smaller) {
				fit = smaller
			}
		}
		return []*outcome{fit}
	}
	return nil
}

// roundingOnly allows for a log that is rounded to three decimals, and for nothing else.
var roundingOnly = task.Tolerance{Position: 0.004, Heading: 0.002, Speed: 0.002, Physics: 0.002, StrictQueue: true, Exact: true}
