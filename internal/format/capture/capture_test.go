package capture_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/wire"
)

var little = binary.LittleEndian

// played is what goes to and from the server in a run.
func played(s *scenario.Scenario) (records []capture.Record) {
	s.Settings = s.Settings.With(sim.Observer.ToWord("on"))
	for f := range s.Frames {
		for _, m := range slices.Concat(f.Sent, f.Observer.Received) {
			kind, _ := wire.KindOf(m.Bytes)
			records = append(records, capture.Record{Time: f.Time, Kind: kind, Bytes: bytes.Clone(m.Bytes)})
		}
	}
	return records
}

type packet struct {
	time float64
	ip   []byte
}

func udp(tb testing.TB, time float64, from, to layers.UDPPort, payload []byte) packet {
	tb.Helper()
	out, ip := gopacket.NewSerializeBuffer(), &layers.IPv4{Version: 4, Protocol: layers.IPProtocolUDP, SrcIP: []byte{127, 0, 0, 1}, DstIP: []byte{127, 0, 0, 1}}
	if err := gopacket.SerializeLayers(out, gopacket.SerializeOptions{FixLengths: true}, ip, &layers.UDP{SrcPort: from, DstPort: to}, gopacket.Payload(payload)); err != nil {
		tb.Fatal(err)
	}
	clear(out.Bytes()[2:4]) // the total length, as the community's logger leaves it
	return packet{time, out.Bytes()}
}

// datagram has two optional headers, one of them a list, and one fragment.
func datagram(flags uint32, blob, index, count int, data []byte) []byte {
	d := little.AppendUint32(make([]byte, 4), flags|0x4|0x1000|0x8000000)
	d = append(little.AppendUint32(append(d, make([]byte, 12)...), 2), make([]byte, 8+6)...)
	d = little.AppendUint64(d, uint64(blob))
	for _, word := range []int{count, 16 + len(data), index, 3} {
		d = little.AppendUint16(d, uint16(word))
	}
	return append(d, data...)
}

// traffic splits some messages and sends the pieces backward, repeats some, and mixes in what must be skipped.
func traffic(tb testing.TB, records []capture.Record) (packets []packet) {
	tb.Helper()
	for i, r := range records {
		from, to := layers.UDPPort(9000), layers.UDPPort(50000)
		if r.Kind.FromClient() {
			from, to = to, from
		}
		pieces := slices.Collect(slices.Chunk(r.Bytes, []int{448, 20, 448, 7}[i%4]))
		for range 1 + i%3/2 {
			for index, piece := range slices.Backward(pieces) {
				packets = append(packets, udp(tb, r.Time, from, to, datagram(0, i, index, len(pieces), piece)))
			}
		}
		if i%10 == 0 {
			packets = append(packets, udp(tb, r.Time, 53, 50000, datagram(0, -i, 0, 1, r.Bytes)),
				udp(tb, r.Time, from, to, datagram(0x10000, -i, 0, 1, r.Bytes)), udp(tb, r.Time, from, to, datagram(0, -i-1, 0, 1, []byte("\xDE\xF7\x00\x00secret chat"))))
		}
	}
	return packets
}

var linkHeaders = map[layers.LinkType][]byte{
	layers.LinkTypeEthernet: append(make([]byte, 12), 8, 0), layers.LinkTypeNull: {2, 0, 0, 0},
	layers.LinkTypeLinuxSLL: append(make([]byte, 14), 8, 0), layers.LinkTypeLinuxSLL2: append([]byte{8, 0}, make([]byte, 18)...), layers.LinkTypeRaw: {},
}

