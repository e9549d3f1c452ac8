package capture

import "encoding/binary"

// linkType is the kind of header that each frame of a capture starts with.
type linkType uint16

const (
	loopback     linkType = 0
	ethernet     linkType = 1
	rawOpenBSD   linkType = 12
	rawIP        linkType = 101
	loopOpenBSD  linkType = 108
	linuxCooked  linkType = 113
	rawIPv4      linkType = 228
	rawIPv6      linkType = 229
	linuxCooked2 linkType = 276
)

var networkOrder = binary.BigEndian

// stream is one direction between a client and one endpoint of the server.
type stream struct {
	server   [16]byte // its IP address
	port     uint16
	toServer bool
}

func isServerPort(port uint16) bool {
	return port >= 9000 && port <= 10013
}

// takeFrame digs down to the game's datagram, if the frame has one. The time is in seconds.
func (s *scanner) takeFrame(link linkType, time float64, frame []byte) {
	const udpHeaderSize = 8
	if s.packets == 0 {
		s.start = time
	}
	s.now = time - s.start

	source, destination, udp := udpIn(ipIn(link, frame))
	if udp == nil && link != ethernet { // the community's logger writes Ethernet whatever its header says
		source, destination, udp = udpIn(ipIn(ethernet, frame))
	}
	if len(udp) < udpHeaderSize {
		return
	}

	var between stream
	sourcePort := networkOrder.Uint16(udp)
	destinationPort := networkOrder.Uint16(udp[2:])
	switch {
	case isServerPort(destinationPort):
		between = stream{port: destinationPort, toServer: true}
		copy(between.server[:], destination)
	case isServerPort(sourcePort):
		between = stream{port: sourcePort}
		copy(between.server[:], source)
	default:
		return
	}

	length := int(networkOrder.Uint16(udp[4:]))
	if length >= udpHeaderSize && length < len(udp) {
		udp = udp[:length] // the rest is the frame's padding
	}
	s.takeDatagram(between, udp[udpHeaderSize:])
}

// ipIn is a frame less its link header.
func ipIn(link linkType, frame []byte) []byte {
	switch link {
	case loopback, loopOpenBSD:
		return after(frame, 4)
	case rawIP, rawOpenBSD, rawIPv4, rawIPv6:
		return frame
	case linuxCooked:
		return after(frame, 16)
	case linuxCooked2:
		return after(frame, 20)
	default:
		return ipInEthernet(frame)
	}
}

func ipInEthernet(frame []byte) []byte {
	const (
		typeIPv4 = 0x0800
		typeIPv6 = 0x86DD
		typeVLAN = 0x8100
	)
	rest := after(frame, 12) // the two hardware addresses
	for len(rest) > 4 && networkOrder.Uint16(rest) == typeVLAN {
		rest = rest[4:]
	}
	if len(rest) <= 2 {
		return nil
	}
	etherType := networkOrder.Uint16(rest)
	if etherType != typeIPv4 && etherType != typeIPv6 {
		return nil
	}
	return rest[2:]
}

// udpIn returns an IP packet's addresses and its UDP datagram, or nils if it has none.
// It ignores the IP total length, which the community's logger leaves at 0.
func udpIn(ip []byte) (source, destination, udp []byte) {
	const (
		protocolUDP  = 17
		v4HeaderSize = 20 // without options
		v6HeaderSize = 40
	)
	if len(ip) < v4HeaderSize {
		return nil, nil, nil
	}

	switch version := ip[0] >> 4; version {
	case 4:
		headerSize := max(int(ip[0]&0xF)*4, v4HeaderSize)
		fragmentOffset := networkOrder.Uint16(ip[6:]) & 0x1FFF
		if ip[9] == protocolUDP && fragmentOffset == 0 {
			return ip[12:16], ip[16:20], after(ip, headerSize)
		}
	case 6:
		if len(ip) >= v6HeaderSize && ip[6] == protocolUDP {
			return ip[8:24], ip[24:40], ip[v6HeaderSize:]
		}
	}
	return nil, nil, nil
}
