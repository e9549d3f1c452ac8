package capture

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

// ErrNoPlayer is returned for a stretch in which the player sent no motion message.
var ErrNoPlayer = errors.New("the player sent no MoveToState, Jump or AutonomousPosition in that stretch of the capture")

// importer turns messages back into the input that caused them.
type importer struct {
	*scenario.Scenario
	player uint32  // the object that the client is
	start  float64 // capture time of tick 0
	tick   sim.Tick
	origin *wire.Position
	last   wire.Message // the latest from the client

	raw       motion.RawState // what the scenario's input has led to
	held      sim.Controls
	autorun   bool
	jumpEnded sim.Tick
	settings  sim.Settings
	headings  map[sim.Tick]float64 // captured, in degrees from the first
	known     map[sim.Setting]bool
	gaps      map[gap]int
}

// Import turns what the player did between two capture times into a scenario.
// It starts at the origin facing north, and has the captured positions as marks.
// Its note says what could not be reproduced.
func Import(records []Record, from, to float64) (*scenario.Scenario, error) {
	im := importer{Scenario: &scenario.Scenario{HasEnd: true}, player: playerOf(records), raw: motion.DefaultRawState(), known: map[sim.Setting]bool{}, gaps: map[gap]int{}, headings: map[sim.Tick]float64{}}
	var m, before wire.Message // the last MoveToState before the stretch says what was already held
	for _, r := range records {
		if m.Decode(r.Bytes) != nil || r.Time > to || !usable(&m) {
			continue
		}
		switch {
		case r.Time < from && m.Kind == wire.MoveToState:
			before = m
		case r.Time >= from && im.origin == nil && m.Kind.FromClient():
			im.begin(r.Time, &m, &before)
		}
		if im.origin != nil && r.Time-im.start > scenario.MaxTick.Seconds()-1 || len(im.Events)+len(im.Marks) > scenario.MaxEvents-100 {
			return nil, fmt.Errorf("the stretch is past a scenario's limit of 4 hours or %d events; choose a shorter one", scenario.MaxEvents)
		}
		if im.origin != nil {
			im.tick = max(im.tick, sim.TickAt(r.Time-im.start))
		}
		im.take(&m)
	}
	if im.origin == nil {
		return nil, ErrNoPlayer
	}
	im.End = im.Marks[len(im.Marks)-1].Tick + sim.Second
	im.Events = slices.DeleteFunc(im.Events, func(e sim.Event) bool { return e.Tick > im.End })
	im.Sort()
	im.alignTurns()
	im.Title = fmt.Sprintf("Captured play, %.1f s to %.1f s", im.start, im.start+im.End.Seconds())
	im.Note = im.caveats()
	return im.Scenario, nil
}

func usable(m *wire.Message) bool {
	return m.Position.Finite() && !m.Short && m.Extent >= 0 && m.Extent <= 1
}

// playerOf finds the object to which the server most often echoes the client's own positions.
func playerOf(records []Record) (player uint32) {
	votes := map[uint32]int{}
	var m, sent wire.Message
	for _, r := range records {
		switch {
		case m.Decode(r.Bytes) != nil:
		case m.Kind.FromClient():
			sent = m
		case m.Kind == wire.UpdatePosition && m.Position.X == sent.Position.X && m.Position.Y == sent.Position.Y,
			m.Kind == wire.UpdateMotion && m.Autonomous && m.Stamps.Instance == sent.Stamps.Instance && sent.Kind != 0:
			if votes[m.Object]++; votes[m.Object] > votes[player] {
				player = m.Object
			}
		}
	}
	return player
}

func (im *importer) begin(time float64, first, before *wire.Message) {
	im.start, im.origin, im.last = time-float64(first.Extent), new(first.Position), *first
	if first.Kind == wire.MoveToState {
		before = first
	}
	if before.Kind == wire.MoveToState {
		im.raw.Style = before.Raw.Motion().Style
		im.Settings = im.Settings.With(sim.Stance.ToWord(stanceFor(im.raw.Style).String()))
		if before != first {
			im.follow(before)
		}
	}
}

func (im *importer) take(m *wire.Message) {
	if !m.Kind.FromClient() {
		if m.Kind == wire.UpdateMotion && m.Object == im.player {
			im.hear(m)
		}
		return
	}
	if im.origin == nil {
		return
	}
	im.mark(m)
	switch m.Kind {
	case wire.MoveToState:
		im.follow(m)
	case wire.Jump:
		im.jump(m)
	default: // a heartbeat is only a mark
	}
	im.last = *m
}

// hear learns the run rate from the server's echo, and notices the server taking over.
func (im *importer) hear(m *wire.Message) {
	state := m.State.Motion()
	if m.Autonomous && state.Forward == motion.RunForward {
		im.set(sim.RunRate.To(state.ForwardSpeed))
	} else if !m.Autonomous && im.origin != nil {
		im.gaps[serverMove]++
	}
}

// set changes a setting. Its first value holds from the start.
func (im *importer) set(c sim.Change) {
	switch {
	case c.Validate() != nil:
		return
	case !im.known[c.Setting()] || im.origin == nil:
		im.Settings = im.Settings.With(c)
	case im.settings.Get(c.Setting()) != c:
		im.add(sim.Event{Verb: sim.Set, Change: c})
	}
	im.known[c.Setting()], im.settings = true, im.settings.With(c)
}

func (im *importer) add(e sim.Event) {
	e.Tick = im.tick
	if e.Validate() == nil {
		im.Events = append(im.Events, e)
	}
}

func (im *importer) mark(m *wire.Message) {
	x, y, z := m.Position.Stage()
	originX, originY, _ := im.origin.Stage()
	x, y = exact.Clockwise(x-originX, y-originY, -im.origin.Heading())
	centimetres := func(metres float64) float32 { return float32(math.Round(metres*100)/100) + 0 }
	im.Marks = append(im.Marks, scenario.Mark{Tick: im.tick, X: centimetres(x), Y: centimetres(y)})

	im.headings[im.tick] = (m.Position.Heading() - im.origin.Heading()) * 180 / math.Pi

	if m.Stamps.Teleport != im.last.Stamps.Teleport {
		im.gaps[teleport]++
		im.add(sim.Event{Verb: sim.Teleport, X: centimetres(x), Y: centimetres(y)})
		im.autorun = false
		return
	}
	if m.Contact && im.last.Contact && math.Abs(z-float64(im.last.Position.Z)) > 0.1 {
		im.gaps[slope]++
	}
	if turned := math.Remainder(m.Position.Heading()-im.last.Position.Heading(), 2*math.Pi); im.raw.Turn == motion.NoCommand && math.Abs(turned) > 0.1 {
		im.gaps[mouseTurn]++
	}
}
