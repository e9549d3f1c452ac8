package motion

import (
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// Quirk is one way in which another implementation departs from retail.
// Names are stable; [Quirk.Info] explains each.
type Quirk uint8

// The quirks. The host, not the interpreter, acts on Run800Plateau, NoLedgeLeaveGround,
// VelocityFromState, TurnHalfPi and ChargeDoubleRate. Package moveto acts on ChargeFlagIgnored to StackedGapIgnored.
//
// Their numbers are released, and their order means nothing. A new one goes last, whichever dialect has it.
const (
	FallingBlocksJump Quirk = iota
	HeadPeekNeedsTwo
	ChargeAllowsSleeping
	ChargeBlocksFalling
	HoldKeyRunIgnored
	CreatureDrivesRaw
	ExhaustionBlocksJump
	ExhaustionNoWeenieRaw
	DefaultStateClearsQueue
	ParamsDropped
	ActionReplayGate
	ActionStampMask
	NoWeenieSpeedCap
	NoWeenieAirJump
	NoPhysicsJumpCode
	DefaultCanCharge
	Run800Plateau

	ZeroBackLeftVelocity
	NoSidestepScale
	NoSidestepClamp
	RunRateTwice
	ContactArmsLongJump
	NoLedgeLeaveGround
	NoLinkStrip
	AirborneCode0x48
	NoJumpGates
	NoDoMotionGates
	ChargeStillDispatches
	NoExhaustionReapply

	VelocityFromState
	TurnHalfPi
	ChargeDoubleRate

	ChargeFlagIgnored
	AuxTurnSnaps
	OvershootArrives
	StaleFinalHeading
	StaleUseSpheres
	TurnToHeadingDeferred
	StackedGapIgnored

	quirkCount
)

// QuirkInfo describes a quirk.
type QuirkInfo struct {
	Name        string `json:"name"`
	Explanation string `json:"explanation"`
	Source      string `json:"source"`    // where the behaviour was found, and how well it is known
	Reachable   bool   `json:"reachable"` // whether keys and server events can make it show in a frame
}

// AllQuirks lists every quirk.
func AllQuirks() []Quirk {
	all := make([]Quirk, 0, quirkCount)
	for q := range quirkCount {
		all = append(all, q)
	}
	return all
}

// Info returns the quirk's row of the table.
func (q Quirk) Info() QuirkInfo {
	if q >= quirkCount {
		return QuirkInfo{Name: "unknown"}
	}
	row := &quirkTable[q]
	return QuirkInfo{Name: row.name, Explanation: row.explanation, Source: row.source, Reachable: row.reachable}
}

// Dialect returns the named dialect that has the quirk: ACE or Acdream. It is Retail if neither has.
func (q Quirk) Dialect() Rules {
	if q >= quirkCount {
		return Retail
	}
	return quirkTable[q].dialect
}

// String is the quirk's name.
func (q Quirk) String() string { return q.Info().Name }

// MarshalText writes the quirk's name.
func (q Quirk) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText reads the quirk as ParseQuirk does.
func (q *Quirk) UnmarshalText(source []byte) error {
	quirk, err := ParseQuirk(string(source))
	if err != nil {
		return err
	}
	*q = quirk
	return nil
}

// ParseQuirk reads a quirk's name in any letter case.
func ParseQuirk(name string) (Quirk, error) {
	for q := range quirkCount {
		if strings.EqualFold(name, q.String()) {
			return q, nil
		}
	}
	return 0, text.Unknown("quirk", name, quirkNames())
}

func quirkNames() []string {
	var names []string
	for q := range quirkCount {
		names = append(names, q.String())
	}
	return names
}
