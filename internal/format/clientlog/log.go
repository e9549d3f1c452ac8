// Package clientlog reads the log that another client keeps of its own movement.
package clientlog

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// The limits of a trace.
const (
	MaxBytes     = 256 << 20
	MaxLineBytes = 1 << 20
	maxListItems = 16   // of each list; its length always counts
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
func (r Reading) Value() field.Value { return field.Value{Kind: r.Field.Kind, Number: r.Number} }

// Sample is one line's readings.
type Sample struct {
	Tick     sim.Tick
	Line     int
	Readings []Reading
}

// Log is a log that has been read so far. The zero value is an empty one.
type Log struct {
	Samples  []Sample   // in order of tick, once sorted
	Script   sim.Script // from its event lines
	HasInput bool       // there was at least one of those
	End      sim.Tick
	Unknown  []string // paths in it that no frame has

	lines    int
	stray    text.StrayBytes
	unsorted bool
	fields   map[string]*field.Field // nil for a path that is not compared
}

// Read reads a whole trace as a stream.
func Read(r io.Reader) (*Log, error) {
	t, size := new(Log), 0
	lines := bufio.NewScanner(text.NewReader(r))
	lines.Buffer(nil, MaxLineBytes)
	for lines.Scan() {
		if size += len(lines.Bytes()) + 1; size > MaxBytes+1 {
			return nil, ErrTooLarge
		}
		if err := t.Add(lines.Bytes()); err != nil {
			return nil, cmp.Or(lines.Err(), err) // a failed read leaves half a line
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than the limit of %d MB; a trace has one JSON object on each line", t.lines+1, MaxLineBytes>>20)
	}
	t.Sort()
	return t, lines.Err()
}

// Warnings names the lines that had bytes that are not UTF-8.
func (t *Log) Warnings() []string {
	return t.stray.Warnings()
}

// Sort puts the samples and events in order of tick.
func (t *Log) Sort() {
	if t.unsorted {
		// Copies, since a check that is under way may be reading the old lists.
		t.Samples = slices.SortedStableFunc(slices.Values(t.Samples), func(a, b Sample) int { return cmp.Compare(a.Tick, b.Tick) })
		t.Script.Events = slices.SortedStableFunc(slices.Values(t.Script.Events), func(a, b sim.Event) int { return cmp.Compare(a.Tick, b.Tick) })
		t.unsorted = false
	}
}

// Add reads one line. A bad line adds nothing.
func (t *Log) Add(line []byte) error {
	t.lines++
	t.stray.Check(t.lines, line)
	if err := t.add(bytes.TrimSuffix(bytes.TrimSpace(line), []byte(","))); err != nil {
		return fmt.Errorf("line %d: %w", t.lines, err)
	}
	return nil
}

func (t *Log) add(line []byte) error {
	if isPadding(line) {
		return nil
	}
	var object map[string]any
	if err := json.Unmarshal(line, &object); err != nil || object == nil {
		return fmt.Errorf("a trace has one JSON object on each line, and this is not one: %w", cmp.Or(err, errors.New("null")))
	}
	event, hasEvent := object["event"]
	tick, err := tickOf(object, hasEvent)
	if err != nil {
		return err
	}
	sample := Sample{Tick: tick, Line: t.lines}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if key != "tick" && key != "time" && key != "event" {
			if err := t.flatten(&sample, key, object[key]); err != nil {
				return err
			}
		}
	}
	if hasEvent {
		if err := t.addEvent(tick, fmt.Sprint(event)); err != nil {
			return err
		}
	}
	if len(sample.Readings) > 0 {
		sample.Readings = slices.Clone(sample.Readings) // without the spare room
		t.Samples = append(t.Samples, sample)
	}
	t.unsorted, t.End = t.unsorted || tick < t.End, max(t.End, tick)
	return nil
}

// isPadding picks out blank lines, comments, Markdown fences, and the brackets of an array around the lines.
func isPadding(line []byte) bool {
	starts := func(prefix string) bool { return bytes.HasPrefix(line, []byte(prefix)) }
	return len(line) == 0 || starts("#") || starts("//") || starts("```") || string(line) == "[" || string(line) == "]"
}

func tickOf(object map[string]any, optional bool) (sim.Tick, error) {
	value, perSecond := object["tick"], float64(sim.Second)
	if value == nil {
		value, perSecond = object["time"], 1
	}
	if value == nil && optional {
		return 0, nil
	} else if value == nil {
		return 0, errors.New(`it has neither "tick" nor "time"`)
	}
	x, err := text.Number(fmt.Sprint(value))
	if seconds := x / perSecond; err == nil && (seconds < 0 || seconds > scenario.MaxTick.Seconds()) {
		err = fmt.Errorf("%v s is outside the limit of 0 to 4 hours; count from the start of the run", seconds)
	}
	return sim.TickAt(x / perSecond), err
}

func (t *Log) addEvent(tick sim.Tick, text string) error {
	s, err := scenario.Parse(fmt.Sprintf("%.3f %s", tick.Seconds(), strings.ReplaceAll(text, "\n", " ")))
	if fault := new(scenario.Error); errors.As(err, &fault) {
		return fmt.Errorf("in the event: %s", fault.Cause)
	} else if err != nil {
		return err
	}
	if len(t.Script.Events) >= scenario.MaxEvents {
		return fmt.Errorf("the trace has more than the limit of %d events", scenario.MaxEvents)
	}
	t.HasInput, t.Script.Settings = true, t.Script.Settings.With(s.Settings.Changes()...)
	for _, e := range s.Events {
		if e.Verb == sim.Set && tick == 0 && len(t.Script.Events) == 0 {
			t.Script.Settings = t.Script.Settings.With(e.Change)
		} else {
			t.Script.Events = append(t.Script.Events, e)
		}
	}
	return nil
}
