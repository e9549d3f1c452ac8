package check

import (
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/sim"
)

// paceSums add up the steps of one gait, in metres or degrees.
type paceSums struct {
	gait       legs.Gait
	isTurn     bool
	ticks      sim.Tick
	isEstimate bool
	first      Mismatch

	// A clip moves our body a whole frame at a time. A client may do the same, or glide at the same speed.
	stepped, smooth ratio
}

// paces measures the client's speed and turn rate over the stretches in which ours are steady.
type paces struct {
	sums                   []*paceSums
	lastPlace, lastHeading mark
	hasPlace, hasHeading   bool
}

const (
	shortestStep = 5 // ticks; over fewer, the jitter of the client's clock outweighs the movement
	settling     = 2 // ticks after our transition has ended, in which the client's may not have
)

func (p *paces) addStride(b *body, here mark, at Mismatch) {
	from := p.lastPlace
	if p.hasPlace && here.tick-from.tick < shortestStep {
		return
	}
	isFirst := !p.hasPlace
	p.lastPlace = here
	p.hasPlace = true

	end := b.track.at(here.tick + b.reach)
	isSteady := sim.Tick(end.steadySince)+b.reach+settling <= from.tick
	hasBothAxes := !math.IsNaN(here.theirs[clientlog.X] + here.theirs[clientlog.Y] + from.theirs[clientlog.X] + from.theirs[clientlog.Y])
	if isFirst || !isSteady || !hasBothAxes || end.gait.IsStill() || b.isInDoubt(&from, &here) {
		return
	}

	s := strideOf(&from, &here, from.turn)
	ours := length(s.ourX, s.ourY)
	w := b.windowOf(&from, &here)
	const leastStraight = 0.9 // of a curve, the chord says little
	if ours == 0 || ours < leastStraight*w.way || ours > w.way+maxStep/2 {
		return
	}
	sums := p.sumsFor(end.gait, false)
	if sums.stepped.steps == 0 {
		sums.first = b.about(at, InPace, clientlog.Y, here.theirs[clientlog.Y], from.theirs[clientlog.Y]+s.ourY)
	}
	sums.isEstimate = sums.isEstimate || w.isEstimate || b.trace.AmongObstacles
	sums.ticks += here.tick - from.tick

	glided := ours
	if w.turned == 0 {
		glided = float64(end.speed) * (here.seconds - from.seconds)
	}
	sums.stepped.add(length(s.theirX, s.theirY), ours)
	sums.smooth.add(length(s.theirX, s.theirY), glided)
}

func (p *paces) addTurn(b *body, here mark, at Mismatch) {
	from := p.lastHeading
	if p.hasHeading && here.tick-from.tick < shortestStep {
		return
	}
	isFirst := !p.hasHeading
	p.lastHeading = here
	p.hasHeading = true

	end := b.track.at(here.tick + b.reach)
	isSteady := sim.Tick(end.turnSince)+b.reach+settling <= from.tick
	ours := here.ours[clientlog.Heading] - from.ours[clientlog.Heading]
	if isFirst || !isSteady || ours == 0 || b.isInDoubt(&from, &here) {
		return
	}

	theirs := ours + shortWay(here.turn-from.turn)
	sums := p.sumsFor(legs.Gait{IsRunning: end.gait.IsRunning}, true)
	if sums.stepped.steps == 0 {
		expected := math.Mod(here.theirs[clientlog.Heading]-theirs+ours+360, 360)
		sums.first = b.about(at, InPace, clientlog.Heading, here.theirs[clientlog.Heading], expected)
	}
	sums.ticks += here.tick - from.tick
	sums.stepped.add(theirs*math.Copysign(1, ours), math.Abs(ours))
}

// isInDoubt reports whether something that we do not model may have happened between two marks.
func (b *body) isInDoubt(from, to *mark) bool {
	return b.outcome.firstGap != nil || b.lastSlope+longestWindow >= from.tick || b.gapBetween(from.tick, to.tick) != ""
}

func (p *paces) sumsFor(g legs.Gait, isTurn bool) *paceSums {
	i := slices.IndexFunc(p.sums, func(s *paceSums) bool { return s.gait == g && s.isTurn == isTurn })
	if i >= 0 {
		return p.sums[i]
	}
	sums := &paceSums{gait: g, isTurn: isTurn}
	p.sums = append(p.sums, sums)
	return sums
}

// best is the comparison that the client's steps scatter about less.
func (s *paceSums) best() *ratio {
	if s.smooth.steps > 1 && s.smooth.standardError() < s.stepped.standardError() {
		return &s.smooth
	}
	return &s.stepped
}

// judgePaces finds a gait that is too fast or too slow by too little for any one window to show.
func (b *body) judgePaces() {
	const fewestSteps, errorsOfMargin = 4, 3
	for _, s := range b.paces.sums {
		measured := s.best()
		pace := Pace{
			Gait:    s.gait.Name(s.isTurn),
			IsTurn:  s.isTurn,
			Ratio:   measured.value(),
			Seconds: s.ticks.Seconds(),
			IsRough: measured.steps < fewestSteps || s.isEstimate,
			gait:    s.gait,
		}
		least := b.tolerance.Position
		if s.isTurn {
			least = b.tolerance.Heading
		}
		if !pace.IsRough && !b.tolerance.Exact && math.Abs(measured.theirs-measured.ours) > least {
			pace.IsOff = math.Abs(pace.Ratio-1) > b.tolerance.Drift+errorsOfMargin*measured.standardError()
		}
		b.outcome.fit.Paces = append(b.outcome.fit.Paces, pace)

		if pace.IsOff {
			b.outcome.differences++
			b.outcome.first = earlier(b.outcome.first, s.first)
		}
	}
}
