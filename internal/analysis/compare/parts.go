package compare

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// A quick test with == says which parts of two frames differ, which spares the
// rest the slow comparison field by field.
const (
	listsPart = iota
	statesPart
	bodyPart
	parts
)

func partOf(f *field.Field) int {
	switch root := f.Root(); {
	case root == "refusals" || strings.HasPrefix(root, "pending_") || strings.Contains(f.Path, ".actions."):
		return listsPart
	case root == "position" || root == "heading" || strings.HasSuffix(root, "_velocity"):
		return bodyPart
	}
	return statesPart
}

func compareParts(a, b *sim.Frame, unlike []bool) {
	if a == nil || b == nil {
		unlike[listsPart], unlike[statesPart], unlike[bodyPart] = a != b, a != b, a != b
		return
	}
	unlike[listsPart] = !slices.Equal(a.Raw.Actions, b.Raw.Actions) || !slices.Equal(a.Interp.Actions, b.Interp.Actions) ||
		!slices.Equal(a.PendingMotions, b.PendingMotions) || !slices.Equal(a.PendingAnimations, b.PendingAnimations) || !slices.Equal(a.Refusals, b.Refusals)
	unlike[statesPart] = statesOf(a) != statesOf(b)
	unlike[bodyPart] = a.Heading != b.Heading || vectorsOf(a) != vectorsOf(b)
}

func vectorsOf(f *sim.Frame) [4]mgl32.Vec3 {
	return [4]mgl32.Vec3{f.Position, f.GroundVelocity, f.StateVelocity, f.PhysicsVelocity}
}

type states struct {
	Intent
	turnRate, charge, maxSpeed float32
	grounded                   bool
}

func statesOf(f *sim.Frame) states {
	return states{IntentOf(f), f.TurnRate, f.JumpCharge, f.MaxSpeed, f.Grounded}
}

// CausesFirst orders the frame's parts along the pipeline, so that of the
// differences in one tick, the first named is the cause of the rest.
var CausesFirst = []string{
	"run_rate", "refusals", "standing_longjump", "interp", "raw", "autorun", "jump_charge", "stamina", "pending_motions", "pending_animations",
	"max_speed", "state_velocity", "ground_velocity", "turn_rate", "grounded", "physics_velocity", "heading", "position",
}
