package recordcast

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
)

// stateFields are ACE's names for the parts of a raw state. The last three come once for each action.
var stateFields = []string{
	"CurrentHoldKey", "CurrentStyle",
	"ForwardCommand", "ForwardHoldKey", "ForwardSpeed",
	"SidestepCommand", "SidestepHoldKey", "SidestepSpeed",
	"TurnCommand", "TurnHoldKey", "TurnSpeed",
	"CommandListLength", "MotionCommand", "IsAutonomous", "Speed",
}

// maxActions is as many as a MoveToState can carry.
const maxActions = 31

// parseState reads "Name: value | Name: value". As on the wire, a field that is left out has its default.
func parseState(body string) (*motion.RawState, error) {
	raw := motion.DefaultRawState()
	for field := range strings.SplitSeq(body, "|") {
		name, value, _ := strings.Cut(field, ":")
		name = strings.TrimSpace(name)
		if name == "" && value == "" {
			continue
		}
		if !slices.Contains(stateFields, name) {
			return nil, text.Unknown("field", name, stateFields)
		}
		if err := setField(&raw, name, strings.TrimSpace(value)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if len(raw.Actions) > maxActions {
			return nil, fmt.Errorf("a state has at most %d actions", maxActions)
		}
	}
	return &raw, nil
}

func setField(raw *motion.RawState, name, value string) (err error) {
	switch name {
	case "CurrentHoldKey":
		raw.HoldKey, err = parseHoldKey(value)
	case "CurrentStyle":
		raw.Style, err = parseCommand(value)
	case "ForwardCommand":
		raw.Forward, err = parseCommand(value)
	case "ForwardHoldKey":
		raw.ForwardHoldKey, err = parseHoldKey(value)
	case "ForwardSpeed":
		raw.ForwardSpeed, err = parseNumber(value)
	case "SidestepCommand":
		raw.Sidestep, err = parseCommand(value)
	case "SidestepHoldKey":
		raw.SidestepHoldKey, err = parseHoldKey(value)
	case "SidestepSpeed":
		raw.SidestepSpeed, err = parseNumber(value)
	case "TurnCommand":
		raw.Turn, err = parseCommand(value)
	case "TurnHoldKey":
		raw.TurnHoldKey, err = parseHoldKey(value)
	case "TurnSpeed":
		raw.TurnSpeed, err = parseNumber(value)
	case "MotionCommand":
		action := motion.Action{Speed: 1, Autonomous: true}
		action.Motion, err = parseCommand(value)
		raw.Actions = append(raw.Actions, action)
	default: // the count follows from the actions, each of which is the player's own and at speed 1
	}
	return err
}

func parseHoldKey(word string) (motion.HoldKey, error) {
	names := []string{"Invalid", "None", "Run"} // in the order of their numbers
	number := slices.Index(names, word)
	if number < 0 {
		return 0, text.Unknown("hold key", word, names)
	}
	return motion.HoldKey(number), nil
}

// parseCommand reads a name, or the decimal id that ACE prints for a command that has none.
func parseCommand(word string) (motion.Command, error) {
	if word == "Invalid" { // ACE's name for 0
		return motion.NoCommand, nil
	}
	if id, err := strconv.ParseUint(word, 10, 32); err == nil {
		return wire.ID(id).Command(), nil
	}
	return motion.ParseCommand(word)
}
