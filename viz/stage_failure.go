package viz

import (
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/text"
)

// failure is an expectation that does not hold. The zero value is none.
type failure struct {
	role     sim.Role // whose value it is
	path     string   // in that party's frame
	actual   string
	expected string
	isPast   bool // the arrows have moved on since
}

// Mark shows a failing expectation on the figure whose value it is, in place of any other.
func (s *Scene) Mark(result scenario.Result) {
	f := failure{path: result.Field, actual: result.Actual, expected: "expected " + result.Value}
	if parsed, err := field.Parse(result.Field); err == nil {
		f.path = parsed.Path
		got, gotErr := parsed.Read(result.Actual)
		want, wantErr := parsed.Read(result.Value)
		if gotErr == nil && wantErr == nil && got.Kind == field.Real {
			f.actual, _ = field.Contrast(got, want)
		}
	}
	if result.Within != "" {
		f.expected += " ± " + result.Within
	}
	if result.Tick != s.Mover.Frame.Tick {
		f.isPast = true
		f.expected += ", at " + Decimal(result.Tick.Seconds(), 3) + " s"
	}

	// Without its party, a value stays with the mover, under its whole path.
	for role, prefix := range [...]string{sim.Remote: "observer.", sim.ServerCopy: "server_copy."} {
		path, isTheirs := strings.CutPrefix(f.path, prefix)
		if prefix != "" && isTheirs && s.figureOf(sim.Role(role)) != nil {
			f.role, f.path = sim.Role(role), path
		}
	}
	s.failure = f
}

// markSince marks the first failure of the latest tick that has one, from a tick up to the scene's.
func (s *Scene) markSince(t *tape.Tape, from sim.Tick) {
	past := tape.UpTo(t.Results, s.Mover.Frame.Tick, func(r *scenario.Result) sim.Tick { return r.Tick })
	var latest *scenario.Result
	for i := len(past) - 1; i >= 0 && past[i].Tick >= from; i-- {
		if !past[i].Passed {
			latest = &past[i]
			from = latest.Tick
		}
	}
	if latest != nil {
		s.Mark(*latest)
	}
}

// fails reports whether one of the mover's values fails now, whose path starts so.
func (s *stage) fails(path string) bool {
	return s.failure.role == s.Mover.Role && !s.failure.isPast && strings.HasPrefix(s.failure.path, path)
}

// asFailure gives a label the failure's words.
func (s *stage) asFailure(l label) label {
	l.text = text.Visible(s.failure.path+" is "+shorten(s.failure.actual, 40), "")
	l.detail = text.Visible(shorten(s.failure.expected, 60), "")
	l.ink, l.font, l.isVital = Bad, bold, true
	return l
}

// failureRing rings the figure or the target whose value fails, for a value that has no arrow.
func (s *stage) failureRing() {
	at, isHere := s.failingThing()
	if !isHere {
		return
	}
	l := s.asFailure(label{id: labelID{kind: "failure"}, x: at.x, y: at.y, gap: at.radius + 8, direction: toEast})
	if !s.inSight(at.x, at.y) {
		s.pointTo(l)
		return
	}
	s.circle(stroke(Bad, 2), at.x, at.y, at.radius)
	s.labelling.avoidDisc(at.x, at.y, at.radius+1)
	s.place(l)
}

func (s *stage) failingThing() (at disc, isHere bool) {
	const gap = 6 // pixels
	figure := &s.Mover
	if s.failure.role != s.Mover.Role {
		figure = s.figureOf(s.failure.role)
	}
	if s.failure.path == "" || figure == nil || figure.Role != s.failure.role {
		return disc{}, false
	}

	for i := range s.Targets {
		if t := &s.Targets[i]; figure.Role == sim.Mover && strings.HasPrefix(s.failure.path, "targets."+strconv.Itoa(i)+".") {
			at.x, at.y = s.pixel(t.Position[0], t.Position[1])
			at.radius = min(s.targetRadius(t), largestTarget) + gap
			return at, true
		}
	}
	feet := s.footprint(figure)
	return disc{x: feet.x, y: feet.y, radius: feet.radius + gap}, true
}
