// Package server plays the game server that stands between a mover and those who watch it.
package server

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/exact"
	"github.com/acmotion/motionlab/motion/wire"
)

// Mover is the object id of the character that the relay speaks of.
const Mover = 0x50000001

// Relay is the server between a mover and those who watch it.
type Relay struct {
	ACE    bool // behave as ACE does, not as retail's server did
	Stamps wire.Stamps

	lastAction uint16 // the stamp of the last action passed on
	ownActions uint16 // how many the server has started itself
}

// NewRelay returns a relay whose counters start at 1.
func NewRelay(ace bool) Relay {
	return Relay{ACE: ace, Stamps: wire.Stamps{Instance: 1, ServerControl: 1, Teleport: 1, ForcePosition: 1}}
}

// Answer returns what the server tells everyone on hearing a client's message.
// The run rate is the server's own reckoning of the mover's.
func (r *Relay) Answer(in *wire.Message, runRate float32) []wire.Message {
	switch in.Kind {
	case wire.MoveToState:
		update := r.updateMotion(true)
		update.StandingLongJump = in.StandingLongJump
		raw := in.Raw.Motion()
		if update.Style = wire.IndexOf(raw.Style); !r.ACE {
			update.State = r.retailState(raw, runRate)
		} else if update.State = r.aceState(raw, runRate, in.StandingLongJump); raw.Style == motion.NonCombat {
			update.Style = 0
		}
		return []wire.Message{update, r.updatePosition(in.Position, in.Contact)}
	case wire.AutonomousPosition:
		return []wire.Message{r.updatePosition(in.Position, in.Contact)}
	case wire.Jump:
		// ACE's way, since retail's is unverified: an empty state first, or else
		// the watcher's LeaveGround would replace the velocity with a level one.
		update := r.updateMotion(true)
		r.Stamps.Vector++
		x, y := exact.Clockwise(float64(in.Velocity[0]), float64(in.Velocity[1]), in.Position.Heading())
		velocity := mgl32.Vec3{float32(x), float32(y), in.Velocity[2]}
		return []wire.Message{update, {Kind: wire.VectorUpdate, Object: Mover, Stamps: r.Stamps, Velocity: velocity}}
	default:
		return nil
	}
}

// Order returns an UpdateMotion of the server's own, in the given style with the other axes idle.
func (r *Relay) Order(style, c motion.Command, speed float32) wire.Message {
	r.Stamps.ServerControl++
	update := r.updateMotion(false)
	update.State.Style = wire.IndexOf(style)
	switch {
	case c.IsStyle():
		update.State.Style = wire.IndexOf(c)
	case c.IsAction():
		r.ownActions++
		update.State.Actions = []wire.Action{{Index: wire.IndexOf(c), Stamp: r.nextAction(), Speed: speed}}
	default:
		update.State.Forward, update.State.ForwardSpeed = wire.IndexOf(c), speed
	}
	update.Style = update.State.Style
	return update
}

// Teleport returns the UpdatePosition that moves the mover at once.
func (r *Relay) Teleport(to wire.Position) wire.Message {
	r.Stamps.Teleport++
	return r.updatePosition(to, true)
}

func (r *Relay) nextAction() uint16 {
	r.lastAction = (r.lastAction + 1) & 0x7FFF
	return r.lastAction
}

func (r *Relay) updateMotion(autonomous bool) wire.Message {
	r.Stamps.Movement++
	return wire.Message{Kind: wire.UpdateMotion, Object: Mover, Stamps: r.Stamps, Autonomous: autonomous, State: wire.StateOf(motion.DefaultInterpretedState())}
}

func (r *Relay) updatePosition(p wire.Position, contact bool) wire.Message {
	r.Stamps.Position++
	return wire.Message{Kind: wire.UpdatePosition, Object: Mover, Stamps: r.Stamps, Position: p, Contact: contact}
}

// retailState is adjust_motion on each axis, under that axis's own hold key first.
func (r *Relay) retailState(raw motion.RawState, runRate float32) wire.State {
	server := motion.New(nil, runner(runRate), motion.Retail)
	server.SetHoldKey(raw.HoldKey, false)
	s := motion.InterpretedState{Style: raw.Style, Actions: raw.Actions}
	s.Forward, s.ForwardSpeed = server.AdjustMotion(raw.Forward, raw.ForwardSpeed, raw.ForwardHoldKey)
	s.Sidestep, s.SidestepSpeed = server.AdjustMotion(raw.Sidestep, raw.SidestepSpeed, raw.SidestepHoldKey)
	s.Turn, s.TurnSpeed = server.AdjustMotion(raw.Turn, raw.TurnSpeed, raw.TurnHoldKey)
	state := wire.StateOf(s)
	for i := range state.Actions {
		// Watchers keep one stamp for both sources, so the client's must clear the server's.
		a := &state.Actions[i]
		a.Stamp = (a.Stamp + r.ownActions) & 0x7FFF
		r.lastAction = a.Stamp
	}
	return state
}

// aceState is ACE's shortcut, which looks only at the current hold key and ignores most raw speeds.
func (r *Relay) aceState(raw motion.RawState, runRate float32, longJump bool) wire.State {
	run, turnSpeed := raw.HoldKey == motion.KeyRun, float32(1.5)
	if !run {
		runRate, turnSpeed = 1, 1
	}
	s := motion.DefaultInterpretedState()
	s.Style = raw.Style
	if !longJump {
		switch s.Forward = raw.Forward; {
		case raw.Forward == motion.WalkForward && run:
			s.Forward, s.ForwardSpeed = motion.RunForward, runRate
		case raw.Forward == motion.WalkBackwards:
			s.Forward, s.ForwardSpeed = motion.WalkForward, -0.65*runRate
		}
		if raw.Sidestep != motion.NoCommand {
			s.Sidestep, s.SidestepSpeed = motion.SideStepRight, min(runRate*3.12/1.25*0.5, 3)*sign(raw.Sidestep)
		}
	}
	if raw.Turn != motion.NoCommand {
		if raw.TurnSpeed != 1 && raw.TurnSpeed != 0 && raw.TurnSpeed <= 1.5 {
			turnSpeed = raw.TurnSpeed
		}
		s.Turn, s.TurnSpeed = motion.TurnRight, turnSpeed*sign(raw.Turn)
	}
	s.Actions = slices.DeleteFunc(raw.Actions, func(a motion.Action) bool { return !a.Motion.IsChatEmote() || a.Speed != 1 })
	for i := range s.Actions {
		s.Actions[i].Stamp = uint32(r.nextAction())
	}
	return wire.StateOf(s)
}

func sign(c motion.Command) float32 {
	if c == motion.TurnLeft || c == motion.SideStepLeft {
		return -1
	}
	return 1
}

// runner is a weenie that knows only its run rate.
type runner float32

func (r runner) RunRate() (float32, bool)           { return float32(r), true }
func (runner) IsCreature() bool                     { return true }
func (runner) IsThePlayer() bool                    { return false }
func (runner) JumpVelocity(float32) (float32, bool) { return 0, false }
func (runner) CanJump(float32) bool                 { return false }
func (runner) JumpStaminaCost(float32) (int, bool)  { return 0, false }
