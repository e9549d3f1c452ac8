package panel

import (
	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
	"github.com/hexops/vecty/prop"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// messages is the job, the notice and the latest refusals, in the stage's corner.
type messages struct {
	vecty.Core
	Model model.Messages       `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (m *messages) Copy() vecty.Component { return &messages{Model: m.Model} }

func (m *messages) SkipRender(prev vecty.Component) bool {
	return m.Model == prev.(*messages).Model
}

func (m *messages) Render() vecty.ComponentOrHTML {
	c := &controls{}
	return c.listenOn(elem.Div(class("messages"), attribute("aria-live", "polite"),
		m.job(c),
		m.notice(c),
		m.refusals(),
	))
}

func (m *messages) job(c *controls) *vecty.HTML {
	if !m.Model.HasJob {
		return nil
	}
	return elem.Div(class("notice", "job"),
		paragraph(m.Model.Job.Name+"…"),
		meter(m.Model.Job.Percent),
		c.button("cancel-job", "Cancel", m.Work.Jobs.Cancel),
	)
}

func (m *messages) notice(c *controls) *vecty.HTML {
	notice := m.Model.Notice
	if notice.Text == "" {
		return nil
	}
	box := content{
		class("notice"), classIf(notice.Bad, "bad"), attribute("id", "notice"),
		paragraph(notice.Text),
		c.iconButton("dismiss", "×", "Dismiss", m.Work.Notices.Dismiss),
	}
	if notice.ToCopy != "" {
		box = append(box, &copyBox{Text: notice.ToCopy})
	}
	return elem.Div(box...)
}

func (m *messages) refusals() *vecty.HTML {
	list := content{class("refusals"), attribute("id", "refusals")}
	for _, refusal := range m.Model.Refusals {
		if refusal.Code == motion.OK {
			continue
		}
		list = append(list, elem.Paragraph(class("refusal"),
			elem.Bold(vecty.Text("✕ "+refusal.Code.String())),
			vecty.Text(" "+refusal.Code.Meaning()+" "),
			elem.Code(class("muted"), term(refusal.Call), vecty.Text(refusal.Call)),
		))
	}
	return elem.Div(list...)
}

// copyBox holds text that could not be put on the clipboard. It appears with the text selected.
type copyBox struct {
	vecty.Core
	Text string `vecty:"prop"`

	element *vecty.HTML
}

func (b *copyBox) Copy() vecty.Component { return &copyBox{Text: b.Text} }

func (b *copyBox) SkipRender(prev vecty.Component) bool { return b.Text == prev.(*copyBox).Text }

func (b *copyBox) Render() vecty.ComponentOrHTML {
	b.element = elem.TextArea(
		vecty.Markup(prop.ID("to-copy"), prop.Value(b.Text)),
		flag("readonly", true),
		ariaLabel("Text to copy"),
	)
	return b.element
}

func (b *copyBox) Mount() {
	b.element.Node().Call("focus")
	b.element.Node().Call("select")
}
