package capture

import (
	"encoding/binary"
	"fmt"
	"math"
)

// blockType is the first word of a pcapng block.
type blockType uint32

const (
	sectionBlock   blockType = 0x0A0D0D0A
	interfaceBlock blockType = 1
	oldPacketBlock blockType = 2
	simpleBlock    blockType = 3
	packetBlock    blockType = 6
)

// headerSize is how many bytes of a block's body come before its frame or its options.
func (kind blockType) headerSize() int {
	switch kind {
	case interfaceBlock:
		return 8
	case packetBlock, oldPacketBlock:
		return 20
	case simpleBlock:
		return 4
	default:
		return 0
	}
}

const errNoInterface = damage("a packet is from an interface that the file does not describe")

const (
	byteOrderMagic = 0x1A2B3C4D
	maxInterfaces  = 1024
)

// section is a part of a pcapng file. Each has its own byte order and interfaces.
type section struct {
	order      binary.ByteOrder
	interfaces []netInterface
}

type netInterface struct {
	link   linkType
	unit   float64 // of its time stamps, in seconds
	offset float64 // seconds to add to them
}

func isPcapng(head []byte) bool {
	return orderOf(head, uint32(sectionBlock)) != nil
}

func (s *scanner) readPcapng() error {
	const smallestBlock = 12 // its type, its length, and its length again
	var current section
	for {
		head, err := s.peek(smallestBlock)
		if err != nil {
			return err
		}
		if isPcapng(head) {
			current = section{order: orderOf(head[8:], byteOrderMagic)}
			if current.order == nil {
				return damage("a section has no byte order mark")
			}
		}

		kind := blockType(current.order.Uint32(head))
		length := current.order.Uint32(head[4:])
		if length < smallestBlock || length > MaxBytes {
			return damage(fmt.Sprintf("a block claims to be %d bytes long", length))
		}
		if length <= maxFrame { // a longer block is skipped unread
			block, err := s.peek(int(length))
			if err != nil {
				return err
			}
			if err := s.takeBlock(&current, kind, block[8:length-4]); err != nil {
				return err
			}
		}
		if err := s.skip(int(length)); err != nil {
			return err
		}
	}
}

// takeBlock ignores a block of any other type.
func (s *scanner) takeBlock(in *section, kind blockType, body []byte) error {
	if len(body) < kind.headerSize() {
		return damage("a block is too short for its type")
	}
	order := in.order
	switch kind {
	case interfaceBlock:
		if len(in.interfaces) == maxInterfaces {
			return damage(fmt.Sprintf("a section has more than %d interfaces", maxInterfaces))
		}
		in.interfaces = append(in.interfaces, readInterface(order, body))

	case packetBlock, oldPacketBlock:
		id := order.Uint32(body)
		if kind == oldPacketBlock { // half of that word counts dropped packets
			id = uint32(order.Uint16(body))
		}
		if id >= uint32(len(in.interfaces)) {
			return errNoInterface
		}
		source := in.interfaces[id]
		stamp := uint64(order.Uint32(body[4:]))<<32 | uint64(order.Uint32(body[8:]))
		s.setTime(source.offset + float64(stamp)*source.unit)
		s.takeFrame(source.link, upTo(body[kind.headerSize():], order.Uint32(body[12:])))

	case simpleBlock:
		if len(in.interfaces) == 0 {
			return errNoInterface
		}
		s.untimed = true
		s.takeFrame(in.interfaces[0].link, upTo(body[kind.headerSize():], order.Uint32(body)))

	default:
	}
	return nil
}

// readInterface reads an interface's block, with its options if_tsresol and if_tsoffset.
func readInterface(order binary.ByteOrder, body []byte) netInterface {
	const (
		resolutionCode = 9
		offsetCode     = 14
	)
	found := netInterface{link: linkType(order.Uint16(body)), unit: microsecond}
	for options := body[8:]; len(options) > 4; {
		code := order.Uint16(options)
		length := int(order.Uint16(options[2:]))
		value := options[4:]
		switch {
		case code == resolutionCode:
			found.unit = timeUnit(value[0])
		case code == offsetCode && len(value) >= 8:
			found.offset = float64(int64(order.Uint64(value)))
		}
		padded := (length + 3) &^ 3
		options = after(value, padded)
	}
	return found
}

// timeUnit is in seconds.
func timeUnit(resolution byte) float64 {
	const powerOfTwo = 0x80 // without this bit, the value is a negative power of ten
	if resolution&powerOfTwo != 0 {
		return math.Ldexp(1, -int(resolution&^powerOfTwo))
	}
	return math.Pow10(-int(resolution))
}
