package check

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// facts are what a field's path says about how to compare it. They are worked out once.
type facts struct {
	within       float64
	isContinuous bool         // it takes every value between those of two ticks
	isPlaced     bool         // it changes with the origin and the starting heading
	isQueued     bool         // it is part of a queue, which empties at the pace of the clips
	isAnimated   bool         // it comes from the clip that is playing
	channel      *field.Field // the command that it is the speed of, if it is one
}

func (j *judge) factsOf(f *field.Field) *facts {
	known, ok := j.facts[f]
	if ok {
		return known
	}

	root := f.Root()
	known = &facts{
		within:     j.tolerance.Speed,
		isQueued:   strings.HasPrefix(root, "pending_") || strings.Contains(f.Path, ".actions."),
		isAnimated: root == "ground_velocity" || root == "turn_rate",
		isPlaced:   root == "position" || f.Kind == field.OrderNode || strings.Contains(f.Path, ".position.") || strings.Contains(f.Path, ".velocity."),
	}
	switch {
	case f.Kind == field.OrderNode:
		known.within = j.tolerance.Heading
	case isOrderDistance(f.Path), strings.Contains(f.Path, "position."):
		known.within = j.tolerance.Position
		known.isContinuous = true
	case root == "physics_velocity":
		known.within = j.tolerance.Physics
		known.isContinuous = true
	case root == "jump_charge":
		known.isContinuous = true
	}
	command, isSpeed := strings.CutSuffix(f.Path, "_speed")
	if isSpeed && (root == "interp" || root == "raw") {
		known.channel = field.Must(command)
	}
	j.facts[f] = known
	return known
}

// readingMatch gathers what the ticks around a sample say about one of its readings.
type readingMatch struct {
	ours   field.Value // at the sample's own tick
	gap    float64     // the least in any of those ticks
	met    bool
	above  bool // the reading was above our value in some tick
	below  bool // and below it, or equal, in some tick
	isIdle bool // it is the speed of a channel that is idle in our run
}

// openSample is a sample that lies within reach of the tick being played.
type openSample struct {
	*clientlog.Sample
	tick    sim.Tick
	matches []readingMatch // one for each reading
	unmet   int
}

func (j *judge) openSample(sample *clientlog.Sample) openSample {
	var matches []readingMatch
	if len(j.spare) > 0 {
		matches = j.spare[len(j.spare)-1][:0]
		j.spare = j.spare[:len(j.spare)-1]
	}
	for range sample.Readings {
		matches = append(matches, readingMatch{gap: math.Inf(1)})
	}
	return openSample{Sample: sample, tick: j.trace.Tick(sample), matches: matches, unmet: len(matches)}
}

// compareReadings gives each reading that is still unmet a chance against the present frame.
func (j *judge) compareReadings(sample *openSample) {
	if sample.unmet == 0 {
		return
	}
	// The physics velocity is in the world's frame, so it turns with the client.
	unturned := j.frame.PhysicsVelocity
	if unturned != (mgl32.Vec3{}) {
		x, y := clockwise(float64(unturned[0]), float64(unturned[1]), j.turnOf(sample))
		j.frame.PhysicsVelocity = mgl32.Vec3{float32(x), float32(y), unturned[2]}
	}

	for i, reading := range sample.Readings {
		match := &sample.matches[i]
		if !match.met {
			j.compareReading(reading, match, j.frame.Tick == sample.tick)
		}
	}
	j.frame.PhysicsVelocity = unturned

	sample.unmet = 0
	for i := range sample.matches {
		if sample.matches[i].gap != 0 {
			sample.unmet++
		}
	}
}

// turnOf is how many degrees the client's heading is ahead of ours.
func (j *judge) turnOf(sample *openSample) float64 {
	if sample.Pose.Has(clientlog.Heading) && j.frame.TurnRate == 0 {
		return sample.Pose[clientlog.Heading] - float64(j.frame.Heading)
	}
	if j.bodies[sim.Mover] == nil {
		return 0
	}
	return j.bodies[sim.Mover].turn
}

func (j *judge) compareReading(reading clientlog.Reading, match *readingMatch, isOwnTick bool) {
	ours := reading.Field.Of(&j.frame)
	isNone := math.IsNaN(reading.Number) && ours.Kind == field.Absent
	if isNone || (ours.Kind != field.Absent && ours.Number == reading.Number) {
		match.met = true
		match.gap = 0
		return
	}

	facts := j.factsOf(reading.Field)
	if isOwnTick {
		match.ours = ours
		match.isIdle = facts.channel != nil && isIdle(facts.channel.Of(&j.frame).Number)
	}
	gap := reading.Field.Gap(ours, reading.Value())
	match.gap = min(match.gap, gap)

	// A reading that lies between our values in two ticks was taken between them.
	if facts.isContinuous && !math.IsInf(gap, 1) {
		match.above = match.above || reading.Number > ours.Number
		match.below = match.below || reading.Number < ours.Number
	}
	if match.above && match.below {
		match.gap = 0
	}
	match.met = match.gap <= min(facts.within, roundingOnly.Speed)
}

func isIdle(command float64) bool {
	return motion.Command(command) == motion.NoCommand || motion.Command(command) == motion.Ready
}

// judgeReadings counts the readings of a sample that is closed.
func (j *judge) judgeReadings(sample *openSample) {
	if len(sample.Readings) == 0 {
		return
	}
	o := j.outcome
	o.hasEvidence = true
	for i, reading := range sample.Readings {
		match := &sample.matches[i]
		match.met = match.met || match.gap <= j.factsOf(reading.Field).within
	}
	queue := j.judgeQueue(sample)

	for i, reading := range sample.Readings {
		match := &sample.matches[i]
		isMeasured := j.isReported && reading.Field.Kind == field.Real && !math.IsInf(match.gap, 1)
		isCounted := match.met || j.judgeUnmet(sample, reading, match, queue)
		if isMeasured && isCounted {
			o.fit.Numbers.add(match.gap)
		}
	}
}

// judgeUnmet sorts out a reading that no tick has met, and reports whether it counts against the client.
func (j *judge) judgeUnmet(sample *openSample, reading clientlog.Reading, match *readingMatch, queue queueVerdict) bool {
	o := j.outcome
	facts := j.factsOf(reading.Field)
	m := Mismatch{
		Tick:   sample.tick,
		Line:   int(sample.Line),
		Field:  reading.Field.Path,
		Theirs: reading.Value(),
		Ours:   match.ours,
		Kind:   InValue,
	}
	isTiming := (facts.isQueued && queue == queueOnTime) || (facts.isAnimated && j.queue.excusesSpeed(reading, sample.tick))

	switch {
	case match.isIdle:
		o.idleSpeeds++
		o.firstIdle = earlier(o.firstIdle, m)
		return false
	case math.IsNaN(reading.Number):
		m.Kind = NotANumber
	case facts.isPlaced && o.placement.IsMoved:
		o.addNoteOnce("The targets' places and the headings of an order are not compared, since the log has another origin.")
		return false
	case isTiming && !j.tolerance.StrictQueue:
		o.queueTiming++
		o.firstQueue = earlier(o.firstQueue, m)
		return false
	case facts.isQueued && queue == queueOverdue:
		m.Kind = InQueue
		m.Seconds = max(sample.tick-j.queue.lastBusy, 0).Seconds()
	}

	o.misfit++
	o.inValues = true
	j.differ(m, sample.tick)
	return true
}
