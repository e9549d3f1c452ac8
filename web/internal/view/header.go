package view

import (
	"cmp"
	"strconv"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/ui"
)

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
