package panel

import (
	"strconv"
	"strings"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// verdictCard is what checking a log found: one sentence and one table.
func verdictCard(c *controls, m model.Point, work *workspace.Workspace) *vecty.HTML {
	v := m.Verdict
	if v == nil {
		v = &task.Verdict{}
	}
	var hints content
	for _, advice := range v.Hints {
		hints = append(hints, paragraph(advice.Text))
	}
	showMore := func() {
		work.Layout.ShowTab(layout.DiffTab)
		afterNextPaint(func() { scrollIntoView(find(".tabbed")) })
	}
	return elem.Div(class("card", "point", string(m.Tone)), attribute("id", "diagnosis"),
		c.iconButton("close-trace", "×", "Close the log", work.Feed.Dismiss),
		elem.Div(class("card-text"), attribute("tabindex", "0"),
			shownIf(m.Heading != "", elem.Paragraph(class("log-name", "cut"), vecty.Text(m.Heading))),
			elem.Heading2(class("verdict"), attribute("aria-live", "polite"), vecty.Text(m.Sentence)),
			elem.Div(hints...),
			differenceTable(c, v.Rows, work),
			shownIf(v.Remark != "", paragraph(v.Remark)),
			shownIf(m.Cause != "", paragraph(m.Cause)),
			shownIf(m.Caveat != "", elem.Paragraph(class("caveat"), vecty.Text(m.Caveat))),
			elem.Div(class("folds"),
				folded("How it was read", v.Reading),
				folded("All figures", v.Figures),
				shownIf(m.More != "", c.button("point-details", m.More, showMore, class("link"))),
				shownIf(m.IsGone, c.button("point-reopen", "Open the log again", work.ChooseFile, class("link"))),
			),
		),
	)
}

func differenceTable(c *controls, rows []task.Row, work *workspace.Workspace) *vecty.HTML {
	body := content{headerRow("What", "Yours", "Retail", "First")}
	for i, r := range rows {
		goThere := func() { work.Deck.Seek(r.First) }
		what, path, hasPath := strings.Cut(r.What, " (")
		body = append(body, elem.TableRow(
			elem.TableData(elem.Bold(vecty.Text(what)), shownIf(hasPath, muted(" ("+path))),
			cell(r.Theirs),
			cell(r.Ours),
			elem.TableData(c.button("verdict-go-"+strconv.Itoa(i), model.ShortTime(r.First), goThere, class("link"), hint("Go to that moment"))),
		))
		body = append(body, elem.TableRow(elem.TableData(attribute("colspan", "4"), vecty.Text(r.Often+" · "+r.Cause))))
	}
	return shownIf(len(rows) > 0, elem.Table(class("entries"), elem.TableBody(body...)))
}

func folded(title string, lines []string) *vecty.HTML {
	fold := content{elem.Summary(vecty.Text(title))}
	for _, line := range lines {
		fold = append(fold, paragraph(line))
	}
	return shownIf(len(lines) > 0, elem.Details(fold...))
}

func diagnosis(c *controls, m *model.Diagnosis, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	if m.IsUnread {
		afterRender(revealReading)
	}
	box := content{attribute("id", "log-details")}
	if m.Verdict.Kind != model.NoPoint {
		box = append(box, verdictCard(c, m.Verdict, work))
	}
	for _, line := range m.Skipped {
		box = append(box, elem.Paragraph(class("sidestep"), vecty.Text(line)))
	}
	return stack(append(box, reading(c, m.Reading, work))...)
}

func revealReading() {
	if isNewTo(find("#log-details"), "unread") {
		scrollIntoView(find(".tabbed"))
	}
}

// reading offers what the flags --map, --time-unit and --angle-unit do on the command line.
func reading(c *controls, m *model.Reading, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	const prompt = "choose…"
	names := append([]string{prompt}, m.OurNames...)
	chooseKey := func(i int) { work.Feed.ChooseKey(m.Keys[i]) }
	chooseName := func(i int) {
		if i > 0 {
			work.Feed.RenameKey(m.ChosenKey, names[i])
		}
	}

	form := content{
		subheading("Read it another way"),
		labelled("Its key", c.choice("log-key", m.ChosenKey, m.Keys, chooseKey)),
		labelled("means our", c.choice("log-name", prompt, names, chooseName)),
		labelled("Time unit", unitChoice(c, "log-time-unit", m.Options.TimeUnit, task.TimeUnits(), work.Feed.SetTimeUnit)),
		labelled("Angle unit", unitChoice(c, "log-angle-unit", m.Options.AngleUnit, task.AngleUnits(), work.Feed.SetAngleUnit)),
	}
	for i, rename := range m.Options.Renames {
		undo := c.iconButton("unmap-"+strconv.Itoa(i), "×", "Read "+rename.Theirs+" as it is", func() { work.Feed.RenameKey(rename.Theirs, "") })
		form = append(form, row(elem.Code(class("grow", "cut"), vecty.Text(rename.Theirs+" means "+rename.Ours)), undo))
	}
	return stack(form...)
}

// unitChoice lists some units after the empty one, which leaves it to the reader.
func unitChoice[Unit ~string](c *controls, name string, current Unit, units []Unit, choose func(Unit)) *vecty.HTML {
	const automatic = "as usual"
	units = append([]Unit{""}, units...)
	labels := []string{automatic}
	for _, unit := range units[1:] {
		labels = append(labels, string(unit))
	}
	shown := string(current)
	if current == "" {
		shown = automatic
	}
	return c.choice(name, shown, labels, func(i int) { choose(units[i]) })
}
