package model

import (
	"errors"
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Script is the tab that has the run as text.
type Script struct {
	Text      string
	Fault     string // why the text does not parse
	FaultLine int    // 0 if the fault is not on one line
	Results   []Result
	CanShrink bool
}

// Result is an expectation with what the run gave.
type Result struct {
	Tick    sim.Tick
	Passed  bool
	Outcome string
	Text    string
}

func (b *Builder) script() *Script {
	script := &Script{Text: b.work.Editor.Text(), Results: b.results(), CanShrink: b.anExpectationFails()}
	if err := b.work.Editor.Fault(); err != nil {
		script.Fault = err.Error()
		var placed *scenario.Error
		if errors.As(err, &placed) {
			script.FaultLine = placed.Line
		}
	}
	return script
}

// results lists the failures first.
func (b *Builder) results() []Result {
	const limit = 50
	var results []Result
	for _, passed := range []bool{false, true} {
		for _, result := range b.work.Deck.Tape().Results {
			if result.Passed != passed || len(results) == limit {
				continue
			}
			results = append(results, Result{
				Tick:    result.Tick,
				Passed:  passed,
				Outcome: report.Outcome(passed),
				Text:    fmt.Sprintf(" tick %d: %s", result.Tick, report.Result(result)),
			})
		}
	}
	return results
}
