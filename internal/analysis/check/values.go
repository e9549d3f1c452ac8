package check

import (
	"math"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// judge plays a trial freely, and compares a trace's values with it on the way: all but the mover's pose.
type judge struct {
	trial
	outcome *outcome
	trace   *clientlog.Trace
	stage   *stage
	reach   sim.Tick // by how many ticks a sample may be early or late

	frame sim.Frame
	held  []heldState
	queue queueJudge
	facts map[*field.Field]*facts

	lastMoves [sim.Second]legs.Moves // by tick
	lastFell  sim.Tick               // when our body was last coming down, or sliding from a landing
	turn      float64                // degrees by which the client's heading is ahead of ours
	hasParted bool                   // the client has been elsewhere than our run

	interpreter *motion.Interpreter // only for what a raw state gives
	runner      runner

	waiting []clientlog.Sample // those that are not yet open
	open    []openSample       // those within reach of the present tick
	latest  openSample         // the next may have the same readings

	compared   *clientlog.Reading // the first of the last sample whose state was judged
	comparedAt sim.Tick

	// These are kept only for their memory.
	spare          [][]readingMatch
	scratch        state
	tried, closest []stateValue
}

func newJudge(trace *clientlog.Trace, on *stage, t trial, o *outcome) *judge {
	table := trace.Script.Table
	if table != nil && !table.IsBuiltIn() && !table.IsExcerpt() {
		t.tolerance.StrictQueue = true // the game file has the true length of every clip
	}
	j := &judge{
		trial:   t,
		outcome: o,
		trace:   trace,
		stage:   on,
		reach:   t.tolerance.Ticks + sim.Tick(math.Ceil(trace.Slack)),
		queue:   newQueueJudge(),
		facts:   map[*field.Field]*facts{},
		waiting: trace.Samples,

		lastFell:  -longAgo,
		turn:      on.Turn,
		hasParted: on.IsMoved,
	}
	j.interpreter = motion.New(nil, &j.runner, trace.Script.Rules^t.switched)
	return j
}

// longAgo is further back than any rule looks.
const longAgo = 1000 * sim.Second

// isWanted reports whether a sample has anything for this trial.
func (j *judge) isWanted(sample *clientlog.Sample) bool {
	hasValues := len(sample.Readings) > 0 || sample.Role != sim.Mover
	return hasValues && (j.until == 0 || j.trace.Tick(sample) <= j.until)
}

// play plays up to the last sample that has values.
func (j *judge) play(onProgress progress.Func) error {
	for len(j.waiting) > 0 && !j.isWanted(&j.waiting[len(j.waiting)-1]) {
		j.waiting = j.waiting[:len(j.waiting)-1]
	}
	if len(j.waiting) == 0 {
		return nil
	}
	script := j.trace.Script
	script.Rules ^= j.switched
	world := script.NewWorld()
	events := script.Events

	end := j.trace.Tick(&j.waiting[len(j.waiting)-1]) + j.reach + 1
	for tick := range end + 1 {
		if err := onProgress.Every(int(tick), int(end)); err != nil {
			return err
		}
		if tick > 0 {
			world.Step()
		}
		j.openSamples(tick)
		for len(events) > 0 && events[0].Tick <= tick {
			if err := onProgress.Every(len(events), len(script.Events)); err != nil {
				return err
			}
			// A client may log between two events that share a tick of ours.
			if len(j.held) < mostHeld {
				j.compareFrame(world)
			}
			j.queue.lastEvent = tick
			world.Apply(events[0])
			events = events[1:]
		}

		j.compareFrame(world)
		j.queue.follow(&j.frame)
		j.followBody()
		if tick < end {
			j.outcome.noteTableGap(&j.frame)
		}
		j.closeSamples(tick)
		j.outcome.played++
	}
	j.judgeEmptyQueue()
	return nil
}

// mostHeld bounds the work for a log with thousands of events in one tick.
const mostHeld = 256

// followBody notes what our body does in the present frame.
func (j *judge) followBody() {
	frame := &j.frame
	moves := legs.MovesOf(frame)
	j.lastMoves[frame.Tick%sim.Second] = moves
	if moves&legs.Jumping != 0 && (frame.Grounded || frame.PhysicsVelocity.Z() <= 0) {
		j.lastFell = frame.Tick
	}
}

// recentMoves are those of our last second.
func (j *judge) recentMoves() (moves legs.Moves) {
	for _, then := range j.lastMoves {
		moves |= then
	}
	return moves
}

// openSamples takes up the samples that have come within reach.
func (j *judge) openSamples(now sim.Tick) {
	for len(j.waiting) > 0 && j.trace.Tick(&j.waiting[0])-j.reach <= now {
		if j.isWanted(&j.waiting[0]) {
			j.open = append(j.open, j.openSample(&j.waiting[0]))
		}
		j.waiting = j.waiting[1:]
	}
}

// compareFrame compares the world as it is with each sample within reach.
func (j *judge) compareFrame(world *sim.World) {
	world.View(&j.frame)
	j.holdState()
	for i := range j.open {
		if j.frame.Tick <= j.open[i].tick+j.reach {
			j.compareReadings(&j.open[i])
		}
	}
}

// closeSamples judges the samples that no later tick can meet.
func (j *judge) closeSamples(now sim.Tick) {
	closed := 0
	for closed < len(j.open) && j.open[closed].tick+j.reach < now {
		sample := &j.open[closed]
		j.judgeState(sample)
		j.judgeReadings(sample)
		j.spare = append(j.spare, sample.matches)
		closed++
	}
	j.open = j.open[:copy(j.open, j.open[closed:])]
}

// counts reports whether a wrong value counts against the client. If a gap may be its cause, it records a doubt instead.
func (j *judge) counts(m *Mismatch, dependsOnTiming bool) bool {
	o := j.outcome
	gap := gapBetween(j.trace.Gaps, m.Tick, m.Tick)
	reason := gap.Reason
	if gap.IsOfTiming && !dependsOnTiming {
		reason = ""
	}
	if o.firstGap != nil && *o.firstGap <= m.Tick+j.reach {
		m.NotModelled = true
		reason = string(legs.NotModelled)
	}
	if reason != "" && m.Kind != NotANumber {
		o.doubt(*m, reason)
		return false
	}
	o.wrongValues++
	return true
}
