package sim

import "github.com/acmotion/motionlab/motion"

// briefWork is how much of a tick ExplainBriefly traces: some dozens of key presses.
const briefWork = 800

// Explain replays one tick and returns the calls that an actor made in it. The player does not move.
func (p *Player) Explain(tick Tick, role Role) []*motion.Call {
	replay := p.justBefore(tick)
	return replay.trace(tick, role, p.events)
}

// ExplainStart returns the calls of an actor's enter_default_state, which runs once, before the events of tick 0.
func (s Script) ExplainStart(role Role) []*motion.Call {
	trace := new(motion.Trace)
	newWorld(s, map[Role]*motion.Trace{role: trace})
	return trace.Take()
}

// ExplainLatest is Explain for a tick or, if that is a quiet one, for the last
// in which something happened. It leaves the player at the given tick.
func (p *Player) ExplainLatest(tick Tick, role Role) (busy Tick, calls []*motion.Call) {
	return p.explainLatest(tick, role, p.Explain)
}

// ExplainBriefly is ExplainLatest for a caller that cannot wait. If a tick holds more
// than some dozens of events, it gives the first calls and then a note that says so.
func (p *Player) ExplainBriefly(tick Tick, role Role) (busy Tick, calls []*motion.Call) {
	return p.explainLatest(tick, role, p.explainStart)
}

func (p *Player) explainLatest(tick Tick, role Role, explain func(Tick, Role) []*motion.Call) (Tick, []*motion.Call) {
	busy := p.Seek(tick).actor(role).lastActive
	calls := explain(tick, role)
	if len(calls) > 0 || busy == tick {
		return tick, calls
	}
	return busy, explain(busy, role)
}

// explainStart is Explain that gives up after briefWork.
func (p *Player) explainStart(tick Tick, role Role) []*motion.Call {
	replay := p.justBefore(tick)
	world := replay.world
	if role != Remote {
		world.remote = nil // nobody else depends on it, so its work should not count
	}
	world.meter.untilAlarm = briefWork
	world.meter.onAlarm = func() {
		world.SetTrace(role, nil)
		world.meter.abandon()
	}

	calls := replay.trace(tick, role, p.events)
	if world.meter.abandoned {
		const advice = `too much happens in this tick to show here; "motionlab explain" prints all of it`
		calls = append(calls, &motion.Call{Kind: motion.KindNote, Name: "cut short", Detail: advice})
	}
	return calls
}

// justBefore returns a cursor that has played everything before a tick.
func (p *Player) justBefore(tick Tick) cursor {
	replay := p.checkpoints.before(tick).clone()
	if tick > 0 {
		replay.playTo(tick-1, p.events)
	}
	return replay
}

// trace plays the tick that the cursor is just before, and returns an actor's calls.
func (c *cursor) trace(tick Tick, role Role, events []Event) []*motion.Call {
	trace := new(motion.Trace)
	c.world.SetTrace(role, trace)
	if tick > 0 {
		c.world.Step()
	}
	c.applyDue(events)
	return trace.Take()
}
