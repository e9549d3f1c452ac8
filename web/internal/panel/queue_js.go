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
type queuePanel struct {
	vecty.Core
	Model model.Queue          `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (q *queuePanel) Copy() vecty.Component { return &queuePanel{Model: q.Model} }

func (q *queuePanel) SkipRender(prev vecty.Component) bool {
	return q.Model == prev.(*queuePanel).Model
}

func (q *queuePanel) Render() vecty.ComponentOrHTML {
	return elem.Section(region("pending-motions", "Pending motions", q.Model.Pointed),
		&queueHeading{Model: q.Model.Count, Work: q.Work},
		q.nodes(),
		&queueFooter{Model: q.Model.Footer, Work: q.Work},
	)
}

func (q *queuePanel) nodes() *vecty.HTML {
	length := q.Model.Length
	list := content{class("nodes"), vecty.Markup(event.Click(q.onNodeClick))}
	for _, node := range q.Model.Nodes[:min(length, model.ShownNodes)] {
		list = append(list, &queueNode{Model: node})
	}
	if length == 0 {
		list = append(list, elem.Span(class("empty"), vecty.Text("empty: no clip is awaited")))
	} else if length > model.ShownNodes {
		list = append(list, elem.Span(class("empty"), vecty.Text(fmt.Sprintf("and %d more", length-model.ShownNodes))))
	}
	return elem.Div(list...)
}

const placeAttribute = "data-place"

func (q *queuePanel) onNodeClick(e *vecty.Event) {
	if place, ok := indexAt(e.Target, placeAttribute); ok {
		q.Work.PickNode(q.Model.Nodes[place].Serial)
	}
}

// queueHeading has the queue's length.
type queueHeading struct {
	vecty.Core
	Model model.Value          `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (q *queueHeading) Copy() vecty.Component { return &queueHeading{Model: q.Model} }

func (q *queueHeading) SkipRender(prev vecty.Component) bool {
	return q.Model == prev.(*queueHeading).Model
}

func (q *queueHeading) Render() vecty.ComponentOrHTML {
	c := &controls{}
	return c.listenOn(heading("3", "pending_motions", "pending_motions",
		c.value(q.Model, q.Work),
		vecty.Text("queued, head first"),
	))
}

// queueNode is one node. Nodes come and go, so the list listens for them.
type queueNode struct {
	vecty.Core
	Model model.Node `vecty:"prop"`
}

func (n *queueNode) Copy() vecty.Component { return &queueNode{Model: n.Model} }

func (n *queueNode) SkipRender(prev vecty.Component) bool {
	return n.Model == prev.(*queueNode).Model
}

func (n *queueNode) Render() vecty.ComponentOrHTML {
	m := n.Model
	place := strconv.Itoa(m.Place)
	jump := elem.Span(vecty.Text("jump ok"))
	if m.JumpError != motion.OK {
		jump = elem.Span(class("bad"), vecty.Text("jump "+m.JumpError.String()))
	}
	return elem.Button(
		class("node", viz.Palette[viz.InkOfMotion(m.Motion)].Name),
		classIf(m.Place == 0, "head"),
		classIf(m.Differs, "differs"),
		named("node-"+place),
		attribute(placeAttribute, place),
		elem.Code(vecty.Text(m.Motion.String())),
		elem.Small(vecty.Text(report.Count(m.Clips, "clip")+" · "), jump),
		elem.Small(class("basis"), meter(m.Percent), shownIf(m.Basis != "", elem.Span(term(m.Basis), vecty.Text(m.Basis)))),
	)
}

// queueFooter shows what has just left the queue, and the list of actions.
type queueFooter struct {
	vecty.Core
	Model model.QueueFooter    `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (q *queueFooter) Copy() vecty.Component { return &queueFooter{Model: q.Model} }

func (q *queueFooter) SkipRender(prev vecty.Component) bool {
	return q.Model == prev.(*queueFooter).Model
}

func (q *queueFooter) Render() vecty.ComponentOrHTML {
	c := &controls{}
	finished := content{class("finished"), muted("just done")}
	for i, node := range q.Model.Finished[:q.Model.FinishedCount] {
		onClick := func() { q.Work.PickNode(node.Serial) }
		finished = append(finished, c.button("done-"+strconv.Itoa(i+1), node.Motion.String(), onClick, class("value")))
	}
	return c.listenOn(elem.Div(
		elem.Paragraph(finished...),
		elem.Paragraph(class("finished"),
			muted(fmt.Sprintf("actions %d of 6", q.Model.ActionCount)),
			elem.Code(class("cut"), vecty.Text(q.Model.Actions)),
		),
	))
}
