package panel

import (
	"slices"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
	"github.com/hexops/vecty/prop"
)

// The attributes by which the page finds elements, wherever they are.
const (
	TermAttribute = "data-term" // a glossary entry, shown on hover, focus or tap
	TwinAttribute = "data-twin" // elements with the same value light up together
	KeyAttribute  = "data-key"  // an on-screen key, with its control's number

	ValueAttribute   = "data-value"   // a value that a click explains, with its path
	CurrentAttribute = "data-current" // of a drop-down list, or a field that waits for Enter: the value that is in force
	RunAttribute     = "data-run"     // a field whose every keystroke changes the run
	CancelAttribute  = "data-cancel"  // the button of a form that Esc presses
)

// content is an element's markup and children, when those are gathered in a loop.
type content = []vecty.MarkupOrChild

// markup is an attribute, a class or the like. As an interface it is converted once, and not at each use, which shrinks the download.
type markup = vecty.MarkupOrChild

// class copies its names, so that no caller needs code to allocate them.
func class(names ...string) markup {
	return vecty.Markup(vecty.Class(slices.Clone(names)...))
}

func classIf(condition bool, name string) markup {
	return vecty.Markup(vecty.MarkupIf(condition, vecty.Class(name)))
}

func attribute(name, value string) markup {
	return vecty.Markup(vecty.Attribute(name, value))
}

// flag sets an attribute, such as "disabled", that counts by being there.
func flag(name string, on bool) markup {
	return vecty.Markup(vecty.MarkupIf(on, vecty.Attribute(name, "")))
}

func partOfRun() markup { return flag(RunAttribute, true) }

func cancelsForm() markup { return flag(CancelAttribute, true) }

func pressed(on bool) markup { return attribute("aria-pressed", strconv.FormatBool(on)) }

func hint(tooltip string) markup { return attribute("title", tooltip) }

func ariaLabel(label string) markup { return attribute("aria-label", label) }

// term makes an element explain itself from the glossary.
func term(name string) markup { return attribute(TermAttribute, name) }

// region marks a part of the page that a lesson can point at.
func region(id, label string, pointed bool) markup {
	return vecty.Markup(prop.ID(id), vecty.Attribute("aria-label", label), vecty.ClassMap{"pointed": pointed})
}

func row(children ...vecty.MarkupOrChild) *vecty.HTML {
	return elem.Div(append(children, class("row"))...)
}

func stack(children ...vecty.MarkupOrChild) *vecty.HTML {
	return elem.Div(append(children, class("stack"))...)
}

// spacer pushes what follows it to the end of a row.
func spacer() *vecty.HTML { return elem.Span(class("grow")) }

func muted(words string) *vecty.HTML { return elem.Span(class("muted"), vecty.Text(words)) }

func code(words string) *vecty.HTML { return elem.Code(vecty.Text(words)) }

func paragraph(words string) *vecty.HTML { return elem.Paragraph(vecty.Text(words)) }

func mutedParagraph(words string) *vecty.HTML {
	return elem.Paragraph(class("muted"), vecty.Text(words))
}

func badParagraph(words string) *vecty.HTML { return elem.Paragraph(class("bad"), vecty.Text(words)) }

func subheading(words string) *vecty.HTML { return elem.Heading3(vecty.Text(words)) }

func labelled(label string, control *vecty.HTML) *vecty.HTML {
	return elem.Label(class("field"), elem.Span(vecty.Text(label)), control)
}

func meter(percent int) *vecty.HTML {
	return elem.Span(vecty.Markup(vecty.Class("meter"), vecty.Style("--share", strconv.Itoa(percent)+"%")))
}

type canvasModel struct {
	id, label   string
	isFocusable bool
}

// canvas is painted by package web, which finds it by its id.
func canvas(m canvasModel) *vecty.HTML {
	focusable := vecty.MarkupIf(m.isFocusable, vecty.Attribute("tabindex", "0"))
	return elem.Canvas(vecty.Markup(prop.ID(m.id), focusable), attribute("role", "img"), ariaLabel(m.label))
}

// heading is the top line of one of the four panels of the pipeline.
func heading(number, title, termName string, aside ...vecty.MarkupOrChild) *vecty.HTML {
	return elem.Div(class("heading"),
		elem.Heading2(term(termName), muted(number), vecty.Text(title)),
		elem.Span(append(aside, class("aside"))...),
	)
}

// shownIf leaves an element out unless a condition holds. The siblings after it keep their places.
func shownIf(condition bool, element *vecty.HTML) *vecty.HTML {
	if !condition {
		return nil
	}
	return element
}
