package view

import (
	"strconv"

	"github.com/acmotion/motionlab/web/internal/ui"
)

func button(name, text string, do func()) *ui.Node {
	return ui.Say("button", text).On(name, func(string) { do() })
}

// iconButton has a sign on it, and its meaning as a label.
func iconButton(name, sign, meaning string, do func()) *ui.Node {
	return button(name, sign, do).Class(true, "icon").With("aria-label", meaning).With("title", meaning)
}

func linkButton(name, text string, do func()) *ui.Node {
	return button(name, text, do).Class(true, "link")
}

func pressed(n *ui.Node, on bool) *ui.Node { return n.With("aria-pressed", strconv.FormatBool(on)) }

// term makes an element explain itself on hover, focus or tap.
func term(n *ui.Node, name string) *ui.Node { return n.With(ui.TermAttr, name) }

func when(condition bool, build func() *ui.Node) *ui.Node {
	if condition {
		return build()
	}
	return nil
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func labelled(text string, control *ui.Node) *ui.Node {
	return ui.El("label.field", ui.Say("span", text), control)
}

// textField hands over its text when that is committed.
func textField(name, value string, commit func(string)) *ui.Node {
	return ui.El("input").On(name, commit).With("value", value).With("autocomplete", "off").With("spellcheck", "false")
}

// textArea hands over its text after each keystroke.
func textArea(name, value string, typed func(string)) *ui.Node {
	return ui.El("textarea").On(name, typed).With("value", value).With(ui.TypingAttr, "").With("spellcheck", "false")
}

// draft is a text area whose text waits for a button.
func (v *View) draft(name, placeholder string) *ui.Node {
	return textArea(name, v.Drafts[name], func(text string) { v.Drafts[name] = text }).With("placeholder", placeholder)
}

func choice(name, current string, options []string, choose func(string)) *ui.Node {
	list := ui.El("select").On(name, choose)
	for _, option := range options {
		list.Add(ui.Say("option", option).WithIf(option == current, "selected"))
	}
	return list
}

// whole marks a long list that changes all at once.
func whole(n *ui.Node) *ui.Node {
	n.Whole = true
	return n
}
