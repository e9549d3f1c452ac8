package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/inspector"
)

// PointKind is what a run has to show.
type PointKind int

// The kinds of point, the most pressing first.
const (
	NoPoint PointKind = iota
	VerdictPoint
	FailurePoint
	DifferencePoint
)

// Tone is whether a point is good or bad news. It is a class of the stylesheet.
type Tone string

// The tones.
const (
	Neutral   Tone = "neutral"
	Good      Tone = "good"
	Bad       Tone = "wrong"
	Different Tone = "different"
)

// Point is the card of a run that has something to show: a log's verdict, a failing expectation or a difference.
type Point struct {
	Kind     PointKind
	Tone     Tone
	Heading  string
	Sentence string
	Expected string // follows the sentence
	Field    string
	Cause    string
	Title    string
	Caveat   string // what is not known

	Tick   sim.Tick
	When   string
	IsAway bool // the playhead is not at the tick

	Index, Count int // among the failures, or the differences

	Verdict *task.Verdict // nil while a log has none; it is never changed
	More    string        // what the Diff tab has about the log, if anything
	IsGone  bool          // the log, of which only the verdict was kept

	IsTrying  bool
	Trials    [4]TrialLine
	CanChange bool // the run; not in an embed that is locked
}

// TrialLine is how a failure fares under other rules. The zero value is none.
type TrialLine struct {
	Text       string
	Passed     bool
	Rules      motion.Rules
	CanCompare bool
}

// firstEstimate is when a run first queues a clip whose length is estimated. To find that is too slow for every frame.
type firstEstimate struct {
	run   *tape.Tape
	nodes int // how many the run had queued; a recording adds to the same tape
	tick  sim.Tick
}

func nodesQueued(run *tape.Tape) int { return len(run.Nodes[sim.Mover]) + len(run.Queued) }

func (f firstEstimate) holdsFor(run *tape.Tape) bool {
	return f.run == run && (f.tick != tape.Open || f.nodes == nodesQueued(run))
}

func firstEstimateIn(run *tape.Tape) firstEstimate {
	first := firstEstimate{run: run, nodes: nodesQueued(run), tick: tape.Open}
	note := func(life sim.Life) {
		if life.Basis == sim.BasisEstimated {
			first.tick = min(first.tick, life.Pushed)
		}
	}
	for _, node := range run.Nodes[sim.Mover] {
		note(run.Life(node))
	}
	for _, life := range run.Queued {
		note(life)
	}
	return first
}

func (b *Builder) point() Point {
	var p Point
	switch b.pointKind() {
	case NoPoint:
		return p
	case VerdictPoint:
		return b.verdictPoint()
	case FailurePoint:
		p = b.failurePoint()
	case DifferencePoint:
		p = b.differencePoint()
	}
	p.CanChange = !b.work.Layout.Locked()
	p.When = seconds(p.Tick)
	p.IsAway = b.work.Deck.Tick() != p.Tick
	return p
}

// pointKind is NoPoint while a lesson has the card.
func (b *Builder) pointKind() PointKind {
	if b.work.Lesson.Entry() != nil {
		return NoPoint
	}
	if _, hasLog := b.work.Feed.Diagnosis(); hasLog {
		return VerdictPoint
	}
	if _, fails := b.work.Inspector.Failure(); fails {
		return FailurePoint
	}
	if b.work.Comparison.Chosen() != nil {
		return DifferencePoint
	}
	return NoPoint
}

func (b *Builder) failurePoint() Point {
	run := b.work.Deck.Tape()
	failure, index, count := b.work.Inspector.FailureAmongAll()
	f := b.plainField(failure.Field)

	p := Point{
		Kind:     FailurePoint,
		Tone:     Bad,
		Heading:  failureHeading(run, count, f.role),
		Sentence: opening(failure.Tick, f.role) + f.subject + " " + f.actual(failure.Actual, failure.Value) + ".",
		Expected: "Expected: " + expectedAmount(f, failure.Expect) + ".",
		Field:    f.Path,
		Title:    run.Scenario().Title,
		Caveat:   b.failureCaveat(run, f, failure.Tick),
		Tick:     failure.Tick,
		Index:    index,
		Count:    count,
	}
	var trials []inspector.Trial
	trials, p.IsTrying = b.work.Inspector.Trials()
	for i, trial := range trials {
		p.Trials[i] = trialLine(trial, f, failure, run.Scenario().Settings)
	}
	return p
}

