package view

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"sort"
	"strconv"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
	"github.com/acmotion/motionlab/web/internal/app"
	"github.com/acmotion/motionlab/web/internal/ui"
)

// listed is how many messages show around the chosen one.
const listed = 4

type listingKey struct {
	edition, count, chosen int
	capture                *app.Capture
}

func (v *View) wire() *ui.Node {
	w := &v.Wire
	paste := textArea("hex", w.Hex, v.PasteHex).With("rows", "1").With("aria-label", "Hex to decode").With("placeholder", "Paste hex, or drop a capture on the page")
	var list *ui.Node
	var messages [][]byte
	switch {
	case w.HexFault != nil:
		list = ui.Say("p.bad", w.HexFault.Error()).With("role", "alert")
	case len(w.Pasted) > 0:
		for _, r := range w.Pasted[:min(len(w.Pasted), listed)] {
			messages = append(messages, r.Bytes)
		}
	case w.Capture != nil:
		list, messages = v.captured(), [][]byte{w.Capture.Records[w.Capture.Chosen].Bytes}
	case len(v.Deck.Tape.Messages) == 0:
		list = ui.Say("p.muted", "Nothing has been sent yet. Press a movement key.")
	default:
		list, messages = v.sent()
	}
	opened := v.message.Get(string(bytes.Join(messages, nil)), func() *ui.Node {
		all := whole(ui.El("div.stack").With("id", "message"))
		for _, data := range messages {
			all.Add(message(data))
		}
		return all
	})
	return ui.El("div.stack", paste, ui.El("div.stack", list), opened)
}

// sent lists the run's messages around the playhead, and picks the one to open.
func (v *View) sent() (list *ui.Node, open [][]byte) {
	all := v.Deck.Tape.Messages
	upTo := func(tick sim.Tick) int {
		return len(tape.UpTo(all, tick, func(m *tape.Message) sim.Tick { return m.Tick }))
	}
	chosen := upTo(all[max(upTo(v.Deck.Tick)-1, 0)].Tick - 1) // the first of the latest tick's
	if c := v.Wire.Chosen; c < len(all) && all[c].Tick == v.Deck.Tick {
		chosen = c
	}
	return v.listing.Get(listingKey{v.Deck.Edition, len(all), chosen, nil}, func() *ui.Node {
		return ui.El("div", entries(len(all), chosen, func(i int) (string, []byte) { return "tick " + strconv.Itoa(int(all[i].Tick)), all[i].Bytes }, func(i int) {
			v.Wire.Chosen = i
			v.Deck.Seek(all[i].Tick)
		}), when(v.world.Observer != nil && v.Scenario().Settings.Get(sim.Relay).Value() == "retail", func() *ui.Node {
			return ui.Say("small.muted", "The relay is retail's, but around a jump it follows ACE: retail's way is not verified.")
		}))
	}), [][]byte{all[chosen].Bytes}
}

func entries(count, chosen int, item func(int) (time string, data []byte), choose func(int)) *ui.Node {
	list := whole(ui.El("div.results"))
	from := max(min(chosen-listed/2, count-listed), 0)
	for i := from; i < min(from+listed, count); i++ {
		time, data := item(i)
		var m wire.Message
		if m.Decode(data) == nil {
			text := fmt.Sprintf("%s %s %v: %s", time, either(m.Kind.FromClient(), "↑", "↓"), m.Kind, m.Summary())
			list.Add(pressed(button("message-"+strconv.Itoa(i), text, func() { choose(i) }).Class(true, "entry cut"), i == chosen))
		}
	}
	return list
}

func (v *View) captured() *ui.Node {
	c := v.Wire.Capture
	seconds := func(name, label string, value *float64) *ui.Node {
		return labelled(label, textField(name, strconv.FormatFloat(*value, 'f', -1, 64), func(source string) {
			x, err := text.Number(source)
			if v.Fail(err); err == nil {
				*value = x
				c.Chosen = min(sort.Search(len(c.Records), func(i int) bool { return c.Records[i].Time >= c.From }), len(c.Records)-1)
			}
		}).With("type", "number").With("step", "any"))
	}
	box := ui.El("div.stack",
		ui.El("div.row", ui.Say("h3.grow.cut", c.Name), iconButton("close-capture", "×", "Close the capture", func() { v.Wire.Capture = nil })),
		ui.Say("p.muted", fmt.Sprintf("%s in %.0f s. Nothing else was kept, and nothing is uploaded.", report.Count(len(c.Records), "motion message"), c.Records[len(c.Records)-1].Time)),
		ui.El("div.row", seconds("import-from", "from", &c.From), seconds("import-to", "to", &c.To), ui.Say("span.muted", "s"), button("import", "Import as a scenario", v.Import).Class(true, "primary")),
		v.listing.Get(listingKey{chosen: c.Chosen, capture: c}, func() *ui.Node {
			return entries(len(c.Records), c.Chosen, func(i int) (string, []byte) { return fmt.Sprintf("%.2f s", c.Records[i].Time), c.Records[i].Bytes }, func(i int) { c.Chosen = i })
		})).With("id", "capture")
	for _, warning := range c.Warnings {
		box.Add(ui.Say("p.bad", "Warning: "+warning+"."))
	}
	return box
}

// message shows bytes beside fields. Those of one offset light up together.
func message(data []byte) *ui.Node {
	d, err := wire.Describe(data)
	if err != nil {
		return ui.Say("p.bad", err.Error())
	}
	dump, rows, covered := ui.El("code.bytes"), ui.El("div.fields"), 0
	var walk func(fields []*wire.Field, prefix string)
	walk = func(fields []*wire.Field, prefix string) {
		for i, f := range fields {
			if f.Value == "" {
				walk(f.Fields, prefix+either(f.Name == "action", strconv.Itoa(i), f.Name)+".")
				continue
			}
			row := ui.El("div", ui.Say("span", prefix+f.Name), ui.Say("b", cmp.Or(f.Meaning, f.Value)+either(f.Omitted, " · left out", ""))).Class(f.Omitted || f.Framing, "muted")
			if rows.Add(row); f.Omitted {
				continue
			}
			twin := strconv.Itoa(f.Offset)
			if row.With(ui.TwinAttr, twin); f.Offset >= covered {
				covered = f.Offset + f.Size
				dump.Add(ui.Say("span", hex.EncodeToString(data[f.Offset:covered])).With(ui.TwinAttr, twin), ui.Text(" "))
			}
		}
	}
	walk(d.Fields, "")
	title := fmt.Sprintf("%v, %d bytes%s", d.Kind, len(data), either(d.Canonical, "", " · not as retail packs it"))
	return ui.El("div", term(ui.Say("h3", title), d.Kind.String()), ui.El("div.packet", dump, rows))
}
