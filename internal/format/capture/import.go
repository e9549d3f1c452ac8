package capture

import (
	"errors"
	"fmt"

	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/wire"
)

// ErrNoPlayer is returned for a stretch in which the player sent no motion message.
var ErrNoPlayer = errors.New("the player sent no MoveToState, Jump or AutonomousPosition in that stretch of the capture")

// importer turns messages back into the input that caused them.
type importer struct {
	*imported.Builder

	player uint32       // the object that the client is
	begun  bool         // the player's first message in the stretch has come
	start  float64      // the capture's time at which the stretch begins, in seconds
	runUp  float64      // the seconds from tick 0 to then
	last   wire.Message // the latest from the client

	objects  map[uint32]*object // by id
	targeted []*object          // in the order of the scenario's targets
}

// Import turns what one client's player did between two capture times into a scenario that plays a motion table.
// Nil is the built-in one. The scenario's note says what could not be reproduced.
func (c *Capture) Import(motions *table.Table, client int, from, to float64) (*imported.Run, error) {
	records := c.RecordsOf(client)
	if untimed := countUntimed(records); untimed > 0 && len(records) > 1 {
		return nil, fmt.Errorf("%d of the client's messages have no time, so they can be listed but not played; "+
			"capture again in a form that has time stamps, such as pcap", untimed)
	}
	from = startOfJump(records, from)
	losses := c.lossesOf(client, from)
	im := importer{
		Builder: imported.NewBuilder(motions),
		player:  playerOf(records),
		objects: map[uint32]*object{},
	}

	var m wire.Message
	var before wire.Message // the last MoveToState before the stretch, which says what was already held
	for _, r := range inClientsOrder(records, im.player) {
		err := m.Decode(r.Bytes)
		if err != nil || r.Time > to || !usable(&m) {
			continue
		}
		if r.Time < from && m.Kind == wire.MoveToState {
			before = m
		}
		if !im.begun && isOrderTo(im.player, &m) && m.Type == wire.TypeState {
			before = idleAfter(&m)
		}
		if r.Time >= from && !im.begun && isOrderTo(im.player, &m) && (m.Type != wire.TypeState || m.Sticky) {
			im.Begin(imported.EarlyOrder)
		}
		if r.Time >= from && m.Kind.FromClient() && !im.begun {
			im.begin(r.Time, &m, &before, records)
		}
		for ; len(losses) > 0 && losses[0].time <= r.Time; losses = losses[1:] {
			if err := im.advance(losses[0].time); err != nil {
				return nil, err
			}
			im.Begin(losses[0].kind)
		}
		if err := im.advance(r.Time); err != nil {
			return nil, err
		}
		im.take(&m, r.Packet)
	}
	if !im.begun {
		return nil, ErrNoPlayer
	}
	return im.finish()
}

func usable(m *wire.Message) bool {
	return m.Position.Finite() && !m.Short && m.Extent >= 0 && m.Extent <= 1
}

// playerOf finds the object about which the server most often echoes the client's own messages.
func playerOf(records []task.Record) uint32 {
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

// advance moves on to a time of the capture, once the scenario has begun.
func (im *importer) advance(time float64) error {
	if !im.begun {
		return nil
	}
	return im.Advance(time - im.start + im.runUp)
}

func (im *importer) finish() (*imported.Run, error) {
	im.moveTargets()

	source := imported.Source{Noun: "capture", Participle: "captured", Unit: "packet"}
	if len(im.Targets) > 0 {
		source.Remarks = append(source.Remarks,
			"Not reproduced: the targets' sizes, which no motion message gives; a human's stands in.")
	}
	run, err := im.Finish(source)
	if err != nil {
		return nil, err
	}
	im.Title = fmt.Sprintf("Captured play, %.1f s to %.1f s", im.start, im.start+im.End.Seconds()-im.runUp)
	return run, nil
}

func (im *importer) take(m *wire.Message, packet int) {
	if m.Kind == wire.UpdatePosition || (m.Kind == wire.UpdateMotion && m.Type == wire.MoveToObject) {
		im.sight(m)
	}
	switch {
	case m.Kind == wire.UpdateMotion && m.Object == im.player:
		im.takeUpdateMotion(m)
	case m.Kind.FromClient() && im.begun:
		im.takeFromClient(m, packet)
	}
}

func (im *importer) takeFromClient(m *wire.Message, packet int) {
	teleported := m.Stamps.Teleport != im.last.Stamps.Teleport
	onGround := m.Contact || m.Kind == wire.Jump // a Jump has the position from which it leaves
	if m.Sequence > im.last.Sequence+1 {
		im.MayLackKeys()
	}
	im.Report(imported.Report{Position: m.Position, Teleported: teleported, OnGround: onGround, Number: packet})
	switch m.Kind {
	case wire.MoveToState:
		im.NoteCharge(m.StandingLongJump)
		im.Follow(m.Raw.Motion())
	case wire.Jump:
		im.Jump(m.Extent, m.Velocity)
	default: // an AutonomousPosition is only a mark
	}
	im.last = *m
}

// takeUpdateMotion learns the run rate from the server's echo, and follows its orders.
func (im *importer) takeUpdateMotion(m *wire.Message) {
	state := m.State.Motion()
	if m.Autonomous && state.Forward == motion.RunForward {
		im.Set(sim.RunRate.To(state.ForwardSpeed))
	}
	if isOrderTo(im.player, m) && im.begun {
		im.followOrder(m)
	}
}

// onStage is a position in metres from the first, turned so that the first faces north.
func (im *importer) onStage(p *wire.Position) (x, y float32) {
	mark := im.PoseAt(p).Mark()
	return mark.X, mark.Y
}
