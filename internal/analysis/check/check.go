// Package check compares another client's log with a run of ours, and names the
// quirks that would explain the difference.
//
// A trial compares the log with one run. exact.go finds whether it is that very run. If not,
// values.go judges its values against a free run, by states.go, readings.go and queue.go.
// movement.go and figures.go judge its poses. search.go plays trials under other quirks, and blame.go ties those to the differences.
// wording.go and table.go put the report into words.
package check

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// Check is one comparison of a log with a run.
type Check struct {
	Rules      motion.Rules // to compare with
	Tolerance  task.Tolerance
	Fields     []string // compare only what lies under these paths; all, if empty
	OnProgress progress.Func
}

// Run compares, and where the log differs, searches for the quirks that explain it.
func (c Check) Run(whole *clientlog.Trace) (*Report, error) {
	if err := c.Tolerance.Validate(); err != nil {
		return nil, err
	}
	trace, chosen, err := choose(whole, c.Fields)
	if err != nil {
		return nil, err
	}
	trace.Script.Rules = c.Rules
	trace.Gaps = inOrder(trace.Gaps)

	s := newSearch(trace, c.Tolerance, c.OnProgress)
	base, found := s.diagnose()
	distinct := s.blame(base, &found)
	if s.err != nil {
		return nil, s.err
	}

	r := newReport(trace, chosen, base)
	r.FittedRunRate = s.fittedRate
	r.Placement = s.stage.Placement
	r.Distinct = distinct
	r.doubtThinLog(chosen, s.stage)
	r.conclude(base, found, s.skillDoubts)
	r.addHints(trace, s.stage)
	r.addNotes(s, base)
	return r, nil
}

// diagnose returns the run under the rules as they stand, and the quirks that come closest to the log.
func (s *search) diagnose() (base *outcome, found explanation) {
	exact := s.playOne(0, exactly)
	if exact.first == nil {
		base = s.withLegs(exact)
		return base, explanation{outcome: base, isExact: true}
	}
	base = s.fitRunRate(s.playOne(0, s.asAsked()), legs.Running|legs.Backing)
	if !s.maySearch(base) {
		return base, explanation{outcome: base}
	}
	if s.fittedRate != 0 {
		exact = s.playOne(0, exactly)
	}
	if found, ok := s.explainExactly(exact); ok {
		return base, found
	}
	if whole, found, ok := s.explainEndlessGap(base); ok {
		return whole, found
	}
	base = s.fitJumpSkill(base)
	found = s.explainClosely(base)

	// A slow strafe may be a quirk or a low run rate, so it gives the rate only if no quirk fits.
	if found.first != nil && s.fittedRate == 0 {
		if fitted := s.fitRunRate(base, legs.Strafing); fitted != base {
			return fitted, s.explainClosely(fitted)
		}
	}
	return base, found
}

// newReport starts a report on the rules as they stand. Its lists are not nil, so that its JSON has [] and not null.
func newReport(trace *clientlog.Trace, chosen choice, base *outcome) *Report {
	return &Report{
		Verdict:      task.Clean,
		Rules:        trace.Script.Rules,
		Mismatch:     base.first,
		ExplainedBy:  []motion.Quirk{},
		Explanations: [][]motion.Quirk{},

		Fit:      base.fit,
		Findings: append([]Finding{}, base.findings...),
		Doubts:   append([]Doubt{}, base.doubts...),
		Hints:    []task.Advice{},
		Notes:    append([]string{}, trace.Notes...),

		LineUnit:    trace.Unit,
		Samples:     chosen.samples,
		Values:      chosen.values,
		Fields:      chosen.roots,
		Unknown:     append([]string{}, trace.Unknown...),
		Differences: base.differences,
		QueueTiming: base.queueTiming,
		FirstQueue:  base.firstQueue,
		IdleSpeeds:  base.idleSpeeds,
		FirstIdle:   base.firstIdle,

		NotModelledAt: base.firstGap,
		Script:        trace.Script,
		Path:          base.events,
		Legs:          base.legs,
		LegCounts:     countLegs(base.legs),
	}
}

