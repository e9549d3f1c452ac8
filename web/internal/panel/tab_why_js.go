package panel

import (
	"fmt"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func whyTab(c *controls, m *model.Why, work *workspace.Workspace) *vecty.HTML {
	const advice = "Press a key, and the calls that it causes appear here. " +
		"Click any value above to find the event that last changed it."
	if m == nil {
		return nil
	}
	return stack(
		pickedValue(c, m.Value, work),
		pickedNode(c, m.Node, work),
		moment(c, "why-change", "the calls that led to this value", m.Change, work.Deck),
		refusal(c, m, work),
		moment(c, "why-0", "the last thing that happened", m.Latest, work.Deck),
		moment(c, "why-1", "the last event", m.Cause, work.Deck),
		shownIf(m.Change == nil && m.Latest == nil && m.Cause == nil && m.Refusal == nil, mutedParagraph(advice)),
		start(m.Start),
	)
}

// start is folded, since it is the same in every run.
func start(m model.CallTree) *vecty.HTML {
	if len(m.Rows) == 0 {
		return nil
	}
	title := elem.Summary(vecty.Text("Before any event: enter_default_state"))
	return elem.Div(class("folds"), elem.Details(attribute("id", "why-start"), title, callTree(m)))
}

func refusal(c *controls, m *model.Why, work *workspace.Workspace) *vecty.HTML {
	if m.Refusal == nil {
		return nil
	}
	return elem.Div(attribute("id", "refused"),
		row(
			elem.Paragraph(class("muted", "grow"),
				c.seekButton("why-refused", m.Refusal.When, m.Refusal.Tick, work.Deck, class("link")),
				vecty.Text(" · refused"),
			),
			shownIf(m.IsRefusalPicked, c.button("unpick", "Close", work.Inspector.Clear, class("link"))),
		),
		callTree(m.Refusal.Tree),
	)
}

func moment(c *controls, name, caption string, m *model.Moment, d *deck.Deck) *vecty.HTML {
	if m == nil {
		return nil
	}
	return elem.Div(
		elem.Paragraph(class("muted"), c.seekButton(name, m.When, m.Tick, d, class("link")), vecty.Text(" · "+caption)),
		callTree(m.Tree),
	)
}

func pickedValue(c *controls, m *model.PickedValue, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	return elem.Div(class("picked"),
		elem.Paragraph(elem.Code(vecty.Text(m.Path)), vecty.Text(m.Story)),
		row(
			c.seekButton("to-change", "Go to the change", m.ChangedAt, work.Deck, flag("disabled", m.Searching)),
			c.button("pin", fmt.Sprintf("Pin as expect at tick %d", m.Tick), work.Pin),
			c.iconButton("unpick", "×", "Close", work.Inspector.Clear),
		),
	)
}

func pickedNode(c *controls, m *model.PickedNode, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	d := work.Deck
	return elem.Div(class("picked"),
		paragraph(m.Story),
		row(
			c.seekButton("to-push", fmt.Sprintf("The push, tick %d", m.Pushed), m.Pushed, d),
			shownIf(m.IsPopped, c.seekButton("to-pop", fmt.Sprintf("The pop, tick %d", m.Popped), m.Popped, d)),
			c.iconButton("unpick", "×", "Close", work.Inspector.Clear),
		),
	)
}

// callTree shows the calls of one tick.
func callTree(m model.CallTree) *vecty.HTML {
	lines := content{class("tree")}
	for _, line := range m.Rows {
		lines = append(lines, display(callRow, line))
	}
	if m.Omitted != "" {
		lines = append(lines, mutedParagraph(m.Omitted))
	}
	return elem.Div(lines...)
}

// callRow is one line of a tree.
func callRow(m model.CallRow) *vecty.HTML {
	var result *vecty.HTML
	if m.ResultTerm != "" {
		isGap := m.ResultTerm == motion.NotModelled
		result = elem.Bold(classIf(isGap, "gap"), classIf(!isGap, "bad"), term(m.ResultTerm), vecty.Text(m.Result))
	} else if m.Result != "" {
		result = elem.Bold(vecty.Text(m.Result))
	}
	return elem.Div(
		class(string(m.Kind)), classIf(m.Depth == 0, "root"),
		vecty.Markup(vecty.Style("--depth", strconv.Itoa(m.Depth))),
		elem.Span(term(m.Term), vecty.Text(m.Label)),
		result,
	)
}
