package model

import (
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// How many of each list are shown. The queue can be thousands long.
const (
	ShownNodes    = 8
	shownFinished = 4
	shownActions  = 6
)

// Queue is the third panel: pending_motions.
type Queue struct {
	Pointed bool
	Count   Value
	Length  int
	Nodes   [ShownNodes]Node // the first Length of them are in use
	Footer  QueueFooter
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
}

// QueueFooter is what has just left the queue, and the list of actions.
type QueueFooter struct {
	Finished      [shownFinished]FinishedNode // latest first
	FinishedCount int
	ActionCount   int
	Actions       string
}

// FinishedNode is a node that has been popped.
type FinishedNode struct {
	Serial int
	Motion motion.Command
}

func (b *Builder) queue() Queue {
	finished := workspace.FinishedNodes(b.work.Deck, b.role)
	m := Queue{
		Pointed: b.pointed("pending-motions"),
		Count:   b.number("pending_motions.count", 0, "pending_motions"),
		Length:  len(b.actor.PendingMotions),
		Footer:  b.queueFooter(finished),
	}
	for place := range min(m.Length, ShownNodes) {
		m.Nodes[place] = b.node(place, len(finished)+place)
	}
	return m
}

func (b *Builder) node(place, serial int) Node {
	queued := b.actor.PendingMotions[place]
	node := Node{
		Serial:    serial,
		Place:     place,
		Motion:    queued.Motion,
		JumpError: queued.JumpError,
		Clips:     b.actor.PendingAnimations[place].Count,
	}
	if node.Clips > 0 || b.detail.Nodes[place].Basis == sim.BasisEstimated {
		node.Basis = b.detail.Nodes[place].Basis
	}
	if place == 0 && node.Clips > 0 {
		played := float32(b.detail.ClipsEnded) + b.detail.Progress
		node.Percent = percent(played / float32(node.Clips))
	}
	if b.ghost != nil {
		jumpError := b.field("pending_motions." + strconv.Itoa(place) + ".jump_error")
		node.Differs = jumpError.Of(b.ghost) != jumpError.Of(b.frame)
	}
	return node
}

func (b *Builder) queueFooter(finished []tape.Node) QueueFooter {
	actions := b.actor.Interp.Actions
	var names []string
	for _, action := range firstOf(actions, shownActions) {
		names = append(names, action.Motion.String())
	}
	footer := QueueFooter{
		FinishedCount: min(len(finished), shownFinished),
		ActionCount:   len(actions),
		Actions:       strings.Join(names, " "),
	}
	for i := range footer.FinishedCount {
		serial := len(finished) - 1 - i
		footer.Finished[i] = FinishedNode{Serial: serial, Motion: finished[serial].Motion}
	}
	return footer
}
