package clientlog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// timedEvent is an event at a time of the log's own clock.
type timedEvent struct {
	seconds float64
	sim.Event
}

// notInput are the words that follow a time in a scenario without being events. A log may have them, to no effect.
var notInput = []string{"expect", "mark", "end"}

var errTimelessEvent = errors.New(`the event has no time; write it like {"time": 0.5, "event": "down forward"}, ` +
	`or name the key that holds the time, as in --map clock=time`)

// keepTimeless takes a record with no time. Only what says how the run starts may do without one.
func (l *Log) keepTimeless() error {
	r := &l.record
	if len(r.readings) > 0 || r.poses[sim.Mover].HasAny() {
		return errNoTime
	}
	if r.event == "" {
		return fmt.Errorf("%w. If the line is a header, start it with #; if it wraps the list of records, save that list by itself", errNoTime)
	}
	event, isEvent, err := l.parseEvent(r.event)
	if err != nil {
		return err
	}
	if isEvent {
		isSetting := event.Verb == sim.Set
		isInitial := isSetting && !l.clock.hasBegun && !r.hasUnused
		if !isInitial && (!isSetting || !event.Change.Setting().Fixed()) {
			return errTimelessEvent
		}
		l.setInitially(event.Change)
	}
	l.hasInput = true
	return nil
}

func (l *Log) addEvent(seconds float64, source string) error {
	event, isEvent, err := l.parseEvent(source)
	if err != nil {
		return err
	}
	if len(l.events) >= scenario.MaxEvents {
		return fmt.Errorf("the trace has more than the limit of %d events", scenario.MaxEvents)
	}

	switch {
	case !isEvent:
	case event.Verb == sim.Set && event.Change.Setting().Fixed():
		if slices.ContainsFunc(l.events, func(e timedEvent) bool { return e.seconds < seconds && e.Verb != sim.Set }) {
			return fmt.Errorf("in the event: %v can only be set at the start; remove the time", event.Change.Setting())
		}
		l.setInitially(event.Change)
	default:
		l.events = append(l.events, timedEvent{seconds, event})
	}
	l.hasInput = true
	return nil
}

func (l *Log) setInitially(change sim.Change) {
	l.start.Settings = l.start.Settings.With(change)
	if !slices.Contains(l.declared, change.Setting()) {
		l.declared = append(l.declared, change.Setting())
	}
}

// parseEvent reads the words of an event line. It declares a target at once, and then there is no event.
func (l *Log) parseEvent(source string) (event sim.Event, isEvent bool, err error) {
	words := strings.Fields(strings.ToLower(source))
	if len(words) > 0 && slices.Contains(notInput, words[0]) {
		return sim.Event{}, false, nil
	}
	if declaresTarget(words) {
		return sim.Event{}, false, l.addTarget(source)
	}

	event, err = scenario.ParseEvent(source)
	if err != nil {
		return sim.Event{}, false, fmt.Errorf(`in the event: %w (one reads like "down forward"; `+
			`if the log's own events are meant, leave them out with --map event=none)`, err)
	}
	if err := l.resolveTarget(&event); err != nil {
		return sim.Event{}, false, fmt.Errorf("in the event: %w", err)
	}
	return event, true, nil
}
