package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/model"
)

func insideTab(m *model.Inside) *vecty.HTML {
	if m == nil {
		return nil
	}
	return elem.Div(class("facts"),
		fact("key lists", "key list", codeLines(m.KeyLists)),
		fact("sequence", "motion table", clipList(m), footnote("frames@rate; the last one loops")),
		fact("modifiers", "add modifier", codeLines(m.Modifiers)),
		fact("queues", "pending_animations",
			elem.Code(class("lines", "muted"), vecty.Text("pending_motions     │ pending_animations")),
			codeLines(m.Queues),
			footnote("clips ended toward the head's count: "+strconv.Itoa(m.ClipsEnded)),
		),
		fact("position", "ground_velocity", row(
			value(m.Position[0]),
			value(m.Position[1]),
			value(m.Position[2]),
			muted("heading"),
			value(m.Heading),
		)),
	)
}

func fact(name, termName string, body ...vecty.MarkupOrChild) *vecty.HTML {
	return elem.Div(elem.Span(class("muted"), term(termName), vecty.Text(name)), elem.Div(body...))
}

func codeLines(lines string) *vecty.HTML { return elem.Code(class("lines"), vecty.Text(lines)) }

func footnote(words string) *vecty.HTML { return elem.Small(class("muted"), vecty.Text(words)) }

func clipList(m *model.Inside) *vecty.HTML {
	var clips content
	for i, clip := range m.Clips {
		clips = append(clips, row(
			elem.Code(vecty.Text(clip.Text)),
			badge(clip.Basis, clip.Basis),
			shownIf(i == 0, meter(m.ClipPercent)),
		))
	}
	return elem.Div(clips...)
}
