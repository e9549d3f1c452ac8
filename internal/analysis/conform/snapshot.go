package conform

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// change is a step's "want": what the call returns and records, and what it changes.
// Its lists and states stay as loose JSON, so that a mismatch can quote what the vector wrote.
type change struct {
	Ret               any            `json:"ret"`
	Host              []any          `json:"host"`
	Raw               map[string]any `json:"raw"`
	Interp            map[string]any `json:"interp"`
	PendingPop        int            `json:"pending_pop"`
	PendingPush       []any          `json:"pending_push"`
	StandingLongJump  *bool          `json:"standing_longjump"`
	JumpExtent        *float32       `json:"jump_extent"`
	MyRunRate         *float32       `json:"my_run_rate"`
	ServerActionStamp *uint32        `json:"server_action_stamp"`
	StateVelocity     *mgl32.Vec3    `json:"state_velocity"`
	Throws            bool           `json:"throws"`
}

// The keys of the two states, in the order in which they are compared.
var (
	rawKeys    = slices.Sorted(maps.Keys(initialSnapshot().raw))
	interpKeys = slices.Sorted(maps.Keys(initialSnapshot().interp))
)

// checkKeys looks for unknown keys in the loose parts, where the decoder cannot.
func (c *change) checkKeys() error {
	if err := checkStateKeys("raw", c.Raw, rawKeys); err != nil {
		return err
	}
	if err := checkStateKeys("interp", c.Interp, interpKeys); err != nil {
		return err
	}
	if holdsObject(c.Ret) || holdsObject(c.Host) || holdsObject(c.PendingPush) {
		return errors.New("ret, host and pending_push hold lists and single values, not objects")
	}
	return nil
}

func checkStateKeys(name string, state map[string]any, known []string) error {
	for _, key := range slices.Sorted(maps.Keys(state)) {
		if !slices.Contains(known, key) {
			return fmt.Errorf("unknown field %q in %s", key, name)
		}
		if holdsObject(state[key]) {
			return fmt.Errorf("%s.%s holds lists and single values, not objects", name, key)
		}
	}
	return nil
}

func holdsObject(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return true
	case []any:
		return slices.ContainsFunc(value, holdsObject)
	default:
		return false
	}
}

// snapshot is everything that is wanted after a step: all the changes so far, laid over one another.
type snapshot struct {
	ret               any
	host              []any
	raw               map[string]any
	interp            map[string]any
	pending           []any
	standingLongJump  bool
	jumpExtent        float32
	myRunRate         float32
	serverActionStamp uint32
	stateVelocity     mgl32.Vec3
}

// initialSnapshot is spelled out, so that the vectors check the interpreter's defaults too.
func initialSnapshot() *snapshot {
	interp := map[string]any{
		"style":          "0x8000003D",
		"forward":        "0x41000003",
		"forward_speed":  1.0,
		"sidestep":       "0x0",
		"sidestep_speed": 1.0,
		"turn":           "0x0",
		"turn_speed":     1.0,
		"actions":        nil,
	}
	raw := map[string]any{"hold_key": 1.0, "forward_hold_key": 0.0, "sidestep_hold_key": 0.0, "turn_hold_key": 0.0}
	maps.Copy(raw, interp)
	return &snapshot{raw: raw, interp: interp, myRunRate: 1}
}

// advance lays one step's change over the snapshot.
func (s *snapshot) advance(c *change) error {
	if c.PendingPop < 0 || c.PendingPop > len(s.pending) {
		return fmt.Errorf("pending_pop is %d, but %d nodes are queued", c.PendingPop, len(s.pending))
	}
	s.pending = append(s.pending[c.PendingPop:], c.PendingPush...)

	s.ret = c.Ret
	s.host = c.Host
	maps.Copy(s.raw, c.Raw)
	maps.Copy(s.interp, c.Interp)
	setIfGiven(&s.standingLongJump, c.StandingLongJump)
	setIfGiven(&s.jumpExtent, c.JumpExtent)
	setIfGiven(&s.myRunRate, c.MyRunRate)
	setIfGiven(&s.serverActionStamp, c.ServerActionStamp)
	setIfGiven(&s.stateVelocity, c.StateVelocity)
	return nil
}

func setIfGiven[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// compare returns the first field, in alphabetical order, in which the interpreter differs from the snapshot.
func (s *snapshot) compare(m *motion.Interpreter, ret any, hostCalls []any) *Mismatch {
	var c comparer
	c.compare("host", hostCalls, s.host)

	interp := interpretedValues(m.Interpreted())
	for _, key := range interpKeys {
		c.compare("interp."+key, interp[key], s.interp[key])
	}

	c.compare("jump_extent", m.JumpExtent(), s.jumpExtent)
	c.compare("my_run_rate", m.MyRunRate(), s.myRunRate)
	c.compare("pending_motions", nodeList(m.Pending()), s.pending)

	raw := rawValues(m.Raw())
	for _, key := range rawKeys {
		c.compare("raw."+key, raw[key], s.raw[key])
	}

	c.compare("ret", ret, s.ret)
	c.compare("server_action_stamp", m.ServerActionStamp(), s.serverActionStamp)
	c.compare("standing_longjump", m.StandingLongJump(), s.standingLongJump)
	c.compare("state_velocity", vectorList(m.StateVelocity()), vectorList(s.stateVelocity))
	return c.first
}

func interpretedValues(s motion.InterpretedState) map[string]any {
	return map[string]any{
		"style":          s.Style,
		"forward":        s.Forward,
		"forward_speed":  s.ForwardSpeed,
		"sidestep":       s.Sidestep,
		"sidestep_speed": s.SidestepSpeed,
		"turn":           s.Turn,
		"turn_speed":     s.TurnSpeed,
		"actions":        actionList(s.Actions),
	}
}

func rawValues(s motion.RawState) map[string]any {
	return map[string]any{
		"hold_key":          s.HoldKey,
		"style":             s.Style,
		"forward":           s.Forward,
		"forward_hold_key":  s.ForwardHoldKey,
		"forward_speed":     s.ForwardSpeed,
		"sidestep":          s.Sidestep,
		"sidestep_hold_key": s.SidestepHoldKey,
		"sidestep_speed":    s.SidestepSpeed,
		"turn":              s.Turn,
		"turn_hold_key":     s.TurnHoldKey,
		"turn_speed":        s.TurnSpeed,
		"actions":           actionList(s.Actions),
	}
}

func actionList(actions []motion.Action) []any {
	if actions == nil {
		return nil
	}
	list := make([]any, len(actions))
	for i, a := range actions {
		list[i] = []any{a.Motion, a.Speed, a.Stamp, a.Autonomous}
	}
	return list
}

func nodeList(nodes []motion.Node) []any {
	var list []any
	for _, node := range nodes {
		list = append(list, []any{node.Context, node.Motion, node.JumpError})
	}
	return list
}

func vectorList(v mgl32.Vec3) []any {
	return []any{v[0], v[1], v[2]}
}
