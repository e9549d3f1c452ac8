package capture

import (
	"fmt"
	"strconv"
	"strings"
)

// Client is one running copy of the game, as told apart by its address and port.
type Client struct {
	Number         int    // from 1
	Address        string // with its port; a listing has none
	Sent, Received int    // motion messages
	From, To       float64
}

func (c *Client) count(r *Record) {
	c.To = r.Time
	if r.Kind.FromClient() {
		c.Sent++
	} else {
		c.Received++
	}
}

// String describes the client in a line that starts with its number.
func (c Client) String() string {
	name := strings.TrimSpace(fmt.Sprintf("%d: %s", c.Number, c.Address))
	return fmt.Sprintf("%s sent %d and received %d, from %.0f s to %.0f s", name, c.Sent, c.Received, c.From, c.To)
}

// Senders is the indexes of the clients that sent a motion message. Only they have a run to import.
func (c *Capture) Senders() (indexes []int) {
	for i, client := range c.Clients {
		if client.Sent > 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// FindClients is the indexes of the clients that a word names: by number, or else by address, port or both.
func (c *Capture) FindClients(word string) (indexes []int) {
	if number, err := strconv.Atoi(word); err == nil && number >= 1 && number <= len(c.Clients) {
		return []int{number - 1}
	}
	for i, client := range c.Clients {
		address := client.Address
		if address == word || strings.HasPrefix(address, word+":") || strings.HasSuffix(address, ":"+word) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// RecordsOf is the messages that one client sent and received.
func (c *Capture) RecordsOf(client int) []Record {
	if len(c.Clients) == 1 {
		return c.Records
	}
	var records []Record
	for _, r := range c.Records {
		if r.Client == client {
			records = append(records, r)
		}
	}
	return records
}
