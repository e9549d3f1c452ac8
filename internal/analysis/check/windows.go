package check

import (
	"math"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/sim"
)

// window is what our body did between two marks.
type window struct {
	way, turned float64 // metres and degrees
	leashed     float64 // metres that the leash took
	isEstimate  bool    // some of it was by a clip whose figures are estimates

	// How much of the movement and of the turn can be owed to keys and samples that are a little early or late.
	lateMetres, lateDegrees float64
}

func (b *body) windowOf(from, to *mark) window {
	// A key just outside the window may have been inside the client's.
	start, end := b.track.at(from.tick-b.reach-1), b.track.at(to.tick+b.reach)
	firstSpeed, firstRate := b.track.ratesAround(from.tick)
	lastSpeed, lastRate := b.track.ratesAround(to.tick)

	// Each key and each end may be off by half the tick tolerance, so a start and a stop together by all of it.
	seconds := (float64(b.tolerance.Ticks)/2 + b.trace.Slack) / float64(sim.Second)
	return window{
		way:         b.track.at(to.tick).way - b.track.at(from.tick).way,
		turned:      b.track.at(to.tick).turned - b.track.at(from.tick).turned,
		leashed:     max(end.leashed-start.leashed, 0),
		isEstimate:  end.estimated > start.estimated,
		lateMetres:  seconds * (end.swing - start.swing + firstSpeed + lastSpeed),
		lateDegrees: seconds * (end.turnSwing - start.turnSwing + firstRate + lastRate),
	}
}

func (b *body) allowedTurn(w window) float64 {
	return b.tolerance.Heading + b.tolerance.Drift*w.turned + w.lateDegrees
}

// judgeTurn judges the turns up to a mark, and returns how far the last second's is off.
func (b *body) judgeTurn(here mark, at Mismatch) float64 {
	t := &b.headings
	offOver := func(from *mark) float64 { return math.Abs(shortWay(here.turn - from.turn)) }
	off := offOver(t.before(here.tick - shortWindow))
	b.outcome.fit.Heading.add(off)
	b.weigh(off, task.DefaultTolerance().Heading)

	for _, from := range t.starts(here.tick) {
		if offOver(from) <= b.tolerance.Heading {
			continue
		}
		allowed := b.allowedTurn(b.windowOf(from, &here))
		if offOver(from) <= allowed {
			continue
		}
		expected := math.Mod(math.Mod(here.ours[clientlog.Heading]+from.turn, 360)+360, 360)
		m := b.about(at, InTurn, clientlog.Heading, here.theirs[clientlog.Heading], expected)
		b.differOver(m.over(from, offOver(from), allowed), from)
		t.since = here.tick
		break
	}

	b.turn = here.turn
	t.add(here, b.track.at(here.tick+b.reach).turned == b.track.at(t.rest.tick-b.reach).turned)
	return off
}

// stride is the movement between two marks, in the log's coordinates.
type stride struct {
	theirX, theirY float64
	ourX, ourY     float64
}

// strideOf turns our movement by some degrees. An axis that the log lacks is taken to agree.
func strideOf(from, to *mark, turn float64) stride {
	s := stride{theirX: to.theirs[clientlog.X] - from.theirs[clientlog.X], theirY: to.theirs[clientlog.Y] - from.theirs[clientlog.Y]}
	s.ourX, s.ourY = clockwise(to.ours[clientlog.X]-from.ours[clientlog.X], to.ours[clientlog.Y]-from.ours[clientlog.Y], turn)
	if math.IsNaN(s.theirX) {
		s.theirX = s.ourX
	}
	if math.IsNaN(s.theirY) {
		s.theirY = s.ourY
	}
	return s
}

func (s stride) off() float64 { return length(s.theirX-s.ourX, s.theirY-s.ourY) }

// bestTurn is the turn of our movement that lays it closest to the client's, within some degrees of the first mark's.
func bestTurn(from, to *mark, within float64) float64 {
	if within == 0 {
		return from.turn
	}
	s := strideOf(from, to, from.turn)
	wanted := shortWay(bearing(s.theirX, s.theirY) - bearing(s.ourX, s.ourY))
	return from.turn + min(max(wanted, -within), within)
}

// judgeMovement judges the movements up to a mark, and returns how far the last second's is off.
func (b *body) judgeMovement(here mark, at Mismatch) float64 {
	t := &b.places
	recent := t.before(here.tick - shortWindow)
	off := strideOf(recent, &here, bestTurn(recent, &here, recent.turnDoubt)).off()
	b.outcome.fit.Position.add(off)
	b.weigh(off, task.DefaultTolerance().Position)

	for _, from := range t.starts(here.tick) {
		if !b.movesAlike(from, &here, at) {
			t.since = here.tick
			if !here.theirs.Has(clientlog.Heading) {
				here.turnDoubt = 180
			}
			break
		}
	}
	t.add(here, b.track.at(here.tick+b.reach).way == b.track.at(t.rest.tick-b.reach).way)
	return off
}

