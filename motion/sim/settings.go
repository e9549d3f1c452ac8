package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// Setting names one of the figures and options of a run.
type Setting uint8

// The settings. The last four cannot change once a run has begun.
const (
	RunSkill  Setting = iota
	JumpSkill         // like RunSkill, a whole number
	RunRate           // overrides skill, burden and exhaustion; or "auto"
	Burden            // load over capacity
	Stamina           // spent by jumps; or "unlimited"
	RunByDefault
	EdgeSlide // holds the body back at ledges
	Lag       // milliseconds from the mover to the observer
	Stance
	Terrain
	Observer
	Relay
	settingCount
)

// settingInfo is a setting's range. A word stands for a value: the words count
// from 0 where there is no range, and one word beside a range is -1.
type settingInfo struct {
	name     string
	standard float32
	most     float32
	whole    bool
	words    []string
}

var (
	offOn        = []string{"off", "on"}
	settingTable = [settingCount]settingInfo{
		RunSkill:     {name: "run-skill", standard: 200, most: 100000, whole: true},
		JumpSkill:    {name: "jump-skill", standard: 200, most: 100000, whole: true},
		RunRate:      {name: "run-rate", standard: -1, most: 20, words: []string{"auto"}},
		Burden:       {name: "burden", most: 100},
		Stamina:      {name: "stamina", standard: -1, most: 100000, whole: true, words: []string{"unlimited"}},
		RunByDefault: {name: "run-by-default", standard: 1, words: offOn},
		EdgeSlide:    {name: "edge-slide", standard: 1, words: offOn},
		Lag:          {name: "lag", most: 10000, whole: true},
		Stance:       {name: "stance", words: []string{"NonCombat", "Magic"}},
		Terrain:      {name: "terrain", words: []string{"flat", "platforms"}},
		Observer:     {name: "observer", words: offOn},
		Relay:        {name: "relay", words: []string{"retail", "ace"}},
	}
)

// AllSettings lists the settings.
func AllSettings() []Setting { return upTo(settingCount) }

func (s Setting) info() *settingInfo {
	if s >= settingCount {
		return &settingInfo{name: "unknown"}
	}
	return &settingTable[s]
}

// String is the setting's name in a scenario.
func (s Setting) String() string { return s.info().name }

// Fixed reports whether the setting can only be given at the start.
func (s Setting) Fixed() bool { return s >= Stance }

// Numeric reports whether the setting takes a number.
func (s Setting) Numeric() bool { return s.info().most > 0 }

// Words lists the words that the setting takes.
func (s Setting) Words() []string { return slices.Clone(s.info().words) }

// To returns the change to a number.
func (s Setting) To(value float32) Change { return Change{s, value} }

// ToWord returns the change to one of the setting's Words. Any other word gives a change that is not valid.
func (s Setting) ToWord(word string) Change {
	switch i := slices.Index(s.info().words, word); {
	case i < 0:
		return Change{s, float32(math.NaN())}
	case s.Numeric():
		return Change{s, -1}
	default:
		return Change{s, float32(i)}
	}
}

// Change is a setting with a value. Make one with [Setting.To] or [Setting.ToWord].
type Change struct {
	setting Setting
	value   float32
}

// Setting is the setting that changes.
func (c Change) Setting() Setting { return c.setting }

// Value is the new value as a scenario writes it.
func (c Change) Value() string {
	if word, ok := c.word(); ok {
		return word
	}
	return decimal(c.value)
}

func (c Change) word() (string, bool) {
	for _, word := range c.setting.info().words {
		if c.setting.ToWord(word) == c {
			return word, true
		}
	}
	return "", false
}

// String is the name and the value.
func (c Change) String() string { return c.setting.String() + " " + c.Value() }

// Validate reports a value that the setting does not take.
func (c Change) Validate() error {
	info := c.setting.info()
	_, isWord := c.word()
	switch {
	case isWord:
		return nil
	case !c.setting.Numeric():
		return fmt.Errorf("%s must be one of %v", info.name, info.words)
	case !(c.value >= 0 && c.value <= info.most):
		return fmt.Errorf("%s must lie between 0 and %s", info.name, decimal(info.most))
	case info.whole && c.value != float32(int(c.value)):
		return fmt.Errorf("%s must be a whole number", info.name)
	}
	return nil
}

// Settings holds a value for every setting. The zero value has the defaults.
type Settings struct {
	values  [settingCount]float32
	changed uint16 // a bit for each setting that is not at its default
}

// With returns the settings after the changes. A change that is not valid is ignored.
func (s Settings) With(changes ...Change) Settings {
	for _, c := range changes {
		switch {
		case c.Validate() != nil:
		case c.value == c.setting.info().standard:
			s.values[c.setting], s.changed = 0, s.changed&^(1<<c.setting)
		default:
			s.values[c.setting], s.changed = c.value, s.changed|1<<c.setting
		}
	}
	return s
}

// Get returns a setting with its present value.
func (s Settings) Get(setting Setting) Change { return Change{setting, s.number(setting)} }

// Changes lists the settings that are not at their defaults.
func (s Settings) Changes() (changes []Change) {
	for setting := range settingCount {
		if s.changed&(1<<setting) != 0 {
			changes = append(changes, s.Get(setting))
		}
	}
	return changes
}

func (s Settings) number(setting Setting) float32 {
	if s.changed&(1<<setting) == 0 {
		return setting.info().standard
	}
	return s.values[setting]
}

// on reports whether a setting of two words has the second.
func (s Settings) on(setting Setting) bool { return s.number(setting) == 1 }

func (s Settings) stance() motion.Command {
	if s.on(Stance) {
		return motion.Magic
	}
	return motion.NonCombat
}
