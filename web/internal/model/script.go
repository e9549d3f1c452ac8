package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/editor"
)

// Script is the tab that has the run as text. Lines count from 1.
type Script struct {
	Lines    []ScriptLine // not in order; see linesInView
	Revision int          // of the editor's view
	Pins     int          // tells one pinning from the next; 0 unless an expectation has just been pinned

	Fault          string // why the text is not the run
	FaultLine      int    // 0 if the fault is not on one line
	Warnings       []string
	UnplayedRemark string

	LessonFaults []LessonFault

	Results []Result
	Shrink  string // the label of the button, if an expectation fails
}

// ScriptLine is one line of the script.
type ScriptLine struct {
	Number int

	Time, Verb, Operands, Comment string // together, the whole line
	BeforeUnderline, Underlined   string // the line up to a fault, and the fault

	HasTime    bool // so the playhead can go to it
	IsOfStep   bool // it has words that the lesson's step marks
	AtPlayhead bool
	IsPinned   bool
	IsUnplayed bool   // it comes after the end
	Passes     bool   // it is an expectation that holds
	Failure    string // what the run gave, if it is one that does not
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
	script := &Script{Revision: editor.View().Revision(), Fault: errorText(editor.Fault()), Warnings: editor.Warnings()}
	b.describeRun(script)

	// A line that a lesson's step marks is drawn wherever it is, so that the page can find it and scroll to it.
	numbers := linesInView(editor.View())
	var ofStep []int
	for words := range strings.Lines(b.marks().Lines) {
		number := editor.View().Find(words)
		ofStep = append(ofStep, number)
		if number > 0 && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}

	for _, number := range numbers {
		line := b.scriptLine(number)
		line.IsOfStep = slices.Contains(ofStep, number)
		if slices.ContainsFunc(script.LessonFaults, func(f LessonFault) bool { return f.Line == number }) {
			line.Underlined = editor.View().Line(number)
		}
		script.Lines = append(script.Lines, line)
	}
	return script
}

// describeRun adds what is said under the text.
func (b *Builder) describeRun(script *Script) {
	editor := b.work.Editor
	var placed *scenario.Error
	if errors.As(editor.Fault(), &placed) {
		script.FaultLine = placed.Line
	}
	if editor.Fault() != nil {
		return // the tab does not show the run while there is an error
	}
	script.Results = b.results()
	if failure, ok := b.work.Inspector.Failure(); ok {
		script.Shrink = fmt.Sprintf("Shrink to the failure of %s at tick %d", failure.Field, failure.Tick)
	}
	shown := editor.Source()
	if shown == nil {
		return
	}
	if editor.Pinned().Field != "" {
		script.Pins = editor.Pins()
	}
	if faults := b.lessonFaults(); len(faults) > 0 {
		script.LessonFaults = placeLessonFaults(faults, shown.LessonLines())
	}
	if !b.hasLinesAfterEnd() {
		return
	}
	if lines := shown.LinesAfterEnd(); len(lines) > 0 {
		script.UnplayedRemark = fmt.Sprintf("Not played: %s after the end at %.3f s, from line %d.",
			report.Count(len(lines), "line"), b.work.Deck.End().Seconds(), lines[0])
	}
}

// linesInView lists their numbers, with a margin for scrolling. Each keeps its place in the list for as long as
// it is there, so that only those that come into view are rendered. Vecty's keys fail on a list of components.
func linesInView(view *editor.View) []int {
	const margin = 16
	top, height := view.InView()
	count := min(height+2*margin, view.LineCount())
	first := min(max(top-margin, 1), view.LineCount()-count+1)
	numbers := make([]int, count)
	for number := first; number < first+count; number++ {
		numbers[(number-1)%count] = number
	}
	return numbers
}

func (b *Builder) scriptLine(number int) ScriptLine {
	editor := b.work.Editor
	text := editor.View().Line(number)
	line := colouredLine(text)
	line.Number = number

	var fault *scenario.Error
	if errors.As(editor.Fault(), &fault) && fault.Line == number {
		line.BeforeUnderline, line.Underlined = placeFault(text, fault.Column)
	}
	shown := editor.Source()
	if shown == nil {
		return line
	}

	stated := shown.Line(number)
	if stated.Kind == scenario.ProseLine {
		return ScriptLine{Number: number, Comment: text}
	}
	if stated.Kind <= scenario.HeaderLine {
		return line
	}
	line.HasTime = true
	line.IsUnplayed = stated.Tick > b.work.Deck.End()
	if latest := shown.LineAt(b.work.Deck.Tick()); latest > 0 {
		line.AtPlayhead = stated.Tick == shown.Line(latest).Tick
	}
	if result, found := b.resultOf(stated.Expect); found {
		line.IsPinned = stated.Expect == editor.Pinned()
		line.Passes = result.Passed
		if !result.Passed {
			line.Failure = "is " + report.Actual(result)
		}
	}
	return line
}

// colouredLine cuts a line, valid or not, into the pieces that have a colour each.
func colouredLine(text string) ScriptLine {
	parts := scenario.Split(text)
	verbStart, verbEnd := parts.Comment, parts.Comment
	if len(parts.Words) > 0 {
		verbStart, verbEnd = parts.Words[0].Start, parts.Words[0].End
	}
	return ScriptLine{
		Time:     text[:verbStart],
		Verb:     text[verbStart:verbEnd],
		Operands: text[verbEnd:parts.Comment],
		Comment:  text[parts.Comment:],
	}
}

// placeFault returns the word at a fault's column, and the text before it. Where a word is missing, it is a blank.
func placeFault(text string, column int) (before, word string) {
	const blank = "\u00a0\u00a0\u00a0"
	runes := []rune(text)
	before = string(runes[:min(column-1, len(runes))])
	parts := scenario.Split(text)
	for _, w := range append(parts.Words, parts.Time) {
		if w.Start == len(before) && w.Text != "" {
			return before, text[w.Start:w.End]
		}
	}
	return before, blank
}

func (b *Builder) resultOf(expect scenario.Expect) (result scenario.Result, found bool) {
	upToIt := tape.UpTo(b.work.Deck.Tape().Results, expect.Tick, func(r *scenario.Result) sim.Tick { return r.Tick })
	for _, result := range slices.Backward(upToIt) {
		if result.Tick != expect.Tick {
			break
		}
		if result.Expect == expect {
			return result, true
		}
	}
	return scenario.Result{}, false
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
