package check

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

// movement judges what came of following the mover's poses.
type movement struct {
	*outcome
	legs.Result
	trace     *clientlog.Trace
	stage     *stage
	tolerance task.Tolerance
}

// follow plays a trial along the mover's poses, leg by leg.
func follow(trace *clientlog.Trace, on *stage, t trial, o *outcome, onProgress progress.Func) (*movement, error) {
	m := &movement{outcome: o, trace: trace, stage: on, tolerance: t.tolerance}
	script := trace.Script
	script.Rules ^= t.switched
	options := legs.Options{
		Metres:     t.tolerance.Position / 2,
		Degrees:    t.tolerance.Heading,
		Ticks:      float64(t.tolerance.Ticks) + 0.5, // a time is rounded to its tick
		Drift:      t.tolerance.Drift,
		IsCapture:  trace.IsCapture,
		OnProgress: onProgress,
		OnTick: func(_ *sim.World, frame *sim.Frame) {
			o.played++
			o.noteTableGap(frame)
		},
	}
	if !trace.IsCapture {
		options.Ticks += trace.Slack
	}
	reports := on.reports
	if t.until > 0 {
		reports = reports[:sort.Search(len(reports), func(i int) bool { return reports[i].Seconds > t.until.Seconds() })]
	}

	isBase := t.switched == 0 && t.until == 0
	if isBase {
		options.OnEvent = func(e sim.Event) { o.events = append(o.events, e) }
	}

	result, err := legs.Follow(script, reports, options)
	if err != nil {
		return nil, err
	}
	m.Result = *result
	// The base is played first, and alone. Other trials go by its walls, so that all of them judge the same values.
	if isBase {
		on.meetsWalls = result.Counts()[legs.Obstructed] > 0
	}
	return m, nil
}

// judge goes from causes to effects: the paces, the starts, the jumps, and then each leg.
func (m *movement) judge() {
	m.judgePaces()
	m.judgeStart()
	m.judgeJumps()
	m.judgeLegs()
	m.judgeHeights()
	m.judgeNevers()
}

// at starts a mismatch in a part of a report's pose. Its values are in the log's own coordinates.
func (m *movement) at(report int, kind Kind, part clientlog.Part, ours legs.Pose) Mismatch {
	theirs := m.stage.reports[report]
	return Mismatch{
		Tick:   sim.TickAt(theirs.Seconds),
		Line:   int(m.stage.lines[report]),
		Field:  clientlog.PosePath(sim.Mover, part),
		Kind:   kind,
		Theirs: number(m.stage.inLog(theirs.Pose)[part]),
		Ours:   number(m.stage.inLog(ours)[part]),
	}
}

// number drops what turning a pose onto the stage and back has added to it.
func number(x float64) field.Value {
	return field.Value{Kind: field.Real, Number: math.Round(x*1e9) / 1e9}
}

// excuses records a mismatch as a doubt, if it has a reason for one or a gap since some tick may be its cause.
func (m *movement) excuses(mismatch Mismatch, since sim.Tick, reason string) bool {
	reason = cmp.Or(gapBetween(m.trace.Gaps, since, mismatch.Tick).Reason, reason)
	if reason != "" {
		m.doubt(mismatch, reason)
	}
	return reason != ""
}

// Why a leg that was not followed may say nothing about the client.
var legDoubts = map[legs.Verdict]string{
	legs.Obstructed: "it falls short or is turned aside, as by a wall, a hill or a creature",
	legs.Airborne:   "it is off in the air or on landing, which depends on ground that the log does not show",
	legs.Ordered:    "it is off while the server has control",
}

