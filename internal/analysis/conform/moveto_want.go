package conform

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/moveto"
)

// moveToWant is all that is compared after a step of a move-to case.
type moveToWant struct {
	orderState
	Host  []hostCall   `json:"host"`
	Ended *motion.Code `json:"ended"`
	Ret   *mgl32.Vec3  `json:"ret"` // right, forward and degrees clockwise
}

// orderState is the part that lasts from step to step.
type orderState struct {
	Type       motion.MovementType `json:"type"`
	Nodes      []orderNode         `json:"nodes"`
	Command    motion.Command      `json:"command"`
	Aux        motion.Command      `json:"aux"`
	MovingAway bool                `json:"moving_away"`
	FailCount  int                 `json:"fail_count"`
	Goal       mgl32.Vec3          `json:"goal"`
	Watching   bool                `json:"watching"`
	Quantum    float32             `json:"quantum"`
	Stuck      bool                `json:"stuck"`
}

// clone returns a copy that can be decoded into. The decoder reuses a list, so that is not shared.
func (s orderState) clone() orderState {
	s.Nodes = slices.Clone(s.Nodes)
	return s
}

func orderStateOf(m *moveto.Manager) orderState {
	order := m.State()
	watched, quantum := m.Watching()
	stuckTo, _ := m.StuckTo()
	state := orderState{
		Type:       order.Type,
		Command:    order.Command,
		Aux:        order.Aux,
		MovingAway: order.MovingAway,
		FailCount:  order.FailCount,
		Goal:       order.Goal.Position,
		Watching:   watched != 0,
		Quantum:    quantum,
		Stuck:      stuckTo != 0,
	}
	for _, node := range m.Nodes() {
		state.Nodes = append(state.Nodes, orderNode(node))
	}
	return state
}

type orderNode moveto.Node

func (n orderNode) String() string {
	if n.IsMove {
		return "move"
	}
	return fmt.Sprint(n.Heading)
}

func (n orderNode) matches(want orderNode) bool {
	return n.IsMove == want.IsMove && isCloseAngle(n.Heading, want.Heading)
}

// hostCall is one call that the stub recorded. The arguments that it does not have are zero.
type hostCall struct {
	name    string
	motion  motion.Command
	speed   float32
	holdKey uint32
	heading float32
}

func (c hostCall) String() string {
	switch c.name {
	case "Do":
		return fmt.Sprintf("Do(%v, %v, %v)", c.motion, c.speed, c.holdKey)
	case "Stop":
		return fmt.Sprintf("Stop(%v, %v)", c.motion, c.holdKey)
	case "set_heading":
		return fmt.Sprintf("set_heading(%v)", c.heading)
	default:
		return c.name
	}
}

func (c hostCall) matches(want hostCall) bool {
	isSameCall := c.name == want.name && c.motion == want.motion && c.holdKey == want.holdKey
	return isSameCall && isClose(c.speed, want.speed) && isCloseAngle(c.heading, want.heading)
}

// compare returns the first field in which w, the outcome of a step, is not what is wanted.
func (w *moveToWant) compare(want *moveToWant) *Mismatch {
	switch {
	case !slices.EqualFunc(w.Host, want.Host, hostCall.matches):
		return differs("host", w.Host, want.Host)
	case endedText(w.Ended) != endedText(want.Ended):
		return differs("ended", endedText(w.Ended), endedText(want.Ended))
	case !isCloseOffset(w.Ret, want.Ret):
		return differs("ret", asJSON(w.Ret), asJSON(want.Ret))
	case w.Type != want.Type:
		return differs("type", w.Type, want.Type)
	case !slices.EqualFunc(w.Nodes, want.Nodes, orderNode.matches):
		return differs("nodes", w.Nodes, want.Nodes)
	case w.Command != want.Command:
		return differs("command", w.Command, want.Command)
	case w.Aux != want.Aux:
		return differs("aux", w.Aux, want.Aux)
	case w.MovingAway != want.MovingAway:
		return differs("moving_away", w.MovingAway, want.MovingAway)
	case w.FailCount != want.FailCount:
		return differs("fail_count", w.FailCount, want.FailCount)
	case !slices.EqualFunc(w.Goal[:], want.Goal[:], isClose):
		return differs("goal", w.Goal, want.Goal)
	case w.Watching != want.Watching:
		return differs("watching", w.Watching, want.Watching)
	case !isClose(w.Quantum, want.Quantum):
		return differs("quantum", w.Quantum, want.Quantum)
	case w.Stuck != want.Stuck:
		return differs("stuck", w.Stuck, want.Stuck)
	default:
		return nil
	}
}

func differs[T any](field string, got, want T) *Mismatch {
	return &Mismatch{Field: field, Got: fmt.Sprint(got), Want: fmt.Sprint(want)}
}

func endedText(code *motion.Code) string {
	if code == nil {
		return "absent"
	}
	return code.String()
}

// slack is the error allowed in a float of a move-to case.
func slack(want float32) float64 {
	return 0.001 * max(1, math.Abs(float64(want))/10)
}

func isClose(got, want float32) bool {
	return math.Abs(float64(got)-float64(want)) <= slack(want)
}

// isCloseAngle takes 0 and 360 degrees for the same.
func isCloseAngle(got, want float32) bool {
	return math.Abs(math.Remainder(float64(got)-float64(want), 360)) <= slack(want)
}

func isCloseOffset(got, want *mgl32.Vec3) bool {
	if got == nil || want == nil {
		return got == want
	}
	return isClose(got[0], want[0]) && isClose(got[1], want[1]) && isCloseAngle(got[2], want[2])
}
