package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
	"github.com/hexops/vecty/event"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// queuePanel shows pending_motions.
func queuePanel(m model.Queue, work *workspace.Workspace) *vecty.HTML {
	onClick := func(e *vecty.Event) {
		if serial, ok := indexAt(e.Target, serialAttribute); ok {
			work.Inspector.PickNode(serial)
		}
	}
	return elem.Section(region("pending-motions", "Pending motions", m.Pointed), vecty.Markup(event.Click(onClick)),
		display(queueHeading, m.Heading),
		queueNodes(m),
		display(finishedNodes, m.Finished),
		display(failureLine, m.Failure),
	)
}

const serialAttribute = "data-serial"

// nodesInRow is how many nodes a row holds with room for their details. Past two such rows, they share what there is.
const nodesInRow = 4

func queueNodes(m model.Queue) *vecty.HTML {
	list := content{class("nodes"), classIf(m.Length > nodesInRow, "crowded"), classIf(m.Length > 2*nodesInRow, "packed")}
	for cell, node := range m.Nodes[:min(m.Length, model.ShownNodes)] {
		if cell == 1 && m.Skipped > 0 {
			list = append(list, display(muted, strconv.Itoa(m.Skipped)+" more"))
		} else {
			list = append(list, display(queueNode, node))
		}
	}
	return elem.Div(list...)
}

func inkOf(command motion.Command) string { return viz.Palette[viz.InkOfMotion(command)].Name }

// queueHeading has the queue's length, and that of the list of actions.
func queueHeading(m model.QueueHeading) *vecty.HTML {
	actions := elem.Span(class("flag"), hint(m.Actions), vecty.Text("actions "+strconv.Itoa(m.ActionCount)+" of 6"))
	return heading("3", "pending_motions", "pending_motions",
		shownIf(m.ActionCount > 0, actions),
		value(m.Count),
		shownIf(!m.Count.IsFaint, elem.Span(vecty.Text("queued"), elem.Span(class("order-hint"), vecty.Text(", head first")))),
	)
}

// queueNode is one node. Nodes come and go, so the panel listens for them.
func queueNode(m model.Node) *vecty.HTML {
	return elem.Button(
		class("node", inkOf(m.Motion)),
		classIf(m.Differs, "differs"),
		classIf(m.Fails, "fails"),
		classIf(m.IsNew, "new"),
		vecty.Markup(vecty.Style("--share", strconv.Itoa(m.Percent)+"%")),
		named("node-"+strconv.Itoa(m.Place)),
		attribute(serialAttribute, strconv.Itoa(m.Serial)),
		attribute("data-basis", m.Basis),
		hint(m.Summary()),
		display(code, m.Motion.String()),
		display(nodeFacts, nodeFactsModel{clips: m.Clips, jumpError: m.JumpError, basis: m.Basis}),
	)
}

type nodeFactsModel struct {
	clips     int
	jumpError motion.Code
	basis     string
}

// nodeFacts is apart from its node, because the head's progress moves in every tick.
func nodeFacts(m nodeFactsModel) *vecty.HTML {
	facts := content{vecty.Text(report.Count(m.clips, "clip"))}
	if m.jumpError != motion.OK {
		facts = append(facts, elem.Span(class("bad"), vecty.Text(" jump "+m.jumpError.String())))
	}
	if m.basis != "" {
		facts = append(facts, elem.Span(class("basis"), term(m.basis), vecty.Text(" · "+m.basis)))
	}
	return elem.Small(facts...)
}

// finishedNodes shows what has just left the queue, however short its life was.
func finishedNodes(m model.Finished) *vecty.HTML {
	line := content{class("finished"), shownIf(m.Count > 0, muted("just done"))}
	for i, node := range m.Nodes[:m.Count] {
		line = append(line, elem.Button(
			class("value"), classIf(node.IsNew, "new"),
			named("done-"+strconv.Itoa(i+1)),
			attribute(serialAttribute, strconv.Itoa(node.Serial)),
			vecty.Text(node.Motion.String()),
		))
	}
	return elem.Paragraph(line...)
}
