package check

import (
	"fmt"
	"math"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/go-gl/mathgl/mgl32"
)

// facts are what a field's path says about how to compare it. They are worked out once.
type facts struct {
	within       float64
	isContinuous bool         // it takes every value between those of two ticks
	isPlaced     bool         // it changes with where the mover is
	isQueued     bool         // it is part of a queue, which empties at the pace of the clips
	isAnimated   bool         // it comes from the clip that is playing
	isOfGround   bool         // it changes with the ground and the walls, and with the moment of a landing
	isEffect     bool         // it follows from the interpreted state
	slot         *float64     // where the scratch state keeps it, if it is part of a state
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
		slot:       j.scratch.slot(f.Path),
		isOfGround: root == "grounded" || root == "physics_velocity" || root == "ground_velocity",
		isQueued:   strings.HasPrefix(root, "pending_") || strings.Contains(f.Path, ".actions."),
		isAnimated: root == "ground_velocity" || root == "turn_rate",
		isEffect:   strings.HasSuffix(root, "_velocity") || root == "turn_rate",
		isPlaced:   root == "position" || root == "heading" || root == "targets" || f.Kind == field.OrderNode || isOrderDistance(f.Path),
	}
	switch {
	case f.Kind == field.OrderNode, root == "heading":
		known.within = j.tolerance.Heading
	case isOrderDistance(f.Path), strings.Contains(f.Path, "position."):
		known.within = j.tolerance.Position
		known.isContinuous = true
	case root == "physics_velocity":
		known.within = j.tolerance.Physics
		if strings.HasSuffix(f.Path, ".z") { // the launch may be early or late, and the value is as old as the client's last step
			known.within += 2 * sim.Gravity * j.tolerance.Ticks.Seconds()
		}
		known.isContinuous = true
	case root == "jump_charge":
		// The bar fills in a second, and either end of a charge may be late. So its last level may be one that ours never reaches.
		late := 2 * j.tolerance.Ticks.Seconds()
		if (j.trace.Script.Rules ^ j.switched).Has(motion.ChargeDoubleRate) {
			late *= 2
		}
		known.within += late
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
	state   state
	others  []clientlog.Reading // those that are not in the state
	matches []readingMatch      // one for each of those
	unmet   int
}

func (j *judge) openSample(sample *clientlog.Sample) openSample {
	var matches []readingMatch
	if len(j.spare) > 0 {
		matches = j.spare[len(j.spare)-1][:0]
		j.spare = j.spare[:len(j.spare)-1]
	}
	open := &j.latest
	switch {
	case sample.Role != sim.Mover:
		open.state, open.others = j.splitReadings(poseReadings(sample))
	case open.Sample == nil || len(open.Readings) == 0 || &open.Readings[0] != &sample.Readings[0]:
		open.state, open.others = j.splitReadings(sample.Readings)
	}
	for range open.others {
		matches = append(matches, readingMatch{gap: math.Inf(1)})
	}
	open.Sample = sample
	open.tick = j.trace.Tick(sample)
	open.matches = matches
	open.unmet = len(matches)
	return *open
}

// poseFields are those of each body's pose.
var poseFields = func() (fields [clientlog.RoleCount][clientlog.PartCount]*field.Field) {
	for role := range clientlog.RoleCount {
		for part := range clientlog.PartCount {
			fields[role][part] = field.Must(clientlog.PosePath(role, part))
		}
	}
	return fields
}()

// poseReadings are those of a copy's pose. A copy is moved by messages, so it has no legs to follow.
func poseReadings(sample *clientlog.Sample) (readings []clientlog.Reading) {
	pose := sample.Pose
	for part, f := range poseFields[sample.Role] {
		if !math.IsNaN(pose[part]) {
			readings = append(readings, clientlog.Reading{Field: f, Number: pose[part]})
		}
	}
	return readings
}

