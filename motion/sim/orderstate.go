package sim

import (
	"encoding/json"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
	"github.com/acmotion/motionlab/motion/text"
)

// OrderState is the move-to or turn-to that is running, as a frame has it.
type OrderState struct {
	Type      int            `json:"type"`  // retail's number, such as MoveToObject; 0 if there is no order
	Nodes     []OrderNode    `json:"nodes"` // what is left to do, the present one first
	Command   motion.Command `json:"command"`
	Aux       motion.Command `json:"aux"`      // a turn that steers during a move
	Distance  float32        `json:"distance"` // metres to the goal, as the order measures them
	FailCount int            `json:"fail_count"`
	Ended     *motion.Code   `json:"ended,omitzero"` // only in the tick in which an order ends
}

// The values of OrderState.Type.
const (
	MoveToObject   = 6
	MoveToPosition = 7
	TurnToObject   = 8
	TurnToHeading  = 9
)

// OrderNode is a turn to a heading, in degrees, or else MoveNode.
type OrderNode float32

// MoveNode is the move to the goal. In JSON it is "move".
const MoveNode OrderNode = -1000

// String is "move", or the heading.
func (n OrderNode) String() string {
	if n == MoveNode {
		return "move"
	}
	return text.Decimal(float32(n))
}

// MarshalJSON writes "move", or the heading as a number.
func (n OrderNode) MarshalJSON() ([]byte, error) {
	if n == MoveNode {
		return json.Marshal(n.String())
	}
	return json.Marshal(float32(n))
}

// UnmarshalJSON reads what MarshalJSON writes.
func (n *OrderNode) UnmarshalJSON(data []byte) error {
	if string(data) == `"move"` {
		*n = MoveNode
		return nil
	}
	return json.Unmarshal(data, (*float32)(n))
}

// OrderDetail is what lies behind a frame's OrderState and StuckTo.
type OrderDetail struct {
	Target  string // empty unless the order is about one
	HasGoal bool
	Goal    mgl32.Vec3 // metres; a target's place when it last reported
	Reach   float32    // metres from the goal, origin to origin, at which a move arrives; 0 for a turn

	Start        mgl32.Vec3 // where the order was given
	FailDistance float32    // metres from there, beyond which it fails
	Flags        motion.Flags
	HoldKey      motion.HoldKey
	Retreats     bool // the move is away from the goal

	WaitsForQueue bool // the head node is a turn that cannot begin, or a move cannot steer, until pending_motions is empty
	WaitsForFloor bool // nothing is done in the air

	StickSeconds float32 // how long the stick has left, if there is one
}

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
		Retreats:      retreats(&order),
		WaitsForQueue: a.interp.MotionsPending() && (isAtMove || !hasBegun),
		WaitsForFloor: !a.body.Contact,
	}
	if order.Target != 0 {
		d.Target = w.targets.state(order.Target).Name
	}
	return d
}

func retreats(order *moveto.State) bool {
	flags := order.Params.Flags
	return order.MovingAway || flags.Has(motion.MoveAway) && !flags.Has(motion.MoveTowards)
}

// reachOf is the distance between the origins at which a move arrives, on level ground.
func reachOf(order *moveto.State) float32 {
	if order.Type != moveto.MoveToObject && order.Type != moveto.MoveToPosition {
		return 0
	}
	p := &order.Params
	reach := p.DistanceToObject
	if retreats(order) {
		reach = p.MinDistance
	}

	reach = max(reach, 0)
	if p.Flags.Has(motion.UseSpheres) {
		reach += HumanRadius + order.Goal.Radius
	}
	return reach
}
