// Package capture pulls the motion messages out of a packet capture or pasted hex, and turns a player's messages
// into a scenario. Nothing else in a capture is kept.
//
// A capture is unwrapped in layers: the file gives frames (pcap.go, pcapng.go), a frame gives a UDP datagram
// (network.go), and datagrams give fragments, which are joined into messages (packet.go).
package capture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/acmotion/motionlab/motion/wire"
)

const (
	// MaxBytes is the largest capture that is read.
	MaxBytes = 256 << 20

	// HeadBytes is how much of a file's start Recognise needs.
	HeadBytes = 64
)

// The ways in which reading fails outright.
var (
	ErrTooLarge   = fmt.Errorf("the capture is larger than the limit of %d MB", MaxBytes>>20)
	ErrNotCapture = errors.New("this is not a pcap or pcapng file")
)

// Record is one motion message.
type Record struct {
	Time   float64 // seconds since the first packet
	Packet int     // the number of the packet that completed it, from 1
	Kind   wire.Kind
	Bytes  []byte
}

// Recognise reports whether a file starts like a capture.
func Recognise(head []byte) bool {
	return isPcap(head) || isPcapng(head) || isListing(head)
}

// isCompressed recognises gzip and zip.
func isCompressed(head []byte) bool {
	return bytes.HasPrefix(head, []byte{0x1F, 0x8B}) || bytes.HasPrefix(head, []byte("PK"))
}

// Scan streams a capture's motion messages to onMessage, which must copy any bytes that it keeps.
// Damage part of the way through is a warning, and what came before it counts.
func Scan(r io.Reader, onMessage func(Record, *wire.Message)) (warnings []string, err error) {
	limited := &io.LimitedReader{R: r, N: MaxBytes + 1}
	s := newScanner(onMessage)
	s.in = bufio.NewReaderSize(limited, bufferSize)

	head, _ := s.in.Peek(HeadBytes) // a file may be shorter than that
	switch {
	case isPcap(head):
		err = s.readPcap()
	case isPcapng(head):
		err = s.readPcapng()
	case isListing(head):
		err = s.readListing()
	case isCompressed(head):
		return nil, fmt.Errorf("%w but a compressed one; unpack it first", ErrNotCapture)
	default:
		return nil, ErrNotCapture
	}

	// Each reader goes on until something stops it. At the end of a whole file, that is io.EOF.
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
// A message that is cut off is returned together with the error.
func Pasted(data []byte) ([]Record, error) {
	var m wire.Message
	err := m.Decode(data)
	if !errors.Is(err, wire.ErrNotMotion) {
		return []Record{{Kind: m.Kind, Bytes: data}}, err
	}

	// Nothing says what the message is wrapped in, so try each wrapping.
	var records []Record
	s := newScanner(func(r Record, _ *wire.Message) {
		records = append(records, Record{Kind: r.Kind, Bytes: bytes.Clone(r.Bytes)})
	})
	s.takeDatagram(stream{}, data)
	for _, link := range []linkType{ethernet, loopback, linuxCooked, rawIP} {
		s.takeFrame(link, 0, data)
	}
	if len(records) == 0 {
		return nil, err
	}
	return records, nil
}
