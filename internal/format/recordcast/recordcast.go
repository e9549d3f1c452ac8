// Package recordcast reads the log that an ACE server writes after its /recordcast command, and turns it into
// a scenario. Only states, positions, jumps and the steps of casts are kept, and no names.
package recordcast

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/gzipped"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/text"
)

// The limits of a log.
const (
	MaxBytes      = 64 << 20 // after it is unpacked
	maxLines      = 1_000_000
	maxRecordings = 1000
)

// ErrTooLarge is returned for a log of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("the /recordcast log is larger than the limit of %d MB", MaxBytes>>20)

var errEmpty = errors.New("the log has no position; a line such as " +
	`"[2026-03-14 09:26:53,112] ` + positionExample + `" would give one`)

// Log is what a file says about movement.
type Log struct {
	Warnings []string

	entries []entry // in order of time
}

// Recognise reports whether a file's first lines hold one that ACE would write. They may be mixed with others,
// as on the server's console.
func Recognise(head []byte) bool {
	for line := range strings.Lines(text.Decode(string(gzipped.Head(head)))) {
		_, body, ok := cutStamp(tidy(line))
		if ok && body != "" && kindOf(body) != unknownLine {
			return true
		}
	}
	return false
}

func tidy(line string) string {
	return strings.TrimSpace(strings.Map(text.Plain, withoutColours(line)))
}

// withoutColours drops the codes with which a server's console colours a line, such as "\x1B[0m".
func withoutColours(line string) string {
	parts := strings.Split(line, "\x1B[")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimPrefix(strings.TrimLeft(parts[i], "0123456789;"), "m")
	}
	return strings.Join(parts, "")
}

// Read reads a whole log, plain or gzipped. A line that ACE would not write is skipped with a warning, and so is
// a last one that is cut short. Any other that cannot be read is an error.
func Read(r io.Reader) (*Log, error) {
	unpacked, err := gzipped.Unpack(r)
	if err != nil {
		return nil, err
	}
	source, err := io.ReadAll(io.LimitReader(unpacked, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(source) > MaxBytes {
		return nil, ErrTooLarge
	}

	decoded := text.Decode(string(source))
	if strings.Count(decoded, "\n") > maxLines {
		return nil, tooMany(maxLines, "lines")
	}

	var reading reader
	for line := range strings.Lines(decoded) {
		if err := reading.take(tidy(line)); err != nil {
			return nil, err
		}
	}
	return reading.finish()
}

func tooMany(limit int, things string) error {
	return fmt.Errorf("the /recordcast log has more than the limit of %d %s; keep only the part that you need", limit, things)
}

// reader holds what must be remembered between lines.
type reader struct {
	log    Log
	clock  clock
	number int   // of the line in hand
	fault  error // of the latest line that was not blank

	skipped      int
	firstSkipped int // its line number

	backward      int // lines that are dated before the one above
	firstBackward int
}

func (r *reader) take(line string) error {
	r.number++
	if line == "" {
		return nil
	}
	if r.fault != nil {
		return r.fault // it was not the last line after all
	}

	at, body, ok := cutStamp(line)
	kind := kindOf(body)
	if !ok || kind == unknownLine {
		r.skipped++
		r.firstSkipped = cmp.Or(r.firstSkipped, r.number)
		return nil
	}

	if r.clock.goesBack(at) {
		r.backward++
		r.firstBackward = cmp.Or(r.firstBackward, r.number)
	}
	e := entry{kind: kind, time: r.clock.read(at), line: r.number}
	if err := e.parse(body); err != nil {
		r.fault = fmt.Errorf("line %d: %w", r.number, err)
		return nil
	}
	if kind != otherLine {
		r.log.entries = append(r.log.entries, e)
	}
	return nil
}

func (r *reader) finish() (*Log, error) {
	if !slices.ContainsFunc(r.log.entries, entry.hasPlayersPosition) {
		return nil, cmp.Or(r.fault, errEmpty)
	}
	if len(r.log.Recordings()) > maxRecordings {
		return nil, tooMany(maxRecordings, "recordings")
	}
	if r.fault != nil {
		r.log.Warnings = append(r.log.Warnings, fmt.Sprintf("the last line was skipped, as it may be cut short (%v)", r.fault))
	}
	if r.skipped > 0 {
		r.log.Warnings = append(r.log.Warnings, fmt.Sprintf(
			"lines that /recordcast does not write were skipped (%d, the first being line %d)", r.skipped, r.firstSkipped))
	}
	if r.backward > 0 {
		r.log.Warnings = append(r.log.Warnings, fmt.Sprintf(
			"lines that are dated before the one above them were taken to come at the same time (%d, the first being line %d)",
			r.backward, r.firstBackward))
	}
	if !slices.ContainsFunc(r.log.entries, func(e entry) bool { return e.kind == stateLine }) {
		r.log.Warnings = append(r.log.Warnings,
			"the log does not say which keys were down, which ACE writes only for PK and PK Lite players")
	}
	return &r.log, nil
}

// longestSilence is the most seconds between two lines of one recording.
const longestSilence = 600

// Recordings splits the log at its long silences, and returns the parts that have a position. There is at least one.
func (l *Log) Recordings() []task.Recording {
	var all []task.Recording
	start := 0
	for i, last := range l.entries {
		if i+1 < len(l.entries) && l.entries[i+1].time-last.time <= longestSilence {
			continue
		}
		part := l.entries[start : i+1]
		if slices.ContainsFunc(part, entry.hasPlayersPosition) {
			all = append(all, task.Recording{From: part[0].time, To: last.time, FirstLine: part[0].line})
		}
		start = i + 1
	}
	return all
}
