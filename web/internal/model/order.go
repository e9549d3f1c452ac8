package model

import (
	"fmt"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// Order is the panel about a move-to, a turn-to or a stick. It has no Title while there is nothing to show.
type Order struct {
	Pointed   bool
	Title     string
	Term      string
	Figures   string
	Nodes     [3]string // the present one first
	Status    string
	IsWaiting bool
	HasFailed bool
}

var orderNames = map[int]string{
	sim.MoveToObject:   "MoveToObject",
	sim.MoveToPosition: "MoveToPosition",
	sim.TurnToObject:   "TurnToObject",
	sim.TurnToHeading:  "TurnToHeading",
}

func (b *Builder) order() Order {
	var m Order
	switch {
	case b.actor.MoveTo.Type != 0:
		m = b.runningOrder()
	case b.actor.StuckTo != sim.NoTarget:
		m = b.stick()
	case b.role == sim.Mover:
		m = b.endedOrder()
	}
	m.Pointed = b.pointed("move-to")
	return m
}

func (b *Builder) runningOrder() Order {
	state := b.actor.MoveTo
	detail := b.work.Deck.World().Order(b.role)
	name := orderNames[state.Type]
	m := Order{Title: name + " " + detail.Target, Term: name}
	if state.Type == sim.MoveToObject || state.Type == sim.MoveToPosition {
		m.Figures = viz.Fixed(state.Distance, 2) + " m"
	}
	for i, node := range firstOf(state.Nodes, len(m.Nodes)) {
		m.Nodes[i] = "move"
		if node != sim.MoveNode {
			m.Nodes[i] = "turn " + viz.Fixed(float32(node), 1) + "°"
		}
	}

	isMoving := len(state.Nodes) > 0 && state.Nodes[0] == sim.MoveNode
	m.IsWaiting = detail.WaitsForFloor || detail.WaitsForQueue
	switch {
	case detail.WaitsForFloor:
		m.Status = "Waits for the ground."
	case detail.WaitsForQueue && isMoving:
		m.Status = "Moving, and cannot steer until pending_motions is empty."
	case detail.WaitsForQueue:
		m.Status = fmt.Sprintf("Waits for pending_motions to empty (%d queued).", len(b.actor.PendingMotions))
	case isMoving && state.Aux != motion.NoCommand:
		m.Status = fmt.Sprintf("Moving by %v, and steering by %v.", state.Command, state.Aux)
	case isMoving:
		m.Status = fmt.Sprintf("Moving by %v, with the hold key %v.", state.Command, detail.HoldKey)
	case state.Command == motion.NoCommand:
		m.Status = "The turn begins in the next step."
	default:
		m.Status = fmt.Sprintf("Turning by %v, now at %s°.", state.Command, viz.Fixed(b.actor.Heading, 0))
	}
	return m
}

func (b *Builder) stick() Order {
	seconds := b.work.Deck.World().Order(b.role).StickSeconds
	return Order{
		Title:   "Stuck to " + b.actor.StuckTo,
		Term:    "StickyManager",
		Figures: viz.Fixed(max(seconds, 0), 1) + " s left",
		Status:  "The stick replaces the body's own movement.",
	}
}

// endedOrder says for a moment how the mover's last order ended.
func (b *Builder) endedOrder() Order {
	const shownFor = 2 * sim.Second
	now := b.work.Deck.Tick()
	begun := tape.UpTo(b.work.Deck.Tape().Orders, now, func(o *tape.Order) sim.Tick { return o.From })
	if len(begun) == 0 {
		return Order{}
	}
	last := begun[len(begun)-1]
	if last.To > now || now-last.To > shownFor {
		return Order{}
	}
	name := orderNames[last.Type]
	return Order{
		Title:     name + " " + last.Target,
		Term:      name,
		Status:    fmt.Sprintf("Ended at tick %d with %v: %s.", last.To, last.Code, last.Code.Meaning()),
		HasFailed: last.Code != motion.OK,
	}
}
