package sim

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
)

// Setting names one of the figures and options of a run.
type Setting uint8

// The settings. Those from Stance on cannot change once a run has begun; see [Setting.Fixed].
const (
	RunSkill     Setting = iota // a whole number
	JumpSkill                   // a whole number
	RunRate                     // overrides skill, burden and exhaustion; or "auto"
	Burden                      // load over capacity
	Stamina                     // spent by jumps; or "unlimited"
	RunByDefault                // runs while Shift is up
	EdgeSlide                   // holds the body back at ledges
	Lag                         // milliseconds from the mover to the observer, or to the server and back
	Stance                      // in which the run begins
	Terrain                     // "flat" or "platforms"
	Observer                    // a second client watches the mover
	Relay                       // whose server passes messages on: "retail" or "ace"
	CopyMethod                  // how the server's own copy follows the keys: "off", "whole-state" or "key-edge"

	// A new setting goes here, with a row in settingTable. Those above keep their numbers.
	settingCount
)

// settingInfo says what a setting takes: a number, one of some words, or either.
// Where it takes only words, a word's value is its index.
type settingInfo struct {
	name    string
	initial float32 // the default
	limit   float32 // the greatest number; 0 if it takes only words
	whole   bool    // the number has no fraction
	words   []string
	fixed   bool // it can be given only at the start
}

// noNumber is the value of the one word that a numeric setting may take in place of a number.
const noNumber = -1

var offOn = []string{"off", "on"}

// stanceNames are the human's. A stance's place in the list is released, so a new one goes last.
var stanceNames = []string{
	"NonCombat", "Magic", "HandCombat", "SwordCombat", "SwordShieldCombat", "TwoHandedSwordCombat", "DualWieldCombat",
	"BowCombat", "CrossbowCombat", "ThrownWeaponCombat", "AtlatlCombat", "ThrownShieldCombat",
}

var settingTable = [settingCount]settingInfo{
	RunSkill:     {name: "run-skill", initial: 200, limit: 100000, whole: true},
	JumpSkill:    {name: "jump-skill", initial: 200, limit: 100000, whole: true},
	RunRate:      {name: "run-rate", initial: noNumber, limit: 20, words: []string{"auto"}},
	Burden:       {name: "burden", limit: 100},
	Stamina:      {name: "stamina", initial: noNumber, limit: 100000, whole: true, words: []string{"unlimited"}},
	RunByDefault: {name: "run-by-default", initial: 1, words: offOn},
	EdgeSlide:    {name: "edge-slide", initial: 1, words: offOn},
	Lag:          {name: "lag", limit: 10000, whole: true},
	Stance:       {name: "stance", words: stanceNames, fixed: true},
	Terrain:      {name: "terrain", words: []string{"flat", "platforms"}, fixed: true},
	Observer:     {name: "observer", words: offOn, fixed: true},
	Relay:        {name: "relay", words: []string{"retail", "ace"}, fixed: true},
	CopyMethod:   {name: "server-copy", words: []string{"off", "whole-state", "key-edge"}, fixed: true},
}

var unknownSetting = settingInfo{name: "unknown", fixed: true}

// AllSettings lists the settings.
func AllSettings() []Setting {
	return allBelow(settingCount)
}

func settingNamed(name string) (Setting, bool) {
	for setting := range settingCount {
		if setting.String() == name {
			return setting, true
		}
	}
	return 0, false
}

func (s Setting) info() *settingInfo {
	if s >= settingCount {
		return &unknownSetting
	}
	return &settingTable[s]
}

// String is the setting's name in a scenario.
func (s Setting) String() string { return s.info().name }

// Fixed reports whether the setting can only be given at the start.
func (s Setting) Fixed() bool { return s.info().fixed }

// Numeric reports whether the setting takes a number.
func (s Setting) Numeric() bool { return s.info().limit > 0 }

// Words lists the words that the setting takes.
func (s Setting) Words() []string {
	return slices.Clone(s.info().words)
}

// Settings holds a value for every setting. The zero value has the defaults, and == compares by value.
// In JSON it is the list of its Changes, such as ["run-skill 300","observer on"].
type Settings struct {
	changed [settingCount]bool    // not at its default
	values  [settingCount]float32 // 0 unless changed
}

// With returns the settings after the changes. A change that is not valid is ignored.
func (s Settings) With(changes ...Change) Settings {
	for _, change := range changes {
		if change.Validate() != nil {
			continue
		}
		setting := change.setting
		if change.value == setting.info().initial {
			s.changed[setting] = false
			s.values[setting] = 0
		} else {
			s.changed[setting] = true
			s.values[setting] = change.value
		}
	}
	return s
}

// Get returns a setting with its present value.
func (s Settings) Get(setting Setting) Change {
	return setting.To(s.number(setting))
}

// Changes lists the settings that are not at their defaults.
func (s Settings) Changes() (changes []Change) {
	for setting := range settingCount {
		if s.changed[setting] {
			changes = append(changes, s.Get(setting))
		}
	}
	return changes
}

// MarshalJSON writes the list of Changes.
func (s Settings) MarshalJSON() ([]byte, error) {
	return json.Marshal(nonNil(s.Changes()))
}

// UnmarshalJSON reads what MarshalJSON writes. A setting that is not listed gets its default.
func (s *Settings) UnmarshalJSON(data []byte) error {
	var changes []Change
	if err := json.Unmarshal(data, &changes); err != nil {
		return err
	}
	*s = Settings{}.With(changes...)
	return nil
}

