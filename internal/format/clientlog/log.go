// Package clientlog reads the log that another client keeps of its own movement.
// To users it is a "trace"; docs/traces.md has the format.
//
// A [Log] takes the lines as they are written. Its [Trace] is what they say about a run.
package clientlog

import (
	"io"

	"github.com/valyala/fastjson"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// Log is what has been read of a log so far. The zero value is an empty one, with no options.
type Log struct {
	options task.LogOptions

	samples  []Sample
	events   []timedEvent
	firstAct *float64   // the time of the earliest event that is no setting
	start    sim.Script // the settings and targets that it declares
	declared []sim.Setting
	hasInput bool // it has an event line
	unsorted bool
	isShared bool // a trace has been given the samples
	extent   extent

	clock  clock
	marks  marks
	keys   keys
	place  placeReader
	record record // the one being read

	line     int // how many lines have ended
	parser   fastjson.Parser
	cleaner  jsonl.Cleaner
	prefixed bool  // a logger's words stood before some record
	chatter  tally // lines with no record in them
	blanks   tally // CSV rows with an empty pose
	angles   tally // rotations that are no quaternions
	restarts tally // positions from well before the one above them
	cutLine  int   // the last line, if it was cut short
	empty    []EmptyState
}

// tally counts lines of one kind.
type tally struct {
	count int
	first int
}

func (t *tally) add(line int) {
	if t.count == 0 {
		t.first = line
	}
	t.count++
}

// New returns an empty log, for lines that arrive one by one.
func New(options task.LogOptions) *Log {
	return &Log{options: options}
}

// Read reads a whole log in any of its forms, as a stream. With an error, it returns as much as it had read.
func Read(r io.Reader, options task.LogOptions) (*Log, error) {
	l := New(options)
	decoded, stop := openText(r)
	defer stop()
	source, head, err := withLineFeeds(decoded)
	if err != nil {
		return l, err
	}

	header, isCSV := findHeader(head, options)
	if isCSV {
		err = l.readCSV(source, header)
	} else {
		err = l.readJSON(source)
	}
	if err != nil {
		return l, err
	}
	return l, l.checkMarks()
}

// firstFault prefers the error of a failed read, since that may be what cut a line short.
func firstFault(inReading, inLine error) error {
	if inReading != nil {
		return inReading
	}
	return inLine
}

// Forget drops the samples, for a reader that only wants to know which lines are good.
func (l *Log) Forget() { l.samples = nil }

// Keys lists the log's keys, with those that hold others. The ones that mean nothing to us come first.
func (l *Log) Keys() []string {
	var foreign, known []string
	for _, k := range l.keys.inOrder {
		switch {
		case k.path == "":
		case k.isForeign:
			foreign = append(foreign, k.path)
		default:
			known = append(known, k.path)
		}
	}
	return append(foreign, known...)
}

// Warnings names what was left out or read in another way than it was written.
func (l *Log) Warnings() []string {
	var warnings []string
	for _, advice := range l.Advice() {
		warnings = append(warnings, advice.Text)
	}
	return warnings
}

// Advice is [Log.Warnings], with the options that may put each right.
func (l *Log) Advice() []task.Advice {
	var all []task.Advice
	warn := func(try task.LogOptions, format string, args ...any) {
		all = append(all, task.Advise(try, format, args...))
	}
	for _, warning := range l.cleaner.Warnings() {
		warn(task.LogOptions{}, "%s", warning)
	}
	if l.chatter.count > 0 {
		warn(task.LogOptions{}, "lines with no JSON were skipped: %d, from line %d on", l.chatter.count, l.chatter.first)
	}
	if l.blanks.count > 0 {
		warn(task.LogOptions{}, "rows with no event and an empty position or heading: %d, from line %d on; if empty stands for NaN, write NaN",
			l.blanks.count, l.blanks.first)
	}
	if l.cutLine > 0 {
		warn(task.LogOptions{}, "the file ends in the middle of line %d, which was left out", l.cutLine)
	}
	if l.angles.count > 0 {
		warn(task.Renaming("rotation.z", "heading"), "line %d has a rotation that is no quaternion, so no heading was read from it; "+
			"if one of its parts is the heading, have that read as the heading", l.angles.first)
	}
	if l.restarts.count > 0 {
		warn(task.LogOptions{}, "time goes back at line %d, and the lines were sorted into one run; "+
			"if another run starts there, check each by itself", l.restarts.first)
	}
	for _, r := range l.options.Renames {
		if !l.keys.anyNamedBy(r) {
			warn(task.LogOptions{}, "nothing was read as %s, since the trace has no key %s", r.Ours, text.Quote(r.Theirs))
		}
	}
	if l.clock.partedLine > 0 {
		warn(withoutTicks, "by line %d the tick, read as 1/30 s, has drifted from the time; "+
			"the tick was used, so to go by the time, leave the tick out", l.clock.partedLine)
	}
	return all
}
