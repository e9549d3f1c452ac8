package capture_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/imported"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
)

// onePerPacket sends each record whole, at a time of its own, between two ports.
func onePerPacket(records []task.Record, server, client layers.UDPPort) []packet {
	var packets []packet
	for id, r := range records {
		p := packet{r.Time + float64(id)/1e4, server, client, whole(id, r.Bytes)}
		if r.Kind.FromClient() {
			p.from, p.to = client, server
		}
		packets = append(packets, p)
	}
	return packets
}

func importAll(t *testing.T, found *capture.Capture, client int) *imported.Run {
	t.Helper()
	run, err := found.Import(nil, client, 0, math.Inf(1))
	check(t, err)
	return run
}

func TestClientsAreKeptApart(t *testing.T) {
	// All three number their messages alike, and the last has a port in the server's range.
	keys := []string{"forward", "backward", "forward"}
	ports := []layers.UDPPort{50000, 50001, 9500}
	var packets []packet
	for i, key := range keys {
		packets = append(packets, onePerPacket(played(testkit.Scenario(t, "0 down "+key+"\n2 up "+key)), serverPort, ports[i])...)
	}
	found := open(t, pcap.file(t, ethernet, packets))
	if len(found.Clients) != len(keys) {
		t.Fatalf("got the clients %v, want %d", found.Clients, len(keys))
	}

	for i, key := range keys {
		text := freeRun(t, importAll(t, found, i))
		if strings.Count(text, " down ") != 1 || !strings.Contains(text, "down "+key) || !strings.Contains(text, withinCentimetres) {
			t.Errorf("client %d: want only a press of %s, in\n%s", i+1, key, text)
		}
		for _, word := range []string{fmt.Sprint(i + 1), fmt.Sprint(int(ports[i])), fmt.Sprint("127.0.0.1:", int(ports[i]))} {
			if got := found.FindClients(word); !slices.Equal(got, []int{i}) {
				t.Errorf("%s names the clients %v, want only index %d", word, got, i)
			}
		}
	}
}

func TestTheOrderOfPacketsChangesNothing(t *testing.T) {
	packets := onePerPacket(played(testkit.Scenario(t, everyControl)), serverPort, clientPort)
	want := read(t, pcap.file(t, ethernet, packets), "")
	for _, p := range packets[:20] { // sent again, later
		p.time += 0.5
		packets = append(packets, p)
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(packets), func(i, j int) { packets[i], packets[j] = packets[j], packets[i] })
	checkRecords(t, read(t, pcapng.file(t, ethernet, packets), ""), want)
}

// snapped is a pcap file with each frame cut to a length.
func snapped(t *testing.T, packets []packet, length int) []byte {
	t.Helper()
	var out bytes.Buffer
	w := pcapgo.NewWriter(&out)
	check(t, w.WriteFileHeader(uint32(length), layers.LinkTypeEthernet))
	writePackets(t, func(info gopacket.CaptureInfo, frame []byte) error {
		info.CaptureLength = min(len(frame), length)
		return w.WritePacket(info, frame[:info.CaptureLength])
	}, ethernet, packets)
	return out.Bytes()
}

func TestAShortSnapshotLengthCountsWhatIsLost(t *testing.T) {
	const headers = 96 // bytes ahead of a message in these frames
	sent := played(testkit.Scenario(t, everyControl))
	packets := onePerPacket(sent, serverPort, clientPort)
	for _, length := range []int{130, 150, 165} {
		lost := len(slices.DeleteFunc(slices.Clone(sent), func(r task.Record) bool { return headers+len(r.Bytes) <= length }))
		read(t, snapped(t, packets, length), fmt.Sprintf("of %d bytes cut %d of the game's packets short, which lost %d of %d",
			length, lost, lost, len(sent)))
	}

	caveats := importAll(t, open(t, snapped(t, packets, 165)), 0).Caveats
	if !slices.ContainsFunc(caveats, func(c imported.Caveat) bool { return c.Kind == imported.LostPackets && c.To > c.From }) {
		t.Errorf("no stretch of lost packets among %v", caveats)
	}
}

