package sim

import "sort"

// A checkpoint copies every queue, and a queue can grow for as long as a run lasts. So that
// memory does not grow with the square of that, all the checkpoints together may copy only so
// many items. While the queues are long, checkpoints are further apart and a seek replays more.
const (
	checkpointGap Tick = 64 // the least between two checkpoints

	freeItems    = 200_000 // keeps checkpoints close through a short burst
	itemsPerTick = 1       // what each tick played adds to the allowance
)

// checkpoints are the places from which a player can replay.
type checkpoints struct {
	saved  []cursor // in order of tick; each is from after a step and before that tick's events
	copied int      // queued items, in all of them
}

func (c *checkpoints) save(at *cursor) {
	c.saved = append(c.saved, at.clone())
	c.copied += at.world.queuedItems()
}

// saveIfDue saves a checkpoint if the last is far enough behind, and the allowance covers it.
func (c *checkpoints) saveIfDue(at *cursor) {
	now := at.world.tick
	last := c.saved[len(c.saved)-1].world.tick
	if now-last < checkpointGap {
		return
	}

	allowance := freeItems + itemsPerTick*int(now)
	if c.copied+at.world.queuedItems() <= allowance {
		c.save(at)
	}
}

// before returns the latest checkpoint before a tick, or else the first. Clone it to play from it.
func (c *checkpoints) before(tick Tick) *cursor {
	earlier := sort.Search(len(c.saved), func(i int) bool {
		return c.saved[i].world.tick >= tick
	})
	return &c.saved[max(earlier-1, 0)]
}

// queuedItems measures the parts of a world that have no bound on their size.
func (w *World) queuedItems() int {
	items := w.mover.queuedItems()
	if w.remote != nil {
		items += w.remote.queuedItems() + w.remote.inFlight.Len()
	}
	return items
}

// queuedItems is the length of the actor's longest list. They mostly grow together, but
// leaving the world drops the nodes and keeps the clips.
func (a *actor) queuedItems() int {
	return max(
		a.lives.Len(),
		len(a.anim.Clips())-1, // the loop is always there
		len(a.interp.Raw().Actions),
		len(a.interp.Interpreted().Actions),
	)
}
