package view

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/viz"
	"github.com/acmotion/motionlab/web/internal/ui"
)

func (v *View) inside() *ui.Node {
	const most = 6
	d := &v.detail
	row := func(name, glossary string, content ...*ui.Node) *ui.Node {
		return ui.El("div", term(ui.Say("span.muted", name), glossary), ui.El("div", content...))
	}
	lines := func(texts []string, total int) *ui.Node {
		if total > len(texts) {
			texts = append(texts, fmt.Sprintf("and %d more", total-len(texts)))
		}
		return ui.Say("code.lines", cmp.Or(strings.Join(texts, "\n"), "none"))
	}

	var keys, modifiers, queues []string
	for axis, name := range [3]string{"forward", "turn", "sidestep"} {
		if len(d.Keys[axis]) > 0 {
			keys = append(keys, name+": "+strings.Trim(fmt.Sprint(d.Keys[axis]), "[]")+either(d.Transient, " (overridden)", ""))
		}
	}
	for _, m := range d.Modifiers {
		modifiers = append(modifiers, m.Command.String()+" at "+viz.Fixed(m.Speed, 3))
	}
	for i, node := range v.frame.PendingMotions[:min(len(v.frame.PendingMotions), most)] {
		twin := v.frame.PendingAnimations[i]
		queues = append(queues, fmt.Sprintf("%-14v %-4v │ %v: %d", node.Motion, node.JumpError, twin.Motion, twin.Count))
	}
	clips := ui.El("div")
	for i, c := range d.Clips[:min(len(d.Clips), most)] {
		text := fmt.Sprintf("%s %d@%s ", viz.ClipName(c), c.Frames, viz.Fixed(c.Rate, 1))
		clips.Add(ui.El("div.row", ui.Say("code", text), term(ui.Say("span.flag", c.Basis), c.Basis), when(i == 0, func() *ui.Node { return meter(d.Progress) })))
	}
	return ui.El("div.facts",
		row("key lists", "key list", lines(keys, 0)),
		row("sequence", "motion table", clips, ui.Say("small.muted", "frames@rate; the last one loops")),
		row("modifiers", "add modifier", lines(modifiers, 0)),
		row("queues", "pending_animations", ui.Say("code.lines.muted", "pending_motions     │ pending_animations"), lines(queues, len(v.frame.PendingMotions)),
			ui.Say("small.muted", "clips ended toward the head's count: "+strconv.Itoa(d.ClipsEnded))),
		row("position", "ground_velocity", ui.El("div.row", v.value("position.x", 3, "ground_velocity"), v.value("position.y", 3, "ground_velocity"),
			v.value("position.z", 3, "physics_velocity"), ui.Say("span.muted", "heading"), v.value("heading", 1, "TurnRight"))))
}
