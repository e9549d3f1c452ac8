package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/web/internal/files"
)

// Diagnosis is the details of what checking another client's log found.
type Diagnosis struct {
	IsUnread bool     // the log could not be checked, so the user needs the form
	Verdict  Point    // only while a lesson has the card
	Lines    []string // those that follow the verdict
	Skipped  []string // the first lines that a feed skipped
	Reading  *Reading // nil unless the log can be read again
}

// Reading is the form that gives a file's keys our names, and its numbers their units.
type Reading struct {
	IsWanted  bool // the file could not be checked, or has keys that were not used
	Keys      []string
	ChosenKey string
	OurNames  []string // those that a key can be given
	Options   task.LogOptions
}

const playedRunPremise = "The log shows no keys, so this holds only if your client played “%s”, the run that was open. " +
	"If it played another, open that and then the log again. "

func (b *Builder) diagnosis() *Diagnosis {
	feed, isOpen := b.work.Feed.Diagnosis()
	if !isOpen {
		return nil
	}
	diagnosis := &Diagnosis{IsUnread: feed.Verdict == nil && feed.Reading != nil, Skipped: skippedLines(feed.Skipped), Reading: reading(feed)}
	if b.pointKind() != VerdictPoint {
		diagnosis.Verdict = b.verdictPoint()
	}
	if feed.Verdict != nil {
		diagnosis.Lines = slices.Clone(feed.Verdict.Sentences[1:])
		if !feed.HasPositions && !feed.IsGone {
			diagnosis.Lines = append(diagnosis.Lines, "The trace has no positions, so there is no ghost.")
		}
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

func reading(feed files.Diagnosis) *Reading {
	const mostKeys = 100
	if feed.Reading == nil || len(feed.Reading.Keys) == 0 {
		return nil
	}
	keys := feed.Reading.Keys
	options := feed.Reading.Options
	found := feed.Verdict
	return &Reading{
		IsWanted:  found == nil || !options.IsZero() || found.HasUnusedKeys || found.Outcome != task.Clean,
		Keys:      slices.Clip(keys[:min(len(keys), mostKeys)]),
		ChosenKey: cmp.Or(feed.ChosenKey, keys[0]),
		OurNames:  feed.Reading.OurNames,
		Options:   options,
	}
}
