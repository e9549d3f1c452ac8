package view

import (
	"cmp"
	"strconv"

	"github.com/acmotion/motionlab/motion"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/ui"
)

// KeyAttr marks an on-screen key with its control's number.
const KeyAttr = "data-key"

func canvas(id, label string) *ui.Node {
	return ui.El("canvas").With("id", id).With("role", "img").With("aria-label", label)
}

func (v *View) stage() *ui.Node {
	return ui.El("section.scene",
		canvas("stage", "The stage, seen from above. The panels give its numbers.").With("tabindex", "0"),
		ui.El("div.cards", v.card()),
		ui.El("div.messages", v.job(), v.notice(), v.refusals()).With("aria-live", "polite"),
		ui.El("div.zoom",
			iconButton("zoom-in", "+", "Zoom in", func() { v.Stage.ZoomBy(1.4) }),
			iconButton("zoom-out", "−", "Zoom out", func() { v.Stage.ZoomBy(1 / 1.4) })),
		ui.El("div.dock", v.keypad(), v.actionBar(), canvas("side", "The jump from the side, and its charge")),
	).Class(v.Course.Pointed() == "stage", "pointed").With("aria-label", "Stage")
}

type padKey struct {
	keymap *app.Keymap
	lit    sim.Controls
}

var keyCaptions = map[sim.Control]string{sim.Backward: "back", sim.TurnLeft: "↶ turn", sim.TurnRight: "turn ↷", sim.StrafeLeft: "← strafe", sim.StrafeRight: "strafe →", sim.Shift: "walk/run"}

func (v *View) keypad() *ui.Node {
	key := padKey{v.Keymap, v.held.With(sim.Autorun, v.world.Autorun)}
	if v.Deck.Recording() {
		key.lit |= v.Deck.Physical()
	}
	return v.pad.Get(key, func() *ui.Node {
		pad := ui.El("div.keypad").With("role", "group").With("aria-label", "Movement keys")
		for _, controls := range v.Keymap.Shown {
			row := ui.El("div")
			for _, c := range controls {
				keycap := ui.El("button.key."+viz.Palette[viz.InkOf(c)].Name, ui.Say("b", v.Keymap.Label(c)), ui.Say("small", cmp.Or(keyCaptions[c], c.String())))
				row.Add(pressed(keycap, key.lit.Has(c)).With(KeyAttr, strconv.Itoa(int(c))))
			}
			pad.Add(row)
		}
		return pad
	})
}

type actionsKey struct{ more, crouching, dead, inWorld bool }

func (v *View) actionBar() *ui.Node {
	forward := v.world.Interp.Forward
	key := actionsKey{v.Menu == app.MoreMenu, forward == motion.Crouch, forward == motion.Dead, v.detail.InWorld}
	do := func(name, text string, c motion.Command) *ui.Node { return button(name, text, func() { v.Do(c) }) }
	event := func(name, text string, e sim.Event) *ui.Node { return button(name, text, func() { v.Deck.Issue(e) }) }
	return v.actions.Get(key, func() *ui.Node {
		return ui.El("div.actions",
			button("stance", "Stance", v.ToggleStance),
			do("crouch", either(key.crouching, "Stand", "Crouch"), either(key.crouching, motion.Ready, motion.Crouch)),
			do("wave", "Wave", motion.Wave),
			either(key.dead, button("cast", "Revive", func() { v.Order(motion.Ready) }), button("cast", "Cast", v.Cast)),
			v.menuButton(app.MoreMenu, "", "More"),
			when(key.more, func() *ui.Node {
				return ui.El("div.more",
					do("sit", "Sit", motion.Sitting), do("sleep", "Lie down", motion.Sleeping), do("stand", "Stand", motion.Ready),
					do("cheer", "Cheer", motion.Cheer), do("bow", "Bow", motion.BowDeep), event("halt", "Full stop", sim.Event{Verb: sim.Halt}),
					button("die", "Die", func() { v.Order(motion.Dead) }), button("revive", "Revive", func() { v.Order(motion.Ready) }),
					event("world", either(key.inWorld, "Exit world", "Enter world"), sim.Event{Verb: either(key.inWorld, sim.ExitWorld, sim.EnterWorld)}),
					event("teleport", "Teleport to the origin", sim.Event{Verb: sim.Teleport}).Class(true, "wide"))
			}),
		).With("role", "group").With("aria-label", "Actions")
	})
}

// refusals shows those of the last few seconds. The timeline keeps the rest.
func (v *View) refusals() *ui.Node {
	past := tape.UpTo(v.Deck.Tape.Refusals, v.Deck.Tick, func(r *tape.Refusal) sim.Tick { return r.Tick })
	list := ui.El("div.refusals").With("id", "refusals")
	for _, r := range past[max(len(past)-2, 0):] {
		if v.Deck.Tick-r.Tick < 3*sim.Second {
			list.Add(ui.El("p.refusal", ui.Say("b", "✕ "+r.Code.String()), ui.Text(" "+r.Code.Meaning()+" "), term(ui.Say("code.muted", r.Call), r.Call)))
		}
	}
	return list
}

func (v *View) notice() *ui.Node {
	n := v.Notice
	if n.Text == "" {
		return nil
	}
	return ui.El("div.notice",
		ui.Say("p", n.Text), iconButton("dismiss", "×", "Dismiss", func() { v.Notice = app.Notice{} }),
		when(n.ToCopy != "", func() *ui.Node {
			return ui.El("textarea").With("id", "to-copy").With("readonly", "").With("aria-label", "Text to copy").With("value", n.ToCopy)
		}),
	).Class(n.Bad, "bad").With("id", "notice")
}

func (v *View) job() *ui.Node {
	job := v.Job
	if job == nil {
		return nil
	}
	return ui.El("div.notice.job", ui.Say("p", job.Name+"…"), meter(float32(job.Percent)/100), button("cancel-job", "Cancel", job.Cancel))
}

func meter(share float32) *ui.Node {
	return ui.El("span.meter").With("style", "--share:"+strconv.Itoa(int(100*share))+"%")
}
