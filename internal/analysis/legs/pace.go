package legs

import (
	"cmp"
	"math"
	"slices"
)

// stride is the movement or the turn between two marks, in metres or degrees.
type stride struct {
	theirs, ours float64
	leashed      float64 // what the leash took off ours
}

// stretch is a row of strides in one steady gait.
//
// A report shows the body as it was up to a step earlier, so one stride says little. The pace is the
// slope of a line that is fitted to the client's way against ours, at all the marks of the stretch.
type stretch struct {
	gait        gait
	isTurn      bool
	isEstimate  bool
	first, last *mark
	seconds     float64
	strides     int
	total       stride

	sumX, sumY, sumXX, sumXY, sumYY float64 // x is our way so far, and y the client's
}

func (s *stretch) add(next stride, from, to *mark) {
	s.last = to
	s.seconds += to.Seconds - from.Seconds
	s.strides++
	s.total.theirs += next.theirs
	s.total.ours += next.ours
	s.total.leashed += next.leashed

	x, y := s.total.ours, s.total.theirs
	s.sumX += x
	s.sumY += y
	s.sumXX += x * x
	s.sumXY += x * y
	s.sumYY += y * y
}

// spread is the sum of the squares of x about its mean. The first mark is at zero.
func (s *stretch) spread() float64 { return s.sumXX - s.sumX*s.sumX/float64(s.strides+1) }

func (s *stretch) ratio() float64 {
	return (s.sumXY - s.sumX*s.sumY/float64(s.strides+1)) / s.spread()
}

// weight is the spread in squared seconds. The ratio's standard error is a report's, in seconds, over its root.
func (s *stretch) weight() float64 {
	speed := s.total.ours / s.seconds
	return s.spread() / (speed * speed)
}

// scatter is the sum of the squares by which the marks lie off the line, in seconds.
func (s *stretch) scatter() float64 {
	speed := s.total.ours / s.seconds
	ratio := s.ratio()
	spreadOfY := s.sumYY - s.sumY*s.sumY/float64(s.strides+1)
	return max(spreadOfY-ratio*ratio*s.spread(), 0) / (speed * speed)
}

// marginOf is three standard errors of the ratio of some stretches together.
// A few marks say little of how far the reports lag, so two made-up ones count too, which lag as the real client's do.
func marginOf(stretches ...stretch) float64 {
	const usualLag = 0.02 // seconds
	count := 2.0
	scatter := count * usualLag * usualLag
	weight := 0.0
	for i := range stretches {
		count += float64(stretches[i].strides - 1)
		scatter += stretches[i].scatter()
		weight += stretches[i].weight()
	}
	return 3 * math.Sqrt(scatter/count/weight)
}

// disagreementOf is three standard errors too, going by how far the stretches are from their mean ratio.
// It is the larger if one of them holds something unseen, such as a key that was up for a moment.
func disagreementOf(stretches []stretch, mean float64) float64 {
	var squares, weight float64
	for i := range stretches {
		off := stretches[i].weight() * (stretches[i].ratio() - mean)
		squares += off * off
		weight += stretches[i].weight()
	}
	return 3 * math.Sqrt(squares) / weight
}

// shortestPace is in seconds. Less may lie within a few frames of a slow clip.
const shortestPace = 0.45

func (f *follower) paces() []Pace {
	stretches := slices.Concat(f.stretches(false), f.stretches(true))
	slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.last.index, b.last.index) })

	var names []string
	byName := map[string][]stretch{}
	for _, s := range stretches {
		name := s.gait.name(s.isTurn)
		if byName[name] == nil {
			names = append(names, name)
		}
		byName[name] = append(byName[name], s)
	}

	var paces []Pace
	isAmongObstacles := false
	for _, name := range names {
		pace := f.paceOf(name, byName[name])
		isAmongObstacles = isAmongObstacles || pace.Stretches < len(byName[name])
		if pace.Seconds >= shortestPace {
			paces = append(paces, pace)
		}
	}

	// Without headings or heights, a slide along a wall or a climb looks like a slow pace.
	if isAmongObstacles && !slices.ContainsFunc(f.marks, func(m mark) bool { return isKnown(m.Z + m.Heading) }) {
		for i := range paces {
			if p := &paces[i]; p.Moves != Turning && p.Ratio() < 1 {
				p.Differs = false
			}
		}
	}
	return paces
}

