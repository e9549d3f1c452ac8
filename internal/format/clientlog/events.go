package clientlog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/task"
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

var errTimelessEvent = task.Advice{
	Text: `the event has no time; write it like {"time": 0.5, "event": "down forward"}, or say which key holds the time`,
	Try:  withOwnClock,
}

// keepTimeless takes a record with no time. Only what says how the run starts may do without one.
func (l *Log) keepTimeless() error {
	r := &l.record
	if r.badTime != nil {
		return r.badTime
	}
	if len(r.readings) > 0 || r.poses[sim.Mover].HasAny() {
		return errNoTime
	}
	if r.event == "" {
		return fmt.Errorf("if the line is a header, start it with #; if it wraps the list of records, save that list by itself. "+
			"As a record, %w", errNoTime)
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
		if l.firstAct != nil && *l.firstAct < seconds {
			return fmt.Errorf("in the event: %v can only be set at the start; remove the time", event.Change.Setting())
		}
		l.setInitially(event.Change)
	default:
		l.events = append(l.events, timedEvent{seconds, event})
		if event.Verb != sim.Set && (l.firstAct == nil || seconds < *l.firstAct) {
			l.firstAct = new(seconds)
		}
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
		return sim.Event{}, false, task.Advise(task.Renaming("event", Unwanted),
			`in the event: %v (one reads like "down forward"); if these are the log's own events, leave that key out`, err)
	}
	if err := l.resolveTarget(&event); err != nil {
		return sim.Event{}, false, fmt.Errorf("in the event: %w", err)
	}
	return event, true, nil
}
