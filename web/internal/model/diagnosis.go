package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/notice"
)

// Diagnosis is the details of what checking another client's log found.
type Diagnosis struct {
	IsUnread bool     // the log could not be checked, so the user needs the form
	Verdict  Point    // only while a lesson has the card
	Skipped  []string // the first lines that a feed skipped
	Reading  *Reading // nil unless another reading could help
}

// Reading is the form that gives a file's keys our names, and its numbers their units.
type Reading struct {
	Keys      []string
	ChosenKey string
	OurNames  []string // those that a key can be given
	Options   task.LogOptions
}

const playedRunPremise = "The log shows no keys, so this holds only if your client played “%s”, the run that was open. " +
	"If it played another, open that and then the log again. "

func (b *Builder) verdictPoint() Point {
	log, _ := b.work.Feed.Diagnosis()
	p := Point{Kind: VerdictPoint, Tone: Neutral, Verdict: log.Verdict, IsGone: log.IsGone}
	if log.IsGrowing {
		p.Heading = log.Name + " (receiving)"
	} else if log.Name != b.work.Deck.Scenario().Title { // which the header shows
		p.Heading = log.Name
	}
	if log.Skipped.Count > 0 {
		p.Caveat = fmt.Sprintf("The feed skipped %s, which the verdict knows nothing of. ", report.Count(log.Skipped.Count, "line"))
		p.More = "Skipped lines"
	}
	if wantsAnotherReading(log) {
		p.More = "Read it another way"
	}
	if log.Verdict == nil {
		p.Sentence = "Waiting for lines to compare…"
		if log.Fault != nil && !log.IsGrowing {
			p.Tone = Bad
			p.Sentence = "The log could not be checked."
			p.Cause = notice.Sentence(log.Fault.Error())
		}
		return p
	}

	p.Sentence = log.Verdict.Sentence
	switch log.Verdict.Outcome {
	case task.Clean:
		p.Tone = Good
	case task.Explained, task.Unexplained:
		p.Tone = Bad
	case task.Inconclusive:
		// It is neither.
	}
	if log.PlayedRun != "" {
		p.Caveat += fmt.Sprintf(playedRunPremise, log.PlayedRun)
	}
	if log.IsGone {
		p.Caveat += "Only the verdict was kept. Open or send the log again to see its path."
	} else if !log.HasPositions {
		p.Caveat += "The log has no positions, so there is no ghost."
	}
	return p
}

// ShortTime is a tick as a verdict's table shows it.
func ShortTime(tick sim.Tick) string { return fmt.Sprintf("%.1f s", tick.Seconds()) }

func (b *Builder) diagnosis() *Diagnosis {
	feed, isOpen := b.work.Feed.Diagnosis()
	if !isOpen {
		return nil
	}
	diagnosis := &Diagnosis{IsUnread: feed.Verdict == nil && feed.Reading != nil, Skipped: skippedLines(feed.Skipped), Reading: reading(feed)}
	if b.pointKind() != VerdictPoint {
		diagnosis.Verdict = b.verdictPoint()
	}
	return diagnosis
}

func skippedLines(skipped task.SkippedLines) []string {
	lines := slices.Clone(skipped.First)
	if more := skipped.Count - len(skipped.First); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more.", more))
	}
	return lines
}

// wantsAnotherReading is false for a log that cannot be read again, and for one that is clean as it stands.
func wantsAnotherReading(log files.Diagnosis) bool {
	if log.Reading == nil || len(log.Reading.Keys) == 0 {
		return false
	}
	found := log.Verdict
	return found == nil || !log.Reading.Options.IsZero() || found.HasUnusedKeys || found.Outcome != task.Clean
}

func reading(feed files.Diagnosis) *Reading {
	const mostKeys = 100
	if !wantsAnotherReading(feed) {
		return nil
	}
	keys := feed.Reading.Keys
	return &Reading{
		Keys:      slices.Clip(keys[:min(len(keys), mostKeys)]),
		ChosenKey: cmp.Or(feed.ChosenKey, keys[0]),
		OurNames:  feed.Reading.OurNames,
		Options:   feed.Reading.Options,
	}
}
