package model

import (
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
)

// Diff is the tab about another client's log, and about the comparison. Either may be nil.
type Diff struct {
	Diagnosis  *Diagnosis
	Comparison *Comparison
	Findings   []Finding
}

// Diagnosis is what checking another client's log found.
type Diagnosis struct {
	Title        string
	Fault        string
	Lines        []string // the verdict first; empty while there is none
	HasPositions bool
	HasMismatch  bool
	Tick         sim.Tick // of the mismatch
}

// Comparison is how the second run differs from the open one.
type Comparison struct {
	Ours, Theirs string // the two runs' names
	Status       string // while no difference is known
	CanShrink    bool
	First        *FirstDifference
	Later        []LaterDifference
}

// FirstDifference is where two runs part.
type FirstDifference struct {
	Tick                 sim.Tick
	Role                 sim.Role
	When, Field          string
	OurValue, TheirValue string
	Cause                string
	Explanations         []string
	OurCalls, TheirCalls CallTree
}

// LaterDifference is one line about another topic in which they differ.
type LaterDifference struct {
	Tick sim.Tick
	Role sim.Role
	Text string
}

// Finding is a divergence that exploring found.
type Finding struct {
	Quirk motion.Quirk
	Text  string
}

func (b *Builder) diff() *Diff {
	diff := &Diff{Diagnosis: b.diagnosis(), Comparison: b.comparison()}
	for _, found := range b.work.Comparison.Findings() {
		events := report.Count(len(found.Scenario.Events), "event")
		summary := fmt.Sprintf("%v: %s, after %s", found.Quirk, found.Field, events)
		diff.Findings = append(diff.Findings, Finding{Quirk: found.Quirk, Text: summary})
	}
	return diff
}

func (b *Builder) diagnosis() *Diagnosis {
	feed := b.work.Feed
	if !feed.IsOpen() {
		return nil
	}
	diagnosis := &Diagnosis{Title: "Your client: " + feed.Name(), HasPositions: feed.HasPositions()}
	if feed.Live() {
		diagnosis.Title += " (receiving)"
	}
	if found := feed.Report(); found != nil {
		diagnosis.Lines = report.Diagnosis(found)
		diagnosis.HasMismatch = found.Mismatch != nil
		if diagnosis.HasMismatch {
			diagnosis.Tick = found.Tick
		}
	} else if feed.Fault() != nil && !feed.Live() {
		diagnosis.Fault = feed.Fault().Error()
	}
	return diagnosis
}

func (b *Builder) comparison() *Comparison {
	c := b.work.Comparison
	if c.Ghost() == nil {
		return nil
	}
	m := &Comparison{Ours: b.work.Deck.Scenario().Rules.String(), Theirs: c.Name()}
	differences := c.Differences()
	switch {
	case len(differences) > 0:
		m.CanShrink = !c.UsesLink()
		m.First = b.firstDifference(differences[0])
		for _, difference := range differences[1:] {
			m.Later = append(m.Later, b.laterDifference(difference))
		}
	case c.Behind():
		m.Status = "Comparing…"
	default:
		m.Status = "No difference so far between " + m.Ours + " and " + m.Theirs + "."
	}
	return m
}

func (b *Builder) firstDifference(d *compare.Difference) *FirstDifference {
	ourCalls, theirCalls := b.work.Comparison.Calls()
	first := &FirstDifference{
		Tick:       d.Tick,
		Role:       d.Role(),
		When:       report.Moment(d.Tick),
		Field:      d.Field,
		OurValue:   d.A.String(),
		TheirValue: d.B.String(),
		Cause:      report.Cause(d),
		OurCalls:   b.callTree(ourCalls),
		TheirCalls: b.callTree(theirCalls),
	}
	for _, quirk := range d.Quirks {
		first.Explanations = append(first.Explanations, quirk.Info().Explanation)
	}
	return first
}

func (b *Builder) laterDifference(d *compare.Difference) LaterDifference {
	line := fmt.Sprintf("tick %d: %s is %s against %s · %s",
		d.Tick, d.Field, rounded(d.A, 3), rounded(d.B, 3), report.Cause(d))
	if !b.work.Deck.Running() { // the count would change in every frame
		line += " · " + report.Count(d.Ticks, "tick")
	}
	if d.Harmless {
		line += " · no visible effect"
	}
	return LaterDifference{Tick: d.Tick, Role: d.Role(), Text: line}
}
