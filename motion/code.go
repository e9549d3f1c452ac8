package motion

import (
	"fmt"
	"strconv"

	"github.com/acmotion/motionlab/motion/text"
)

// Code is a result (retail's WeenieError). A refusal is an ordinary result, not a Go error.
type Code uint32

// The results of the interpreter and of the animation layer below it.
const (
	OK               Code = 0
	NoAnimationTable Code = 0x07
	NoPhysicsObject  Code = 0x08
	InTheAir         Code = 0x24
	NoCrouchInCombat Code = 0x3F
	NoSitInCombat    Code = 0x40
	NoSleepInCombat  Code = 0x41
	NoEmoteInCombat  Code = 0x42
	NotInMotionTable Code = 0x43
	TooManyActions   Code = 0x45
	GeneralFailure   Code = 0x47
	BadJumpPosition  Code = 0x48
	TooLoadedToJump  Code = 0x49
)

// The ways in which a move-to or a turn-to can end, other than by success or a motion's refusal.
const (
	Cancelled      Code = 0x36
	TargetLost     Code = 0x37
	TargetNotFound Code = 0x38
	Teleported     Code = 0x3C
	WentTooFar     Code = 0x3D
)

var codeMeanings = map[Code]string{
	OK:               "success",
	NoAnimationTable: "no motion table",
	NoPhysicsObject:  "no physics object",
	InTheAir:         "in the air",
	NoCrouchInCombat: "no crouching in a combat stance",
	NoSitInCombat:    "no sitting in a combat stance",
	NoSleepInCombat:  "no lying down in a combat stance",
	NoEmoteInCombat:  "no chat emotes in a combat stance",
	NotInMotionTable: "the motion table has no way to do this from here",
	TooManyActions:   "six actions are already queued",
	GeneralFailure:   "general movement failure",
	BadJumpPosition:  "cannot jump from this position",
	TooLoadedToJump:  "too loaded down to jump",

	Cancelled:      "the order was cancelled",
	TargetLost:     "the target left the world or teleported",
	TargetNotFound: "the target never reported",
	Teleported:     "the mover was teleported",
	WentTooFar:     "beyond the order's fail distance",
}

// Meaning says in a few words what the code stands for.
func (c Code) Meaning() string {
	if meaning, ok := codeMeanings[c]; ok {
		return meaning
	}
	return "unknown code"
}

// String is the code in hex, like "0x48".
func (c Code) String() string { return fmt.Sprintf("0x%X", uint32(c)) }

// MarshalText writes the code as String does.
func (c Code) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a code in hex (with 0x) or decimal.
func (c *Code) UnmarshalText(source []byte) error {
	n, err := strconv.ParseUint(string(source), 0, 32)
	if err != nil {
		return fmt.Errorf("%s is not a result code like 0x48", text.Quote(string(source)))
	}
	*c = Code(n)
	return nil
}
