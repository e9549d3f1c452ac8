// Package check compares another client's log with a run of ours, and names the
// quirks that would explain the difference.
//
// play.go plays one run and judges the log against it, with a file for each kind of judgement:
// readings, queue, windows and pace. search.go plays it again under other quirks, and wording.go puts the report into words.
package check

import (
	"cmp"
	"fmt"
	"slices"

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

	s := newSearch(trace, c.Tolerance, c.OnProgress)
	found, err := s.diagnose()
	if err != nil {
		return nil, err
	}
	if found.base.firstDoubtful != nil && len(found.fits) == 0 && slices.ContainsFunc(trace.Gaps, isEndless) {
		found, err = s.explainEndlessGap(found)
		if err != nil {
			return nil, err
		}
	}
	fittedRate := float32(0)
	if trace.LacksRunRate && found.base.first != nil && len(found.fits) == 0 {
		found, fittedRate, err = s.fitRunRate(found)
		if err != nil {
			return nil, err
		}
	}

	r := newReport(s.trace, chosen, found.base)
	r.FittedRunRate = fittedRate
	r.conclude(found, chosen)
	r.addHints(s.trace, found.base)
	r.addNotes(s, found)
	return r, nil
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
		Placement:     base.placement,
		Deviations:    base.deviations,
	}
}

// conclude gives the verdict.
func (r *Report) conclude(found diagnosis, chosen choice) {
	if found.closest != nil {
		r.Closest = &Closest{
			Quirks:      found.closest.switched.Quirks(),
			Fit:         found.closest.fit,
			Differences: found.closest.differences,
			Remains:     found.closest.first,
		}
	}
	if found.starts != nil {
		r.Starts = found.starts
		r.Findings = append(r.Findings, StartsAtFullSpeed)
		r.Mismatch = cmp.Or(r.Mismatch, found.faintFirst)
	}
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
	if !found.base.hasEvidence {
		r.Doubts = append(r.Doubts, Doubt{Reason: "the log has one pose, which only says where it starts; log at least two"})
	}

	switch {
	case len(found.fits) > 0:
		r.Mismatch = cmp.Or(r.Mismatch, found.faintFirst)
		r.Doubts = append([]Doubt{}, found.fits[0].doubts...)
		r.explain(found.fits)
	case r.Mismatch != nil:
		r.Verdict = task.Unexplained
	case len(r.Doubts) > 0:
		r.Verdict = task.Inconclusive
		r.Mismatch = found.base.firstDoubtful
	}
}

// addNotes says what was assumed, and what else a difference might be owed to.
func (r *Report) addNotes(s *search, found diagnosis) {
	note := func(format string, args ...any) {
		r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
	}
	trace := s.trace
	r.Notes = append(r.Notes, found.base.notes...)
	if r.FittedRunRate != 0 {
		note(`The run rate is not stated, so it was fitted: %.4g. That leaves the speed of a run unchecked; `+
			`to check it, log run_rate or add {"event": "set run-skill 200"} with the true skill.`, r.FittedRunRate)
	}
	if r.Verdict != task.Unexplained {
		return
	}

	jumped := !slices.Contains(r.Findings, NeverLeftGround)
	if trace.LacksJumpSkill && found.base.differsInAir && jumped {
		note(`The Jump skill is not stated, so %d stands in; if it is another, add a line like {"event": "set jump-skill 300"}.`,
			sim.Settings{}.JumpSkill())
	}
	if trace.Slack > 0 && !trace.AmongObstacles {
		note("A tap between two raw states is not seen, nor the order of two keys; to rule that out, log every change, or add event lines.")
	}
	if s.wasCutShort {
		note("The log is so long that not every combination of quirks was tried; check a shorter stretch around the difference.")
	}
}
