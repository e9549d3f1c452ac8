package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
)

// Diff is the tab about another client's log, and about the comparison. Either may be nil.
type Diff struct {
	CanCheckImport bool
	Diagnosis      *Diagnosis
	Comparison     *Comparison
	Findings       []Finding
}

// Comparison is how the second run differs from the open one.
type Comparison struct {
	Ours, Theirs string // the two runs' names
	Status       string // while no difference is known
	Caveat       string // if only one run has some actor, or either has met a gap in the built-in table
	CanShrink    bool
	IsOnCard     bool // the chosen difference
	Chosen       *ChosenDifference
	All          []DifferenceLine
}

// ChosenDifference is the one that is being read: the first, until the user clicks another.
type ChosenDifference struct {
	Index                int
	When, Field          string
	OurValue, TheirValue string
	Cause                string
	Explanations         []string
	OurCalls, TheirCalls CallTree
}

// DifferenceLine is about one topic in which the two runs differ.
type DifferenceLine struct {
	Text string
}

// Finding is a divergence that exploring found.
type Finding struct {
	Quirk motion.Quirk
	Text  string
}

func (b *Builder) diff() *Diff {
	diff := &Diff{CanCheckImport: b.work.Feed.CanCheckImport(), Diagnosis: b.diagnosis(), Comparison: b.comparison()}
	for _, found := range b.work.Comparison.Findings() {
		events := report.Count(len(found.Scenario.Events), "event")
		summary := fmt.Sprintf("%v: %s, after %s", found.Quirk, found.Field, events)
		diff.Findings = append(diff.Findings, Finding{Quirk: found.Quirk, Text: summary})
	}
	return diff
}

func (b *Builder) comparison() *Comparison {
	c := b.work.Comparison
	if c.Name() == "" {
		return nil
	}
	m := &Comparison{Ours: b.work.Deck.Scenario().Rules.String(), Theirs: c.Name()}
	if c.UsesLink() { // which may have the same rules
		m.Ours = "this run"
	}
	caveats := c.Unmatched(m.Ours, m.Theirs)
	if tick := c.NotModelledAt(); tick != nil {
		caveats = append(caveats, report.GapCaveat(*tick))
	}
	m.Caveat = strings.Join(caveats, " ")
	if chosen := c.Chosen(); chosen != nil && chosen.NotModelled {
		m.Ours, m.Theirs = "our model of "+m.Ours, "our model of "+m.Theirs
	}
	differences := c.Differences()
	switch {
	case len(differences) > 0:
		m.CanShrink = !c.UsesLink()
		m.Chosen = b.chosenDifference()
		m.IsOnCard = b.pointKind() == DifferencePoint
		for _, difference := range differences {
			m.All = append(m.All, b.differenceLine(difference))
		}
	case c.Behind():
		m.Status = "Comparing…"
	default:
		m.Status = "No difference so far between " + m.Ours + " and " + m.Theirs + "."
	}
	return m
}

func (b *Builder) chosenDifference() *ChosenDifference {
	d := b.work.Comparison.Chosen()
	ourCalls, theirCalls := b.work.Comparison.Calls()
	ours, theirs := d.Values()
	chosen := &ChosenDifference{
		Index:      slices.Index(b.work.Comparison.Differences(), d),
		When:       report.Moment(d.Tick),
		Field:      d.Name(),
		OurValue:   ours,
		TheirValue: theirs,
		Cause:      report.Cause(d),
		OurCalls:   b.callTree(ourCalls),
		TheirCalls: b.callTree(theirCalls),
	}
	for _, quirk := range d.Quirks {
		chosen.Explanations = append(chosen.Explanations, quirk.Info().Explanation)
	}
	return chosen
}

func (b *Builder) differenceLine(d *compare.Difference) DifferenceLine {
	ours, theirs := d.Values()
	line := fmt.Sprintf("tick %d: %s is %s against %s · %s",
		d.Tick, d.Name(), ours, theirs, report.Cause(d))
	if !b.work.Deck.Running() { // the count would change in every frame
		line += " · " + report.Count(d.Ticks, "tick")
	}
	if d.Harmless {
		line += " · no visible effect"
	}
	return DifferenceLine{Text: line}
}
