package sim

// Work is counted in plain steps, each of which takes under a microsecond.
const (
	workPerEvent  = 2
	bytesPerWork  = 32 // of a message, sent or received
	nodesPerWork  = 256
	framesPerWork = 32 // of animation, or clips appended
)

// meter measures the work that a world does. Time in ticks says little about that: one tick may hold any
// number of events, and one step may deliver or finish all that they left behind.
type meter struct {
	work int // since the run began; the same on every replay

	onAlarm    func() // called in the midst of the work, so it must not change what is played
	untilAlarm int
	abandoned  bool // the world will be thrown away, so the rest of the step may be left undone
}

// spend counts some work.
func (m *meter) spend(work int) {
	m.work += work
	m.risk(work)
}

// risk brings the alarm nearer, for work that may or may not have been done.
func (m *meter) risk(work int) {
	if m.onAlarm == nil {
		return
	}
	m.untilAlarm -= work
	if m.untilAlarm <= 0 {
		m.onAlarm()
	}
}

// copied counts the moving of a few items, as a long list grows. When that happens differs between replays.
func (m *meter) copied() {
	m.risk(1)
}

// abandon silences the alarm, and cuts the present step short.
func (m *meter) abandon() {
	m.onAlarm = nil
	m.abandoned = true
}
