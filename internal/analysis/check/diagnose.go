// Package check holds another client's log against a run of ours, and names the
// quirks that would explain the difference.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Verdict is the outcome of a check.
type Verdict string

// The verdicts.
const (
	Clean       Verdict = "clean"
	Explained   Verdict = "explained"
	Unexplained Verdict = "unexplained"
)

// Report is what a check found.
type Report struct {
	Verdict      Verdict          `json:"verdict"`
	Rules        motion.Rules     `json:"rules"`
	*Mismatch                     // the first difference, if any
	ExplainedBy  []motion.Quirk   `json:"explained_by"` // every quirk in any explanation
	Explanations [][]motion.Quirk `json:"explanations"` // the smallest sets that fit, each as good as the next

	Samples     int       `json:"samples"`
	Values      int       `json:"values"`
	Fields      []string  `json:"fields"`
	Unknown     []string  `json:"unknown_fields"`
	Differences int       `json:"differences"`
	QueueTiming int       `json:"queue_timing"` // differences put down to clip lengths
	FirstQueue  *Mismatch `json:"first_queue_timing,omitempty"`
}

// Check is one comparison of a trace with a run.
type Check struct {
	Script     sim.Script // the input, and the rules to compare with
	Tolerance  Tolerance
	Fields     []string // compare only what lies under these paths; all, if empty
	OnProgress progress.Func
}

// Run compares, and where the trace differs, searches for the quirks that explain it.
func (c Check) Run(t *clientlog.Log) (*Report, error) {
	r := &Report{Verdict: Clean, Rules: c.Script.Rules, ExplainedBy: []motion.Quirk{}, Explanations: [][]motion.Quirk{}, Unknown: append([]string{}, t.Unknown...)}
	samples := c.choose(t.Samples, r)
	if r.Values == 0 {
		return nil, nothingComparable(t)
	}
	loose, err := match(samples, c.Script, c.Tolerance, true, c.OnProgress.At(0, 1))
	if err != nil {
		return nil, err
	}
	r.Mismatch, r.Differences, r.QueueTiming, r.FirstQueue = loose.first, loose.differences, loose.queueTiming, loose.queue

	// A quirk that fits to the digit where our rules do not is the answer, even if its effect is within tolerance.
	tight, err := match(samples, c.Script, toTheDigit, false, c.OnProgress.At(0, 1))
	if err != nil || tight.first == nil && loose.first == nil {
		return r, err
	}
	var fits []motion.Rules
	if tight.first != nil && (loose.first != nil || c.Tolerance == DefaultTolerance()) {
		fits, err = (&search{Check: c, samples: samples, tolerance: toTheDigit}).run()
	}
	if err == nil && len(fits) == 0 && loose.first != nil {
		r.Verdict = Unexplained
		fits, err = (&search{Check: c, samples: samples, tolerance: c.Tolerance}).run()
	}
	var union motion.Rules
	for _, fit := range fits {
		r.Verdict, r.Mismatch = Explained, cmp.Or(loose.first, tight.first)
		r.Explanations, union = append(r.Explanations, fit.Quirks()), union|fit
	}
	r.ExplainedBy = union.Quirks()
	return r, err
}

// choose keeps the readings that were asked for, and counts them.
func (c Check) choose(all []clientlog.Sample, r *Report) (chosen []clientlog.Sample) {
	unwanted := func(reading clientlog.Reading) bool { return !slices.ContainsFunc(c.Fields, reading.Field.Under) }
	for i, s := range all {
		if len(c.Fields) > 0 {
			s.Readings = slices.DeleteFunc(slices.Clone(s.Readings), unwanted)
		}
		for _, reading := range s.Readings {
			if root := reading.Field.Root(); !slices.Contains(r.Fields, root) {
				r.Fields = append(r.Fields, root)
			}
		}
		if len(s.Readings) > 0 {
			chosen, r.Samples, r.Values = append(chosen, s), r.Samples+1, r.Values+len(s.Readings)
		}
		_ = c.OnProgress.At(0, 1).Every(i, 0) // a cancellation is seen by the first match
	}
	return chosen
}

func nothingComparable(t *clientlog.Log) error {
	switch {
	case len(t.Samples) > 0:
		return errors.New("nothing to compare: the trace has none of the fields asked for")
	case len(t.Unknown) > 0:
		return fmt.Errorf("nothing to compare: no frame has the trace's fields (%.200s); see docs/frames.md", strings.Join(t.Unknown, ", "))
	}
	return errors.New("nothing to compare: the trace has no line with a frame's fields, such as position or interp")
}

// search looks for the fewest quirks to switch so that the run fits the trace.
type search struct {
	Check
	samples   []clientlog.Sample
	tolerance Tolerance
	agreed    map[motion.Rules]int // how far into the trace each set that was tried gets
	err       error
}

const (
	everything = int(^uint(0) >> 1) // as far as a set that fits gets
	beamWidth  = 3
	deepest    = 10
)

// run tries every quirk and every pair. Beyond two, it extends only the sets
// that get furthest into the trace, and tries the named dialects.
func (s *search) run() ([]motion.Rules, error) {
	s.agreed = map[motion.Rules]int{}
	level := []motion.Rules{0}
	for size := 1; size <= deepest && len(level) > 0 && s.err == nil; size++ {
		var next []motion.Rules
		for _, base := range level {
			for _, q := range motion.AllQuirks() {
				if set := base.With(q); q.Info().Reachable && set != base && !slices.Contains(next, set) && (s.try(set) > s.try(base) || size <= 2) {
					next = append(next, set)
				}
			}
		}
		slices.SortStableFunc(next, func(a, b motion.Rules) int { return cmp.Compare(s.agreed[b], s.agreed[a]) })
		if len(next) > 0 && s.agreed[next[0]] == everything {
			return slices.DeleteFunc(next, func(set motion.Rules) bool { return s.agreed[set] < everything }), s.err
		}
		if level = next; size >= 2 {
			level = next[:min(len(next), beamWidth)]
		}
	}
	for _, dialect := range []motion.Rules{motion.ACE, motion.Acdream} {
		if set := dialect ^ s.Script.Rules; s.try(set) == everything {
			return []motion.Rules{s.pare(set)}, s.err
		}
	}
	return nil, s.err
}

// pare drops the quirks that a fitting set can do without.
func (s *search) pare(set motion.Rules) motion.Rules {
	for _, q := range set.Quirks() {
		if s.try(set.Without(q)) == everything {
			set = set.Without(q)
		}
	}
	return set
}

func (s *search) try(set motion.Rules) int {
	if _, tried := s.agreed[set]; !tried && s.err == nil {
		const usualTries = 300
		script, done := s.Script, min(len(s.agreed), usualTries)
		script.Rules ^= set
		var t tally
		if s.err = s.OnProgress.Step(done, usualTries); s.err == nil {
			t, s.err = match(s.samples, script, s.tolerance, false, s.OnProgress.At(done, usualTries))
		}
		if s.agreed[set] = t.agreed; t.first == nil && s.err == nil {
			s.agreed[set] = everything
		}
	}
	return s.agreed[set]
}
