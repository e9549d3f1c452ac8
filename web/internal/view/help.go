package view

import (
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/model"
	"github.com/acmotion/motionlab/web/internal/ui"
)

func (v *View) help() *ui.Node {
	key := func(label, does string) *ui.Node { return ui.El("div", ui.Say("kbd", label), ui.Say("span", does)) }
	game, tools, layouts, terms := ui.El("div.keys"), ui.El("div.keys"), ui.El("div.row", ui.Say("h3.grow", "Moving")), ui.El("dl")
	for _, k := range app.Keymaps {
		layouts.Add(pressed(button("keymap-"+k.Name, k.Name+" keys", func() { v.UseKeymap(k.Name) }), k == v.Keymap))
	}
	for _, c := range sim.AllControls() {
		game.Add(key(v.Keymap.Label(c), either(c == sim.Shift, "walk, or run if walking is the default", c.String())))
	}
	game.Add(key("↑ ↓ ← →", "forward, backward and turn"), key("H G B", "crouch, sit, lie down"))
	for _, tool := range app.Tools {
		tools.Add(key(tool.Label, tool.Does))
	}
	tools.Add(key("Ctrl+Z", "undo; with Shift, redo"), key("?", "this help"))
	for _, t := range model.Terms() {
		terms.Add(ui.Say("dt", t.Name), ui.Say("dd", t.String()))
	}
	return ui.El("div.stack",
		ui.El("div.shelves", ui.El("div.stack", layouts, game), ui.El("div.stack", ui.Say("h3", "Rewinding and editing"), tools)),
		ui.Say("p", "The page is always recording. Drag along the timeline to rewind, and press a movement key to take over from there. Drag a press to move it, or its end to resize it. Double-click a lane to add one."),
		ui.Say("h3", "How the numbers are known"),
		ui.Say("p", "The interpreter, the input layer and the formulas are decompiled from the 2013 client. The clips are a small stand-in for the game's motion table, each marked quoted, fitted or estimated in the Inside tab. Paths are checked against recordings of the real client. Hover over, or tap, any name to see its source."),
		ui.Say("h3", "What is not modelled"),
		ui.Say("p", "Slopes, the body's width and other objects; mouse turning; the server's move-to and sticking to a target; every stance but NonCombat and Magic, and most emotes; variable time steps; packet loss, and the server's corrections."),
		ui.El("details", ui.Say("summary", "Glossary"), whole(terms)))
}