func (s Settings) number(setting Setting) float32 {
	if setting < settingCount && s.changed[setting] {
		return s.values[setting]
	}
	return setting.info().initial
}

// hasSecondWord reports whether a setting of two words, such as off and on, has the second.
func (s Settings) hasSecondWord(setting Setting) bool {
	return s.number(setting) == 1
}

// RunSkill is the character's Run skill.
func (s Settings) RunSkill() int { return int(s.number(RunSkill)) }

// JumpSkill is the character's Jump skill.
func (s Settings) JumpSkill() int { return int(s.number(JumpSkill)) }

// RunRateOverride is the run rate that replaces the one worked out from the skill, if there is one.
func (s Settings) RunRateOverride() (rate float32, ok bool) {
	rate = s.number(RunRate)
	if rate == noNumber {
		return 0, false
	}
	return rate, true
}

// Burden is the load divided by the capacity.
func (s Settings) Burden() float32 { return s.number(Burden) }

// Stamina is how much stamina is left, or Unlimited.
func (s Settings) Stamina() Reserve { return Reserve(s.number(Stamina)) }

// RunsByDefault reports whether the character runs while Shift is up.
func (s Settings) RunsByDefault() bool { return s.hasSecondWord(RunByDefault) }

// HasEdgeSlide reports whether the body is held back at ledges.
func (s Settings) HasEdgeSlide() bool { return s.hasSecondWord(EdgeSlide) }

// Lag is how long a message takes from the mover to the observer, or to the server and back.
func (s Settings) Lag() time.Duration {
	return time.Duration(s.number(Lag)) * time.Millisecond
}

// Stance is the stance in which the run begins.
func (s Settings) Stance() motion.Command {
	stance, _ := motion.ParseCommand(stanceNames[int(s.number(Stance))]) // each of them is a command's name
	return stance
}

// HasPlatforms reports whether blocks stand on the ground.
func (s Settings) HasPlatforms() bool { return s.hasSecondWord(Terrain) }

// HasObserver reports whether a second client watches the mover.
func (s Settings) HasObserver() bool { return s.hasSecondWord(Observer) }

// HasServerCopy reports whether the server simulates a copy of the mover.
func (s Settings) HasServerCopy() bool { return s.number(CopyMethod) != 0 }

// copiesKeyEdges reports whether that copy follows each axis that changes, not the whole state.
func (s Settings) copiesKeyEdges() bool { return s.Get(CopyMethod) == CopyMethod.ToWord("key-edge") }

// RelaysAsACE reports whether the server passes messages on as ACE does, not as retail's did.
func (s Settings) RelaysAsACE() bool { return s.hasSecondWord(Relay) }

// Change is a setting with a value. Make one with [Setting.To] or [Setting.ToWord].
// As text, and so in JSON, it is a name and a value, such as "run-skill 300".
type Change struct {
	setting Setting
	value   float32
}

// To returns the change to a number.
func (s Setting) To(value float32) Change {
	return Change{setting: s, value: value}
}

// ToWord returns the change to one of the setting's Words. Any other word gives a change that is not valid.
func (s Setting) ToWord(word string) Change {
	index := slices.Index(s.info().words, word)
	switch {
	case index < 0:
		return s.To(float32(math.NaN()))
	case s.Numeric():
		return s.To(noNumber)
	default:
		return s.To(float32(index))
	}
}

// Setting is the setting that changes.
func (c Change) Setting() Setting { return c.setting }

// Value is the new value as a scenario writes it.
func (c Change) Value() string {
	if word, ok := c.word(); ok {
		return word
	}
	return text.Decimal(c.value)
}

// word is the word that stands for the value, if one does.
func (c Change) word() (word string, ok bool) {
	for _, word := range c.setting.info().words {
		if c.setting.ToWord(word) == c {
			return word, true
		}
	}
	return "", false
}

// String is the name and the value.
func (c Change) String() string {
	return c.setting.String() + " " + c.Value()
}

// Validate reports a value that the setting does not take.
func (c Change) Validate() error {
	if _, isWord := c.word(); isWord {
		return nil
	}

	info := c.setting.info()
	if !c.setting.Numeric() {
		return fmt.Errorf("%s must be one of %v", info.name, info.words)
	}
	if !inRange(c.value, 0, info.limit) {
		return fmt.Errorf("%s must lie between 0 and %s", info.name, text.Decimal(info.limit))
	}
	if info.whole && c.value != float32(int(c.value)) {
		return fmt.Errorf("%s must be a whole number", info.name)
	}
	return nil
}

// MarshalText writes the change as String does. It fails for one that is not valid.
func (c Change) MarshalText() ([]byte, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return []byte(c.String()), nil
}

// UnmarshalText reads what MarshalText writes.
func (c *Change) UnmarshalText(text []byte) error {
	name, value, _ := strings.Cut(string(text), " ")
	setting, ok := settingNamed(name)
	if !ok {
		return fmt.Errorf("unknown setting %q", name)
	}

	change := setting.ToWord(value)
	number, err := strconv.ParseFloat(value, 32)
	if err == nil && number >= 0 && setting.Numeric() {
		change = setting.To(float32(number))
	}
	if err := change.Validate(); err != nil {
		return err
	}
	*c = change
	return nil
}
