package clientlog

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/text"
)

const secondsInADay = 24 * 60 * 60

// stamp is a line's time or tick.
type stamp struct {
	isSet     bool
	seconds   float64
	key       *key
	timeOfDay bool // it starts again at midnight
	isBare    bool // it is a number, and nothing says of what unit
}

// read takes a number or a clock's time. Of several on a line, the first counts.
func (s *stamp) read(k *key, value cell, unit task.TimeUnit) error {
	if value.isNull() || s.isSet {
		return nil
	}
	next := stamp{isSet: true, key: k}
	if err := next.parse(value, unit); err != nil {
		return err
	}
	*s = next
	return nil
}

func (s *stamp) parse(value cell, unit task.TimeUnit) error {
	word := ""
	if !value.isNumber {
		word = value.String()
	}
	if strings.Contains(word, ":") {
		return s.readClock(word)
	}
	count, err := value.real()
	if err != nil || math.IsNaN(count) {
		return fmt.Errorf("%s is not a time; %s", text.Quote(value.String()), timeExamples)
	}
	if unit == "" {
		unit = s.key.unit
	}
	if unit == "" {
		unit = unitOfUnixTime(count)
		s.isBare = unit == task.Seconds
	}
	s.seconds = count / unit.PerSecond()
	return nil
}

const timeExamples = `write seconds like 1.5, or a clock's time like "12:00:01.5" or "2026-01-01T12:00:01.5Z"`

// unitOfUnixTime goes by the size that a date of this century has in each unit.
func unitOfUnixTime(count float64) task.TimeUnit {
	switch {
	case count > 1e18:
		return task.Nanoseconds
	case count > 1e17:
		return task.DotNetTicks // .NET counts from the year 1
	case count > 1e14:
		return task.Microseconds
	case count > 1e11:
		return task.Milliseconds
	default:
		return task.Seconds
	}
}

func (s *stamp) readClock(word string) error {
	spelled := strings.Replace(word, " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05 Z07:00", "2006/01/02T15:04:05", "15:04:05"} {
		moment, err := time.Parse(layout, spelled)
		if err != nil {
			continue
		}
		s.timeOfDay = layout == "15:04:05"
		s.seconds = float64(moment.Unix())
		if s.timeOfDay {
			s.seconds = float64(moment.Hour()*3600 + moment.Minute()*60 + moment.Second())
		}
		s.seconds += float64(moment.Nanosecond()) / 1e9
		return nil
	}
	return fmt.Errorf("%s is not a time; %s", text.Quote(word), timeExamples)
}

// clock follows a log's time from line to line.
type clock struct {
	hasBegun         bool
	earliest, latest float64 // seconds
	last             float64 // on the line before
	lastPlaced       float64 // on the last line with a position
	hasPlaced        bool
	hasFraction      bool // some time is not a whole number of seconds
	hasBareTime      bool // some time was taken to be seconds
	hasTick          bool

	key     *key // of the first time
	keyLine int

	// Where lines have both a tick and a time, the two should keep in step.
	hasLead    bool
	lead       float64 // of the time over the tick, on the first such line
	partedLine int     // the first on which they have not
}

// secondsOf returns the time of a record that has one, on the log's own clock.
func (c *clock) secondsOf(r *record) (float64, error) {
	seconds := r.time.seconds
	switch {
	case r.tick.isSet:
		seconds = r.tick.seconds
	case c.key != nil && r.time.key.timeName != c.key.timeName:
		return 0, c.twoNames(r)
	case r.time.timeOfDay && c.hasBegun:
		seconds += math.Round((c.last-seconds)/secondsInADay) * secondsInADay
	}
	return seconds, nil
}

// checkSpan refuses a time that would make the log longer than a run can be.
func (c *clock) checkSpan(seconds float64) error {
	span := max(c.latest, seconds) - min(c.earliest, seconds)
	if !c.hasBegun || span <= scenario.MaxTick.Seconds() {
		return nil
	}
	return task.Advise(inMilliseconds, "its time is %.10g s from another line's, past the limit of 4 hours; "+
		"all lines need one clock, and if that does not count seconds, give its unit", math.Round(span))
}

// twoNames refuses to take two keys for one clock, since one may count from the start and the other from anywhere.
func (c *clock) twoNames(r *record) error {
	other := c.key.path
	if c.key.timeName == "time" {
		other = r.time.key.path
	}
	return task.Advise(task.Renaming(other, "time"), "it has its time under %s, but line %d has no such time, only %s; "+
		"use one name on every line, or if the two are one clock, have %s read as the time",
		text.Quote(r.time.key.path), c.keyLine, text.Quote(c.key.path), text.Quote(other))
}

// keep notes the time of a record that is kept.
func (c *clock) keep(r *record, seconds float64) {
	if !c.hasBegun {
		c.hasBegun = true
		c.earliest = seconds
		c.latest = seconds
	}
	c.earliest = min(c.earliest, seconds)
	c.latest = max(c.latest, seconds)
	c.last = seconds
	c.hasFraction = c.hasFraction || seconds != math.Trunc(seconds)

	c.hasBareTime = c.hasBareTime || r.time.isBare
	c.hasTick = c.hasTick || r.tick.isSet

	if c.key == nil && !r.tick.isSet {
		c.key = r.time.key
		c.keyLine = r.line
	}
	if r.tick.isSet && r.time.isSet {
		c.compareClocks(r)
	}
}

// restartsAt takes the time of a position, and reports whether it lies well before the last one's.
// Other lines may be listed apart from the positions, so their order says nothing.
func (c *clock) restartsAt(seconds float64) bool {
	const mostJitter = 1 // seconds
	restarts := c.hasPlaced && seconds < c.lastPlaced-mostJitter
	c.hasPlaced = true
	c.lastPlaced = seconds
	return restarts
}

func (c *clock) compareClocks(r *record) {
	const mostApart = 0.25 // seconds
	lead := r.time.seconds - r.tick.seconds
	if !c.hasLead {
		c.hasLead = true
		c.lead = lead
	}
	if c.partedLine == 0 && math.Abs(lead-c.lead) > mostApart {
		c.partedLine = r.line
	}
}

// hint says how the clock may have been misread, if there is a likely way.
func (c *clock) hint(samples int) task.Advice {
	const manySamples = 10
	switch {
	case c.partedLine > 0:
		return task.Advise(withoutTicks, "Its ticks, read as 1/30 s, drift from its times; to go by the times, leave the ticks out.")
	case c.hasTick && !c.hasLead:
		return task.Advice{Text: "A tick was read as 1/30 s; if yours has another length, log the time in seconds instead."}
	case c.hasTick, c.hasFraction, samples <= manySamples:
		return task.Advice{}
	case c.hasBareTime:
		return task.Advise(inMilliseconds, "Every time is a whole number, and was read as seconds; if they are milliseconds, set the time unit to ms.")
	default:
		return task.Advice{Text: "Every time is a whole second; if the clock was rounded, log its fractions too."}
	}
}

// The options that advice about the clock suggests.
var (
	inMilliseconds = task.LogOptions{TimeUnit: task.Milliseconds}
	withoutTicks   = task.Renaming("tick", Unwanted)
	withOwnClock   = task.Renaming("clock", "time")
)

var errNoTime = task.Advice{
	Text: `it has neither "tick" nor "time"; write a line like ` + exampleLine + `, or say which key holds the time`,
	Try:  withOwnClock,
}
