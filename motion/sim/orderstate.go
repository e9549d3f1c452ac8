package sim

import (
	"encoding/json"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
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
	return decimal(float32(n))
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

	WaitsForQueue bool // the head node is a turn that cannot begin, or a move cannot steer, until pending_motions is empty
	WaitsForFloor bool // nothing is done in the air

	StickSeconds float32 // how long the stick has left, if there is one
}
