package panel

import (
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"
	"github.com/hexops/vecty/prop"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/jobs"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

var offerButtons = map[notice.Offer]struct{ name, label string }{
	notice.OfferUndo:             {"notice-undo", "Undo"},
	notice.OfferScript:           {"notice-script", "Show the script"},
	notice.OfferDiscardDraft:     {"notice-discard", "Discard the edit"},
	notice.OfferLinkWithoutMarks: {"notice-unmarked", "Copy it without marks"},
	notice.OfferFile:             {"notice-file", "Save it as a file"},
}

// messages is the jobs, the warnings, the notice and the latest refusals, at the foot of the column.
type messages struct {
	vecty.Core
	Model model.Messages       `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`

	copyAttempt int // as of the last render
}

func (m *messages) Copy() vecty.Component { return &messages{Model: m.Model} }

func (m *messages) SkipRender(prev vecty.Component) bool {
	return m.Model == prev.(*messages).Model
}

func (m *messages) Render() vecty.ComponentOrHTML {
	if attempt := m.Model.Notice.Attempt; attempt != m.copyAttempt {
		m.copyAttempt = attempt
		selectSoon("#to-copy")
	}
	c := &controls{}
	list := content{class("notices")}
	for _, job := range m.Model.Jobs {
		list = append(list, m.job(c, job))
	}
	list = append(list, m.unsaved(c), m.feedOffer(c), m.notice(c), m.takeOver())
	return c.listenOn(elem.Div(class("messages"), attribute("aria-live", "polite"), elem.Div(list...), m.refusals(c)))
}

func (m *messages) job(c *controls, job jobs.Job) *vecty.HTML {
	if job.Name == "" {
		return nil
	}
	return elem.Div(class("notice", "job"),
		paragraph(job.Name+"…"),
		meter(job.Percent),
		c.button("cancel-job", "Cancel", func() { m.Work.Jobs.Cancel(job.Kind) }),
	)
}

func (m *messages) unsaved(c *controls) *vecty.HTML {
	if m.Model.Unsaved == "" {
		return nil
	}
	return elem.Div(class("notice", "bad"), attribute("id", "unsaved"),
		paragraph(m.Model.Unsaved),
		c.button("save-unsaved", "Save as a file", m.Work.Sharing.DownloadText, hint("Download the open run")),
	)
}

func (m *messages) feedOffer(c *controls) *vecty.HTML {
	if m.Model.FeedOffer == "" {
		return nil
	}
	return elem.Div(class("notice"), attribute("id", "feed-offer"),
		paragraph(m.Model.FeedOffer),
		c.button("watch-feed", "Watch it", m.Work.Feed.Watch),
		c.iconButton("decline-feed", "×", "Ignore the feed", m.Work.Feed.Decline),
	)
}

func (m *messages) notice(c *controls) *vecty.HTML {
	shown := m.Model.Notice
	if shown.Text == "" {
		return nil
	}
	var offers content
	for _, offer := range shown.Offers {
		if button, ok := offerButtons[offer]; ok {
			offers = append(offers, c.button(button.name, button.label, func() { m.Work.Accept(offer) }))
		}
	}
	return elem.Div(class("notice"), classIf(shown.Bad, "bad"), attribute("id", "notice"),
		paragraph(shown.Text),
		c.iconButton("dismiss", "×", "Dismiss", m.Work.Notices.Dismiss),
		shownIf(len(offers) > 0, row(append(offers, class("offers"))...)),
		shownIf(shown.ToCopy != "", elem.TextArea(
			attribute("id", "to-copy"),
			flag("readonly", true),
			ariaLabel("Text to copy"),
			vecty.Markup(prop.Value(shown.ToCopy)),
		)),
	)
}

func (m *messages) takeOver() *vecty.HTML {
	words := m.Model.TakeOver
	return shownIf(words != "", elem.Paragraph(class("refusal", "gap"), attribute("id", "take-over"), vecty.Text(words)))
}

func (m *messages) refusals(c *controls) *vecty.HTML {
	list := content{class("refusals"), attribute("id", "refusals")}
	for i, refusal := range m.Model.Refusals {
		if refusal.Code == motion.OK {
			continue
		}
		sign := "✕ "
		if refusal.NotModelled {
			sign = "? "
		}
		list = append(list, c.button("refusal-"+strconv.Itoa(i), "", func() { m.Work.Inspector.PickRefusal(refusal.Tick) },
			class("refusal"), classIf(refusal.NotModelled, "gap"),
			elem.Bold(vecty.Text(sign+refusal.Label())),
			vecty.Text(" "+refusal.Meaning()+" "),
			elem.Code(class("muted"), term(refusal.Call), vecty.Text(refusal.Call)),
			elem.Span(class("forward"), vecty.Text(" why?")),
		))
	}
	return elem.Div(list...)
}
