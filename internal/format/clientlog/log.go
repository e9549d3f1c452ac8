// Package clientlog reads the log that another client keeps of its own movement.
// To users it is a "trace"; docs/checking.md has the format.
package clientlog

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// The limits of a log.
const (
	MaxBytes     = 256 << 20
	MaxLineBytes = 1 << 20
	maxListItems = 16   // that are read of each list; its length always is
	maxPaths     = 4096 // different ones
)

// ErrTooLarge is returned past MaxBytes.
var ErrTooLarge = fmt.Errorf("the trace is larger than the limit of %d MB", MaxBytes>>20)

// Reading is one value that the other client logged.
type Reading struct {
	Field  *field.Field
	Number float64
}

// Value is the reading as a field's value.
func (r Reading) Value() field.Value {
	return field.Value{Kind: r.Field.Kind, Number: r.Number}
}

// Sample is one line's readings.
type Sample struct {
	Tick     sim.Tick
	Line     int // from 1
	Readings []Reading
}

// Log is what has been read of a log so far. The zero value is an empty one.
type Log struct {
	Samples  []Sample   // in order of tick, once sorted
	Script   sim.Script // from its event lines
	HasInput bool       // there was at least one of those
	End      sim.Tick   // the latest of any line
	Unknown  []string   // paths in it that no frame has

	lines    int // how many have been added
	cleaner  jsonl.Cleaner
	unsorted bool
	fields   map[string]*field.Field // by path; nil for one that is not compared
}

// Read reads a whole log as a stream.
func Read(r io.Reader) (*Log, error) {
	l := new(Log)
	lines := bufio.NewScanner(text.NewReader(r))
	lines.Buffer(nil, MaxLineBytes)

	size := 0
	for lines.Scan() {
		size += len(lines.Bytes())
		if size > MaxBytes {
			return nil, ErrTooLarge
		}
		size++ // the line's end

		if err := l.Add(lines.Bytes()); err != nil {
			if lines.Err() != nil {
				break // the line is bad only because a failed read cut it short
			}
			return nil, err
		}
	}

	err := lines.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than the limit of %d MB; a trace has one JSON object on each line",
			l.lines+1, MaxLineBytes>>20)
	}
	if err != nil {
		return nil, err
	}
	l.Sort()
	return l, nil
}

// Add reads one line. A bad line adds nothing.
func (l *Log) Add(line []byte) error {
	l.lines++
	line = l.cleaner.Clean(l.lines, line)
	line = bytes.TrimSuffix(line, []byte(",")) // as between the items of an array
	if isPadding(line) {
		return nil
	}
	if err := l.addObject(line); err != nil {
		return fmt.Errorf("line %d: %w", l.lines, err)
	}
	return nil
}

// Warnings names the lines that had stray bytes.
func (l *Log) Warnings() []string {
	return l.cleaner.Warnings()
}

// Sort puts the samples and events in order of tick.
func (l *Log) Sort() {
	if !l.unsorted {
		return
	}
	// A check that is under way may be reading the old lists, so these are copies.
	l.Samples = slices.SortedStableFunc(slices.Values(l.Samples), func(a, b Sample) int {
		return cmp.Compare(a.Tick, b.Tick)
	})
	l.Script.Events = slices.SortedStableFunc(slices.Values(l.Script.Events), func(a, b sim.Event) int {
		return cmp.Compare(a.Tick, b.Tick)
	})
	l.unsorted = false
}
