package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// outcome is what came of comparing a log with one run.
type outcome struct {
	switched motion.Rules // the quirks in which that run differs from the rules that were asked for
	played   sim.Tick

	first       *Mismatch
	distinct    []Difference
	differences int
	wrongValues int // those of the differences that are not in a pose
	legs        []Leg
	events      []sim.Event    // of the base: all that were played in following the legs
	heights     []legs.Measure // of the jumps that could be judged
	fit         Fit
	findings    []Finding

	queueTiming   int
	firstQueue    *Mismatch
	idleSpeeds    int
	firstIdle     *Mismatch
	doubts        []Doubt
	firstDoubtful *Mismatch // of the mismatches that are put down to those
	firstGap      *sim.Tick // of our first refusal that is not modelled
	notes         []string
}

// count counts a mismatch against the client, without listing it.
func (o *outcome) count(m Mismatch) {
	o.differences++
	o.first = earlier(o.first, m)
}

// differ counts a mismatch, and lists its difference if that is new. It returns the listed one.
func (o *outcome) differ(m Mismatch, d Difference) *Difference {
	o.count(m)
	listed := o.find(d.key)
	if listed == nil {
		o.distinct = append(o.distinct, d)
		return &o.distinct[len(o.distinct)-1]
	}
	if listed.lastLine != m.Line {
		listed.Count += d.Count
		listed.lastLine = m.Line
	}
	listed.spoils |= d.spoils
	return listed
}

// differenceOf is the difference of which a mismatch is the first.
func differenceOf(m Mismatch) Difference {
	d := Difference{
		Field: m.Field, Kind: m.Kind, Theirs: m.Theirs, Ours: m.Ours,
		Count: 1, Tick: m.Tick, Line: m.Line, Quirks: []motion.Quirk{},
		key: string(m.Kind), first: m, lastLine: m.Line,
	}
	if d.isInValues() {
		d.key = subject(m.Field)
	}
	return d
}

// subject is a field's path without the axis of a vector or the item of a list.
func subject(path string) string {
	parts := strings.Split(path, ".")
	end := slices.IndexFunc(parts, func(part string) bool { return len(part) <= 2 || part == "count" })
	if end < 0 {
		return path
	}
	return strings.Join(parts[:end], ".")
}

func (o *outcome) find(key string) *Difference {
	for i := range o.distinct {
		if o.distinct[i].key == key {
			return &o.distinct[i]
		}
	}
	return nil
}

// causeOf is a listed difference that makes one of some moves wrong, or nil. What follows from that is no further difference.
func (o *outcome) causeOf(moves legs.Moves) *Difference {
	for i := range o.distinct {
		if o.distinct[i].spoils&moves != 0 {
			return &o.distinct[i]
		}
	}
	return nil
}

// doubt records a mismatch that says nothing about the client.
func (o *outcome) doubt(m Mismatch, reason string) {
	o.addDoubt(m.Tick, reason)
	o.firstDoubtful = earlier(o.firstDoubtful, m)
}

// addDoubt keeps the first tick of each reason.
func (o *outcome) addDoubt(tick sim.Tick, reason string) {
	isKnown := slices.ContainsFunc(o.doubts, func(d Doubt) bool { return d.Reason == reason })
	if !isKnown {
		o.doubts = append(o.doubts, Doubt{Tick: tick, Reason: reason})
	}
}

func sortDoubts(doubts []Doubt) {
	slices.SortStableFunc(doubts, func(a, b Doubt) int { return cmp.Compare(a.Tick, b.Tick) })
}

func (o *outcome) addNoteOnce(note string) {
	if !slices.Contains(o.notes, note) {
		o.notes = append(o.notes, note)
	}
}

// earlier chooses between the first mismatch so far and another.
// Within one line, what is not a number comes first, and then a cause before its effects.
func earlier(first *Mismatch, next Mismatch) *Mismatch {
	if first == nil || next.Tick < first.Tick {
		return new(next)
	}
	isSameLine := first.Line == next.Line && first.Tick == next.Tick
	if isSameLine && first.Kind != NotANumber && (next.Kind == NotANumber || rank(next.Field) < rank(first.Field)) {
		return new(next)
	}
	return first
}

// causesFirst orders differences: values along the pipeline, then paces, jumps and legs.
func causesFirst(a, b Difference) int {
	place := func(d Difference) int {
		if d.isInValues() {
			return rank(d.Field)
		}
		return len(compare.CausesFirst) + slices.Index([]Kind{InValue, InPace, InStart, InHeight, InFlight, InTurn, InMovement}, d.Kind)
	}
	return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a.Tick, b.Tick))
}

// rank is a field's place along the pipeline.
func rank(path string) int {
	if isOrderDistance(path) { // it follows from the position
		return len(compare.CausesFirst)
	}
	return slices.Index(compare.CausesFirst, field.Must(path).Root())
}

func isOrderDistance(path string) bool {
	return strings.HasSuffix(path, "move_to.distance")
}