// followPose notes how far the client has got from our free run, given a sample of the present tick.
func (j *judge) followPose(pose clientlog.Pose) {
	ours := poseIn(&j.frame)
	// A flight keeps the direction of its launch, however the body turns.
	if pose.Has(clientlog.Heading) && j.frame.TurnRate == 0 && j.frame.PhysicsVelocity == (mgl32.Vec3{}) {
		j.turn = pose[clientlog.Heading] - ours[clientlog.Heading]
	}
	apart := math.Hypot(pose[clientlog.X]-ours[clientlog.X], pose[clientlog.Y]-ours[clientlog.Y])
	j.hasParted = j.hasParted || apart > j.tolerance.Position/2
}

// compareReadings gives each reading that is still unmet a chance against the present frame.
func (j *judge) compareReadings(sample *openSample) {
	if sample.Role == sim.Mover && sample.tick == j.frame.Tick {
		j.followPose(sample.Pose)
	}
	if sample.unmet == 0 {
		return
	}
	unturned := j.frame.PhysicsVelocity
	turnVelocity(&j.frame, j.turn)
	for i, reading := range sample.others {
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
	match.met = match.gap <= min(facts.within, rounding)
}

func isIdle(command float64) bool {
	return motion.Command(command) == motion.NoCommand || motion.Command(command) == motion.Ready
}

// judgeReadings counts the readings of a sample that is closed.
func (j *judge) judgeReadings(sample *openSample) {
	o := j.outcome
	for i, reading := range sample.others {
		match := &sample.matches[i]
		match.met = match.met || match.gap <= j.factsOf(reading.Field).within
	}
	queue := j.judgeQueue(sample)

	for i, reading := range sample.others {
		match := &sample.matches[i]
		isMeasured := reading.Field.Kind == field.Real && !math.IsInf(match.gap, 1)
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
	case facts.isPlaced && j.hasParted:
		o.addNoteOnce("The poses of targets and copies, and an order's distance and headings, are compared only while the client is where our run is.")
		return false
	case facts.isOfGround && (j.stage.isHilly || j.stage.meetsWalls):
		o.doubt(m, "it meets hills or walls, so its velocities and the moment of a landing are not judged")
		return false
	case facts.isQueued && j.stage.isHilly && sample.tick-j.lastFell < 3*sim.Second && !j.tolerance.StrictQueue:
		o.queueTiming++ // a landing on a hill comes at another time, and queues its nodes then
		o.firstQueue = earlier(o.firstQueue, m)
		return false
	case facts.isOfGround && sample.tick-j.lastFell < sim.Second/2:
		o.addNoteOnce("A jump's velocity is compared only on its way up, since its landing depends on the client's frame rate.")
		return false
	case isTiming && !j.tolerance.StrictQueue:
		o.queueTiming++
		o.firstQueue = earlier(o.firstQueue, m)
		return false
	case facts.isQueued && queue == queueOverdue:
		m.Kind = InQueue
		m.Seconds = max(sample.tick-j.queue.lastBusy, 0).Seconds()
	}

	switch {
	case !j.counts(&m, true):
	case facts.isEffect && m.Kind == InValue && o.causeOf(j.recentMoves()) != nil:
		o.count(m)
	default:
		d := differenceOf(m)
		d.spoils = j.spoiledBy(m)
		if facts.isEffect { // each move has a rule of its own
			d.key = fmt.Sprint(d.key, d.spoils)
		}
		o.differ(m, d)
	}
	return true
}

// spoiledBy is the move that a wrong value makes wrong, if any.
func (j *judge) spoiledBy(m Mismatch) legs.Moves {
	moves := j.lastMoves[m.Tick%sim.Second]
	switch m.Field {
	case "jump_charge":
		return legs.Jumping
	case "turn_rate":
		return legs.Turning
	case "state_velocity.x", "ground_velocity.x":
		return moves & legs.Strafing
	case "state_velocity.y", "ground_velocity.y":
		return moves & (legs.Running | legs.Walking | legs.Backing)
	default:
		return 0
	}
}