// inferTurn works out the heading of a mark that has none, from the direction in which the client has moved.
func (b *body) inferTurn(from, here *mark) {
	w := b.windowOf(from, here)
	here.turn = from.turn
	here.turnDoubt = min(from.turnDoubt+b.turnLeeway(w), 180)

	const leastTelling = 1.5 // metres
	s := strideOf(from, here, 0)
	chord := min(length(s.ourX, s.ourY), length(s.theirX, s.theirY))
	if chord < leastTelling || here.turnDoubt == 0 {
		return
	}
	here.turn = bestTurn(from, here, here.turnDoubt)
	here.turnDoubt = min(here.turnDoubt, bearing(b.tolerance.Position, chord)+b.turnLeeway(w))

	p := &b.outcome.placement
	if !b.knowsDirection && b.role == sim.Mover && p.IsMoved && from.turnDoubt == 180 {
		p.Turn = here.turn
	}
	b.knowsDirection = true
	b.turn = here.turn
}

// turnLeeway is how many degrees the client's heading may part from ours in a window.
func (b *body) turnLeeway(w window) float64 {
	if w.turned == 0 && w.lateDegrees == 0 {
		return 0
	}
	return b.allowedTurn(w)
}

// movesAlike judges one window of movement.
func (b *body) movesAlike(from, here *mark, at Mismatch) bool {
	plain := strideOf(from, here, from.turn)
	if plain.off() <= b.tolerance.Position {
		return true
	}

	// A heading that is a little off turns a straight path. It also bends a curved one, which no turn undoes.
	w := b.windowOf(from, here)
	s := strideOf(from, here, bestTurn(from, here, from.turnDoubt+b.turnLeeway(w)))
	curved := max(w.way-length(s.ourX, s.ourY), 0)
	allowed := b.tolerance.Position + b.tolerance.Drift*w.way + w.lateMetres + curved*w.lateDegrees*math.Pi/180
	if s.off() <= allowed {
		return true
	}
	if s.off() <= allowed+w.leashed && !b.tolerance.Exact {
		b.outcome.addNoteOnce("The leash slows our run. That hangs on when a server answers, so a client may be slowed less, or twice as much.")
		return true
	}

	m := b.about(at, InMovement, clientlog.Y, here.theirs[clientlog.Y], from.theirs[clientlog.Y]+s.ourY)
	if math.Abs(s.theirX-s.ourX) > math.Abs(s.theirY-s.ourY) {
		m = b.about(at, InMovement, clientlog.X, here.theirs[clientlog.X], from.theirs[clientlog.X]+s.ourX)
	}
	m = m.over(from, s.off(), allowed)
	const mostForAnEstimate = 3 // times what is allowed
	switch {
	case b.tolerance.Exact:
		b.differOver(m, from)
	case b.lastSlope >= from.tick:
		b.doubt(m, slope)
	case w.isEstimate && s.off() < mostForAnEstimate*allowed:
		b.doubt(m, "it moves by clips whose figures we only estimate; opening the game file settles them")
	case b.trace.AmongObstacles && length(s.theirX, s.theirY) <= w.way+allowed:
		b.doubt(m, "it falls short or is turned aside, as by a wall or a creature, which are not modelled")
	default:
		b.differsInAir(from.tick, here.tick)
		b.differOver(m, from)
	}
	return false
}

// over fills in how far off the window since a mark is.
func (m Mismatch) over(from *mark, off, allowed float64) Mismatch {
	m.Off = off
	m.Allowed = allowed
	m.Seconds = (m.Tick - from.tick).Seconds()
	return m
}

// differOver records a difference over the window since a mark.
func (b *body) differOver(m Mismatch, from *mark) {
	hasLeftOrigin := m.Theirs.Number != 0
	if b.isAssumed && from.tick == 0 && b.outcome.first == nil && hasLeftOrigin {
		b.outcome.addNoteOnce("The log's first pose comes after its first key, so it is taken to start at the origin, facing north. " +
			"If it starts elsewhere, log a pose before that key.")
	}
	b.differ(m, from.tick)
}

func (b *body) differsInAir(from, to sim.Tick) {
	if b.track.at(to).airborne > b.track.at(from-1).airborne {
		b.outcome.differsInAir = true
	}
}
