package capture

import "fmt"

// A pcap file's first word gives its byte order and the unit of its time stamps.
const (
	microsecondMagic = 0xA1B2C3D4
	nanosecondMagic  = 0xA1B23C4D
)

const (
	microsecond = 1e-6
	nanosecond  = 1e-9
)

func isPcap(head []byte) bool {
	return orderOf(head, microsecondMagic, nanosecondMagic) != nil
}

func (s *scanner) readPcap() error {
	const (
		fileHeaderSize   = 24
		recordHeaderSize = 16
	)
	header, err := s.peek(fileHeaderSize)
	if err != nil {
		return err
	}
	order := orderOf(header, microsecondMagic, nanosecondMagic)
	link := linkType(order.Uint32(header[20:]))
	unit := microsecond
	if order.Uint32(header) == nanosecondMagic {
		unit = nanosecond
	}
	if err := s.skip(fileHeaderSize); err != nil {
		return err
	}

	for {
		header, err := s.peek(recordHeaderSize)
		if err != nil {
			return err
		}
		// Only the captured length can be trusted: one logger leaves garbage in the original length.
		length := order.Uint32(header[8:])
		if length > maxFrame {
			return damage(fmt.Sprintf("a packet claims to be %d bytes long", length))
		}
		record, err := s.peek(recordHeaderSize + int(length))
		if err != nil {
			return err
		}

		seconds := float64(order.Uint32(record))
		fraction := float64(order.Uint32(record[4:]))
		s.setTime(seconds + fraction*unit)
		s.takeFrame(link, record[recordHeaderSize:])
		if err := s.skip(len(record)); err != nil {
			return err
		}
	}
}
