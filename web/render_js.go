package web

import (
	"math"
	"syscall/js"

	"github.com/hexops/vecty"

	"github.com/acmotion/motionlab/web/internal/ui"
)

var (
	vectyFrame js.Value // the callback that Vecty wants an animation frame for
	catchFrame = js.FuncOf(func(_ js.Value, args []js.Value) any {
		vectyFrame = args[0]
		return 0
	})
)

// renderNow has Vecty render, before it returns, all that schedule asks of it.
// Left alone, Vecty waits for an animation frame of its own, and in a frame that
// is running late renders just one element, so the panels would fall behind.
func renderNow(schedule func()) {
	const name = "requestAnimationFrame"
	defer window.Set(name, window.Get(name))
	window.Set(name, catchFrame)
	for schedule(); vectyFrame.Truthy(); {
		frame := vectyFrame
		vectyFrame = js.Undefined()
		frame.Invoke(math.Inf(1)) // as the frame's start, so that it is never late
	}
}

// element is the Vecty component of one node. Vecty's cost is per element, so
// only those that have changed are rendered, not even their ancestors. None has
// a listener of its own, since Vecty never releases those of one that is removed.
type element struct {
	vecty.Core
	node     *ui.Node   // to show
	drawn    *ui.Node   // what the document has
	children []*element // nil in the place of a text
}

// show has Vecty render the least that makes the document show a node.
func (e *element) show(n *ui.Node) {
	switch e.node = n; {
	case e.SkipRender(nil):
	case !n.SameShell(e.drawn):
		vecty.Rerender(e)
	default:
		e.drawn = n
		for i, child := range e.children {
			if child != nil {
				child.show(n.Children[i])
			}
		}
	}
}

func (e *element) SkipRender(vecty.Component) bool {
	return e.node.Fingerprint() == e.drawn.Fingerprint()
}

// Copy must be ours. Vecty's own copy points at the one before, and so keeps every render for ever.
func (e *element) Copy() vecty.Component { return &element{} }

func (e *element) Render() vecty.ComponentOrHTML {
	n, old := e.node, e.children
	if e.drawn != nil && e.drawn.Tag != n.Tag {
		old = nil // they belong to the element that is being replaced
	}
	e.drawn, e.children = n, nil
	parts := append(make([]vecty.MarkupOrChild, 0, len(n.Children)+1), markup(n))
	if n.Whole {
		// Vecty cannot turn an element with children into one with markup, so
		// the markup goes into a tag that nothing else uses. It is all escaped.
		return vecty.Tag(n.Tag, append(parts, vecty.Tag("whole-list", vecty.Markup(vecty.UnsafeHTML(n.InnerHTML()))))...)
	}
	e.children = make([]*element, len(n.Children))
	copy(e.children, old)
	for i, child := range n.Children {
		if child.Tag == "" {
			e.children[i], parts = nil, append(parts, vecty.Text(child.Text))
			continue
		}
		if e.children[i] == nil {
			e.children[i] = &element{}
		}
		e.children[i].node, parts = child, append(parts, e.children[i])
	}
	return vecty.Tag(n.Tag, parts...)
}

func markup(n *ui.Node) vecty.MarkupList {
	list := make([]vecty.Applyer, 0, len(n.Attrs)+1)
	for _, a := range n.Attrs {
		if a.Name == "value" {
			list = append(list, vecty.Property(a.Name, a.Value))
		} else if a.Name != "checked" && a.Name != "selected" {
			list = append(list, vecty.Attribute(a.Name, a.Value))
		}
	}
	switch n.Tag { // once a user has touched a control, only its properties count
	case "input":
		list = append(list, vecty.Property("checked", n.Has("checked")))
	case "option":
		list = append(list, vecty.Property("selected", n.Has("selected")))
	}
	return vecty.Markup(list...)
}
