package motion

import (
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// Quirk is one way in which another implementation departs from retail.
// Names are stable; [Quirk.Info] explains each.
type Quirk uint8

// The quirks of ACE, then those of acdream. Run800Plateau, NoLedgeLeaveGround
// and the last three are for the host to act on.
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

	quirkCount
)

// QuirkInfo describes a quirk.
type QuirkInfo struct {
	Name        string `json:"name"`
	Explanation string `json:"explanation"`
	Source      string `json:"source"`    // where the behaviour was found, and how well it is known
	Reachable   bool   `json:"reachable"` // whether keys and server events can make it show in a frame
}

const (
	fromACE        = "ACE's interpreter at commit 7b47913ae, checked by call vectors"
	fromACEFormula = "ACE's run-rate formula, read but not run"
	fromOldAcdream = "acdream before its port, as its planning notes describe it; not run"
	fromAcdream    = "a stand-in that acdream's port keeps, as its planning notes describe it; not run"

	byPlay, byCallsOnly = true, false
)

var quirkTable = [quirkCount]QuirkInfo{
	FallingBlocksJump:       {"falling-blocks-jump", "motion_allows_jump blocks Falling where retail blocks Fallen, so the node queued at take-off carries 0x48.", fromACE, byPlay},
	HeadPeekNeedsTwo:        {"head-peek-needs-two", "The head node's jump error counts only when a second node waits behind it, so a lone spell wind-up can be jumped out of.", fromACE, byPlay},
	ChargeAllowsSleeping:    {"charge-allows-sleeping", "The jump bar starts while lying down. The jump itself is still refused.", fromACE, byPlay},
	ChargeBlocksFalling:     {"charge-blocks-falling", "charge_jump refuses Falling where retail refuses Fallen, so a fallen character can start the jump bar.", fromACE, byPlay},
	HoldKeyRunIgnored:       {"hold-key-run-ignored", "SetHoldKey drops a change to Run, so a run begun that way turns into a walk when movement is next re-applied.", fromACE, byCallsOnly},
	CreatureDrivesRaw:       {"creature-drives-raw", "Any autonomous creature replays its raw state, not just the player. A remote's raw state is idle, so it wipes out each order to move.", fromACE, byPlay},
	ExhaustionBlocksJump:    {"exhaustion-blocks-jump", "ReportExhaustion re-applies with jumping disallowed, so the nodes that it queues carry 0x48.", fromACE, byPlay},
	ExhaustionNoWeenieRaw:   {"exhaustion-no-weenie-raw", "Without a weenie, ReportExhaustion replays the raw state even under server control, which stops the server's motion.", fromACE, byCallsOnly},
	DefaultStateClearsQueue: {"default-state-clears-queue", "enter_default_state throws away the older nodes that retail keeps.", fromACE, byCallsOnly},
	ParamsDropped:           {"params-dropped", "DoMotion and StopMotion pass on no context, stamp, autonomous flag or jump ban, so the two states' records of one action disagree.", fromACE, byPlay},
	ActionReplayGate:        {"action-replay-gate", "The echo test is turned round: the player's own actions play again, and a server action on a non-creature is skipped.", fromACE, byCallsOnly},
	ActionStampMask:         {"action-stamp-mask", "The stored action stamp is compared by 19 bits, not 15, so above 0x7FFF a repeated action plays twice.", fromACE, byCallsOnly},
	NoWeenieSpeedCap:        {"no-weenie-speed-cap", "Without a weenie the launch cap is 4 × my_run_rate. Retail's is 4.", fromACE, byCallsOnly},
	NoWeenieAirJump:         {"no-weenie-air-jump", "An object without a weenie may jump in mid-air.", fromACE, byCallsOnly},
	NoPhysicsJumpCode:       {"no-physics-jump-code", "Without a physics object, jump_is_allowed answers 0x8. Retail answers 0x24.", fromACE, byCallsOnly},
	DefaultCanCharge:        {"default-can-charge", "Parameters that the interpreter makes have can_charge on. Nothing reads the flag, so no frame changes.", fromACE, byCallsOnly},
	Run800Plateau:           {"run-800-plateau", "The run rate is 4.5 for any Run skill from 800 up. Retail gives 4.5 at exactly 800 only.", fromACEFormula, byPlay},

	ZeroBackLeftVelocity:  {"zero-back-left-velocity", "WalkBackwards and SideStepLeft are never turned into negative speeds, so they go nowhere and a jump from either goes straight up.", fromOldAcdream, byPlay},
	NoSidestepScale:       {"no-sidestep-scale", "The sidestep speed misses its factor of 1.248, so strafing is a fifth too slow.", fromOldAcdream, byPlay},
	NoSidestepClamp:       {"no-sidestep-clamp", "A running sidestep's speed is not held to ±3, so strafing is too fast above run rate 2.404.", fromOldAcdream, byPlay},
	RunRateTwice:          {"run-rate-twice", "A forward run is multiplied by the run rate twice, as happens when the raw speed already holds the rate.", fromOldAcdream, byPlay},
	ContactArmsLongJump:   {"contact-arms-longjump", "contact_allows_move arms the standing long jump whenever the body is idle, so the first step from rest starts no animation.", fromOldAcdream, byPlay},
	NoLedgeLeaveGround:    {"no-ledge-leave-ground", "LeaveGround follows only a jump. Walking off a ledge sets no launch velocity, and the run cycle plays on in the air.", fromOldAcdream, byPlay},
	NoLinkStrip:           {"no-link-strip", "Taking off and landing keep the pending link animations, so falling and landing start late.", fromOldAcdream, byPlay},
	AirborneCode0x48:      {"airborne-code-0x48", "A jump in the air is refused with 0x48. Retail says 0x24.", fromOldAcdream, byPlay},
	NoJumpGates:           {"no-jump-gates", "jump_is_allowed tests only the ground and the load, so one can jump while crouching or casting.", fromOldAcdream, byPlay},
	NoDoMotionGates:       {"no-do-motion-gates", "DoMotion refuses nothing and ignores its hold-key and move-to flags, so a combat stance allows sitting and any number of actions queue up.", fromOldAcdream, byPlay},
	ChargeStillDispatches: {"charge-still-dispatches", "Steps reach the animation during a standing long jump's charge, so the body walks off while it should stand.", fromOldAcdream, byPlay},
	NoExhaustionReapply:   {"no-exhaustion-reapply", "ReportExhaustion does nothing, so a run keeps its old speed after the run rate changes.", fromOldAcdream, byPlay},

	VelocityFromState: {"velocity-from-state", "A grounded body moves at get_state_velocity from the first tick. Retail moves it by its animation.", fromAcdream, byPlay},
	TurnHalfPi:        {"turn-half-pi", "The body turns at π/2 rad/s times the turn speed, at once. Retail's animation turns it at 1.5.", fromAcdream, byPlay},
	ChargeDoubleRate:  {"charge-double-rate", "The jump bar fills in half a second. Retail's takes a whole one.", fromAcdream, byPlay},
}

// AllQuirks lists every quirk.
func AllQuirks() []Quirk { return (^Retail).Quirks() }

// Info returns the quirk's row of the table.
func (q Quirk) Info() QuirkInfo {
	if q >= quirkCount {
		return QuirkInfo{Name: "unknown"}
	}
	return quirkTable[q]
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

func quirkNames() (names []string) {
	for _, info := range &quirkTable {
		names = append(names, info.Name)
	}
	return names
}
