package web

import (
	"strings"
	"time"

	"github.com/hexops/vecty"

	"github.com/acmotion/motionlab/web/internal/ui"
)

// root is the Vecty component of the whole page.
type root struct {
	vecty.Core
	page  *page
	tree  *ui.Node
	title string
}

func (r *root) SkipRender(vecty.Component) bool { return !r.page.stale }

// Copy must be ours. Vecty's own copy points at the one before, and so keeps every render for ever.
func (r *root) Copy() vecty.Component { return &root{} }

func (r *root) Render() vecty.ComponentOrHTML {
	p := r.page
	p.app.Settle()
	r.tree, p.stale = p.view.Page(), false
	if title := p.app.Scenario().Title; title != r.title {
		r.title = title
		vecty.SetTitle(strings.TrimPrefix(title+" · motionlab", " · "))
	}
	if p.focus != "" {
		p.Background(time.Millisecond, p.moveFocus)
	}
	return html(r.tree)
}

// element is the component of one node. Vecty skips it, and all beneath it, while it shows the same.
// No element has a listener of its own, since Vecty never releases those of one that is removed.
type element struct {
	vecty.Core
	Node  *ui.Node `vecty:"prop"`
	shown uint64
}

func (e *element) SkipRender(vecty.Component) bool { return e.Node.Fingerprint() == e.shown }

func (e *element) Copy() vecty.Component { return &element{} }

func (e *element) Render() vecty.ComponentOrHTML {
	e.shown = e.Node.Fingerprint()
	return html(e.Node)
}

func html(n *ui.Node) *vecty.HTML {
	markup := make([]vecty.Applyer, 0, len(n.Attrs)+1)
	for _, a := range n.Attrs {
		if a.Name == "value" {
			markup = append(markup, vecty.Property(a.Name, a.Value))
		} else if a.Name != "checked" && a.Name != "selected" {
			markup = append(markup, vecty.Attribute(a.Name, a.Value))
		}
	}
	switch n.Tag { // once a user has touched a control, only its properties count
	case "input":
		markup = append(markup, vecty.Property("checked", n.Has("checked")))
	case "option":
		markup = append(markup, vecty.Property("selected", n.Has("selected")))
	}
	if n.Whole {
		// Vecty cannot turn an element with children into one with markup, so
		// the markup goes into a tag that nothing else uses. It is all escaped.
		return vecty.Tag(n.Tag, vecty.Markup(markup...), vecty.Tag("whole-list", vecty.Markup(vecty.UnsafeHTML(n.InnerHTML()))))
	}
	parts := append(make([]vecty.MarkupOrChild, 0, len(n.Children)+1), vecty.Markup(markup...))
	for _, child := range n.Children {
		if child.Tag == "" {
			parts = append(parts, vecty.Text(child.Text))
		} else {
			parts = append(parts, &element{Node: child})
		}
	}
	return vecty.Tag(n.Tag, parts...)
}
