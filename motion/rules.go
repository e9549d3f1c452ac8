package motion

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// Rules is a set of quirks. The zero value is retail.
type Rules uint64

// The named dialects.
const (
	Retail Rules = 0
	// ACE is the ACE server emulator's interpreter and run-rate formula.
	ACE Rules = 1<<(Run800Plateau+1) - 1
	// Acdream is the acdream client's port, with the three stand-ins that it keeps on purpose.
	Acdream Rules = 1<<VelocityFromState | 1<<TurnHalfPi | 1<<ChargeDoubleRate
)

var (
	dialectNames = []string{"retail", "ace", "acdream"}
	dialectRules = []Rules{Retail, ACE, Acdream}
)

// Has reports whether q is on.
func (r Rules) Has(q Quirk) bool { return r&(1<<q) != 0 }

// With returns the rules with q on.
func (r Rules) With(q Quirk) Rules { return r | 1<<q }

// Without returns the rules with q off.
func (r Rules) Without(q Quirk) Rules { return r &^ (1 << q) }

// Quirks lists the quirks that are on, in table order.
func (r Rules) Quirks() []Quirk {
	on := []Quirk{}
	for q := range quirkCount {
		if r.Has(q) {
			on = append(on, q)
		}
	}
	return on
}

// String writes the nearest dialect and the differences from it, as in "ace -params-dropped".
func (r Rules) String() string {
	nearest := 0
	for i, dialect := range dialectRules {
		if bits.OnesCount64(uint64(r^dialect)) < bits.OnesCount64(uint64(r^dialectRules[nearest])) {
			nearest = i
		}
	}
	var text strings.Builder
	text.WriteString(dialectNames[nearest])
	for _, q := range (r ^ dialectRules[nearest]).Quirks() {
		if r.Has(q) {
			text.WriteString(" +" + q.String())
		} else {
			text.WriteString(" -" + q.String())
		}
	}
	return text.String()
}

// MarshalText writes the rules as String does.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads the rules as ParseRules does.
func (r *Rules) UnmarshalText(source []byte) error {
	rules, err := ParseRules(string(source))
	if err != nil {
		return err
	}
	*r = rules
	return nil
}

// ParseRules reads a dialect followed by any of +quirk and -quirk. Without a
// dialect the base is retail, and a quirk without a sign is switched on.
func ParseRules(source string) (Rules, error) {
	words := strings.Fields(strings.NewReplacer("+", " +", ",", " ").Replace(strings.ToLower(source)))
	if len(words) == 0 {
		return Retail, errors.New("no rules given; write retail, ace or acdream, then any of +quirk and -quirk")
	}
	rules := Retail
	for i, word := range words {
		name := strings.TrimLeft(word, "+-")
		if name == "" && word == "+" {
			continue // "retail + quirk", as a diagnosis words it
		}
		if dialect, ok := dialectNamed(word); ok {
			if i > 0 {
				return Retail, fmt.Errorf("the dialect %q must come first, and only one is allowed", word)
			}
			rules = dialect
			continue
		}
		q, err := ParseQuirk(name)
		switch {
		case err != nil && i == 0 && name == word:
			return Retail, text.Unknown("rules", word, append(quirkNames(), dialectNames...))
		case err != nil:
			return Retail, err
		case word[0] == '-':
			rules = rules.Without(q)
		default:
			rules = rules.With(q)
		}
	}
	return rules, nil
}

func dialectNamed(name string) (Rules, bool) {
	for i, known := range dialectNames {
		if name == known {
			return dialectRules[i], true
		}
	}
	return Retail, false
}
