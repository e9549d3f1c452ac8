package panel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/analysis/tables"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// creatureField names the list of the game file's tables.
const creatureField = "choose-table"

func tableMenu(c *controls, m model.TableMenu, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	const invitation = "The exact figures are in client_portal.dat, in the game's folder. " +
		"Only a few small parts of it are read, and nothing is uploaded."
	hasFile := m.FileName != ""
	return stack(
		elem.Paragraph(attribute("id", "table-status"), vecty.Text(m.Status)),
		row(
			c.button("table-built-in", "Built-in", work.Tables.ChooseBuiltIn, pressed(m.IsBuiltIn)),
			shownIf(hasFile, c.button("table-game-file", "Game file", func() { work.Tables.Choose(table.HumanID) },
				pressed(m.Playing == table.HumanID))),
			shownIf(len(m.IDs) > 1, creatureChooser(c, m, form, work)),
			spacer(),
			c.button("choose-game-file", "Choose client_portal.dat…", work.ChooseFile, classIf(!hasFile, "primary")),
			shownIf(hasFile, c.button("forget-game-file", "Forget it", work.Tables.ForgetGameFile)),
		),
		faultLine(creatureField, form.Entry(creatureField).Fault),
		shownIf(!hasFile, mutedParagraph(invitation)),
		shownIf(len(m.Warnings) > 0, badParagraph(notice.Sentence(strings.Join(m.Warnings, "; ")))),
		shownIf(hasFile, fileChecks(m.FileName, m.Checks)),
		tableBrowser(c, m.Browser, work),
	)
}

func creatureChooser(c *controls, m model.TableMenu, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	options := []string{"Another creature…"}
	for _, id := range m.IDs {
		options = append(options, strings.TrimSpace(id.String()+" "+tables.Whose(id)))
	}
	current := options[0]
	if m.Playing != table.HumanID {
		current = options[slices.Index(m.IDs, m.Playing)+1]
	}
	onChoose := func(index int) {
		if index > 0 {
			form.Submit(creatureField, func() { work.Tables.Choose(m.IDs[index-1]) })
		}
	}
	return c.choice(creatureField, current, options, onChoose,
		class("creatures"),
		ariaLabel("The creature's table"),
		invalidIf(creatureField, form.Entry(creatureField).Fault),
	)
}

// fileChecks has the published facts about the real file beside what was found in this one.
func fileChecks(name string, checks []task.TableCheck) *vecty.HTML {
	rows := content{headerRow("In the human table", "Published", "Your file")}
	agreeing := 0
	for _, check := range checks {
		if check.Agrees() {
			agreeing++
		}
		rows = append(rows, elem.TableRow(
			cell(check.Name), cell(check.Published), cell(check.Found, classIf(!check.Agrees(), "bad")),
		))
	}
	return elem.Details(attribute("id", "file-checks"), flag("open", agreeing < len(checks)),
		elem.Summary(vecty.Text(fmt.Sprintf("%s agrees with %d of %d published facts", name, agreeing, len(checks)))),
		elem.Table(class("entries"), elem.TableBody(rows...)),
		footnote("No real game file has been tried with this reader yet. If yours disagrees, please open an issue with these figures."),
	)
}

func tableBrowser(c *controls, m model.TableBrowser, work *workspace.Workspace) *vecty.HTML {
	rows, count := m.Rows()
	body := content{headerRow("Stance", "Entry", "Seconds", "Metres", "Source", "Frames@rate")}
	for _, entry := range rows {
		body = append(body, entryRow(entry))
	}
	more := count - len(rows)
	return stack(attribute("id", "table-entries"),
		tableFilters(c, m, count, work),
		elem.Div(class("scrolls"), attribute("tabindex", "0"), attribute("role", "group"), ariaLabel("Entries"),
			elem.Table(class("entries", "figures"), elem.TableBody(body...)),
		),
		shownIf(more > 0, c.button("more-entries", fmt.Sprintf("Show more (%d)", more), work.Layout.ShowMoreOfTable)),
	)
}

func tableFilters(c *controls, m model.TableBrowser, count int, work *workspace.Workspace) *vecty.HTML {
	const allStances = "All stances"
	filter := work.Layout.FilterTable
	stances := append([]motion.Command{motion.NoCommand}, m.Table.Styles()...)
	names := append([]string{allStances}, namesOf(stances[1:])...)
	current := names[max(slices.Index(stances, m.Filter.Stance), 0)]

	onStance := func(index int) { filter(func(f *layout.TableFilter) { f.Stance = stances[index] }) }
	onSearch := func(query string) { filter(func(f *layout.TableFilter) { f.Query = query }) }
	onDiffering := func() { filter(func(f *layout.TableFilter) { f.OnlyDiffering = !f.OnlyDiffering }) }
	return row(
		subheading("Entries ("+strconv.Itoa(count)+")"),
		c.choice("entries-stance", current, names, onStance, ariaLabel("Stance")),
		textField("search-entries", m.Filter.Query, c.input(onSearch), class("grow"),
			attribute("placeholder", "Search"),
			ariaLabel("Search the entries"),
		),
		shownIf(m.IsComparable(), c.button("only-differing", "Only differences", onDiffering, pressed(m.Filter.OnlyDiffering))),
		shownIf(m.IsComparable(), c.button("copy-differences", "Copy them", closingMenu(work, work.Tables.CopyDifferences),
			hint("Copy where the built-in figures differ, to send them to the project"))),
	)
}

func entryRow(m model.TableRow) *vecty.HTML {
	return elem.TableRow(
		cell(m.Stance, class("muted")),
		cell(m.Name,
			shownIf(m.BuiltIn != "", elem.Small(class("ghost"), vecty.Text(m.BuiltIn))),
			shownIf(m.Credit != "", elem.Small(class("muted"), vecty.Text(m.Credit))),
		),
		cell(m.Seconds),
		cell(m.Metres),
		cell(string(m.Basis), term(string(m.Basis))),
		cell(m.Clips, class("muted", "clips")),
	)
}

func headerRow(names ...string) *vecty.HTML {
	var cells content
	for _, name := range names {
		cells = append(cells, elem.TableHeader(vecty.Text(name)))
	}
	return elem.TableRow(cells...)
}

func cell(words string, more ...vecty.MarkupOrChild) *vecty.HTML {
	return elem.TableData(append(content{vecty.Text(words)}, more...)...)
}
