package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/fifo"
)

// Node is one entry of pending_animations.
// The type has no name of its own, so that frames can share the queue uncopied.
type Node = struct {
	Motion motion.Command `json:"motion"`
	Count  int            `json:"count"` // clips that must end before it is done
}

// Listener hears of each finished node, with the name of the call that finished it.
type Listener interface{ MotionDone(by string) }

// Manager is retail's MotionTableManager over the human table.
type Manager struct {
	state
	listener Listener
	pending  fifo.Queue[Node]
	counter  int // clips ended that no node has claimed yet

	// Nodes have serials from 0. Those with a count are listed apart, so that a
	// search never wades through the thousands of empty ones that key mashing leaves.
	finished int
	counted  fifo.Queue[int]
}

// New returns a manager that is ready for Initialize.
func New(listener Listener) Manager { return Manager{listener: listener} }

// Clone returns an independent copy that records no trace.
func (m *Manager) Clone(listener Listener) Manager {
	c := *m
	c.listener, c.trace = listener, nil
	c.modifiers, c.sequence.clips = slices.Clone(m.modifiers), m.sequence.clips.Clone()
	c.pending, c.counted = m.pending.Clone(), m.counted.Clone()
	return c
}

// SetTrace starts recording into t. Nil stops it.
func (m *Manager) SetTrace(t *motion.Trace) { m.trace = t }

// Initialize is initialize_state: rest, in the default style.
func (m *Manager) Initialize() {
	m.state = state{style: defaultStyle, substate: atRest, trace: m.trace}
	m.push(rest, m.sequence.add(human.cycle(defaultStyle, rest), 1)-1)
}

// Do starts a motion and queues its node.
func (m *Manager) Do(c motion.Command, speed float32) motion.Code {
	m.trace.EnterMotion("GetObjectSequence", c, speed)
	count, ok := m.request(Motion{c, speed})
	return m.conclude(c, count, !m.trace.Fails("the motion table can serve it", !ok))
}

// Stop ends a motion and queues a Ready node.
func (m *Manager) Stop(c motion.Command) motion.Code {
	m.trace.Enter("StopSequenceMotion")
	count, ok := m.stop(c)
	return m.conclude(rest, count, m.trace.Branch("it is the substate or a modifier", ok))
}

// StopCompletely ends the modifiers and the substate. Pending links play on, so a runner coasts.
func (m *Manager) StopCompletely() {
	m.trace.Enter("StopCompletely_Internal")
	m.conclude(rest, m.stopAll(), true)
}

// Pretend queues a node for a motion that has no animation, first ending those that it replaces.
func (m *Manager) Pretend(c motion.Command, replaces ...motion.Command) {
	total := 0
	for _, old := range replaces {
		count, _ := m.stop(old)
		total += count
	}
	m.push(c, total)
}

func (m *Manager) conclude(c motion.Command, count int, ok bool) motion.Code {
	if !ok {
		return m.trace.Return(motion.NotInMotionTable)
	}
	m.push(c, count)
	return m.trace.Return(motion.OK)
}

func (m *Manager) push(c motion.Command, count int) {
	if count > 0 {
		m.counted.Push(m.finished + m.pending.Len())
	}
	m.pending.Push(Node{Motion: c, Count: count})
	if m.trace != nil {
		m.trace.Notef("pending_animations", "%v, count %v", c, count)
	}
	m.removeRedundantLinks()
}

// Advance plays dt seconds. The caller moves the body and then calls AnimationDone once per hook.
func (m *Manager) Advance(dt float64) (offset Offset, hooks int) { return m.sequence.advance(dt) }

// AnimationDone counts the end of a clip, and finishes the nodes that waited for no more.
func (m *Manager) AnimationDone() {
	if m.pending.Len() > 0 {
		m.trace.Enter("AnimationDone")
		m.counter++
		for m.pending.Len() > 0 && m.Pending()[0].Count <= m.counter {
			m.counter -= m.Pending()[0].Count
			m.finishHead("AnimationDone")
		}
		if m.pending.Len() == 0 {
			m.counter = 0
		} else if m.trace != nil {
			m.trace.Notef("pending_animations", "%v has had %v of %v clips", m.Pending()[0].Motion, m.counter, m.Pending()[0].Count)
		}
		m.trace.Leave()
	}
}

// FinishEmpty finishes the nodes at the head that have no clip to wait for.
// Retail has two names for this: CheckForCompletedMotions and UseTime.
func (m *Manager) FinishEmpty(caller string) {
	if m.pending.Len() > 0 && m.Pending()[0].Count == 0 {
		m.trace.Enter(caller)
		for m.pending.Len() > 0 && m.Pending()[0].Count == 0 {
			m.finishHead(caller)
		}
		m.trace.Leave()
	}
}

// HandleExitWorld finishes every node and leaves the sequence alone.
func (m *Manager) HandleExitWorld() { m.finishAll("HandleExitWorld") }

// RemoveLinkAnimations is also HandleEnterWorld: it drops every link and finishes every node.
func (m *Manager) RemoveLinkAnimations() {
	m.sequence.dropLinks(m.sequence.links())
	m.finishAll("RemoveLinkAnimations")
}

func (m *Manager) finishAll(caller string) {
	m.trace.Enter(caller)
	for m.pending.Len() > 0 {
		m.finishHead(caller)
	}
	m.counter = 0
	m.trace.Leave()
}

func (m *Manager) finishHead(caller string) {
	if m.pending.Pop().Count > 0 {
		m.counted.Pop()
	}
	m.finished++
	m.listener.MotionDone(caller)
}

// Pending returns pending_animations, head first. Like the next two, it is valid until the next call.
func (m *Manager) Pending() []Node { return m.pending.Items() }

// Clips returns the sequence: the playing clip first, the loop last.
func (m *Manager) Clips() []Playing { return m.sequence.clips.Items() }

// Modifiers returns the modifier list, newest first.
func (m *Manager) Modifiers() []Motion { return m.modifiers }

// Style is the stance that the animation is in.
func (m *Manager) Style() motion.Command { return m.style }

// Counter is how many of the head node's clips have ended.
func (m *Manager) Counter() int { return m.counter }

// Progress is how much of the playing clip has played, from 0 to 1.
func (m *Manager) Progress() float64 {
	now := m.Clips()[0]
	played := m.sequence.cursor / float64(now.Clip.Frames)
	if now.Rate < 0 {
		return 1 - played
	}
	return played
}

// Velocity is the ground speed that the animation averages, in m/s in the body's frame.
func (m *Manager) Velocity() mgl32.Vec3 { return m.sequence.velocity() }

// TurnRate is in rad/s, clockwise.
func (m *Manager) TurnRate() float32 { return m.sequence.drift.turn }
