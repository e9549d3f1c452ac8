package check

import (
	"math"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/compare"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/sim"
)

const (
	// maxStep is the most that one tick adds to the distance travelled, in metres, so that a teleport adds little.
	maxStep = 2

	// transitionTicks is how long after the queue has emptied a client with longer clips may still be playing one.
	transitionTicks = sim.Second / 3
)

// extent says how much of a log to compare.
type extent int

const (
	wholeLog extent = iota
	untilMismatch
)

// tally is the outcome of comparing a log with one run.
type tally struct {
	agreed      int // readings before the first mismatch
	differences int
	first       *Mismatch // of those differences
	queueTiming int
	firstQueue  *Mismatch // of those put down to queue timing
	firstGap    *sim.Tick // of our first refusal that is not modelled
}

// readingMatch gathers what the ticks around a sample say about one of its readings.
type readingMatch struct {
	ours  field.Value // at the sample's own tick
	met   bool
	above bool // the reading was above our value in some tick
	below bool // and below it, or equal, in some tick
}

// openSample is a sample that lies within the tick tolerance of the tick being played.
type openSample struct {
	*clientlog.Sample
	matches []readingMatch // one for each reading
}

// matcher plays one run, and compares a log's samples with it on the way.
type matcher struct {
	tolerance Tolerance
	tally

	frame     sim.Frame
	travelled float64  // metres so far
	turned    float64  // degrees so far
	lastBusy  sim.Tick // the last tick with a node queued
}

// match plays a script and compares the samples with it. There must be at least one, and they must be in order.
func match(
	samples []clientlog.Sample, script sim.Script, tolerance Tolerance, extent extent, onProgress progress.Func,
) (tally, error) {
	m := matcher{tolerance: tolerance, lastBusy: -sim.Second}
	player := sim.NewPlayer(script, nil)
	end := samples[len(samples)-1].Tick + tolerance.Ticks

	var open []openSample
	for tick := range end + 1 {
		if err := onProgress.Every(int(tick), int(end)); err != nil {
			return tally{}, err
		}
		m.follow(player.Seek(tick))

		for len(samples) > 0 && samples[0].Tick-tolerance.Ticks <= tick {
			matches := make([]readingMatch, len(samples[0].Readings))
			open = append(open, openSample{Sample: &samples[0], matches: matches})
			samples = samples[1:]
		}
		for _, sample := range open {
			m.compareWithFrame(sample)
		}
		for len(open) > 0 && open[0].Tick+tolerance.Ticks == tick {
			m.conclude(open[0])
			open = open[1:]
		}

		if extent == untilMismatch && m.first != nil {
			break
		}
	}
	return m.tally, nil
}

// follow takes the world's new frame.
func (m *matcher) follow(world *sim.World) {
	oldPosition := m.frame.Position
	oldHeading := m.frame.Heading
	world.View(&m.frame)

	m.travelled += min(exact.Length(m.frame.Position.Sub(oldPosition)), maxStep)
	m.turned += math.Abs(math.Remainder(float64(m.frame.Heading-oldHeading), 360))

	if m.firstGap == nil && compare.MeetsGap(&m.frame) {
		m.firstGap = new(m.frame.Tick)
	}

	observerBusy := m.frame.Observer != nil && len(m.frame.Observer.PendingMotions) > 0
	if len(m.frame.PendingMotions) > 0 || observerBusy {
		m.lastBusy = m.frame.Tick
	}
}

// allowance is the tolerance for a field. A continuous field takes every value between those of two ticks.
func (m *matcher) allowance(f *field.Field) (within float64, continuous bool) {
	switch quantityOf(f) {
	case "position":
		return m.tolerance.Position + m.tolerance.Drift*m.travelled, true
	case "heading":
		return m.tolerance.Heading + m.tolerance.Drift*m.turned, f.Kind != field.OrderNode
	case "physics_velocity":
		return m.tolerance.Physics, true
	case "jump_charge":
		return m.tolerance.Speed, true
	default:
		return m.tolerance.Speed, false
	}
}

