// Package anim is the animation layer: the sequence of clips, and the queue
// pending_animations. It decides when a motion is done and how far a grounded body moves.
package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/internal/fifo"
)

// Node is one entry of pending_animations.
// It must match sim.Animation field for field and tag for tag, so that frames can share the queue uncopied.
type Node = struct {
	Motion motion.Command `json:"motion"`
	Count  int            `json:"count"` // clips that must end before it is done
}

// Listener is told of each finished node.
type Listener interface {
	// MotionDone is given retail's name for the call that finished the node.
	MotionDone(caller string)
}

// Manager is retail's MotionTableManager.
type Manager struct {
	state
	listener   Listener
	pending    fifo.Queue[Node]
	clipsEnded int // that no node has claimed yet

	// Nodes are numbered from 0 as they are pushed. Mashing keys leaves thousands with a
	// count of 0, so the numbers of the others are listed apart, to keep searches short.
	headSerial     int
	counted        fifo.Queue[int]
	unmatchedStyle int // the last style whose search for an earlier match failed
}

// New returns a manager that plays the given table. Call Initialize next.
func New(motions Finder, listener Listener) Manager {
	return Manager{state: state{table: motions}, listener: listener}
}

// Clone returns an independent copy that records no trace.
func (m *Manager) Clone(motions Finder, listener Listener) Manager {
	clone := *m
	clone.table = motions
	clone.listener = listener
	clone.trace = nil
	clone.modifiers = slices.Clone(m.modifiers)
	clone.sequence.clips = m.sequence.clips.Clone()
	clone.pending = m.pending.Clone()
	clone.counted = m.counted.Clone()
	return clone
}

// SetTrace starts recording into t. Nil stops it.
func (m *Manager) SetTrace(t *motion.Trace) {
	m.trace = t
}

// Initialize is initialize_state: at rest, in the default style.
func (m *Manager) Initialize() {
	m.state = state{table: m.table, trace: m.trace}
	m.beginRequest()
	m.setStyle(m.table.DefaultStyle())
	m.substate = m.atRest()

	clips := m.sequence.add(m.cycle(m.style, m.rest), 1)
	m.push(motion.Ready, clips-1)
}

// Do starts a motion and queues its node.
func (m *Manager) Do(cmd motion.Command, speed float32) motion.Code {
	m.trace.EnterMotion("GetObjectSequence", cmd, speed)
	m.beginRequest()
	count, ok := m.request(Motion{cmd, speed})
	if !ok && m.outcome.MetGap {
		m.trace.Gap("the built-in table has no figures for this; opening the game file settles it")
		return m.trace.ReturnNotModelled(motion.NotInMotionTable)
	}
	if m.trace.Fails("the motion table can serve it", !ok) {
		return m.trace.Return(motion.NotInMotionTable)
	}
	m.push(cmd, count)
	return m.trace.Return(motion.OK)
}

// Stop ends a motion and queues a Ready node.
func (m *Manager) Stop(cmd motion.Command) motion.Code {
	m.trace.Enter("StopSequenceMotion")
	m.beginRequest()
	count, ok := m.stop(cmd)
	if !m.trace.Branch("it is the substate or a modifier", ok) {
		return m.trace.Return(motion.NotInMotionTable)
	}
	m.push(motion.Ready, count)
	return m.trace.Return(motion.OK)
}

// StopCompletely ends the modifiers and the substate. Pending links play on, so a runner coasts.
func (m *Manager) StopCompletely() {
	m.trace.Enter("StopCompletely_Internal")
	m.beginRequest()
	count := m.stopAll()
	m.push(motion.Ready, count)
	m.trace.Return(motion.OK)
}

// DoUnanimated queues a node for a motion that the table lacks, first ending the motions that it replaces.
func (m *Manager) DoUnanimated(cmd motion.Command, replaces ...motion.Command) {
	m.beginRequest()
	total := 0
	for _, old := range replaces {
		count, _ := m.stop(old)
		total += count
	}
	m.push(cmd, total)
}

func (m *Manager) push(cmd motion.Command, count int) {
	m.settleBasis(count)
	if count > 0 {
		m.counted.Push(m.headSerial + m.pending.Len())
	}
	m.pending.Push(Node{Motion: cmd, Count: count})
	if m.trace != nil {
		m.trace.Notef("pending_animations", "%v, count %v", cmd, count)
	}
	m.removeRedundantLinks()
}

// Advance plays for some seconds. The caller moves the body, and then calls AnimationDone for each clip that ended.
func (m *Manager) Advance(seconds float64) (offset Offset, clipsEnded int) {
	return m.sequence.advance(seconds)
}

// TakeWork counts the frames applied and the clips appended since the last call.
func (m *Manager) TakeWork() int {
	work := m.sequence.work
	m.sequence.work = 0
	return work
}

// AnimationDone counts the end of a clip, and finishes the nodes that were waiting for no more than that.
func (m *Manager) AnimationDone() {
	if m.pending.Len() == 0 {
		return
	}
	m.trace.Enter("AnimationDone")

	m.clipsEnded++
	for m.headNeedsAtMost(m.clipsEnded) {
		m.clipsEnded -= m.Pending()[0].Count
		m.finishHead("AnimationDone")
	}

	if m.pending.Len() == 0 {
		m.clipsEnded = 0
	} else if m.trace != nil {
		head := m.Pending()[0]
		m.trace.Notef("pending_animations", "%v has had %v of %v clips", head.Motion, m.clipsEnded, head.Count)
	}
	m.trace.Leave()
}

