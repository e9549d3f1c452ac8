package model

import (
	"fmt"

	"github.com/acmotion/motionlab/internal/analysis/report"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/wire"
	"github.com/acmotion/motionlab/web/internal/files"
	"github.com/acmotion/motionlab/web/internal/notice"
)

// Only the rows of a list that are in view, and some on either side, are built. A capture may have a million.
const (
	rowsAbove = 8 // at least
	rowsBuilt = 48

	// The first row that is built is a multiple of this. When it changes, every row is rendered again,
	// which should not happen for each new message of a run that is being played.
	rowsInAStep = 8
)

// pastedAtOnce is how many pasted messages show together. More get a list.
const pastedAtOnce = 4

// Wire is the tab that shows messages: the run's own, pasted ones, or a capture's.
type Wire struct {
	Showing files.MessageSource
	Sources []files.MessageSource // those that have something to show

	Hex      string
	HexFault string
	Capture  *Capture
	CastLog  *CastLog
	Warnings []string

	List    *MessageList
	Remark  string
	Packets []Packet
}

// Capture is an open packet capture.
type Capture struct {
	Name    string
	Summary string
	Ports   string

	IsEmpty   bool   // the summary says what it has instead of messages
	GamePorts string // to offer, if it is empty

	Clients  []string // if there are several
	Client   int
	From, To float64 // the stretch to import, in seconds
}

// CastLog is an open /recordcast log with several recordings.
type CastLog struct {
	Name       string
	Recordings []string
}

// MessageList is the part of a list of messages that is in view.
type MessageList struct {
	Subject string // what it lists
	Rows    int    // in the whole list
	Chosen  int
	Entries []MessageEntry // there is at least one
}

// MessageEntry is one line of a list of messages.
type MessageEntry struct {
	Index int
	Text  string
}

func (b *Builder) wire() *Wire {
	w := b.work.Wire
	m := &Wire{Showing: w.Showing(), Hex: w.Hex()}
	for _, from := range []files.MessageSource{files.RunMessages, files.PastedMessages, files.CapturedMessages} {
		if w.Has(from) {
			m.Sources = append(m.Sources, from)
		}
	}
	if log := w.CastLog(); log != nil && m.Showing == files.RunMessages {
		m.CastLog = &CastLog{Name: log.Name}
		for i, recording := range log.Recordings {
			m.CastLog.Recordings = append(m.CastLog.Recordings, fmt.Sprintf("%d: %v", i+1, recording))
		}
	}
	switch m.Showing {
	case files.PastedMessages:
		b.addPastedMessages(m)
	case files.CapturedMessages:
		b.addCapture(m)
	case files.RunMessages:
		b.addSentMessages(m)
	}
	return m
}

// messageList builds the rows around those that are in view.
func (b *Builder) messageList(subject string, rows, chosen int, line func(row int) string) *MessageList {
	list := &MessageList{Subject: subject, Rows: rows, Chosen: chosen}
	top := min(b.work.Wire.TopRow(), rows-1) // the list may have shrunk since it was scrolled
	first := max(top-rowsAbove, 0)
	first -= first % rowsInAStep
	for row := first; row < min(first+rowsBuilt, rows); row++ {
		list.Entries = append(list.Entries, MessageEntry{Index: row, Text: line(row)})
	}
	return list
}

func (b *Builder) addPastedMessages(m *Wire) {
	pasted, warnings, fault := b.work.Wire.Pasted()
	m.HexFault = errorText(fault)
	m.Warnings = warnings
	if len(pasted) > pastedAtOnce {
		chosen := b.work.Wire.ChosenPasted()
		m.List = b.messageList("pasted", len(pasted), chosen, func(row int) string {
			return messageLine(fmt.Sprint(row+1), pasted[row].Bytes)
		})
		m.Packets = []Packet{describePacket(pasted[chosen].Bytes)}
		return
	}
	for _, record := range pasted {
		m.Packets = append(m.Packets, describePacket(record.Bytes))
	}
}

func (b *Builder) addSentMessages(m *Wire) {
	all := b.work.Deck.Tape().Messages
	if len(all) == 0 {
		m.Remark = "Nothing has been sent yet. Press a movement key."
		return
	}
	chosen := b.chosenMessage(all)
	m.List = b.messageList("run", len(all), chosen, func(row int) string {
		return messageLine(fmt.Sprintf("tick %d", all[row].Tick), all[row].Bytes)
	})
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

func (b *Builder) addCapture(m *Wire) {
	open, _ := b.work.Wire.Capture() // it is shown only while there is one
	m.Capture = &Capture{Name: open.Name, Ports: open.Found.Ports, Client: open.Client, From: open.From, To: open.To}
	if open.Empty != nil {
		m.Capture.IsEmpty = true
		m.Capture.Summary = notice.Sentence(open.Empty.Error())
		m.Capture.GamePorts = open.Found.GamePorts
		return
	}

	all := open.Found.Traffic.Records
	held := fmt.Sprintf("%s in %.0f s", report.Count(len(all), "motion message"), all[len(all)-1].Time)
	if clients := open.Found.Traffic.Clients; len(clients) > 1 {
		held += fmt.Sprintf(", of %d clients", len(clients))
		for _, client := range clients {
			m.Capture.Clients = append(m.Capture.Clients, client.String())
		}
	}
	m.Capture.Summary = held + ". Nothing else was kept, and nothing is uploaded."
	m.Warnings = open.Found.WarningTexts()

	records := open.Records
	m.List = b.messageList(fmt.Sprint(open.Name, open.Client), len(records), open.Chosen, func(row int) string {
		return messageLine(fmt.Sprintf("%.2f s", records[row].Time), records[row].Bytes)
	})
	m.Packets = []Packet{describePacket(records[open.Chosen].Bytes)}
}
