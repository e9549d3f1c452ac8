package check

import (
	"math"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// trial is one run to compare a trace with.
type trial struct {
	switched  motion.Rules
	tolerance task.Tolerance

	// It stops once it has a difference and its misfit is past this. So 0 stops at the first difference.
	giveUpAt float64
	// With this, a misfit past giveUpAt stops it even without a difference.
	wantsCloser bool
	isReported  bool // keep what only a report needs
}

// neverGiveUp is the giveUpAt of a trial that goes to the end.
var neverGiveUp = math.Inf(1)

// judge plays a trial, and compares a trace's samples with it on the way.
type judge struct {
	trial
	outcome *outcome
	trace   *clientlog.Trace
	reach   sim.Tick // by how many ticks a sample may be early or late

	frame    sim.Frame
	lastJump sim.Tick // when the jump key last went up
	bodies   [clientlog.RoleCount]*body
	queue    queueJudge
	facts    map[*field.Field]*facts

	waiting []clientlog.Sample // those that are not yet open
	open    []openSample       // those within reach of the present tick
	spare   [][]readingMatch
	gaps    []clientlog.Gap // those that a later difference may still lie in
}

// play runs one trial. The trace must have a sample.
func play(trace *clientlog.Trace, t trial, onProgress progress.Func) (*outcome, error) {
	j := newJudge(trace, t)
	script := trace.Script
	script.Rules ^= t.switched
	world := script.NewWorld()
	events := script.Events

	// One tick more than the reach, since a pose may lie between two.
	end := trace.Tick(&trace.Samples[len(trace.Samples)-1]) + j.reach + 1
	for tick := range end + 1 {
		if err := onProgress.Every(int(tick), int(end)); err != nil {
			return nil, err
		}
		if tick > 0 {
			world.Step()
		}
		for len(events) > 0 && events[0].Tick <= tick {
			if err := onProgress.Every(len(events), len(script.Events)); err != nil {
				return nil, err
			}
			j.noteEvent(events[0])
			world.Apply(events[0])
			events = events[1:]
		}

		j.follow(world, end)
		j.compareSamples()
		j.outcome.played = tick
		if j.givesUp() {
			return j.outcome, nil
		}
	}
	j.finish()
	return j.outcome, nil
}

func newJudge(trace *clientlog.Trace, t trial) *judge {
	table := trace.Script.Table
	if table != nil && !table.IsBuiltIn() && !table.IsExcerpt() {
		t.tolerance.StrictQueue = true // the game file has the true length of every clip
	}
	return &judge{
		trial:    t,
		outcome:  &outcome{switched: t.switched},
		trace:    trace,
		reach:    t.tolerance.Ticks + sim.Tick(math.Ceil(trace.Slack)),
		lastJump: -longAgo,
		queue:    newQueueJudge(),
		facts:    map[*field.Field]*facts{},
		waiting:  trace.Samples,
		gaps:     trace.Gaps,
	}
}

// longAgo is further back than any rule looks.
const longAgo = 1000 * sim.Second

func (j *judge) givesUp() bool {
	mayStop := j.outcome.first != nil || j.wantsCloser
	return mayStop && j.outcome.misfit >= j.giveUpAt
}

func (j *judge) noteEvent(e sim.Event) {
	j.queue.lastEvent = e.Tick
	if e.Control == sim.Jump && (e.Verb == sim.Up || e.Verb == sim.Tap) {
		j.lastJump = e.Tick
	}
}

// follow takes the world's new frame.
func (j *judge) follow(world *sim.World, end sim.Tick) {
	world.View(&j.frame)
	if j.frame.Tick == 0 {
		j.findBodies(end)
	}
	for _, b := range j.bodies {
		if b != nil {
			b.track.add(frameOf(&j.frame, b.role), world.MovesByEstimate())
		}
	}
	j.queue.follow(&j.frame)

	lastSampleTick := end - j.reach - 1
	if j.outcome.firstGap == nil && j.frame.Tick <= lastSampleTick+j.reach && compare.MeetsGap(&j.frame) {
		j.outcome.firstGap = new(j.frame.Tick)
		j.outcome.addDoubt(j.frame.Tick, tableGap)
	}
}

const tableGap = "a motion is not modelled: the built-in motion table has no figures for it, and opening the game file settles it"

// findBodies starts to follow each body that has a pose in the trace, and that our run has too.
func (j *judge) findBodies(end sim.Tick) {
	for i := range j.trace.Samples {
		sample := &j.trace.Samples[i]
		if j.bodies[sample.Role] == nil && sample.Pose.HasAny() && frameOf(&j.frame, sample.Role) != nil {
			j.bodies[sample.Role] = newBody(j, sample.Role, end)
		}
	}
}

func frameOf(whole *sim.Frame, role sim.Role) *sim.Frame {
	switch role {
	case sim.Remote:
		return whole.Observer
	case sim.ServerCopy:
		return whole.ServerCopy
	default:
		return whole
	}
}

// compareSamples compares this frame with each sample within the tick tolerance, and closes the samples before that.
func (j *judge) compareSamples() {
	now := j.frame.Tick
	for len(j.waiting) > 0 && j.trace.Tick(&j.waiting[0])-j.reach <= now {
		j.open = append(j.open, j.openSample(&j.waiting[0]))
		j.waiting = j.waiting[1:]
	}

	closed := 0
	for i := range j.open {
		sample := &j.open[i]
		if now <= sample.tick+j.reach {
			j.compareReadings(sample)
			continue
		}
		j.close(sample)
		closed++
	}
	j.open = j.open[:copy(j.open, j.open[closed:])]
}

// close judges a sample that no later tick can meet.
func (j *judge) close(sample *openSample) {
	before := j.outcome.differences
	deviation := Deviation{Tick: sample.tick}
	if sample.Pose.HasAny() {
		j.judgePose(sample.Sample, &deviation)
	}
	j.judgeReadings(sample)
	j.spare = append(j.spare, sample.matches)

	deviation.Differs = j.outcome.differences > before
	deviation.HasPose = sample.Role == sim.Mover && sample.Pose.HasAny()
	if j.isReported && (sample.Role == sim.Mover || deviation.Differs) {
		j.outcome.deviations = append(j.outcome.deviations, deviation)
	}
}

// differ records a difference in what happened since a tick, unless a gap in that time may be its cause.
func (j *judge) differ(m Mismatch, since sim.Tick) {
	o := j.outcome
	reason := j.gapBetween(since, m.Tick)
	if o.firstGap != nil && *o.firstGap <= m.Tick+j.reach {
		m.NotModelled = true
		reason = tableGap
	}
	if reason != "" && m.Kind != NotANumber && !j.tolerance.Exact {
		j.doubt(m, reason)
		return
	}
	if m.Off > 0 {
		o.worstExcess = max(o.worstExcess, m.Off/m.Allowed)
	}
	o.differences++
	o.first = earlier(o.first, m)
}

// doubt records a difference that says nothing about the client.
func (j *judge) doubt(m Mismatch, reason string) {
	// From the start of an endless gap, that is the cause, whatever else the difference looks like.
	if len(j.gaps) > 0 {
		last := j.gaps[len(j.gaps)-1]
		if isEndless(last) && last.From <= m.Tick {
			reason = last.Reason
		}
	}
	j.outcome.addDoubt(m.Tick, reason)
	j.outcome.firstDoubtful = earlier(j.outcome.firstDoubtful, m)
}

// gapBetween returns the reason of a gap that reaches into a stretch, or "".
func (j *judge) gapBetween(from, to sim.Tick) string {
	const lookBack = 3 * sim.Second // gaps are listed in about the order of their starts
	for len(j.gaps) > 0 && j.gaps[0].To < from-longestWindow {
		j.gaps = j.gaps[1:]
	}
	for _, gap := range j.gaps {
		if gap.From > to+lookBack {
			break
		}
		if gap.From <= to && gap.To >= from {
			return gap.Reason
		}
	}
	return ""
}

// finish makes the judgements that need the whole log.
func (j *judge) finish() {
	o := j.outcome
	o.isWhole = true
	o.fit.Paces = []Pace{}
	mover := j.bodies[sim.Mover]
	if mover != nil {
		mover.judgePaces()
		mover.addFindings()
	}
	j.judgeEmptyQueue()
}
