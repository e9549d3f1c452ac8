package moveto

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

// The movement types that a Manager serves. The interpreter has the first five.
const (
	MoveToObject motion.MovementType = iota + 6
	MoveToPosition
	TurnToObject
	TurnToHeading
)

// Order is retail's MovementStruct, for the four types above.
type Order struct {
	Type   motion.MovementType
	Target ID         // of MoveToObject and TurnToObject
	Point  mgl32.Vec3 // of MoveToPosition
	Params Params
}

// Params is the part of retail's MovementParameters that an order reads.
type Params struct {
	Flags            motion.Flags
	Speed            float32        // the animation rate of every motion started, turns included
	HoldKey          motion.HoldKey // of the turns before the first move, which overwrites it
	DistanceToObject float32        // an approach ends at or within this
	MinDistance      float32        // a retreat ends at or beyond this
	FailDistance     float32        // the order fails further than this from where it was given
	WalkRunThreshold float32        // with more than this to go, the move is a run
	DesiredHeading   float32
}

// DefaultParams returns what MovementParameters' constructor gives.
func DefaultParams() Params {
	return Params{
		Flags:            motion.DefaultFlags,
		Speed:            1,
		DistanceToObject: 0.6,
		FailDistance:     math.MaxFloat32,
		WalkRunThreshold: 15,
	}
}

// move is how to cover a distance.
type move struct {
	command motion.Command // NoCommand if there is nothing to cover
	holdKey motion.HoldKey
	away    bool
}

// getCommand is get_command (0x0052aa00), with towards_and_away (0x0052a9a0).
// The player's own choice between walking and running is ignored.
func (m *Manager) getCommand(distance float32) move {
	p := &m.order.Params
	m.enterWithLength("get_command", distance)

	var chosen move
	towards := p.Flags.Has(motion.MoveTowards)
	away := p.Flags.Has(motion.MoveAway)
	switch {
	case away && !towards:
		if m.trace.Branch("nearer than min_distance", distance < p.MinDistance) {
			chosen = move{command: motion.WalkForward, away: true}
		}
	case m.trace.Branch("further than distance_to_object", distance > p.DistanceToObject):
		chosen = move{command: motion.WalkForward}
	case away && m.trace.Branch("no further than min_distance", distance-p.MinDistance < epsilon):
		chosen = move{command: motion.WalkBackwards, away: true}
	}
	if chosen.command == motion.NoCommand {
		m.trace.Leave()
		return chosen
	}

	isFar := distance-p.DistanceToObject > p.WalkRunThreshold
	runs := p.Flags.Has(motion.CanRun) && (isFar || !p.Flags.Has(motion.CanWalk))
	if !m.trace.Branch("can run, and is beyond walk_run_threshold or cannot walk", runs) {
		runs = m.trace.Branch("can_charge", p.Flags.Has(motion.CanCharge)) && !m.quirk(motion.ChargeFlagIgnored)
	}
	chosen.holdKey = motion.KeyNone
	if runs {
		chosen.holdKey = motion.KeyRun
	}

	if m.trace != nil {
		m.trace.Notef("command", "%v, with the hold key %v", chosen.command, chosen.holdKey)
	}
	m.trace.Leave()
	return chosen
}

// PerformMovement (0x0052a900) puts an order in the place of any other, and of any stick.
// The result says only that the type is known: the host hears later how the order ended.
func (m *Manager) PerformMovement(order Order) motion.Code {
	if order.Type < MoveToObject || order.Type > TurnToHeading {
		return motion.GeneralFailure
	}
	m.trace.Enter("MoveToManager::PerformMovement")
	m.CancelMoveTo(motion.Cancelled)
	m.Unstick()

	switch order.Type {
	case MoveToObject:
		m.moveToObject(order.Target, order.Params)
	case MoveToPosition:
		m.moveToPosition(order.Point, order.Params)
	case TurnToObject:
		m.turnToObject(order.Target, order.Params)
	default:
		m.turnToHeading(order.Params)
	}
	m.previousFlags = order.Params.Flags
	return m.trace.Return(motion.OK)
}

// moveToObject is MoveToObject (0x00529680). The plan waits for the target's first report.
func (m *Manager) moveToObject(id ID, p Params) {
	m.trace.Enter("MoveToObject")
	m.stopCompletely()

	body := m.host.Body()
	target, _ := m.host.Find(id) // one that is not known has no size
	m.order = State{Type: MoveToObject, Params: p, Target: id, Start: body.Position}
	m.order.Goal.Radius = target.Radius
	m.order.Goal.Height = target.Height

	if m.trace.Fails("the target is another object", id == body.ID) {
		m.cleanUp()
	} else {
		m.setTarget(id, 0)
	}
	m.trace.Leave()
}

