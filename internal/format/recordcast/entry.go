package recordcast

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
)

// lineKind is what a line is about.
type lineKind uint8

const (
	unknownLine  lineKind = iota
	otherLine             // one of ACE's that says nothing about movement
	stateLine             // the raw state of a MoveToState
	positionLine          // a position that the client sent
	casterLine            // the server's position for the player, which may be a second old
	targetLine            // where a cast's target is
	jumpLine
	requestLine // the client asks to cast
	gestureLine // the server starts a wind-up or the gesture that casts
	castDoneLine
)

// lineStarts tell the kinds of line apart, but for states.
var lineStarts = []struct {
	start string
	kind  lineKind
}{
	{"CurPos", positionLine},
	{"Player Location", casterLine},
	{"Target Location", targetLine},
	{"HandleActionJump", jumpLine},
	{"HandleActionCast", requestLine},
	{"Windup Gesture", gestureLine},
	{"Cast Gesture", gestureLine},
	{"MagicState.OnCastDone", castDoneLine},
	{"MagicState.", otherLine},
	{"HandleActionChangeCombatMode", otherLine},
	{"DoCastSpell", otherLine},
	{"====", otherLine},
}

func kindOf(body string) lineKind {
	for _, known := range lineStarts {
		if strings.HasPrefix(body, known.start) {
			return known.kind
		}
	}
	name, _, _ := strings.Cut(body, ":")
	switch {
	case body == "" || slices.Contains(stateFields, name):
		return stateLine
	case strings.Contains(body, ".HandleMotionDone_Magic("), strings.Contains(body, ".OnMoveComplete_Magic("):
		return otherLine // these start with the character's name
	default:
		return unknownLine
	}
}

// entry is one line. Each kind uses only some of the fields.
type entry struct {
	kind lineKind
	time float64 // seconds from the log's first line
	line int

	raw      *motion.RawState
	position wire.Position
	gesture  motion.Command
	velocity mgl32.Vec3 // of a jump, in m/s in the body's frame
	extent   float32    // of a jump: its charge, from 0 to 1
}

func (e entry) hasPlayersPosition() bool {
	return e.kind == positionLine || e.kind == casterLine
}

// Examples for the errors.
const (
	positionExample = "CurPos: 0xA9B40001 [12.0 12.0 94.0] 1.0 0.0 0.0 0.0"
	jumpExample     = "HandleActionJump: Velocity=<0, 9.5, 4.2>, Extent=0.5"
)

func (e *entry) parse(body string) (err error) {
	_, value, _ := strings.Cut(body, ":")
	switch e.kind {
	case stateLine:
		e.raw, err = parseState(body)
	case positionLine, casterLine, targetLine:
		err = withExample(e.parsePosition(value), positionExample)
	case jumpLine:
		err = withExample(e.parseJump(value), jumpExample)
	case gestureLine:
		name, _, _ := strings.Cut(value, ",")
		e.gesture, err = parseCommand(strings.TrimSpace(name))
	default: // the kind is all that there is to know
	}
	return err
}

func withExample(err error, example string) error {
	if err != nil {
		return fmt.Errorf("%w; such a line looks like %q", err, example)
	}
	return nil
}

var withoutBrackets = strings.NewReplacer("[", " ", "]", " ")

func (e *entry) parsePosition(value string) error {
	words := strings.Fields(withoutBrackets.Replace(value))
	if len(words) != 8 {
		return fmt.Errorf("a position is a cell and 7 numbers, and this has %d parts", len(words))
	}
	cell, err := strconv.ParseUint(strings.TrimPrefix(strings.ToLower(words[0]), "0x"), 16, 32)
	if err != nil {
		return fmt.Errorf("%s is not a cell", text.Quote(words[0]))
	}
	n, err := parseNumbers(words[1:])
	if err != nil {
		return err
	}
	e.position = wire.Position{Cell: uint32(cell), X: n[0], Y: n[1], Z: n[2], Quaternion: [4]float32(n[3:])}
	return nil
}

var jumpLabels = strings.NewReplacer("Velocity=", " ", "Extent=", " ", "<", " ", ">", " ", ",", " ")

func (e *entry) parseJump(value string) error {
	n, err := parseNumbers(strings.Fields(jumpLabels.Replace(value)))
	if err != nil {
		return err
	}
	if len(n) != 4 {
		return fmt.Errorf("a jump has 4 numbers, and this has %d", len(n))
	}
	e.velocity = mgl32.Vec3(n[:3])
	e.extent = n[3]
	if e.extent < 0 || e.extent > 1 {
		return fmt.Errorf("a jump's extent is from 0 to 1, and this is %v", e.extent)
	}
	return nil
}

func parseNumbers(words []string) ([]float32, error) {
	numbers := make([]float32, len(words))
	for i, word := range words {
		var err error
		numbers[i], err = parseNumber(word)
		if err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func parseNumber(word string) (float32, error) {
	const largest = 1e6 // far more than any length or speed in the game
	number, err := text.Number(word)
	if err != nil {
		return 0, err
	}
	if math.Abs(number) > largest {
		return 0, fmt.Errorf("%s is too large", text.Quote(word))
	}
	return float32(number), nil
}