// quantityOf is the field's root, or else the root whose tolerance it shares.
func quantityOf(f *field.Field) string {
	switch {
	case f.Kind == field.OrderNode:
		return "heading"
	case isOrderDistance(f.Path), f.Root() == "targets" && strings.Contains(f.Path, ".position."):
		return "position"
	default:
		return f.Root()
	}
}

func isOrderDistance(path string) bool {
	return strings.HasSuffix(path, "move_to.distance")
}

// compareWithFrame gives each reading that is still unmet a chance against the present frame.
func (m *matcher) compareWithFrame(sample openSample) {
	for i, reading := range sample.Readings {
		result := &sample.matches[i]
		if result.met {
			continue
		}
		ours := reading.Field.Of(&m.frame)
		if m.frame.Tick == sample.Tick {
			result.ours = ours
		}

		// A reading that lies between our values in two ticks was taken between them. The limit on
		// the gap keeps a heading that points the opposite way from seeming to lie between two.
		within, continuous := m.allowance(reading.Field)
		gap := reading.Field.Gap(ours, reading.Value())
		if continuous && gap < 90 {
			if math.Remainder(reading.Number-ours.Number, 360) > 0 {
				result.above = true
			} else {
				result.below = true
			}
		}
		result.met = gap <= within || (result.above && result.below)
	}
}

// conclude counts the readings of a sample that no later tick can meet.
func (m *matcher) conclude(sample openSample) {
	queuesDiffer := sample.queuesDiffer()
	inTransition := sample.Tick-m.lastBusy < transitionTicks

	for i, reading := range sample.Readings {
		if sample.matches[i].met {
			if m.first == nil {
				m.agreed++
			}
			continue
		}

		mismatch := Mismatch{
			Tick:   sample.Tick,
			Line:   sample.Line,
			Field:  reading.Field.Path,
			Theirs: reading.Value(),
			Ours:   sample.matches[i].ours,

			// The run is as far past the sample as the tolerance lets a client be early.
			NotModelled: m.firstGap != nil,
		}
		isTiming := (queuesDiffer && isQueued(reading.Field)) || (inTransition && isAnimated(reading.Field))
		if isTiming && !m.tolerance.StrictQueue {
			m.queueTiming++
			m.firstQueue = earlier(m.firstQueue, mismatch)
		} else {
			m.differences++
			m.first = earlier(m.first, mismatch)
		}
	}
}

// queuesDiffer reports whether the log's queues hold other nodes than ours.
// While they do, the details of a node cannot be compared.
func (s openSample) queuesDiffer() bool {
	for i, reading := range s.Readings {
		if s.matches[i].met || !isQueued(reading.Field) {
			continue
		}
		if reading.Field.Kind == field.Command || strings.HasSuffix(reading.Field.Path, ".count") {
			return true
		}
	}
	return false
}

// isQueued reports whether a field is part of a queue, which empties at the pace of the clips.
func isQueued(f *field.Field) bool {
	return strings.HasPrefix(f.Root(), "pending_") || strings.Contains(f.Path, ".actions.")
}

// isAnimated reports whether a field comes from the clip that is playing.
func isAnimated(f *field.Field) bool {
	return f.Root() == "ground_velocity" || f.Root() == "turn_rate"
}

// earlier chooses between the first mismatch so far and the next. Within one line, a cause comes before its effects.
func earlier(first *Mismatch, next Mismatch) *Mismatch {
	if first == nil || (first.Line == next.Line && rank(next.Field) < rank(first.Field)) {
		return new(next)
	}
	return first
}

// rank is a field's place along the pipeline.
func rank(path string) int {
	if isOrderDistance(path) { // it follows from the position
		return len(compare.CausesFirst)
	}
	return slices.Index(compare.CausesFirst, field.Must(path).Root())
}
