package clientlog

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
)

// Trace is what a log says about a run: its input, and what to compare.
type Trace struct {
	Samples []Sample      // in order of time
	Reports []legs.Report // of a capture: one for each sample, with what else its message said
	Origin  float64       // what the log's clock reads at tick 0
	End     sim.Tick
	Unit    string // what a sample's Line counts: "line" or "packet"

	Script   sim.Script
	HasInput bool    // the script is not just the empty one
	Slack    float64 // ticks by which an event may be misplaced, if it was derived from samples
	Gaps     []Gap

	GaveRunRate    bool // the script's run rate is the log's own, so to compare the two shows nothing
	GaveKeys       bool // likewise, the script's keys come from its raw states
	LacksRunRate   bool // nothing says what it is, and the default stands in
	LacksJumpSkill bool // likewise
	LacksJumps     bool // the script has none, though the client may have jumped
	MayMissTaps    bool // its raw states are sampled, and far enough apart for that
	IsCapture      bool // its poses are those that the client reported to a server

	ClockHint task.Advice  // how the clock may have been misread, for when nothing fits
	Empty     []EmptyState // the first of each
	Unknown   []string     // keys of the log that mean nothing to us
	Notes     []string     // what was assumed, in whole sentences
}

// EmptyState is a raw or an interpreted state that was logged as null or {}.
type EmptyState struct {
	Root string // of its fields' paths
	Key  string // as the log spells it
	Line int
}

// Gap is a stretch in which the script may lack something that happened.
type Gap struct {
	From, To sim.Tick
	Reason   string

	IsOfTiming bool // all that it lacks is when a key moved
}

// Ticks is a sample's time in the run, with the fraction. Within a millisecond of a tick it is that tick.
func (t *Trace) Ticks(s *Sample) float64 {
	ticks := (s.Seconds - t.Origin) * float64(sim.Second)
	if math.Abs(ticks-math.Round(ticks)) < 0.03 {
		return math.Round(ticks)
	}
	return ticks
}

// Tick is the tick nearest to a sample.
func (t *Trace) Tick(s *Sample) sim.Tick { return t.tickAt(s.Seconds) }

func (t *Trace) tickAt(seconds float64) sim.Tick {
	// A Unix time is exact only to a fraction of a microsecond, which must not tip a time that lies between two ticks.
	return sim.TickAt(math.Round((seconds-t.Origin)*1e6) / 1e6)
}

func (t *Trace) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// Trace returns the run that the log itself describes. Adding to the log does not change it.
func (l *Log) Trace() *Trace {
	const longestWait = 600 // seconds
	t := l.newTrace(l.clock.earliest > longestWait)
	t.HasInput = l.hasInput
	t.Script = l.start
	t.Script.Targets = slices.Clone(l.start.Targets)

	declared := slices.Clone(l.declared)
	for _, event := range l.events {
		event.Tick = t.tickAt(event.seconds)
		if event.Verb == sim.Set && !slices.Contains(declared, event.Change.Setting()) {
			declared = append(declared, event.Change.Setting())
		}

		// What is set before anything has happened is how the character starts.
		isInitial := event.Verb == sim.Set && len(t.Script.Events) == 0 && event.Tick == t.tickAt(l.clock.earliest)
		if isInitial {
			t.Script.Settings = t.Script.Settings.With(event.Change)
		} else {
			t.Script.Events = append(t.Script.Events, event.Event)
		}
	}
	t.bringPointsOnStage()
	t.derive(declared)
	return t
}

// TraceFor is Trace for a log that is known to come from a given input.
func (l *Log) TraceFor(input sim.Script) *Trace {
	const longestWait = 60 // seconds
	lastEvent := 0.0
	if len(input.Events) > 0 {
		lastEvent = input.Events[len(input.Events)-1].Tick.Seconds()
	}
	startsAfterIt := l.clock.earliest > lastEvent+longestWait && l.clock.latest > l.clock.earliest

	t := l.newTrace(startsAfterIt)
	t.Script = input
	t.HasInput = true
	return t
}

func (l *Log) newTrace(hasOwnClock bool) *Trace {
	l.sort()
	l.isShared = true
	t := &Trace{
		Samples:   slices.Clip(l.samples),
		Unit:      "line",
		Unknown:   slices.Clip(l.keys.unused),
		ClockHint: l.clock.hint(len(l.samples)),
		Empty:     slices.Clip(l.empty),
	}
	if hasOwnClock || l.clock.earliest < 0 || l.clock.latest > scenario.MaxTick.Seconds() {
		t.Origin = l.clock.earliest
		t.note("Time is counted from the log's first line.")
	}
	t.End = t.tickAt(l.clock.latest)
	return t
}

// sort puts the samples and events in order of time.
func (l *Log) sort() {
	if !l.unsorted {
		return
	}
	l.unsorted = false

	if l.isShared {
		l.samples = slices.Clone(l.samples) // a check that is under way may be reading the old list
	}
	sort.SliceStable(l.samples, func(i, j int) bool { return l.samples[i].Seconds < l.samples[j].Seconds })
	sort.SliceStable(l.events, func(i, j int) bool { return l.events[i].seconds < l.events[j].seconds })
}
