package model

import (
	"errors"
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
)

// Script is the tab that has the run as text. Lines count from 1.
type Script struct {
	Text      string
	Fault     string // why the text is not the run
	FaultLine int    // 0 if the fault is not on one line
	Pin       Pin

	Unplayed       []Lines // those that come after the end
	UnplayedRemark string

	LessonFaults []LessonFault

	Results []Result
	Shrink  string // the label of the button, if an expectation fails
}

// Pin is the expectation that has just been pinned. The zero value is none.
type Pin struct {
	Serial     int // tells one pinning from the next
	Line       int
	Start, End int // of its value in the text, in bytes
}

// Lines is some lines in a row.
type Lines struct {
	First, Count int
}

// LessonFault is a mistake in a "#:" line.
type LessonFault struct {
	Line int
	Text string
}

// Result is an expectation with what the run gave.
type Result struct {
	Expect  scenario.Expect
	Passed  bool
	Outcome string
	Text    string
}

func (b *Builder) script() *Script {
	editor := b.work.Editor
	script := &Script{Text: editor.Text(), Fault: errorText(editor.Fault())}
	var placed *scenario.Error
	if errors.As(editor.Fault(), &placed) {
		script.FaultLine = placed.Line
	}
	// The rest is about the run, which is not what the tab shows while there is an error.
	if editor.Fault() != nil {
		return script
	}

	script.Results = b.results()
	if failure, ok := b.work.Inspector.Failure(); ok {
		script.Shrink = fmt.Sprintf("Shrink to the failure of %s at tick %d", failure.Field, failure.Tick)
	}
	if shown := editor.Source(); shown != nil {
		if pinned := editor.Pinned(); pinned.Field != "" {
			start, end := shown.ValueOf(pinned)
			script.Pin = Pin{Serial: editor.Pins(), Line: shown.LineOf(pinned), Start: start, End: end}
		}
		if faults := b.lessonFaults(); len(faults) > 0 {
			script.LessonFaults = placeLessonFaults(faults, shown.LessonLines())
		}
		if b.hasLinesAfterEnd() {
			b.markUnplayed(script, shown.LinesAfterEnd())
		}
	}
	return script
}

func (b *Builder) lessonFaults() []course.Fault {
	return course.Check(b.work.Deck.Scenario(), b.work.Deck.End())
}

func placeLessonFaults(faults []course.Fault, lines []int) []LessonFault {
	const most = 20
	var placed []LessonFault
	for _, fault := range firstOf(faults, most) {
		if fault.Index < len(lines) { // during play, a long text lags behind the run
			line := lines[fault.Index]
			placed = append(placed, LessonFault{Line: line, Text: fmt.Sprintf("line %d: %v", line, fault)})
		}
	}
	return placed
}

func (b *Builder) hasLinesAfterEnd() bool {
	s := b.work.Deck.Scenario()
	end := b.work.Deck.End()
	return len(s.Events) > 0 && s.Events[len(s.Events)-1].Tick > end || len(s.Marks) > 0 && s.Marks[len(s.Marks)-1].Tick > end
}

func (b *Builder) markUnplayed(script *Script, lines []int) {
	const mostBands = 40
	if len(lines) == 0 {
		return
	}
	for _, line := range lines {
		last := len(script.Unplayed) - 1
		if last >= 0 && script.Unplayed[last].First+script.Unplayed[last].Count == line {
			script.Unplayed[last].Count++
		} else if len(script.Unplayed) < mostBands {
			script.Unplayed = append(script.Unplayed, Lines{First: line, Count: 1})
		}
	}
	script.UnplayedRemark = fmt.Sprintf("Not played: %s after the end at %.3f s, from line %d.",
		report.Count(len(lines), "line"), b.work.Deck.End().Seconds(), lines[0])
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
				Expect:  result.Expect,
				Passed:  passed,
				Outcome: report.Outcome(passed),
				Text:    fmt.Sprintf(" tick %d: %s", result.Tick, report.Result(result)),
			})
		}
	}
	return results
}
