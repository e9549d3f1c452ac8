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
func header(m model.Header, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	var tools *vecty.HTML
	switch {
	case m.Embedded:
		tools = embedTools(c, m, work)
	case m.Presenting:
		tools = presentTools(c, m, work)
	default:
		tools = headerTools(c, m, work)
	}
	return c.listenOn(elem.Header(
		elem.Heading1(vecty.Text("motionlab")),
		elem.Paragraph(class("title"), vecty.Text(cmp.Or(m.Title, "How Asheron's Call moves a character"))),
		tools,
	))
}

func embedTools(c *controls, m model.Header, work *workspace.Workspace) *vecty.HTML {
	var play *vecty.HTML
	if m.Locked {
		play = c.button("unlock", "Try it yourself", work.Layout.Unlock, hint("Let the keys move the character"))
	} else {
		play = c.button("reset", "Reset", work.Reset, hint("Go back to the run as it was"))
	}
	return row(class("embed-tools"),
		exerciseTool(c, m, work),
		play,
		c.button("full-page", "Full page ↗", work.Sharing.OpenFullPage, class("link")),
	)
}

// exerciseTool is the character's menu, for the layouts that have no others. Some exercises ask for a setting.
func exerciseTool(c *controls, m model.Header, work *workspace.Workspace) *vecty.HTML {
	isOpen := m.OpenMenu == layout.CharacterMenu
	return shownIf(m.InExercise, c.menuButton(layout.CharacterMenu, isOpen, work.Layout, vecty.Text("Character")))
}

func presentTools(c *controls, m model.Header, work *workspace.Workspace) *vecty.HTML {
	return row(class("embed-tools"),
		elem.Span(class("muted", "clicker-keys"), vecty.Text("PageUp and PageDown, or the arrows, change the step")),
		exerciseTool(c, m, work),
		c.button("present-link", "Copy link", work.Sharing.CopyPresentLink, class("link")),
		c.button("stop-presenting", "Leave (Esc)", work.Lesson.StopPresenting),
	)
}

func headerTools(c *controls, m model.Header, work *workspace.Workspace) *vecty.HTML {
	shown := work.Layout
	opens := func(menu layout.Menu, prefix, label string) *vecty.HTML {
		return c.menuButton(menu, m.OpenMenu == menu, shown,
			shownIf(prefix != "", muted(prefix)),
			elem.Span(class("cut"), vecty.Text(label)),
		)
	}
	// On a narrow screen, the folded tools show only when they are asked for.
	return elem.Navigation(ariaLabel("Tools"), classIf(m.ToolsShown, "unfolded"),
		opens(layout.LessonsMenu, "", "Lessons"),
		c.iconButton("unfold", "⋯", "More tools", shown.ToggleTools,
			attribute("aria-expanded", strconv.FormatBool(m.ToolsShown))),
		elem.Div(class("folded"),
			opens(layout.CharacterMenu, "", m.Character),
			opens(layout.TableMenu, "Table ", m.Table),
			opens(layout.RulesMenu, "Rules ", m.Rules),
			opens(layout.CompareMenu, "Compare ", m.Comparison),
			c.button("new", "New", work.Opener.NewRun, hint("Start an empty run with this character, world and rules")),
			opens(layout.OpenMenu, "", "Open"),
			opens(layout.ShareMenu, "", "Share"),
			c.button("copy-link", "Copy link", closingMenu(work, work.Sharing.CopyLink), class("primary")),
			c.iconButton("menu-help", "?", "Keys and help", func() { shown.ToggleMenu(layout.HelpMenu) }),
		),
	)
}
