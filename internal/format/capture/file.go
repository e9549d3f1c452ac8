package capture

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// maxFrame is the largest snapshot length that capture programs use.
const maxFrame = 256 << 10

const (
	microsecondMagic = 0xA1B2C3D4
	nanosecondMagic  = 0xA1B23C4D
	byteOrderMagic   = 0x1A2B3C4D

	sectionBlock, interfaceBlock, simpleBlock, packetBlock = 0x0A0D0D0A, 1, 3, 6
)

// orderOf returns the byte order in which data starts with one of the magic numbers, or nil.
func orderOf(data []byte, magics ...uint32) binary.ByteOrder {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(data) >= 4 && slices.Contains(magics, order.Uint32(data)) {
			return order
		}
	}
	return nil
}

func isPcap(head []byte) bool   { return orderOf(head, microsecondMagic, nanosecondMagic) != nil }
func isPcapng(head []byte) bool { return orderOf(head, sectionBlock) != nil }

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

func (s *scanner) pcap() error {
	const fileHeader, recordHeader = 24, 16
	header, err := s.peek(fileHeader)
	if err != nil {
		return err
	}
	order, unit := orderOf(header, microsecondMagic, nanosecondMagic), 1e-6
	if order.Uint32(header) == nanosecondMagic {
		unit = 1e-9
	}
	link := linkType(order.Uint32(header[20:]))
	for size := fileHeader; ; s.packets++ {
		if err = s.skip(size); err == nil {
			header, err = s.peek(recordHeader)
		}
		if err != nil {
			return err
		}
		// Only the captured length can be trusted: one logger leaves garbage in the original length.
		length := order.Uint32(header[8:])
		if length > maxFrame {
			return damage(fmt.Sprintf("a packet claims to be %d bytes long", length))
		}
		size = recordHeader + int(length)
		record, err := s.peek(size)
		if err != nil {
			return err
		}
		s.frame(link, float64(order.Uint32(record))+float64(order.Uint32(record[4:]))*unit, record[recordHeader:])
	}
}

// port is one of the interfaces of a pcapng section.
type port struct {
	link linkType
	unit float64 // of its time stamps, in seconds
}

const maxPorts = 1024

func (s *scanner) pcapng() error {
	const leastBlock = 12
	var order binary.ByteOrder
	var ports []port
	for {
		head, err := s.peek(leastBlock)
		if err != nil {
			return err
		}
		if isPcapng(head) {
			if order, ports = orderOf(head[8:], byteOrderMagic), nil; order == nil {
				return damage("a section has no byte order mark")
			}
		}
		kind, length := order.Uint32(head), order.Uint32(head[4:])
		if length < leastBlock || length > MaxBytes {
			return damage(fmt.Sprintf("a block claims to be %d bytes long", length))
		}
		if length <= maxFrame {
			block, err := s.peek(int(length))
			if err != nil {
				return err
			}
			ports = s.block(order, ports, kind, block[8:length-4])
		}
		if err := s.skip(int(length)); err != nil {
			return err
		}
	}
}

func (s *scanner) block(order binary.ByteOrder, ports []port, kind uint32, body []byte) []port {
	upTo := func(data []byte, n uint32) []byte { return data[:min(uint32(len(data)), n)] }
	switch {
	case kind == interfaceBlock && len(body) >= 8 && len(ports) < maxPorts:
		return append(ports, port{linkType(order.Uint16(body)), timeUnit(order, body[8:])})
	case kind == packetBlock && len(body) >= 20:
		p := port{ethernet, 1e-6}
		if id := order.Uint32(body); id < uint32(len(ports)) {
			p = ports[id]
		}
		stamp := uint64(order.Uint32(body[4:]))<<32 | uint64(order.Uint32(body[8:]))
		s.frame(p.link, float64(stamp)*p.unit, upTo(body[20:], order.Uint32(body[12:])))
		s.packets++
	case kind == simpleBlock && len(body) >= 4 && len(ports) > 0:
		s.frame(ports[0].link, s.start+s.now, upTo(body[4:], order.Uint32(body))) // it has no time stamp
		s.packets++
	}
	return ports
}

// timeUnit finds if_tsresol among an interface's options.
func timeUnit(order binary.ByteOrder, options []byte) float64 {
	const resolution = 9
	for len(options) > 4 {
		if order.Uint16(options) == resolution && options[4] >= 0x80 {
			return math.Ldexp(1, -int(options[4]&0x7F))
		} else if order.Uint16(options) == resolution {
			return math.Pow10(-int(options[4]))
		}
		options = from(options, 4+(int(order.Uint16(options[2:]))+3)&^3)
	}
	return 1e-6
}

// from is data[n:], or nothing if the data is shorter.
func from(data []byte, n int) []byte { return data[min(n, len(data)):] }
