package panel

import (
	"reflect"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/model"
)

// callTree shows the calls of one tick.
type callTree struct {
	vecty.Core
	Model model.CallTree `vecty:"prop"`
}

func (t *callTree) Copy() vecty.Component { return &callTree{Model: t.Model} }

func (t *callTree) SkipRender(prev vecty.Component) bool {
	return reflect.DeepEqual(t.Model, prev.(*callTree).Model)
}

func (t *callTree) Render() vecty.ComponentOrHTML {
	lines := content{class("tree")}
	for _, line := range t.Model.Rows {
		lines = append(lines, &callRow{Model: line})
	}
	if t.Model.Omitted != "" {
		lines = append(lines, mutedParagraph(t.Model.Omitted))
	}
	return elem.Div(lines...)
}

// callRow is one line of a tree.
type callRow struct {
	vecty.Core
	Model model.CallRow `vecty:"prop"`
}

func (r *callRow) Copy() vecty.Component { return &callRow{Model: r.Model} }

func (r *callRow) SkipRender(prev vecty.Component) bool {
	return r.Model == prev.(*callRow).Model
}

func (r *callRow) Render() vecty.ComponentOrHTML {
	m := r.Model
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
