// Package view turns the app's state into the page's elements.
package view

import (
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

	lastTabs *ui.Node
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

// Page builds the whole page. Unless tabToo is set, the tabs stay as they were last built.
func (v *View) Page(tabToo bool) *ui.Node {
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
	if tabToo {
		v.lastTabs = v.tabbed()
	}
	return ui.El("div.page", v.headerBar(), v.openMenu(), ui.El("main", v.stage(), v.timeline(), pipeline.Add(v.lastTabs))).With("id", "page")
}

// Click presses a button, if the page still offers it. The drawn page can be a
// frame or two old, so its button may stand for something that has gone since.
func (v *View) Click(name string) {
	v.Settle()
	if handle := v.Page(true).Handler(name); handle != nil {
		handle("")
	}
}

// panel is a part of the page that a lesson can point at.
func (v *View) panel(selector string, id course.Panel, label string, children ...*ui.Node) *ui.Node {
	return ui.El(selector, children...).Class(v.Course.Pointed() == id, "pointed").With("id", string(id)).With("aria-label", label)
}
