package check

import (
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// queueVerdict says whether the length of clips can account for a sample's queues.
type queueVerdict int

const (
	queueAgrees  queueVerdict = iota // they hold the same nodes, so the details of each can be compared
	queueOnTime                      // they hold others, as they would with longer or shorter clips
	queueOverdue                     // they hold others, and no length of clip accounts for that
)

// queueJudge remembers enough of our queues to say what other clip lengths could have made of them.
// A clip may last twice as long as ours, or a second longer if that is more.
type queueJudge struct {
	busySince sim.Tick // the start of the latest stretch with a node queued
	lastBusy  sim.Tick
	lastEvent sim.Tick
	until     sim.Tick                    // the client's queue may be busy up to this tick
	lastSeen  map[motion.Command]sim.Tick // when each motion was last in our queue
	speeds    [sim.Second]speeds          // of the last second, by tick

	// The samples that have differed without a break.
	streakStart sim.Tick
	streak      int

	theirsWasBusy bool
	missed        int // samples in which only ours was busy
	firstMissed   *Mismatch
}

// speeds are what a clip can make the body do: right, forward, up and clockwise.
type speeds struct {
	least, most [4]float32
}

func newQueueJudge() queueJudge {
	return queueJudge{lastBusy: -longAgo, until: -longAgo, lastSeen: map[motion.Command]sim.Tick{}}
}

func (q *queueJudge) follow(whole *sim.Frame) {
	const firstNodes = 16 // a log's lists are read no further
	now := whole.Tick
	recent := &q.speeds[now%sim.Second]
	*recent = speeds{}

	for role := range clientlog.RoleCount {
		frame := whole.Actor(role)
		if frame == nil {
			continue
		}
		recent.include(frame)
		if len(frame.PendingMotions) == 0 {
			continue
		}
		if q.lastBusy < now-1 {
			q.busySince = now
		}
		q.lastBusy = now
		q.until = max(q.until, now+max(now-q.busySince, sim.Second))
		for _, node := range frame.PendingMotions[:min(len(frame.PendingMotions), firstNodes)] {
			q.lastSeen[node.Motion] = now
		}
		for _, node := range frame.PendingAnimations[:min(len(frame.PendingAnimations), firstNodes)] {
			q.lastSeen[node.Motion] = now
		}
	}
}

// include takes in the speeds of the present clip, and those that it leads to.
func (s *speeds) include(frame *sim.Frame) {
	ground, state := frame.GroundVelocity, frame.StateVelocity
	for _, values := range [][4]float32{{ground[0], ground[1], ground[2], frame.TurnRate}, {state[0], state[1]}} {
		for axis, value := range values {
			s.least[axis] = min(s.least[axis], value)
			s.most[axis] = max(s.most[axis], value)
		}
	}
}

// excusesSpeed reports whether a clip that is longer or shorter than ours could give a reading.
// Ours must be in a transition or just past one, and the reading among the speeds of the last second.
func (q *queueJudge) excusesSpeed(reading clientlog.Reading, tick sim.Tick) bool {
	const transition = sim.Second / 3
	if tick-q.lastBusy >= transition {
		return false
	}

	var least, most [4]float64
	for _, recent := range q.speeds {
		for axis := range least {
			least[axis] = min(least[axis], float64(recent.least[axis]))
			most[axis] = max(most[axis], float64(recent.most[axis]))
		}
	}
	path := reading.Field.Path
	low, high := 0.0, math.Hypot(max(most[0], -least[0]), max(most[1], -least[1]))
	axis := slices.IndexFunc([]string{".x", ".y", ".z", "turn_rate"}, func(end string) bool { return strings.HasSuffix(path, end) })
	if axis >= 0 {
		low, high = least[axis], most[axis]
	}

	const share, sway = 1.1, 0.5 // a true clip is uneven, and sways the body a little
	return reading.Number >= low*share-sway && reading.Number <= high*share+sway
}

// judgeQueue looks at all that a sample says of the queues.
func (j *judge) judgeQueue(sample *openSample) queueVerdict {
	q := &j.queue
	hasQueue, differs, isLonger, isForeign := false, false, false, false

	for i, reading := range sample.others {
		match := sample.matches[i]
		isCount := reading.Field.Kind == field.Integer && strings.HasSuffix(reading.Field.Path, "s.count")
		if (!isCount && reading.Field.Kind != field.Command) || !j.factsOf(reading.Field).isQueued {
			continue
		}
		hasQueue = true
		if isCount && strings.HasPrefix(reading.Field.Root(), "pending_") {
			q.countEmpty(sample, reading, match)
		}
		if match.met {
			continue
		}
		differs = true
		isLonger = isLonger || !isCount || reading.Number > match.ours.Number
		isForeign = isForeign || (!isCount && !q.couldHold(motion.Command(reading.Number), sample.tick))
	}

	if hasQueue && !differs {
		q.streak = 0
	}
	if !differs {
		return queueAgrees
	}
	if q.streak == 0 {
		q.streakStart = sample.tick
	}
	q.streak++
	if isForeign || (isLonger && (sample.tick > q.until || q.neverCatchesUp(sample.tick))) {
		return queueOverdue
	}
	return queueOnTime
}

// couldHold reports whether a motion was in our queue lately enough for a slower client to have it still.
func (q *queueJudge) couldHold(cmd motion.Command, tick sim.Tick) bool {
	// With nothing ahead of it, the node of a step or a stop leaves our queue before any frame shows it.
	patience := q.until - q.lastBusy
	if slices.Contains(steps, cmd) && tick-q.lastEvent <= patience {
		return true
	}
	seen, ok := q.lastSeen[cmd]
	return ok && tick-seen <= patience
}

var steps = []motion.Command{
	motion.Ready, motion.WalkForward, motion.RunForward, motion.SideStepRight, motion.TurnRight, motion.Falling,
}

// neverCatchesUp finds a stuck node in play so busy that our own queue is never empty for long.
func (q *queueJudge) neverCatchesUp(tick sim.Tick) bool {
	const longStreak, manySamples = 5 * sim.Second, 10
	patience := q.until - q.lastBusy
	return q.lastBusy < tick && q.streak >= manySamples && tick-q.streakStart > longStreak+patience
}

// countEmpty notes whether the client had a node queued when we had one.
func (q *queueJudge) countEmpty(sample *openSample, count clientlog.Reading, match readingMatch) {
	q.theirsWasBusy = q.theirsWasBusy || count.Number > 0
	if match.met || count.Number != 0 {
		return
	}
	q.missed++
	if q.firstMissed == nil {
		q.firstMissed = &Mismatch{
			Tick: sample.tick, Line: int(sample.Line), Field: count.Field.Path, Theirs: count.Value(), Ours: match.ours, Kind: InValue,
		}
	}
}

// judgeEmptyQueue finds a client that queues nothing at all. Each sample alone could be owed to short clips.
func (j *judge) judgeEmptyQueue() {
	const tooMany = 5
	if j.queue.theirsWasBusy || j.queue.missed < tooMany {
		return
	}
	if m := *j.queue.firstMissed; j.counts(&m, true) {
		j.outcome.findings = append(j.outcome.findings, NeverQueued)
		j.outcome.differ(m, differenceOf(m))
	}
}
