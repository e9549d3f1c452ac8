package clientlog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

const notAnObject = "a trace has one JSON object on each line, and this is not one"

// notInput are the words that follow a time in a scenario without being events. A log may have them, to no effect.
var notInput = []string{"expect", "mark", "end"}

// isPadding picks out blank lines, comments, Markdown fences, and the brackets of an array around the lines.
func isPadding(line []byte) bool {
	if len(line) == 0 || string(line) == "[" || string(line) == "]" {
		return true
	}
	for _, prefix := range []string{"#", "//", "```"} {
		if bytes.HasPrefix(line, []byte(prefix)) {
			return true
		}
	}
	return false
}

// addObject reads a line that should hold readings, an event, or both.
func (l *Log) addObject(line []byte) error {
	var object map[string]any
	if err := json.Unmarshal(line, &object); err != nil {
		return fmt.Errorf("%s: %w", notAnObject, jsonl.Explain(line, err))
	}
	if object == nil {
		return fmt.Errorf("%s: null", notAnObject)
	}
	tick, err := tickOf(object)
	if err != nil {
		return err
	}

	sample := Sample{Tick: tick, Line: l.lines}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if key == "tick" || key == "time" || key == "event" {
			continue
		}
		if err := l.flatten(&sample, key, object[key]); err != nil {
			return err
		}
	}
	if event, ok := object["event"]; ok {
		if err := l.addEvent(tick, fmt.Sprint(event)); err != nil {
			return err
		}
		l.HasInput = true
	}

	if len(sample.Readings) > 0 {
		sample.Readings = slices.Clone(sample.Readings) // frees the spare capacity
		l.Samples = append(l.Samples, sample)
	}
	if tick < l.End {
		l.unsorted = true
	}
	l.End = max(l.End, tick)
	return nil
}

// tickOf reads a line's "tick", or else its "time". A line with an event and neither is at the start.
func tickOf(object map[string]any) (sim.Tick, error) {
	_, hasEvent := object["event"]
	switch {
	case object["tick"] != nil:
		return readTime(object["tick"], float64(sim.Second))
	case object["time"] != nil:
		return readTime(object["time"], 1)
	case hasEvent:
		return 0, nil
	default:
		return 0, errors.New(`it has neither "tick" nor "time"`)
	}
}

// readTime reads a JSON number, or a string that holds one.
func readTime(value any, unitsPerSecond float64) (sim.Tick, error) {
	units, err := text.Number(fmt.Sprint(value))
	if err != nil {
		return 0, err
	}
	seconds := units / unitsPerSecond
	if seconds < 0 || seconds > scenario.MaxTick.Seconds() {
		return 0, fmt.Errorf("%v s is outside the limit of 0 to 4 hours; count from the start of the run", seconds)
	}
	return sim.TickAt(seconds), nil
}

func (l *Log) addEvent(tick sim.Tick, source string) error {
	words := strings.Fields(strings.ToLower(source))
	if len(words) > 0 && slices.Contains(notInput, words[0]) {
		return nil
	}
	if declaresTarget(words) {
		return l.addTarget(source)
	}
	event, err := scenario.ParseEvent(source)
	if err != nil {
		return fmt.Errorf("in the event: %w", err)
	}
	if err := l.resolveTarget(&event); err != nil {
		return fmt.Errorf("in the event: %w", err)
	}
	event.Tick = tick

	fixed := event.Verb == sim.Set && event.Change.Setting().Fixed()
	if fixed && tick > 0 {
		return fmt.Errorf("in the event: %v can only be set at the start; remove the time", event.Change.Setting())
	}
	if len(l.Script.Events) >= scenario.MaxEvents {
		return fmt.Errorf("the trace has more than the limit of %d events", scenario.MaxEvents)
	}

	// What is set before anything has happened is how the character starts.
	initial := event.Verb == sim.Set && tick == 0 && len(l.Script.Events) == 0
	if fixed || initial {
		l.Script.Settings = l.Script.Settings.With(event.Change)
	} else {
		l.Script.Events = append(l.Script.Events, event)
	}
	return nil
}
