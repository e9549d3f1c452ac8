package scenario

import (
	"errors"

	"github.com/acmotion/motionlab/motion/sim"
)

// ParseChange reads a setting and its value, such as "run-skill 300".
func ParseChange(source string) (sim.Change, error) {
	w := &words{text: oneLine(source), line: 1}
	change := readChange(w)
	return change, finishLine(w)
}

// ParseEvent reads an event without its time, such as "down forward". The event's tick is 0.
func ParseEvent(source string) (sim.Event, error) {
	w := &words{text: oneLine(source), line: 1}
	event := readEvent(w, 0)
	return event, finishLine(w)
}

// ParseTime reads a time as a scenario writes it, such as "1.5", "1.5 s" or "1500ms".
func ParseTime(source string) (sim.Tick, error) {
	w := &words{text: oneLine(source), line: 1}
	tick := readTime(w, w.need("the time"))
	return tick, finishLine(w)
}

// finishLine returns the line's fault without its place, which means nothing outside a scenario.
func finishLine(w *words) error {
	w.needEnd()
	if w.err != nil {
		return errors.New(w.err.Cause)
	}
	return nil
}
