// Package check compares another client's log with a run of ours, and names the
// quirks that would explain the difference.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// Check is one comparison of a log with a run.
type Check struct {
	Script     sim.Script // the input, and the rules to compare with
	Tolerance  Tolerance
	Fields     []string // compare only what lies under these paths; all, if empty
	OnProgress progress.Func
}

// Run compares, and where the log differs, searches for the quirks that explain it.
func (c Check) Run(clientLog *clientlog.Log) (*Report, error) {
	r := newReport(c.Script.Rules, clientLog.Unknown)
	samples, err := c.chooseSamples(clientLog.Samples, r)
	if err != nil {
		return nil, err
	}
	if len(samples) == 0 {
		return nil, nothingComparable(clientLog)
	}

	loose, err := match(samples, c.Script, c.Tolerance, wholeLog, c.OnProgress.At(0, 1))
	if err != nil {
		return nil, err
	}
	r.Mismatch = loose.first
	r.Differences = loose.differences
	r.QueueTiming = loose.queueTiming
	r.FirstQueue = loose.firstQueue
	r.NotModelledAt = loose.firstGap

	tight, err := match(samples, c.Script, roundingOnly, untilMismatch, c.OnProgress.At(0, 1))
	if err != nil {
		return nil, err
	}
	beyondTolerance := loose.first != nil
	beyondRounding := tight.first != nil

	// Quirks that fit to the last digit where our rules do not are the answer, even if their effect is
	// within tolerance. A user who set a tolerance has asked not to hear of what lies within it.
	var fits []motion.Rules
	if beyondRounding && (beyondTolerance || c.Tolerance == DefaultTolerance()) {
		fits, err = c.findQuirks(samples, roundingOnly)
		if err != nil {
			return nil, err
		}
	}
	if beyondTolerance && len(fits) == 0 {
		fits, err = c.findQuirks(samples, c.Tolerance)
		if err != nil {
			return nil, err
		}
	}

	switch {
	case len(fits) > 0:
		r.Mismatch = cmp.Or(loose.first, tight.first)
		r.explain(fits)
	case beyondTolerance:
		r.Verdict = Unexplained
	}
	return r, nil
}

// chooseSamples keeps the readings that were asked for, and counts them in the report.
func (c Check) chooseSamples(all []clientlog.Sample, r *Report) ([]clientlog.Sample, error) {
	unwanted := func(reading clientlog.Reading) bool {
		return !slices.ContainsFunc(c.Fields, reading.Field.Under)
	}
	onProgress := c.OnProgress.At(0, 1)

	var chosen []clientlog.Sample
	for i, sample := range all {
		if err := onProgress.Every(i, len(all)); err != nil {
			return nil, err
		}
		if len(c.Fields) > 0 {
			sample.Readings = slices.DeleteFunc(slices.Clone(sample.Readings), unwanted)
		}
		if len(sample.Readings) > 0 {
			chosen = append(chosen, sample)
			r.count(sample)
		}
	}
	return chosen, nil
}

func nothingComparable(clientLog *clientlog.Log) error {
	switch {
	case len(clientLog.Samples) > 0:
		return errors.New("nothing to compare: the trace has none of the fields asked for")
	case len(clientLog.Unknown) > 0:
		unknown := strings.Join(clientLog.Unknown, ", ")
		return fmt.Errorf("nothing to compare: no frame has the trace's fields (%.200s); see docs/frames.md", unknown)
	default:
		return errors.New("nothing to compare: the trace has no line with a frame's fields, such as position or interp")
	}
}