func TestACaptureWithNoMessageSaysWhatItHas(t *testing.T) {
	sent := played(testkit.Scenario(t, "0 down forward\n0 end"))[:1]
	usual := onePerPacket(sent, serverPort, clientPort)
	chat := []task.Record{{Bytes: []byte("\xDE\xF7\x00\x00chat")}}
	tests := []struct {
		name            string
		data            []byte
		want, gamePorts string
	}{
		{"no packets", pcap.file(t, ethernet, nil), "has no packets", ""},
		{"another port", pcap.file(t, ethernet, onePerPacket(sent, 60000, clientPort)), "looks like the game's (1)", "60000"},
		{"other UDP", pcap.file(t, ethernet, onePerPacket(chat, otherPort, clientPort)), "UDP on port 53 (1)", ""},
		{"only chat", pcap.file(t, ethernet, onePerPacket(chat, serverPort, clientPort)), "UDP on those ports (1)", ""},
		{"ARP", pcap.file(t, link{kind: ethernet.kind, header: zerosThen(12, 8, 6)}, usual), "ARP (1)", ""},
		{"Wi-Fi", pcap.file(t, link{kind: layers.LinkTypeIEEE80211Radio}, usual), "Wi-Fi", ""},
		{"only headers", snapped(t, usual, 68), "snapshot length of 68 bytes", ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := capture.Read(bytes.NewReader(test.data), capture.Ports{})
			empty, ok := errors.AsType[*capture.EmptyError](err)
			if !ok || !strings.Contains(err.Error(), test.want) {
				t.Fatalf("got %v, want an EmptyError that says %q", err, test.want)
			}
			if empty.GamePorts != test.gamePorts {
				t.Errorf("got the game's ports %q, want %q", empty.GamePorts, test.gamePorts)
			}
		})
	}
}

func TestPorts(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"", "9000-10013"},
		{"19000", "19000-19001"},
		{"65535", "65535-65535"},
		{" 9000, 19000–19010 ", "9000-9001,19000-19010"},
	} {
		ports, err := capture.ParsePorts(test.source)
		if err != nil || ports.String() != test.want {
			t.Errorf("%q: got %v and %v, want %s", test.source, ports, err, test.want)
		}
	}
	for _, source := range []string{"0", "-1", "65536", "9-8", "9000-", "http"} {
		if ports, err := capture.ParsePorts(source); err == nil {
			t.Errorf("%q: got %v, want an error", source, ports)
		}
	}
}

func TestADroppedPacketIsNoticed(t *testing.T) {
	records := played(testkit.Scenario(t, "0 down forward\n0.5 up forward\n3 down turn-left\n4 up turn-left"))
	isRelease := func(r task.Record) bool { return r.Kind.FromClient() && r.Time == 0.5 }
	whole := open(t, pcap.file(t, ethernet, onePerPacket(records, serverPort, clientPort)))
	if caveats := importAll(t, whole, 0).Caveats; len(caveats) > 0 {
		t.Errorf("the whole capture has the caveats %v", caveats)
	}

	lacking := onePerPacket(slices.DeleteFunc(records, isRelease), serverPort, clientPort)
	found := open(t, pcap.file(t, ethernet, lacking))
	coversRelease := func(c imported.Caveat) bool { return c.Kind == imported.MissingActions && c.From <= 15 && c.To >= 15 }
	if caveats := importAll(t, found, 0).Caveats; !slices.ContainsFunc(caveats, coversRelease) {
		t.Errorf("got the caveats %v, want a missing action at tick 15", caveats)
	}
}

