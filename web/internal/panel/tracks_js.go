package panel

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/steering"
	"github.com/acmotion/motionlab/web/internal/timeline"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// tracks is the timeline, with its buttons and its clock.
func tracks(m model.Tracks, work *workspace.Workspace) *vecty.HTML {
	return elem.Section(class("tracks"), classIf(m.Pointed, "pointed"), ariaLabel("Timeline"),
		elem.Div(class("transport"),
			view(transport, m.Transport, work),
			elem.Paragraph(class("clock"), display(lamp, m.Clock.State), vecty.Text(m.Clock.Time)),
		),
		display(canvas, canvasModel{id: "timeline", label: "The timeline. Drag to rewind; press a movement key to take over from there."}),
	)
}

func lamp(state model.ClockState) *vecty.HTML {
	return elem.Span(class("lamp", string(state)), hint(string(state)))
}

// transport is the buttons that play and edit the run.
func transport(m model.Transport, work *workspace.Workspace) *vecty.HTML {
	c := &controls{}
	return c.listenOn(elem.Div(class("controls"), playback(c, m, work), editing(c, m, work)))
}

func playback(c *controls, m model.Transport, work *workspace.Workspace) *vecty.HTML {
	d := work.Deck
	timeline := work.Timeline
	// The signs on these buttons are shapes, which the stylesheet draws by the button's name.
	glyph := func(name, meaning string, onClick func()) *vecty.HTML {
		return c.iconButton(name, "", meaning, onClick, class("glyph", name))
	}
	playName, playMeaning := "pause", withKey(m, "Pause", "KeyK")
	if m.Paused {
		playName, playMeaning = "play", withKey(m, "Play", "KeyK")
	}
	play := glyph(playName, playMeaning, d.TogglePlay)
	if m.Reach == model.PlayOnly {
		return row(class("playback"), play)
	}
	return row(class("playback"),
		glyph("event-back", withKey(m, "Previous event", "BracketLeft"), func() { timeline.StepEvent(deck.Backward) }),
		glyph("tick-back", withKey(m, "A tick back", "Comma"), func() { d.StepTick(deck.Backward) }),
		play,
		glyph("tick-on", withKey(m, "A tick on", "Period"), func() { d.StepTick(deck.Forward) }),
		glyph("event-on", withKey(m, "Next event", "BracketRight"), func() { timeline.StepEvent(deck.Forward) }),
		shownIf(m.Reach >= model.Viewing, speedChoice(c, m, work)),
	)
}

// editing is the end of the toolbar. A selected press has it to itself, with undo and redo.
func editing(c *controls, m model.Transport, work *workspace.Workspace) *vecty.HTML {
	if m.Reach < model.Editing || m.IsEmpty && !m.CanUndo && !m.CanRedo {
		return nil
	}
	var tools *vecty.HTML
	if m.HasSelection {
		tools = pressEditor(c, m.Selected, work)
	} else if !m.IsEmpty {
		tools = editingTools(c, m, work)
	}
	return row(class("editing"),
		tools,
		c.iconButton("undo", "↶", "Undo (Ctrl+Z)", work.Deck.Undo, flag("disabled", !m.CanUndo)),
		c.iconButton("redo", "↷", "Redo (Ctrl+Shift+Z)", work.Deck.Redo, flag("disabled", !m.CanRedo)),
	)
}

// withKey adds to a button's meaning the key that does the same.
func withKey(m model.Transport, meaning string, code steering.Code) string {
	return meaning + " ( " + m.Keymap.KeyLabel(code) + " )"
}

func speedChoice(c *controls, m model.Transport, work *workspace.Workspace) *vecty.HTML {
	var options []string
	for _, speed := range deck.Speeds {
		options = append(options, speedLabel(speed))
	}
	onChoose := func(index int) { work.Deck.SetSpeed(deck.Speeds[index]) }
	return c.choice("speed", speedLabel(m.Speed), options, onChoose, ariaLabel("Speed"))
}

func speedLabel(speed float64) string { return fmt.Sprint(speed, "×") }

// editingTools is Lanes and Edit. Once Edit is pressed, the tools take the place of Lanes.
func editingTools(c *controls, m model.Transport, work *workspace.Workspace) *vecty.HTML {
	d := work.Deck
	edit := c.button("edit", "Edit", work.Timeline.ToggleEditing, pressed(m.Editing), hint("Mark a range, trim, or add a press"))
	if !m.Editing {
		return row(class("tools"),
			row(
				c.menuButton(layout.LanesMenu, m.ChoosingLanes, work.Layout, vecty.Text("Lanes")),
				laneChooser(c, m, work.Timeline),
			),
			edit,
		)
	}
	return row(class("tools"),
		row(
			c.button("mark-in", "In", d.MarkIn, hint(withKey(m, "Start the range here", "KeyI")+", or Shift-drag the timeline")),
			c.button("mark-out", "Out", d.MarkOut, hint(withKey(m, "End the range here", "KeyO"))),
			c.button("loop", "Loop", d.ToggleLoop, pressed(m.Looping), hint(withKey(m, "Loop the range", "KeyL"))),
			c.button("trim", "Trim", work.Trim, hint(withKey(m, "Trim to the range", "KeyT"))),
			c.button("add-press", "+ Press", func() { work.Layout.ToggleMenu(layout.PressMenu) },
				hint("Add a press here, or double-click a lane"),
				attribute("aria-expanded", strconv.FormatBool(m.ChoosingPress)),
			),
			pressChooser(c, m, work.Timeline),
		),
		edit,
	)
}

