package conform

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/valyala/fastjson"

	"github.com/acmotion/motionlab/motion"
)

// A value is what a vector wants or a port observed, in one form however it was written:
//
//   - float64, for every number, id, code, hold key and boolean
//   - string, for the name of a host call and for the node "move"
//   - []value, for a list
//   - nil, for no result
//   - unreadable or leftOut
type value = any

// unreadable is JSON that does not fit the shape of its field. It matches nothing.
type unreadable string

// leftOut stands for a value that a port did not give.
type leftOut struct{}

// observation has a value for each field of a suite, after one step.
type observation []value

type kind int

const (
	kindFloat   kind = iota
	kindAngle        // a float in degrees, where 360 is 0
	kindNode         // an angle, or "move"
	kindInteger      // this and the next five match exactly
	kindBoolean
	kindCommand
	kindCode
	kindFlags
	kindHoldKey
	kindName  // of a host call
	kindTuple // one item for each of the parts
	kindList  // any number of the one part
	kindCall  // a name, and then the arguments of that host call
)

// shape says how a value is read, compared and shown.
type shape struct {
	kind  kind
	name  string             // by which it can be ignored; most parts have none
	parts []shape            // of a tuple or a list
	calls map[string][]shape // the arguments of each host call
}

// part is the shape of one item of a list, a tuple or a host call.
func (s *shape) part(items []value, i int) *shape {
	if s.kind == kindList {
		return &s.parts[0]
	}
	if s.kind == kindTuple {
		return &s.parts[i]
	}
	if i == 0 {
		return &shape{kind: kindName}
	}
	return &s.calls[items[0].(string)][i-1]
}

// read takes a value in any of the ways in which it may be written.
func (s *shape) read(written *fastjson.Value) value {
	var v value
	ok := false
	switch written.Type() {
	case fastjson.TypeNull:
		if s.kind == kindList {
			return []value{}
		}
		return nil
	case fastjson.TypeTrue, fastjson.TypeFalse:
		v, ok = plain(written.GetBool()), s.kind == kindBoolean
	case fastjson.TypeNumber:
		v, ok = s.readNumber(written)
	case fastjson.TypeString:
		v, ok = s.readWord(string(written.GetStringBytes()))
	case fastjson.TypeArray:
		v, ok = s.readItems(written.GetArray())
	default:
	}
	if !ok {
		return unreadable(excerpt(written.MarshalTo(nil)))
	}
	return v
}

func (s *shape) readNumber(written *fastjson.Value) (value, bool) {
	number, err := written.Float64()
	switch {
	case err != nil || s.kind >= kindName:
		return nil, false
	case s.kind < kindInteger:
		return number, true
	case s.kind == kindBoolean:
		return number, number == 0 || number == 1
	case number < 0 && number >= math.MinInt32:
		number += 1 << 32 // a port may hold an id in a signed integer
	}
	return number, number >= 0 && number <= math.MaxUint32 && number == math.Trunc(number)
}

func (s *shape) readWord(word string) (value, bool) {
	switch s.kind {
	case kindNode:
		return word, word == "move"
	case kindCall:
		return []value{word}, true
	case kindCommand:
		cmd, ok := readCommand(word)
		return float64(cmd), ok
	case kindHoldKey:
		var key motion.HoldKey
		if key.UnmarshalText([]byte(bareName(word))) == nil {
			return float64(key), true
		}
		fallthrough
	case kindInteger, kindCode, kindFlags:
		number, err := strconv.ParseUint(word, 0, 32)
		return float64(number), err == nil
	default:
		return nil, false
	}
}

// readCommand takes a name, or an id in hex or decimal. Eight digits are hex even with no 0x,
// since a command's id has at least nine in decimal.
func readCommand(word string) (motion.Command, bool) {
	if id, err := strconv.ParseUint(word, 16, 32); err == nil && len(word) == 8 {
		return motion.Command(id), true
	}
	if id, err := strconv.ParseInt(word, 10, 64); err == nil {
		return motion.Command(id), id >= math.MinInt32 && id <= math.MaxUint32
	}
	cmd, err := motion.ParseCommand(bareName(word))
	return cmd, err == nil
}

// bareName drops what a language adds to the name of a constant, as in MotionCommand.NON_COMBAT.
func bareName(word string) string {
	return strings.ReplaceAll(word[strings.LastIndexAny(word, ".:")+1:], "_", "")
}

func (s *shape) readItems(written []*fastjson.Value) (value, bool) {
	items := make([]value, 0, len(written))
	switch {
	case s.kind == kindCall && len(written) > 0 && written[0].Type() == fastjson.TypeString:
		name := string(written[0].GetStringBytes())
		if len(written) > 1+len(s.calls[name]) {
			return nil, false
		}
		items = append(items, name)
	case s.kind == kindList, s.kind == kindTuple && len(written) == len(s.parts):
	default:
		return nil, false
	}
	for i := len(items); i < len(written); i++ {
		items = append(items, s.part(items, i).read(written[i]))
	}
	return items, true
}

// isWhole reports whether a value has all its parts, as one that a vector wants must.
func (s *shape) isWhole(v value) bool {
	switch v := v.(type) {
	case []value:
		if s.kind == kindCall {
			arguments, isKnown := s.calls[v[0].(string)]
			if !isKnown || len(v) != 1+len(arguments) {
				return false
			}
		}
		for i, item := range v {
			if !s.part(v, i).isWhole(item) {
				return false
			}
		}
		return true
	case float64, string:
		return true
	default:
		return false
	}
}

// show writes a value as JSON, with commands and hold keys by name, or else as a vector has them.
func (s *shape) show(v value, byName bool) string {
	switch v := v.(type) {
	case float64:
		return s.showNumber(v, byName)
	case string:
		return strconv.Quote(excerpt([]byte(v)))
	case unreadable:
		return string(v)
	case []value:
		const limit = 40
		var shown []string
		for i, item := range v[:min(len(v), limit)] {
			shown = append(shown, s.part(v, i).show(item, byName))
		}
		if len(v) > limit {
			shown = append(shown, fmt.Sprintf(`"and %d more"`, len(v)-limit))
		}
		return "[" + strings.Join(shown, ",") + "]"
	default:
		return "null"
	}
}

func (s *shape) showNumber(number float64, byName bool) string {
	switch {
	case s.kind == kindCommand && byName:
		return strconv.Quote(motion.Command(number).String())
	case s.kind == kindHoldKey && byName:
		return strconv.Quote(motion.HoldKey(number).String())
	case s.kind == kindCommand, s.kind == kindCode, s.kind == kindFlags:
		return strconv.Quote(motion.Code(number).String())
	case s.kind == kindBoolean:
		return strconv.FormatBool(number != 0)
	case s.kind < kindInteger:
		return fmt.Sprint(float32(number))
	default:
		return fmt.Sprint(uint32(number))
	}
}

// plain turns a result of our own code into a value.
func plain(result any) value {
	switch result := result.(type) {
	case float32:
		return float64(result)
	case int:
		return float64(result)
	case uint32:
		return float64(result)
	case motion.Command:
		return float64(result)
	case motion.Code:
		return float64(result)
	case motion.Flags:
		return float64(result)
	case motion.HoldKey:
		return float64(result)
	case motion.MovementType:
		return float64(result)
	case bool:
		if result {
			return 1.0
		}
		return 0.0
	case mgl32.Vec3:
		return listOf(result[0], result[1], result[2])
	default:
		return result
	}
}

// listOf turns results of our own code into a list of values.
func listOf(results ...any) []value {
	list := slices.Clone(results)
	for i, result := range list {
		list[i] = plain(result)
	}
	return list
}
