// Package server plays the game server that stands between a mover and those who watch it.
package server

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/wire"
)

const (
	moverID         = 0x50000001 // the object that every message is about
	actionStampMask = 0x7FFF     // action stamps have 15 bits
)

// Relay is the server between a mover and those who watch it.
type Relay struct {
	ACE    bool // behave as ACE does, not as retail's server did
	Stamps wire.Stamps

	lastActionStamp uint16 // of the last action passed on
	ownActions      uint16 // how many the server has started itself
}

// NewRelay returns a relay for a character that has just logged in.
func NewRelay(ace bool) Relay {
	return Relay{
		ACE:    ace,
		Stamps: wire.Stamps{Instance: 1, ServerControl: 1, Teleport: 1, ForcePosition: 1},
	}
}

// Answer returns what the server tells everyone when it gets a client's message.
// The run rate is the mover's, as the server works it out.
func (r *Relay) Answer(in *wire.Message, runRate float32) []wire.Message {
	switch in.Kind {
	case wire.MoveToState:
		motionUpdate := r.relayState(in, runRate)
		positionUpdate := r.updatePosition(in.Position, in.Contact)
		return []wire.Message{motionUpdate, positionUpdate}
	case wire.AutonomousPosition:
		return []wire.Message{r.updatePosition(in.Position, in.Contact)}
	case wire.Jump:
		// Both relays do as ACE does, since retail's way is not verified. Without the empty
		// state first, the observer's LeaveGround would replace the velocity with a level one.
		emptyState := r.updateMotion(true)
		launch := r.vectorUpdate(in)
		return []wire.Message{emptyState, launch}
	default:
		return nil
	}
}

// relayState turns a client's raw state into the interpreted state that observers get.
func (r *Relay) relayState(in *wire.Message, runRate float32) wire.Message {
	raw := in.Raw.Motion()
	update := r.updateMotion(true)
	update.StandingLongJump = in.StandingLongJump
	update.Style = wire.IndexOf(raw.Style)

	if !r.ACE {
		update.State = r.retailState(raw, runRate)
		return update
	}
	update.State = r.aceState(raw, runRate, in.StandingLongJump)
	if raw.Style == motion.NonCombat {
		update.Style = 0 // ACE leaves the default style out
	}
	return update
}

// Order returns an UpdateMotion of the server's own, in the given style with the other axes idle.
func (r *Relay) Order(style, cmd motion.Command, speed float32) wire.Message {
	r.Stamps.ServerControl++
	update := r.updateMotion(false)
	update.State.Style = wire.IndexOf(style)

	switch {
	case cmd.IsStyle():
		update.State.Style = wire.IndexOf(cmd)
	case cmd.IsAction():
		r.ownActions++
		stamp := r.nextActionStamp()
		update.State.Actions = []wire.Action{{Index: wire.IndexOf(cmd), Stamp: stamp, Speed: speed}}
	default:
		update.State.Forward = wire.IndexOf(cmd)
		update.State.ForwardSpeed = speed
	}

	update.Style = update.State.Style
	return update
}

// Teleport returns the UpdatePosition that moves the mover at once.
func (r *Relay) Teleport(to wire.Position) wire.Message {
	r.Stamps.Teleport++
	return r.updatePosition(to, true)
}

func (r *Relay) nextActionStamp() uint16 {
	r.lastActionStamp = (r.lastActionStamp + 1) & actionStampMask
	return r.lastActionStamp
}

// updateMotion returns the next UpdateMotion, with an idle state.
func (r *Relay) updateMotion(autonomous bool) wire.Message {
	r.Stamps.Movement++
	return wire.Message{
		Kind:       wire.UpdateMotion,
		Object:     moverID,
		Stamps:     r.Stamps,
		Autonomous: autonomous,
		State:      wire.StateOf(motion.DefaultInterpretedState()),
	}
}

func (r *Relay) updatePosition(position wire.Position, contact bool) wire.Message {
	r.Stamps.Position++
	return wire.Message{
		Kind:     wire.UpdatePosition,
		Object:   moverID,
		Stamps:   r.Stamps,
		Position: position,
		Contact:  contact,
	}
}

// vectorUpdate passes on a jump's velocity, turned from the body's frame to the world's.
func (r *Relay) vectorUpdate(jump *wire.Message) wire.Message {
	r.Stamps.Vector++
	local := jump.Velocity
	x, y := exact.Clockwise(float64(local[0]), float64(local[1]), jump.Position.Heading())
	return wire.Message{
		Kind:     wire.VectorUpdate,
		Object:   moverID,
		Stamps:   r.Stamps,
		Velocity: mgl32.Vec3{float32(x), float32(y), local[2]},
	}
}
