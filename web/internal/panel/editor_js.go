package panel

import (
	"math"
	"strconv"
	"syscall/js"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/editor"
	"github.com/acmotion/motionlab/web/internal/model"
)

// The script's editor is a box that scrolls over a sheet as tall as the whole text. On the sheet are the lines in
// view, in colour, and over them a text area whose own text is invisible. Vecty draws the lines. The text area's
// text, place and selection must change together, even within a key's handler, so ShowScript sets those.

const (
	// ScriptBox selects the element that scrolls.
	ScriptBox = "#script-box"
	// LineAttribute holds the number of a line that has a time. Package web listens for a click on it.
	LineAttribute = "data-line"

	scriptField      = "#script-text"
	scriptLineHeight = 18              // pixels, as static/editor.css has it
	revisionProperty = "shownRevision" // of the box: the view's revision that it shows
)

func scriptEditor(m *model.Script) *vecty.HTML {
	lines := make(vecty.List, len(m.Lines))
	for i, line := range m.Lines {
		lines[i] = display(scriptLine, line)
	}
	return elem.Div(class("editor"), attribute("id", "script-box"),
		elem.Div(class("sheet"),
			elem.Div(attribute("aria-hidden", "true"), lines),
			elem.TextArea(
				named("script"),
				attribute("id", "script-text"),
				partOfRun(),
				ariaLabel("The scenario as text"),
				attribute("aria-description", "Control+Enter moves the playhead to the line's time."),
				attribute("aria-invalid", strconv.FormatBool(m.Fault != "")),
				attribute("wrap", "off"),
				attribute("spellcheck", "false"),
				attribute("autocapitalize", "off"),
				attribute("autocorrect", "off"),
			),
		),
	)
}

func scriptLine(m model.ScriptLine) *vecty.HTML {
	number := strconv.Itoa(m.Number)
	piece := func(kind, text string) *vecty.HTML {
		return shownIf(text != "", elem.Span(class(kind), vecty.Text(text)))
	}
	// The stylesheet draws the number and the result, so that a line's text in the document is only its own.
	return elem.Div(
		vecty.Markup(
			vecty.Style("--number", number),
			vecty.ClassMap{
				"script-line": true, "of-step": m.IsOfStep, "at-playhead": m.AtPlayhead, "pinned": m.IsPinned,
				"unplayed": m.IsUnplayed, "passes": m.Passes, "fails": m.Failure != "", "faulty": m.Underlined != "",
			},
			vecty.MarkupIf(m.Failure != "", vecty.Attribute("data-failure", m.Failure)),
		),
		elem.Span(class("number"), vecty.Markup(vecty.MarkupIf(m.HasTime, vecty.Attribute(LineAttribute, number)))),
		shownIf(m.Underlined != "", elem.Span(class("underline"),
			attribute("data-before", m.BeforeUnderline), attribute("data-underlined", m.Underlined))),
		piece("time", m.Time),
		piece("verb", m.Verb),
		piece("operands", m.Operands),
		piece("comment", m.Comment),
	)
}

// ShowScript gives the browser the view's window, selection and scroll position, unless it has them.
func ShowScript(view *editor.View) {
	box := find(ScriptBox)
	if box.IsNull() || isShown(box, view) {
		return
	}
	if box.Get(revisionProperty).IsUndefined() {
		resizeObserver.Call("disconnect")
		resizeObserver.Call("observe", box)
	}
	box.Set(revisionProperty, view.Revision())

	window := view.Window()
	style := box.Get("style")
	style.Call("setProperty", "--lines", view.LineCount())
	style.Call("setProperty", "--digits", len(strconv.Itoa(view.LineCount())))
	style.Call("setProperty", "--first", window.First)
	style.Call("setProperty", "--last", window.Last)
	style.Call("setProperty", "--columns", window.Columns)

	// Setting the text or the selection, even to what it is, would end an input method's composition.
	field := find(scriptField)
	if field.Get("value").String() != window.Text {
		field.Set("value", window.Text)
	}
	if anchor, caret := SelectionOf(field); anchor != window.Anchor || caret != window.Caret {
		direction := "forward"
		if window.Caret < window.Anchor {
			direction = "backward"
		}
		field.Call("setSelectionRange", min(window.Anchor, window.Caret), max(window.Anchor, window.Caret), direction)
	}
	if top, _ := view.InView(); top != topLineOf(box) {
		box.Set("scrollTop", (top-1)*scriptLineHeight)
	}
}

// resizeObserver reports a change of the box's size as a scroll, since both change the lines in view.
var resizeObserver = js.Global().Get("ResizeObserver").New(js.FuncOf(func(_ js.Value, args []js.Value) any {
	args[0].Index(0).Get("target").Call("dispatchEvent", js.Global().Get("Event").New("scroll"))
	return nil
}))

// ReadScript gives the view the browser's selection and scroll position, unless the view is the newer.
func ReadScript(view *editor.View) {
	box := find(ScriptBox)
	if box.IsNull() || !isShown(box, view) {
		return
	}
	view.Selected(SelectionOf(find(scriptField)))
	view.Scrolled(topLineOf(box), box.Get("clientHeight").Int()/scriptLineHeight)
}

func isShown(box js.Value, view *editor.View) bool {
	return box.Get(revisionProperty).Equal(js.ValueOf(view.Revision()))
}

func topLineOf(box js.Value) int {
	return int(math.Round(box.Get("scrollTop").Float()/scriptLineHeight)) + 1
}

// SelectionOf returns the fixed and the moving end of a text field's selection.
func SelectionOf(field js.Value) (anchor, caret int) {
	start, end := field.Get("selectionStart").Int(), field.Get("selectionEnd").Int()
	if field.Get("selectionDirection").String() == "backward" {
		return end, start
	}
	return start, end
}

// focusScript has the next keys type over the selection. They would otherwise steer the character.
func focusScript() {
	if box := find(ScriptBox); !box.IsNull() {
		find(scriptField).Call("focus", map[string]any{"preventScroll": true})
		scrollIntoView(box)
	}
}