// FinishEmpty finishes the nodes at the head that have no clip to wait for.
// Retail has two names for this: CheckForCompletedMotions and UseTime.
func (m *Manager) FinishEmpty(caller string) {
	if !m.headNeedsAtMost(0) {
		return
	}
	m.trace.Enter(caller)
	for m.headNeedsAtMost(0) {
		m.finishHead(caller)
	}
	m.trace.Leave()
}

// headNeedsAtMost reports whether there is a head node, and that many clips would finish it.
func (m *Manager) headNeedsAtMost(clips int) bool {
	return m.pending.Len() > 0 && m.Pending()[0].Count <= clips
}

// HandleExitWorld finishes every node and leaves the sequence alone.
func (m *Manager) HandleExitWorld() {
	m.finishAll("HandleExitWorld")
}

// RemoveLinkAnimations is also HandleEnterWorld: it drops every link and finishes every node.
func (m *Manager) RemoveLinkAnimations() {
	m.sequence.dropLinks(m.sequence.linkCount())
	m.finishAll("RemoveLinkAnimations")
}

func (m *Manager) finishAll(caller string) {
	m.trace.Enter(caller)
	for m.pending.Len() > 0 {
		m.finishHead(caller)
	}
	m.clipsEnded = 0
	m.trace.Leave()
}

func (m *Manager) finishHead(caller string) {
	head := m.pending.Pop()
	if head.Count > 0 {
		m.counted.Pop()
	}
	m.headSerial++
	m.listener.MotionDone(caller)
}

// Pending returns pending_animations, head first. It is valid until the manager next changes.
func (m *Manager) Pending() []Node { return m.pending.Items() }

// Clips returns the sequence: the playing clip first, the loop last. It is valid until the manager next changes.
func (m *Manager) Clips() []Playing { return m.sequence.clips.Items() }

// HasGesture reports whether a spell's gesture is held, or the way into one or out of it is playing or pending.
func (m *Manager) HasGesture() bool {
	isHeld := m.substate.Command.Kind() == motion.Gesture
	return isHeld || slices.ContainsFunc(m.Clips(), func(p Playing) bool { return p.ofGesture })
}

// Modifiers returns the modifiers, newest first. It is valid until the manager next changes.
func (m *Manager) Modifiers() []Motion { return m.modifiers }

// Style is the stance that the animation is in.
func (m *Manager) Style() motion.Command { return m.style }

// ClipsEnded is how many of the head node's clips have ended.
func (m *Manager) ClipsEnded() int { return m.clipsEnded }

// Progress is how much of the playing clip has played, from 0 to 1.
func (m *Manager) Progress() float64 {
	current := m.Clips()[0]
	played := m.sequence.frame / float64(current.Clip.Frames)
	if current.Rate < 0 {
		return 1 - played
	}
	return played
}

// Velocity is the ground speed that the animation averages, in m/s in the body's frame.
func (m *Manager) Velocity() mgl32.Vec3 { return m.sequence.velocity() }

// TurnRate is in rad/s, clockwise.
func (m *Manager) TurnRate() float32 { return m.sequence.turnRate() }

// removeRedundantLinks skips a detour. If the latest motion that has links is also
// queued earlier, every node since that earlier one gets a count of 0. No node is removed.
func (m *Manager) removeRedundantLinks() {
	match, found := m.findEarlierMatch()
	if !found {
		return
	}

	keep, _ := slices.BinarySearch(m.counted.Items(), match+1)
	dropped := 0
	for _, serial := range m.counted.Items()[keep:] {
		node := m.node(serial)
		dropped += node.Count
		m.pending.Set(serial-m.headSerial, Node{Motion: node.Motion})
	}
	m.counted.Truncate(keep)
	m.sequence.dropLinks(dropped)

	if m.trace != nil {
		cmd := m.node(match).Motion
		m.trace.Notef("remove_redundant_links", "%v is already on its way; links dropped: %v", cmd, dropped)
	}
}

// findEarlierMatch finds the node that makes the latest counted one redundant.
func (m *Manager) findEarlierMatch() (serial int, found bool) {
	counted := m.counted.Items()
	if len(counted) == 0 {
		return 0, false
	}

	latest := counted[len(counted)-1]
	wanted := m.node(latest).Motion
	switch {
	case wanted.IsSubstate() && !wanted.IsModifier():
		return m.findEarlierSubstate(latest)
	case wanted.IsStyle():
		return m.findEarlierStyle(latest)
	default:
		return 0, false
	}
}

// findEarlierSubstate searches back through the counted nodes, as far as a style, a modifier or an action.
func (m *Manager) findEarlierSubstate(latest int) (serial int, found bool) {
	wanted := m.node(latest).Motion
	counted := m.counted.Items()
	for _, serial := range slices.Backward(counted[:len(counted)-1]) {
		cmd := m.node(serial).Motion
		if cmd == wanted {
			return serial, true
		}
		if cmd.IsStyle() || cmd.IsModifier() || cmd.IsAction() {
			break
		}
	}
	return 0, false
}

// findEarlierStyle searches back through all the nodes, as far as a counted substate, modifier or action.
func (m *Manager) findEarlierStyle(latest int) (serial int, found bool) {
	if latest == m.unmatchedStyle { // otherwise each node pushed behind it would repeat the whole search
		return 0, false
	}
	wanted := m.node(latest).Motion
	for serial := latest - 1; serial >= m.headSerial; serial-- {
		node := m.node(serial)
		cmd := node.Motion
		if cmd == wanted {
			return serial, true
		}
		if node.Count > 0 && (cmd.IsSubstate() || cmd.IsModifier() || cmd.IsAction()) {
			break
		}
	}
	m.unmatchedStyle = latest
	return 0, false
}

func (m *Manager) node(serial int) Node {
	return m.Pending()[serial-m.headSerial]
}