var extraLanes = [...]struct {
	lane        viz.Extras
	name, label string
}{
	{viz.ExtraChecks, "lane-checks", "Expectations and refusals"},
	{viz.ExtraWire, "lane-wire", "Messages on the wire"},
	{viz.ExtraPlots, "lane-plots", "Speed and height"},
	{viz.ExtraKey, "lane-key", "Key to the nodes' outlines"},
}

// laneChooser has the lanes that can be added, and the zoom.
func laneChooser(c *controls, m model.Transport, timeline *timeline.Timeline) *vecty.HTML {
	const zoomStep = 1.6
	if !m.ChoosingLanes {
		return nil
	}
	chooser := content{class("chooser", "lanes"), attribute("role", "group"), ariaLabel("Lanes")}
	for _, extra := range extraLanes {
		chooser = append(chooser, c.button(extra.name, extra.label, func() { timeline.ToggleExtra(extra.lane) },
			pressed(m.Lanes&extra.lane != 0), flag("disabled", m.Offered&extra.lane == 0),
		))
	}
	return elem.Div(append(chooser, row(
		muted("Zoom"),
		spacer(),
		c.iconButton("widen", "−", "Zoom the timeline out", func() { timeline.Zoom(1 / zoomStep) }),
		c.iconButton("narrow", "+", "Zoom the timeline in", func() { timeline.Zoom(zoomStep) }),
		c.button("fit", "Fit", timeline.Fit, hint("Show the whole run")),
	))...)
}

// pressEditor has the selected press's control and ticks.
func pressEditor(c *controls, press deck.Press, work *workspace.Workspace) *vecty.HTML {
	timeline := work.Timeline
	span := press.Span
	moveStart := func(from sim.Tick) { timeline.Retime(press, from, span.To) }
	moveEnd := func(to sim.Tick) { timeline.Retime(press, span.From, to) }
	return row(class("tools"),
		pressSubject(c, press.Event, timeline),
		labelled("tick", tickField(c, "press-from", span.From, moveStart, work.Notices)),
		shownIf(press.Event.Verb == sim.Down, labelled("to", tickField(c, "press-to", span.To, moveEnd, work.Notices))),
		c.button("press-delete", "Delete", timeline.DeleteSelected),
		c.iconButton("deselect", "×", "Done (Esc)", timeline.Deselect),
	)
}

// pressChooser asks which control to press at the playhead.
func pressChooser(c *controls, m model.Transport, timeline *timeline.Timeline) *vecty.HTML {
	if !m.ChoosingPress {
		return nil
	}
	held := m.Held
	chooser := content{class("chooser", "presses"), attribute("role", "group"), ariaLabel("The control to press")}
	for _, control := range sim.AllControls() {
		label := control.String()
		if held.Has(control) {
			label += " (held here)"
		}
		onClick := func() { timeline.AddPress(control) }
		chooser = append(chooser, c.button("add-"+control.String(), label, onClick, flag("disabled", held.Has(control))))
	}
	return elem.Div(chooser...)
}

// pressSubject is a choice of control for a key press, and the event's own words for anything else.
func pressSubject(c *controls, e sim.Event, timeline *timeline.Timeline) *vecty.HTML {
	if e.Verb != sim.Down && e.Verb != sim.Tap {
		return elem.Code(class("cut"), vecty.Text(e.String()))
	}
	onChoose := func(index int) { timeline.SetSelectedControl(sim.AllControls()[index]) }
	return c.choice("press-control", e.Control.String(), controlNames(), onChoose, ariaLabel("Control"))
}

func controlNames() []string {
	var names []string
	for _, control := range sim.AllControls() {
		names = append(names, control.String())
	}
	return names
}

func tickField(c *controls, name string, tick sim.Tick, move func(sim.Tick), notices *notice.Notices) *vecty.HTML {
	value := strconv.Itoa(int(tick))
	if tick == tape.Open {
		value = "" // the key is never released
	}
	onChange := func(typed string) {
		number, err := strconv.ParseInt(typed, 10, 32)
		if err != nil {
			notices.Fail(errors.New("a tick is a whole number"))
			return
		}
		move(sim.Tick(number))
	}
	return c.committedField(name, value, onChange, attribute("type", "number"), attribute("min", "0"))
}
