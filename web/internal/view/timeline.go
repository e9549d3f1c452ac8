package view

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/deck"
	"github.com/acmotion/motionlab/web/internal/ui"
)

type transportKey struct {
	paused, looping, ranged, undo, redo bool
	speed                               float64
	selected                            *deck.Press
}

func (v *View) timeline() *ui.Node {
	d := v.Deck
	key := transportKey{d.Paused(), d.Looping, d.HasRange(), d.CanUndo(), d.CanRedo(), d.Speed, v.Timeline.Selected}
	controls := v.transport.Get(key, func() *ui.Node { return ui.El("div.controls", v.playback(), v.editing()) })
	state := either(d.Recording() && !d.Paused(), "recording", either(d.Paused(), "paused", "playing"))
	clock := ui.El("p.clock", ui.El("span.lamp."+state).With("title", state), ui.Text(viz.Fixed(d.Tick.Seconds(), 3)+" s · tick "+strconv.Itoa(int(d.Tick))))
	return ui.El("section.tracks",
		ui.El("div.transport", controls, clock),
		canvas("timeline", "The timeline. Drag to rewind; press a movement key to take over from there."),
	).Class(v.Course.Pointed() == "timeline", "pointed").With("aria-label", "Timeline")
}

func (v *View) playback() *ui.Node {
	d := v.Deck
	var speeds []string
	for _, speed := range deck.Speeds {
		speeds = append(speeds, fmt.Sprint(speed, "×"))
	}
	glyph := func(name, meaning string, do func()) *ui.Node {
		return iconButton(name, "", meaning, do).Class(true, "glyph "+name)
	}
	return ui.El("div.row.playback",
		glyph("event-back", "Previous event ( [ )", func() { v.StepEvent(-1) }), glyph("tick-back", "A tick back ( , )", func() { d.Seek(d.Tick - 1) }),
		glyph(either(d.Paused(), "play", "pause"), either(d.Paused(), "Play (K)", "Pause (K)"), d.TogglePlay),
		glyph("tick-on", "A tick on ( . )", func() { d.Seek(d.Tick + 1) }), glyph("event-on", "Next event ( ] )", func() { v.StepEvent(1) }),
		choice("speed", fmt.Sprint(d.Speed, "×"), speeds, func(s string) { d.Speed = deck.Speeds[max(slices.Index(speeds, s), 0)] }).With("aria-label", "Speed"))
}

func (v *View) editing() *ui.Node {
	d, row := v.Deck, ui.El("div.row.editing")
	switch p := v.Timeline.Selected; {
	case v.Embedded:
		return nil
	case p != nil:
		return row.Add(v.pressEditor(*p)...)
	default:
		row.Add(
			button("mark-in", "In", d.MarkIn).With("title", "Start the range here (I), or Shift-drag the timeline"),
			button("mark-out", "Out", d.MarkOut).With("title", "End the range here (O)"),
			pressed(button("loop", "Loop", d.ToggleLoop), d.Looping).With("title", "Loop the range (L)"),
			button("trim", "Trim", v.Trim).With("title", "Trim to the range (T)"),
			button("add-press", "+ Press", func() { v.AddPress(sim.Forward, d.Tick) }).With("title", "Add a press here, or double-click a lane"),
			iconButton("narrow", "+", "Zoom the timeline in", func() { v.ZoomTimeline(1.6, -1) }),
			iconButton("widen", "−", "Zoom the timeline out", func() { v.ZoomTimeline(1/1.6, -1) }),
			button("fit", "Fit", v.FitTimeline).With("title", "Show the whole run"))
	}
	return row.Add(
		iconButton("undo", "↶", "Undo (Ctrl+Z)", d.Undo).WithIf(!d.CanUndo(), "disabled"),
		iconButton("redo", "↷", "Redo (Ctrl+Shift+Z)", d.Redo).WithIf(!d.CanRedo(), "disabled"))
}

func (v *View) pressEditor(p deck.Press) []*ui.Node {
	tickField := func(name, label string, tick sim.Tick, move func(sim.Tick)) *ui.Node {
		value := either(tick < tape.Open, strconv.Itoa(int(tick)), "")
		return labelled(label, textField(name, value, func(text string) {
			if n, err := strconv.Atoi(text); err == nil {
				move(sim.Tick(n))
			} else {
				v.Fail(errors.New("a tick is a whole number"))
			}
		}).With("type", "number").With("min", "0"))
	}
	what, controls := ui.Say("code.cut", p.Event.String()), sim.AllControls()
	if p.Event.Verb == sim.Down || p.Event.Verb == sim.Tap {
		var names []string
		for _, c := range controls {
			names = append(names, c.String())
		}
		what = choice("press-control", p.Event.Control.String(), names, func(name string) {
			p.Event.Control = controls[max(slices.Index(names, name), 0)]
			v.Reshape(p, p.Span.From, p.Span.To)
		}).With("aria-label", "Control")
	}
	return []*ui.Node{
		what,
		tickField("press-from", "tick", p.Span.From, func(from sim.Tick) { v.Reshape(p, from, p.Span.To) }),
		when(p.Event.Verb == sim.Down, func() *ui.Node {
			return tickField("press-to", "to", p.Span.To, func(to sim.Tick) { v.Reshape(p, p.Span.From, to) })
		}),
		button("press-delete", "Delete", v.DeleteSelected),
		iconButton("deselect", "×", "Done (Esc)", func() { v.Timeline.Selected = nil }),
	}
}
