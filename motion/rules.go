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

// The named dialects. A test holds them to the quirk table.
const (
	Retail Rules = 0
	// ACE is the ACE server emulator's interpreter, run-rate formula and move-to.
	ACE Rules = 1<<FallingBlocksJump |
		1<<HeadPeekNeedsTwo |
		1<<ChargeAllowsSleeping |
		1<<ChargeBlocksFalling |
		1<<HoldKeyRunIgnored |
		1<<CreatureDrivesRaw |
		1<<ExhaustionBlocksJump |
		1<<ExhaustionNoWeenieRaw |
		1<<DefaultStateClearsQueue |
		1<<ParamsDropped |
		1<<ActionReplayGate |
		1<<ActionStampMask |
		1<<NoWeenieSpeedCap |
		1<<NoWeenieAirJump |
		1<<NoPhysicsJumpCode |
		1<<DefaultCanCharge |
		1<<Run800Plateau |
		1<<ChargeFlagIgnored |
		1<<AuxTurnSnaps |
		1<<OvershootArrives |
		1<<StaleFinalHeading |
		1<<StaleUseSpheres |
		1<<TurnToHeadingDeferred |
		1<<StackedGapIgnored
	// Acdream is the acdream client's port, with the three stand-ins that it keeps on purpose.
	Acdream Rules = 1<<VelocityFromState | 1<<TurnHalfPi | 1<<ChargeDoubleRate
)

var dialects = []struct {
	name  string
	rules Rules
}{
	{"retail", Retail},
	{"ace", ACE},
	{"acdream", Acdream},
}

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
	nearest := dialects[0]
	for _, d := range dialects {
		if r.countDifferences(d.rules) < r.countDifferences(nearest.rules) {
			nearest = d
		}
	}

	words := []string{nearest.name}
	differences := r ^ nearest.rules
	for _, q := range differences.Quirks() {
		if r.Has(q) {
			words = append(words, "+"+q.String())
		} else {
			words = append(words, "-"+q.String())
		}
	}
	return strings.Join(words, " ")
}

func (r Rules) countDifferences(other Rules) int {
	return bits.OnesCount64(uint64(r ^ other))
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
	// A plus sign or a comma ends a word, as a space does. A minus sign cannot, since names have hyphens.
	spaced := strings.NewReplacer("+", " +", ",", " ").Replace(source)
	words := strings.Fields(strings.ToLower(spaced))
	if len(words) == 0 {
		return Retail, errors.New("no rules given; write retail, ace or acdream, then any of +quirk and -quirk")
	}

	rules := Retail
	for i, word := range words {
		if word == "+" {
			continue // "retail + quirk", as a diagnosis words it
		}
		if dialect, ok := dialectNamed(word); ok {
			if i > 0 {
				return Retail, fmt.Errorf("the dialect %q must come first, and only one is allowed", word)
			}
			rules = dialect
			continue
		}

		name := strings.TrimLeft(word, "+-")
		q, err := ParseQuirk(name)
		switch {
		case err != nil && i == 0 && name == word: // a first word without a sign may have been meant as a dialect
			return Retail, text.Unknown("rules", word, append(quirkNames(), dialectNames()...))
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
	for _, d := range dialects {
		if d.name == name {
			return d.rules, true
		}
	}
	return Retail, false
}

func dialectNames() []string {
	var names []string
	for _, d := range dialects {
		names = append(names, d.name)
	}
	return names
}
