package capture

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/acmotion/motionlab/internal/format/rawkeys"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/wire"
)

// ErrNoPlayer is returned for a stretch in which the player sent no motion message.
var ErrNoPlayer = errors.New("the player sent no MoveToState, Jump or AutonomousPosition in that stretch of the capture")

var errTooLong = fmt.Errorf("the stretch is past a scenario's limit of 4 hours or %d events; choose a shorter one",
	scenario.MaxEvents)

// leastTurn is the smallest change of heading that counts as a turn, in radians.
const leastTurn = 0.1

// importer turns messages back into the input that caused them.
type importer struct {
	*scenario.Scenario

	player uint32        // the object that the client is
	begun  bool          // the player's first message in the stretch has come
	start  float64       // the capture's time at tick 0, in seconds
	origin wire.Position // of that first message
	tick   sim.Tick      // of the message in hand
	last   wire.Message  // the latest from the client

	// What the scenario's input has led to so far.
	keys      rawkeys.Follower
	jumpEnded sim.Tick
	current   sim.Settings
	yielded   *serverControl // nil while the client has control
	stop      *fullStop      // the latest MoveToState, if it was one and no order has come since

	objects  map[uint32]*object // by id
	targeted []*object          // in the order of the scenario's targets

	known    map[sim.Setting]bool // the settings that the capture has given
	headings map[sim.Tick]float64 // as captured, in degrees from the first
	caveats  [caveatCount]int
}

// Import turns what the player did between two capture times into a scenario.
// It starts at the origin facing north, and has the captured positions as marks.
// Its note says what could not be reproduced.
func Import(records []Record, from, to float64) (*scenario.Scenario, error) {
	return ImportWith(nil, records, from, to)
}

// ImportWith is Import for a scenario that plays a motion table. Nil is the built-in one.
func ImportWith(motions *table.Table, records []Record, from, to float64) (*scenario.Scenario, error) {
	im := importer{
		Scenario: &scenario.Scenario{Script: sim.Script{Table: motions}, HasEnd: true},
		player:   playerOf(records),
		objects:  map[uint32]*object{},
		known:    map[sim.Setting]bool{},
		headings: map[sim.Tick]float64{},
	}

	var m wire.Message
	var before wire.Message // the last MoveToState before the stretch, which says what was already held
	for _, r := range records {
		err := m.Decode(r.Bytes)
		if err != nil || r.Time > to || !usable(&m) {
			continue
		}
		if r.Time < from && m.Kind == wire.MoveToState {
			before = m
		}
		if !im.begun && im.isOrder(&m) && m.Type == wire.TypeState {
			before = idleAfter(&m)
		}
		if r.Time >= from && !im.begun && im.isOrder(&m) && (m.Type != wire.TypeState || m.Sticky) {
			im.caveats[earlyOrder]++
		}
		if r.Time >= from && m.Kind.FromClient() && !im.begun {
			im.begin(r.Time, &m, &before)
		}
		if im.begun {
			if err := im.advance(r.Time); err != nil {
				return nil, err
			}
		}
		im.take(&m)
	}
	if !im.begun {
		return nil, ErrNoPlayer
	}

	if err := im.finish(); err != nil {
		return nil, err
	}
	return im.Scenario, nil
}

func usable(m *wire.Message) bool {
	return m.Position.Finite() && !m.Short && m.Extent >= 0 && m.Extent <= 1
}

// playerOf finds the object about which the server most often echoes the client's own messages.
func playerOf(records []Record) uint32 {
	var player uint32
	var m, sent wire.Message
	echoes := map[uint32]int{}
	for _, r := range records {
		if err := m.Decode(r.Bytes); err != nil {
			continue
		}
		if m.Kind.FromClient() {
			sent = m
		} else if isEcho(&m, &sent) {
			echoes[m.Object]++
			if echoes[m.Object] > echoes[player] {
				player = m.Object
			}
		}
	}
	return player
}

// isEcho reports whether a message from the server looks like its answer to the one that was sent.
func isEcho(m, sent *wire.Message) bool {
	switch m.Kind {
	case wire.UpdatePosition:
		return m.Position.X == sent.Position.X && m.Position.Y == sent.Position.Y
	case wire.UpdateMotion:
		return sent.Kind.FromClient() && m.Autonomous && m.Stamps.Instance == sent.Stamps.Instance
	default:
		return false
	}
}

// begin starts the scenario at the player's first message.
func (im *importer) begin(time float64, first, before *wire.Message) {
	im.begun = true
	im.start = time - float64(first.Extent) // a jump's key went down that long before
	im.origin = first.Position
	im.last = *first

	if first.Kind != wire.MoveToState && before.Kind == wire.MoveToState {
		im.follow(before)
	}
}

