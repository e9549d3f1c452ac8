package check

import (
	"runtime"
	"sync"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// budget is how many ticks a search may play before it stops adding quirks. Every single quirk is always tried.
const budget = 10_000_000

// trial says how to compare a trace with one run.
type trial struct {
	switched  motion.Rules
	tolerance task.Tolerance
	until     sim.Tick // if not 0, the rest of the trace is left out
	method    method
}

// method is what a trial compares.
type method int

const (
	valuesAndLegs method = iota
	onlyLegs
	exactValues // the poses among them
)

var exactly = trial{method: exactValues}

// search plays trials of one trace, several at a time.
type search struct {
	trace     *clientlog.Trace
	stage     *stage
	tolerance task.Tolerance
	suspects  motion.Rules // the quirks that this input could reach

	fittedRate  float32 // or 0
	skillDoubts []Doubt // one, if the Jump skill was fitted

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
	suspects := compare.Suspects(reachable, trace.Script)
	return &search{trace: trace, tolerance: tolerance, suspects: suspects, stage: newStage(trace), onProgress: onProgress}
}

func (s *search) asAsked() trial { return trial{tolerance: s.tolerance} }

func (s *search) isSpent() bool {
	s.wasCutShort = s.wasCutShort || s.played > budget
	return s.wasCutShort
}

// playOne plays a trial with some quirks switched. After an error, its outcome is an empty one.
func (s *search) playOne(set motion.Rules, t trial) *outcome {
	tried := s.playAll([]motion.Rules{set}, t)
	if len(tried) == 0 {
		return &outcome{}
	}
	return tried[0]
}

// playAll plays a trial under each set, several at once. After an error it returns nothing.
func (s *search) playAll(sets []motion.Rules, t trial) []*outcome {
	queue := make(chan int, len(sets))
	for i := range sets {
		queue <- i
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
	for range min(s.workers(), len(sets)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()

	if s.err != nil {
		return nil
	}
	for _, o := range tried {
		s.played += o.played
	}
	return tried
}

// workers keeps the memory of a long log the same on any number of cores. A trial that follows legs holds every tick of its run.
func (s *search) workers() int {
	const mostHeld = 4 * 3600 * sim.Second
	if len(s.stage.reports) == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(max(int(mostHeld/max(s.trace.End, 1)), 1), runtime.GOMAXPROCS(0))
}

// play returns nil once the search is cancelled.
func (s *search) play(t trial) *outcome {
	onProgress := func(int, int) bool { return s.report(0) }
	o := &outcome{switched: t.switched, fit: Fit{Paces: []Pace{}}}
	if !s.report(0) || s.compare(t, o, onProgress) != nil {
		return nil
	}
	sortDoubts(o.doubts)
	s.report(1)
	return o
}

// compare judges the values before the movement, since a wrong state is the cause of a wrong pace.
func (s *search) compare(t trial, o *outcome, onProgress progress.Func) error {
	if t.method == exactValues {
		return o.playExactly(s.trace, s.stage, onProgress)
	}
	followed, err := follow(s.trace, s.stage, t, o, onProgress)
	if err == nil && t.method != onlyLegs {
		err = newJudge(s.trace, s.stage, t, o).play(onProgress)
	}
	if err == nil {
		followed.judge()
	}
	return err
}

// report counts finished trials, passes on the progress, and says whether to go on.
func (s *search) report(finished int) (proceed bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.done += finished

	// The number of trials is not known ahead. Most searches take about two for each quirk.
	const usual = 60
	if s.err == nil {
		s.err = s.onProgress.Step(s.done, max(usual, s.done+usual/4))
	}
	return s.err == nil
}
