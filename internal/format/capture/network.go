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

const firstPort, lastPort = 9000, 10013 // of the game's servers

// stream is one direction between a client and one endpoint of the server.
type stream struct {
	server   [16]byte
	port     uint16
	toServer bool
}

var network = binary.BigEndian

// frame digs down to the game's datagram, if there is one.
func (s *scanner) frame(link linkType, time float64, data []byte) {
	if s.packets == 0 {
		s.start = time
	}
	s.now = time - s.start
	source, destination, udp := udpIn(ipIn(link, data))
	if udp == nil && link != ethernet { // the community's logger writes Ethernet whatever its header says
		source, destination, udp = udpIn(ipIn(ethernet, data))
	}
	if len(udp) < 8 {
		return
	}
	key, address := stream{port: network.Uint16(udp[2:]), toServer: true}, destination
	if key.port < firstPort || key.port > lastPort {
		key, address = stream{port: network.Uint16(udp)}, source
	}
	if key.port < firstPort || key.port > lastPort {
		return
	}
	if length := int(network.Uint16(udp[4:])); length >= 8 && length < len(udp) {
		udp = udp[:length]
	}
	copy(key.server[:], address)
	s.datagram(key, udp[8:])
}

func ipIn(link linkType, frame []byte) []byte {
	switch link {
	case loopback, loopOpenBSD:
		return from(frame, 4)
	case rawIP, rawOpenBSD, rawIPv4, rawIPv6:
		return frame
	case linuxCooked:
		return from(frame, 16)
	case linuxCooked2:
		return from(frame, 20)
	default:
		const ipv4, ipv6, vlan = 0x0800, 0x86DD, 0x8100
		rest := from(frame, 12)
		for len(rest) > 4 && network.Uint16(rest) == vlan {
			rest = rest[4:]
		}
		if len(rest) > 2 && (network.Uint16(rest) == ipv4 || network.Uint16(rest) == ipv6) {
			return rest[2:]
		}
		return nil
	}
}

// udpIn ignores the IP total length, which that logger leaves at 0.
func udpIn(ip []byte) (source, destination, udp []byte) {
	const protocolUDP = 17
	switch {
	case len(ip) >= 20 && ip[0]>>4 == 4 && ip[9] == protocolUDP && network.Uint16(ip[6:])&0x1FFF == 0:
		return ip[12:16], ip[16:20], from(ip, max(int(ip[0]&0xF)*4, 20))
	case len(ip) >= 40 && ip[0]>>4 == 6 && ip[6] == protocolUDP:
		return ip[8:24], ip[24:40], ip[40:]
	}
	return nil, nil, nil
}
