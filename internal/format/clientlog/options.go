package clientlog

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// Options say what a log's own words do not. The zero value suits most logs.
type Options struct {
	Renames   []Rename
	TimeUnit  TimeUnit
	AngleUnit AngleUnit
}

// Rename gives a key of the log, and all that is under it, one of our names.
type Rename struct {
	Theirs, Ours string
}

// Unwanted is the name that leaves a key out.
const Unwanted = "none"

// ParseRename reads THEIRS=OURS.
func ParseRename(source string) (Rename, error) {
	theirs, ours, _ := strings.Cut(source, "=")
	r := Rename{Theirs: strings.TrimSpace(theirs), Ours: strings.TrimSpace(ours)}
	if squash(r.Theirs) == "" || r.Ours == "" {
		return Rename{}, errors.New("write the log's key, an equals sign and our name, as in loc=position")
	}
	if r.Ours != Unwanted && !isKnownName(r.Ours) {
		return Rename{}, text.Unknown("field", r.Ours, Names())
	}
	return r, nil
}

// String writes what ParseRename reads.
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

func (u TimeUnit) perSecond() float64 {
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
