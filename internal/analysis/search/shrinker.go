package search

import (
	"cmp"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// fewEvents limits the passes that play the scenario once or more for each event.
const fewEvents = 40

// eventsPerCopy is how many events are copied between reports.
const eventsPerCopy = 8192

// faultTest reports whether a scenario still shows the fault that is being kept.
// It may bring the End forward and replace the Expects.
type faultTest func(*scenario.Scenario, progress.Func) (bool, error)

// shrinker keeps the smallest scenario so far that still shows a fault.
type shrinker struct {
	best       *scenario.Scenario
	showsFault faultTest
	onProgress progress.Func
	total      int   // events at the outset
	improved   bool  // a candidate was taken in this round
	err        error // once it is set, nothing more is played
}

func newShrinker(s *scenario.Scenario, showsFault faultTest, onProgress progress.Func) *shrinker {
	return &shrinker{best: s, showsFault: showsFault, onProgress: onProgress, total: len(s.Events)}
}

// run repeats every pass until none of them changes anything.
// It returns noFault if the scenario does not show the fault to begin with.
func (k *shrinker) run(noFault error) (*scenario.Scenario, error) {
	shows := k.try(k.without(0, 0))
	if !shows {
		return nil, cmp.Or(k.err, noFault)
	}
	for k.improved && k.err == nil {
		k.improved = false
		k.dropEvents()
		k.dropPairs()
		k.simplifySettings()
		k.dropTargets()
		k.closeGaps()
	}
	return k.best, k.err
}

// without returns a copy of the best scenario so far, less its events from start up to end.
func (k *shrinker) without(start, end int) *scenario.Scenario {
	candidate := *k.best
	candidate.Events = make([]sim.Event, 0, len(k.best.Events)-(end-start))
	for _, kept := range [][]sim.Event{k.best.Events[:start], k.best.Events[end:]} {
		for chunk := range slices.Chunk(kept, eventsPerCopy) {
			candidate.Events = append(candidate.Events, chunk...)
			if len(chunk) == eventsPerCopy {
				k.report()
			}
		}
	}
	return &candidate
}

// report calls onProgress, unless the work has been cancelled already.
func (k *shrinker) report() {
	if k.err == nil {
		k.err = k.onProgress.Step(k.total-len(k.best.Events), k.total)
	}
}

// try makes a candidate the best so far if it still shows the fault, and reports whether it did.
func (k *shrinker) try(candidate *scenario.Scenario) bool {
	k.report()
	if k.err != nil {
		return false
	}
	done := k.total - len(k.best.Events)
	shows, err := k.showsFault(candidate, k.onProgress.At(done, k.total))
	if err != nil {
		k.err = err
		return false
	}
	if !shows {
		return false
	}

	events := candidate.Events
	played := sort.Search(len(events), func(i int) bool { return events[i].Tick > candidate.End })
	candidate.Events = events[:played]
	k.improved = true
	k.best = candidate
	return true
}

// dropEvents removes ever smaller stretches of events (delta debugging).
func (k *shrinker) dropEvents() {
	for length := len(k.best.Events); length > 0; length /= 2 {
		start := 0
		for start < len(k.best.Events) && k.err == nil {
			end := min(start+length, len(k.best.Events))
			dropped := k.try(k.without(start, end))
			if !dropped {
				start += length
			}
		}
	}
}

// dropPairs removes two events at once, such as a press and its release.
func (k *shrinker) dropPairs() {
	if len(k.best.Events) > fewEvents {
		return
	}
	for i := range k.best.Events {
		for j := i + 1; j < len(k.best.Events); j++ {
			candidate := k.without(j, j+1)
			candidate.Events = slices.Delete(candidate.Events, i, i+1)
			k.try(candidate)
		}
	}
}

// simplifySettings turns changes into initial values, and initial values into defaults.
func (k *shrinker) simplifySettings() {
	for i := min(len(k.best.Events), fewEvents) - 1; i >= 0; i-- {
		if i >= len(k.best.Events) || k.best.Events[i].Verb != sim.Set {
			continue
		}
		candidate := k.without(i, i+1)
		candidate.Settings = candidate.Settings.With(k.best.Events[i].Change)
		k.try(candidate)
	}

	var defaults sim.Settings
	for _, change := range k.best.Settings.Changes() {
		candidate := k.without(0, 0)
		candidate.Settings = candidate.Settings.With(defaults.Get(change.Setting()))
		if canStart(candidate) {
			k.try(candidate)
		}
	}
}

// dropTargets removes the targets that no event names. One stays if an expectation reads it.
func (k *shrinker) dropTargets() {
	for i, target := range slices.Backward(k.best.Targets) {
		isNamed := slices.ContainsFunc(k.best.Events, func(e sim.Event) bool { return e.Target == target.Name })
		if isNamed {
			continue
		}
		candidate := k.without(0, 0)
		candidate.Targets = slices.Delete(slices.Clone(candidate.Targets), i, i+1)
		k.try(candidate)
	}
}

// canStart reports whether the scenario's table has the stance in which it begins.
func canStart(s *scenario.Scenario) bool {
	return s.Table == nil || s.Table.HasStyle(s.Settings.Stance())
}

// closeGaps shortens the wait before each event, and before the end.
func (k *shrinker) closeGaps() {
	for i := 0; i <= len(k.best.Events) && i <= fewEvents; i++ {
		k.closeGapBefore(i)
	}
}

// closeGapBefore finds the shortest wait before an event that will do. The index after the last event's means the end.
func (k *shrinker) closeGapBefore(index int) {
	events := k.best.Events

	// Events stay far enough apart to be told from each other, and the last has time to show its effect.
	var from, to, shortest sim.Tick
	if index > 0 {
		from = events[index-1].Tick
		shortest = sim.Second / 2
	}
	if index < len(events) {
		to = events[index].Tick
	} else {
		to = k.best.End
		shortest = sim.Second
	}

	for _, gap := range []sim.Tick{0, sim.Second / 2, sim.Second, 2 * sim.Second, 5 * sim.Second} {
		saved := to - from - gap
		if gap < shortest || saved <= 0 {
			continue
		}
		candidate := k.without(0, 0)
		for i := index; i < len(candidate.Events); i++ {
			candidate.Events[i].Tick -= saved
		}
		candidate.End -= saved
		closed := k.try(candidate)
		if closed {
			return
		}
	}
}
