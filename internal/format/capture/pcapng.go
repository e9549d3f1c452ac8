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
	simpleBlock    blockType = 3
	packetBlock    blockType = 6
)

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
	link linkType
	unit float64 // of its time stamps, in seconds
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
			s.takeBlock(&current, kind, block[8:length-4])
		}
		if err := s.skip(int(length)); err != nil {
			return err
		}
	}
}

// takeBlock ignores a block of any other type, and one too short for its type.
func (s *scanner) takeBlock(in *section, kind blockType, body []byte) {
	order := in.order
	switch {
	case kind == interfaceBlock && len(body) >= 8 && len(in.interfaces) < maxInterfaces:
		link := linkType(order.Uint16(body))
		in.interfaces = append(in.interfaces, netInterface{link: link, unit: timeUnit(order, body[8:])})

	case kind == packetBlock && len(body) >= 20:
		source := netInterface{link: ethernet, unit: microsecond}
		if id := order.Uint32(body); id < uint32(len(in.interfaces)) {
			source = in.interfaces[id]
		}
		stamp := uint64(order.Uint32(body[4:]))<<32 | uint64(order.Uint32(body[8:]))
		frame := upTo(body[20:], order.Uint32(body[12:]))
		s.takeFrame(source.link, float64(stamp)*source.unit, frame)
		s.packets++

	case kind == simpleBlock && len(body) >= 4 && len(in.interfaces) > 0:
		// It has no time stamp, so it gets that of the packet before.
		frame := upTo(body[4:], order.Uint32(body))
		s.takeFrame(in.interfaces[0].link, s.start+s.now, frame)
		s.packets++
	}
}

// timeUnit finds if_tsresol among an interface's options.
func timeUnit(order binary.ByteOrder, options []byte) float64 {
	const (
		resolutionCode = 9
		powerOfTwo     = 0x80 // without this bit, the value is a negative power of ten
	)
	for len(options) > 4 {
		if order.Uint16(options) == resolutionCode {
			value := int(options[4])
			if value&powerOfTwo != 0 {
				return math.Ldexp(1, -(value &^ powerOfTwo))
			}
			return math.Pow10(-value)
		}
		length := int(order.Uint16(options[2:]))
		padded := (length + 3) &^ 3
		options = after(options, 4+padded)
	}
	return microsecond
}
