package capture

import (
	"cmp"
	"sort"

	"github.com/acmotion/motionlab/internal/format/imported"
)

// A client numbers every action that it sends, whether or not it is about motion. A number that is skipped
// shows that a packet was dropped or filtered out, and it may have held a key's press or release.

// action is one that a client sent.
type action struct {
	number uint32
	time   float64
}

// noteAction remembers the number of a message, if it is a client's action.
func (s *scanner) noteAction(from endpoint, message piece) {
	const opcode = 0xF7B1
	if len(message.data) < 8 || gameOrder.Uint32(message.data) != opcode {
		return
	}
	sent := action{number: gameOrder.Uint32(message.data[4:]), time: message.time}
	s.actions[from] = append(s.actions[from], sent)
	s.actionCount++
}

// gapsIn gives the moments after which actions are missing.
func gapsIn(actions []action) (times []float64) {
	const moment = 1e-6 // seconds; the loss comes after the last action that was captured
	sort.Slice(actions, func(i, j int) bool { return actions[i].number < actions[j].number })
	for i := 1; i < len(actions); i++ {
		before, next := actions[i-1], actions[i]
		isOtherLogin := next.time < before.time // each login counts afresh
		if next.number-before.number <= 1 || isOtherLogin {
			continue
		}
		times = append(times, before.time+moment)
	}
	return times
}

// losses is the moments at which a client's messages may be missing, in order, with times from the earliest packet.
func (s *scanner) losses() []loss {
	all := s.cuts.losses(s.clients, s.earliest)
	for end, client := range s.clients {
		for _, time := range gapsIn(s.actions[end]) {
			all = append(all, loss{client: client, time: time - s.earliest, kind: imported.MissingActions})
		}
	}
	sort.Slice(all, func(i, j int) bool {
		return cmp.Or(cmp.Compare(all[i].time, all[j].time), cmp.Compare(all[i].kind, all[j].kind)) < 0
	})
	return all
}
