package compare

import (
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// part is a set of the pieces into which a frame is divided. Reading fields by their paths is slow,
// so a quick test with == first rules out the parts in which two frames are the same.
type part uint8

const (
	listsPart part = 1 << iota
	statesPart
	bodyPart
	orderPart
	messagesPart
)

// partOf must agree with the functions that differingParts calls.
func partOf(f *field.Field) part {
	root := f.Root()
	switch {
	case root == "refusals", strings.HasPrefix(root, "pending_"), strings.Contains(f.Path, ".actions."):
		return listsPart
	case root == "move_to", root == "stuck_to":
		return orderPart
	case root == "held_by", root == "position", root == "heading", strings.HasSuffix(root, "_velocity"):
		return bodyPart
	default:
		return statesPart
	}
}

// differingParts compares one actor's frames, and not those inside them. A frame is nil for a missing actor,
// and an actor that only one run has is not compared.
func differingParts(a, b *sim.Frame) part {
	if a == nil || b == nil {
		return 0
	}

	var parts part
	if !sameLists(a, b) {
		parts |= listsPart
	}
	if !sameStates(a, b) {
		parts |= statesPart
	}
	if !sameBody(a, b) {
		parts |= bodyPart
	}
	if a.StuckTo != b.StuckTo || !sameOrder(&a.MoveTo, &b.MoveTo) {
		parts |= orderPart
	}
	if !slices.EqualFunc(a.Sent, b.Sent, sameMessage) || !slices.EqualFunc(a.Received, b.Received, sameMessage) {
		parts |= messagesPart
	}
	return parts
}

func sameLists(a, b *sim.Frame) bool {
	return sameList(a.Raw.Actions, b.Raw.Actions) &&
		sameList(a.Interp.Actions, b.Interp.Actions) &&
		sameList(a.PendingMotions, b.PendingMotions) &&
		sameList(a.PendingAnimations, b.PendingAnimations) &&
		sameList(a.Refusals, b.Refusals)
}

// sameList looks at no more items than are compared, since a queue may hold many thousands.
func sameList[T comparable](a, b []T) bool {
	n := min(len(a), listItems)
	return len(a) == len(b) && slices.Equal(a[:n], b[:n])
}

func sameStates(a, b *sim.Frame) bool {
	return intentOf(a) == intentOf(b) &&
		a.TurnRate == b.TurnRate &&
		a.JumpCharge == b.JumpCharge &&
		a.MaxSpeed == b.MaxSpeed &&
		a.Grounded == b.Grounded
}

func sameBody(a, b *sim.Frame) bool {
	return a.Position == b.Position &&
		a.Heading == b.Heading &&
		a.HeldBy == b.HeldBy &&
		a.GroundVelocity == b.GroundVelocity &&
		a.StateVelocity == b.StateVelocity &&
		a.PhysicsVelocity == b.PhysicsVelocity
}

func sameOrder(a, b *sim.OrderState) bool {
	return a.Type == b.Type &&
		sameList(a.Nodes, b.Nodes) &&
		a.Command == b.Command &&
		a.Aux == b.Aux &&
		a.Distance == b.Distance &&
		a.FailCount == b.FailCount &&
		sameCode(a.Ended, b.Ended)
}

func sameCode(a, b *motion.Code) bool {
	if a == nil || b == nil {
		return a == b
	}
	return *a == *b
}
