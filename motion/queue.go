package motion

// Node is one entry of pending_motions (MotionNode): a motion that was handed
// to the host and has not been reported done.
type Node struct {
	Context   uint32  `json:"context"`
	Motion    Command `json:"motion"`
	JumpError Code    `json:"jump_error"` // what a jump gets while this node is the head
}

// Pending returns pending_motions, head first. It is valid until the next call.
func (m *Interpreter) Pending() []Node { return m.pending.Items() }

// MotionsPending is motions_pending (0x00527fe0).
func (m *Interpreter) MotionsPending() bool { return m.pending.Len() > 0 }

// addToQueue is add_to_queue (0x00527b80).
func (m *Interpreter) addToQueue(context uint32, cmd Command, jumpError Code) {
	node := Node{Context: context, Motion: cmd, JumpError: jumpError}
	m.pending.Push(node)
	if m.trace != nil {
		m.trace.noteNode("add_to_queue", node)
	}
}

// MotionDone (0x00527ec0) pops the head node, whichever motion has finished: pending_motions
// and the host's pending_animations are matched by position alone. Retail's success argument is never read.
func (m *Interpreter) MotionDone() {
	if m.physics == nil || !m.MotionsPending() {
		return
	}
	head := m.pending.Pop()
	if m.trace != nil {
		m.trace.noteNode("MotionDone", head)
	}
	if head.Motion.IsAction() {
		m.physics.Unstick()
		m.interp.Actions = withoutOldest(m.interp.Actions)
		m.raw.Actions = withoutOldest(m.raw.Actions)
		m.trace.Note("RemoveAction", "the oldest action leaves both states")
	}
}

// HandleExitWorld (0x00527f30) finishes every node.
func (m *Interpreter) HandleExitWorld() {
	if m.physics == nil {
		m.pending.Truncate(0) // retail would loop for ever; this is ACE's way out
	}
	for m.MotionsPending() {
		m.MotionDone()
	}
}
