package panel

import (
	"fmt"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/library"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/runs"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func openMenu(c *controls, m model.OpenMenu, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	const field = "pasted"
	fault := form.Entry(field).Fault
	onInput := func(pasted string) {
		form.Forget(field)
		work.Layout.SetDraft(layout.OpenMenu, pasted)
	}
	onOpen := func() {
		form.Submit(field, func() { work.OpenPasted(work.Layout.Draft(layout.OpenMenu)) })
	}
	search := textField("search-runs", m.Query, c.input(work.Shelf.Search),
		attribute("placeholder", "Search titles"),
		ariaLabel("Search titles"),
	)
	return stack(
		labelled("A link, a scenario or a trace", c.textArea(field, m.Pasted, onInput,
			attribute("rows", "3"),
			attribute("placeholder", "Paste it here, or drop a file anywhere on the page"),
			invalidIf(field, fault),
		)),
		faultLine(field, fault),
		row(
			c.button("open-pasted", "Open", onOpen, class("primary")),
			c.button("choose-file", "Choose a file…", work.ChooseFile),
			spacer(),
			c.button("new", "New run", work.Opener.NewRun, hint("Start an empty run with this character, world and rules")),
		),
		row(elem.Heading3(class("grow"), vecty.Text(m.Heading)), shownIf(m.CanSearch, search)),
		shownIf(m.StorageFault != "", badParagraph(m.StorageFault)),
		runList(c, m, work),
		shownIf(m.More > 0, c.button("more-runs", fmt.Sprintf("Show more (%d)", m.More), work.Shelf.ShowMore)),
		shownIf(m.HasRuns, row(
			elem.Small(class("grow", "muted"), vecty.Text("A browser may clear what it keeps. Opening the saved file brings the runs back.")),
			c.button("save-runs", "Save all runs", work.Shelf.Download),
		)),
	)
}

func runList(c *controls, m model.OpenMenu, work *workspace.Workspace) *vecty.HTML {
	if len(m.Runs) == 0 && m.Query != "" {
		return mutedParagraph("No title has that in it.")
	}
	if len(m.Runs) == 0 {
		return mutedParagraph("Each run that you play or change is kept here, in this browser.")
	}
	list := content{class("runs"), attribute("id", "runs")}
	for i, run := range m.Runs {
		place := strconv.Itoa(i)
		switch {
		case run.Deleted:
			list = append(list, deletedRun(c, place, run, work.Shelf))
		case run.ID == m.Renaming:
			list = append(list, renameForm(c, m.NewTitle, work))
		default:
			list = append(list, keptRun(c, place, run, work))
		}
		if run.MoreVersions > 0 {
			label := "Show " + report.Count(run.MoreVersions, "older version")
			onClick := func() { work.Shelf.ShowVersions(run.Family) }
			list = append(list, elem.Div(class("version"), c.button("versions-"+place, label, onClick, class("link"))))
		}
	}
	return elem.Div(list...)
}

func keptRun(c *controls, place string, run model.KeptRun, work *workspace.Workspace) *vecty.HTML {
	action := func(name, label string, do func(library.ID)) *vecty.HTML {
		return c.button(name+"-"+place, label, func() { do(run.ID) }, class("link"), ariaLabel(label+" "+run.Title))
	}
	return elem.Div(classIf(run.IsNested, "version"),
		runButton(c, "run-"+place, run, work.Shelf),
		elem.Div(class("run-tools"),
			action("rename", "Rename", work.Shelf.StartRenaming),
			action("duplicate", "Duplicate", work.Shelf.Duplicate),
			action("delete", "Delete", work.Shelf.Delete),
		),
	)
}

// runButton shows a kept run, and opens it.
func runButton(c *controls, name string, run model.KeptRun, shelf *runs.Shelf) *vecty.HTML {
	return c.button(name, "", func() { shelf.Open(run.ID) },
		class("entry", "run"),
		attribute("aria-current", strconv.FormatBool(run.IsOpen)),
		thumbnail(run.Path),
		elem.Span(class("cut"), elem.Bold(vecty.Text(run.Title)), muted(" "+run.Inputs)),
		elem.Small(class("muted"), vecty.Text(run.Details),
			shownIf(run.IsOpen, elem.Span(vecty.Text(" · open now"))),
			shownIf(run.Unsaved, elem.Span(class("bad"), vecty.Text(" · not saved"))),
		),
	)
}

// returnCard offers the last run to a user who has come back.
func returnCard(c *controls, last model.KeptRun, work *workspace.Workspace) *vecty.HTML {
	return elem.Div(class("card", "welcome"),
		elem.Div(class("card-text"),
			elem.Heading2(vecty.Text("Go on with your last run")),
			runButton(c, "last-run", last, work.Shelf),
			mutedParagraph("Or press a key to start a new one."),
		),
	)
}

// thumbnail is hidden by the stylesheet while its path is empty.
func thumbnail(path string) *vecty.HTML {
	inSVG := vecty.Markup(vecty.Namespace("http://www.w3.org/2000/svg"))
	box := fmt.Sprintf("0 0 %d %[1]d", library.SketchSide)
	return vecty.Tag("svg", inSVG, attribute("viewBox", box), attribute("aria-hidden", "true"),
		vecty.Tag("path", inSVG, attribute("d", path)),
	)
}

// renameForm is a form so that Enter presses its button. With the method "dialog", that loads no page.
func renameForm(c *controls, title string, work *workspace.Workspace) *vecty.HTML {
	return elem.Form(attribute("method", "dialog"),
		textField("new-title", title, c.input(work.Shelf.TypeTitle), attribute("id", "new-title"), ariaLabel("Title")),
		c.button("renamed", "Done", work.Shelf.FinishRenaming),
		c.button("cancel-rename", "Cancel", work.Shelf.StopRenaming, cancelsForm()),
	)
}

func deletedRun(c *controls, place string, run model.KeptRun, shelf *runs.Shelf) *vecty.HTML {
	return elem.Div(classIf(run.IsNested, "version"),
		elem.Span(class("gone", "muted"),
			elem.Span(class("cut"), vecty.Text("Deleted: "+run.Title)),
			elem.Small(vecty.Text(run.Details)),
		),
		c.button("restore-"+place, "Undo", func() { shelf.Restore(run.ID) }, ariaLabel("Undo deleting "+run.Title)),
	)
}
