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
		shownIf(m.Changed != "", elem.Span(class("changed", "cut"), hint(m.Changed), vecty.Text(m.Changed))),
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

// exerciseTool is the character's menu, which is always at hand in an exercise. Some ask for a setting.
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
	opens := func(menu layout.Menu, label string) *vecty.HTML {
		isOpen := m.OpenMenu.Subject() == menu
		onClick := func() {
			if shown.Menu().Subject() == menu {
				shown.CloseMenu()
			} else {
				shown.ShowMenu(menu)
			}
		}
		return c.button("menu-"+string(menu), label, onClick, class("opens"), expanded(isOpen))
	}
	// In a lesson, and on a narrow screen, the folded tools show only when they are asked for.
	return elem.Navigation(ariaLabel("Tools"), classIf(m.ToolsShown, "unfolded"), classIf(m.InLesson, "folding"),
		opens(layout.LessonsMenu, "Lessons"),
		exerciseTool(c, m, work),
		c.iconButton("unfold", "⋯", "More tools", shown.ToggleTools, expanded(m.ToolsShown)),
		elem.Div(class("folded"),
			shownIf(!m.InExercise, opens(layout.CharacterMenu, "Character")),
			opens(layout.WorldMenu, "World"),
			opens(layout.RulesMenu, "Rules"),
			opens(layout.OpenMenu, "Open"),
			c.button("menu-share", "Share", work.Sharing.ToggleMenu, class("primary"), expanded(m.OpenMenu == layout.ShareMenu)),
			c.iconButton("menu-help", "?", "Keys and help", func() { shown.ToggleMenu(layout.HelpMenu) }),
		),
	)
}

func expanded(isOpen bool) markup {
	return attribute("aria-expanded", strconv.FormatBool(isOpen))
}
