// Package clientlog reads the log that another client keeps of its own movement.
// To users it is a "trace"; docs/traces.md has the format.
//
// A [Log] takes the lines as they are written. Its [Trace] is what they say about a run.
package clientlog

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/valyala/fastjson"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// The limits of a log.
const (
	MaxBytes     = 256 << 20 // after it is unpacked
	MaxLineBytes = 1 << 20
	maxListItems = 16   // that are read of each list; its length always is
	maxKeys      = 4096 // different ones
	maxKeyBytes  = 200  // of a key with those of its parents
)

// ErrTooLarge is returned past MaxBytes.
var ErrTooLarge = fmt.Errorf("the trace is larger than the limit of %d MB", MaxBytes>>20)

// Log is what has been read of a log so far. The zero value is an empty one, with no options.
type Log struct {
	options Options

	samples  []Sample
	events   []timedEvent
	start    sim.Script // the settings and targets that it declares
	declared []sim.Setting
	hasInput bool // it has an event line
	unsorted bool

	clock  clock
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
func New(options Options) *Log {
	return &Log{options: options}
}

// Read reads a whole log in any of its forms, as a stream. With an error, it returns as much as it had read.
func Read(r io.Reader, options Options) (*Log, error) {
	l := New(options)
	unpacked, err := unpack(r)
	if err != nil {
		return l, err
	}
	source := bufio.NewReaderSize(text.NewReader(&limitedReader{source: unpacked}), HeadSize)
	head, err := source.Peek(HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return l, err
	}

	header, isCSV := findHeader(head, options)
	if !isCSV {
		return l, l.readJSON(source)
	}
	if !bytes.Contains(head, []byte("\n")) && bytes.Contains(head, []byte("\r")) {
		return l, errors.New(`its lines end in a bare carriage return; save it as "CSV UTF-8", or with Unix or Windows line ends`)
	}
	return l, l.readCSV(source, header)
}

// unpack passes a file on as it is, or unpacked if it is gzipped.
func unpack(r io.Reader) (io.Reader, error) {
	source := bufio.NewReader(r)
	head, err := source.Peek(len(gzipMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !bytes.Equal(head, gzipMagic) {
		return source, nil
	}
	unpacked, err := gzip.NewReader(source)
	if err != nil {
		return nil, errDamagedGzip
	}
	return unpacked, nil
}

var (
	gzipMagic      = []byte{0x1F, 0x8B}
	errDamagedGzip = errors.New("the gzipped file is damaged or cut short; unpack what is left with gunzip -c, and check that")
)

// limitedReader fails past MaxBytes.
type limitedReader struct {
	source io.Reader
	size   int
}

func (r *limitedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	r.size += n
	switch {
	case r.size > MaxBytes:
		return 0, ErrTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, gzip.ErrChecksum):
		return n, errDamagedGzip
	default:
		return n, err
	}
}

// Forget drops the samples, for a reader that only wants to know which lines are good.
func (l *Log) Forget() { l.samples = nil }

// Keys lists the log's keys, with those that hold others. The ones that mean nothing to us come first.
func (l *Log) Keys() []string {
	var foreign, known []string
	for _, k := range l.keys.inOrder {
		switch {
		case k.path == "":
		case k.isForeign():
			foreign = append(foreign, k.path)
		default:
			known = append(known, k.path)
		}
	}
	return append(foreign, known...)
}

// Warnings names what was left out or read in another way than it was written.
func (l *Log) Warnings() []string {
	warnings := l.cleaner.Warnings()
	if l.chatter.count > 0 {
		warnings = append(warnings, fmt.Sprintf("lines with no JSON were skipped: %d, from line %d on", l.chatter.count, l.chatter.first))
	}
	if l.blanks.count > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"rows with no event and an empty position or heading: %d, from line %d on; if empty stands for NaN, write NaN",
			l.blanks.count, l.blanks.first))
	}
	if l.cutLine > 0 {
		warnings = append(warnings, fmt.Sprintf("the file ends in the middle of line %d, which was left out", l.cutLine))
	}
	if l.angles.count > 0 {
		warnings = append(warnings, fmt.Sprintf("line %d has a rotation that is no quaternion, so no heading was read from it; "+
			"if one of its parts is the heading, say so, as in --map rotation.z=heading", l.angles.first))
	}
	if l.restarts.count > 0 {
		warnings = append(warnings, fmt.Sprintf("time goes back at line %d, and the lines were sorted into one run; "+
			"if another run starts there, check each by itself", l.restarts.first))
	}
	for _, r := range l.options.Renames {
		if !l.keys.anyNamedBy(r) {
			warnings = append(warnings, fmt.Sprintf("--map %v did nothing, since the trace has no key %s", r, text.Quote(r.Theirs)))
		}
	}
	return append(warnings, l.clock.warnings()...)
}
