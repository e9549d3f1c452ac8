package panel

import (
	"fmt"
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
	return elem.Section(region("pending-motions", "Pending motions", m.Pointed),
		display(queueHeading, m.Count),
		queueNodes(m, work),
		view(queueFooter, m.Footer, work),
	)
}

// roomyNodes is the most nodes that fit on one line, where each has room for all its details.
const roomyNodes = 4

func queueNodes(m model.Queue, work *workspace.Workspace) *vecty.HTML {
	onClick := func(e *vecty.Event) {
		if serial, ok := indexAt(e.Target, serialAttribute); ok {
			work.Inspector.PickNode(serial)
		}
	}
	list := content{class("nodes"), classIf(m.Length > roomyNodes, "crowded"), vecty.Markup(event.Click(onClick))}
	list = append(list, &leavingNode{Model: m.Footer.Finished[0]})
	for cell, node := range m.Nodes[:min(m.Length, model.ShownNodes)] {
		if cell == 1 && m.Skipped > 0 {
			list = append(list, elem.Span(class("skipped"), vecty.Text(strconv.Itoa(m.Skipped)+" more")))
		} else {
			list = append(list, &queueNode{Model: node})
		}
	}
	if m.Length == 0 {
		list = append(list, elem.Span(class("empty"), vecty.Text("empty: no clip is awaited")))
	}
	return elem.Div(list...)
}

const serialAttribute = "data-serial"

// replay starts an element's animation again whenever it comes to show another node. Vecty keeps the element,
// and a browser starts only an animation with a new name. So the stylesheet has two names for each.
type replay struct {
	shown   int // one more than the node's serial; 0 for none
	isAgain bool
}

// show notes which node the element has now, and reports whether that is another.
func (r *replay) show(serial int) bool {
	if r.shown == serial+1 {
		return false
	}
	r.shown = serial + 1
	r.isAgain = !r.isAgain
	return true
}

func (r *replay) markup() vecty.MarkupList { return classIf(r.isAgain, "again") }

func inkOf(command motion.Command) string { return viz.Palette[viz.InkOfMotion(command)].Name }

// queueHeading has the queue's length.
func queueHeading(count model.Value) *vecty.HTML {
	return heading("3", "pending_motions", "pending_motions",
		value(count),
		elem.Span(vecty.Text("queued"), elem.Span(class("order-hint"), vecty.Text(", head first"))),
	)
}

// queueNode is one node. Nodes come and go, so the list listens for them.
type queueNode struct {
	vecty.Core
	Model model.Node `vecty:"prop"`

	replay     replay
	hasArrived bool // the node came here from outside the queue, and not from further back in it
}

func (n *queueNode) Copy() vecty.Component { return &queueNode{Model: n.Model} }

func (n *queueNode) SkipRender(prev vecty.Component) bool {
	return n.Model == prev.(*queueNode).Model
}

func (n *queueNode) Render() vecty.ComponentOrHTML {
	m := n.Model
	if n.replay.show(m.Serial) {
		n.hasArrived = m.IsNew
	}
	return elem.Button(
		class("node", inkOf(m.Motion)),
		classIf(m.Place == 0, "head"),
		classIf(m.Differs, "differs"),
		classIf(m.JumpError != motion.OK, "refuses"),
		classIf(n.hasArrived, "arrived"),
		n.replay.markup(),
		named("node-"+strconv.Itoa(m.Place)),
		attribute(serialAttribute, strconv.Itoa(m.Serial)),
		attribute("data-basis", m.Basis),
		hint(m.Summary()),
		display(code, m.Motion.String()),
		display(nodeFacts, nodeFactsModel{clips: m.Clips, jumpError: m.JumpError}),
		elem.Small(class("basis"), shownIf(m.Basis != "", elem.Span(term(m.Basis), vecty.Text(m.Basis)))),
		shownIf(m.Place == 0, meter(m.Percent)),
	)
}

type nodeFactsModel struct {
	clips     int
	jumpError motion.Code
}

// nodeFacts is apart from its node, because the head's meter moves in every tick.
func nodeFacts(m nodeFactsModel) *vecty.HTML {
	jump := "ok"
	if m.jumpError != motion.OK {
		jump = m.jumpError.String()
	}
	return elem.Small(
		vecty.Text(report.Count(m.clips, "clip")+" "),
		elem.Span(class("wordy"), vecty.Text("· ")),
		elem.Span(class("jump"), elem.Span(class("wordy"), vecty.Text("jump ")), vecty.Text(jump)),
	)
}

// leavingNode shows for a moment that the last node to be popped leaves the head, however short its life was.
// The footer has the same in words, so this is only a picture.
type leavingNode struct {
	vecty.Core
	Model model.FinishedNode `vecty:"prop"`

	replay replay
}

func (n *leavingNode) Copy() vecty.Component { return &leavingNode{Model: n.Model} }

func (n *leavingNode) SkipRender(prev vecty.Component) bool {
	return n.Model == prev.(*leavingNode).Model
}

func (n *leavingNode) Render() vecty.ComponentOrHTML {
	m := n.Model
	n.replay.show(m.Serial)
	return elem.Span(
		class("leaving", inkOf(m.Motion)),
		classIf(m.IsLatest, "left"),
		n.replay.markup(),
		attribute("aria-hidden", "true"),
		attribute("data-name", m.Motion.String()),
	)
}

// queueFooter shows what has just left the queue, and the list of actions.
func queueFooter(m model.QueueFooter, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	done := content{class("done"), shownIf(m.FinishedCount > 0, muted("just done"))}
	for i, node := range m.Finished[:m.FinishedCount] {
		name := "done-" + strconv.Itoa(i+1)
		onClick := func() { work.Inspector.PickNode(node.Serial) }
		done = append(done, c.button(name, node.Motion.String(), onClick, class("value"), classIf(node.IsLatest, "left")))
	}
	actions := elem.Paragraph(class("listed"), hint(m.Actions),
		muted(fmt.Sprintf("actions %d of 6", m.ActionCount)),
		elem.Code(class("cut"), vecty.Text(m.Actions)),
	)
	return c.listenOn(elem.Div(class("finished"), elem.Paragraph(done...), shownIf(m.ActionCount > 0, actions)))
}
