package panel

import (
	"reflect"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

var menuTitles = map[workspace.Menu]string{
	workspace.LessonsMenu:   "Lessons and gallery",
	workspace.CharacterMenu: "Character and world",
	workspace.TableMenu:     "Motion table",
	workspace.MotionsMenu:   "Stances and motions",
	workspace.SpellMenu:     "The spell to cast",
	workspace.MoreMenu:      "More actions",
	workspace.RulesMenu:     "Rules of this run",
	workspace.CompareMenu:   "Compare with",
	workspace.OpenMenu:      "Open",
	workspace.ShareMenu:     "Share",
	workspace.HelpMenu:      "Keys and help",
}

// menu shows whichever menu is open. With none, its element stays, empty and hidden.
type menu struct {
	vecty.Core
	Model model.Menu           `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`

	form *workspace.Form // it lasts while one menu stays open

	// These are as of the last render.
	which       workspace.Menu
	formChanges int
	renaming    library.ID
}

func (m *menu) Copy() vecty.Component { return &menu{Model: m.Model} }

func (m *menu) SkipRender(prev vecty.Component) bool {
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
		m.form = m.Work.NewForm()
		afterRender(scrollMenuToTop)
	}
	m.formChanges = m.form.Changes()
	if which == workspace.NoMenu {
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
			c.iconButton("close-menu", "×", "Close (Esc)", m.Work.Layout.CloseMenu),
		),
		m.body(c),
	))
}

// scrollMenuToTop is needed because all menus share one element.
func scrollMenuToTop() {
	if element := find("#menu"); !element.IsNull() {
		element.Set("scrollTop", 0)
	}
}

func (m *menu) body(c *controls) *vecty.HTML {
	switch m.Model.Which {
	case workspace.LessonsMenu:
		return lessonsMenu(c, m.Model.Lessons, m.Work)
	case workspace.CharacterMenu:
		return characterMenu(c, m.Model.Settings, m.form, m.Work)
	case workspace.TableMenu:
		return tableMenu(c, m.Model.Table, m.form, m.Work)
	case workspace.MotionsMenu:
		return motionsMenu(c, m.Model.Motions, m.Work)
	case workspace.SpellMenu:
		return spellMenu(c, m.Model.Spell, m.Work)
	case workspace.MoreMenu:
		return moreMenu(c, m.Model.InWorld, m.Work)
	case workspace.RulesMenu:
		return rulePicker(c, m.Model.Rules, m.Work.SetRules)
	case workspace.CompareMenu:
		return compareMenu(c, m.Model.Compare, m.form, m.Work)
	case workspace.OpenMenu:
		return openMenu(c, m.Model.Open, m.form, m.Work)
	case workspace.ShareMenu:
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
