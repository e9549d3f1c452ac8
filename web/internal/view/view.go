// Package view turns the app's state into the page's elements.
package view

import (
	"cmp"
	"strconv"

	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/ui"
)

// View builds the page, keeping the parts that seldom change.
type View struct {
	*app.App

	// Of the actor that the panels show, at the playhead.
	world  *sim.Frame // the whole frame, which paths start from
	frame  *sim.Frame
	detail sim.Detail
	ghost  *sim.Frame // nil without one
	held   sim.Controls

	memos
}

// memos are keyed by everything that their part shows.
type memos struct {
	settled   [2]ui.Memo[settledKey]
	rows      [3]ui.Memo[rowKey]
	header    ui.Memo[headerKey]
	menu      ui.Memo[menuKey]
	pad       ui.Memo[padKey]
	actions   ui.Memo[actionsKey]
	transport ui.Memo[transportKey]
	tabs      ui.Memo[tabsKey]
	trees     [2]ui.Memo[treeKey]
	script    ui.Memo[scriptKey]
	diffTrees ui.Memo[diffKey]
	message   ui.Memo[string]
	listing   ui.Memo[listingKey]
}

// Page builds the whole page.
func (v *View) Page() *ui.Node {
	w := v.Deck.World()
	v.world, v.detail, v.held, v.ghost = w.Frame(), w.Detail(v.Role), w.Held(), nil
	if v.frame = v.world; v.Role == sim.Remote {
		v.frame = v.world.Observer
	}
	if ghost := v.Rival.Ghost; ghost != nil {
		v.ghost = ghost.At(v.Deck.Tick).Frame()
	}
	pipeline := ui.El("div.pipeline", v.kept(0, v.holdKey), v.kept(1, v.states), v.queue(), v.velocity()).Class(v.ghost != nil, "comparing").Class(v.TallTab, "tall")
	if v.Embedded {
		return ui.El("div.page.embedded", v.embedHeader(), ui.El("main", v.stage(), v.timeline(), pipeline)).With("id", "page")
	}
	return ui.El("div.page", v.headerBar(), v.openMenu(), ui.El("main", v.stage(), v.timeline(), pipeline.Add(v.tabbed()))).With("id", "page")
}

// panel is a part of the page that a lesson can point at.
func (v *View) panel(selector string, id course.Panel, label string, children ...*ui.Node) *ui.Node {
	return ui.El(selector, children...).Class(v.Course.Pointed() == id, "pointed").With("id", string(id)).With("aria-label", label)
}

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

type headerKey struct {
	menu                             app.Menu
	title, character, rules, against string
}

func (v *View) headerBar() *ui.Node {
	s, settings := v.Scenario(), v.Deck.World().Settings()
	key := headerKey{v.Menu, s.Title, "Run " + settings.Get(sim.RunSkill).Value() + " · Jump " + settings.Get(sim.JumpSkill).Value(), s.Rules.String(), cmp.Or(v.Rival.Name, "off")}
	return v.header.Get(key, func() *ui.Node {
		return ui.El("header",
			ui.Say("h1", "motionlab"), ui.Say("p.title", key.title),
			ui.El("nav",
				v.menuButton(app.LessonsMenu, "", "Lessons"), v.menuButton(app.CharacterMenu, "", key.character),
				v.menuButton(app.RulesMenu, "Rules ", key.rules), v.menuButton(app.CompareMenu, "Compare ", key.against),
				button("new", "New", v.New), v.menuButton(app.OpenMenu, "", "Open"), v.menuButton(app.ShareMenu, "", "Share"),
				button("copy-link", "Copy link", v.CopyLink).Class(true, "primary"),
				iconButton("menu-help", "?", "Keys and help", func() { v.Toggle(app.HelpMenu) }),
			).With("aria-label", "Tools"))
	})
}

func (v *View) menuButton(menu app.Menu, prefix, text string) *ui.Node {
	return ui.El("button.opens", when(prefix != "", func() *ui.Node { return ui.Say("span.muted", prefix) }), ui.Say("span.cut", text)).
		On("menu-"+string(menu), func(string) { v.Toggle(menu) }).With("aria-expanded", strconv.FormatBool(v.Menu == menu))
}

func (v *View) embedHeader() *ui.Node {
	return ui.El("header", ui.Say("h1", "motionlab"), ui.Say("p.title", v.Scenario().Title),
		linkButton("full-page", "Open the full page ↗", v.OpenFullPage))
}
