package sim

import (
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
)

// viewOrder fills the frame's fields about the order and the stick.
func (a *actor) viewOrder(f *Frame) {
	nodes := a.shownNodes[:0]
	for _, node := range a.moveTo.Nodes() {
		if node.IsMove {
			nodes = append(nodes, MoveNode)
		} else {
			nodes = append(nodes, OrderNode(node.Heading))
		}
	}

	order := a.moveTo.State()
	f.MoveTo = OrderState{
		Type:      int(order.Type),
		Nodes:     nodes,
		Command:   order.Command,
		Aux:       order.Aux,
		Distance:  withoutNegativeZero(a.moveTo.Distance()),
		FailCount: order.FailCount,
	}
	if a.hasEnded && a.endedAt == a.world.tick {
		f.MoveTo.Ended = &a.endedWith
	}

	f.StuckTo = NoTarget
	stuckTo, _ := a.moveTo.StuckTo()
	if stuckTo != 0 {
		f.StuckTo = a.world.targets.state(stuckTo).Name
	}
}

// Order describes an actor's order and stick, for drawing them.
func (w *World) Order(role Role) OrderDetail {
	a := w.actor(role)
	_, stickLeft := a.moveTo.StuckTo()
	if !a.hasOrder() {
		return OrderDetail{StickSeconds: float32(stickLeft.Seconds())}
	}

	order := a.moveTo.State()
	hasBegun := order.Command != motion.NoCommand
	nodes := a.moveTo.Nodes()
	isAtMove := len(nodes) > 0 && nodes[0].IsMove
	d := OrderDetail{
		HasGoal:       order.Type != moveto.TurnToHeading,
		Goal:          order.Goal.Position,
		Reach:         reachOf(&order),
		Start:         order.Start,
		FailDistance:  order.Params.FailDistance,
		Flags:         order.Params.Flags,
		HoldKey:       order.Params.HoldKey,
		WaitsForQueue: a.interp.MotionsPending() && (isAtMove || !hasBegun),
		WaitsForFloor: !a.body.Contact,
	}
	if order.Target != 0 {
		d.Target = w.targets.state(order.Target).Name
	}
	return d
}

// reachOf is the distance between the origins at which a move arrives, on level ground.
func reachOf(order *moveto.State) float32 {
	if order.Type != moveto.MoveToObject && order.Type != moveto.MoveToPosition {
		return 0
	}
	p := &order.Params
	onlyRetreats := p.Flags.Has(motion.MoveAway) && !p.Flags.Has(motion.MoveTowards)
	reach := p.DistanceToObject
	if order.MovingAway || onlyRetreats {
		reach = p.MinDistance
	}

	reach = max(reach, 0)
	if p.Flags.Has(motion.UseSpheres) {
		reach += HumanRadius + order.Goal.Radius
	}
	return reach
}
