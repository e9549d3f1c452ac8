package conform

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// tolerance is the relative error allowed in a float.
const tolerance = 1e-5

// snapshot is everything that a step is judged on. The two states and the queue
// stay as loose JSON, because a vector gives only the keys that changed.
type snapshot struct {
	Ret               any            `json:"ret"`
	Host              []hostCall     `json:"host"`
	Raw               map[string]any `json:"raw"`
	Interp            map[string]any `json:"interp"`
	Pending           [][3]any       `json:"pending_motions"`
	StandingLongJump  bool           `json:"standing_longjump"`
	JumpExtent        float32        `json:"jump_extent"`
	MyRunRate         float32        `json:"my_run_rate"`
	ServerActionStamp uint32         `json:"server_action_stamp"`
	StateVelocity     mgl32.Vec3     `json:"state_velocity"`
}

// initialSnapshot is spelled out, so that the vectors check the interpreter's defaults too.
func initialSnapshot() *snapshot {
	s := &snapshot{MyRunRate: 1, Interp: map[string]any{
		"style": "0x8000003D", "forward": "0x41000003", "sidestep": "0x0", "turn": "0x0",
		"forward_speed": 1, "sidestep_speed": 1, "turn_speed": 1, "actions": nil,
	}}
	s.Raw = map[string]any{"hold_key": 1, "forward_hold_key": 0, "sidestep_hold_key": 0, "turn_hold_key": 0}
	maps.Copy(s.Raw, s.Interp)
	return s
}

// advance lays one step's want over the expected snapshot.
func (s *snapshot) advance(want json.RawMessage) (throws bool, err error) {
	s.Ret, s.Host = nil, nil
	change := struct {
		*snapshot
		Pop    int      `json:"pending_pop"`
		Push   [][3]any `json:"pending_push"`
		Throws bool     `json:"throws"`
	}{snapshot: s}
	if err := overlay(want, &change); err != nil {
		return false, err
	}
	if change.Pop < 0 || change.Pop > len(s.Pending) {
		return false, fmt.Errorf("pending_pop is %d, but %d nodes are queued", change.Pop, len(s.Pending))
	}
	s.Pending = append(s.Pending[change.Pop:], change.Push...)
	return change.Throws, nil
}

func observe(m *motion.Interpreter, ret any, calls []hostCall) *snapshot {
	s := &snapshot{
		Ret: ret, Host: calls, StandingLongJump: m.StandingLongJump(), JumpExtent: m.JumpExtent(),
		MyRunRate: m.MyRunRate(), ServerActionStamp: m.ServerActionStamp(), StateVelocity: m.StateVelocity(),
	}
	s.Raw, _ = plain(m.Raw()).(map[string]any)
	s.Interp, _ = plain(m.Interpreted()).(map[string]any)
	for _, node := range m.Pending() {
		s.Pending = append(s.Pending, [3]any{node.Context, node.Motion, node.JumpError})
	}
	return s
}

// plain reduces a value to JSON's own types.
func plain(value any) (reduced any) {
	data, err := json.Marshal(value)
	if err != nil || json.Unmarshal(data, &reduced) != nil {
		return fmt.Sprint(value) // a NaN, which then matches nothing
	}
	return reduced
}

// difference returns the first place where two plain values differ.
func difference(path string, got, want any) *Mismatch {
	gotKeys, _ := got.(map[string]any)
	if wantKeys, ok := want.(map[string]any); ok && gotKeys != nil {
		for _, key := range slices.Sorted(maps.Keys(wantKeys)) {
			if m := difference(path+"."+key, gotKeys[key], wantKeys[key]); m != nil {
				return m
			}
		}
		return nil
	}
	gotItems, gotList := got.([]any)
	wantItems, wantList := want.([]any)
	if (gotList || got == nil) && (wantList || want == nil) && len(gotItems) == len(wantItems) {
		for i := range wantItems {
			if m := difference(fmt.Sprintf("%s.%d", path, i), gotItems[i], wantItems[i]); m != nil {
				return m
			}
		}
		return nil
	}
	if !gotList && !wantList && gotKeys == nil && sameLeaf(path, got, want) {
		return nil
	}
	gotText, _ := json.Marshal(got) // plain values always encode
	wantText, _ := json.Marshal(want)
	return &Mismatch{Field: path[min(1, len(path)):], Got: string(gotText), Want: string(wantText)}
}

func sameLeaf(path string, got, want any) bool {
	name, isName := got.(string)
	switch want := want.(type) {
	case float64:
		if isName { // hold keys are names here and numbers there
			return name == motion.HoldKey(want).String()
		}
		number, ok := got.(float64)
		return ok && (number == want || !isCounter(path) && math.Abs(number-want) <= tolerance*max(1, math.Abs(want)))
	case string:
		gotID, gotErr := motion.ParseCommand(name) // also reads codes and flags, which are hex
		wantID, wantErr := motion.ParseCommand(want)
		return isName && (name == want || gotErr == nil && wantErr == nil && gotID == wantID)
	}
	return got == want
}

// isCounter picks out the stamps and contexts, which must match exactly.
func isCounter(path string) bool {
	return path == ".server_action_stamp" || strings.HasPrefix(path, ".pending_motions.") ||
		strings.Contains(path, ".actions.") && strings.HasSuffix(path, ".2")
}
