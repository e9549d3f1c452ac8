package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/body"
	"github.com/acmotion/motionlab/motion/internal/server"
	"github.com/acmotion/motionlab/motion/wire"
)

// ServerCopyCaveat goes wherever the server's copy of the player is shown.
const ServerCopyCaveat = "The server's copy follows a reading of ACE's source; ACE itself was not run."

// maxIdle is how long ACE lets pass between two steps of a copy. After longer, it throws the time away.
const maxIdle = 2 * Second

// serverCopy is the mover as an ACE server simulates a player killer: ACE's interpreter, driven by
// the raw states that the client sends, and snapped to its positions. This was read from ACE's source, and not run.
type serverCopy struct {
	actor
	lastRaw motion.RawState // of the last MoveToState
	clock   Tick            // when ACE would last have stepped it; it leaves an idle copy alone

	afterGesture bool // the server has ordered a spell's gesture, and no turn since
}

func newServerCopy(w *World) *serverCopy {
	c := &serverCopy{actor: actor{role: ServerCopy}, lastRaw: motion.DefaultRawState()}
	c.start(w)
	c.skipStartAnimations()
	c.autonomous = false
	c.readRunRate()
	return c
}

func (c *serverCopy) clone(w *World) *serverCopy {
	clone := *c
	clone.detach(w, &c.actor)
	return &clone
}

// readRunRate takes up a new run rate, which acts only from the next time that a motion is applied.
func (c *serverCopy) readRunRate() {
	m := &c.world.mover
	c.runRate = m.unlessOverridden(m.character.ACECopyRunRate())
}

func (c *serverCopy) step() {
	if !c.inWorld {
		c.heldBy = ""
		return
	}
	state := c.interp.Interpreted()
	if !c.resting() || state.Sidestep != motion.NoCommand || state.Turn != motion.NoCommand {
		c.clock = c.world.tick
	}
	offset, clipsEnded := c.animate()
	c.move(offset, clipsEnded)
}

// enter opens the call in which the copy handles a message. The caller leaves it.
func (c *serverCopy) enter(call string, message *wire.Message) {
	c.setCause(call)
	c.clock = c.world.tick
	if c.trace != nil {
		c.trace.EnterWith(call, message.Summary())
	}
}

// takeState follows a MoveToState, by the method that the settings name.
func (c *serverCopy) takeState(in *wire.Message) {
	before := c.lastRaw
	raw := in.Raw.Motion()
	c.lastRaw = raw

	if c.world.settings.copiesKeyEdges() && !in.StandingLongJump {
		c.enter("OnMoveToState_ClientMethod", in)
		c.CancelMoveTo()
		if c.trace.Branch("a command differs from the last message's", server.HasKeyEdge(before, raw)) {
			c.autonomous = true
			server.ApplyKeyEdges(c.interp, before, raw)
		}
	} else {
		c.enter("OnMoveToState_ServerMethod", in)
		c.CancelMoveTo()
		server.ApplyWholeState(c.interp, raw, in.StandingLongJump)
	}
	c.trace.Leave()
}

// jump launches the copy at the client's velocity, turned the way that the copy faces.
func (c *serverCopy) jump(in *wire.Message) {
	c.enter("HandleActionJump", in)
	c.SetOnWalkable(false)
	c.SetLocalVelocity(in.Velocity)
	c.RemoveLinkAnimations()
	c.trace.Leave()
}

// obey takes an UpdateMotion that the server has started itself.
func (c *serverCopy) obey(order *wire.Message) {
	c.enter("the server's own motion", order)

	// The first turn after a gesture skips the wait for pending motions, for as long as that cast lasts.
	isTurn := order.Type == wire.TurnToObject || order.Type == wire.TurnToHeading
	c.moveTo.SetAlwaysTurn(isTurn && c.afterGesture && c.anim.HasGesture())
	isGesture := order.Type == wire.TypeState && order.State.Motion().Forward.Kind() == motion.Gesture
	c.afterGesture = isGesture || c.afterGesture && !isTurn

	if order.Type == wire.TypeState {
		c.CancelMoveTo()
		c.Unstick()
		server.ApplyOwnMotion(c.interp, order.State.Motion())
		c.stickAsTold(order)
	} else {
		c.applyUpdateMotion(order)
	}
	c.trace.Leave()
}

// takePosition snaps the copy to a position that was sent at a tick. Its motion and animation carry on.
func (c *serverCopy) takePosition(to wire.Position, sent Tick) (accepted bool) {
	const call = "UpdatePlayerPosition"
	tracker := &c.world.tracker
	if tracker.IsUnmoved(to) {
		c.trace.Note(call, "the client has not moved, so the copy takes only its heading")
		c.body.Heading = to.Heading()
		return true
	}
	if tracker.IsTooFar(to, wire.CellAt(c.body.X, c.body.Y)) {
		c.trace.Note(call, "the position is more than a landblock away, so it is dropped")
		return false
	}

	idle := sent - c.clock
	c.clock = sent
	if idle > maxIdle {
		c.trace.Note(call, "the copy's last step was over 2 s ago, so the position is dropped")
		return false
	}

	if c.trace != nil {
		c.trace.Notef(call, "the copy is snapped %v m, to the client's position and heading", c.distanceTo(to))
	}
	x, y, z := to.Stage()
	supported := c.body.Snap(x, y, z, to.Heading())
	c.setGrounded(supported)
	return true
}

// place stands the copy at a position, as a teleport does.
func (c *serverCopy) place(at wire.Position) {
	c.onTeleport()
	c.clock = c.world.tick
	c.body.Heading = at.Heading()
	x, y, _ := at.Stage()
	c.teleport(x, y)
}

// plainCopy is ACE's copy of a player whom it does not simulate. It gets no
// keys, and stands at the last accepted position unless a jump carries it off.
type plainCopy struct {
	body body.Body
}

// snap puts the copy at a position.
func (c *plainCopy) snap(p wire.Position) {
	x, y, z := p.Stage()
	supported := c.body.Snap(x, y, z, p.Heading())
	c.setGrounded(supported)
}

// jump launches the copy at a velocity in its own frame.
func (c *plainCopy) jump(velocity mgl32.Vec3) {
	c.setGrounded(false)
	c.body.SetLocalVelocity(velocity)
}

// step moves the copy for one tick, if it has a velocity.
func (c *plainCopy) step() {
	if c.body.Velocity == (mgl32.Vec3{}) {
		return
	}
	c.body.Move(0, 0, 0)
	hit := c.body.Resolve()
	c.setGrounded(hit.Supported)
	c.body.Bounce(hit)
}

func (c *plainCopy) setGrounded(grounded bool) {
	c.body.Contact = grounded
	c.body.OnWalkable = grounded
}
