package capture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"github.com/acmotion/motionlab/motion/wire"
)

// The game's datagram is a header, some optional headers, and then fragments. A message is one fragment or several.
const (
	packetHeaderSize   = 20
	fragmentHeaderSize = 16
)

// Flags of the packet header.
const (
	hasFragments = 0x4
	isLogin      = 0x10000 // such a packet holds credentials, and is never looked into
)

// The bounds on memory. A motion message has at most a few hundred bytes.
const (
	maxFragments    = 64      // in one message
	maxFragmentSize = 1 << 10 // bytes kept of each
	maxPartial      = 1 << 10 // messages that wait for a fragment
	maxDelivered    = 1 << 15 // messages remembered, so as to drop their repeats
)

// countedList stands for the size of a header that is a count and then that many words.
const countedList = 0

// optionalHeaders are in the order in which they follow the packet header. Sizes are in bytes.
var optionalHeaders = [...]struct{ flag, size uint32 }{
	{0x100, 8},
	{0x200, 16},
	{0x800, 32},
	{0x1000, countedList},
	{0x2000, countedList},
	{0x4000, 4},
	{0x20000, 8},
	{0x40000, 32},
	{0x80000, 8},
	{0x100000, 8},
	{0x200000, 8},
	{0x400000, 8},
	{0x1000000, 8},
	{0x2000000, 4},
	{0x4000000, 8},
	{0x8000000, 6},
}

var gameOrder = binary.LittleEndian

// messageKey says which message a fragment belongs to.
type messageKey struct {
	id uint64
	stream
}

func (s *scanner) takeDatagram(between stream, data []byte) {
	if len(data) < packetHeaderSize {
		return
	}
	flags := gameOrder.Uint32(data[4:])
	if flags&hasFragments == 0 || flags&isLogin != 0 {
		return
	}

	rest := afterOptionalHeaders(data[packetHeaderSize:], flags)
	for len(rest) >= fragmentHeaderSize {
		key := messageKey{id: gameOrder.Uint64(rest), stream: between}
		count := int(gameOrder.Uint16(rest[8:]))
		size := int(gameOrder.Uint16(rest[10:]))
		index := int(gameOrder.Uint16(rest[12:]))
		if size < fragmentHeaderSize || size > len(rest) {
			return
		}
		s.takeFragment(key, index, count, rest[fragmentHeaderSize:size])
		rest = rest[size:]
	}
}

func afterOptionalHeaders(data []byte, flags uint32) []byte {
	for _, header := range optionalHeaders {
		if flags&header.flag == 0 {
			continue
		}
		size := header.size
		if size == countedList && len(data) >= 4 {
			words := min(gameOrder.Uint32(data), maxFrame) // so that the size cannot overflow
			size = 4 + 4*words
		}
		data = after(data, int(size))
	}
	return data
}

func (s *scanner) takeFragment(key messageKey, index, count int, data []byte) {
	if index >= count || count > maxFragments {
		return
	}
	if count > 1 {
		data = s.join(key, index, count, data)
	}
	if _, isMotion := wire.KindOf(data); !isMotion {
		return
	}

	// A new login numbers its messages afresh, so a repeat must have the same bytes as well as the same key.
	checksum := crc32.ChecksumIEEE(data)
	earlier, seen := s.delivered.get(key)
	if seen && earlier == checksum {
		return
	}
	s.delivered.put(key, checksum)
	s.deliver(data)
}

// join keeps a fragment. It returns the whole message if no other is missing, and otherwise nil.
func (s *scanner) join(key messageKey, index, count int, data []byte) []byte {
	fragments, _ := s.partial.get(key)
	if len(fragments) != count {
		fragments = make([][]byte, count)
		s.partial.put(key, fragments)
	}
	fragments[index] = bytes.Clone(upTo(data, maxFragmentSize))

	for _, fragment := range fragments {
		if fragment == nil {
			return nil
		}
	}
	message := bytes.Join(fragments, nil)
	clear(fragments)
	return message
}
