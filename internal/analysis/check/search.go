package check

import (
	"cmp"
	"slices"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// explanation is the set of quirks that fits a log best.
type explanation struct {
	*outcome                // under the user's tolerance; the base, if no quirk helps
	equals   []motion.Rules // other sets that fit as well
	isExact  bool           // it fits to the last digit
}

// maySearch reports whether a quirk could be named, given the run under the rules as they stand.
func (s *search) maySearch(base *outcome) bool {
	// Several quirks leave a body standing, and so do a wall and a hundred other faults.
	const still = 0.02 // metres
	extent := max(s.stage.extent[clientlog.X], s.stage.extent[clientlog.Y])
	hasOtherValues := base.wrongValues > 0 || (base.firstDoubtful != nil && base.firstDoubtful.Kind == InValue)
	onlyStands := !hasOtherValues && extent <= still && s.stage.meetsWalls
	// With a custom tolerance, nothing inside it is reported.
	isSettled := base.first == nil && s.tolerance != task.DefaultTolerance()
	return !onlyStands && !isSettled
}

// explainExactly looks for a set under which the log is our run, to the last digit. That shows even a quirk whose effect is within tolerance.
// It starts from the exact trial of the rules as they stand.
func (s *search) explainExactly(start *outcome) (found explanation, ok bool) {
	// Each quirk is played up to the first mismatch. If that is this late, the search under the user's tolerance must do.
	const latest = 1800 * sim.Second
	if start.first != nil && start.first.Tick > latest {
		return explanation{}, false
	}
	exact := s.descend(start, s.agreeLonger)
	if exact[0].first != nil {
		return explanation{}, false
	}
	found = explanationOf(exact)
	found.isExact = true
	found.outcome = s.withLegs(exact[0])
	return found, true
}

// withLegs adds the legs to an exact trial that the log has passed. None is held against it: each starts afresh on assumed ground, so it may be missed even so.
func (s *search) withLegs(exact *outcome) *outcome {
	followed := s.playOne(exact.switched, trial{tolerance: s.tolerance, method: onlyLegs})
	followed.fit.Numbers = exact.fit.Numbers
	exact.fit = followed.fit
	exact.legs = followed.legs
	for i := range exact.legs {
		exact.legs[i].Fault = ""
	}
	return exact
}

// explainClosely looks for the set that removes the most differences.
func (s *search) explainClosely(base *outcome) explanation {
	return explanationOf(s.descend(base, s.fitBetter))
}

// explainEndlessGap looks for a set under which the log fits without its endless gap, and then drops that gap.
// The gap was found by retail's rules, so what seemed to be missing input may be a quirk's doing.
func (s *search) explainEndlessGap(base *outcome) (whole *outcome, found explanation, ok bool) {
	gaps := s.trace.Gaps
	if base.firstDoubtful == nil || !slices.ContainsFunc(gaps, isEndless) {
		return nil, explanation{}, false
	}
	s.trace.Gaps = slices.DeleteFunc(slices.Clone(gaps), isEndless)
	whole = s.playOne(0, s.asAsked())
	if whole.wrongValues > 0 {
		found = s.explainClosely(whole)
		// A quirk that fits some values by chance takes the body further off.
		ok = found.first == nil && found.fit.Position.Worst <= whole.fit.Position.Worst
	}
	if !ok {
		s.trace.Gaps = gaps
	}
	return whole, found, ok
}

func explanationOf(best []*outcome) explanation {
	found := explanation{outcome: best[0]}
	for _, other := range best[1:] {
		const asGood, noise = 2, 0.01
		its, least := misfits(other, best[0])
		if other.first == nil && its <= asGood*least+noise {
			found.equals = append(found.equals, other.switched)
		}
	}
	return found
}

// descend adds quirks for as long as that helps. It returns the runs of the last step that helped, the best first.
// Its step returns such runs too, or none.
func (s *search) descend(from *outcome, step func(from *outcome) []*outcome) []*outcome {
	best := []*outcome{from}
	for s.err == nil {
		better := step(best[0])
		if len(better) == 0 {
			break
		}
		best = better
		if best[0].first == nil || s.isSpent() {
			break
		}
	}
	return best
}

// agreeLonger is a step of the exact search. It finds the sets whose first mismatch comes later.
func (s *search) agreeLonger(from *outcome) []*outcome {
	if from.first == nil {
		return nil
	}
	longerFirst := func(a, b *outcome) int {
		if a.first == nil || b.first == nil {
			return cmp.Compare(a.differences, b.differences)
		}
		return cmp.Or(cmp.Compare(b.first.Tick, a.first.Tick), cmp.Compare(rank(b.first.Field), rank(a.first.Field)))
	}
	longer := func(tried []*outcome) []*outcome {
		tried = where(tried, func(o *outcome) bool { return longerFirst(o, from) < 0 })
		slices.SortStableFunc(tried, longerFirst)
		return tried
	}

	singles := s.playAll(s.withOneMore(from.switched), exactly)
	if found := longer(singles); len(found) > 0 {
		return found
	}
	acting := where(singles, func(o *outcome) bool { return *o.first != *from.first })
	return longer(s.playAll(append(pairsOf(acting), s.dialects(from.switched)...), exactly))
}

// fitBetter is a step of the search under the user's tolerance. It finds the sets that remove a difference, or follow the legs far more closely.
func (s *search) fitBetter(from *outcome) []*outcome {
	// To play all of a long log under each quirk would take long, so they are first tried up to where the differences show.
	short := s.asAsked()
	short.until = horizonOf(from)
	if short.until == 0 || (from.first == nil && !s.mayLookCloser()) {
		return nil
	}
	if 2*short.until > s.trace.End {
		short.until = 0
	}
	before := s.playOne(from.switched, short)
	better := func(tried []*outcome) []*outcome {
		if short.until > 0 {
			promising := where(tried, func(o *outcome) bool { return o.isCloserInAny(before) })
			tried = s.playAll(setsOf(promising), s.asAsked())
		}
		tried = where(tried, func(o *outcome) bool { return o.isBetterThan(from) })
		slices.SortStableFunc(tried, closerFirst)
		return tried
	}

	singles := s.playAll(s.withOneMore(from.switched), short)
	if found := better(singles); len(found) > 0 || from.first == nil {
		return found
	}
	acting := where(singles, func(o *outcome) bool {
		return o.wrongValues > 0 && !slices.EqualFunc(o.distinct, before.distinct, isSame)
	})
	if from.wrongValues == 0 {
		acting = nil // the legs are too noisy to tell which quirks act
	}
	return better(s.playAll(append(pairsOf(acting), s.dialects(from.switched)...), short))
}

func isSame(a, b Difference) bool { return a.key == b.key && a.Ours == b.Ours && a.Count == b.Count }

// mayLookCloser reports whether a quirk can be told from legs that are all within tolerance.
func (s *search) mayLookCloser() bool {
	const enoughPoses = 15 // fewer can fit a quirk by chance
	return len(s.stage.reports) >= enoughPoses && !slices.ContainsFunc(s.trace.Gaps, isEndless)
}

// horizonOf is a tick by which each of a run's differences has shown for a while, or else its first plain miss. It is 0 if there is none.
func horizonOf(o *outcome) sim.Tick {
	const while = 20 * sim.Second
	if len(o.distinct) > 0 {
		return slices.MaxFunc(o.distinct, func(a, b Difference) int { return cmp.Compare(a.Tick, b.Tick) }).Tick + while
	}
	for _, leg := range o.legs {
		if leg.isPlain {
			return leg.To + while
		}
	}
	return 0
}

// withOneMore are the sets that have one quirk more than another.
func (s *search) withOneMore(set motion.Rules) []motion.Rules {
	var sets []motion.Rules
	for _, quirk := range s.suspects.Quirks() {
		if !set.Has(quirk) {
			sets = append(sets, set.With(quirk))
		}
	}
	return sets
}

// pairsOf joins the quirks of every two runs. Two quirks may be wrong alone and right together.
func pairsOf(runs []*outcome) []motion.Rules {
	var pairs []motion.Rules
	for i, a := range runs {
		for _, b := range runs[:i] {
			pairs = append(pairs, a.switched|b.switched)
		}
	}
	return pairs
}

// dialects adds to a set the quirks of each named rule set, which may be too many to find one by one.
func (s *search) dialects(set motion.Rules) []motion.Rules {
	rules := s.trace.Script.Rules
	return []motion.Rules{set | s.suspects&(motion.ACE^rules), set | s.suspects&(motion.Acdream^rules)}
}

func setsOf(runs []*outcome) (sets []motion.Rules) {
	for _, o := range runs {
		sets = append(sets, o.switched)
	}
	return sets
}

func where(runs []*outcome, isWanted func(*outcome) bool) []*outcome {
	return slices.DeleteFunc(slices.Clone(runs), func(o *outcome) bool { return !isWanted(o) })
}
