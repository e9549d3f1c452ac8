package motion

import (
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// HoldKey says whether a motion is done at a walk or a run.
type HoldKey uint32

// The hold keys. On a channel or in Params, KeyInvalid means "use the current one".
const (
	KeyInvalid HoldKey = iota
	KeyNone
	KeyRun
)

var holdKeyNames = []string{"Invalid", "None", "Run"}

// String is retail's name for the key: Invalid, None or Run.
func (k HoldKey) String() string {
	if k > KeyRun {
		return strconv.FormatUint(uint64(k), 10)
	}
	return holdKeyNames[k]
}

// MarshalText writes the key's name.
func (k HoldKey) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads the key's name in any letter case, or its number.
func (k *HoldKey) UnmarshalText(source []byte) error {
	for i, name := range holdKeyNames {
		if strings.EqualFold(name, string(source)) || string(source) == strconv.Itoa(i) {
			*k = HoldKey(i)
			return nil
		}
	}
	return text.Unknown("hold key", string(source), holdKeyNames)
}

// Flags is the bit field of MovementParameters.
type Flags uint32

// The flags, in retail's order. Those without a comment are for package moveto, or do nothing.
const (
	CanWalk Flags = 1 << iota
	CanRun
	CanSidestep
	CanWalkBackwards
	CanCharge
	FailWalk
	UseFinalHeading
	Sticky
	MoveAway
	MoveTowards
	UseSpheres
	SetHoldKey             // the hold key becomes the current one, not the channel's
	Autonomous             // stored in actions
	ModifyRawState         // DoMotion and StopMotion write the raw state
	ModifyInterpretedState // the interpreted forms write the interpreted state
	CancelMoveTo           // DoMotion and StopMotion end any move-to
	StopCompletely
	DisableJumpDuringLink // the queued node carries BadJumpPosition

	// DefaultFlags are those that MovementParameters' constructor sets.
	DefaultFlags Flags = 0x1EE0F
)

// Has reports whether any bit of flag is set.
func (f Flags) Has(flag Flags) bool { return f&flag != 0 }

// Params is the part of retail's MovementParameters that the interpreter reads.
// The rest (distances, heading, walk/run threshold) is in moveto.Params.
type Params struct {
	Flags   Flags
	Speed   float32 // an animation rate: 1 is the clip's own pace
	HoldKey HoldKey
	Context uint32 // copied into the queued node
	Stamp   uint32 // copied into an action
}

// DefaultParams returns what MovementParameters' constructor gives.
func DefaultParams() Params { return Params{Flags: DefaultFlags, Speed: 1} }

// copiedByACE returns what is left of p in ACE's copy of it, which has no context or stamp, and fewer flags.
func (p Params) copiedByACE() Params {
	return Params{Flags: p.Flags & (DefaultFlags | CanCharge), Speed: p.Speed}
}
