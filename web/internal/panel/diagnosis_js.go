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
	return stack(
		attribute("id", "diagnosis"),
		closableTitle(m.Title, c.iconButton("close-trace", "×", "Close the trace", work.Feed.Dismiss)),
		verdict(c, m, work),
		reading(c, m.Reading, work),
	)
}

func verdict(c *controls, m *model.Diagnosis, work *workspace.Workspace) *vecty.HTML {
	var box content
	switch {
	case m.Fault != "":
		box = append(box, badParagraph(m.Fault))
	case len(m.Lines) == 0:
		box = append(box, mutedParagraph("Waiting for lines to compare…"))
	default:
		box = append(box, elem.Paragraph(class("verdict"), vecty.Text(m.Lines[0])))
	}
	for _, line := range m.Skipped {
		box = append(box, elem.Paragraph(class("sidestep"), vecty.Text(line)))
	}
	if len(m.Lines) == 0 {
		return stack(box...)
	}

	if m.HasMismatch {
		box = append(box, row(c.seekButton("to-mismatch", "Go to the first difference", m.Tick, work.Deck)))
	}
	for _, line := range m.Lines[1:] {
		box = append(box, paragraph(line))
	}
	if m.Remark != "" {
		box = append(box, mutedParagraph(m.Remark))
	}
	return stack(box...)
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