func file(tb testing.TB, format string, link layers.LinkType, packets []packet) []byte {
	tb.Helper()
	var out bytes.Buffer
	var write func(gopacket.CaptureInfo, []byte) error
	var err error
	flush := func() error { return nil }
	if strings.HasPrefix(format, "pcapng") {
		w, failed := pcapgo.NewNgWriter(&out, link)
		write, flush, err = w.WritePacket, w.Flush, failed
	} else {
		w := pcapgo.NewWriter(&out)
		if strings.Contains(format, "nano") {
			w = pcapgo.NewWriterNanos(&out)
		}
		write, err = w.WritePacket, w.WriteFileHeader(65535, link)
	}
	for _, p := range packets {
		frame := slices.Concat(linkHeaders[link], p.ip)
		at := time.Unix(1_483_228_800, int64(p.time*1e9))
		err = errors.Join(err, write(gopacket.CaptureInfo{Timestamp: at, CaptureLength: len(frame), Length: 0x7FFF0000}, frame))
	}
	if err := errors.Join(err, flush()); err != nil {
		tb.Fatal(err)
	}
	if strings.HasSuffix(format, "big") {
		return bigEndian(out.Bytes())
	}
	return out.Bytes()
}

// bigEndian turns round the numbers of a little-endian file, which is all that gopacket writes.
func bigEndian(data []byte) []byte {
	swap := func(at int, sizes ...int) int {
		for _, size := range sizes {
			slices.Reverse(data[at : at+size])
			at += size
		}
		return at
	}
	if data[0] != 0x0A {
		for at := swap(0, 4, 2, 2, 4, 4, 4, 4); at < len(data); {
			length := int(little.Uint32(data[at+8:]))
			at = swap(at, 4, 4, 4, 4) + length
		}
		return data
	}
	for at := 0; at < len(data); {
		kind, end := little.Uint32(data[at:]), at+int(little.Uint32(data[at+4:]))
		at = swap(at, map[uint32][]int{0x0A0D0D0A: {4, 4, 4, 2, 2, 8}, 1: {4, 4, 2, 2, 4}, 6: {4, 4, 4, 4, 4, 4, 4}}[kind]...)
		for kind != 6 && at < end-4 { // the options
			length := int(little.Uint16(data[at+2:]))
			at = swap(at, 2, 2) + (length+3)&^3
		}
		at = swap(end-4, 4)
	}
	return data
}

var formats = []string{"pcap", "pcap nano", "pcap big", "pcap nano big", "pcapng", "pcapng big"}

func same(got, want []capture.Record) bool {
	return slices.EqualFunc(got, want, func(a, b capture.Record) bool {
		return bytes.Equal(a.Bytes, b.Bytes) && math.Abs(a.Time-(b.Time-want[0].Time)) < 1e-5
	})
}

func TestEveryFormatAndLinkType(t *testing.T) {
	want := played(randomplay.Keys(1, 30))
	for _, format := range formats {
		for link := range linkHeaders {
			got, warnings, err := capture.Read(bytes.NewReader(file(t, format, link, traffic(t, want))))
			if !same(got, want) || warnings != nil || err != nil {
				t.Errorf("%s, %v: %d of %d messages, %v, %v", format, link, len(got), len(want), warnings, err)
			}
		}
	}
}

func TestACutOffFileYieldsWhatCameBefore(t *testing.T) {
	want := played(randomplay.Keys(1, 6))
	for _, format := range formats {
		data := file(t, format, layers.LinkTypeEthernet, traffic(t, want))
		got, warnings, err := capture.Read(bytes.NewReader(data[:len(data)/8*4+1]))
		if len(got) < 3 || !same(got, want[:len(got)]) || len(warnings) != 1 || !strings.Contains(warnings[0], "cut off") || err != nil {
			t.Errorf("%s: %d messages, %v, %v", format, len(got), warnings, err)
		}
	}
}

