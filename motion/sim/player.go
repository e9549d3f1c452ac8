package sim

import (
	"fmt"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
)

// Player plays a script and seeks in it. It keeps no frames, only a checkpoint every
// few seconds, so a seek is quick however long the script. While thousands of nodes
// are queued it keeps fewer checkpoints, and a seek takes longer.
type Player struct {
	cursor      cursor
	events      []Event
	checkpoints checkpoints
	watch       func(*World)
	pace        pace

	latestTick   Tick // the latest ever played
	eventsPlayed int  // how many have ever been played
}

// NewPlayer returns a player before tick 0's events. If watch is not nil, it is
// called now, and after each step and each event the first time that it is played.
func NewPlayer(s Script, watch func(*World)) *Player {
	p := &Player{
		cursor: cursor{world: s.NewWorld()},
		events: slices.Clip(s.Events), // so that Append never writes to the caller's storage
		watch:  watch,
	}
	p.checkpoints.save(&p.cursor)
	p.notify()
	return p
}

// Seek returns the world at a tick, after that tick's events. The world is the
// player's own: read it before the next call, or Clone it.
func (p *Player) Seek(tick Tick) *World {
	world, _ := p.SeekWith(tick, nil) // only cancelling can fail
	return world
}

// SeekWith is Seek for a way that may be long. It reports in ticks, every few milliseconds, counting the
// work of earlier calls too. onProgress must not use the player. A cancelled player can seek again.
func (p *Player) SeekWith(tick Tick, onProgress progress.Func) (*World, error) {
	tick = max(tick, 0)
	p.skipToward(tick)

	world := p.cursor.world
	for {
		work := 1
		switch {
		case p.cursor.hasDueEvent(p.events):
			p.applyNext()
			work = workPerEvent
		case world.tick < tick:
			p.step()
		default:
			return world, nil
		}
		if err := p.pace.add(work, world, tick, onProgress); err != nil {
			return nil, err
		}
	}
}

// Fork returns a player of the same events that has no watcher. It shares the checkpoints
// made so far, so it is cheap to make and seeks as quickly. Neither player affects the other.
func (p *Player) Fork() *Player {
	fork := *p
	fork.cursor = p.cursor.clone()
	fork.events = slices.Clip(p.events)
	fork.checkpoints.saved = slices.Clip(p.checkpoints.saved)
	fork.watch = nil
	return &fork
}

// skipToward restores a checkpoint if the tick lies behind, or if that saves playing a long way ahead.
func (p *Player) skipToward(tick Tick) {
	now := p.cursor.world.tick
	if now <= tick && tick <= now+checkpointGap {
		return
	}
	nearest := p.checkpoints.before(tick + 1)
	if tick < now || nearest.world.tick > now {
		p.cursor = nearest.clone()
	}
}

func (p *Player) applyNext() {
	p.cursor.applyNext(p.events)
	if p.cursor.next > p.eventsPlayed {
		p.eventsPlayed = p.cursor.next
		p.notify()
	}
}

func (p *Player) step() {
	world := p.cursor.world
	world.Step()
	if world.tick > p.latestTick {
		p.latestTick = world.tick
		p.notify()
		p.checkpoints.saveIfDue(&p.cursor)
	}
}

func (p *Player) notify() {
	if p.watch != nil {
		p.watch(p.cursor.world)
	}
}

// Append adds an event, which must not be earlier than anything played or listed so far.
func (p *Player) Append(e Event) error {
	earliest := p.latestTick
	if len(p.events) > 0 {
		earliest = max(earliest, p.events[len(p.events)-1].Tick)
	}
	if e.Tick < earliest {
		return fmt.Errorf("sim: cannot append an event at tick %d, before tick %d", e.Tick, earliest)
	}
	p.events = append(p.events, e)
	return nil
}

// Explain replays one tick and returns the calls that an actor made in it. The player does not move.
func (p *Player) Explain(tick Tick, role Role) []*motion.Call {
	replay := p.checkpoints.before(tick).clone()
	if tick > 0 {
		replay.playTo(tick-1, p.events)
	}

	trace := new(motion.Trace)
	replay.world.SetTrace(role, trace)
	if tick > 0 {
		replay.world.Step()
	}
	replay.applyDue(p.events)
	return trace.Take()
}

// ExplainLatest is Explain for a tick or, if that is a quiet one, for the last
// in which something happened. It leaves the player at the given tick.
func (p *Player) ExplainLatest(tick Tick, role Role) (busy Tick, calls []*motion.Call) {
	busy = p.Seek(tick).actor(role).lastActive
	calls = p.Explain(tick, role)
	if len(calls) > 0 || busy == tick {
		return tick, calls
	}
	return busy, p.Explain(busy, role)
}
