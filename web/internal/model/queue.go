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
	shownFinished = 4
	shownActions  = 6
)

// Queue is the third panel: pending_motions.
type Queue struct {
	Pointed bool
	Count   Value
	Length  int
	Nodes   [ShownNodes]Node // the first Length of them are in use; see Skipped
	Skipped int              // how many nodes a longer queue leaves out, between the head and the newest; their count takes Nodes[1]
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
	IsNew     bool   // its arrival is the last thing that has happened to the queue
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

// QueueFooter is what has just left the queue, and the list of actions.
type QueueFooter struct {
	Finished      [shownFinished]FinishedNode // latest first
	FinishedCount int
	ActionCount   int
	Actions       string
}

// FinishedNode is a node that has been popped.
type FinishedNode struct {
	Serial   int
	Motion   motion.Command
	IsLatest bool // none has been popped in a later tick
}

func (b *Builder) queue() Queue {
	finished := inspector.FinishedNodes(b.work.Deck, b.role)
	m := Queue{
		Pointed: b.pointed("pending-motions"),
		Count:   b.number("pending_motions.count", 0, "pending_motions"),
		Length:  len(b.actor.PendingMotions),
		Footer:  b.queueFooter(finished),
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

// isNew reports whether a node came in the last tick that changed the queue.
func (b *Builder) isNew(pushed sim.Tick, finished []tape.Node) bool {
	if len(finished) > 0 && finished[len(finished)-1].Popped > pushed {
		return false
	}
	last := len(b.actor.PendingMotions) - 1
	newest, isKnown := b.life(last, len(finished)+last)
	return isKnown && newest.Pushed == pushed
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
	node.IsNew = isKnown && b.isNew(life.Pushed, finished)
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
		footer.Finished[i] = FinishedNode{
			Serial:   serial,
			Motion:   finished[serial].Motion,
			IsLatest: finished[serial].Popped == finished[len(finished)-1].Popped,
		}
	}
	return footer
}