func TestSampleCapture(t *testing.T) {
	counts, extents := map[wire.Kind]int{}, 0.0
	warnings, err := capture.Scan(bytes.NewReader(testkit.Captured(t, "sample.pcap")), func(r capture.Record, m *wire.Message) {
		counts[r.Kind]++
		extents += float64(m.Extent)
	})
	want := map[wire.Kind]int{wire.MoveToState: 178, wire.Jump: 10, wire.AutonomousPosition: 86, wire.UpdateMotion: 238, wire.VectorUpdate: 4, wire.UpdatePosition: 412}
	if !maps.Equal(counts, want) || math.Abs(extents-7.808929) > 1e-6 || warnings != nil || err != nil {
		t.Error(counts, extents, warnings, err)
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestAnEndlessCaptureIsRefused(t *testing.T) {
	if _, _, err := capture.Read(io.MultiReader(bytes.NewReader(file(t, "pcap", layers.LinkTypeRaw, nil)), zeros{})); !errors.Is(err, capture.ErrTooLarge) {
		t.Error(err)
	}
}

func TestImportRecoversTheInput(t *testing.T) {
	original := testkit.Scenario(t, "set run-skill 300\nset jump-skill 450\n0 down forward\n1 down turn-left\n1.5 up turn-left\n2 down jump\n2.8 up jump\n"+
		"5 down backward\n6 up forward\n6.5 up backward\n7 tap autorun\n8 down strafe-left\n9 up strafe-left\n9.5 tap autorun\n11 do Wave\n14 do Magic\n15 down shift\n15 down forward\n17 up forward")
	imported, err := capture.Import(played(original), 0, math.Inf(1))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"set jump-skill 450", "set run-rate 2.65", "2.000 down jump", "7.000 tap autorun", "11.000 do Wave", "14.000 do Magic", "15.000 down shift", "at worst 0.01 m"} {
		if !strings.Contains(imported.String(), want) {
			t.Errorf("no %q in\n%v", want, imported)
		}
	}
	if late, err := capture.Import(played(original), 8.5, 10); err != nil || !strings.Contains(late.String(), "0.000 tap autorun") {
		t.Errorf("a stretch should start with what was held: %v, %v", late, err)
	}
}

// survives holds for any bytes: no panic, and whatever is imported is a valid scenario.
func survives(t interface{ Fatalf(string, ...any) }, data []byte) {
	records, _, _ := capture.Read(bytes.NewReader(data))
	if s, err := capture.Import(records, 0, 60); err == nil {
		if _, err := scenario.Parse(s.String()); err != nil {
			t.Fatalf("%v in\n%v", err, s)
		}
	}
	_, _ = capture.Pasted(data)
}

func TestDamagedFiles(t *testing.T) {
	packets := traffic(t, played(randomplay.Keys(1, 6)))
	files := [][]byte{file(t, "pcap", layers.LinkTypeEthernet, packets), file(t, "pcapng", layers.LinkTypeRaw, packets)}
	testkit.Property(t, func(t *rapid.T) {
		data := bytes.Clone(rapid.SampledFrom(files).Draw(t, "file"))
		for range 20 {
			data[rapid.IntRange(4, len(data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		survives(t, data)
	})
}

func FuzzCapture(f *testing.F) {
	for _, format := range formats {
		f.Add(file(f, format, layers.LinkTypeEthernet, traffic(f, played(testkit.Scenario(f, "0 down forward\n0.1 tap jump\n0.2 end")))))
	}
	f.Fuzz(func(t *testing.T, data []byte) { survives(t, data) })
}

func BenchmarkDecode(b *testing.B) {
	for _, edges := range []int{20_000, 200_000} {
		var packets []packet
		records := played(randomplay.Keys(1, 20_000))
		for i := range len(records) * edges / 20_000 { // one small message a packet is the slowest that real traffic gets
			packets = append(packets, udp(b, 0, 9000, 50000, datagram(0, i, 0, 1, records[i%len(records)].Bytes)))
		}
		data := file(b, "pcap", layers.LinkTypeEthernet, packets)
		b.Run(fmt.Sprint(len(data)>>20, "MB"), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				found := 0
				if _, err := capture.Scan(bytes.NewReader(data), func(capture.Record, *wire.Message) { found++ }); err != nil || found != len(packets) {
					b.Fatal(found, err)
				}
			}
		})
	}
}
