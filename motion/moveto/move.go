package moveto

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
)

const (
	steeringSlack = 20   // degrees off the bearing within which a move does not steer
	leastProgress = 0.25 // m/s toward the goal
	leastLeadPace = 0.1  // m/s, below which the time to arrive is not worked out
)

// record is how far the goal was at some time.
type record struct {
	distance float32
	time     time.Duration
}

// progress is what a move is measured against.
type progress struct {
	recent   record // renewed each second, as long as the move makes progress
	original record // from the move's start, or the target's last report
}

func (m *Manager) resetProgress(distance float32) {
	now := record{distance: distance, time: m.host.Now()}
	m.progress = progress{recent: now, original: now}
}

// beginMoveForward is BeginMoveForward (0x00529a00). Unlike a turn, it does not wait for pending motions.
// The hold key is chosen once, so a run never drops to a walk on the way.
func (m *Manager) beginMoveForward() {
	m.trace.Enter("BeginMoveForward")
	defer m.trace.Leave()

	distance := m.currentDistance(m.order.Params.Flags)
	chosen := m.getCommand(distance)
	if m.trace.Branch("already there", chosen.command == motion.NoCommand) {
		m.nodes.pop()
		m.beginNextNode()
		return
	}

	code := m.doMotion(chosen.command, chosen.holdKey)
	if code != motion.OK {
		m.CancelMoveTo(code)
		return
	}
	m.order.Command = chosen.command
	m.order.MovingAway = chosen.away
	m.order.Params.HoldKey = chosen.holdKey
	m.resetProgress(distance)
}

// handleMoveToPosition is HandleMoveToPosition (0x00529d80): one step of the move.
func (m *Manager) handleMoveToPosition() {
	m.trace.Enter("HandleMoveToPosition")
	defer m.trace.Leave()
	order := &m.order
	body := m.host.Body()

	// Steer, with a turn that runs beside the move.
	wanted := withinOneTurn(Bearing(body.Position, order.Goal.Position) + m.desiredHeading())
	angle := angleBetween(body.Heading, wanted)
	switch {
	case m.trace.Branch("a motion is pending, so there is no steering", m.interp.MotionsPending()):
		m.stopAux()
	case m.trace.Branch("within 20° of the way", angle <= steeringSlack || angle >= 360-steeringSlack):
		if order.Aux != motion.NoCommand && m.quirk(motion.AuxTurnSnaps) {
			m.setHeading(wanted)
		}
		m.stopAux()
	default:
		turn := motion.TurnLeft
		if angle < 180 {
			turn = motion.TurnRight
		}
		if turn != order.Aux {
			m.doMotion(turn, order.Params.HoldKey) // a turn the other way is replaced, not stopped
			order.Aux = turn
		}
	}

	// Arrival is tested only while there is progress. So a body that has been blocked can pass through its goal.
	distance := m.currentDistance(order.Params.Flags)
	m.noteFigure("distance", "the goal is %v m away", distance)
	if m.checkProgressMade(distance) {
		order.FailCount = 0
		arrived := distance <= order.Params.DistanceToObject
		if order.MovingAway {
			arrived = distance >= order.Params.MinDistance
		}
		if !order.Params.Flags.Has(motion.UseSpheres) && m.rules.Has(motion.OvershootArrives) {
			overshot := distance < 1 && distance > m.progress.recent.distance
			arrived = arrived || (overshot && m.quirk(motion.OvershootArrives))
			m.progress.recent = record{distance: distance, time: m.host.Now()}
		}

		travelled := distanceBetween(order.Start, body.Position)
		switch {
		case m.trace.Branch("arrived", arrived):
			// This only begins the stop, whose link carries the body on.
			m.nodes.pop()
			m.stopCommand()
			m.stopAux()
			m.beginNextNode()
		case m.trace.Fails("within fail_distance of the start", travelled > order.Params.FailDistance):
			m.CancelMoveTo(motion.WentTooFar)
		}
	} else {
		failedBefore := order.FailCount > 0
		m.countFailure()
		m.acted = m.acted || (order.FailCount > 0 && !failedBefore) // of a series, only the first is news
	}

	// Have the target look ahead by the time that is left, so that it reports sooner if it is on the move.
	if order.Type == MoveToObject && body.Speed > leastLeadPace {
		seconds := distance / body.Speed
		if mgl32.Abs(seconds-m.watch.quantum) > 1 {
			m.watch.quantum = seconds
		}
	}
}

