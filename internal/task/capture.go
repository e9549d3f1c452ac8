package task

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/wire"
)

// Traffic is the motion messages of a capture.
type Traffic struct {
	Records []Record `json:"-"` // in order of time; there is at least one
	Clients []Client // in the order of their first messages
}

// Record is one motion message.
type Record struct {
	Time    float64 // seconds since the earliest packet
	Packet  int     // the number in the file of the packet that completed it, from 1
	Client  int     // who sent or received it, as an index of Clients
	Untimed bool    // the file does not say when it came, so Time is that of the packet before
	Kind    wire.Kind
	Bytes   []byte
}

// Client is one running copy of the game, as told apart by its address and port.
type Client struct {
	Number         int    // from 1
	Address        string // with its port; a listing has none
	Sent, Received int    // motion messages
	From, To       float64
}

// String describes the client in a line that starts with its number.
func (c Client) String() string {
	name := strings.TrimSpace(fmt.Sprintf("%d: %s", c.Number, c.Address))
	return fmt.Sprintf("%s sent %d and received %d, from %.0f s to %.0f s", name, c.Sent, c.Received, c.From, c.To)
}

// Senders is the indexes of the clients that sent a motion message. Only they have a run to import.
func (t Traffic) Senders() (indexes []int) {
	for i, client := range t.Clients {
		if client.Sent > 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// FindClients is the indexes of the clients that a word names: by number, or else by address, port or both.
func (t Traffic) FindClients(word string) (indexes []int) {
	if number, err := strconv.Atoi(word); err == nil && number >= 1 && number <= len(t.Clients) {
		return []int{number - 1}
	}
	for i, client := range t.Clients {
		address := client.Address
		if address == word || strings.HasPrefix(address, word+":") || strings.HasSuffix(address, ":"+word) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// RecordsOf is the messages that one client sent and received.
func (t Traffic) RecordsOf(client int) []Record {
	if len(t.Clients) == 1 {
		return t.Records
	}
	var records []Record
	for _, r := range t.Records {
		if r.Client == client {
			records = append(records, r)
		}
	}
	return records
}

// Recording is a part of a /recordcast log. ACE appends to one file for each character, so a log may span days.
type Recording struct {
	From, To  float64 // seconds from the log's first line
	FirstLine int
}

// String gives its place in the file and its length.
func (r Recording) String() string {
	return fmt.Sprintf("from line %d, %.0f s long", r.FirstLine, r.To-r.From)
}