// stretches finds those of moving, or those of turning.
func (f *follower) stretches(isTurn bool) []stretch {
	strideOf := f.movement
	if isTurn {
		strideOf = f.turning
	}

	var stretches []stretch
	for i := 1; i < len(f.marks); i++ {
		from, to := &f.marks[i-1], &f.marks[i]
		if to.Seconds <= from.Seconds || to.tick+f.reach >= f.track.firstGap || f.hasGapBefore(i) || from.LacksInput || to.LacksInput {
			continue
		}
		// A capture may lack a key's message, and has too few reports to show where a wall was met.
		if f.IsCapture && f.legs[i-1].Verdict != Followed {
			continue
		}
		next, ok := strideOf(from, to)
		if !ok {
			continue
		}

		ours := f.track.at(to.tick)
		if len(stretches) == 0 || !f.continues(&stretches[len(stretches)-1], next, from, to) {
			isEstimate := !isTurn && ours.guessed >= int32(from.tick)
			stretches = append(stretches, stretch{gait: ours.gait, isTurn: isTurn, isEstimate: isEstimate, first: from})
		}
		stretches[len(stretches)-1].add(next, from, to)
	}
	return stretches
}

// continues reports whether a stride follows on from a stretch, at the same pace as far as its timing can tell.
func (f *follower) continues(s *stretch, next stride, from, to *mark) bool {
	if s.last != from {
		return false
	}
	change := math.Abs(next.theirs/next.ours - s.total.theirs/s.total.ours)
	return change <= f.Ticks/ticksPerSecond*(1/(to.Seconds-from.Seconds)+1/s.seconds)
}

// movement is the stride between two marks, if our speed was steady and the client seems to have met no wall.
func (f *follower) movement(from, to *mark) (next stride, ok bool) {
	const (
		settling       = 2    // ticks after our transition has ended, in which the client's may not have
		mostTurn       = 45   // degrees; of a sharper curve, the chord says little
		mostAside      = 4    // degrees; sliding along a wall at this angle takes next to nothing off the pace
		mostDrift      = 12   // degrees, by which a slanting climb is turned downhill
		longestOnHills = 0.5  // seconds; a longer stride may cross several planes
		leastPace      = 0.02 // below this share of ours, the client stands
	)
	start, end, after := f.track.at(from.tick), f.track.at(to.tick), f.track.at(to.tick+f.reach)
	since := int32(from.tick - f.reach - settling)
	seconds := to.Seconds - from.Seconds
	if after.unsteady > since || after.flew > since || after.raced > since-int32(longestLink) || end.gait.moves() == 0 || end.velocity.length() < negligible {
		return stride{}, false
	}

	moved := to.place().minus(from.place())
	turn := knownOr(ShortWay(to.Heading-from.Heading), end.heading-start.heading)
	if !isKnown(moved.length()) || max(math.Abs(turn), end.turned-start.turned) > mostTurn {
		return stride{}, false
	}
	aside := ShortWay(moved.bearing() - (from.Heading + turn/2 + end.velocity.bearing()))
	rise := knownOr(to.Z-from.Z, 0)
	if seconds > longestOnHills && math.Abs(rise) > levelRise {
		return stride{}, false
	}
	allowed := float64(mostAside)
	if rise > levelRise {
		allowed = mostDrift
	}
	if math.Abs(aside) > allowed+math.Abs(turn)/seconds/ticksPerSecond/2 {
		return stride{}, false
	}

	next.leashed = max(end.leashed-start.leashed, 0)
	next.ours = end.velocity.length() * seconds
	next.theirs = moved.length()
	if next.theirs < leastPace*next.ours {
		return stride{}, false
	}
	if rise > 0 && !f.hasPlatforms { // their ramps take nothing off a step
		// A climb keeps the part of each step that lies in the ground's plane. This undoes that.
		next.theirs += rise * rise / next.theirs
		next.theirs /= math.Cos(knownOr(aside, 0) * radiansPerDegree)
	}
	if half := turn * radiansPerDegree / 2; half != 0 {
		next.theirs *= half / math.Sin(half) // from the chord to the arc
	}
	return next, true
}

