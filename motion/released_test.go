package motion_test

import (
	"testing"

	"github.com/acmotion/motionlab/motion"
)

// pin is a constant, with the value that it was released with.
type pin[T ~uint8 | ~uint32 | ~uint64] struct {
	constant, released T
}

func checkPins[T ~uint8 | ~uint32 | ~uint64](t *testing.T, pins []pin[T]) {
	t.Helper()
	for _, p := range pins {
		if p.constant != p.released {
			t.Errorf("the %T that was released as %#x is now %#x", p.constant, uint64(p.released), uint64(p.constant))
		}
	}
}

// Programs store these numbers. Add rows for new constants, and never edit one.
func TestReleasedConstantsKeepTheirValues(t *testing.T) {
	checkPins(t, []pin[motion.Quirk]{
		{motion.FallingBlocksJump, 0},
		{motion.HeadPeekNeedsTwo, 1},
		{motion.ChargeAllowsSleeping, 2},
		{motion.ChargeBlocksFalling, 3},
		{motion.HoldKeyRunIgnored, 4},
		{motion.CreatureDrivesRaw, 5},
		{motion.ExhaustionBlocksJump, 6},
		{motion.ExhaustionNoWeenieRaw, 7},
		{motion.DefaultStateClearsQueue, 8},
		{motion.ParamsDropped, 9},
		{motion.ActionReplayGate, 10},
		{motion.ActionStampMask, 11},
		{motion.NoWeenieSpeedCap, 12},
		{motion.NoWeenieAirJump, 13},
		{motion.NoPhysicsJumpCode, 14},
		{motion.DefaultCanCharge, 15},
		{motion.Run800Plateau, 16},
		{motion.ZeroBackLeftVelocity, 17},
		{motion.NoSidestepScale, 18},
		{motion.NoSidestepClamp, 19},
		{motion.RunRateTwice, 20},
		{motion.ContactArmsLongJump, 21},
		{motion.NoLedgeLeaveGround, 22},
		{motion.NoLinkStrip, 23},
		{motion.AirborneCode0x48, 24},
		{motion.NoJumpGates, 25},
		{motion.NoDoMotionGates, 26},
		{motion.ChargeStillDispatches, 27},
		{motion.NoExhaustionReapply, 28},
		{motion.VelocityFromState, 29},
		{motion.TurnHalfPi, 30},
		{motion.ChargeDoubleRate, 31},
		{motion.ChargeFlagIgnored, 32},
		{motion.AuxTurnSnaps, 33},
		{motion.OvershootArrives, 34},
		{motion.StaleFinalHeading, 35},
		{motion.StaleUseSpheres, 36},
		{motion.TurnToHeadingDeferred, 37},
		{motion.StackedGapIgnored, 38},
	})

	checkPins(t, []pin[motion.HoldKey]{
		{motion.KeyInvalid, 0},
		{motion.KeyNone, 1},
		{motion.KeyRun, 2},
	})

	checkPins(t, []pin[motion.Flags]{
		{motion.CanWalk, 0x1},
		{motion.CanRun, 0x2},
		{motion.CanSidestep, 0x4},
		{motion.CanWalkBackwards, 0x8},
		{motion.CanCharge, 0x10},
		{motion.FailWalk, 0x20},
		{motion.UseFinalHeading, 0x40},
		{motion.Sticky, 0x80},
		{motion.MoveAway, 0x100},
		{motion.MoveTowards, 0x200},
		{motion.UseSpheres, 0x400},
		{motion.SetHoldKey, 0x800},
		{motion.Autonomous, 0x1000},
		{motion.ModifyRawState, 0x2000},
		{motion.ModifyInterpretedState, 0x4000},
		{motion.CancelMoveTo, 0x8000},
		{motion.StopCompletely, 0x10000},
		{motion.DisableJumpDuringLink, 0x20000},
		{motion.DefaultFlags, 0x1EE0F},
	})

	checkPins(t, []pin[motion.Code]{
		{motion.OK, 0x0},
		{motion.NoAnimationTable, 0x7},
		{motion.NoPhysicsObject, 0x8},
		{motion.InTheAir, 0x24},
		{motion.NoCrouchInCombat, 0x3F},
		{motion.NoSitInCombat, 0x40},
		{motion.NoSleepInCombat, 0x41},
		{motion.NoEmoteInCombat, 0x42},
		{motion.NotInMotionTable, 0x43},
		{motion.TooManyActions, 0x45},
		{motion.GeneralFailure, 0x47},
		{motion.BadJumpPosition, 0x48},
		{motion.TooLoadedToJump, 0x49},
		{motion.Cancelled, 0x36},
		{motion.TargetLost, 0x37},
		{motion.TargetNotFound, 0x38},
		{motion.Teleported, 0x3C},
		{motion.WentTooFar, 0x3D},
	})

	checkPins(t, []pin[motion.Command]{
		{motion.NoCommand, 0x0},
		{motion.HoldRun, 0x85000001},
		{motion.HoldSidestep, 0x85000002},
		{motion.Ready, 0x41000003},
		{motion.WalkForward, 0x45000005},
		{motion.WalkBackwards, 0x45000006},
		{motion.RunForward, 0x44000007},
		{motion.Fallen, 0x40000008},
		{motion.TurnRight, 0x6500000D},
		{motion.TurnLeft, 0x6500000E},
		{motion.SideStepRight, 0x6500000F},
		{motion.SideStepLeft, 0x65000010},
		{motion.Dead, 0x40000011},
		{motion.Crouch, 0x41000012},
		{motion.Sitting, 0x41000013},
		{motion.Sleeping, 0x41000014},
		{motion.Falling, 0x40000015},
		{motion.MagicBlast, 0x4000002B},
		{motion.NonCombat, 0x8000003D},
		{motion.Magic, 0x80000049},
		{motion.Cheer, 0x1300004C},
		{motion.MagicPowerUp01, 0x1000006F},
		{motion.MagicPowerUp10, 0x10000078},
		{motion.BowDeep, 0x1300007D},
		{motion.Wave, 0x13000087},
	})

	checkPins(t, []pin[motion.Status]{
		{motion.Contact, 0x1},
		{motion.OnWalkable, 0x2},
		{motion.Gravity, 0x4},
		{motion.InCell, 0x8},
		{motion.SelfDriven, 0x10},
		{motion.Constrained, 0x20},
		{motion.Grounded, 0x3},
	})

	checkPins(t, []pin[motion.MovementType]{
		{motion.MoveRaw, 1},
		{motion.MoveInterpreted, 2},
		{motion.StopRaw, 3},
		{motion.StopInterpreted, 4},
		{motion.StopAll, 5},
	})

	// A dialect may gain quirks, but only new ones.
	const releasedQuirks motion.Rules = 1<<32 - 1
	checkPins(t, []pin[motion.Rules]{
		{motion.Retail, 0x0},
		{motion.ACE & releasedQuirks, 0x1FFFF},
		{motion.Acdream & releasedQuirks, 0xE0000000},
	})
}