func TestPacketsThatAreLeftOutAreCounted(t *testing.T) {
	sent := played(testkit.Scenario(t, "0 down forward\n1 up forward"))
	usual := pcapng.file(t, ethernet, onePerPacket(sent, serverPort, clientPort))
	three := onePerPacket(sent[:3], serverPort, clientPort)
	for want, more := range map[string][]byte{
		"3 packets were left out, as they are Wi-Fi":                       pcapng.file(t, link{kind: layers.LinkTypeIEEE80211Radio}, three),
		"3 packets were left out, as they are of link":                     pcapng.file(t, link{kind: 147}, three),
		"3 packets were left out, as they are MPLS":                        pcapng.file(t, link{kind: ethernet.kind, header: zerosThen(12, 0x88, 0x47)}, three),
		"3 packets that look like the game's were left out, as port 19000": pcapng.file(t, ethernet, onePerPacket(sent[:3], 19000, clientPort)),
	} {
		if got := read(t, slices.Concat(usual, more), want); len(got) != len(sent) {
			t.Errorf("%s: got %d messages, want %d", want, len(got), len(sent))
		}
	}
}

// block is a pcapng block with some words ahead of a frame.
func block(kind uint32, frame []byte, words ...uint32) []byte {
	length := uint32(12 + 4*len(words) + (len(frame)+3)&^3)
	var data []byte
	for _, word := range append([]uint32{kind, length}, words...) {
		data = little.AppendUint32(data, word)
	}
	data = append(data, frame...)
	return little.AppendUint32(append(data, make([]byte, -len(frame)&3)...), length)
}

func TestEachKindOfPacketBlock(t *testing.T) {
	sent := played(testkit.Scenario(t, "0 down forward\n1 up forward"))
	packets := onePerPacket(sent, serverPort, clientPort)
	want := read(t, pcap.file(t, ethernet, packets), "")

	old := pcapng.file(t, ethernet, nil)
	for _, p := range packets {
		const dropped = 7 << 16
		frame := ethernet.frame(t, p)
		nanoseconds := uint64(p.time * 1e9)
		old = append(old, block(2, frame, dropped, uint32(nanoseconds>>32), uint32(nanoseconds), uint32(len(frame)), 0)...)
	}
	checkRecords(t, read(t, old, ""), want)
	read(t, append(old, block(6, nil, 5, 0, 0, 0, 0)...), "an interface that the file does not describe")

	// A simple block has no time stamp. The others keep theirs, though it comes first.
	frame := ethernet.frame(t, packets[0])
	mixed := slices.Concat(pcapng.file(t, ethernet, nil), block(3, frame, uint32(len(frame))), pcapng.file(t, ethernet, packets[1:]))
	got := read(t, mixed, fmt.Sprintf("1 of %d motion messages have no time", len(sent)))
	checkRecords(t, got[1:], want[1:])
	if _, err := open(t, mixed).Import(nil, 0, 0, 60); err == nil || !strings.Contains(err.Error(), "have no time") {
		t.Errorf("the import gave %v, want it refused for want of times", err)
	}
}

func packed(t *testing.T, data []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	check(t, errors.Join(err, w.Close()))
	return out.Bytes()
}

func TestAGzippedCaptureIsRead(t *testing.T) {
	want := played(testkit.Scenario(t, everyControl))
	for _, f := range formats {
		data := packed(t, f.file(t, ethernet, traffic(want)))
		if !capture.Recognise(data[:len(data)/2]) {
			t.Errorf("%s is not recognised", f.name)
		}
		checkRecords(t, read(t, data, ""), want)
		read(t, data[:len(data)/2], "the gzipped file is damaged or cut short")
	}
}

func TestACapturePastALimitIsRefused(t *testing.T) {
	sent := played(testkit.Scenario(t, "0 down forward\n0 end"))[:1]
	var crowd []packet
	for port := range layers.UDPPort(1001) {
		crowd = append(crowd, onePerPacket(sent, serverPort, clientPort+port)...)
	}
	open(t, pcap.file(t, ethernet, crowd[:1000]))

	emptyPackets := packed(t, make([]byte, 16*100_000))
	for want, data := range map[string][]byte{
		"limit of 1000 clients":    pcap.file(t, ethernet, crowd),
		"limit of 5000000 packets": slices.Concat(packed(t, pcap.file(t, ethernet, nil)), bytes.Repeat(emptyPackets, 51)),
	} {
		if _, err := capture.Read(bytes.NewReader(data), capture.Ports{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the %s", err, want)
		}
	}
}
