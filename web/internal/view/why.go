package view

import (
	"fmt"
	"strconv"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/ui"
)

type treeKey struct {
	edition, events int
	tick            sim.Tick
	role            sim.Role
}

const never sim.Tick = -1

// why shows the last thing that happened. If that was only a consequence, such
// as a clip ending, the event before it stays in view beneath.
func (v *View) why() *ui.Node {
	d, tick := v.Deck, v.Deck.Tick
	if d.Running() {
		tick = v.detail.LastActive // a heartbeat would only flicker past
	}
	var latest, cause *ui.Node
	at := v.lastEvent(tick)
	if at != never {
		cause = v.tree(1, at, "the last event")
	}
	if tick != at {
		latest = v.tree(0, tick, "the last thing that happened")
	}
	return ui.El("div.stack", when(v.Picked != nil, v.picked), latest, cause)
}

// lastEvent is the tick of the mover's latest event up to a tick. A remote has none of its own.
func (v *View) lastEvent(tick sim.Tick) sim.Tick {
	if events := v.Deck.Tape.EventsUpTo(tick); events > 0 && v.Role == sim.Mover {
		return v.Scenario().Events[events-1].Tick
	}
	return never
}

func (v *View) tree(slot int, tick sim.Tick, caption string) *ui.Node {
	d := v.Deck
	return v.trees[slot].Get(treeKey{d.Edition, d.Tape.EventsUpTo(tick), tick, v.Role}, func() *ui.Node {
		busy, calls := d.Tape.Explain(tick, v.Role)
		if slot == 0 && v.lastEvent(busy) == busy {
			return nil // the other slot has it
		} else if len(calls) == 0 {
			return ui.Say("p.muted", "Press a key, and the calls that it causes appear here. Click any value above to find the event that last changed it.")
		}
		return ui.El("div", ui.El("p.muted", linkButton("why-"+strconv.Itoa(slot), report.Moment(busy), func() { d.Seek(busy) }), ui.Text(" · "+caption)), callTree(calls))
	})
}

func callTree(calls []*motion.Call) *ui.Node {
	const most = 400
	tree, rows := whole(ui.El("div.tree")), report.Rows(calls)
	for _, row := range rows[:min(len(rows), most)] {
		line := ui.El("div."+string(row.Kind), term(ui.Say("span", row.Label()), either(row.Name == "flags", row.Detail, row.Name)))
		if row.Code != motion.OK {
			line.Add(term(ui.Say("b.bad", row.Result), row.Code.String()))
		} else if row.Result != "" {
			line.Add(ui.Say("b", row.Result))
		}
		tree.Add(line.Class(row.Depth() == 0, "root").With("style", "--depth:"+strconv.Itoa(row.Depth())))
	}
	return tree.Add(when(len(rows) > most, func() *ui.Node {
		return ui.Say("p.muted", fmt.Sprintf("and %d more lines; motionlab explain prints them all", len(rows)-most))
	}))
}

func (v *View) picked() *ui.Node {
	p := v.Picked
	goTo := func(name, text string, tick sim.Tick) *ui.Node {
		return button(name, fmt.Sprintf(text, tick), func() { v.Deck.Seek(tick) })
	}
	if life := p.Node; life != nil {
		return ui.El("div.picked", ui.Say("p", report.Life(*life)+" "+p.Waits),
			ui.El("div.row", goTo("to-push", "The push, tick %d", life.Pushed), when(life.PoppedBy != "", func() *ui.Node { return goTo("to-pop", "The pop, tick %d", life.Popped) })))
	}
	return ui.El("div.picked",
		ui.El("p", ui.Say("code", p.Field.Path), ui.Text(fmt.Sprintf(" has been %v since %s.", p.Value, either(p.Changed > 0, "tick "+strconv.Itoa(int(p.Changed)), "the start")))),
		ui.El("div.row", button("pin", fmt.Sprintf("Pin as expect at tick %d", p.Tick), v.Pin), when(p.Tick != v.Deck.Tick, func() *ui.Node { return goTo("unpick", "Back to tick %d", p.Tick) })))
}
