package capture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"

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

// fragment is a message, or a part of one.
type fragment struct {
	id           uint64
	index, count int
	size         int    // in bytes, with its header
	data         []byte // shorter than the size says if the packet was cut
}

func (f fragment) isWhole() bool { return fragmentHeaderSize+len(f.data) == f.size }

// carriesMessages reports whether a datagram's header says that it has fragments, and may be looked into.
func carriesMessages(datagram []byte) bool {
	if len(datagram) < 8 {
		return false
	}
	flags := gameOrder.Uint32(datagram[4:])
	return flags&hasFragments != 0 && flags&isLogin == 0
}

// fragmentsIn is a datagram less its headers, or nothing if it carries no messages.
func fragmentsIn(datagram []byte) []byte {
	if !carriesMessages(datagram) {
		return nil
	}
	return afterOptionalHeaders(after(datagram, packetHeaderSize), gameOrder.Uint32(datagram[4:]))
}

// cutFragment reads the fragment that data starts with, if its header is there.
func cutFragment(data []byte) (f fragment, rest []byte, ok bool) {
	if len(data) < fragmentHeaderSize {
		return fragment{}, data, false
	}
	f = fragment{
		id:    gameOrder.Uint64(data),
		count: int(gameOrder.Uint16(data[8:])),
		size:  int(gameOrder.Uint16(data[10:])),
		index: int(gameOrder.Uint16(data[12:])),
	}
	if f.size < fragmentHeaderSize {
		return fragment{}, data, false
	}
	f.data = data[fragmentHeaderSize:min(f.size, len(data))]
	return f, after(data, f.size), true
}

// takeDatagram takes the fragments of a datagram, of which so many more bytes were sent than were captured.
func (s *scanner) takeDatagram(between stream, datagram []byte, missing int) {
	unseen := missing // bytes of fragments of which nothing is known
	f, rest, ok := cutFragment(fragmentsIn(datagram))
	for ; ok; f, rest, ok = cutFragment(rest) {
		s.fragments++
		s.cuts.sample(f)
		if f.isWhole() {
			s.takeFragment(between, f)
		} else if missing > 0 {
			s.cuts.addFragment(between, s.now, f)
			unseen -= f.size - fragmentHeaderSize - len(f.data)
		}
	}

	mayCarryMessages := len(datagram) < 8 || carriesMessages(datagram)
	if missing > 0 && mayCarryMessages {
		s.cuts.addPacket(between, s.now, len(rest)+unseen)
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

// delivery is what is remembered of a message that was kept.
type delivery struct {
	checksum uint32
	record   int // its index
}

func (s *scanner) takeFragment(between stream, f fragment) {
	if f.index >= f.count || f.count > maxFragments {
		return
	}
	key := messageKey{id: f.id, stream: between}
	whole := piece{data: f.data, time: s.now}
	if f.count > 1 {
		whole = s.join(key, f)
	}
	s.noteAction(between.from, whole)
	if _, isMotion := wire.KindOf(whole.data); !isMotion {
		return
	}

	// A new login numbers its messages afresh, so a repeat must have the same bytes as well as the same key.
	checksum := crc32.ChecksumIEEE(whole.data)
	first, seen := s.delivered.get(key)
	if seen && first.checksum == checksum {
		if record := &s.records[first.record]; whole.time < record.Time { // the file has the repeat first
			record.Time = whole.time
			record.Packet = s.packets + 1
		}
		return
	}
	if s.deliver(between, whole.time, whole.data) {
		s.delivered.put(key, delivery{checksum: checksum, record: len(s.records) - 1})
	}
}

// piece is some bytes of a message, and when they came.
type piece struct {
	data         []byte
	time         float64
	index, count int // of its fragment
}

// join keeps a fragment. It returns the whole message if no other is missing, and otherwise no bytes.
func (s *scanner) join(key messageKey, f fragment) piece {
	pieces, _ := s.partial.get(key)
	pieces = slices.DeleteFunc(pieces, func(p piece) bool { return p.index == f.index || p.count != f.count })
	pieces = append(pieces, piece{data: bytes.Clone(upTo(f.data, maxFragmentSize)), time: s.now, index: f.index, count: f.count})
	if len(pieces) < f.count {
		s.partial.put(key, pieces)
		return piece{}
	}
	s.partial.put(key, nil)

	slices.SortFunc(pieces, func(a, b piece) int { return a.index - b.index })
	whole := piece{time: s.now}
	for _, p := range pieces {
		whole.data = append(whole.data, p.data...)
		whole.time = max(whole.time, p.time)
	}
	return whole
}
