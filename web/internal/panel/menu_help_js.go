package panel

import (
	"strings"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

const (
	timelineHelp = "The page is always recording. Drag along the timeline to rewind, and press a movement key " +
		"to take over from there. Drag a press to move it, or its end to resize it. Double-click a lane to add one. " +
		"Every run that you make or change is kept in this browser, and listed under Open."

	sourcesHelp = "The interpreter, the input layer and the formulas are decompiled from the 2013 client. " +
		"The clips are a small stand-in for the game's motion table, each marked quoted, fitted or estimated " +
		"in the Inside tab. Paths are checked against recordings of the real client. " +
		"Hover over, or tap, any name to see its source."

	gapsHelp = "Real terrain, the body's width and other objects; motions that the built-in table lacks, " +
		"such as most in a weapon stance, until you open the game file; variable time steps; stamina coming back; " +
		"packet loss, and the server's corrections."
)

// helpMenu has the guide or, while a word is being looked up, the terms that match it.
func helpMenu(c *controls, current *steering.Keymap, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	const field = "search-terms"
	query := form.Entry(field).Text
	search := textField(field, query, c.input(func(typed string) { form.Type(field, typed) }),
		attribute("placeholder", "Look up a word in the glossary"),
		ariaLabel("Search the glossary"),
	)
	if strings.TrimSpace(query) == "" {
		return stack(search, guide(c, current, work))
	}
	found := model.FindTerms(query)
	count := elem.Paragraph(class("muted"), attribute("role", "status"),
		vecty.Text("Found "+report.Count(len(found), "term")+". Empty the field to see the keys again."),
	)
	return stack(search, stack(count, glossary(found)))
}

func guide(c *controls, current *steering.Keymap, work *workspace.Workspace) *vecty.HTML {
	keymaps := content{elem.Heading3(class("grow"), vecty.Text("Moving"))}
	for _, keymap := range steering.Keymaps {
		onClick := func() { work.Keyboard.UseKeymap(keymap) }
		isCurrent := keymap.Name == current.Name
		keymaps = append(keymaps, c.button("keymap-"+keymap.Name, keymap.Name+" keys", onClick, pressed(isCurrent)))
	}
	return stack(
		elem.Div(class("shelves"),
			stack(row(keymaps...), keyList(model.MovementKeys(current))),
			stack(subheading("Rewinding and editing"), keyList(model.PageKeys(current))),
		),
		paragraph(timelineHelp),
		subheading("How the numbers are known"),
		paragraph(sourcesHelp),
		subheading("What is not modelled"),
		paragraph(gapsHelp),
		elem.Details(elem.Summary(vecty.Text("The whole glossary, from A to Z")), glossary(model.FindTerms(""))),
	)
}

func keyList(keys []model.KeyHelp) *vecty.HTML {
	list := content{class("keys")}
	for _, key := range keys {
		list = append(list, elem.Div(elem.KeyboardInput(vecty.Text(key.Label)), elem.Span(vecty.Text(key.Does))))
	}
	return elem.Div(list...)
}

func glossary(terms []model.Term) *vecty.HTML {
	var list content
	for _, entry := range terms {
		list = append(list, elem.DefinitionTerm(vecty.Text(entry.Name)), elem.Description(vecty.Text(entry.String())))
	}
	return elem.DescriptionList(list...)
}
