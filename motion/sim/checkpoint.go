package sim

import "sort"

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
)

// checkpoints are the places from which a player can replay.
type checkpoints struct {
	saved  []cursor // in order of play
	copied int      // bytes of queues, in all of them
}

// saveIfDue saves a checkpoint if the last is far enough behind, and the allowance covers it.
func (c *checkpoints) saveIfDue(at *cursor) {
	now := at.world
	last := c.saved[len(c.saved)-1].world
	if now.tick-last.tick < checkpointGap && now.meter.work-last.meter.work < checkpointWork {
		return
	}

	copied := c.copied + now.mover.unsharedBytes(&last.mover.actor)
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
