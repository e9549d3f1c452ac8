package field

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// Kind is the type of a value.
type Kind uint8

// The kinds. All but Text keep their value as a number.
const (
	Absent Kind = iota // past the end of a list, or in something that is not there
	Real
	Integer
	Bool
	Command
	HoldKey
	Code
	Stamina // a whole number, or unlimited
	Text
	OrderNode // a heading to turn to, or "move"
)

var namedKinds = map[reflect.Type]Kind{
	reflect.TypeFor[motion.Command](): Command,
	reflect.TypeFor[motion.HoldKey](): HoldKey,
	reflect.TypeFor[motion.Code]():    Code,
	reflect.TypeFor[sim.Reserve]():    Stamina,
	reflect.TypeFor[sim.Hex]():        Text,
	reflect.TypeFor[sim.OrderNode]():  OrderNode,
}

// kindOf is Absent for a type that has parts.
func kindOf(t reflect.Type) Kind {
	if t == reflect.TypeFor[*motion.Code]() {
		return Code
	}
	if kind, ok := namedKinds[t]; ok {
		return kind
	}
	switch t.Kind() {
	case reflect.Float32, reflect.Float64:
		return Real
	case reflect.Int, reflect.Uint32:
		return Integer
	case reflect.Bool:
		return Bool
	case reflect.String:
		return Text
	default:
		return Absent
	}
}

// Value is what a field holds in one frame.
type Value struct {
	Kind   Kind
	Number float64
	Text   string
}

func valueOf(kind Kind, v reflect.Value) Value {
	value := Value{Kind: kind}
	switch {
	case v.CanFloat():
		value.Number = v.Float()
	case v.CanInt():
		value.Number = float64(v.Int())
	case v.CanUint():
		value.Number = float64(v.Uint())
	case v.Kind() == reflect.String:
		value.Text = v.String()
	case kind == Text: // a message's bytes
		value.Text = hex.EncodeToString(v.Bytes())
	default:
		value.Number = oneIf(v.Bool())
	}
	return value
}

// Numeric reports whether the value is a quantity, for which a tolerance makes sense.
func (v Value) Numeric() bool {
	switch v.Kind {
	case Stamina:
		return v.Number >= 0
	case OrderNode:
		return sim.OrderNode(v.Number) != sim.MoveNode
	default:
		return v.Kind == Real || v.Kind == Integer
	}
}

// String writes the value in full.
func (v Value) String() string {
	switch v.Kind {
	case Absent:
		return "absent"
	case Real:
		return strconv.FormatFloat(v.Number+0, 'f', -1, 32) // adding 0 turns -0 into 0
	case Bool:
		return strconv.FormatBool(v.Number != 0)
	case Command:
		return motion.Command(v.Number).String()
	case HoldKey:
		return motion.HoldKey(v.Number).String()
	case Code:
		return motion.Code(v.Number).String()
	case Text:
		return v.Text
	case OrderNode:
		return sim.OrderNode(v.Number).String()
	default:
		if !v.Numeric() {
			return "unlimited"
		}
		return strconv.FormatFloat(v.Number, 'f', 0, 64)
	}
}

// Decimals is how many decimals a number is rounded to for people, unless it takes more to make a point.
const Decimals = 3

// Rounded writes the value for people: a real number has at most so many decimals, and no zeros at its end.
func (v Value) Rounded(decimals int) string {
	if v.Kind != Real {
		return v.String()
	}
	digits := strconv.FormatFloat(v.Number, 'f', decimals, 64)
	if strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	if digits == "-0" {
		return "0"
	}
	if full := v.String(); len(full) < len(digits) {
		return full // any further digits are only those of the binary fraction
	}
	return digits
}

// Contrast rounds two values for people, to as many decimals as it takes to tell them apart.
func Contrast(a, b Value) (textA, textB string) {
	const mostDecimals = 9
	for decimals := Decimals; decimals <= mostDecimals; decimals++ {
		textA, textB = a.Rounded(decimals), b.Rounded(decimals)
		if textA != textB || a.String() == b.String() {
			return textA, textB
		}
	}
	return a.String(), b.String()
}

// MarshalJSON writes the value as a frame does.
func (v Value) MarshalJSON() ([]byte, error) {
	switch {
	case v.Numeric() || v.Kind == Bool:
		return []byte(v.String()), nil
	case v.Kind == Absent || v.Kind == Stamina:
		return []byte("null"), nil
	}
	return json.Marshal(v.String())
}

// Read parses a value that a person or another program wrote for this field.
func (f *Field) Read(word string) (Value, error) {
	if f.optional && strings.EqualFold(word, Value{}.String()) {
		return Value{}, nil
	}
	if f.Kind == Text {
		return Value{Kind: Text, Text: word}, nil
	}
	number, err := f.readNumber(word)
	return Value{Kind: f.Kind, Number: number}, err
}

// readNumber returns the number that a word stands for in this field.
func (f *Field) readNumber(word string) (float64, error) {
	lower := strings.ToLower(word)
	switch f.Kind {
	case Bool:
		on, known := text.Bool(lower)
		if !known {
			return 0, fmt.Errorf("%s is true or false, not %s", f.Path, text.Quote(word))
		}
		return oneIf(on), nil
	case Command:
		if id, err := strconv.ParseUint(word, 10, 32); err == nil {
			return float64(id), nil
		}
		cmd, err := motion.ParseCommand(word)
		return float64(cmd), err
	case HoldKey:
		var key motion.HoldKey
		err := key.UnmarshalText([]byte(word))
		return float64(key), err
	case Code:
		if lower == "ok" {
			return float64(motion.OK), nil
		}
		var code motion.Code
		err := code.UnmarshalText([]byte(lower))
		return float64(code), err
	case OrderNode:
		if lower == sim.MoveNode.String() {
			return float64(sim.MoveNode), nil
		}
		return text.Number(word)
	case Stamina:
		if lower == "unlimited" || lower == "null" {
			return float64(sim.Unlimited), nil
		}
		return text.Number(word)
	default:
		return text.Number(word)
	}
}

func oneIf(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

// Gap is how far apart two values of this field are: infinite if they are not
// quantities and differ, and for a heading the shorter way round.
func (f *Field) Gap(a, b Value) float64 {
	switch {
	case a.Numeric() && b.Numeric() && (f.Root() == "heading" || f.Kind == OrderNode):
		return math.Abs(math.Remainder(a.Number-b.Number, 360))
	case a.Numeric() && b.Numeric():
		return math.Abs(a.Number - b.Number)
	case a.Kind == b.Kind && a.Number == b.Number && strings.EqualFold(a.Text, b.Text):
		return 0
	}
	return math.Inf(1)
}
