package panel

import (
	"slices"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
	"github.com/hexops/vecty/prop"

	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func characterMenu(c *controls, settings []model.SettingRow, form *layout.Form, work *workspace.Workspace) *vecty.HTML {
	var changeable, fixed content
	for _, setting := range settings {
		field := settingField(c, setting, form, work)
		if setting.Setting.Fixed() {
			fixed = append(fixed, field)
		} else {
			changeable = append(changeable, field)
		}
	}
	divider := mutedParagraph("Those above apply from the playhead on. Those below replay the whole run.")
	return elem.Div(slices.Concat(changeable, content{divider}, fixed, content{class("form")})...)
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
