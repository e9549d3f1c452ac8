package sim

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/motion/progress"
)

// Player plays a script and seeks in it. It keeps no frames, only a checkpoint every
// few seconds, and after each burst of events, so a seek is quick however long the script.
// While thousands of nodes are queued it keeps fewer checkpoints, and a seek takes longer.
type Player struct {
	cursor      cursor
	events      []Event
	checkpoints checkpoints
	watch       func(*World)
	request     request
	onAlarm     func() // p.report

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
	p.checkpoints.saved = []cursor{p.cursor.clone()}
	p.notify()
	return p
}

// Seek returns the world at a tick, after that tick's events. The world is the
// player's own: read it before the next call, or Clone it.
func (p *Player) Seek(tick Tick) *World {
	tick = max(tick, 0)
	p.skipToward(tick)
	p.playTo(tick)
	return p.cursor.world
}

// SeekWith is Seek for a way that may be long. It reports in ticks, every few milliseconds, counting the
// work of earlier calls too. onProgress must not use the player. A cancelled player can seek again.
// It refuses a run that has queued or animated more than docs/scenarios.md allows.
// With a nil onProgress it is just Seek, and never fails.
func (p *Player) SeekWith(tick Tick, onProgress progress.Func) (*World, error) {
	if onProgress == nil {
		return p.Seek(tick), nil
	}
	tick = max(tick, 0)
	p.skipToward(tick)

	p.request = request{goal: tick, onProgress: onProgress}
	if p.onAlarm == nil {
		p.onAlarm = p.report // made once, since a caller may seek to every tick
	}
	meter := &p.cursor.world.meter
	meter.onAlarm = p.onAlarm
	p.playTo(tick)
	meter.onAlarm = nil
	p.request = request{}

	err := meter.checkLimits(p.cursor.world.tick)
	if meter.abandoned {
		p.cursor = p.checkpoints.saved[0].clone() // the next seek skips ahead from there
		err = cmp.Or(err, progress.ErrCancelled)
	}
	if err != nil {
		return nil, err
	}
	return p.cursor.world, nil
}

// request is the SeekWith that is under way.
type request struct {
	goal       Tick
	onProgress progress.Func
}

func (p *Player) report() {
	const workPerReport = 1000
	world := p.cursor.world
	world.meter.untilAlarm = workPerReport
	proceed := p.request.onProgress(int(world.tick), int(p.request.goal))
	if !proceed || world.meter.checkLimits(world.tick) != nil {
		world.meter.abandon()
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
	fork.onAlarm = nil
	return &fork
}

// skipToward restores a checkpoint if the tick lies behind, or if that saves playing a long way ahead.
func (p *Player) skipToward(tick Tick) {
	now := p.cursor.world
	nearest := p.checkpoints.before(tick)
	const worthSkipping = 256 // less work is quicker than copying a world
	if tick < now.tick || nearest.world.meter.work-now.meter.work > worthSkipping {
		p.cursor = nearest.clone()
	}
}

// playTo plays on to a tick and applies its events, unless the world is abandoned on the way.
func (p *Player) playTo(tick Tick) {
	world := p.cursor.world
	for !world.meter.abandoned {
		if p.cursor.hasDueEvent(p.events) {
			p.applyNext()
			continue
		}
		if world.tick >= tick {
			return
		}
		p.checkpoints.saveIfDue(&p.cursor)
		p.step()
	}
}

func (p *Player) applyNext() {
	p.cursor.applyNext(p.events)
	if p.cursor.next > p.eventsPlayed && !p.cursor.world.meter.abandoned {
		p.eventsPlayed = p.cursor.next
		p.notify()
	}
}

func (p *Player) step() {
	world := p.cursor.world
	world.Step()
	if world.tick > p.latestTick && !world.meter.abandoned {
		p.latestTick = world.tick
		p.notify()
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

// cursor is a world part of the way through a script's events.
type cursor struct {
	world *World
	next  int // the first event not yet applied
}

func (c *cursor) clone() cursor {
	return cursor{world: c.world.Clone(), next: c.next}
}

func (c *cursor) hasDueEvent(events []Event) bool {
	return c.next < len(events) && events[c.next].Tick <= c.world.tick
}

func (c *cursor) applyNext(events []Event) {
	c.world.Apply(events[c.next])
	c.next++
}

func (c *cursor) applyDue(events []Event) {
	for c.hasDueEvent(events) && !c.world.meter.abandoned {
		c.applyNext(events)
	}
}

// playTo plays on to a tick, and applies that tick's events.
func (c *cursor) playTo(tick Tick, events []Event) {
	c.applyDue(events)
	for c.world.tick < tick {
		c.world.Step()
		c.applyDue(events)
	}
}

// A checkpoint is made every so many ticks, and sooner after much work.
const (
	checkpointGap  Tick = 64
	checkpointWork int  = 4096
)

// A queue can grow for as long as a run lasts. Checkpoints share most of a long one, but not all. So that memory
// does not grow with the square of the run's length, all the checkpoints together may copy only so many bytes.
// Once those are spent, checkpoints are further apart and a seek replays more.
const (
	freeBytes    = 4 << 20 // keeps checkpoints close through a short burst
	bytesPerStep = 32      // what each unit of work adds to the allowance

	bytesPerAction = 16
	bytesPerNode   = 48 // in the animation layer, with its clip
	bytesPerTarget = 72
)

// checkpoints are the places from which a player can replay.
type checkpoints struct {
	saved  []cursor // in order of play
	copied int      // bytes of queues and targets, in all of them
}

// saveIfDue saves a checkpoint if the last is far enough behind, and the allowance covers it.
func (c *checkpoints) saveIfDue(at *cursor) {
	now := at.world
	last := c.saved[len(c.saved)-1].world
	if now.tick-last.tick < checkpointGap && now.meter.work-last.meter.work < checkpointWork {
		return
	}

	copied := c.copied + now.mover.unsharedBytes(&last.mover.actor)
	copied += bytesPerTarget * len(now.targets.states)
	if now.remote != nil {
		copied += now.remote.unsharedBytes(&last.remote.actor)
	}
	if now.serverCopy != nil {
		copied += now.serverCopy.unsharedBytes(&last.serverCopy.actor)
	}
	if copied <= freeBytes+bytesPerStep*now.meter.work {
		saved := at.clone()
		saved.world.forgetLastTick() // a seek always steps on from here
		c.saved = append(c.saved, saved)
		c.copied = copied
	}
}

// before returns the latest checkpoint before a tick, or else the first. Clone it to play from it.
func (c *checkpoints) before(tick Tick) *cursor {
	last := &c.saved[len(c.saved)-1]
	if last.world.tick < tick { // so it is for every tick of a first play
		return last
	}
	earlier := sort.Search(len(c.saved), func(i int) bool {
		return c.saved[i].world.tick >= tick
	})
	return &c.saved[max(earlier-1, 0)]
}

// unsharedBytes estimates what a copy of the actor cannot share with an earlier one. The interpreter copies
// its actions. The animation layer rewrites the ends of its queues when a node is pushed, and so copies them.
func (a *actor) unsharedBytes(earlier *actor) int {
	bytes := bytesPerAction * (len(a.interp.Raw().Actions) + len(a.interp.Interpreted().Actions))
	if a.nodesPushed > earlier.nodesPushed {
		bytes += bytesPerNode * max(a.lives.Len(), len(a.anim.Clips())) // leaving the world keeps only the clips
	}
	return bytes
}
