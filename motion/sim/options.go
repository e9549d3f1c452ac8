package sim

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
)

// Preset is a set of options that a server sends for one purpose. What it stands for depends on the setting Relay.
type Preset uint8

// The presets.
const (
	NoPreset     Preset = iota
	UsePreset           // walking up to something, to use it
	ChargePreset        // running in, to attack
	presetCount
)

var presetNames = [presetCount]string{UsePreset: "use", ChargePreset: "charge"}

// AllPresets lists the presets that have a name.
func AllPresets() []Preset { return allBelow(presetCount)[1:] }

// String is the preset's name in a scenario.
func (p Preset) String() string { return nameOf(presetNames[:], p) }

// Option is one of the figures of an order.
type Option uint8

// The options, with retail's names.
const (
	DistanceOption  Option = iota // distance_to_object, in metres
	MinOption                     // min_distance, in metres
	FailOption                    // fail_distance, in metres
	SpeedOption                   // speed
	ThresholdOption               // walk_run_threshold, in metres
	HeadingOption                 // desired_heading, in degrees
	optionCount
)

var optionNames = [optionCount]string{"distance", "min", "fail", "speed", "threshold", "heading"}

// AllOptions lists the options.
func AllOptions() []Option { return allBelow(optionCount) }

// String is the option's name in a scenario.
func (o Option) String() string { return nameOf(optionNames[:], o) }

// Options is what a scenario says of an order. Whatever it leaves out comes from the preset, or is retail's default.
type Options struct {
	Preset   Preset               `json:",omitempty"`
	Figures  [optionCount]float32 `json:",omitzero"` // by Option; 0 unless given
	Given    [optionCount]bool    `json:",omitzero"`
	Flags    motion.Flags         `json:",omitempty"` // in place of the preset's, if HasFlags
	HasFlags bool                 `json:",omitempty"`
	On, Off  motion.Flags         `json:",omitempty"` // switched after that
}

// With returns the options with one figure given.
func (o Options) With(option Option, figure float32) Options {
	o.Figures[option] = figure
	o.Given[option] = true
	return o
}

// WithFlags returns the options with all the flags given.
func (o Options) WithFlags(flags motion.Flags) Options {
	o.Flags = flags
	o.HasFlags = true
	return o
}

// Switched returns the options with a flag switched on or off.
func (o Options) Switched(flag motion.Flags, on bool) Options {
	o.On &^= flag
	o.Off &^= flag
	if on {
		o.On |= flag
	} else {
		o.Off |= flag
	}
	return o
}

// flagNames are retail's, with hyphens, in the order of their bits.
var flagNames = []string{
	"can-walk", "can-run", "can-sidestep", "can-walk-backwards", "can-charge", "fail-walk", "use-final-heading",
	"sticky", "move-away", "move-towards", "use-spheres", "set-hold-key", "autonomous", "modify-raw-state",
	"modify-interpreted-state", "cancel-moveto", "stop-completely", "disable-jump-during-link",
}

// FlagNames lists the names by which an order's flags are switched. The first is the lowest bit's.
func FlagNames() []string { return append([]string{}, flagNames...) }

func (o Options) validate() error {
	if o.Preset >= presetCount || (o.On|o.Off)>>len(flagNames) != 0 {
		return fmt.Errorf("no such options: preset %d, flags 0x%X", o.Preset, uint32(o.On|o.Off))
	}
	for option, figure := range o.Figures {
		low, high := Option(option).limits()
		if !inRange(figure, low, high) {
			return fmt.Errorf("%v must lie between %s and %s", Option(option), text.Decimal(low), text.Decimal(high))
		}
	}
	return nil
}

func (o Option) limits() (low, high float32) {
	switch o {
	case SpeedOption:
		return -maxSpeed, maxSpeed
	case HeadingOption:
		return -maxHeading, maxHeading
	default:
		return -maxDistance, maxDistance
	}
}

// String is the options as a scenario writes them.
func (o Options) String() string {
	var words []string
	if o.Preset != NoPreset {
		words = append(words, o.Preset.String())
	}
	if o.HasFlags {
		words = append(words, fmt.Sprintf("flags 0x%X", uint32(o.Flags)))
	}
	for bit, name := range flagNames {
		if o.On.Has(1 << bit) {
			words = append(words, "+"+name)
		} else if o.Off.Has(1 << bit) {
			words = append(words, "-"+name)
		}
	}
	for option, figure := range o.Figures {
		if o.Given[option] {
			words = append(words, Option(option).String(), text.Decimal(figure))
		}
	}
	return strings.Join(words, " ")
}
