package capture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
)

const (
	packetHeader, fragmentHeader = 20, 16
	hasFragments                 = 0x4
	isLogin                      = 0x10000 // such a packet holds credentials, and is never looked into

	// The bounds on memory. A motion message has at most a few hundred bytes.
	maxFragments  = 64
	maxPartial    = 1 << 10
	maxRemembered = 1 << 15
	maxPiece      = 1 << 10
)

// optionalHeaders are in the order in which they follow the packet header. Size 0 is a counted list.
var optionalHeaders = [...]struct{ flag, size uint32 }{
	{0x100, 8}, {0x200, 16}, {0x800, 32}, {0x1000, 0}, {0x2000, 0}, {0x4000, 4}, {0x20000, 8}, {0x40000, 32},
	{0x80000, 8}, {0x100000, 8}, {0x200000, 8}, {0x400000, 8}, {0x1000000, 8}, {0x2000000, 4}, {0x4000000, 8}, {0x8000000, 6},
}

var game = binary.LittleEndian

// blob names one message among the fragments.
type blob struct {
	id uint64
	stream
}

// recent is a map that forgets its older half when it is full.
type recent[V any] struct {
	limit      int
	young, old map[blob]V
}

func (r *recent[V]) get(key blob) (V, bool) {
	if value, ok := r.young[key]; ok {
		return value, true
	}
	value, ok := r.old[key]
	return value, ok
}

func (r *recent[V]) put(key blob, value V) {
	if r.young == nil || len(r.young) >= r.limit {
		if r.young, r.old = r.old, r.young; r.young == nil {
			r.young = map[blob]V{}
		}
		clear(r.young)
	}
	r.young[key] = value
}

// scanner holds what must be remembered between packets.
type scanner struct {
	stray text.StrayBytes // of a listing

	in         *bufio.Reader
	found      func(Record, *wire.Message)
	message    wire.Message
	packets    int
	start, now float64

	delivered recent[uint32] // the checksum of each message, since a new login counts blobs afresh
	partial   recent[[][]byte]
	malformed int
}

func newScanner(found func(Record, *wire.Message)) *scanner {
	return &scanner{found: found, delivered: recent[uint32]{limit: maxRemembered}, partial: recent[[][]byte]{limit: maxPartial}}
}

func (s *scanner) datagram(between stream, data []byte) {
	if len(data) < packetHeader {
		return
	}
	flags, rest := game.Uint32(data[4:]), data[packetHeader:]
	if flags&hasFragments == 0 || flags&isLogin != 0 {
		return
	}
	for _, header := range optionalHeaders {
		if flags&header.flag == 0 {
			continue
		} else if header.size == 0 && len(rest) >= 4 {
			header.size = 4 + 4*min(game.Uint32(rest), maxFrame)
		}
		rest = from(rest, int(header.size))
	}
	for len(rest) >= fragmentHeader {
		size := int(game.Uint16(rest[10:]))
		if size < fragmentHeader || size > len(rest) {
			return
		}
		s.fragment(blob{game.Uint64(rest), between}, int(game.Uint16(rest[12:])), int(game.Uint16(rest[8:])), rest[fragmentHeader:size])
		rest = rest[size:]
	}
}

func (s *scanner) fragment(key blob, index, count int, data []byte) {
	if index >= count || count > maxFragments {
		return
	}
	if count > 1 {
		pieces, _ := s.partial.get(key)
		if len(pieces) != count {
			pieces = make([][]byte, count)
			s.partial.put(key, pieces)
		}
		pieces[index] = append([]byte{}, data[:min(len(data), maxPiece)]...)
		if slices.ContainsFunc(pieces, func(piece []byte) bool { return piece == nil }) {
			return
		}
		data = bytes.Join(pieces, nil)
		clear(pieces)
	}
	if _, isMotion := wire.KindOf(data); !isMotion {
		return
	}
	sum := crc32.ChecksumIEEE(data)
	if before, seen := s.delivered.get(key); !seen || before != sum {
		s.delivered.put(key, sum)
		s.deliver(data)
	}
}

func (s *scanner) deliver(data []byte) {
	if _, isMotion := wire.KindOf(data); !isMotion {
		return
	} else if s.message.Decode(data) != nil {
		s.malformed++
		return
	}
	s.found(Record{s.now, s.message.Kind, data}, &s.message)
}

func (s *scanner) warnings() []string {
	if s.malformed > 0 {
		return []string{fmt.Sprintf("%d motion messages were too short for their contents, and were skipped", s.malformed)}
	}
	return nil
}
