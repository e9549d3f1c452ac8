package panel

import (
	"strings"
	"syscall/js"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
)

// A step names its lines by their words, so they are looked for in the document, whichever panel drew them.
const (
	markedAttribute  = "data-marked"
	missingAttribute = "data-line-missing" // on the page, while some words match no line

	markableLines = `.pointed :is(.tree > div, .states > div, .velocities > div, .node, .facts > div, .fields div,
		.entry, .heading, .row, .order-nodes, tr, p, .script-line.of-step), main:has(.scene.pointed) .refusal`
)

// marker marks the lines that a lesson's step is about, and brings them into view.
type marker struct {
	last model.Marks
}

// update is called in each render of the page. Vecty may then reuse a marked element for another line.
func (m *marker) update(marks model.Marks) {
	last := m.last
	m.last = marks
	if marks == last && marks.Lines == "" {
		return
	}
	afterRender(func() {
		// The tab scrolls to its top for a new subject, after this render too. This must come later.
		afterRender(func() {
			marked := markLines(marks.Lines)
			if marks != last && marks.Visit.IsAtMoment {
				bringIntoView(marked)
			}
			if marks != last && !find("#lesson.exercise").IsNull() {
				scrollIntoView(find(".cards")) // on a small screen, the last step may have scrolled it away
			}
		})
	})
}

func markLines(wanted string) (marked []js.Value) {
	for _, old := range findAll("[" + markedAttribute + "]") {
		old.Call("removeAttribute", markedAttribute)
	}
	isMissing := false
	for words := range strings.Lines(wanted) {
		line, found := findLine(words)
		if found {
			line.Call("setAttribute", markedAttribute, "")
			marked = append(marked, line)
		}
		isMissing = isMissing || !found
	}
	// If the reader has turned to another tab, no panel is pointed at, and nothing is wrong.
	find("#page").Call("toggleAttribute", missingAttribute, isMissing && !find(".pointed").IsNull())
	return marked
}

// findLine is the first line that has some words. Spaces do not count, as there are none between a row's cells.
func findLine(words string) (line js.Value, found bool) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	words = squeeze(words)
	for _, line := range findAll(markableLines) {
		if strings.Contains(squeeze(line.Get("textContent").String()), words) {
			return line, true
		}
	}
	return js.Null(), false
}

func bringIntoView(marked []js.Value) {
	if pointed := find(".pointed"); !pointed.IsNull() {
		scrollIntoView(pointed)
	}
	for _, line := range marked {
		scrollIntoView(line)
	}
	if len(marked) > 1 {
		scrollIntoView(marked[0]) // if they do not all fit, the first matters most
	}
	scrollIntoView(find(".cards")) // and the step's words matter more still
}

// missingLineRemark is shown by the stylesheet, while the page has missingAttribute.
func missingLineRemark() *vecty.HTML {
	return elem.Paragraph(class("line-missing"), vecty.Text("No line of the panel has the words that this step marks."))
}
