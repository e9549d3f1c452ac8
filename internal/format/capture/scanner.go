package capture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
)

const (
	maxFrame   = 256 << 10     // bytes; the largest snapshot length that capture programs use
	bufferSize = maxFrame + 64 // a frame and its header can be looked at without a copy
)

// scanner holds what must be remembered between packets.
type scanner struct {
	in      *bufio.Reader
	ports   Ports
	message wire.Message // used again for each message

	size      int // the bytes that have been read
	fragments int
	packets   int     // how many have been read
	now       float64 // the latest time stamp in the order of the file, in seconds
	earliest  float64 // of all the time stamps; a listing's count from 0
	hasTime   bool    // there has been a time stamp
	untimed   bool    // the packet in hand has none

	partial   recent[[]piece]  // the fragments of each message that is not yet whole
	delivered recent[delivery] // the messages that were kept

	records []task.Record
	clients map[endpoint]int // their indexes, in the order of the file

	actions     map[endpoint][]action // by the client that sent them
	actionCount int

	seen      survey
	cuts      cuts
	malformed int
	stray     text.StrayBytes // of a listing
}

func newScanner(ports Ports) *scanner {
	return &scanner{
		ports:     ports,
		partial:   recent[[]piece]{limit: maxPartial},
		delivered: recent[delivery]{limit: maxDelivered},
		clients:   map[endpoint]int{},
		actions:   map[endpoint][]action{},
		seen:      newSurvey(),
	}
}

// damage is a fault past which a file cannot be read.
type damage string

func (d damage) Error() string { return string(d) }

// peek returns the next n bytes, which stay valid until the next peek. It gives io.EOF only if there are none.
func (s *scanner) peek(n int) ([]byte, error) {
	data, err := s.in.Peek(n)
	if errors.Is(err, io.EOF) && len(data) > 0 {
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

func (s *scanner) skip(n int) error {
	_, err := s.in.Discard(n)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// deliver keeps a whole message if it is a motion message, and reports whether it did.
func (s *scanner) deliver(between stream, time float64, data []byte) bool {
	if _, isMotion := wire.KindOf(data); !isMotion {
		return false
	}
	if err := s.message.Decode(data); err != nil {
		s.malformed++
		return false
	}

	// The message's kind tells the direction, since a client's own port may be in the server's range.
	client := between.to
	if s.message.Kind.FromClient() {
		client = between.from
	}
	index, isKnown := s.clients[client]
	if !isKnown {
		index = len(s.clients)
		s.clients[client] = index
	}
	record := task.Record{
		Time: time, Untimed: s.untimed, Packet: s.packets + 1, Client: index, Kind: s.message.Kind, Bytes: bytes.Clone(data),
	}
	if len(s.records) == cap(s.records) { // append alone would copy a long list many more times
		s.records = slices.Grow(s.records, len(s.records))
	}
	s.records = append(s.records, record)
	return true
}

// inOrder sorts what was found by time, since captures that were merged or joined need not be, and lists the clients.
func (s *scanner) inOrder() *Capture {
	isEarlier := func(i, j int) bool { return s.records[i].Time < s.records[j].Time }
	if !sort.SliceIsSorted(s.records, isEarlier) {
		sort.SliceStable(s.records, isEarlier)
	}

	// Number the clients again, in the new order.
	found := &Capture{Traffic: task.Traffic{Records: s.records}}
	numbers := make([]int, len(s.clients)) // by the old index; 0 until a client's first message
	for i := range found.Records {
		r := &found.Records[i]
		r.Time = max(r.Time-s.earliest, 0) // an untimed one may come before the first time stamp
		if numbers[r.Client] == 0 {
			numbers[r.Client] = len(found.Clients) + 1
			found.Clients = append(found.Clients, task.Client{Number: numbers[r.Client], From: r.Time})
		}
		r.Client = numbers[r.Client] - 1
		countMessage(&found.Clients[r.Client], r)
	}
	for client, old := range s.clients {
		index := numbers[old] - 1
		s.clients[client] = index
		found.Clients[index].Address = client.String()
	}
	return found
}

func (s *scanner) warnings() []string {
	warnings := append(s.stray.Warnings(), s.cuts.warnings(len(s.records))...)
	if len(s.records) > 0 { // otherwise the error lists every packet
		warnings = append(warnings, s.seen.leftOut()...)
	}
	if untimed := countUntimed(s.records); untimed > 0 {
		warnings = append(warnings, fmt.Sprintf(
			"%d of %d motion messages have no time, like those of pcapng's simple blocks", untimed, len(s.records)))
	}
	if s.malformed > 0 {
		skipped := fmt.Sprintf("%d motion messages were too short for their contents, and were skipped", s.malformed)
		warnings = append(warnings, skipped)
	}
	return warnings
}

func countUntimed(records []task.Record) (count int) {
	for _, r := range records {
		if r.Untimed {
			count++
		}
	}
	return count
}

// orderOf returns the byte order in which data starts with one of the magic numbers, or nil.
func orderOf(data []byte, magics ...uint32) binary.ByteOrder {
	if len(data) < 4 {
		return nil
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if slices.Contains(magics, order.Uint32(data)) {
			return order
		}
	}
	return nil
}

// after is data[n:], or nothing if the data is shorter.
func after(data []byte, n int) []byte {
	return data[min(n, len(data)):]
}

// upTo is data[:n], or all of the data if it is shorter.
func upTo(data []byte, n uint32) []byte {
	return data[:min(uint32(len(data)), n)]
}

// countMessage adds a message to its client's totals.
func countMessage(c *task.Client, r *task.Record) {
	c.To = r.Time
	if r.Kind.FromClient() {
		c.Sent++
	} else {
		c.Received++
	}
}
