package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/motion"
)

// Script is everything that decides a run.
type Script struct {
	Rules    motion.Rules
	Settings Settings
	Events   []Event // in order of tick
}

// NaturalEnd is a second after everything has come to rest. If that has not
// happened a minute after the last event, it is five seconds after that event.
func (s Script) NaturalEnd() Tick {
	var last Tick
	if len(s.Events) > 0 {
		last = s.Events[len(s.Events)-1].Tick
	}
	p := NewPlayer(s, nil)
	for tick := last; tick <= last+60*Second; tick++ {
		if p.Seek(tick).Resting() {
			return tick + Second
		}
	}
	return last + 5*Second
}

// checkpointGap bounds how many steps a seek replays.
const checkpointGap Tick = 64

// cursor is a world part of the way through a script.
type cursor struct {
	world *World
	next  int // the first event not yet applied
}

func (c cursor) clone() cursor { return cursor{c.world.Clone(), c.next} }

// Player plays a script and seeks in it. It keeps a checkpoint every few
// seconds and no frames, so a seek is quick however long the script.
type Player struct {
	cursor
	events      []Event
	checkpoints []cursor // each taken after a step and before that tick's events
	copied      int      // queue nodes, in all the checkpoints
	watch       func(*World)

	reached Tick // the latest tick ever played
	applied int  // how many events have ever been played
}

// NewPlayer returns a player before tick 0's events. If watch is not nil, it is
// called now, and after each step and each event the first time that it is played.
func NewPlayer(s Script, watch func(*World)) *Player {
	p := &Player{cursor: cursor{world: NewWorld(s.Rules, s.Settings)}, events: slices.Clip(s.Events), watch: watch}
	p.checkpoints = []cursor{p.clone()}
	p.notify()
	return p
}

// Seek returns the world at a tick, after that tick's events. The world is the
// player's own: read it before the next call, or Clone it.
func (p *Player) Seek(tick Tick) *World {
	tick = max(tick, 0)
	if now := p.world.tick; tick < now || tick > now+checkpointGap {
		if from := p.checkpointBefore(tick + 1); tick < now || from.world.tick > now {
			p.cursor = from.clone()
		}
	}
	for p.playDue(); p.world.tick < tick; p.playDue() {
		p.step()
	}
	return p.world
}

// Append adds an event, which must not be earlier than anything played or listed so far.
func (p *Player) Append(e Event) error {
	latest := p.reached
	if n := len(p.events); n > 0 {
		latest = max(latest, p.events[n-1].Tick)
	}
	if e.Tick < latest {
		return fmt.Errorf("sim: cannot append an event at tick %d, before tick %d", e.Tick, latest)
	}
	p.events = append(p.events, e)
	return nil
}

// Explain replays one tick and returns the calls that an actor made in it. The player does not move.
func (p *Player) Explain(tick Tick, role Role) []*motion.Call {
	c, trace := p.checkpointBefore(tick).clone(), new(motion.Trace)
	for c.world.tick < tick {
		if p.replayDue(&c); c.world.tick == tick-1 {
			c.world.SetTrace(role, trace)
		}
		c.world.Step()
	}
	c.world.SetTrace(role, trace)
	p.replayDue(&c)
	return trace.Take()
}

// ExplainLatest is Explain for a tick or, if that is a quiet one, for the last
// in which something happened. It leaves the player at the given tick.
func (p *Player) ExplainLatest(tick Tick, role Role) (busy Tick, calls []*motion.Call) {
	busy = p.Seek(tick).actor(role).lastActive
	if calls = p.Explain(tick, role); len(calls) > 0 || busy == tick {
		return tick, calls
	}
	return busy, p.Explain(busy, role)
}

// checkpointBefore returns the latest checkpoint before a tick, or the first.
func (p *Player) checkpointBefore(tick Tick) cursor {
	i, _ := slices.BinarySearchFunc(p.checkpoints, tick, func(c cursor, t Tick) int { return cmp.Compare(c.world.tick, t) })
	return p.checkpoints[max(i-1, 0)]
}

func (p *Player) due(c *cursor) bool {
	return c.next < len(p.events) && p.events[c.next].Tick <= c.world.tick
}

func (p *Player) replayDue(c *cursor) {
	for ; p.due(c); c.next++ {
		c.world.Apply(p.events[c.next])
	}
}

func (p *Player) playDue() {
	c := &p.cursor
	for p.due(c) {
		c.world.Apply(p.events[c.next])
		if c.next++; c.next > p.applied {
			p.applied = c.next
			p.notify()
		}
	}
}

func (p *Player) step() {
	if p.world.Step(); p.world.tick <= p.reached {
		return
	}
	p.reached = p.world.tick
	p.notify()
	// A checkpoint copies the queues, so a queue that stays very long spaces them out.
	const freeNodes, nodesPerTick = 200_000, 2
	copied := p.copied + p.world.mover.lives.Len()
	if p.reached-p.checkpoints[len(p.checkpoints)-1].world.tick >= checkpointGap && copied <= freeNodes+nodesPerTick*int(p.reached) {
		p.checkpoints, p.copied = append(p.checkpoints, p.clone()), copied
	}
}

func (p *Player) notify() {
	if p.watch != nil {
		p.watch(p.world)
	}
}
