package capture

import (
	"slices"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/wire"
)

// inClientsOrder puts each order after the messages that crossed it in flight, and gives it the time of the last.
// A client repeats the server-control stamp of the latest order that it has taken, so an older stamp shows a crossing.
func inClientsOrder(records []task.Record, player uint32) []task.Record {
	const (
		longestFlight = 1    // seconds, there and back
		mostCrossed   = 1000 // messages; it bounds the work on a file whose times are all alike
	)
	records = slices.Clone(records)
	var order, sent wire.Message
	for i, r := range slices.Backward(records) {
		if r.Kind != wire.UpdateMotion || order.Decode(r.Bytes) != nil || !isOrderTo(player, &order) {
			continue
		}
		crossed := i
		for j := i + 1; j < min(len(records), i+mostCrossed) && records[j].Time <= r.Time+longestFlight; j++ {
			if !records[j].Kind.FromClient() || sent.Decode(records[j].Bytes) != nil {
				continue
			}
			isOlder := int16(sent.Stamps.ServerControl-order.Stamps.ServerControl) < 0 // stamps wrap around
			if !isOlder {
				break
			}
			crossed = j
		}
		r.Time = records[crossed].Time
		copy(records[i:crossed], records[i+1:])
		records[crossed] = r
	}
	return records
}
