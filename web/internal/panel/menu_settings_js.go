package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
	"github.com/hexops/vecty/prop"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func characterMenu(c *controls, settings []model.SettingRow, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	return stack(
		settingGroup(c, model.CharacterGroup, settings, form, work),
		footnote("A change applies from the playhead on. The starting stance replays the whole run."),
	)
}

func worldMenu(c *controls, m model.Menu, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	return stack(
		settingGroup(c, model.TerrainGroup, m.Settings, form, work, slopeField(c, m.Slope, form, work)),
		targetList(c, m.Targets, work),
		settingGroup(c, model.ServerGroup, m.Settings, form, work),
		settingGroup(c, model.WatcherGroup, m.Settings, form, work),
		footnote("Ledges, the slope and lag apply from the playhead on. The rest replay the whole run."),
	)
}

func slopeField(c *controls, m model.SlopeRow, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	const name = "set-slope"
	fault := form.Entry(name).Fault
	onChoose := func(index int) {
		if index < len(model.Slopes) {
			form.Submit(name, func() { work.ChangeSlope(model.Slopes[index]) })
		}
	}
	control := c.choice(name, m.Value, m.Options, onChoose, invalidIf(name, fault), hint("Metres of rise in each metre"))
	return row(labelled("Slope", control), faultLine(name, fault))
}

func targetList(c *controls, names []string, work *workspace.Workspace) *vecty.HTML {
	list := content{c.button("add-target", "Place a target", closingMenu(work, work.Targets.AddAhead),
		hint("Something to use, attack or cast at. Drag it to move it"))}
	for _, name := range names {
		remove := func() {
			work.Targets.Choose(name)
			if work.Targets.Chosen() == name { // a second click may come after it has gone
				work.Targets.RemoveChosen()
			}
		}
		list = append(list, c.button("remove-target-"+name, name+" ×", remove, ariaLabel("Remove "+name), hint("Remove it")))
	}
	return elem.Div(class("form"), row(list...))
}

func settingGroup(
	c *controls, group model.SettingGroup, settings []model.SettingRow, form *layout.Form, work *workspace.Workspace,
	more ...vecty.MarkupOrChild,
) *vecty.HTML {
	fields := content{class("form")}
	for _, setting := range settings {
		if setting.Group == group {
			fields = append(fields, settingField(c, setting, form, work))
		}
	}
	return elem.Div(append(fields, more...)...)
}

// settingField is a setting's control, with its slider and all that there is to say about it.
func settingField(c *controls, m model.SettingRow, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	name := "set-" + m.Setting.String()
	entry := form.Entry(name)
	shown := m
	if entry.HasText {
		shown = m.Showing(entry.Text)
	}
	set := func(value string) {
		form.Submit(name, func() { work.ChangeSetting(m.Setting, value) })
	}
	onType := func(text string) {
		if text == m.Value {
			form.Forget(name)
		} else {
			form.Type(name, text)
		}
	}
	// The run changes only when the slider is let go. Until then the field shows where it is.
	onDrag := func(position string) {
		if position == m.SliderPosition {
			onType(m.Value) // letting go here sends no event
		} else {
			onType(m.ValueAt(position))
		}
	}

	var control, slider *vecty.HTML
	if len(m.Options) > 0 {
		onChoose := func(index int) { set(m.Options[index]) }
		control = c.choice(name, m.Value, m.Options, onChoose, invalidIf(name, entry.Fault))
	} else {
		control = textField(name, shown.Value, c.input(onType), c.change(set),
			attribute("inputmode", "decimal"),
			invalidIf(name, entry.Fault),
		)
	}
	if m.SliderStep > 0 {
		slider = elem.Input(
			named(name+"-slider"),
			vecty.Markup(prop.Value(shown.SliderPosition)),
			attribute("type", "range"),
			attribute("aria-valuetext", shown.Value),
			ariaLabel(m.Label+" slider"),
			c.input(onDrag),
			c.change(func(position string) { set(m.ValueAt(position)) }),
		)
	}
	return row(
		labelled(m.Label, control),
		slider,
		faultLine(name, entry.Fault),
		shownIf(m.Remark != "", footnote(m.Remark)),
	)
}

// rulePicker offers the dialects, and each quirk as a switch.
func rulePicker(c *controls, m model.RulePicker, choose func(motion.Rules)) *vecty.HTML {
	var dialects content
	for _, dialect := range []motion.Rules{motion.Retail, motion.ACE, motion.Acdream} {
		name := dialect.String()
		isCurrent := m.IsChosen && m.Rules == dialect
		dialects = append(dialects, c.button("dialect-"+name, name, func() { choose(dialect) }, pressed(isCurrent)))
	}

	switches := content{class("switches")}
	for _, quirk := range motion.AllQuirks() {
		switches = append(switches, quirkSwitch(c, m.Rules, quirk, choose))
	}
	return stack(row(dialects...), elem.Div(switches...))
}

func quirkSwitch(c *controls, rules motion.Rules, quirk motion.Quirk, choose func(motion.Rules)) *vecty.HTML {
	switched := rules.With(quirk)
	if rules.Has(quirk) {
		switched = rules.Without(quirk)
	}
	return elem.Label(
		elem.Input(
			named("quirk-"+quirk.String()),
			attribute("type", "checkbox"),
			vecty.Markup(prop.Checked(rules.Has(quirk))),
			c.change(func(string) { choose(switched) }),
		),
		elem.Span(
			elem.Code(vecty.Text(quirk.String())),
			elem.Small(class("muted"), vecty.Text(quirk.Info().Explanation+report.Reach(quirk))),
		),
	)
}

func compareMenu(c *controls, m model.CompareMenu, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	const field = "second-link"
	fault := form.Entry(field).Fault
	onInput := func(link string) {
		form.Forget(field)
		work.Layout.SetDraft(layout.CompareMenu, link)
	}
	withLink := func(ownInput bool) func() {
		compare := func() { work.Comparison.CompareWithLink(work.Layout.Draft(layout.CompareMenu), ownInput) }
		return func() { form.Submit(field, compare) }
	}
	return stack(
		labelled("A second link", c.textArea(field, m.Link, onInput,
			attribute("rows", "2"),
			attribute("placeholder", "Paste a link or a scenario"),
			invalidIf(field, fault),
		)),
		faultLine(field, fault),
		row(
			c.button("link-shared", "Its rules on my input", withLink(false)),
			c.button("link-own", "Its own run", withLink(true)),
			spacer(),
			c.button("compare-off", "Off", work.Comparison.Stop),
		),
		subheading("Or a second rule set"),
		rulePicker(c, m.Rules, work.Comparison.CompareWith),
	)
}
