// Package capture pulls the motion messages out of a packet capture, and turns
// a player's into a scenario. Nothing else in a capture is kept.
package capture

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
)

// MaxBytes is the largest capture that is read.
const MaxBytes = 256 << 20

// The ways in which reading fails outright.
var (
	ErrTooLarge   = fmt.Errorf("the capture is larger than the limit of %d MB", MaxBytes>>20)
	ErrNotCapture = errors.New("this is not a pcap or pcapng file")
)

// Record is one motion message.
type Record struct {
	Time  float64 // seconds since the first packet
	Kind  wire.Kind
	Bytes []byte
}

// Recognise reports whether a file starts like a capture.
func Recognise(head []byte) bool { return isPcap(head) || isPcapng(head) || isListing(head) }

// Scan streams a capture's motion messages to found, which must copy any bytes that it keeps.
// Damage part of the way through is a warning, and what came before it counts.
func Scan(r io.Reader, found func(Record, *wire.Message)) (warnings []string, err error) {
	limited := &io.LimitedReader{R: r, N: MaxBytes + 1}
	s := newScanner(found)
	s.in = bufio.NewReaderSize(limited, maxFrame+64)
	switch head, _ := s.in.Peek(64); {
	case isPcap(head):
		err = s.pcap()
	case isPcapng(head):
		err = s.pcapng()
	case isListing(head):
		err = s.listing()
	case bytes.HasPrefix(head, []byte{0x1F, 0x8B}) || bytes.HasPrefix(head, []byte("PK")):
		return nil, fmt.Errorf("%w but a compressed one; unpack it first", ErrNotCapture)
	default:
		return nil, ErrNotCapture
	}
	var fault damage
	switch {
	case limited.N == 0:
		return nil, ErrTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF):
		warnings = append(warnings, fmt.Sprintf("the file is cut off after %d whole packets; those were read", s.packets))
	case errors.As(err, &fault):
		warnings = append(warnings, fmt.Sprintf("the file is damaged after %d packets (%s); those were read", s.packets, fault))
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	warnings = append(warnings, s.stray.Warnings()...)
	return append(warnings, s.warnings()...), nil
}

// Read returns all of a capture's motion messages.
func Read(r io.Reader) (records []Record, warnings []string, err error) {
	warnings, err = Scan(r, func(record Record, _ *wire.Message) {
		record.Bytes = bytes.Clone(record.Bytes)
		records = append(records, record)
	})
	return records, warnings, err
}

// Pasted finds the messages in bytes that are one message, a datagram of the game's, or a whole frame.
func Pasted(data []byte) (records []Record, err error) {
	var m wire.Message
	if err = m.Decode(data); !errors.Is(err, wire.ErrNotMotion) {
		return []Record{{Kind: m.Kind, Bytes: data}}, err
	}
	s := newScanner(func(r Record, _ *wire.Message) {
		records = append(records, Record{Kind: r.Kind, Bytes: bytes.Clone(r.Bytes)})
	})
	s.datagram(stream{}, data)
	for _, link := range []linkType{ethernet, loopback, linuxCooked, rawIP} {
		s.frame(link, 0, data)
	}
	if len(records) == 0 {
		return nil, err
	}
	return records, nil
}

// damage is a fault past which a file cannot be read.
type damage string

func (d damage) Error() string { return string(d) }

// isListing recognises JSON Lines with "dir" and "hex", such as "motionlab decode" prints.
func isListing(head []byte) bool {
	start := text.Decode(string(head))
	return strings.HasPrefix(start, "{") && strings.Contains(start, `"dir"`)
}

func (s *scanner) listing() error {
	lines := bufio.NewScanner(text.NewReader(s.in))
	for ; lines.Scan(); s.packets++ {
		s.stray.Check(s.packets+1, lines.Bytes())
		var line struct {
			T   float64
			Hex string
		}
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		} else if json.Unmarshal(lines.Bytes(), &line) != nil {
			return damage("a line is not JSON")
		}
		data, err := hex.DecodeString(line.Hex)
		if err != nil {
			return damage("a line's hex is not hex")
		}
		s.now = line.T
		s.deliver(data)
	}
	return cmp.Or(lines.Err(), io.EOF)
}
