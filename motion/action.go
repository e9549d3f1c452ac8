package motion

import (
	"encoding/json"
	"slices"
)

// Action is a one-shot motion that has been started and has not finished.
// In JSON it is the list [motion, speed, stamp, autonomous].
type Action struct {
	Motion     Command `json:"motion"`
	Speed      float32 `json:"speed"`
	Stamp      uint32  `json:"stamp"`
	Autonomous bool    `json:"autonomous"` // started by this client, not by the server
}

func newAction(cmd Command, p Params) Action {
	return Action{Motion: cmd, Speed: p.Speed, Stamp: p.Stamp, Autonomous: p.Flags.Has(Autonomous)}
}

// MarshalJSON writes the action as a list.
func (a Action) MarshalJSON() ([]byte, error) {
	return json.Marshal([4]any{a.Motion, a.Speed, a.Stamp, a.Autonomous})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (a *Action) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[4]any{&a.Motion, &a.Speed, &a.Stamp, &a.Autonomous})
}

// withoutOldest is RemoveAction, on either state's list.
func withoutOldest(actions []Action) []Action {
	// A short list keeps its storage. Moving a long one at each removal would take quadratic time.
	const short = 16
	switch {
	case len(actions) == 0:
		return actions
	case len(actions) <= short:
		return slices.Delete(actions, 0, 1)
	default:
		return actions[1:]
	}
}
