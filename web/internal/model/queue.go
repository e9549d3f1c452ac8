package model

import (
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/inspector"
)

// How many of each list are shown. The queue can be thousands long.
const (
	ShownNodes    = 12
	shownFinished = 3
	shownActions  = 6
)

// Queue is the third panel: pending_motions.
type Queue struct {
	Pointed  bool
	Heading  QueueHeading
	Length   int
	Nodes    [ShownNodes]Node // the first Length of them are in use; see Skipped
	Skipped  int              // how many nodes a longer queue leaves out, between the head and the newest; their count takes Nodes[1]
	Finished Finished
	Failure  Value
}

// QueueHeading counts the nodes, and the actions that the interpreted state lists.
type QueueHeading struct {
	Count       Value
	ActionCount int
	Actions     string
}

// Node is one node of the queue.
type Node struct {
	Serial    int // counts the actor's nodes from the start of the run
	Place     int // 0 is the head
	Motion    motion.Command
	JumpError motion.Code
	Clips     int
	Basis     string // how their length is known
	Percent   int    // of its clips that has played
	Differs   bool   // from the comparison's node in the same place
	Fails     bool   // the failing expectation is about it
	IsNew     bool   // it has just come, while the clock runs
}

// Summary is all that a node tells, for a tooltip.
func (n Node) Summary() string {
	parts := []string{strconv.Itoa(n.Place+1) + ". " + n.Motion.String(), report.Count(n.Clips, "clip")}
	if n.JumpError == motion.OK {
		parts = append(parts, "jump ok")
	} else {
		parts = append(parts, "jump "+n.JumpError.String())
	}
	if n.Basis != "" {
		parts = append(parts, "length: "+n.Basis)
	}
	if n.Differs {
		parts = append(parts, "differs from the comparison")
	}
	return strings.Join(parts, " · ")
}

// Finished is the nodes that have last left the queue.
type Finished struct {
	Nodes [shownFinished]FinishedNode // latest first
	Count int
}

// FinishedNode is a node that has been popped.
type FinishedNode struct {
	Serial int
	Motion motion.Command
	IsNew  bool // it has just left, while the clock runs
}

func (b *Builder) queue() Queue {
	finished := inspector.FinishedNodes(b.work.Deck, b.role)
	m := Queue{
		Pointed: b.pointed("pending-motions"),
		Heading: b.queueHeading(),
		Length:  len(b.actor.PendingMotions),
	}
	m.Failure = b.unmarkedFailure("pending_", "interp.actions")
	if !b.work.Lesson.Narrows() || b.work.Lesson.InExercise() {
		m.Finished = b.finished(finished)
	}
	if m.Length > ShownNodes {
		m.Skipped = m.Length - (ShownNodes - 1)
	}
	for cell := range min(m.Length, ShownNodes) {
		switch {
		case cell == 0 || m.Skipped == 0:
			m.Nodes[cell] = b.node(cell, finished)
		case cell > 1:
			m.Nodes[cell] = b.node(cell-1+m.Skipped, finished)
		}
	}
	return m
}

// life is the story of the node at a place, if that is known. A detail tells only of the first in a long queue,
// and the tape only of those that are popped before the run ends.
func (b *Builder) life(place, serial int) (sim.Life, bool) {
	if place < len(b.detail.Nodes) {
		return b.detail.Nodes[place], true
	}
	run := b.work.Deck.Tape()
	if nodes := run.Nodes[b.role]; serial < len(nodes) {
		return run.Life(nodes[serial]), true
	}
	return sim.Life{}, false
}

// isNew reports whether something has just happened in play. Nothing is new after a seek.
func (b *Builder) isNew(tick sim.Tick) bool {
	const lasts = sim.Second / 3
	return b.work.Deck.Running() && b.frame.Tick-tick < lasts
}

func (b *Builder) node(place int, finished []tape.Node) Node {
	queued := b.actor.PendingMotions[place]
	node := Node{
		Serial:    len(finished) + place,
		Place:     place,
		Motion:    queued.Motion,
		JumpError: queued.JumpError,
		Clips:     b.actor.PendingAnimations[place].Count,
	}
	life, isKnown := b.life(place, node.Serial)
	if node.Clips > 0 || life.Basis == sim.BasisEstimated {
		node.Basis = life.Basis
	}
	node.IsNew = isKnown && b.isNew(life.Pushed)
	if place == 0 && node.Clips > 0 {
		played := float32(b.detail.ClipsEnded) + b.detail.Progress
		node.Percent = percent(played / float32(node.Clips))
	}
	if b.failure.path != "" && b.failure.role == b.role {
		node.Fails = strings.HasPrefix(b.failure.path+".", "pending_motions."+strconv.Itoa(place)+".")
	}
	if b.ghost != nil {
		jumpError := b.field("pending_motions." + strconv.Itoa(place) + ".jump_error")
		node.Differs = jumpError.Of(b.ghost) != jumpError.Of(b.frame)
	}
	return node
}

func (b *Builder) queueHeading() QueueHeading {
	actions := b.actor.Interp.Actions
	var names []string
	for _, action := range firstOf(actions, shownActions) {
		names = append(names, action.Motion.String())
	}
	count := b.number("pending_motions.count", 0, "pending_motions")
	if count.Text == "0" && b.canSumUp(count) {
		count = count.saying("empty")
	}
	return QueueHeading{Count: count, ActionCount: len(actions), Actions: strings.Join(names, " ")}
}

func (b *Builder) finished(nodes []tape.Node) Finished {
	m := Finished{Count: min(len(nodes), shownFinished)}
	for i := range m.Count {
		serial := len(nodes) - 1 - i
		m.Nodes[i] = FinishedNode{Serial: serial, Motion: nodes[serial].Motion, IsNew: b.isNew(nodes[serial].Popped)}
	}
	return m
}