// advance moves on to a time of the capture. It leaves room for what one more message and the ending add.
func (im *importer) advance(time float64) error {
	const spareEvents = 100
	seconds := time - im.start
	if seconds > scenario.MaxTick.Seconds()-1 || len(im.Events)+len(im.Marks) > scenario.MaxEvents-spareEvents {
		return errTooLong
	}
	im.tick = max(im.tick, sim.TickAt(seconds))
	return nil
}

func (im *importer) finish() error {
	im.releaseUnseen()
	im.moveTargets()
	im.End = im.Marks[len(im.Marks)-1].Tick + sim.Second
	im.Events = slices.DeleteFunc(im.Events, func(e sim.Event) bool { return e.Tick > im.End })
	if len(im.Events)+len(im.Marks) > scenario.MaxEvents {
		return errTooLong
	}
	im.Sort()
	im.alignTurns()
	im.Title = fmt.Sprintf("Captured play, %.1f s to %.1f s", im.start, im.start+im.End.Seconds())
	im.Note = im.note()
	return nil
}

func (im *importer) take(m *wire.Message) {
	if m.Kind == wire.UpdatePosition || (m.Kind == wire.UpdateMotion && m.Type == wire.MoveToObject) {
		im.sight(m)
	}
	switch {
	case m.Kind == wire.UpdateMotion && m.Object == im.player:
		im.takeUpdateMotion(m)
	case m.Kind.FromClient() && im.begun:
		im.takeFromClient(m)
	}
}

func (im *importer) takeFromClient(m *wire.Message) {
	im.mark(m)
	if im.yielded != nil {
		im.watchForControl(m.Position)
	}
	switch m.Kind {
	case wire.MoveToState:
		im.releaseUnseen()
		im.noteStop(m.Raw.Motion())
		im.follow(m)
	case wire.Jump:
		im.jump(m)
	default: // an AutonomousPosition is only a mark
	}
	im.last = *m
}

// takeUpdateMotion learns the run rate from the server's echo, and follows its orders.
func (im *importer) takeUpdateMotion(m *wire.Message) {
	state := m.State.Motion()
	if m.Autonomous && state.Forward == motion.RunForward {
		im.set(sim.RunRate.To(state.ForwardSpeed))
	}
	if im.isOrder(m) && im.begun {
		im.followOrder(m)
	}
}

// set changes a setting, unless the value is out of range. A setting's first value holds from the start.
func (im *importer) set(change sim.Change) {
	if change.Validate() != nil {
		return
	}
	setting := change.Setting()
	if !im.known[setting] || !im.begun {
		im.Settings = im.Settings.With(change)
	} else if im.current.Get(setting) != change {
		im.add(sim.Event{Verb: sim.Set, Change: change})
	}
	im.known[setting] = true
	im.current = im.current.With(change)
}

// add puts an event at the present tick, unless a scenario could not hold it.
func (im *importer) add(e sim.Event) {
	e.Tick = im.tick
	if e.Validate() == nil {
		im.Events = append(im.Events, e)
	}
}

// mark records where a message puts the player, and counts any change of place that no key explains.
func (im *importer) mark(m *wire.Message) {
	x, y := im.onStage(&m.Position)
	im.Marks = append(im.Marks, scenario.Mark{Tick: im.tick, X: x, Y: y})
	im.headings[im.tick] = (m.Position.Heading() - im.origin.Heading()) * 180 / math.Pi

	if m.Stamps.Teleport != im.last.Stamps.Teleport {
		im.caveats[teleport]++
		im.add(sim.Event{Verb: sim.Teleport, X: x, Y: y})
		im.keys.EndAutorun()
		return
	}

	const leastClimb = 0.1 // metres
	climbed := float64(m.Position.Z) - float64(im.last.Position.Z)
	if m.Contact && im.last.Contact && math.Abs(climbed) > leastClimb {
		im.caveats[slope]++
	}
	turned := math.Remainder(m.Position.Heading()-im.last.Position.Heading(), 2*math.Pi)
	isSteered := im.yielded != nil && im.yielded.steered
	if im.keys.Last().Turn == motion.NoCommand && !isSteered && math.Abs(turned) > leastTurn {
		im.caveats[mouseTurn]++
	}
}

// onStage is a position in metres from the first, turned so that the first faces north.
func (im *importer) onStage(p *wire.Position) (x, y float32) {
	east, north, _ := p.Stage()
	originEast, originNorth, _ := im.origin.Stage()
	east, north = exact.Clockwise(east-originEast, north-originNorth, -im.origin.Heading())
	return toCentimetre(east), toCentimetre(north)
}

func toCentimetre(metres float64) float32 {
	return float32(math.Round(metres*100)/100) + 0 // adding 0 turns -0 into 0
}
