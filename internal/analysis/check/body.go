package check

import (
	"math"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// Movement is compared over windows that end at each sample. The long one finds a slow creep.
const (
	shortWindow   = sim.Second
	longestWindow = 4 * sim.Second
)

// mark is a pose of the log beside ours at the same time.
type mark struct {
	tick         sim.Tick
	seconds      float64 // the same, not rounded
	theirs, ours clientlog.Pose

	// How many degrees the client's heading is ahead of ours.
	// Where the log has no heading, it is estimated from movement, and turnDoubt is the margin.
	turn, turnDoubt float64
}

// trail holds the marks that a later window may start at.
type trail struct {
	marks []mark
	rest  mark     // the first since ours last changed
	since sim.Tick // of the latest difference; no window is judged across it, so one bump counts once
}

// add keeps a mark, and lets go of those that are too old.
func (t *trail) add(m mark, isStill bool) {
	if !isStill || t.rest.tick < t.since {
		t.rest = m
	}
	const spacing = 2 // ticks; closer marks would only slow the search for a window's start
	if len(t.marks) > 1 {
		apart := m.tick - t.marks[len(t.marks)-2].tick
		if apart == 0 || (apart < spacing && m.tick != t.since) {
			t.marks = t.marks[:len(t.marks)-1]
		}
	}
	t.marks = append(t.marks, m)
	for len(t.marks) > 1 && t.marks[1].tick <= m.tick-longestWindow {
		t.marks = t.marks[1:]
	}
}

// before is the latest mark at or before a tick, or else the first.
func (t *trail) before(tick sim.Tick) *mark {
	i := len(t.marks) - 1
	for i > 0 && t.marks[i].tick > tick {
		i--
	}
	return &t.marks[i]
}

// starts are those of the windows that end at a tick.
func (t *trail) starts(tick sim.Tick) [3]*mark {
	return [3]*mark{t.before(max(tick-shortWindow, t.since)), t.before(max(tick-longestWindow, t.since)), &t.rest}
}

// body compares the poses of one body with those of ours.
type body struct {
	*judge
	role  sim.Role
	track track

	hasBegun       bool
	knowsDirection bool // a log with no heading has moved far enough to show it
	isAssumed      bool // it is taken to have started where ours did
	places         trail
	headings       trail
	turn           float64 // the latest mark's

	level     float64  // how far the client's ground lies above ours
	lastSlope sim.Tick // when that last changed
	paces     paces
	extent    extent
}

func newBody(j *judge, role sim.Role, end sim.Tick) *body {
	b := &body{judge: j, role: role, lastSlope: -longAgo}
	if j.giveUpAt > 0 {
		b.track.moments = make([]moment, 0, end+1)
	}
	return b
}

func (b *body) markAt(ticks float64, theirs clientlog.Pose) mark {
	m := mark{tick: sim.Tick(math.Round(ticks)), seconds: ticks / float64(sim.Second), theirs: theirs}
	m.ours[clientlog.X], m.ours[clientlog.Y], m.ours[clientlog.Z], m.ours[clientlog.Heading] = b.track.poseAt(ticks)
	m.turn = shortWay(theirs[clientlog.Heading] - m.ours[clientlog.Heading])
	return m
}

// begin starts the windows at a mark. Without a heading, a log that starts where we do is taken to face as we do.
func (b *body) begin(start mark, isNear bool) {
	start.turn = shortWay(zeroIfNaN(start.theirs[clientlog.Heading] - start.ours[clientlog.Heading]))
	if !start.theirs.Has(clientlog.Heading) && !isNear {
		start.turnDoubt = 180
	}
	b.hasBegun = true
	b.turn = start.turn
	b.level = zeroIfNaN(start.theirs[clientlog.Z] - start.ours[clientlog.Z])
	b.places.add(start, false)
	b.headings.add(start, false)
}

// judgePose judges the windows that end at a sample.
func (j *judge) judgePose(sample *clientlog.Sample, deviation *Deviation) {
	b := j.bodies[sample.Role]
	if b == nil {
		j.missBody(sample)
		return
	}
	if !b.hasBegun {
		b.anchor(sample)
	}

	here := b.markAt(j.trace.Ticks(sample), sample.Pose)
	at := Mismatch{Tick: here.tick, Line: int(sample.Line)}
	b.extent.include(here)
	if here.theirs.Has(clientlog.Z) {
		deviation.Metres = float32(b.judgeHeight(here, at))
	}
	if here.theirs.Has(clientlog.Heading) {
		deviation.Degrees = float32(b.judgeTurn(here, at))
		b.paces.addTurn(b, here, at)
	}
	if here.theirs.HasPlace() {
		if !here.theirs.Has(clientlog.Heading) {
			b.inferTurn(b.places.before(here.tick-shortWindow), &here)
		}
		b.measureStart(&here)
		deviation.Metres = max(deviation.Metres, float32(b.judgeMovement(here, at)))
		b.paces.addStride(b, here, at)
	}
}

// missBody reports the pose of a copy that our run does not have.
func (j *judge) missBody(sample *clientlog.Sample) {
	for part := range clientlog.PartCount {
		if sample.Pose.Has(part) {
			m := Mismatch{Tick: j.trace.Tick(sample), Line: int(sample.Line), Field: clientlog.PosePath(sample.Role, part), Kind: InValue}
			m.Theirs = number(sample.Pose[part])
			j.differ(m, m.Tick)
			j.outcome.misfit++
			return
		}
	}
}

// about fills in which part of the pose a mismatch is about.
func (b *body) about(m Mismatch, kind Kind, part clientlog.Part, theirs, ours float64) Mismatch {
	m.Kind = kind
	m.Field = clientlog.PosePath(b.role, part)
	m.Theirs = number(theirs)
	m.Ours = number(ours)
	return m
}

func number(x float64) field.Value {
	return field.Value{Kind: field.Real, Number: x}
}

// weigh adds a window's error to the misfit. One wild sample must not outweigh all the others.
func (b *body) weigh(off, usual float64) {
	const most = 100
	b.outcome.misfit += min(off*off/(usual*usual), most)
}

// extent is the range of each part of the pose, the client's and ours.
type extent struct {
	count        [clientlog.PartCount]int
	first        mark
	theirs, ours [clientlog.PartCount]float64 // the furthest from the first
}

func (e *extent) include(m mark) {
	for part := range clientlog.PartCount {
		if !m.theirs.Has(part) {
			continue
		}
		if e.count[part] == 0 {
			e.first.theirs[part] = m.theirs[part]
			e.first.ours[part] = m.ours[part]
		}
		e.count[part]++
		e.theirs[part] = max(e.theirs[part], math.Abs(m.theirs[part]-e.first.theirs[part]))
		e.ours[part] = max(e.ours[part], math.Abs(m.ours[part]-e.first.ours[part]))
	}
}

// suggestsYUp reports whether the client's z ranges as our ground does, and its y no further than our height.
func (e *extent) suggestsYUp() bool {
	const margin = 2 // metres
	highest := e.ours[clientlog.Z] + margin
	return e.theirs[clientlog.Z] > 2*highest && e.theirs[clientlog.Y] < highest && e.ours[clientlog.Y] > 2*highest
}

// addFindings says what the client never did.
func (b *body) addFindings() {
	const still = 0.02 // metres or degrees
	e, o := &b.extent, b.outcome
	o.seemsYUp = o.seemsYUp || e.suggestsYUp()
	if o.first == nil {
		return
	}
	if max(e.theirs[clientlog.X], e.theirs[clientlog.Y]) < still && max(e.ours[clientlog.X], e.ours[clientlog.Y]) > b.tolerance.Position {
		o.findings = append(o.findings, NeverMoved)
	}
	if e.theirs[clientlog.Heading] < still && e.ours[clientlog.Heading] > b.tolerance.Heading {
		o.findings = append(o.findings, NeverTurned)
	}
	if e.theirs[clientlog.Z] < still && e.ours[clientlog.Z] > b.tolerance.Position/2 {
		o.findings = append(o.findings, NeverLeftGround)
	}
}
