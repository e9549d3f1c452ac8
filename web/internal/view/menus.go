package view

import (
	"cmp"
	"strconv"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/ui"
)

type menuKey struct {
	menu                             app.Menu
	edition                          int
	settings                         sim.Settings
	keymap                           *app.Keymap
	title, note, base, pasted, rival string
}

func (v *View) openMenu() *ui.Node {
	if v.Menu == app.NoMenu || v.Menu == app.MoreMenu {
		v.menu = ui.Memo[menuKey]{} // the list of recent work may have changed by the next time
		return nil
	}
	menus := map[app.Menu]struct {
		title string
		build func() *ui.Node
	}{
		app.LessonsMenu: {"Lessons and gallery", v.lessons}, app.CharacterMenu: {"Character and world", v.character},
		app.RulesMenu: {"Rules of this run", v.rules}, app.CompareMenu: {"Compare with", v.comparison},
		app.OpenMenu: {"Open", v.open}, app.ShareMenu: {"Share", v.share}, app.HelpMenu: {"Keys and help", v.help},
	}
	m, s := menus[v.Menu], v.Scenario()
	key := menuKey{v.Menu, v.Deck.Edition, v.Deck.World().Settings(), v.Keymap, s.Title, s.Note, v.Base, v.Drafts["pasted"], v.Drafts["second-link"]}
	return v.menu.Get(key, func() *ui.Node {
		return ui.El("aside.menu."+string(v.Menu),
			ui.El("div.row", ui.Say("h2.grow", m.title), iconButton("close-menu", "×", "Close (Esc)", func() { v.Menu = app.NoMenu })), m.build(),
		).With("id", "menu").With("tabindex", "-1").With("aria-label", m.title)
	})
}

func (v *View) lessons() *ui.Node {
	lessons, bugs, quirks := ui.El("div", ui.Say("h3", "The course")), ui.El("div", ui.Say("h3", "Reported bugs, done right")), ui.El("div", ui.Say("h3", "Each quirk, beside retail"))
	entry := func(kind string, e *course.Entry, text string) *ui.Node {
		return button(kind+"-"+e.Name, text, func() { v.OpenEntry(e) }).Class(true, "entry")
	}
	for i, e := range course.Lessons() {
		lessons.Add(entry("lesson", e, strconv.Itoa(i+1)+". "+e.Scenario.Title))
	}
	for _, e := range course.Gallery() {
		if e.Scenario.Compare == nil {
			bugs.Add(entry("gallery", e, e.Scenario.Title))
		} else {
			quirks.Add(term(entry("gallery", e, e.Name), e.Name))
		}
	}
	return whole(ui.El("div.shelves", lessons, bugs, quirks))
}

// rulePicker offers the dialects, and each quirk as a switch. Current is nil if none is chosen.
func rulePicker(current *motion.Rules, choose func(motion.Rules)) *ui.Node {
	rules, dialects, switches := *cmp.Or(current, new(motion.Retail)), ui.El("div.row"), ui.El("div.switches")
	for _, d := range []motion.Rules{motion.Retail, motion.ACE, motion.Acdream} {
		dialects.Add(pressed(button("dialect-"+d.String(), d.String(), func() { choose(d) }), current != nil && rules == d))
	}
	for _, q := range motion.AllQuirks() {
		box := ui.El("input").On("quirk-"+q.String(), func(string) { choose(rules ^ motion.Retail.With(q)) }).With("type", "checkbox").WithIf(rules.Has(q), "checked")
		switches.Add(ui.El("label", box, ui.El("span", ui.Say("code", q.String()), ui.Say("small.muted", q.Info().Explanation+report.Reach(q)))))
	}
	return ui.El("div.stack", dialects, switches)
}

func (v *View) rules() *ui.Node { return rulePicker(&v.Scenario().Rules, v.SetRules) }

func (v *View) comparison() *ui.Node {
	withLink := func(name, text string, ownInput bool) *ui.Node {
		return button(name, text, func() { v.CompareLink(v.Drafts["second-link"], ownInput) })
	}
	return ui.El("div.stack",
		labelled("A second link", v.draft("second-link", "Paste a link or a scenario").With("rows", "2")),
		ui.El("div.row", withLink("link-shared", "Its rules on my input", false), withLink("link-own", "Its own run", true),
			ui.El("span.grow"), button("compare-off", "Off", func() { v.CompareWith(nil) })),
		ui.Say("h3", "Or a second rule set"), rulePicker(v.Scenario().Compare, func(r motion.Rules) { v.CompareWith(&r) }))
}

func (v *View) open() *ui.Node {
	box := ui.El("div.stack",
		labelled("A link, a scenario or a trace", v.draft("pasted", "Paste it here").With("rows", "6")),
		ui.El("div.row", button("open-pasted", "Open", func() { v.OpenPasted(v.Drafts["pasted"]) }).Class(true, "primary"), button("choose-file", "Choose a file…", v.ChooseFile)),
		ui.Say("p.muted", "You can also drop a .motion file, a trace or a packet capture anywhere on the page."))
	for i, r := range v.Recents() {
		box.Add(when(i == 0, func() *ui.Node { return ui.Say("h3", "Recent work") }),
			button("recent-"+strconv.Itoa(i), r.Saved+" · "+r.Title, func() { v.Reopen(r) }).Class(true, "entry cut"))
	}
	return box
}

func (v *View) share() *ui.Node {
	s := v.Scenario()
	return ui.El("div.stack",
		labelled("Title", textField("title", s.Title, func(text string) { v.Deck.Tape.Annotate(text, v.Scenario().Note) }).With(ui.TypingAttr, "")),
		labelled("Note", textArea("note", s.Note, func(text string) { v.Deck.Tape.Annotate(v.Scenario().Title, text) }).With("rows", "3")),
		ui.El("div.row", button("share-link", "Copy link", v.CopyLink).Class(true, "primary"), button("copy-report", "Copy as bug report", v.CopyReport), button("copy-embed", "Copy embed code", v.CopyEmbed)),
		ui.Say("h3", "Download"),
		ui.El("div.row", button("save", "Save .motion", v.Save), button("export-svg", "SVG", v.ExportSVG), button("export-json", "JSON Lines", v.ExportJSON), button("export-csv", "CSV", v.ExportCSV)),
		labelled("Share base: the public copy that links point to", textField("share-base", v.Base, v.SetBase).With("placeholder", v.LinkBase())),
		when(report.IsLocal(v.LinkBase()), func() *ui.Node {
			return ui.Say("p.muted", "Links now point at this machine. A reader can still paste one into Open in their own copy.")
		}))
}
