package model

import (
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/wire"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// listedMessages is how many messages show around the chosen one.
const listedMessages = 4

// Wire is the tab that shows messages: the run's own, pasted ones, or a capture's.
type Wire struct {
	Showing workspace.MessageSource
	Sources []workspace.MessageSource // those that have something to show

	Hex      string
	HexFault string
	Capture  *Capture

	Sent    []MessageEntry
	Remark  string
	Packets []Packet
}

// Capture is an open packet capture.
type Capture struct {
	Name     string
	Summary  string
	From, To float64 // the stretch to import, in seconds
	Entries  []MessageEntry
	Warnings []string
}

// MessageEntry is one line of a list of messages.
type MessageEntry struct {
	Index  int
	Text   string
	Chosen bool
}

func (b *Builder) wire() *Wire {
	w := b.work.Wire
	m := &Wire{Showing: w.Showing(), Hex: w.Hex()}
	for _, from := range []workspace.MessageSource{workspace.RunMessages, workspace.PastedMessages, workspace.CapturedMessages} {
		if w.Has(from) {
			m.Sources = append(m.Sources, from)
		}
	}
	switch m.Showing {
	case workspace.PastedMessages:
		pasted, hexFault := w.Pasted()
		m.HexFault = errorText(hexFault)
		for _, record := range firstOf(pasted, listedMessages) {
			m.Packets = append(m.Packets, describePacket(record.Bytes))
		}
	case workspace.CapturedMessages:
		open, _ := w.Capture() // it is shown only while there is one
		m.Capture = describeCapture(open)
		m.Packets = []Packet{describePacket(open.Records[open.Chosen].Bytes)}
	case workspace.RunMessages:
		b.addSentMessages(m)
	}
	return m
}

func (b *Builder) addSentMessages(m *Wire) {
	all := b.work.Deck.Tape().Messages
	if len(all) == 0 {
		m.Remark = "Nothing has been sent yet. Press a movement key."
		return
	}
	chosen := b.chosenMessage(all)
	from, to := listedAround(chosen, len(all))
	for i := from; i < to; i++ {
		line := messageLine(fmt.Sprintf("tick %d", all[i].Tick), all[i].Bytes)
		m.Sent = append(m.Sent, MessageEntry{Index: i, Text: line, Chosen: i == chosen})
	}
	m.Packets = []Packet{describePacket(all[chosen].Bytes)}
	if b.settings.HasObserver() && !b.settings.RelaysAsACE() {
		m.Remark = "The relay is retail's, but around a jump it follows ACE: retail's way is not verified."
	}
}

// chosenMessage is the one that was clicked, while the playhead is on its tick.
// Otherwise it is the first message of the latest tick that has any.
func (b *Builder) chosenMessage(all []tape.Message) int {
	now := b.work.Deck.Tick()
	if clicked := b.work.Wire.Chosen(); clicked < len(all) && all[clicked].Tick == now {
		return clicked
	}
	tickOf := func(m *tape.Message) sim.Tick { return m.Tick }
	latest := max(len(tape.UpTo(all, now, tickOf))-1, 0)
	return len(tape.UpTo(all, all[latest].Tick-1, tickOf))
}

func listedAround(chosen, count int) (from, to int) {
	from = max(min(chosen-listedMessages/2, count-listedMessages), 0)
	return from, min(from+listedMessages, count)
}

func messageLine(when string, data []byte) string {
	var message wire.Message
	if err := message.Decode(data); err != nil {
		return when + " " + err.Error()
	}
	arrow := "↓"
	if message.Kind.FromClient() {
		arrow = "↑"
	}
	return fmt.Sprintf("%s %s %v: %s", when, arrow, message.Kind, message.Summary())
}

func describeCapture(open workspace.Capture) *Capture {
	records := open.Records
	count := report.Count(len(records), "motion message")
	length := records[len(records)-1].Time
	m := &Capture{
		Name:     open.Name,
		Summary:  fmt.Sprintf("%s in %.0f s. Nothing else was kept, and nothing is uploaded.", count, length),
		From:     open.From,
		To:       open.To,
		Warnings: open.Warnings,
	}
	from, to := listedAround(open.Chosen, len(records))
	for i := from; i < to; i++ {
		line := messageLine(fmt.Sprintf("%.2f s", records[i].Time), records[i].Bytes)
		m.Entries = append(m.Entries, MessageEntry{Index: i, Text: line, Chosen: i == open.Chosen})
	}
	return m
}
