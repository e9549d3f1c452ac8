package panel

import (
	"errors"
	"strconv"

	"github.com/hexops/vecty"
	"github.com/hexops/vecty/elem"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/notice"
	"github.com/acmotion/motionlab/web/internal/timeline"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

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
func pressChooser(c *controls, held sim.Controls, timeline *timeline.Timeline) *vecty.HTML {
	chooser := content{class("more"), attribute("role", "group"), ariaLabel("The control to press")}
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
