// Package ui describes a piece of the page as plain data. Views build these
// trees, cheaply and without a browser; package web hands Vecty only the parts
// whose fingerprint has changed, because Vecty's cost is per element.
package ui

import (
	"slices"
	"strings"
)

// Node is an element, or a text if it has no Tag.
type Node struct {
	Tag      string
	Text     string
	Attrs    []Attr
	Children []*Node
	Whole    bool // it is replaced in one piece, which suits a long list that changes all at once

	handler     func(value string)
	fingerprint uint64
}

// Attr is an attribute. "value", "checked" and "selected" are set as properties.
type Attr struct{ Name, Value string }

// The attributes by which one listener on the document finds the handlers.
const (
	ActionAttr = "data-do"   // on a click, or for a field when its value is committed
	TypingAttr = "data-live" // marks a field whose handler hears every keystroke
	TermAttr   = "data-term" // a glossary entry, shown on hover, focus or tap
	TwinAttr   = "data-twin" // elements with the same value light up together
)

var absent = &Node{}

// El makes an element from a selector like "button.primary". A nil child keeps
// its place as an empty text, so that its siblings are not disturbed when it comes and goes.
func El(selector string, children ...*Node) *Node {
	tag, class, hasClass := strings.Cut(selector, ".")
	n := &Node{Tag: tag, Children: children}
	if hasClass {
		n.Attrs = append(make([]Attr, 0, 3), Attr{"class", strings.ReplaceAll(class, ".", " ")})
	}
	for i, child := range children {
		if child == nil {
			children[i] = absent
		}
	}
	return n
}

// Text makes a text. It is never read as markup.
func Text(text string) *Node { return &Node{Text: text} }

// Say makes an element that holds only a text.
func Say(selector, text string) *Node { return El(selector, Text(text)) }

// Add appends children, and leaves out those that are nil.
func (n *Node) Add(children ...*Node) *Node {
	for _, child := range children {
		if child != nil {
			n.Children = append(n.Children, child)
		}
	}
	return n
}

// With sets an attribute.
func (n *Node) With(name, value string) *Node {
	n.Attrs = append(n.Attrs, Attr{name, value})
	return n
}

// WithIf sets an attribute that has no value, if the condition holds.
func (n *Node) WithIf(condition bool, name string) *Node {
	if condition {
		return n.With(name, "")
	}
	return n
}

// Has reports whether an attribute is set.
func (n *Node) Has(name string) bool {
	return slices.ContainsFunc(n.Attrs, func(a Attr) bool { return a.Name == name })
}

// Class adds a class if the condition holds.
func (n *Node) Class(condition bool, class string) *Node {
	switch {
	case !condition:
	case len(n.Attrs) > 0 && n.Attrs[0].Name == "class":
		n.Attrs[0].Value += " " + class
	default:
		n.Attrs = append([]Attr{{"class", class}}, n.Attrs...)
	}
	return n
}

// On gives the element a handler, under a name that is unique in the page.
func (n *Node) On(name string, handler func(value string)) *Node {
	n.handler = handler
	return n.With(ActionAttr, name)
}

// Handler finds the handler with a name, or nil. A disabled element has none.
func (n *Node) Handler(name string) func(value string) {
	if n.handler != nil && slices.Contains(n.Attrs, Attr{ActionAttr, name}) && !n.Has("disabled") {
		return n.handler
	}
	for _, child := range n.Children {
		if handler := child.Handler(name); handler != nil {
			return handler
		}
	}
	return nil
}

// SameShell reports whether two nodes differ at most inside their child elements.
func (n *Node) SameShell(other *Node) bool {
	return n.Tag == other.Tag && !n.Whole && !other.Whole && slices.Equal(n.Attrs, other.Attrs) &&
		slices.EqualFunc(n.Children, other.Children, func(a, b *Node) bool { return a.Tag == b.Tag && a.Text == b.Text })
}

// Fingerprint is a hash of all that the node shows. The node must not change afterwards.
func (n *Node) Fingerprint() uint64 {
	if n.fingerprint == 0 {
		h := mix(mix(14695981039346656037, n.Tag), n.Text)
		for _, a := range n.Attrs {
			h = mix(mix(h, a.Name), a.Value)
		}
		for _, child := range n.Children {
			h = (h<<7 | h>>57) ^ child.Fingerprint()
			h *= prime
		}
		n.fingerprint = h
	}
	return n.fingerprint
}

const prime = 1099511628211 // FNV-1a's

func mix(h uint64, text string) uint64 {
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * prime
	}
	return (h ^ 0xFF) * prime
}

// InnerHTML writes the children as markup, with every text and attribute escaped.
func (n *Node) InnerHTML() string {
	var out strings.Builder
	n.writeChildren(&out)
	return out.String()
}

func (n *Node) writeChildren(out *strings.Builder) {
	for _, child := range n.Children {
		if child.Tag == "" {
			out.WriteString(escaper.Replace(child.Text))
			continue
		}
		out.WriteString("<" + child.Tag)
		for _, a := range child.Attrs {
			out.WriteString(" " + a.Name + `="` + escaper.Replace(a.Value) + `"`)
		}
		out.WriteByte('>')
		child.writeChildren(out)
		out.WriteString("</" + child.Tag + ">")
	}
}

// Package html would add its table of entities to the download.
var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// Memo keeps a tree until the key that it was built for changes.
type Memo[K comparable] struct {
	key   K
	node  *Node
	built bool
}

// Get returns the kept tree, or builds it.
func (m *Memo[K]) Get(key K, build func() *Node) *Node {
	if !m.built || key != m.key {
		m.key, m.node, m.built = key, build(), true
	}
	return m.node
}
