package recordcast

import (
	"strconv"
	"strings"
	"time"
)

// halfDay is how long the log's clock takes to go round, in milliseconds. It shows no AM or PM.
const halfDay = 12 * 60 * 60 * 1000

// stamp is the time at the start of a line.
type stamp struct {
	day   int64 // counted from 1970
	clock int64 // milliseconds since noon or midnight
}

// cutStamp reads "[yyyy-MM-dd hh:mm:ss,fff]", and returns the rest of the line.
// The server's locale may put other signs between the numbers.
func cutStamp(line string) (at stamp, body string, ok bool) {
	const shape = "[yyyy-MM-dd hh:mm:ss,fff]"
	if len(line) < len(shape) || line[0] != '[' || line[len(shape)-1] != ']' {
		return stamp{}, "", false
	}

	ok = true
	number := func(letters string) int {
		start := strings.Index(shape, letters)
		n, err := strconv.ParseUint(line[start:start+len(letters)], 10, 16)
		ok = ok && err == nil
		return int(n)
	}
	date := time.Date(number("yyyy"), time.Month(number("MM")), number("dd"), 0, 0, 0, 0, time.UTC)
	seconds := number("hh")%12*3600 + number("mm")*60 + number("ss")
	at = stamp{day: date.UnixMilli() / (2 * halfDay), clock: int64(seconds*1000 + number("fff"))}
	return at, strings.TrimSpace(line[len(shape):]), ok
}

// clock turns stamps into a time that never runs backward.
type clock struct {
	last    stamp
	begun   bool
	elapsed int64 // milliseconds
}

// read returns the seconds since the first stamp.
func (c *clock) read(at stamp) float64 {
	if c.begun {
		c.elapsed += shortestStep(c.last, at)
	}
	c.last = at
	c.begun = true
	return float64(c.elapsed) / 1000
}

// goesBack reports whether a stamp is a little before the last, so that read will give it the same time.
func (c *clock) goesBack(at stamp) bool {
	return c.begun && at.clock < c.last.clock && shortestStep(c.last, at) == 0
}

// shortestStep is the least time that can lie between two stamps, in milliseconds.
func shortestStep(from, to stamp) int64 {
	const largestCorrection = 60_000 // a clock that goes back by less was set, and has not gone round
	step := to.clock - from.clock
	days := to.day - from.day
	switch {
	case days > 0: // from an afternoon to a morning
		return step + (2*days-1)*halfDay
	case days < 0: // logs were joined out of order, so only a long silence can be assumed
		return halfDay
	case step < -largestCorrection: // past noon
		return step + halfDay
	default:
		return max(step, 0)
	}
}
