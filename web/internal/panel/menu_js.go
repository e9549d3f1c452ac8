package panel

import (
	"reflect"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

var menuTitles = map[layout.Menu]string{
	layout.LessonsMenu:   "Lessons and gallery",
	layout.CharacterMenu: "Character",
	layout.WorldMenu:     "World",
	layout.TableMenu:     "Motion table",
	layout.MotionsMenu:   "Stances and motions",
	layout.SpellMenu:     "The spell to cast",
	layout.MoreMenu:      "Do",
	layout.RulesMenu:     "Rules of this run",
	layout.CompareMenu:   "Compare with",
	layout.OpenMenu:      "Open",
	layout.ShareMenu:     "Share",
	layout.HelpMenu:      "Keys and help",
}

// menu shows whichever menu is open. With none, its element stays, empty and hidden.
type menu struct {
	vecty.Core
	Model model.Menu           `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`

	form *layout.Form // it lasts while one menu stays open

	// These are as of the last render.
	which       layout.Menu
	formChanges int
	renaming    library.ID
}

func (m *menu) Copy() vecty.Component { return &menu{Model: m.Model} }

func (m *menu) SkipRender(prev vecty.Component) bool {
	if m.Model.Which == layout.NoMenu {
		return m.which == layout.NoMenu
	}
	return m.form.Changes() == m.formChanges && reflect.DeepEqual(m.Model, prev.(*menu).Model)
}

func (m *menu) Render() vecty.ComponentOrHTML {
	if id := m.Model.Open.Renaming; id != m.renaming {
		m.renaming = id
		selectSoon("#new-title")
	}
	which := m.Model.Which
	if which != m.which || m.form == nil {
		m.which = which
		m.form = layout.NewForm(m.Work.Layout, m.Work.Notices)
		afterRender(scrollMenuToTop)
	}
	m.formChanges = m.form.Changes()
	if which == layout.NoMenu {
		return elem.Aside(flag("hidden", true))
	}
	c := &controls{}
	return c.listenOn(elem.Aside(
		class("menu", "menu-"+string(which)),
		classIf(!which.IsForReading(), "beside"),
		attribute("id", "menu"),
		attribute("tabindex", "-1"),
		ariaLabel(menuTitles[which]),
		row(
			elem.Heading2(class("grow"), vecty.Text(menuTitles[which])),
			rulesPages(c, which, m.Work.Layout),
			c.iconButton("close-menu", "×", "Close (Esc)", m.Work.Layout.CloseMenu),
		),
		m.body(c),
	))
}

// rulesPages switches between the three pages of the Rules menu. For any other menu it is nil.
func rulesPages(c *controls, current layout.Menu, shown *layout.Layout) *vecty.HTML {
	if current.Subject() != layout.RulesMenu {
		return nil
	}
	page := func(name, label string, menu layout.Menu) *vecty.HTML {
		return c.button(name, label, func() { shown.ShowMenu(menu) }, pressed(menu == current))
	}
	return elem.Div(class("pages"),
		page("menu-own-rules", "Rules", layout.RulesMenu),
		page("menu-compare", "Compare", layout.CompareMenu),
		page("menu-table", "Table", layout.TableMenu),
	)
}

// scrollMenuToTop is needed because all menus share one element, and a small screen may have scrolled away from it.
func scrollMenuToTop() {
	if element := find("#menu"); !element.IsNull() {
		element.Set("scrollTop", 0)
		element.Call("scrollIntoView", map[string]any{"block": "nearest"})
	}
}

func (m *menu) body(c *controls) *vecty.HTML {
	switch m.Model.Which {
	case layout.LessonsMenu:
		return lessonsMenu(c, m.Model.Lessons, m.Work)
	case layout.CharacterMenu:
		return characterMenu(c, m.Model.Settings, m.form, m.Work)
	case layout.WorldMenu:
		return worldMenu(c, m.Model, m.form, m.Work)
	case layout.TableMenu:
		return tableMenu(c, m.Model.Table, m.form, m.Work)
	case layout.MotionsMenu:
		return motionsMenu(c, m.Model.Motions, m.Work)
	case layout.SpellMenu:
		return spellMenu(c, m.Model.Spell, m.Work)
	case layout.MoreMenu:
		return moreMenu(c, m.Model.InWorld, m.Work)
	case layout.RulesMenu:
		return rulePicker(c, m.Model.Rules, m.Work.SetRules)
	case layout.CompareMenu:
		return compareMenu(c, m.Model.Compare, m.form, m.Work)
	case layout.OpenMenu:
		return openMenu(c, m.Model.Open, m.form, m.Work)
	case layout.ShareMenu:
		return shareMenu(c, m.Model.Share, m.Work)
	default:
		return helpMenu(c, m.Model.Keymap, m.form, m.Work)
	}
}

// closingMenu makes a handler that closes the menu first, so that its result can be seen.
func closingMenu(work *workspace.Workspace, action func()) func() {
	return func() {
		work.Layout.CloseMenu()
		action()
	}
}