// planMoveToObject is MoveToObject_Internal (0x0052a400).
func (m *Manager) planMoveToObject(goal mgl32.Vec3) {
	m.trace.Enter("MoveToObject_Internal")
	p := m.order.Params
	m.order.Goal.Position = goal
	m.planned = true

	bearing := Bearing(m.host.Body().Position, goal)
	chosen := m.getCommand(m.currentDistance(p.Flags))
	if chosen.command != motion.NoCommand {
		m.addTurnNode(bearing)
		m.addMoveNode()
	}
	// The last turn goes by the bearing from the start, wherever the move may end.
	if m.trace.Branch("use_final_heading", p.Flags.Has(motion.UseFinalHeading)) {
		m.addTurnNode(withinOneTurn(bearing + p.DesiredHeading))
	}
	m.beginNextNode()
	m.trace.Leave()
}

// moveToPosition is MoveToPosition (0x0052a240).
func (m *Manager) moveToPosition(goal mgl32.Vec3, p Params) {
	m.trace.Enter("MoveToPosition")
	m.stopCompletely()

	start := m.host.Body().Position
	p.Flags &^= motion.Sticky
	m.order = State{Type: MoveToPosition, Params: p, Start: start, Goal: Cylinder{Position: goal}}

	// Retail measures before it has stored the new flags. It has zeroed the old ones, so this
	// one distance is between origins, whatever use_spheres says. ACE has kept them.
	var oldFlags motion.Flags
	if m.previousFlags.Has(motion.UseSpheres) && m.quirk(motion.StaleUseSpheres) {
		oldFlags = m.previousFlags
	}
	chosen := m.getCommand(m.currentDistance(oldFlags))
	if chosen.command != motion.NoCommand {
		m.addTurnNode(Bearing(start, goal))
		m.addMoveNode()
	}

	turnsAtEnd := p.Flags.Has(motion.UseFinalHeading)
	turnsAtEndInACE := m.previousFlags.Has(motion.UseFinalHeading)
	if turnsAtEndInACE != turnsAtEnd && m.quirk(motion.StaleFinalHeading) {
		turnsAtEnd = turnsAtEndInACE
	}
	if m.trace.Branch("use_final_heading", turnsAtEnd) {
		m.addTurnNode(p.DesiredHeading)
	}
	m.beginNextNode()
	m.trace.Leave()
}

// turnToObject is TurnToObject (0x005297d0). It keeps no radius, so a stick that follows it pulls too close.
func (m *Manager) turnToObject(id ID, p Params) {
	m.trace.Enter("TurnToObject")
	if m.trace.Branch("stop_completely", p.Flags.Has(motion.StopCompletely)) {
		m.stopCompletely()
	}

	body := m.host.Body()
	m.order = State{Type: TurnToObject, Params: p, Target: id, Start: body.Position}
	if m.trace.Fails("the target is another object", id == body.ID) {
		m.cleanUp()
	} else {
		m.setTarget(id, 0)
	}
	m.trace.Leave()
}

// planTurnToObject is TurnToObject_Internal (0x0052a550). desired_heading plays no part.
func (m *Manager) planTurnToObject(goal mgl32.Vec3) {
	m.trace.Enter("TurnToObject_Internal")
	m.order.Goal.Position = goal
	m.planned = true

	m.addTurnNode(Bearing(m.host.Body().Position, goal))
	m.beginNextNode()
	m.trace.Leave()
}

// turnToHeading is TurnToHeading (0x0052a630).
func (m *Manager) turnToHeading(p Params) {
	m.trace.Enter("TurnToHeading")
	if m.trace.Branch("stop_completely", p.Flags.Has(motion.StopCompletely)) {
		m.stopCompletely()
	}

	p.Flags &^= motion.Sticky
	m.order = State{Type: TurnToHeading, Params: p, Start: m.host.Body().Position}
	m.addTurnNode(p.DesiredHeading)
	if !m.quirk(motion.TurnToHeadingDeferred) {
		m.beginNextNode()
	}
	m.trace.Leave()
}

// CancelMoveTo (0x00529930) ends the order, if there is one, with a code. It leaves a stick alone.
// The interpreter's cancel_moveto (0x005101f0) is this with [motion.Cancelled].
func (m *Manager) CancelMoveTo(code motion.Code) {
	if !m.IsMovingTo() {
		return
	}
	m.enterWithCode("CancelMoveTo", code)
	m.cleanUp()
	m.host.OrderEnded(code)
	m.trace.Leave()
}

// cleanUp is CleanUp (0x005295c0), and the StopCompletely that follows it wherever it is called.
func (m *Manager) cleanUp() {
	m.trace.Enter("CleanUp")
	m.nodes = nodeQueue{}
	m.stopCommand()
	m.stopAux()
	if m.order.Target != 0 {
		m.clearTarget()
	}
	m.order = State{}
	m.planned = false
	m.trace.Leave()

	m.stopCompletely() // its cancel_moveto finds no order
}
