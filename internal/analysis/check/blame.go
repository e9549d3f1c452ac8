package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
)

// These are shares of a squared error.
const (
	// A quirk removes a difference in movement only if it leaves half the error.
	// Otherwise it may just happen to lean the way that the client's noise does.
	convincing = 0.25
	// Where nothing is beyond tolerance, it must leave a third.
	farBetter = 0.11
	// A leg with this misfit is off by half the tolerance. A lesser error is not worth explaining.
	plain = 0.25
)

// closerFirst orders runs by their wrong values, and then by their legs.
func closerFirst(a, b *outcome) int {
	ofA, ofB := misfits(a, b)
	return cmp.Or(cmp.Compare(a.wrongValues, b.wrongValues), cmp.Compare(ofA+a.fit.Height.squares, ofB+b.fit.Height.squares))
}

// isCloserInAny reports whether a run is closer to the log than another by any one measure.
func (o *outcome) isCloserInAny(before *outcome) bool {
	return closerFirst(o, before) < 0 || o.fit.paceError() < before.fit.paceError() || o.fit.Height.squares < before.fit.Height.squares/2
}

// misfits sums the errors of two runs, without the legs that neither can judge.
func misfits(a, b *outcome) (ofA, ofB float64) {
	for i := range min(len(a.legs), len(b.legs)) {
		if !a.legs[i].isInDoubt || !b.legs[i].isInDoubt {
			ofA += a.legs[i].misfit
			ofB += b.legs[i].misfit
		}
	}
	return ofA, ofB
}

// isBetterThan reports whether a run comes closer to the log than another, and not by chance.
func (o *outcome) isBetterThan(before *outcome) bool {
	if o.firstGap != nil && before.firstGap == nil { // it only judges less
		return false
	}
	if o.wrongValues != before.wrongValues {
		return o.wrongValues < before.wrongValues
	}
	addsOne := slices.ContainsFunc(o.distinct, func(d Difference) bool { return before.find(d.key) == nil })
	was, is := misfits(before, o)
	return !addsOne && is < 2*was+plain && o.removed(before) != nil
}

// removed is the most telling difference that another run has and this one lacks, or nil.
func (o *outcome) removed(before *outcome) *Difference {
	for _, d := range slices.SortedStableFunc(slices.Values(before.distinct), causesFirst) {
		if o.removes(&d, before) {
			return &d
		}
	}
	if before.first != nil {
		return nil
	}
	return o.closerLegs(before)
}

// removes reports whether a run lacks a difference of another. It is not enough to come just within tolerance.
func (o *outcome) removes(d *Difference, before *outcome) bool {
	switch {
	case o.find(d.key) != nil:
		return false
	case d.isInValues(), d.Kind == InStart:
		return true
	case d.Kind == InPace:
		third := max(math.Abs(d.Theirs.Number/d.Ours.Number-1)/3, task.DefaultTolerance().Drift)
		return slices.ContainsFunc(o.fit.Paces, func(p Pace) bool { return p.Gait == d.Gait && math.Abs(p.Ratio-1) <= min(p.noise, third) })
	case d.Gait == jumping:
		return o.fit.Height.squares < convincing*before.fit.Height.squares
	}
	var was, is float64
	for _, i := range d.legs {
		was += before.legs[i].misfit
		is += o.legs[i].misfit
	}
	return is < convincing*was
}

// closerLegs makes a difference of the legs that another run misses, if this one follows the log far more closely.
// That must hold for the whole log, or else for all the legs in which the two differ, on several occasions.
func (o *outcome) closerLegs(before *outcome) *Difference {
	var closer []Leg
	var changedWas, changedIs float64
	occasions := 0 // on which it was beyond tolerance
	unjudged := 0
	lastEnd := -longAgo
	for i, leg := range before.legs {
		now := o.legs[i]
		if math.Abs(leg.misfit-now.misfit) > plain && (!leg.isInDoubt || !now.isInDoubt) {
			changedWas += leg.misfit
			changedIs += now.misfit
		}
		if now.isInDoubt {
			unjudged++
		}
		if !leg.isPlain || now.misfit > convincing*leg.misfit {
			continue
		}
		closer = append(closer, leg)
		if leg.isInDoubt && !now.isInDoubt && leg.From > lastEnd+sim.Second {
			occasions++
		}
		lastEnd = leg.To
	}

	// A wall or a hill may happen to do once what a quirk does, and where there are many, twice.
	was, is := misfits(before, o)
	isSure := slices.ContainsFunc(closer, func(leg Leg) bool { return !leg.isInDoubt && leg.Verdict != legs.Obstructed })
	fitsWhole := is <= farBetter*was && isSure && len(closer) >= 2 && unjudged == 0
	fitsOften := changedIs <= farBetter*changedWas && (occasions > 2 || (occasions == 2 && unjudged == 0))
	if !fitsWhole && !fitsOften {
		return nil
	}
	d := differenceOf(closer[0].mismatch)
	d.Count = len(closer)
	return &d
}

// blame lists the distinct differences: one for each quirk that removes any, and those that remain.
// It drops from the explanation a quirk that removes none.
func (s *search) blame(base *outcome, found *explanation) []Difference {
	var listed outcome
	list := func(d Difference) *Difference {
		if ours := base.find(d.key); ours != nil {
			d = *ours // its figures are those of the rules that were asked for
		}
		if listed.find(d.key) == nil {
			listed.distinct = append(listed.distinct, d)
		}
		return listed.find(d.key)
	}

	for _, quirk := range found.switched.Quirks() {
		without := base
		if others := found.switched.Without(quirk); others != 0 {
			without = s.playOne(others, s.asAsked())
		}
		d := s.owedTo(found, without)
		if d == nil {
			*found = explanation{outcome: without, isExact: found.isExact}
			return s.blame(base, found)
		}
		d = list(*d)
		d.Quirks = append(slices.Clip(d.Quirks), quirk)
	}
	for _, d := range found.distinct {
		list(d)
	}
	slices.SortStableFunc(listed.distinct, causesFirst)
	return append([]Difference{}, listed.distinct...)
}

// owedTo is the difference that shows when one of an explanation's quirks is left out, or nil.
func (s *search) owedTo(found *explanation, without *outcome) *Difference {
	if s.err != nil {
		return nil
	}
	if d := found.removed(without); d != nil || !found.isExact {
		return d
	}
	if faint := s.playOne(without.switched, exactly).first; faint != nil {
		return new(differenceOf(*faint))
	}
	return nil
}
