package sim

import (
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/internal/anim"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/wire"
)

// This file has what holds a body back, so that it covers less ground than its animation asks for.

// leashOffset is a step's movement after the leash has had its say. The rotation is untouched.
func (a *actor) leashOffset(offset anim.Offset) (allowed anim.Offset, slowed bool) {
	const negligible = 1e-5 // metres; adding and removing modifiers leaves rounding errors
	metres := exact.Hypot(offset.Right, offset.Forward, 0)
	share := a.leash.PayOut(metres, a.body.Contact)
	offset.Right = float64(offset.Right * share)
	offset.Forward = float64(offset.Forward * share)
	return offset, share < 1 && metres > negligible
}

// noteHold records what held the body in this step, and explains it in the step where that begins.
func (a *actor) noteHold(hit body.Collision, leashed bool) {
	before := a.heldBy
	switch {
	case hit.Wall:
		a.heldBy = HeldByWall
	case hit.Ledge:
		a.heldBy = HeldByLedge
	case leashed:
		a.heldBy = HeldByLeash
	default:
		a.heldBy = ""
	}
	if a.heldBy == "" || a.heldBy == before {
		return
	}

	a.lastActive = a.world.tick
	if a.trace != nil {
		a.explainHold()
	}
}

func (a *actor) explainHold() {
	switch a.heldBy {
	case HeldByWall:
		a.trace.Note("held by a wall", "the body keeps only the part of its step that lies along the wall")
	case HeldByLedge:
		a.trace.Note("held by a ledge", "the body does not walk off a drop of over 1.5 m; with edge-slide off it would")
	default:
		const text = "the body is %v m of path from the server's last position; " +
			"it slows from %v m and stands at %v m, and more lag makes that worse"
		a.trace.Notef("held by the leash", text, a.leash.Length(), body.LeashStart, body.LeashMax)
	}
}

// distanceTo is in metres, height included.
func (a *actor) distanceTo(position wire.Position) float64 {
	x, y, z := position.Stage()
	return exact.Hypot(x-a.body.X, y-a.body.Y, z-a.body.Z)
}
