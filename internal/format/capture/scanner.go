package capture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
)

const (
	maxFrame   = 256 << 10     // bytes; the largest snapshot length that capture programs use
	bufferSize = maxFrame + 64 // a frame and its header can be looked at without a copy
)

// scanner holds what must be remembered between packets.
type scanner struct {
	in        *bufio.Reader
	onMessage func(Record, *wire.Message)
	message   wire.Message // used again for each message

	packets int     // how many have been read
	start   float64 // the first packet's time stamp, in seconds
	now     float64 // seconds since start

	partial   recent[[][]byte] // the fragments of each message that is not yet whole
	delivered recent[uint32]   // the checksum of each message that was passed on

	malformed int
	stray     text.StrayBytes // of a listing
}

func newScanner(onMessage func(Record, *wire.Message)) *scanner {
	return &scanner{
		onMessage: onMessage,
		partial:   recent[[][]byte]{limit: maxPartial},
		delivered: recent[uint32]{limit: maxDelivered},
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

// deliver passes on a whole message, if it is a motion message.
func (s *scanner) deliver(data []byte) {
	if _, isMotion := wire.KindOf(data); !isMotion {
		return
	}
	if err := s.message.Decode(data); err != nil {
		s.malformed++
		return
	}
	s.onMessage(Record{Time: s.now, Packet: s.packets + 1, Kind: s.message.Kind, Bytes: data}, &s.message)
}

func (s *scanner) warnings() []string {
	warnings := s.stray.Warnings()
	if s.malformed > 0 {
		skipped := fmt.Sprintf("%d motion messages were too short for their contents, and were skipped", s.malformed)
		warnings = append(warnings, skipped)
	}
	return warnings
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
