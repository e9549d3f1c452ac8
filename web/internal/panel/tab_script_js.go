package panel

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/inspector"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// The script's measures, in pixels, as static/panels.css sets them.
const (
	scriptLineHeight = 18
	scriptPadding    = 4
)

// ScriptScrollProperty must be kept at how far the script is scrolled, since Firefox scrolls no background of a text area.
const ScriptScrollProperty = "--scrolled"

func scriptTab(c *controls, m *model.Script, work *workspace.Workspace) *vecty.HTML {
	if m == nil {
		return nil
	}
	keepCaretAtChange(m.Text)
	return elem.Div(class("script"),
		c.textArea("script", m.Text, work.Editor.Type,
			attribute("id", "script-text"),
			partOfRun(),
			ariaLabel("The scenario as text"),
			attribute("wrap", "off"),
			attribute("aria-invalid", strconv.FormatBool(m.Fault != "")),
			vecty.Markup(vecty.Style("--bands", bands(m))),
		),
		scriptFault(c, m.Fault, work),
		lessonFaults(c, m.LessonFaults),
		unplayedRemark(c, m.UnplayedRemark, work),
		resultList(c, m.Results, work.Inspector),
		shownIf(m.Shrink != "", c.button("shrink", m.Shrink, work.Comparison.ShrinkToFailure, class("cut"))),
	)
}

// inUnits is a text in UTF-16, in which the browser counts the places of a selection.
func inUnits(text string) []uint16 { return utf16.Encode([]rune(text)) }

// selectPinnedValue has the next keys type over the value. They would otherwise steer the character.
func selectPinnedValue(m *model.Script) {
	if script := find("#script-text"); !script.IsNull() {
		script.Call("focus")
		script.Call("setSelectionRange", len(inUnits(m.Text[:m.Pin.Start])), len(inUnits(m.Text[:m.Pin.End])))
		scrollScriptTo(m.Pin.Line)
	}
}

// keepCaretAtChange is for a text that undo or redo replaces under the caret, which the browser would put at the end.
func keepCaretAtChange(text string) {
	script := find("#script-text:focus")
	if script.IsNull() {
		return
	}
	shown := script.Get("value").String()
	if shown == text {
		return
	}
	before, after := inUnits(shown), inUnits(text)
	start := 0
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	oldEnd, end := len(before), len(after)
	for min(oldEnd, end) > start && before[oldEnd-1] == after[end-1] {
		oldEnd--
		end--
	}
	afterRender(func() { script.Call("setSelectionRange", end, end) })
}

// bands is the background that marks some of the script's lines.
func bands(m *model.Script) string {
	var layers []string
	add := func(kind string, lines model.Lines) {
		if lines.First == 0 {
			return
		}
		top := scriptPadding + (lines.First-1)*scriptLineHeight
		height := lines.Count * scriptLineHeight
		const layer = "var(--%s-band) no-repeat 0 calc(%dpx - var(%s, 0px)) / 100%% %dpx"
		layers = append(layers, fmt.Sprintf(layer, kind, top, ScriptScrollProperty, height))
	}
	add("fault", model.Lines{First: m.FaultLine, Count: 1})
	for _, fault := range m.LessonFaults {
		add("fault", model.Lines{First: fault.Line, Count: 1})
	}
	add("pinned", model.Lines{First: m.Pin.Line, Count: 1})
	for _, lines := range m.Unplayed {
		add("unplayed", lines)
	}
	return strings.Join(append(layers, "none"), ", ")
}

func scriptFault(c *controls, fault string, work *workspace.Workspace) *vecty.HTML {
	if fault == "" {
		return nil
	}
	return elem.Paragraph(class("bad"), attribute("role", "alert"), attribute("id", "script-error"),
		vecty.Text(fault+" · The last good run stays. "),
		c.button("discard-script", "Discard the edit", work.Editor.Discard, class("link")),
	)
}

func lessonFaults(c *controls, faults []model.LessonFault) *vecty.HTML {
	list := content{class("results"), attribute("id", "lesson-faults")}
	for i, fault := range faults {
		onClick := func() { scrollScriptTo(fault.Line) }
		list = append(list, c.button("lesson-fault-"+strconv.Itoa(i), fault.Text, onClick, class("entry", "bad")))
	}
	return shownIf(len(faults) > 0, elem.Div(list...))
}

// scrollScriptTo brings a line near the top of the script, if that is showing.
func scrollScriptTo(line int) {
	const linesAbove = 2
	if script := find("#script-text"); !script.IsNull() {
		script.Set("scrollTop", max(line-1-linesAbove, 0)*scriptLineHeight)
	}
}

func unplayedRemark(c *controls, remark string, work *workspace.Workspace) *vecty.HTML {
	if remark == "" {
		return nil
	}
	return elem.Paragraph(class("sidestep"), attribute("id", "script-unplayed"),
		vecty.Text(remark+" "),
		c.button("remove-end", "Remove the end", work.RemoveEnd, class("link")),
	)
}

func resultList(c *controls, results []model.Result, inspector *inspector.Inspector) *vecty.HTML {
	list := content{class("results")}
	for i, result := range results {
		ink := "bad"
		if result.Passed {
			ink = "launch"
		}
		list = append(list, c.button("result-"+strconv.Itoa(i), "", func() { inspector.ChooseResult(result.Expect) },
			class("entry"),
			elem.Bold(class(ink), vecty.Text(result.Outcome)),
			vecty.Text(result.Text),
		))
	}
	return elem.Div(list...)
}
