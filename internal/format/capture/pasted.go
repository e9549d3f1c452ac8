package capture

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/text"
	"github.com/acmotion/motionlab/motion/wire"
)

// Pasted finds the messages in hex. It may hold any number of them, each bare, in a datagram of the game's, or in
// a whole frame. If the first message is cut off, it is returned together with the error.
func Pasted(source string) (records []task.Record, warnings []string, err error) {
	blocks, err := ParseHex(source)
	if err != nil {
		return nil, nil, err
	}
	warnings = text.Warnings(text.Decode(source))

	s := newScanner(Ports{})
	var faults []error
	for _, data := range blocks {
		if err := s.takePasted(data); err != nil {
			faults = append(faults, err)
		}
	}
	if len(s.records) == 0 {
		return failedPaste(blocks[0], warnings)
	}
	for _, fault := range faults {
		warnings = append(warnings, fault.Error())
	}
	if s.cuts.packets > 0 {
		warnings = append(warnings, "a packet is cut off, so the messages at its end are missing")
	}
	if s.malformed > 0 {
		warnings = append(warnings, "a motion message was too short for its contents, and was skipped")
	}
	return s.records, warnings, nil
}

// failedPaste says why bytes that gave no message are not one.
func failedPaste(data []byte, warnings []string) ([]task.Record, []string, error) {
	var m wire.Message
	err := m.Decode(data)
	if errors.Is(err, wire.ErrNotMotion) {
		return nil, warnings, err
	}
	return []task.Record{{Kind: m.Kind, Bytes: data}}, warnings, err
}

// takePasted takes one message or packet after another. The error is about the bytes that are left.
func (s *scanner) takePasted(data []byte) error {
	const longestPadding = 18 // bytes; what fills an empty Ethernet frame to its least size
	for len(data) > 0 {
		s.delivered = recent[delivery]{limit: maxDelivered} // what is pasted twice is shown twice
		length, err := messageLength(data)
		if err == nil {
			if rest := data[length:]; len(rest) > 0 && !startsPasted(rest) {
				s.deliver(stream{}, 0, data) // it shows them as its unread bytes
				return fmt.Errorf("the %d bytes after a message are not another motion message", len(rest))
			}
			s.deliver(stream{}, 0, data[:length])
			data = data[length:]
			continue
		}

		udp, isWrapped := unwrap(data)
		if !isWrapped {
			if len(data) <= longestPadding && len(bytes.Trim(data, "\x00")) == 0 {
				return nil
			}
			return fmt.Errorf("%d bytes were not decoded (%w)", len(data), err)
		}
		s.takeDatagram(udp.stream, udp.payload, udp.missing)
		data = udp.rest
	}
	return nil
}

// startsPasted reports whether bytes start like a motion message or a packet.
func startsPasted(data []byte) bool {
	_, isMotion := wire.KindOf(data)
	_, isWrapped := unwrap(data)
	return isMotion || isWrapped
}

// messageLength is the size of the motion message that data starts with.
func messageLength(data []byte) (int, error) {
	description, err := wire.Describe(data)
	if err != nil {
		return 0, err
	}
	if last := description.Fields[len(description.Fields)-1]; last.Name == "unread_bytes" {
		return last.Offset, nil
	}
	return len(data), nil
}

// unwrap finds the datagram that data starts with. Nothing says what it is wrapped in, so each wrapping is tried.
func unwrap(data []byte) (udpPacket, bool) {
	if _, isMotion := wire.KindOf(data); isMotion {
		return udpPacket{}, false
	}
	for _, link := range []linkType{ethernet, loopback, linuxCooked, linuxCooked2, rawIP} {
		udp, instead := udpInFrame(link, data)
		if instead == "" && len(udp.payload) >= packetHeaderSize {
			return udp, true
		}
	}

	first, _, ok := cutFragment(fragmentsIn(data))
	if !ok || !first.isWhole() || first.index >= first.count {
		return udpPacket{}, false
	}
	length := packetHeaderSize + int(gameOrder.Uint16(data[16:]))
	if length == packetHeaderSize { // a program that does not fill the length in
		length = len(data)
	}
	return udpPacket{
		payload: data[:min(length, len(data))],
		missing: max(length-len(data), 0),
		rest:    after(data, length),
	}, true
}
