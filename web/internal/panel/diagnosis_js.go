package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func diagnosis(c *controls, m *model.Diagnosis, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	if m.IsUnread {
		afterRender(revealReading)
	}
	box := content{attribute("id", "log-details")}
	if m.Verdict.Kind != model.NoPoint {
		box = append(box, pointCard(c, m.Verdict, "", work))
	}
	for _, line := range m.Lines {
		box = append(box, paragraph(line))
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
	if m == nil || !m.IsWanted {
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
