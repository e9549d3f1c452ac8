package app

import (
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/internal/analysis/check"
	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/internal/progress"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
)

// Log is another client's trace, from a file or from the live feed.
type Log struct {
	Name   string
	Trace  *clientlog.Log // nil if there is none
	Report *check.Report
	Fault  error // why there is no report
	Live   bool

	places   []place
	trail    tape.Path
	placed   int // how many samples those two cover
	edition  int // of the deck, while it follows the feed
	checking bool
}

// place is where the other client had its avatar.
type place struct {
	tick     sim.Tick
	position mgl32.Vec3
	heading  float32
}

// follow takes the avatar's places from the samples that are new.
func (l *Log) follow() {
	for _, sample := range l.Trace.Samples[l.placed:] {
		var p place
		if n := len(l.places); n > 0 {
			p = l.places[n-1]
		}
		moved := false
		for _, r := range sample.Readings {
			if axis := slices.Index([]string{"position.x", "position.y", "position.z"}, r.Field.Path); axis >= 0 {
				p.position[axis], moved = float32(r.Number), true
			} else if r.Field.Path == "heading" {
				p.heading, moved = float32(r.Number), true
			}
		}
		if moved && sample.Tick >= p.tick {
			p.tick = sample.Tick
			l.places = append(l.places, p)
			l.trail.Add(tape.Point{Tick: p.tick, X: p.position[0], Y: p.position[1]})
		}
	}
	l.placed = len(l.Trace.Samples)
}

func (l *Log) figureAt(tick sim.Tick) (viz.Figure, bool) {
	past := len(tape.UpTo(l.places, tick, func(p *place) sim.Tick { return p.tick }))
	if past == 0 {
		return viz.Figure{}, false
	}
	p := l.places[past-1]
	if past < len(l.places) {
		next := l.places[past]
		p.position = p.position.Add(next.position.Sub(p.position).Mul(float32(tick-p.tick) / float32(next.tick-p.tick)))
	}
	frame := &sim.Frame{Tick: tick, Grounded: p.position[2] < 0.05}
	return viz.Figure{Frame: frame, Position: p.position, Heading: p.heading, Trail: l.trail.UpTo(tick), Ink: viz.Ghost, Label: "your client"}, true
}

// HasGhost reports whether the trace says where its avatar was.
func (l *Log) HasGhost() bool { return len(l.places) > 0 }

// checkOf compares a trace with retail, on the given input.
func checkOf(input sim.Script, report progress.Func) check.Check {
	input.Rules, input.Events = motion.Retail, slices.Clone(input.Events)
	return check.Check{Script: input, Tolerance: check.DefaultTolerance(), OnProgress: report}
}

// readTrace checks a trace against its own events, or if it has none against the open run's.
func (a *App) readTrace(name string, file io.Reader, report progress.Func) error {
	t, err := clientlog.Read(file)
	if err != nil {
		return err
	}
	s := &scenario.Scenario{Script: t.Script, Title: name}
	if !t.HasInput {
		if s = a.Scenario().Clone(); len(s.Events) == 0 && len(t.Samples) > 0 {
			return errors.New("the trace has no event lines, so open the scenario that was played first")
		}
	}
	s.Rules, s.Compare, s.End, s.HasEnd = motion.Retail, nil, max(t.End, s.End), true
	found, err := checkOf(s.Script, report).Run(t)
	if err != nil {
		return err
	}
	a.show(s, 0)
	a.Log, a.Tab = Log{Name: name, Trace: t, Report: found}, DiffTab
	if a.Log.follow(); found.Mismatch != nil {
		a.Deck.Seek(found.Tick)
	}
	return nil
}

// Feed takes a stretch of the dev server's live feed.
func (a *App) Feed(start bool, lines string, end bool) {
	if start {
		a.show(&scenario.Scenario{Title: "Live feed", HasEnd: true}, 0)
		a.Deck.Seek(0)
		a.Log, a.Tab = Log{Name: "the live feed", Trace: new(clientlog.Log), Live: true, edition: a.Deck.Edition}, DiffTab
	}
	l := &a.Log
	if !l.Live {
		return // the user has opened something else
	}
	for line := range strings.Lines(lines) {
		_ = l.Trace.Add([]byte(line)) // the server has told the client of any fault
	}
	l.Trace.Sort()
	l.follow()
	if l.edition == a.Deck.Edition && !a.Deck.Recording() {
		a.Deck.Follow(l.Trace.Script, l.Trace.End)
		l.edition = a.Deck.Edition
	}
	l.Live = !end
	a.checkFeed()
}

// checkFeed checks what has arrived, and again afterwards if more has.
func (a *App) checkFeed() {
	l, t := &a.Log, a.Log.Trace
	if l.checking {
		return
	}
	l.checking = true
	a.browser.Background(200*time.Millisecond, func() {
		soFar, wanted := *t, func() bool { return l.Trace == t }
		found, err := checkOf(soFar.Script, a.quietly(wanted)).Run(&soFar)
		if !wanted() {
			return
		}
		l.Report, l.Fault, l.checking = found, err, false
		if len(t.Samples) > len(soFar.Samples) || len(t.Script.Events) > len(soFar.Script.Events) {
			a.checkFeed()
		}
	})
}
