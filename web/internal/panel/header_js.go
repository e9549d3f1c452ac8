package panel

import (
	"cmp"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// header is the bar along the top.
type header struct {
	vecty.Core
	Model model.Header         `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (h *header) Copy() vecty.Component { return &header{Model: h.Model} }

func (h *header) SkipRender(prev vecty.Component) bool {
	return h.Model == prev.(*header).Model
}

func (h *header) Render() vecty.ComponentOrHTML {
	c := &controls{}
	var tools *vecty.HTML
	switch {
	case h.Model.Embedded:
		tools = h.embedTools(c)
	case h.Model.Presenting:
		tools = h.presentTools(c)
	default:
		tools = h.tools(c)
	}
	return c.listenOn(elem.Header(
		elem.Heading1(vecty.Text("motionlab")),
		elem.Paragraph(class("title"), vecty.Text(cmp.Or(h.Model.Title, "How Asheron's Call moves a character"))),
		tools,
	))
}

func (h *header) embedTools(c *controls) *vecty.HTML {
	var play *vecty.HTML
	if h.Model.Locked {
		play = c.button("unlock", "Try it yourself", h.Work.Layout.Unlock, hint("Let the keys move the character"))
	} else {
		play = c.button("reset", "Reset", h.Work.Reset, hint("Go back to the run as it was"))
	}
	return row(class("embed-tools"),
		h.exerciseTool(c),
		play,
		c.button("full-page", "Full page ↗", h.Work.Sharing.OpenFullPage, class("link")),
	)
}

// exerciseTool is the character's menu, for the layouts that have no others. Some exercises ask for a setting.
func (h *header) exerciseTool(c *controls) *vecty.HTML {
	isOpen := h.Model.OpenMenu == layout.CharacterMenu
	return shownIf(h.Model.InExercise, c.menuButton(layout.CharacterMenu, isOpen, h.Work.Layout, vecty.Text("Character")))
}

func (h *header) presentTools(c *controls) *vecty.HTML {
	return row(class("embed-tools"),
		elem.Span(class("muted", "clicker-keys"), vecty.Text("PageUp and PageDown, or the arrows, change the step")),
		h.exerciseTool(c),
		c.button("present-link", "Copy link", h.Work.Sharing.CopyPresentLink, class("link")),
		c.button("stop-presenting", "Leave (Esc)", h.Work.Lesson.StopPresenting),
	)
}

func (h *header) tools(c *controls) *vecty.HTML {
	shown := h.Work.Layout
	opens := func(menu layout.Menu, prefix, label string) *vecty.HTML {
		return c.menuButton(menu, h.Model.OpenMenu == menu, shown,
			shownIf(prefix != "", muted(prefix)),
			elem.Span(class("cut"), vecty.Text(label)),
		)
	}
	// On a narrow screen, the folded tools show only when they are asked for.
	return elem.Navigation(ariaLabel("Tools"), classIf(h.Model.ToolsShown, "unfolded"),
		opens(layout.LessonsMenu, "", "Lessons"),
		c.iconButton("unfold", "⋯", "More tools", shown.ToggleTools,
			attribute("aria-expanded", strconv.FormatBool(h.Model.ToolsShown))),
		elem.Div(class("folded"),
			opens(layout.CharacterMenu, "", h.Model.Character),
			opens(layout.TableMenu, "Table ", h.Model.Table),
			opens(layout.RulesMenu, "Rules ", h.Model.Rules),
			opens(layout.CompareMenu, "Compare ", h.Model.Comparison),
			c.button("new", "New", h.Work.Opener.NewRun, hint("Start an empty run with this character, world and rules")),
			opens(layout.OpenMenu, "", "Open"),
			opens(layout.ShareMenu, "", "Share"),
			c.button("copy-link", "Copy link", closingMenu(h.Work, h.Work.Sharing.CopyLink), class("primary")),
			c.iconButton("menu-help", "?", "Keys and help", func() { shown.ToggleMenu(layout.HelpMenu) }),
		),
	)
}
