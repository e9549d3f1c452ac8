package panel

import (
	"fmt"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// transport is the buttons that play and edit the run.
type transport struct {
	vecty.Core
	Model model.Transport      `vecty:"prop"`
	Work  *workspace.Workspace `vecty:"prop"`
}

func (t *transport) Copy() vecty.Component { return &transport{Model: t.Model} }

func (t *transport) SkipRender(prev vecty.Component) bool {
	return t.Model == prev.(*transport).Model
}

func (t *transport) Render() vecty.ComponentOrHTML {
	c := &controls{}
	if !t.Model.CanEdit {
		return c.listenOn(elem.Div(class("controls"), t.playback(c)))
	}
	m := &t.Model
	var tools *vecty.HTML
	if m.HasSelection {
		tools = pressEditor(c, m.Selected, t.Work)
	} else if !m.IsEmpty {
		tools = t.editing(c)
	}
	d := t.Work.Deck
	hasHistory := !m.IsEmpty || m.CanUndo || m.CanRedo
	undo := c.iconButton("undo", "↶", "Undo (Ctrl+Z)", d.Undo, flag("disabled", !m.CanUndo))
	redo := c.iconButton("redo", "↷", "Redo (Ctrl+Shift+Z)", d.Redo, flag("disabled", !m.CanRedo))
	return c.listenOn(elem.Div(class("controls"),
		t.playback(c),
		row(class("editing"), tools, shownIf(hasHistory, undo), shownIf(hasHistory, redo)),
	))
}

func (t *transport) playback(c *controls) *vecty.HTML {
	d := t.Work.Deck
	timeline := t.Work.Timeline
	// The signs on these buttons are shapes, which the stylesheet draws by the button's name.
	glyph := func(name, meaning string, onClick func()) *vecty.HTML {
		return c.iconButton(name, "", meaning, onClick, class("glyph", name))
	}
	playName, playMeaning := "pause", t.withKey("Pause", "KeyK")
	if t.Model.Paused {
		playName, playMeaning = "play", t.withKey("Play", "KeyK")
	}
	return row(class("playback"),
		glyph("event-back", t.withKey("Previous event", "BracketLeft"), func() { timeline.StepEvent(deck.Backward) }),
		glyph("tick-back", t.withKey("A tick back", "Comma"), func() { d.StepTick(deck.Backward) }),
		glyph(playName, playMeaning, d.TogglePlay),
		glyph("tick-on", t.withKey("A tick on", "Period"), func() { d.StepTick(deck.Forward) }),
		glyph("event-on", t.withKey("Next event", "BracketRight"), func() { timeline.StepEvent(deck.Forward) }),
		t.speedChoice(c),
	)
}

// withKey adds to a button's meaning the key that does the same.
func (t *transport) withKey(meaning string, code steering.Code) string {
	return meaning + " ( " + t.Model.Keymap.KeyLabel(code) + " )"
}

func (t *transport) speedChoice(c *controls) *vecty.HTML {
	var options []string
	for _, speed := range deck.Speeds {
		options = append(options, speedLabel(speed))
	}
	onChoose := func(index int) { t.Work.Deck.SetSpeed(deck.Speeds[index]) }
	return c.choice("speed", speedLabel(t.Model.Speed), options, onChoose, ariaLabel("Speed"))
}

func speedLabel(speed float64) string { return fmt.Sprint(speed, "×") }

func (t *transport) editing(c *controls) *vecty.HTML {
	const zoomStep = 1.6
	d := t.Work.Deck
	timeline := t.Work.Timeline
	var chooser *vecty.HTML
	if t.Model.ChoosingPress {
		chooser = pressChooser(c, t.Model.Held, timeline)
	}
	return row(class("tools"),
		c.button("mark-in", "In", d.MarkIn, hint(t.withKey("Start the range here", "KeyI")+", or Shift-drag the timeline")),
		c.button("mark-out", "Out", d.MarkOut, hint(t.withKey("End the range here", "KeyO"))),
		c.button("loop", "Loop", d.ToggleLoop, pressed(t.Model.Looping), hint(t.withKey("Loop the range", "KeyL"))),
		c.button("trim", "Trim", t.Work.Trim, hint(t.withKey("Trim to the range", "KeyT"))),
		c.button("add-press", "+ Press", func() { t.Work.Layout.ToggleMenu(layout.PressMenu) },
			hint("Add a press here, or double-click a lane"),
			attribute("aria-expanded", strconv.FormatBool(t.Model.ChoosingPress)),
		),
		chooser,
		c.iconButton("narrow", "+", "Zoom the timeline in", func() { timeline.Zoom(zoomStep) }),
		c.iconButton("widen", "−", "Zoom the timeline out", func() { timeline.Zoom(1 / zoomStep) }),
		c.button("fit", "Fit", timeline.Fit, hint("Show the whole run")),
	)
}