// plainField remembers the last field, since parsing a path is too slow to do in every frame.
func (b *Builder) plainField(path string) plainField {
	if b.pointField.Field == nil || b.pointField.Path != path {
		b.pointField = plainFieldAt(path)
	}
	return b.pointField
}

func failureHeading(run *tape.Tape, failures int, role sim.Role) string {
	heading := "An expectation fails"
	if failures > 1 {
		heading = fmt.Sprintf("%d expectations fail", failures)
	}
	s := run.Scenario()
	heading += " under " + s.Rules.String() + " rules"
	if role == sim.Remote && s.Settings.HasObserver() {
		heading += " and the " + inspector.RelayName(s.Settings.RelaysAsACE()) + " relay"
	}
	return heading
}

func expectedAmount(f plainField, e scenario.Expect) string {
	amount := f.amount(e.Value)
	if want, err := f.Read(e.Value); err == nil && want.Numeric() && want.Number == 0 {
		amount = e.Value + f.unit // it has no direction
	}
	if e.Within != "" {
		amount += ", within " + e.Within + f.unit
	}
	return amount
}

// failureCaveat says why a failure may not be the game's.
func (b *Builder) failureCaveat(run *tape.Tape, f plainField, tick sim.Tick) string {
	if !slices.Contains(inspector.RolesOf(run.Scenario().Settings), f.role) {
		return "That view is off in this run. Turn it on under World."
	}
	if gap, found := report.FirstGap(run); found && gap <= tick {
		return report.GapCaveat(gap)
	}
	if !b.firstEstimate.holdsFor(run) {
		b.firstEstimate = firstEstimateIn(run)
	}
	isSpeed := strings.HasSuffix(f.Root(), "_velocity")
	isMovement := isSpeed || f.Root() == "position"
	if isMovement && run.MovesByEstimate || !isSpeed && b.firstEstimate.tick <= tick {
		return "This may rest on estimated clips; the game file has the real ones."
	}
	return ""
}

func trialLine(trial inspector.Trial, f plainField, failure scenario.Result, settings sim.Settings) TrialLine {
	words := "Under " + trial.Rules.String() + " rules"
	if trial.OtherRelay {
		words = "With the " + inspector.RelayName(!settings.RelaysAsACE()) + " relay"
	}
	switch {
	case trial.Result.Passed:
		words += " it passes"
	case trial.Result.Actual == failure.Actual:
		words += " it fails the same way"
	default:
		words += " it fails with " + f.actual(trial.Result.Actual, failure.Value)
	}
	if trial.HasGap {
		words += ", after a motion that is not modelled"
	}
	return TrialLine{Text: words + ".", Passed: trial.Result.Passed, Rules: trial.Rules, CanCompare: !trial.OtherRelay}
}

func (b *Builder) differencePoint() Point {
	c := b.work.Comparison
	d := c.Chosen()
	s := b.work.Deck.Scenario()
	f := b.plainField(d.Field)
	ours, theirs := d.Values()
	subject := d.Name() + " is"
	if d.Message == nil {
		subject, ours, theirs = f.subject, f.amount(ours), f.amount(theirs)
	}
	ourName, theirName := "under "+s.Rules.String(), "Under "+c.Name()
	if c.UsesLink() {
		ourName, theirName = "in this run", "In “"+c.Name()+"”"
	}

	p := Point{
		Kind:     DifferencePoint,
		Tone:     Different,
		Heading:  "First difference from " + c.Name(),
		Sentence: opening(d.Tick, f.role) + subject + " " + ours + " " + ourName + ".",
		Expected: theirName + ": " + theirs + ".",
		Field:    d.Field,
		Cause:    "Cause: " + report.Cause(d) + ".",
		Title:    s.Title,
		Tick:     d.Tick,
		Index:    slices.Index(c.Differences(), d),
		Count:    len(c.Differences()),
	}
	if p.Index > 0 {
		p.Heading = "Another difference from " + c.Name()
	}
	if len(d.Quirks) == 1 {
		p.Cause += " " + d.Quirks[0].Info().Explanation
	}
	if d.Harmless {
		p.Cause += " It has no visible effect."
	}
	return p
}
