package moveto

import "github.com/acmotion/motionlab/motion"

// MaxNodes is the most that an order plans: a turn, the move and a last turn.
const MaxNodes = 3

// Node is one part of an order: the move to the goal, or else a turn.
type Node struct {
	IsMove  bool
	Heading float32 // of a turn. It is never revised, though the body or the target may have moved since
}

// nodeQueue is pending_actions. It has no pointers, so a copy is independent.
type nodeQueue struct {
	items      [MaxNodes]Node
	head, tail int
}

func (q *nodeQueue) push(node Node) {
	q.items[q.tail] = node
	q.tail++
}

func (q *nodeQueue) pop() { q.head++ }

func (q *nodeQueue) first() (node Node, ok bool) {
	if q.head == q.tail {
		return Node{}, false
	}
	return q.items[q.head], true
}

// Nodes returns what is left of the order, head first. It is valid until the next call.
func (m *Manager) Nodes() []Node { return m.nodes.items[m.nodes.head:m.nodes.tail] }

func (m *Manager) addTurnNode(heading float32) {
	m.nodes.push(Node{Heading: heading})
	m.noteFigure("node", "turn to %v°", heading)
}

func (m *Manager) addMoveNode() {
	m.nodes.push(Node{IsMove: true})
	m.trace.Note("node", "move to the goal")
}

// beginNextNode is BeginNextNode (0x00529cb0). With no node left, the order has succeeded.
func (m *Manager) beginNextNode() {
	m.trace.Enter("BeginNextNode")
	node, ok := m.nodes.first()
	switch {
	case ok && node.IsMove:
		m.beginMoveForward()
	case ok:
		m.beginTurnToHeading(node.Heading)
	default:
		m.trace.Note("success", "no node is left")
		finished := m.order
		m.cleanUp()
		m.host.OrderEnded(motion.OK)
		if m.trace.Branch("sticky", finished.Params.Flags.Has(motion.Sticky)) {
			m.stickTo(finished.Target, finished.Goal.Radius)
		}
	}
	m.trace.Leave()
}

// UseTime (0x0052a780) is the order's part of a physics step. It reports whether more happened than plain movement.
func (m *Manager) UseTime() (acted bool) {
	node, ok := m.nodes.first()
	if !ok || !m.host.Body().Contact {
		return false
	}

	m.acted = false
	m.trace.Enter("MoveToManager::UseTime")
	if node.IsMove {
		m.handleMoveToPosition()
	} else {
		m.handleTurnToHeading(node.Heading)
	}

	if m.acted {
		m.trace.Leave()
	} else {
		m.trace.Retract()
	}
	return m.acted
}

// HitGround (0x00529d70) begins the head node afresh. The host calls it after the interpreter's.
func (m *Manager) HitGround() {
	if !m.IsMovingTo() {
		return
	}
	m.trace.Enter("MoveToManager::HitGround")
	m.beginNextNode()
	m.trace.Leave()
}

// countFailure counts a step without progress, unless the body is being interpolated or has motions pending.
func (m *Manager) countFailure() {
	if !m.host.Body().Interpolating && !m.interp.MotionsPending() {
		m.order.FailCount++
	}
}
