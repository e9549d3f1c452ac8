package sim

import "github.com/acmotion/motionlab/motion/progress"

// Work is counted in plain steps. An event does more than a step, and either may walk along a queue.
const (
	workPerEvent  = 4
	itemsPerWork  = 64
	workPerReport = progress.Stride
)

// pace spaces reports of progress by the work done, since one tick may hold any number of events.
type pace struct {
	work int // since the last report
}

// add counts some work on a world, and reports the way to the goal if enough has been done.
func (p *pace) add(work int, w *World, goal Tick, onProgress progress.Func) error {
	if onProgress == nil {
		return nil
	}
	p.work += work + w.queuedItems()/itemsPerWork
	if p.work < workPerReport {
		return nil
	}
	p.work = 0
	return onProgress.Step(int(w.tick), int(goal))
}
