package check

import (
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
)

// Tolerance says how far a reading may be from our value.
type Tolerance struct {
	Ticks       sim.Tick // either way
	Position    float64  // metres
	Heading     float64  // degrees
	Drift       float64  // added to those two, as a fraction of the way travelled or turned
	Speed       float64  // for speeds, rates and the other numbers
	Physics     float64  // m/s, for physics_velocity, which a tick of jump charge changes
	StrictQueue bool     // count queue timing as a difference
}

// DefaultTolerance suits a port with variable steps and the game's true clip lengths.
func DefaultTolerance() Tolerance {
	return Tolerance{Ticks: 1, Position: 0.5, Heading: 5, Drift: 0.02, Speed: 0.01, Physics: 0.35}
}

// toTheDigit allows only for rounding to three decimals.
var toTheDigit = Tolerance{Position: 0.002, Heading: 0.002, Speed: 0.002, Physics: 0.002, StrictQueue: true}

// Mismatch is a reading that our run does not bear out.
type Mismatch struct {
	Tick   sim.Tick    `json:"tick"`
	Line   int         `json:"line"`
	Field  string      `json:"field"`
	Theirs field.Value `json:"trace"`
	Ours   field.Value `json:"reference"`
}

// tally is the outcome of holding a trace against one run.
type tally struct {
	agreed       int // readings before the first mismatch
	first, queue *Mismatch
	differences  int
	queueTiming  int
}

// verdict gathers what the ticks around a sample say about one reading.
type verdict struct {
	ours         field.Value // at the sample's own tick
	met          bool
	above, below bool
}

// pendingSample is a sample whose window of ticks is still open.
type pendingSample struct {
	*clientlog.Sample
	verdicts []verdict
}

// matcher plays one run past a trace's samples.
type matcher struct {
	Tolerance
	tally
	frame             sim.Frame
	travelled, turned float64
	lastBusy          sim.Tick // the last tick with a node queued
}

// match stops at the first mismatch unless told to go through the whole trace.
func match(samples []clientlog.Sample, script sim.Script, tolerance Tolerance, whole bool, report progress.Func) (tally, error) {
	m, player := matcher{Tolerance: tolerance, lastBusy: -sim.Second}, sim.NewPlayer(script, nil)
	end := samples[len(samples)-1].Tick + m.Ticks
	var open []pendingSample
	for tick := sim.Tick(0); tick <= end && (whole || m.first == nil); tick++ {
		if err := report.Every(int(tick), int(end)); err != nil {
			return tally{}, err
		}
		m.follow(player.Seek(tick))
		for ; len(samples) > 0 && samples[0].Tick-m.Ticks <= tick; samples = samples[1:] {
			open = append(open, pendingSample{&samples[0], make([]verdict, len(samples[0].Readings))})
		}
		for _, s := range open {
			m.weigh(s)
		}
		for ; len(open) > 0 && open[0].Tick+m.Ticks == tick; open = open[1:] {
			m.conclude(open[0])
		}
	}
	return m.tally, nil
}

func (m *matcher) follow(w *sim.World) {
	position, heading := m.frame.Position, m.frame.Heading
	w.View(&m.frame)
	m.travelled += min(exact.Length(m.frame.Position.Sub(position)), 2) // a teleport is no way travelled
	m.turned += math.Abs(math.Remainder(float64(m.frame.Heading-heading), 360))
	if len(m.frame.PendingMotions) > 0 || m.frame.Observer != nil && len(m.frame.Observer.PendingMotions) > 0 {
		m.lastBusy = m.frame.Tick
	}
}

// allowance is the tolerance for a field, and whether the field passes through the values between two ticks'.
func (m *matcher) allowance(f *field.Field) (within float64, continuous bool) {
	switch f.Root() {
	case "position":
		return m.Position + m.Drift*m.travelled, true
	case "heading":
		return m.Heading + m.Drift*m.turned, true
	case "physics_velocity":
		return m.Physics, true
	case "jump_charge":
		return m.Speed, true
	}
	return m.Speed, false
}

func (m *matcher) weigh(s pendingSample) {
	for i, reading := range s.Readings {
		v, f := &s.verdicts[i], reading.Field
		if v.met {
			continue
		}
		ours := f.Of(&m.frame)
		if m.frame.Tick == s.Tick {
			v.ours = ours
		}
		within, continuous := m.allowance(f)
		gap := f.Gap(ours, reading.Value())
		if continuous && gap < 90 { // not the far side of the compass
			ahead := math.Remainder(reading.Number-ours.Number, 360) > 0
			v.above, v.below = v.above || ahead, v.below || !ahead
		}
		v.met = gap <= within || v.above && v.below
	}
}

func (m *matcher) conclude(s pendingSample) {
	// While the queues hold other nodes than ours, nothing about a node can be judged.
	outOfStep := false
	for i, r := range s.Readings {
		outOfStep = outOfStep || !s.verdicts[i].met && inQueue(r.Field) && isShape(r.Field)
	}
	for i, r := range s.Readings {
		if s.verdicts[i].met {
			if m.first == nil {
				m.agreed++
			}
			continue
		}
		count, first := &m.differences, &m.first
		inTransition := s.Tick-m.lastBusy < sim.Second/3 && (r.Field.Root() == "ground_velocity" || r.Field.Root() == "turn_rate")
		if !m.StrictQueue && (inQueue(r.Field) && outOfStep || inTransition) {
			count, first = &m.queueTiming, &m.queue
		}
		if *count++; *first == nil || (*first).Line == s.Line && rank(r.Field.Path) < rank((*first).Field) {
			*first = &Mismatch{s.Tick, s.Line, r.Field.Path, r.Value(), s.verdicts[i].ours}
		}
	}
}

// inQueue picks out what depends on the lengths of clips.
func inQueue(f *field.Field) bool {
	return strings.HasPrefix(f.Root(), "pending_") || strings.Contains(f.Path, ".actions.")
}

func isShape(f *field.Field) bool {
	return f.Kind == field.Command || strings.HasSuffix(f.Path, ".count")
}

// rank puts causes before their effects, among the mismatches of one line.
func rank(path string) int { return slices.Index(compare.CausesFirst, field.Must(path).Root()) }
