package capture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// linkType is the kind of header that each frame of a capture starts with.
type linkType uint16

const (
	loopback        linkType = 0
	ethernet        linkType = 1
	ppp             linkType = 9
	rawOpenBSD      linkType = 12
	pppSerial       linkType = 50
	pppOverEthernet linkType = 51
	rawIP           linkType = 101
	loopOpenBSD     linkType = 108
	linuxCooked     linkType = 113
	rawIPv4         linkType = 228
	rawIPv6         linkType = 229
	linuxCooked2    linkType = 276
)

var networkOrder = binary.BigEndian

// endpoint is one end of a UDP conversation. It has no padding, which makes it quick to hash.
type endpoint struct {
	address [16]byte
	size    uint16 // of the address: 4 or 16, or 0 in a listing, where the port is the client's number
	port    uint16
}

func (e endpoint) String() string {
	a := e.address
	switch e.size {
	case 0:
		return ""
	case 4:
		return fmt.Sprintf("%d.%d.%d.%d:%d", a[0], a[1], a[2], a[3], e.port)
	default: // package netip would add to the page's download
		var groups []string
		for group := range slices.Chunk(a[:], 2) {
			groups = append(groups, fmt.Sprintf("%x", networkOrder.Uint16(group)))
		}
		return fmt.Sprintf("[%s]:%d", strings.Join(groups, ":"), e.port)
	}
}

// stream is one direction between a client and one endpoint of the server.
type stream struct {
	from, to endpoint
}

// udpPacket is what a frame holds.
type udpPacket struct {
	stream
	payload []byte
	missing int    // bytes of the payload that were not captured
	rest    []byte // what follows it, such as the frame's padding
}

// setTime gives the packet in hand its time stamp, in seconds.
func (s *scanner) setTime(time float64) {
	if !s.hasTime || time < s.earliest {
		s.earliest = time
	}
	s.now = time
	s.hasTime = true
	s.untimed = false
}

// takeFrame digs down to the game's datagram, if the frame has one.
func (s *scanner) takeFrame(link linkType, frame []byte) {
	udp, instead := udpInFrame(link, frame)
	if instead != "" && link != ethernet { // the community's logger writes Ethernet whatever its header says
		if inEthernet, other := udpInFrame(ethernet, frame); other == "" {
			udp, instead = inEthernet, ""
		}
	}
	switch {
	case instead != "":
		s.seen.others[instead]++
	case s.ports.has(udp.to.port) || s.ports.has(udp.from.port):
		s.seen.onPorts++
		if udp.missing > 0 {
			s.cuts.longest = max(s.cuts.longest, len(frame))
		}
		s.takeDatagram(udp.stream, udp.payload, udp.missing)
	default:
		s.seen.addUDP(udp)
	}
	s.packets++
}

// udpInFrame unwraps a frame. If it holds no UDP, instead names what it does hold.
func udpInFrame(link linkType, frame []byte) (udp udpPacket, instead string) {
	const udpHeaderSize = 8
	ip, instead := ipIn(link, frame)
	if instead != "" {
		return udpPacket{}, instead
	}
	between, datagram, instead := udpIn(ip)
	if instead != "" {
		return udpPacket{}, instead
	}
	if len(datagram) < udpHeaderSize {
		return udpPacket{}, tooShort
	}

	between.from.port = networkOrder.Uint16(datagram)
	between.to.port = networkOrder.Uint16(datagram[2:])
	length := int(networkOrder.Uint16(datagram[4:]))
	if length < udpHeaderSize {
		length = len(datagram)
	}
	return udpPacket{
		stream:  between,
		payload: datagram[udpHeaderSize:min(length, len(datagram))],
		missing: max(length-len(datagram), 0),
		rest:    after(datagram, length),
	}, ""
}

// ipIn is a frame less its link header.
func ipIn(link linkType, frame []byte) (ip []byte, instead string) {
	switch link {
	case loopback, loopOpenBSD:
		return after(frame, 4), ""
	case rawIP, rawOpenBSD, rawIPv4, rawIPv6:
		return frame, ""
	case ethernet:
		return ipAfterType(after(frame, 12)) // past the two hardware addresses
	case ppp, pppSerial:
		return ipInPPP(bytes.TrimPrefix(frame, []byte{0xFF, 0x03})) // its address and control bytes may be left out
	case pppOverEthernet:
		return ipInPPP(after(frame, 6))
	case linuxCooked:
		return ipAfterType(after(frame, 14))
	case linuxCooked2:
		return after(frame, 20), ""
	default:
		return nil, linkName(link)
	}
}

// ipAfterType unwraps what starts with an EtherType.
func ipAfterType(data []byte) (ip []byte, instead string) {
	const (
		typeIPv4      = 0x0800
		typeIPv6      = 0x86DD
		typeVLAN      = 0x8100
		typeOuterVLAN = 0x88A8
		typePPPoE     = 0x8864
	)
	for len(data) > 2 {
		switch etherType := networkOrder.Uint16(data); etherType {
		case typeVLAN, typeOuterVLAN:
			data = after(data, 4)
		case typeIPv4, typeIPv6:
			return data[2:], ""
		case typePPPoE:
			return ipInPPP(after(data, 8))
		default:
			return nil, etherTypeName(etherType)
		}
	}
	return nil, tooShort
}

func ipInPPP(data []byte) (ip []byte, instead string) {
	const (
		protocolIPv4         = 0x21
		protocolIPv6         = 0x57
		firstControlProtocol = 0x8000
	)
	if len(data) < 2 {
		return nil, tooShort
	}
	protocol, payload := networkOrder.Uint16(data), data[2:]
	if data[0]%2 == 1 { // the protocol's leading zero is left out
		protocol, payload = uint16(data[0]), data[1:]
	}
	switch {
	case protocol == protocolIPv4 || protocol == protocolIPv6:
		return payload, ""
	case protocol >= firstControlProtocol:
		return nil, "PPP's own control messages"
	default:
		return nil, "compressed or encrypted PPP" + notRead
	}
}

// udpIn returns an IP packet's addresses and its UDP datagram.
// It ignores the IP total length, which the community's logger leaves at 0.
func udpIn(ip []byte) (between stream, datagram []byte, instead string) {
	const (
		protocolUDP  = 17
		v4HeaderSize = 20 // without options
		v6HeaderSize = 40
	)
	if len(ip) < v4HeaderSize {
		return stream{}, nil, tooShort
	}

	var protocol byte
	var source, destination []byte
	switch version := ip[0] >> 4; {
	case version == 4:
		if fragmentOffset := networkOrder.Uint16(ip[6:]) & 0x1FFF; fragmentOffset != 0 {
			return stream{}, nil, "later parts of a split IP packet"
		}
		protocol, source, destination = ip[9], ip[12:16], ip[16:20]
		datagram = after(ip, max(int(ip[0]&0xF)*4, v4HeaderSize))
	case version == 6 && len(ip) >= v6HeaderSize:
		protocol, source, destination = ip[6], ip[8:24], ip[24:40]
		datagram = ip[v6HeaderSize:]
	default:
		return stream{}, nil, "not IP"
	}
	if protocol != protocolUDP {
		return stream{}, nil, protocolName(protocol)
	}

	between.from.size = uint16(copy(between.from.address[:], source))
	between.to.size = uint16(copy(between.to.address[:], destination))
	return between, datagram, ""
}
