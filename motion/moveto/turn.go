package moveto

import "github.com/acmotion/motionlab/motion"

// beginTurnToHeading is BeginTurnToHeading (0x00529b90). It does nothing while any motion
// is pending, which is why a runner who casts a spell stops first and only then turns.
func (m *Manager) beginTurnToHeading(wanted float32) {
	m.enterWithHeading("BeginTurnToHeading", wanted)
	defer m.trace.Leave()
	if m.trace.Branch("a motion is pending, so the turn waits", m.interp.MotionsPending()) {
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
