package panel

import (
	"strings"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// actionBar has a button for each thing that the character can do without a key.
type actionBar struct {
	vecty.Core
	Model model.Actions        `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (a *actionBar) Copy() vecty.Component { return &actionBar{Model: a.Model} }

func (a *actionBar) SkipRender(prev vecty.Component) bool {
	return a.Model == prev.(*actionBar).Model
}

func (a *actionBar) Render() vecty.ComponentOrHTML {
	c := &controls{}
	avatar := a.Work.Avatar

	crouchLabel, crouchCommand := "Crouch", motion.Crouch
	if a.Model.Crouching {
		crouchLabel, crouchCommand = "Stand", motion.Ready
	}
	castLabel, onCast := "Cast", avatar.Cast
	if a.Model.Dead {
		castLabel, onCast = "Revive", func() { avatar.Order(motion.Ready) }
	}

	return c.listenOn(elem.Div(class("actions"), attribute("role", "group"), ariaLabel("Actions"),
		a.targetBar(c),
		c.button("stance", "Stance", avatar.ToggleStance),
		c.button("crouch", crouchLabel, func() { avatar.Do(crouchCommand) }),
		c.button("wave", "Wave", func() { avatar.Do(motion.Wave) }),
		c.button("cast", castLabel, onCast),
		a.menuButton(c, layout.MotionsMenu, "Motions"),
		a.menuButton(c, layout.MoreMenu, "More"),
	))
}

// targetBar is there only once the run has a target.
func (a *actionBar) targetBar(c *controls) *vecty.HTML {
	if a.Model.Target == "" {
		return nil
	}
	targets := a.Work.Targets
	names := strings.Fields(a.Model.Targets)
	onChoose := func(index int) { targets.Choose(names[index]) }
	return elem.Div(class("targets"),
		c.choice("target", a.Model.Target, names, onChoose, ariaLabel("The target")),
		c.button("use", "Use", a.Work.Avatar.Use),
		c.button("attack", "Attack", a.Work.Avatar.Attack),
		a.menuButton(c, layout.SpellMenu, "Spell"),
		c.iconButton("remove-target", "×", "Remove this target", targets.RemoveChosen),
	)
}

func (a *actionBar) menuButton(c *controls, menu layout.Menu, label string) *vecty.HTML {
	return c.menuButton(menu, a.Model.OpenMenu == menu, a.Work.Layout, elem.Span(vecty.Text(label)))
}
