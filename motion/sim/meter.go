package sim

import "fmt"

// The limits of a run. The first two bound its memory, and the last its time.
const (
	maxQueue  = 100_000    // nodes in one actor's queue
	maxNodes  = 1_000_000  // pushed by all its actors
	maxFrames = 20_000_000 // of animation, likewise
)

// Work is counted in plain steps, each of which takes under a microsecond.
const (
	workPerEvent  = 2
	bytesPerWork  = 32 // of a message, sent or received
	framesPerWork = 32 // of animation, or clips appended
)

// meter measures the work that a world does. Time in ticks says little about that: one tick may hold any
// number of events, and one step may deliver or finish all the messages and nodes that they queued.
type meter struct {
	work, nodes, frames, longestQueue int // since the run began; the same on every replay

	onAlarm    func() // called in the midst of the work, so it must not change what is played
	untilAlarm int    // the work left before the next call; onAlarm sets it again
	abandoned  bool   // the world will be thrown away, so the rest of the step may be left undone
}

// spend counts some work, and calls onAlarm once untilAlarm is used up.
func (m *meter) spend(work int) {
	m.work += work
	if m.onAlarm == nil {
		return
	}
	m.untilAlarm -= work
	if m.untilAlarm <= 0 {
		m.onAlarm()
	}
}

// spendNode counts a node that has been pushed, and made its queue so long.
func (m *meter) spendNode(queueLength int) {
	m.longestQueue = max(m.longestQueue, queueLength)
	m.nodes++
	m.spend(1)
}

// spendFrames counts frames of animation that are played, or clips that are appended.
func (m *meter) spendFrames(frames int) {
	m.frames += frames
	m.spend(frames / framesPerWork)
}

// checkLimits returns an error if the run, which has reached a tick, is too heavy to play on.
func (m *meter) checkLimits(tick Tick) error {
	const tooHeavy = "the run is too heavy to play: by %.0f s it has "
	switch {
	case m.longestQueue > maxQueue:
		const format = tooHeavy + "more than the limit of %d motions waiting in one queue"
		return fmt.Errorf(format, tick.Seconds(), maxQueue)
	case m.nodes > maxNodes:
		const format = tooHeavy + "queued more than the limit of %d motions, counting those of any copy"
		return fmt.Errorf(format, tick.Seconds(), maxNodes)
	case m.frames > maxFrames:
		const format = tooHeavy + "played more than the limit of %d frames of animation; " +
			"lower the speeds, the run rate or the table's rates, or end it sooner"
		return fmt.Errorf(format, tick.Seconds(), maxFrames)
	default:
		return nil
	}
}

// abandon stops the calls to onAlarm, and lets the rest of the present step be skipped.
func (m *meter) abandon() {
	m.onAlarm = nil
	m.abandoned = true
}