// doubtThinLog adds a doubt if the log holds only what the run was built from.
func (r *Report) doubtThinLog(chosen choice, on *stage) {
	if chosen.onlyGivenRate {
		r.Doubts = append(r.Doubts, Doubt{Reason: "the log has nothing to compare but the run rate, which was taken from it"})
	}
	if chosen.onlyGivenKeys {
		r.Doubts = append(r.Doubts, Doubt{Reason: "the log has nothing to compare but the raw states, from which the keys were taken"})
	}
	for _, state := range chosen.empty {
		r.Doubts = append(r.Doubts, Doubt{Reason: fmt.Sprintf("line %d has nothing under %s; log its fields (in C#, set IncludeFields), "+
			"or leave the key out", state.Line, text.Quote(state.Key))})
	}
	if len(r.Legs) == 0 && !slices.ContainsFunc(chosen.roots, isNoPose) && len(r.Distinct) == 0 && !on.hasStayed {
		r.Doubts = append(r.Doubts, Doubt{Reason: "the log has one pose, which only says where it starts; log at least two"})
	}
}

// conclude gives the verdict.
func (r *Report) conclude(base *outcome, found explanation, skillDoubts []Doubt) {
	r.Doubts = append(r.Doubts, skillDoubts...)
	sortDoubts(r.Doubts)
	r.judgesJumps = slices.ContainsFunc(base.heights, isTelling) && skillDoubts == nil

	r.isExact = found.isExact && found.switched == 0
	quirks := found.switched.Quirks()
	if len(quirks) > 0 {
		r.Closest = &Closest{Quirks: quirks, Fit: found.fit, Differences: found.differences, Remains: found.first}
	}

	switch {
	case found.first != nil:
		r.Verdict = task.Unexplained
	case len(quirks) > 0:
		r.Verdict = task.Explained
		r.Doubts = append(append([]Doubt{}, skillDoubts...), found.doubts...)
		r.Explanations = append(r.Explanations, quirks)
		union := found.switched
		for _, other := range found.equals {
			r.Explanations = append(r.Explanations, other.Quirks())
			union |= other
		}
		r.ExplainedBy = union.Quirks()
	case len(r.Doubts) > 0:
		r.Verdict = task.Inconclusive
		r.Mismatch = base.firstDoubtful
	}
	if r.Mismatch == nil && len(r.Distinct) > 0 { // all are within tolerance
		r.Mismatch = &r.Distinct[0].first
	}
}

// isTelling reports whether a jump would show a small error. The height of a short charge depends too much on its timing.
func isTelling(height legs.Measure) bool { return height.Allowed < 0.1*height.Ours }

func isNoPose(root string) bool { return root != "position" && root != "heading" }

// addNotes says what was assumed, and what else a difference might be owed to.
func (r *Report) addNotes(s *search, base *outcome) {
	note := func(format string, args ...any) {
		r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
	}
	trace := s.trace
	r.Notes = slices.Concat(r.Notes, s.stage.notes, base.notes)
	if r.FittedRunRate != 0 {
		note(`The run rate is not stated, so it was fitted: %.4g. That leaves the speed of a run unchecked; `+
			`to check it, log run_rate or add {"event": "set run-skill 200"} with the true skill.`, r.FittedRunRate)
	}
	if trace.LacksRunRate && r.FittedRunRate == 0 && len(r.Distinct) > 0 {
		note(`The run rate is not stated, so that of Run skill %d stands in; if it is another, add a line like {"event": "set run-skill 300"}.`,
			sim.Settings{}.RunSkill())
	}
	if r.Verdict != task.Unexplained {
		return
	}

	differsInAir := slices.ContainsFunc(r.Distinct, func(d Difference) bool { return d.Kind == InHeight || d.Kind == InFlight })
	jumped := !slices.Contains(r.Findings, NeverLeftGround)
	if trace.LacksJumpSkill && differsInAir && jumped {
		note(`The Jump skill is not stated, so %d stands in; if it is another, add a line like {"event": "set jump-skill 300"}.`,
			sim.Settings{}.JumpSkill())
	}
	if trace.Slack > 0 && trace.GaveKeys {
		note("A tap between two raw states is not seen, nor the order of two keys; to rule that out, log every change, or add event lines.")
	}
	if s.wasCutShort {
		note("The log is so long that not every combination of quirks was tried; check a shorter stretch around the difference.")
	}
}