// judgeLegs holds a leg against the client only if it is beyond the whole tolerance, and nothing unknown can be the cause.
func (m *movement) judgeLegs() {
	isPushed := m.trace.IsCapture && !m.isOftenUnexplained()
	for i := range m.Legs {
		leg := &m.Legs[i]
		m.legs = append(m.legs, Leg{From: leg.Start, To: leg.End, Verdict: leg.Verdict, moves: leg.Moves})
		if leg.Verdict == legs.Skipped {
			continue
		}
		judged := &m.legs[i]
		judged.misfit = misfitOf(leg)
		judged.isPlain = judged.misfit > plain && leg.Metres > 0.05
		judged.mismatch = m.mismatchOf(leg)
		if hasPlace(leg) {
			m.fit.Position.add(leg.Metres)
		}
		if !math.IsNaN(leg.Theirs.Heading) {
			m.fit.Heading.add(leg.Degrees)
		}

		reason := m.doubtOf(leg, isPushed)
		isOff := judged.mismatch.Off > judged.mismatch.Allowed
		judged.isInDoubt = isOff && reason != ""
		cause := m.causeOf(leg.Moves)
		switch {
		case !isOff && m.turnsUnasked(leg):
			m.excuses(judged.mismatch, leg.Start, "it turns with no key, as by mouse, and no raw state gives the speed of that turn")
		case cause != nil && leg.End < cause.Tick:
		case cause != nil:
			judged.Fault = cause.fault()
		case !isOff && leg.Verdict != legs.Obstructed: // a slow client looks obstructed by a little
		case !m.excuses(judged.mismatch, leg.Start, reason):
			m.blameLeg(i, judged.mismatch, "off course")
		}
	}
}

// doubtOf is why a leg's miss may say nothing about the client, or "".
func (m *movement) doubtOf(leg *legs.Leg, isPushed bool) string {
	const farthest = 40 // metres; more than a wrong rule gives in a leg
	usual := cmp.Or(string(leg.Doubt), legDoubts[leg.Verdict])
	switch {
	case leg.Metres > farthest:
		return `it is suddenly elsewhere, as after a teleport; if it was one, add an event such as "teleport 0 0"`
	case m.trace.LacksJumps && (leg.Verdict == legs.Airborne || leg.Doubt == legs.Parted):
		return clientlog.UnseenJump
	case usual != "":
		return usual
	case m.mayHideTap(leg):
		return "the raw states are far enough apart to hide a tap; log every change, or add event lines"
	case isPushed:
		return "it is off in a few legs, as when a creature or a door moves it"
	default:
		return ""
	}
}

func (m *movement) blameLeg(i int, mismatch Mismatch, fault string) {
	m.legs[i].Fault = fault
	m.legs[i].isInDoubt = false
	d := m.differ(mismatch, differenceOf(mismatch))
	d.legs = append(d.legs, i)
	if i == 0 && m.stage.hasOrigin {
		m.addNoteOnce("The log's first pose comes after its first key, so it is taken to start at the origin, facing north. " +
			"If it starts elsewhere, log a pose before that key.")
	}
}

func hasPlace(leg *legs.Leg) bool { return !math.IsNaN(leg.Theirs.X) || !math.IsNaN(leg.Theirs.Y) }

// misfitOf ranks runs by a leg. It allows nothing for timing, which would hide a small lead. One wild leg must not outweigh all others.
func misfitOf(leg *legs.Leg) float64 {
	const most = 100
	usual := task.DefaultTolerance()
	metres := math.Hypot(zeroIfNaN(leg.Theirs.X-leg.Ours.X), zeroIfNaN(leg.Theirs.Y-leg.Ours.Y)) / usual.Position
	degrees := legs.ShortWay(zeroIfNaN(leg.Theirs.Heading-leg.Ours.Heading)) / usual.Heading
	return min(metres*metres+degrees*degrees, most)
}

// mismatchOf describes a leg by its turn if that is off, since the movement follows from it.
func (m *movement) mismatchOf(leg *legs.Leg) Mismatch {
	if hasPlace(leg) && leg.Degrees <= leg.AllowedDegrees {
		return m.movementOf(leg)
	}
	return m.turnOf(leg)
}

func (m *movement) turnOf(leg *legs.Leg) Mismatch {
	mismatch := m.at(leg.To, InTurn, clientlog.Heading, leg.Ours)
	mismatch.Off = leg.Degrees
	mismatch.Allowed = leg.AllowedDegrees
	mismatch.Seconds = (leg.End - leg.Start).Seconds()
	return mismatch
}

// movementOf names the axis that is further off.
func (m *movement) movementOf(leg *legs.Leg) Mismatch {
	theirs, ours := m.stage.inLog(leg.Theirs), m.stage.inLog(leg.Ours)
	part := clientlog.Y
	if !theirs.Has(part) || math.Abs(theirs[clientlog.X]-ours[clientlog.X]) > math.Abs(theirs[part]-ours[part]) {
		part = clientlog.X
	}
	mismatch := m.at(leg.To, InMovement, part, leg.Ours)
	mismatch.Off = leg.Metres
	mismatch.Allowed = leg.AllowedMetres + m.tolerance.Position/2
	mismatch.Seconds = (leg.End - leg.Start).Seconds()
	return mismatch
}

