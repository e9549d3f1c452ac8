package sim

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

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
	return decimal(c.value)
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
		return fmt.Errorf("%s must lie between 0 and %s", info.name, decimal(info.limit))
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
