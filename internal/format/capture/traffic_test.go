package capture_test

// This file turns a simulated run into the packets and files that a capture program would have recorded.

import (
	"bytes"
	"encoding/binary"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

var little = binary.LittleEndian

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// played is what goes to and from the server in a run.
func played(s *scenario.Scenario) []task.Record {
	s.Settings = s.Settings.With(sim.Observer.ToWord("on"))
	var records []task.Record
	for frame := range s.Frames {
		for _, m := range slices.Concat(frame.Sent, frame.Observer.Received) {
			kind, _ := wire.KindOf(m.Bytes)
			records = append(records, task.Record{Time: frame.Time, Kind: kind, Bytes: bytes.Clone(m.Bytes)})
		}
	}
	return records
}

// fragment is a part of a message, in a datagram of its own.
type fragment struct {
	flags        uint32 // more flags for the packet header
	id           int
	index, count int
	data         []byte
}

func whole(id int, data []byte) fragment {
	return fragment{id: id, count: 1, data: data}
}

// datagram has two optional headers before the fragment: a list of two words, and one of six bytes.
func (f fragment) datagram() []byte {
	const (
		hasFragments = 0x4
		hasList      = 0x1000
		hasSixBytes  = 0x8000000
	)
	d := make([]byte, 20)
	little.PutUint32(d[4:], f.flags|hasFragments|hasList|hasSixBytes)
	little.PutUint16(d[16:], uint16(4+2*4+6+16+len(f.data)))
	d = little.AppendUint32(d, 2)
	d = append(d, make([]byte, 2*4+6)...)

	d = little.AppendUint64(d, uint64(f.id))
	d = little.AppendUint16(d, uint16(f.count))
	d = little.AppendUint16(d, uint16(16+len(f.data)))
	d = little.AppendUint16(d, uint16(f.index))
	d = little.AppendUint16(d, 3) // the queue
	return append(d, f.data...)
}

const (
	serverPort layers.UDPPort = 9000
	clientPort layers.UDPPort = 50000
	otherPort  layers.UDPPort = 53
)

// packet is a UDP datagram, and when it was seen.
type packet struct {
	time     float64
	from, to layers.UDPPort
	fragment fragment
}

// traffic sends each record as a packet or several. It splits some messages and sends the pieces backward,
// repeats some, and mixes in what must be skipped.
func traffic(records []task.Record) []packet {
	const isLogin = 0x10000
	chat := []byte("\xDE\xF7\x00\x00secret chat")
	pieceSizes := []int{448, 20, 448, 7}

	var packets []packet
	for id, r := range records {
		from, to := serverPort, clientPort
		if r.Kind.FromClient() {
			from, to = to, from
		}

		var message []packet
		pieces := slices.Collect(slices.Chunk(r.Bytes, pieceSizes[id%len(pieceSizes)]))
		for index, piece := range slices.Backward(pieces) {
			message = append(message, packet{r.Time, from, to, fragment{id: id, index: index, count: len(pieces), data: piece}})
		}
		packets = append(packets, message...)
		if id%3 == 2 {
			packets = append(packets, message...)
		}

		if id%10 == 0 {
			unused := -id - 1
			packets = append(packets,
				packet{r.Time, otherPort, clientPort, whole(unused, chat)},
				packet{r.Time, from, to, fragment{flags: isLogin, id: unused, count: 1, data: r.Bytes}},
				packet{r.Time, from, to, whole(unused, chat)})
		}
	}
	return packets
}

// link is how a packet is wrapped in a frame.
type link struct {
	name   string
	kind   layers.LinkType
	header []byte
	ipv6   bool
}

// zerosThen is so many zero bytes, and then the given ones.
func zerosThen(zeros int, then ...byte) []byte {
	return append(make([]byte, zeros), then...)
}

var (
	ethernet = link{name: "Ethernet", kind: layers.LinkTypeEthernet, header: zerosThen(12, 0x08, 0)}
	rawIP    = link{name: "raw IP", kind: layers.LinkTypeRaw}

	links = []link{
		ethernet,
		rawIP,
		{name: "IPv6", kind: layers.LinkTypeEthernet, header: zerosThen(12, 0x86, 0xDD), ipv6: true},
		{name: "VLAN", kind: layers.LinkTypeEthernet, header: zerosThen(12, 0x81, 0, 0, 7, 0x08, 0)},
		{name: "two VLANs", kind: layers.LinkTypeEthernet, header: zerosThen(12, 0x88, 0xA8, 0, 5, 0x81, 0, 0, 7, 0x08, 0)},
		{name: "PPPoE", kind: layers.LinkTypeEthernet, header: zerosThen(12, 0x88, 0x64, 0x11, 0, 0, 1, 0, 0, 0, 0x21)},
		{name: "PPP", kind: layers.LinkTypePPP, header: []byte{0xFF, 0x03, 0, 0x21}},
		{name: "PPP with a short header", kind: layers.LinkTypePPP, header: []byte{0x21}},
		{name: "bare PPPoE", kind: layers.LinkTypePPPEthernet, header: []byte{0x11, 0, 0, 1, 0, 0, 0, 0x21}},
		{name: "loopback", kind: layers.LinkTypeNull, header: []byte{2, 0, 0, 0}},
		{name: "Linux cooked", kind: layers.LinkTypeLinuxSLL, header: zerosThen(14, 0x08, 0)},
		{name: "Linux cooked 2", kind: layers.LinkTypeLinuxSLL2, header: append([]byte{0x08, 0}, zerosThen(18)...)},
		{name: "Ethernet that claims to be loopback", kind: layers.LinkTypeNull, header: ethernet.header},
	}
)

func (l link) frame(tb testing.TB, p packet) []byte {
	tb.Helper()
	home := net.IPv4(127, 0, 0, 1)
	var ip gopacket.SerializableLayer = &layers.IPv4{Version: 4, Protocol: layers.IPProtocolUDP, SrcIP: home, DstIP: home}
	if l.ipv6 {
		ip = &layers.IPv6{Version: 6, NextHeader: layers.IPProtocolUDP, SrcIP: net.IPv6loopback, DstIP: net.IPv6loopback}
	}
	udp := &layers.UDP{SrcPort: p.from, DstPort: p.to}

	out := gopacket.NewSerializeBuffer()
	options := gopacket.SerializeOptions{FixLengths: true}
	check(tb, gopacket.SerializeLayers(out, options, ip, udp, gopacket.Payload(p.fragment.datagram())))
	clear(out.Bytes()[2:4]) // IPv4's total length, as the community's logger leaves it
	return slices.Concat(l.header, out.Bytes())
}

// format is a kind of capture file.
type format struct {
	name                 string
	ng, nanos, bigEndian bool
}

var (
	pcap   = format{name: "pcap"}
	pcapng = format{name: "pcapng", ng: true}

	formats = []format{
		pcap,
		pcapng,
		{name: "pcap in nanoseconds", nanos: true},
		{name: "big-endian pcap", bigEndian: true},
		{name: "big-endian pcap in nanoseconds", nanos: true, bigEndian: true},
		{name: "big-endian pcapng", ng: true, bigEndian: true},
	}
)

func (f format) file(tb testing.TB, l link, packets []packet) []byte {
	tb.Helper()
	var out bytes.Buffer
	if f.ng {
		w, err := pcapgo.NewNgWriter(&out, l.kind)
		check(tb, err)
		writePackets(tb, w.WritePacket, l, packets)
		check(tb, w.Flush())
		if f.bigEndian {
			swapPcapng(out.Bytes())
		}
		return out.Bytes()
	}

	w := pcapgo.NewWriter(&out)
	if f.nanos {
		w = pcapgo.NewWriterNanos(&out)
	}
	check(tb, w.WriteFileHeader(65535, l.kind))
	writePackets(tb, w.WritePacket, l, packets)
	if f.bigEndian {
		swapPcap(out.Bytes())
	}
	return out.Bytes()
}

func writePackets(tb testing.TB, write func(gopacket.CaptureInfo, []byte) error, l link, packets []packet) {
	tb.Helper()
	const (
		start   = 1_483_228_800 // the first of January 2017
		garbage = 0x7FFF0000    // as one logger leaves the original length
	)
	for _, p := range packets {
		frame := l.frame(tb, p)
		at := time.Unix(start, int64(p.time*1e9))
		check(tb, write(gopacket.CaptureInfo{Timestamp: at, CaptureLength: len(frame), Length: garbage}, frame))
	}
}

// swap turns round the numbers of the given sizes that start at an offset, and returns where they end.
// gopacket writes only little-endian files.
func swap(data []byte, at int, sizes ...int) int {
	for _, size := range sizes {
		slices.Reverse(data[at : at+size])
		at += size
	}
	return at
}

func swapPcap(data []byte) {
	at := swap(data, 0, 4, 2, 2, 4, 4, 4, 4)
	for at < len(data) {
		length := int(little.Uint32(data[at+8:]))
		at = swap(data, at, 4, 4, 4, 4) + length
	}
}

func swapPcapng(data []byte) {
	const (
		sectionBlock   = 0x0A0D0D0A
		interfaceBlock = 1
		packetBlock    = 6
	)
	fieldSizes := map[uint32][]int{
		sectionBlock:   {4, 4, 4, 2, 2, 8},
		interfaceBlock: {4, 4, 2, 2, 4},
		packetBlock:    {4, 4, 4, 4, 4, 4, 4},
	}
	for at := 0; at < len(data); {
		kind := little.Uint32(data[at:])
		trailer := at + int(little.Uint32(data[at+4:])) - 4
		at = swap(data, at, fieldSizes[kind]...)
		for kind != packetBlock && at < trailer { // the options
			length := int(little.Uint16(data[at+2:]))
			at = swap(data, at, 2, 2) + (length+3)&^3
		}
		at = swap(data, trailer, 4)
	}
}