// turnsUnasked reports whether a leg turns plainly, though nothing in the input asks for that.
func (m *movement) turnsUnasked(leg *legs.Leg) bool {
	return leg.Mouse != 0 && math.Abs(legs.ShortWay(leg.Theirs.Heading-m.stage.reports[leg.From].Heading)) > m.tolerance.Heading
}

// mayHideTap reports whether a leg's miss could be a key that went down and up between two raw states.
func (m *movement) mayHideTap(leg *legs.Leg) bool {
	const metres, degrees = 2, 15 // about the most that one moves or turns, with its transitions
	return m.trace.MayMissTaps && leg.Metres <= leg.AllowedMetres+metres && leg.Degrees <= leg.AllowedDegrees+degrees
}

// isOftenUnexplained reports whether far more legs are unexplained than of the real client, which has one in 250.
func (m *movement) isOftenUnexplained() bool {
	const fewest, oneIn = 3, 20
	count := 0
	for i := range m.Legs {
		if m.Legs[i].Differs() {
			count++
		}
	}
	return count >= fewest && count*oneIn > len(m.Legs)
}

// judgeHeights finds changes of height that are too steep to walk, and no jump of ours. One may be a ledge, but no fall lasts for ever.
func (m *movement) judgeHeights() {
	const longestFall = 6 * sim.Second
	reason := "its height changes as at a ledge, which the log does not show"
	if m.trace.LacksJumps {
		reason = clientlog.UnseenJump + ", or else there is a ledge"
	}

	var fallingSince sim.Tick
	for i := range m.Legs {
		leg := &m.Legs[i]
		mismatch := m.at(leg.To, InHeight, clientlog.Z, leg.Ours)
		mismatch.Off = math.Abs(leg.Theirs.Z - leg.Ours.Z)
		mismatch.Allowed = m.tolerance.Position / 2
		switch {
		case !m.isTooSteep(leg) || !(mismatch.Off > mismatch.Allowed):
			fallingSince = leg.End
		case leg.Start-fallingSince <= longestFall:
			next := &m.Legs[min(i+1, len(m.Legs)-1)] // the client may take off a tick before we do
			if (leg.Moves|next.Moves)&legs.Jumping == 0 {
				m.excuses(mismatch, leg.Start, reason)
			}
		case !m.excuses(mismatch, leg.Start, ""):
			m.blameLeg(i, mismatch, "falls")
		}
	}
}

func (m *movement) isTooSteep(leg *legs.Leg) bool {
	const steepest = 1.2
	start := m.stage.reports[leg.From]
	way := max(leg.Way, zeroIfNaN(math.Hypot(leg.Theirs.X-start.X, leg.Theirs.Y-start.Y)))
	return leg.Verdict != legs.Skipped && math.Abs(leg.Theirs.Z-start.Z) > steepest*way+m.tolerance.Position/2
}

// judgeNevers says what the client never did. Leg by leg, a body that never moves only looks obstructed.
func (m *movement) judgeNevers() {
	if m.NeverMoved {
		m.doubts = slices.DeleteFunc(m.doubts, func(d Doubt) bool { return d.Reason == legDoubts[legs.Obstructed] })
		for i, leg := range m.legs {
			if leg.isInDoubt && leg.Verdict == legs.Obstructed && !m.excuses(leg.mismatch, leg.From, "") {
				m.blameLeg(i, leg.mismatch, "stands")
			}
		}
	}
	add := func(finding Finding, isSo bool) {
		if isSo && m.first != nil {
			m.findings = append(m.findings, finding)
		}
	}
	add(NeverMoved, m.NeverMoved)
	add(NeverTurned, m.NeverTurned)
	add(NeverLeftGround, m.NeverLeftGround)
}

// countLegs counts the legs of each verdict.
func countLegs(all []Leg) map[string]int {
	counts := map[string]int{}
	for verdict := range legs.VerdictCount {
		counts[verdict.String()] = 0
	}
	for _, leg := range all {
		counts[leg.Verdict.String()]++
	}
	return counts
}
