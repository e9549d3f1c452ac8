package motion

// Where the quirks were found.
const (
	fromACE        = "ACE's interpreter at commit 7b47913ae, checked by call vectors"
	fromACEFormula = "ACE's run-rate formula, read but not run"
	fromACEMoveTo  = "ACE's MoveToManager at commit 7b47913ae, checked by call vectors"
	fromOldAcdream = "acdream before its port, as its planning notes describe it; not run"
	fromAcdream    = "a stand-in that acdream's port keeps, as its planning notes describe it; not run"
)

// quirkRow is all that is known about a quirk.
type quirkRow struct {
	name        string
	dialect     Rules // the named dialect that has it; left out if none does
	source      string
	reachable   bool // keys and server events can make it show in a frame
	explanation string
}

var quirkTable = [quirkCount]quirkRow{
	FallingBlocksJump: {
		name:      "falling-blocks-jump",
		dialect:   ACE,
		source:    fromACE,
		reachable: true,
		explanation: "motion_allows_jump blocks Falling where retail blocks Fallen, so the node queued at " +
			"take-off carries 0x48.",
	},
	HeadPeekNeedsTwo: {
		name:      "head-peek-needs-two",
		dialect:   ACE,
		source:    fromACE,
		reachable: true,
		explanation: "The head node's jump error counts only when a second node waits behind it, so a lone " +
			"spell wind-up can be jumped out of.",
	},
	ChargeAllowsSleeping: {
		name:        "charge-allows-sleeping",
		dialect:     ACE,
		source:      fromACE,
		reachable:   true,
		explanation: "The jump bar starts while lying down. The jump itself is still refused.",
	},
	ChargeBlocksFalling: {
		name:      "charge-blocks-falling",
		dialect:   ACE,
		source:    fromACE,
		reachable: true,
		explanation: "charge_jump refuses Falling where retail refuses Fallen, so a fallen character can start " +
			"the jump bar.",
	},
	HoldKeyRunIgnored: {
		name:    "hold-key-run-ignored",
		dialect: ACE,
		source:  fromACE,
		explanation: "SetHoldKey drops a change to Run, so a run begun that way turns into a walk when " +
			"movement is next re-applied.",
	},
	CreatureDrivesRaw: {
		name:    "creature-drives-raw",
		dialect: ACE,
		source:  fromACE,
		explanation: "Any autonomous creature replays its raw state, not just the player. It shows in the " +
			"server's copy, which always has it: under key-edge, a run lands from a jump as a walk.",
	},
	ExhaustionBlocksJump: {
		name:      "exhaustion-blocks-jump",
		dialect:   ACE,
		source:    fromACE,
		reachable: true,
		explanation: "ReportExhaustion re-applies with jumping disallowed, so the nodes that it queues carry " +
			"0x48.",
	},
	ExhaustionNoWeenieRaw: {
		name:    "exhaustion-no-weenie-raw",
		dialect: ACE,
		source:  fromACE,
		explanation: "Without a weenie, ReportExhaustion replays the raw state even under server control, " +
			"which stops the server's motion.",
	},
	DefaultStateClearsQueue: {
		name:        "default-state-clears-queue",
		dialect:     ACE,
		source:      fromACE,
		explanation: "enter_default_state throws away the older nodes that retail keeps.",
	},
	ParamsDropped: {
		name:      "params-dropped",
		dialect:   ACE,
		source:    fromACE,
		reachable: true,
		explanation: "DoMotion and StopMotion pass on no context, stamp, autonomous flag or jump ban, so the " +
			"two states' records of one action disagree.",
	},
	ActionReplayGate: {
		name:    "action-replay-gate",
		dialect: ACE,
		source:  fromACE,
		explanation: "The echo test is turned round: the player's own actions play again, and a server action " +
			"on a non-creature is skipped.",
	},
	ActionStampMask: {
		name:    "action-stamp-mask",
		dialect: ACE,
		source:  fromACE,
		explanation: "The stored action stamp is compared by 19 bits, not 15, so above 0x7FFF a repeated " +
			"action plays twice.",
	},
	NoWeenieSpeedCap: {
		name:        "no-weenie-speed-cap",
		dialect:     ACE,
		source:      fromACE,
		explanation: "Without a weenie the launch cap is 4 × my_run_rate. Retail's is 4.",
	},
	NoWeenieAirJump: {
		name:        "no-weenie-air-jump",
		dialect:     ACE,
		source:      fromACE,
		explanation: "An object without a weenie may jump in mid-air.",
	},
	NoPhysicsJumpCode: {
		name:        "no-physics-jump-code",
		dialect:     ACE,
		source:      fromACE,
		explanation: "Without a physics object, jump_is_allowed answers 0x8. Retail answers 0x24.",
	},
	DefaultCanCharge: {
		name:    "default-can-charge",
		dialect: ACE,
		source:  fromACE,
		explanation: "Parameters that the interpreter makes have can_charge on. Nothing reads the flag, so no " +
			"frame changes.",
	},
	Run800Plateau: {
		name:        "run-800-plateau",
		dialect:     ACE,
		source:      fromACEFormula,
		reachable:   true,
		explanation: "The run rate is 4.5 for any Run skill from 800 up. Retail gives 4.5 at exactly 800 only.",
	},
	ZeroBackLeftVelocity: {
		name:      "zero-back-left-velocity",
		source:    fromOldAcdream,
		reachable: true,
		explanation: "WalkBackwards and SideStepLeft are never turned into negative speeds, so they go nowhere " +
			"and a jump from either goes straight up.",
	},
	NoSidestepScale: {
		name:        "no-sidestep-scale",
		source:      fromOldAcdream,
		reachable:   true,
		explanation: "The sidestep speed misses its factor of 1.248, so strafing is a fifth too slow.",
	},
	NoSidestepClamp: {
		name:      "no-sidestep-clamp",
		source:    fromOldAcdream,
		reachable: true,
		explanation: "A running sidestep's speed is not held to ±3, so strafing is too fast above run rate " +
			"2.404.",
	},
	RunRateTwice: {
		name:      "run-rate-twice",
		source:    fromOldAcdream,
		reachable: true,
		explanation: "A forward run is multiplied by the run rate twice, as happens when the raw speed already " +
			"holds the rate.",
	},
	ContactArmsLongJump: {
		name:      "contact-arms-longjump",
		source:    fromOldAcdream,
		reachable: true,
		explanation: "contact_allows_move arms the standing long jump whenever the body is idle, so the first " +
			"step from rest starts no animation.",
	},
	NoLedgeLeaveGround: {
		name:      "no-ledge-leave-ground",
		source:    fromOldAcdream,
		reachable: true,
		explanation: "LeaveGround follows only a jump. Walking off a ledge sets no launch velocity, and the " +
			"run cycle plays on in the air.",
	},
	NoLinkStrip: {
		name:      "no-link-strip",
		source:    fromOldAcdream,
		reachable: true,
		explanation: "Taking off and landing keep the pending link animations, so falling and landing start " +
			"late.",
	},
	AirborneCode0x48: {
		name:        "airborne-code-0x48",
		source:      fromOldAcdream,
		reachable:   true,
		explanation: "A jump in the air is refused with 0x48. Retail says 0x24.",
	},
	NoJumpGates: {
		name:      "no-jump-gates",
		source:    fromOldAcdream,
		reachable: true,
		explanation: "jump_is_allowed tests only the ground and the load, so one can jump while crouching or " +
			"casting.",
	},
	NoDoMotionGates: {
		name:      "no-do-motion-gates",
		source:    fromOldAcdream,
		reachable: true,
		explanation: "DoMotion refuses nothing and ignores its hold-key and move-to flags, so a combat stance " +
			"allows sitting and any number of actions queue up.",
	},
	ChargeStillDispatches: {
		name:      "charge-still-dispatches",
		source:    fromOldAcdream,
		reachable: true,
		explanation: "Steps reach the animation during a standing long jump's charge, so the body walks off " +
			"while it should stand.",
	},
	NoExhaustionReapply: {
		name:        "no-exhaustion-reapply",
		source:      fromOldAcdream,
		reachable:   true,
		explanation: "ReportExhaustion does nothing, so a run keeps its old speed after the run rate changes.",
	},
	VelocityFromState: {
		name:      "velocity-from-state",
		dialect:   Acdream,
		source:    fromAcdream,
		reachable: true,
		explanation: "A grounded body moves at get_state_velocity from the first tick, and does not slide " +
			"after a landing. Retail moves it by its animation.",
	},
	TurnHalfPi: {
		name:      "turn-half-pi",
		dialect:   Acdream,
		source:    fromAcdream,
		reachable: true,
		explanation: "The body turns at π/2 rad/s times the turn speed, at once. Retail's animation turns it " +
			"at 1.5.",
	},
	ChargeDoubleRate: {
		name:        "charge-double-rate",
		dialect:     Acdream,
		source:      fromAcdream,
		reachable:   true,
		explanation: "The jump bar fills in half a second. Retail's takes a whole one.",
	},
	ChargeFlagIgnored: {
		name:      "charge-flag-ignored",
		dialect:   ACE,
		source:    fromACEMoveTo,
		reachable: true,
		explanation: "get_command does not read can_charge, so an order that relies on it to run is carried " +
			"out at a walk.",
	},
	AuxTurnSnaps: {
		name:      "aux-turn-snaps",
		dialect:   ACE,
		source:    fromACEMoveTo,
		reachable: true,
		explanation: "When steering has brought a move within 20° of its way, the heading is set to that way, " +
			"so a chaser jerks onto its line.",
	},
	OvershootArrives: {
		name:      "overshoot-arrives",
		dialect:   ACE,
		source:    fromACEMoveTo,
		reachable: true,
		explanation: "Without use_spheres, a move also arrives once it is within 1 m and getting further " +
			"away. Retail circles back.",
	},
	StaleFinalHeading: {
		name:      "stale-final-heading",
		dialect:   ACE,
		source:    fromACEMoveTo,
		reachable: true,
		explanation: "MoveToPosition reads use_final_heading from the order before, so the last turn is " +
			"missing or comes one order late.",
	},
	StaleUseSpheres: {
		name:      "stale-use-spheres",
		dialect:   ACE,
		source:    fromACEMoveTo,
		reachable: true,
		explanation: "MoveToPosition first measures by the use_spheres of the order before, so the body does " +
			"not even turn to a point a metre away.",
	},
	TurnToHeadingDeferred: {
		name:      "turn-to-heading-deferred",
		dialect:   ACE,
		source:    fromACEMoveTo,
		reachable: true,
		explanation: "TurnToHeading leaves its node for the next step to begin, so the turn starts a step " +
			"late.",
	},
	StackedGapIgnored: {
		name:      "stacked-gap-ignored",
		dialect:   ACE,
		source:    fromACEMoveTo,
		reachable: true,
		explanation: "The gap to an object right above or below leaves out the height between them, so it " +
			"counts as reached.",
	},
}
