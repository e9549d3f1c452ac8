package check

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/analysis/legs"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/sim"
)

// A leg is too short to show a small error, so the paces, the starts and the jumps are judged by figures of their own.

// jumping is the gait of a difference in a jump.
const jumping = "jumping"

const jumpHeight = "jump.height"

var paceFields = map[legs.Moves]string{
	legs.Running:                 "pace.running",
	legs.Walking:                 "pace.walking",
	legs.Backing:                 "pace.backing",
	legs.Strafing:                "pace.strafing",
	legs.Turning:                 "pace.turning",
	legs.Running | legs.Strafing: "pace.running_and_strafing",
	legs.Walking | legs.Strafing: "pace.walking_and_strafing",
	legs.Backing | legs.Strafing: "pace.backing_and_strafing",
}

func (m *movement) judgePaces() {
	const widestMargin = 0.05 // of a figure that is not called rough

	// A gait of two moves comes last, since either of them may be its cause.
	slices.SortStableFunc(m.Paces, func(a, b legs.Pace) int { return bits.OnesCount8(uint8(a.Moves)) - bits.OnesCount8(uint8(b.Moves)) })
	for _, p := range m.Paces {
		m.fit.Paces = append(m.fit.Paces, Pace{
			Gait:    p.Gait,
			IsTurn:  p.Moves == legs.Turning,
			Ratio:   p.Ratio(),
			Seconds: p.Seconds,
			IsRough: p.Margin > widestMargin && !p.Differs,
			IsOff:   p.Differs,
			moves:   p.Moves,
			noise:   math.Hypot(min(p.Margin, widestMargin), m.tolerance.Drift),
		})
		if p.Differs {
			m.differInPace(&p)
		}
	}
}

func (m *movement) differInPace(p *legs.Pace) {
	leg := m.legOf(p.Report + 1)
	mismatch, unit := m.movementOf(leg), "m/s"
	if p.Moves == legs.Turning {
		mismatch, unit = m.turnOf(leg), "°/s"
	}
	mismatch.Kind = InPace
	mismatch.Off, mismatch.Allowed, mismatch.Seconds = 0, 0, 0
	if m.causeOf(p.Moves) != nil {
		m.count(mismatch)
		return
	}

	d := measured(mismatch, paceFields[p.Moves], legs.Measure{Theirs: p.Theirs, Ours: p.Ours}, unit)
	d.Gait = p.Gait
	d.Count = p.Stretches
	d.Tick = p.Tick
	d.spoils = p.Moves
	m.differ(mismatch, d)
}

// legOf is the leg that a report lies in.
func (m *movement) legOf(report int) *legs.Leg {
	return &m.Legs[sort.Search(len(m.Legs)-1, func(i int) bool { return m.Legs[i].To >= report })]
}

// judgeStart finds a client that has no transition into a run.
func (m *movement) judgeStart() {
	start := m.Start
	if !start.Way.Differs || m.causeOf(legs.Running) != nil {
		return
	}
	mismatch := m.movementOf(m.legOf(start.Report))
	mismatch.Kind = InStart
	mismatch.Off, mismatch.Allowed, mismatch.Seconds = 0, 0, 0
	if m.excuses(mismatch, start.Tick, "") {
		return
	}
	d := measured(mismatch, "start", start.Way, "m")
	d.Count = start.Count
	d.Tick = start.Tick
	m.differ(mismatch, d)
	m.findings = append(m.findings, StartsAtFullSpeed)
}

// measured is a difference whose figures tell more than the poses of its first mismatch.
func measured(first Mismatch, name string, figures legs.Measure, unit string) Difference {
	d := differenceOf(first)
	d.Field = name
	d.key = name
	d.Theirs = number(figures.Theirs)
	d.Ours = number(figures.Ours)
	d.Unit = unit
	return d
}

func (m *movement) judgeJumps() {
	for _, jump := range m.Jumps {
		if !math.IsNaN(jump.Height.Theirs) {
			m.judgeJump(jump)
		}
	}
}

func (m *movement) judgeJump(jump legs.Jump) {
	ours := m.stage.reports[jump.Report].Pose
	ours.Z += jump.Height.Ours - jump.Height.Theirs
	mismatch := m.at(jump.Report, InHeight, clientlog.Z, ours)

	// A jump of another height is in the air for another time, which is no further difference.
	name, figures, unit := jumpHeight, jump.Height, "m"
	if jump.AirTime.Differs && !jump.Height.Differs {
		name, figures, unit = "jump.time_in_air", jump.AirTime, "s"
		mismatch.Kind = InFlight
	}
	mismatch.Off = math.Abs(figures.Theirs - figures.Ours)
	mismatch.Allowed = figures.Allowed

	gap := gapBetween(m.trace.Gaps, jump.Tick-sim.Second, jump.Tick+sim.TickAt(jump.AirTime.Ours))
	if reason := cmp.Or(gap.Reason, string(jump.Doubt)); reason != "" {
		if figures.Differs || jump.Doubt != legs.NoDoubt {
			m.doubt(mismatch, reason)
		}
		return
	}
	m.fit.Height.add(math.Abs(jump.Height.Theirs - jump.Height.Ours))
	m.heights = append(m.heights, jump.Height)

	cause := m.causeOf(legs.Jumping)
	switch {
	case !figures.Differs:
	case cause != nil && cause.isInValues():
		m.count(mismatch)
	default:
		d := measured(mismatch, name, figures, unit)
		d.Gait = jumping
		d.Tick = jump.Tick
		d.spoils = legs.Jumping
		m.differ(mismatch, d)
		// The height says the same as these values, and more plainly.
		m.distinct = slices.DeleteFunc(m.distinct, func(d Difference) bool {
			return d.Kind == InValue && (d.Field == "physics_velocity.z" || d.Field == "grounded")
		})
	}
}
