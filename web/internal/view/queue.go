package view

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/ui"
)

// How many of each list are shown. The queue can be thousands long.
const (
	shownNodes    = 8
	shownFinished = 4
	shownActions  = 6
)

func (v *View) queue() *ui.Node {
	finished := tape.UpTo(v.Deck.Tape.Nodes[v.Role], v.Deck.Tick, func(l *sim.Life) sim.Tick { return l.Popped })
	nodes := ui.El("div.nodes")
	for i := range v.detail.Nodes[:min(len(v.detail.Nodes), shownNodes)] {
		nodes.Add(v.node(i, len(finished)+i))
	}
	if more := len(v.frame.PendingMotions) - shownNodes; more > 0 {
		nodes.Add(ui.Say("span.empty", "and "+strconv.Itoa(more)+" more"))
	} else if len(v.frame.PendingMotions) == 0 {
		nodes.Add(ui.Say("span.empty", "empty: no clip is awaited"))
	}

	done := ui.El("p.finished", ui.Say("span.muted", "just done"))
	for serial := len(finished) - 1; serial >= max(len(finished)-shownFinished, 0); serial-- {
		life := finished[serial]
		done.Add(button("done-"+strconv.Itoa(len(finished)-serial), life.Motion.String(), func() { v.PickNode(life, serial, "") }).Class(true, "value"))
	}
	var actions []string
	for _, a := range v.frame.Interp.Actions[:min(len(v.frame.Interp.Actions), shownActions)] {
		actions = append(actions, a.Motion.String())
	}
	return v.panel("section", "pending-motions", "Pending motions",
		heading("3", "pending_motions", "pending_motions", v.value("pending_motions.count", 0, "pending_motions"), ui.Text("queued, head first")),
		nodes, done,
		ui.El("p.finished", ui.Say("span.muted", fmt.Sprintf("actions %d of 6", len(v.frame.Interp.Actions))), ui.Say("code.cut", strings.Join(actions, " "))))
}

func (v *View) node(i, serial int) *ui.Node {
	life, clips := v.detail.Nodes[i], v.frame.PendingAnimations[i].Count
	var progress float32
	if i == 0 && clips > 0 {
		progress = (float32(v.detail.ClipsEnded) + v.detail.Progress) / float32(clips)
	}
	blocked := life.JumpError != motion.OK
	differs := v.ghost != nil && v.theirs(v.fieldOf("pending_motions."+strconv.Itoa(i)+".jump_error"), 0) != life.JumpError.String()
	return ui.El("button.node."+viz.Palette[viz.InkOfMotion(life.Motion)].Name,
		ui.Say("code", life.Motion.String()),
		ui.El("small", ui.Text(report.Count(clips, "clip")+" · "), ui.Say("span", either(blocked, "jump "+life.JumpError.String(), "jump ok")).Class(blocked, "bad")),
		meter(progress),
	).Class(i == 0, "head").Class(differs, "differs").On("node-"+strconv.Itoa(i), func(string) { v.PickNode(life, serial, v.waits(i)) })
}

// waits says what stands between a node and its MotionDone.
func (v *View) waits(i int) string {
	queue, first := v.frame.PendingAnimations, -v.detail.ClipsEnded
	for _, ahead := range queue[:i] {
		first += ahead.Count
	}
	var reasons []string
	if i > 0 {
		reasons = append(reasons, "the "+report.Count(i, "node")+" ahead of it")
	}
	for c := max(first, 0); c < min(first+queue[i].Count, len(v.detail.Clips)); c++ {
		reasons = append(reasons, "the end of the clip "+viz.ClipName(v.detail.Clips[c]))
	}
	return "It waits for " + cmp.Or(strings.Join(reasons, ", then "), "the next step, having no clip of its own") + "."
}
