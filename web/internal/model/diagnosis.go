package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/files"
)

// Diagnosis is what checking another client's log found.
type Diagnosis struct {
	Title       string
	Fault       string
	Lines       []string // the verdict first; empty while there is none
	Remark      string   // why there is no ghost
	HasMismatch bool
	Tick        sim.Tick // of the mismatch
	Skipped     []string // about the lines that a feed skipped
	Reading     *Reading // nil unless the log can be read again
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
	diagnosis := &Diagnosis{
		Title:   "Your client: " + feed.Name,
		Skipped: skippedLines(feed.Skipped),
		Reading: reading(feed),
	}
	if feed.IsGone {
		diagnosis.Remark = "Only the verdict was kept. Open or send the log again to see its path."
	} else if !feed.HasPositions {
		diagnosis.Remark = "The trace has no positions, so there is no ghost."
	}
	if feed.IsGrowing {
		diagnosis.Title += " (receiving)"
	}
	if found := feed.Verdict; found != nil {
		diagnosis.Lines = slices.Clone(found.Sentences)
		if feed.PlayedRun != "" {
			diagnosis.Lines[0] = fmt.Sprintf(playedRunPremise, feed.PlayedRun) + diagnosis.Lines[0]
		}
		diagnosis.HasMismatch = found.Mismatch != nil
		if diagnosis.HasMismatch {
			diagnosis.Tick = *found.Mismatch
		}
	} else if !feed.IsGrowing {
		diagnosis.Fault = errorText(feed.Fault)
	}
	return diagnosis
}

func skippedLines(skipped task.SkippedLines) []string {
	if skipped.Count == 0 {
		return nil
	}
	heading := fmt.Sprintf("The feed skipped %s, which the verdict knows nothing of:", report.Count(skipped.Count, "line"))
	lines := append([]string{heading}, skipped.First...)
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
