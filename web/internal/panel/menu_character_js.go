package panel

import (
	"slices"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
	"github.com/hexops/vecty/prop"

	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

func characterMenu(c *controls, settings []model.SettingRow, work *workspace.Workspace) *vecty.HTML {
	var changeable, fixed content
	for _, setting := range settings {
		rows := content{settingRow(c, setting, work), shownIf(setting.Remark != "", footnote(setting.Remark))}
		if setting.Setting.Fixed() {
			fixed = append(fixed, rows...)
		} else {
			changeable = append(changeable, rows...)
		}
	}
	divider := mutedParagraph("Those above apply from the playhead on. Those below replay the whole run.")
	return elem.Div(slices.Concat(changeable, content{divider}, fixed, content{class("form")})...)
}

func settingRow(c *controls, m model.SettingRow, work *workspace.Workspace) *vecty.HTML {
	name := "set-" + m.Setting.String()
	set := func(value string) { work.ChangeSetting(m.Setting, value) }
	if len(m.Options) > 0 {
		onChoose := func(index int) { set(m.Options[index]) }
		return row(labelled(m.Label, c.choice(name, m.Value, m.Options, onChoose)))
	}

	typed := labelled(m.Label, textField(name, m.Value, c.change(set), attribute("inputmode", "decimal")))
	if m.SliderStep == 0 {
		return row(typed)
	}
	slider := elem.Input(
		named(name+"-slider"),
		vecty.Markup(prop.Value(m.SliderPosition)),
		attribute("type", "range"),
		attribute("aria-valuetext", m.Value),
		ariaLabel(m.Label+" slider"),
		c.change(func(position string) { set(m.ValueAt(position)) }),
	)
	return row(typed, slider)
}
