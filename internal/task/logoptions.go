package task

import (
	"fmt"
	"math"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// LogOptions say what a log's own words do not. The zero value suits most logs.
type LogOptions struct {
	Renames   []Rename
	TimeUnit  TimeUnit
	AngleUnit AngleUnit
}

// IsZero reports whether no option is given.
func (o LogOptions) IsZero() bool {
	return len(o.Renames) == 0 && o.TimeUnit == "" && o.AngleUnit == ""
}

// Rename gives a key of the log, and all that is under it, one of our names.
type Rename struct {
	Theirs, Ours string
}

// String is THEIRS=OURS.
func (r Rename) String() string { return r.Theirs + "=" + r.Ours }

// TimeUnit is what a log's times count. The empty one is seconds, unless the key's name or a Unix time's size says otherwise.
type TimeUnit string

// The units of time.
const (
	Seconds      TimeUnit = "s"
	Milliseconds TimeUnit = "ms"
	Microseconds TimeUnit = "us"
	Nanoseconds  TimeUnit = "ns"
	DotNetTicks  TimeUnit = "100ns"
	Ticks        TimeUnit = "tick"
)

// TimeUnits lists the units of time.
func TimeUnits() []TimeUnit {
	return []TimeUnit{Seconds, Milliseconds, Microseconds, Nanoseconds, DotNetTicks, Ticks}
}

// PerSecond is how many of the unit make a second.
func (u TimeUnit) PerSecond() float64 {
	switch u {
	case Milliseconds:
		return 1e3
	case Microseconds:
		return 1e6
	case DotNetTicks:
		return 1e7
	case Nanoseconds:
		return 1e9
	case Ticks:
		return float64(sim.Second)
	default:
		return 1
	}
}

// ParseTimeUnit reads a unit's symbol or name.
func ParseTimeUnit(word string) (TimeUnit, error) {
	switch strings.ToLower(word) {
	case "s", "sec", "seconds":
		return Seconds, nil
	case "ms", "milliseconds":
		return Milliseconds, nil
	case "us", "µs", "microseconds":
		return Microseconds, nil
	case "ns", "nanoseconds":
		return Nanoseconds, nil
	case "100ns":
		return DotNetTicks, nil
	case "tick", "ticks":
		return Ticks, nil
	default:
		return "", fmt.Errorf("a unit of time is s, ms, us, ns, 100ns or tick, not %s", text.Quote(word))
	}
}

// AngleUnit is what a log's headings and turn rates count. The empty one is Degrees.
type AngleUnit string

// The units of angle. Those that end in "ccw" go counter-clockwise, as a mathematical yaw does.
const (
	Degrees    AngleUnit = "deg"
	Radians    AngleUnit = "rad"
	DegreesCCW AngleUnit = "deg-ccw"
	RadiansCCW AngleUnit = "rad-ccw"
)

// AngleUnits lists the units of angle.
func AngleUnits() []AngleUnit { return []AngleUnit{Degrees, Radians, DegreesCCW, RadiansCCW} }

// InDegrees is the size of the unit, clockwise.
func (u AngleUnit) InDegrees() float64 {
	switch u {
	case Radians:
		return 180 / math.Pi
	case DegreesCCW:
		return -1
	case RadiansCCW:
		return -180 / math.Pi
	default:
		return 1
	}
}

// ParseAngleUnit reads a unit's symbol or name.
func ParseAngleUnit(word string) (AngleUnit, error) {
	short := strings.NewReplacer("degrees", "deg", "radians", "rad").Replace(strings.ToLower(word))
	for _, unit := range AngleUnits() {
		if string(unit) == short {
			return unit, nil
		}
	}
	return "", fmt.Errorf("a unit of angle is deg, rad, deg-ccw or rad-ccw, not %s", text.Quote(word))
}

// Advice is an error, a warning or a hint, with any options that may put it right.
// Its words suit both the page and the command, so they name no flag. The command adds those for Try.
type Advice struct {
	Text string
	Try  LogOptions
}

// Advise words some advice.
func Advise(try LogOptions, format string, args ...any) Advice {
	return Advice{Text: fmt.Sprintf(format, args...), Try: try}
}

func (a Advice) Error() string { return a.Text }

// MarshalText gives the words alone.
func (a Advice) MarshalText() ([]byte, error) { return []byte(a.Text), nil }

// UnmarshalText takes the words.
func (a *Advice) UnmarshalText(words []byte) error {
	a.Text = string(words)
	return nil
}

// Renaming returns the options that give one key one of our names.
func Renaming(theirs, ours string) LogOptions {
	return LogOptions{Renames: []Rename{{Theirs: theirs, Ours: ours}}}
}
