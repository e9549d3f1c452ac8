package check

import (
	"runtime"
	"slices"
	"sync"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// budget is how many ticks a search may play before it stops growing its sets. Every single quirk is always tried.
const budget = 10_000_000

// search plays trials of one trace, several at a time.
type search struct {
	trace     *clientlog.Trace
	tolerance task.Tolerance
	suspects  []motion.Quirk // those that this input could reach
	workers   int            // how many trials may run at once

	played      sim.Tick // in all trials so far
	wasCutShort bool

	mutex      sync.Mutex // guards the rest, while trials run
	onProgress progress.Func
	done       int
	err        error // once it is set, nothing more is played
}

func newSearch(trace *clientlog.Trace, tolerance task.Tolerance, onProgress progress.Func) *search {
	var reachable motion.Rules
	for _, quirk := range motion.AllQuirks() {
		if quirk.Info().Reachable {
			reachable = reachable.With(quirk)
		}
	}
	suspects := compare.Suspects(reachable, trace.Script).Quirks()
	return &search{trace: trace, tolerance: tolerance, suspects: suspects, workers: workersFor(trace), onProgress: onProgress}
}

// workersFor keeps the memory of a long log the same on any number of cores. A trial holds every tick of each body.
func workersFor(trace *clientlog.Trace) int {
	var ticks [clientlog.RoleCount]sim.Tick
	for i := range trace.Samples {
		if sample := &trace.Samples[i]; sample.Pose.HasAny() {
			ticks[sample.Role] = trace.End
		}
	}
	const mostHeld = 4 * 3600 * sim.Second
	held := ticks[sim.Mover] + ticks[sim.Remote] + ticks[sim.ServerCopy]
	return min(max(int(mostHeld/max(held, 1)), 1), runtime.GOMAXPROCS(0))
}

// dialects are the sets of quirks to switch that make the named rule sets.
func (s *search) dialects() []motion.Rules {
	script := s.trace.Script
	return []motion.Rules{compare.Suspects(motion.ACE^script.Rules, script), compare.Suspects(motion.Acdream^script.Rules, script)}
}

func (s *search) isSpent() bool {
	s.wasCutShort = s.wasCutShort || s.played > budget
	return s.wasCutShort
}

// playOne plays a trial. After an error, its outcome is an empty one.
func (s *search) playOne(t trial) *outcome {
	tried := s.playAll([]motion.Rules{t.switched}, t)
	if len(tried) == 0 {
		return &outcome{}
	}
	return tried[0]
}

// playAll plays a trial under each different set, several at once. After an error it returns nothing.
func (s *search) playAll(sets []motion.Rules, t trial) []*outcome {
	queue := make(chan int, len(sets))
	for i, set := range sets {
		if slices.Index(sets, set) == i {
			queue <- i
		}
	}
	close(queue)

	tried := make([]*outcome, len(sets))
	work := func() {
		for i := range queue {
			own := t
			own.switched = sets[i]
			tried[i] = s.play(own)
		}
	}
	var helpers sync.WaitGroup
	for range min(s.workers, len(sets)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()

	if s.err != nil {
		return nil
	}
	tried = slices.DeleteFunc(tried, func(o *outcome) bool { return o == nil })
	for _, o := range tried {
		s.played += o.played
	}
	return tried
}

func (s *search) play(t trial) *outcome {
	if !s.report(0) {
		return nil
	}
	o, _ := play(s.trace, t, func(int, int) bool { return s.report(0) }) // it fails only if report has
	s.report(1)
	return o
}

// report counts finished trials, passes on the progress, and says whether to go on.
func (s *search) report(finished int) (proceed bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.done += finished

	// The number of trials is not known ahead. Most searches take about one for each suspect.
	if s.err == nil {
		s.err = s.onProgress.Step(s.done, s.done+max(len(s.suspects)-s.done, len(s.suspects)/4))
	}
	return s.err == nil
}