// desiredHeading is get_desired_heading (0x0052aad0): where the body should face, from the goal's bearing.
func (m *Manager) desiredHeading() float32 {
	if m.order.MovingAway && m.order.Command == motion.WalkForward {
		return 180
	}
	return 0
}

// checkProgressMade is CheckProgressMade (0x005290f0).
func (m *Manager) checkProgressMade(distance float32) bool {
	now := record{distance: distance, time: m.host.Now()}
	if now.time-m.progress.recent.time <= time.Second {
		return true // the ordinary case, which the call tree leaves out
	}
	m.trace.Enter("CheckProgressMade")
	defer m.trace.Leave()

	if m.trace.Fails("0.25 m/s gained of late", m.rate(m.progress.recent, now) < leastProgress) {
		return false
	}
	m.progress.recent = now
	return !m.trace.Fails("0.25 m/s gained overall", m.rate(m.progress.original, now) < leastProgress)
}

// rate is how fast the move progressed between two records, in m/s.
func (m *Manager) rate(then, now record) float64 {
	gained := float64(then.distance) - float64(now.distance)
	if m.order.MovingAway {
		gained = -gained
	}
	return gained / (now.time - then.time).Seconds()
}

// beginTurnToHeading is BeginTurnToHeading (0x00529b90). It does nothing while any motion
// is pending, which is why a runner who casts a spell stops first and only then turns.
func (m *Manager) beginTurnToHeading(wanted float32) {
	m.enterWithHeading("BeginTurnToHeading", wanted)
	defer m.trace.Leave()
	if m.alwaysTurn {
		m.trace.Note("AlwaysTurn", "ACE's first turn after a gesture does not wait for pending motions")
	} else if m.trace.Branch("a motion is pending, so the turn waits", m.interp.MotionsPending()) {
		return
	}

	angle := angleBetween(m.host.Body().Heading, wanted)
	if m.trace.Branch("already facing that way", angle <= epsilon || angle+epsilon >= 360) {
		m.nodes.pop()
		m.beginNextNode()
		return
	}

	turn := motion.TurnLeft
	if m.trace.Branch("it is at most 180° to the right", angle <= 180) {
		turn = motion.TurnRight
	}
	code := m.doMotion(turn, m.order.Params.HoldKey)
	if code != motion.OK {
		m.CancelMoveTo(code)
		return
	}
	m.order.Command = turn
	m.previousHeading = angle // retail stores the angle and not the heading, so the first step may count as a failure
}

// handleTurnToHeading is HandleTurnToHeading (0x0052a0c0): one step of a turn.
func (m *Manager) handleTurnToHeading(wanted float32) {
	m.enterWithHeading("HandleTurnToHeading", wanted)
	defer m.trace.Leave()
	turn := m.order.Command
	if !m.trace.Branch("the turn has begun", turn == motion.TurnRight || turn == motion.TurnLeft) {
		m.beginNextNode()
		return
	}

	heading := m.host.Body().Heading
	if m.trace.Branch("the body has turned past the heading", isPast(heading, wanted, turn)) {
		m.order.FailCount = 0
		m.setHeading(wanted)
		m.nodes.pop()
		m.stopCommand()
		m.beginNextNode()
		return
	}

	turned := angleBetween(m.previousHeading, heading)
	if turn == motion.TurnLeft {
		turned = angleBetween(heading, m.previousHeading)
	}
	if turned > epsilon && turned < 180 {
		m.order.FailCount = 0
	} else {
		m.countFailure()
	}
	m.previousHeading = heading
}
