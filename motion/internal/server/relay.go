// Package server models the game server that stands between a mover and those who watch it.
// What it says of ACE was read from ACE's source, and not run.
package server

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/wire"
)

const (
	moverID         = 0x50000001 // the object that every message is about
	actionStampMask = 0x7FFF     // action stamps have 15 bits
	second          = 30         // ticks
)

// Relay is the server between a mover and those who watch it.
type Relay struct {
	ACE    bool // behave as ACE does, not as retail's server did
	Stamps wire.Stamps

	lastActionStamp uint16 // of the last action passed on
	ownActions      uint16 // how many the server has started itself

	// Only ACE keeps these.
	lastKeys  keys       // of the last MoveToState
	lastState wire.State // what was made of that
	emote     playingEmote
}

// NewRelay returns a relay for a character that has just logged in.
func NewRelay(ace bool) Relay {
	if ace {
		// ACE's instance stamp counts logins, and its first action stamp is 2.
		return Relay{ACE: true, Stamps: wire.Stamps{Instance: 1}, lastActionStamp: 1}
	}
	return Relay{Stamps: wire.Stamps{Instance: 1, ServerControl: 1, Teleport: 1, ForcePosition: 1}}
}

// Context is what the server knows beyond the message in hand.
type Context struct {
	Tick    int
	RunRate float32 // the mover's, as the server works it out
	Table   Finder
}

// State turns a MoveToState into the UpdateMotion that everyone gets. ACE may send none.
func (r *Relay) State(in *wire.Message, c Context) (update wire.Message, ok bool) {
	raw := in.Raw.Motion()
	if r.ACE {
		return r.aceUpdate(keys{raw: raw, standingLongJump: in.StandingLongJump}, c)
	}
	update = r.updateMotion(true)
	update.StandingLongJump = in.StandingLongJump
	update.Style = wire.IndexOf(raw.Style)
	update.State = r.retailState(raw, c.RunRate)
	return update, true
}

// Jump returns the two messages that pass on a jump, whose velocity is in the world's frame.
// Both relays do as ACE does, since retail's way is not verified. Without the empty
// state first, the observer's LeaveGround would replace the velocity with a level one.
func (r *Relay) Jump(velocity mgl32.Vec3) (emptyState, launch wire.Message) {
	emptyState = r.updateMotion(true)
	r.Stamps.Vector++
	launch = wire.Message{Kind: wire.VectorUpdate, Object: moverID, Stamps: r.Stamps, Velocity: velocity}
	return emptyState, launch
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
	return r.Position(to, true, mgl32.Vec3{})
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

// Position returns the next UpdatePosition. A velocity of zero is left out.
func (r *Relay) Position(position wire.Position, contact bool, velocity mgl32.Vec3) wire.Message {
	r.Stamps.Position++
	return wire.Message{
		Kind:        wire.UpdatePosition,
		Object:      moverID,
		Stamps:      r.Stamps,
		Position:    position,
		Contact:     contact,
		HasVelocity: velocity != mgl32.Vec3{},
		Velocity:    velocity,
	}
}

// OrderAsForward is Order that sends even an action as the forward command, as ACE does with swings and wind-ups.
func (r *Relay) OrderAsForward(style, cmd motion.Command, speed float32) wire.Message {
	if !cmd.IsAction() {
		return r.Order(style, cmd, speed)
	}
	update := r.Order(style, motion.Ready, speed)
	update.State.Forward = wire.IndexOf(cmd)
	return update
}

// MoveTo returns an UpdateMotion of one of the four types that move or turn. The caller adds the target or the point.
func (r *Relay) MoveTo(kind wire.MotionType, style motion.Command, params wire.MoveTo) wire.Message {
	r.Stamps.ServerControl++
	update := r.updateMotion(false)
	update.Type = kind
	update.Style = wire.IndexOf(style)
	update.MoveTo = params
	return update
}

// retailState is adjust_motion on each axis. An axis's own hold key comes before the current one.
func (r *Relay) retailState(raw motion.RawState, runRate float32) wire.State {
	interp := motion.New(nil, runner(runRate), motion.Retail)
	interp.SetHoldKey(raw.HoldKey, false)

	s := motion.InterpretedState{Style: raw.Style, Actions: raw.Actions}
	s.Forward, s.ForwardSpeed = interp.AdjustMotion(raw.Forward, raw.ForwardSpeed, raw.ForwardHoldKey)
	s.Sidestep, s.SidestepSpeed = interp.AdjustMotion(raw.Sidestep, raw.SidestepSpeed, raw.SidestepHoldKey)
	s.Turn, s.TurnSpeed = interp.AdjustMotion(raw.Turn, raw.TurnSpeed, raw.TurnHoldKey)
	state := wire.StateOf(s)

	// An observer keeps one stamp for the client's actions and the server's, and drops
	// any that is not newer. So the client's stamps are moved past those that the server has used.
	for i := range state.Actions {
		action := &state.Actions[i]
		action.Stamp = (action.Stamp + r.ownActions) & actionStampMask
		r.lastActionStamp = action.Stamp
	}
	return state
}

// runner is a weenie that knows only its run rate.
type runner float32

func (r runner) RunRate() (float32, bool)           { return float32(r), true }
func (runner) IsCreature() bool                     { return true }
func (runner) IsThePlayer() bool                    { return false }
func (runner) JumpVelocity(float32) (float32, bool) { return 0, false }
func (runner) CanJump(float32) bool                 { return false }
func (runner) JumpStaminaCost(float32) (int, bool)  { return 0, false }