// turning is the turn between two marks, if ours was steady and by a key.
func (f *follower) turning(from, to *mark) (next stride, ok bool) {
	after := f.track.at(to.tick + f.reach)
	ours := float64(after.turnRate) * (to.Seconds - from.Seconds)
	theirs := ours + ShortWay(to.Heading-from.Heading-ours)
	isSteady := max(after.rated, after.unsteady) <= int32(from.tick-f.reach) // the body turns frame by frame of its clip
	hasTurned := after.turned > f.track.at(from.tick).turned                 // a body that is out of the world does not
	if !isSteady || !hasTurned || after.isSteered || math.Abs(ours) < negligible || !isKnown(theirs) {
		return stride{}, false
	}
	return stride{theirs: theirs * math.Copysign(1, ours), ours: math.Abs(ours)}, true
}

// paceOf pools the stretches of one gait that agree with their median. The others may have met something.
func (f *follower) paceOf(name string, stretches []stretch) Pace {
	const (
		estimateMargin = 0.04 // by so much the estimated sidestep differs from the speed that retail gives it in a jump
		wideMargin     = 0.05
		fewestStrides  = 3 // fewer may all have ended at a wall
	)
	median := medianRatio(stretches)
	fastest := 0.0
	var agreeing []stretch
	for _, s := range stretches {
		margin := marginOf(s)
		if s.seconds >= 2*shortestPace {
			fastest = max(fastest, s.ratio()-margin)
		}
		if math.Abs(s.ratio()-median) <= margin+f.Drift {
			agreeing = append(agreeing, s)
		}
	}

	first := &agreeing[0]
	pace := Pace{Gait: name, Moves: first.gait.moves(), Stretches: len(agreeing), Report: first.first.index, Tick: first.first.tick}
	if first.isTurn {
		pace.Moves = Turning
	}
	var weight, weighted, way, leashed float64
	strides := 0
	for _, s := range agreeing {
		pace.Seconds += s.seconds
		pace.IsEstimate = pace.IsEstimate || s.isEstimate
		strides += s.strides
		weight += s.weight()
		weighted += s.weight() * s.ratio()
		way += s.total.ours
		leashed += s.total.leashed
	}

	// A client with no server has no leash, so its pace may be anywhere between ours with the leash and without.
	pace.Theirs = weighted / weight * way / pace.Seconds
	pace.Ours = clamp(pace.Theirs, (way-leashed)/pace.Seconds, way/pace.Seconds)
	pace.Margin = max(marginOf(agreeing...), disagreementOf(agreeing, weighted/weight))
	if f.IsCapture && !first.isTurn && pace.Ratio() < 1 {
		pace.Margin += indoorLoss(pace.Ours)
	}
	// One stretch, or a few that scatter widely, may hold the end of a slide or a key that was up for a moment.
	if (len(agreeing) == 1 || pace.Margin > wideMargin) && !first.isTurn {
		pace.Margin *= 2
	}
	if pace.IsEstimate {
		pace.Margin += estimateMargin
	}

	// Only something in its way can have slowed a client that was surely faster in another stretch. But that would not slow it alike time after time.
	wasFaster := fastest > pace.Ratio()+pace.Margin+f.Drift && len(agreeing) < fewestStrides
	mayBeHeld := !first.isTurn && (strides < fewestStrides || wasFaster)
	allowed := f.Drift + pace.Margin
	pace.Differs = pace.Ratio() > 1+allowed || (pace.Ratio() < 1-allowed && !mayBeHeld)
	return pace
}

// indoorLoss is about the share of a speed that the leash can take indoors, if the server answers once a second.
func indoorLoss(speed float64) float64 {
	const start, full = 5, 20 // metres
	over := max(speed-start, 0)
	return over * over / (2 * (full - start) * speed)
}

// medianRatio is the ratio that half of the stretches' weight lies at or above.
func medianRatio(stretches []stretch) float64 {
	sorted := slices.Clone(stretches)
	slices.SortFunc(sorted, func(a, b stretch) int { return cmp.Compare(b.ratio(), a.ratio()) })
	left := 0.0
	for i := range sorted {
		left += sorted[i].weight() / 2
	}
	for len(sorted) > 1 && left > sorted[0].weight() {
		left -= sorted[0].weight()
		sorted = sorted[1:]
	}
	return sorted[0].ratio()
}
