package capture_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/analysis/randomplay"
	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/format/gzipped"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/internal/testkit"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/wire"
)

// read reads a capture, which must give just one warning that contains wantWarning, or none if that is empty.
func read(t *testing.T, data []byte, wantWarning string) []task.Record {
	t.Helper()
	found := open(t, data)
	warnings := found.Warnings
	if wantWarning == "" && len(warnings) > 0 {
		t.Errorf("got the warnings %q, want none", warnings)
	}
	if wantWarning != "" && (len(warnings) != 1 || !strings.Contains(warnings[0], wantWarning)) {
		t.Errorf("got the warnings %q, want one that says %q", warnings, wantWarning)
	}
	return found.Records
}

func open(t *testing.T, data []byte) *capture.Capture {
	t.Helper()
	found, err := capture.Read(bytes.NewReader(data), capture.Ports{})
	check(t, err)
	return found
}

// checkRecords counts the wanted times from the first, as a capture does.
func checkRecords(t *testing.T, got, want []task.Record) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d messages, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i].Kind != want[i].Kind || !bytes.Equal(got[i].Bytes, want[i].Bytes) {
			t.Fatalf("message %d: got %v %x, want %v %x", i, got[i].Kind, got[i].Bytes, want[i].Kind, want[i].Bytes)
		}
		wantTime := want[i].Time - want[0].Time
		if math.Abs(got[i].Time-wantTime) >= 1e-5 {
			t.Fatalf("message %d: got the time %v, want %v", i, got[i].Time, wantTime)
		}
	}
}

func TestEveryFormatAndLinkType(t *testing.T) {
	want := played(randomplay.Keys(1, 30))
	for _, f := range formats {
		for _, l := range links {
			t.Run(f.name+", "+l.name, func(t *testing.T) {
				data := f.file(t, l, traffic(want))
				if !capture.Recognise(data[:64]) {
					t.Error("the file is not recognised")
				}
				checkRecords(t, read(t, data, ""), want)
			})
		}
	}
}

func TestACutOffFileYieldsWhatCameBefore(t *testing.T) {
	want := played(randomplay.Keys(1, 6))
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) {
			data := f.file(t, ethernet, traffic(want))
			half := len(data)/8*4 + 1 // odd, so never the end of a pcapng block
			got := read(t, data[:half], "cut off")
			if len(got) < 3 {
				t.Fatalf("got %d messages, want at least 3", len(got))
			}
			checkRecords(t, got, want[:len(got)])
		})
	}
}

func TestADamagedFileYieldsWhatCameBefore(t *testing.T) {
	want := played(randomplay.Keys(1, 6))
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) {
			data := slices.Concat(f.file(t, ethernet, traffic(want)), bytes.Repeat([]byte{0xFF}, 32))
			checkRecords(t, read(t, data, "claims to be 4294967295 bytes long"), want)
		})
	}
}

func TestAListingIsReadLikeACapture(t *testing.T) {
	want := played(testkit.Scenario(t, "0 down forward\n0.5 tap jump\n2 end"))
	var listing bytes.Buffer
	for _, r := range want {
		fmt.Fprintf(&listing, `{"t":%.6f,"dir":"s2c","hex":"%x"}`+"\n\n", r.Time, r.Bytes)
	}
	checkRecords(t, read(t, listing.Bytes(), ""), want)

	listing.WriteString("not JSON\n")
	checkRecords(t, read(t, listing.Bytes(), "a line is not JSON"), want)
}

func TestOnlyTheSameBytesAreARepeat(t *testing.T) {
	want := played(testkit.Scenario(t, "0 down forward\n0 down turn-left\n0 end"))
	var packets []packet
	for _, r := range want {
		sent := packet{r.Time, serverPort, clientPort, whole(1, r.Bytes)}
		packets = append(packets, sent, sent)
	}
	checkRecords(t, read(t, pcap.file(t, ethernet, packets), ""), want)
}

func TestAMessageTooShortForItsContentsIsSkipped(t *testing.T) {
	records := played(randomplay.Keys(1, 6))
	records[1].Bytes = records[1].Bytes[:14]
	got := read(t, pcap.file(t, ethernet, traffic(records)), "1 motion messages were too short")
	checkRecords(t, got, slices.Delete(records, 1, 2))
}

func TestPastedMessagesMayBeSeveralAndWrapped(t *testing.T) {
	want := played(testkit.Scenario(t, "0 down forward\n0 end"))[:1]
	sent := packet{from: clientPort, to: serverPort, fragment: whole(1, want[0].Bytes)}
	tests := []struct {
		name string
		data []byte
	}{
		{"a message", want[0].Bytes},
		{"a datagram", sent.fragment.datagram()},
		{"an IP packet", rawIP.frame(t, sent)},
		{"an Ethernet frame", ethernet.frame(t, sent)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			for _, spelling := range spellings(test.data) {
				for _, count := range []int{1, 3} {
					source := strings.Repeat(spelling+"\n", count)
					got, warnings, err := capture.Pasted(source)
					if err != nil || len(warnings) > 0 {
						t.Fatalf("got %v and %q for\n%s", err, warnings, source)
					}
					checkRecords(t, got, slices.Repeat(want, count))
				}
			}

			for _, rest := range []string{"12345678", hex.EncodeToString(test.data[:len(test.data)-9])} {
				got, warnings, err := capture.Pasted(hex.EncodeToString(test.data) + rest)
				if err != nil || len(got) != 1 || len(warnings) != 1 {
					t.Errorf("before %s: got %d messages, %q and %v, want one message and a warning", rest, len(got), warnings, err)
				}
			}
		})
	}

	if _, _, err := capture.Pasted("0123456789abcdef"); !errors.Is(err, wire.ErrNotMotion) {
		t.Errorf("for other bytes: got %v, want %v", err, wire.ErrNotMotion)
	}
}

func TestSampleCapture(t *testing.T) {
	counts := map[wire.Kind]int{}
	extents := 0.0
	for _, r := range read(t, testkit.Captured(t, "sample.pcap"), "") {
		var m wire.Message
		check(t, m.Decode(r.Bytes))
		counts[r.Kind]++
		extents += float64(m.Extent)
	}

	wantCounts := map[wire.Kind]int{
		wire.MoveToState: 178, wire.Jump: 10, wire.AutonomousPosition: 86,
		wire.UpdateMotion: 238, wire.VectorUpdate: 4, wire.UpdatePosition: 412,
	}
	if !maps.Equal(counts, wantCounts) {
		t.Errorf("got the messages %v, want %v", counts, wantCounts)
	}
	const wantExtents = 7.808929
	if math.Abs(extents-wantExtents) > 1e-6 {
		t.Errorf("the jumps' extents add up to %v, want %v", extents, wantExtents)
	}
}

// zeros is a reader that never ends.
type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestFilesThatAreRefused(t *testing.T) {
	hugeBlock := little.AppendUint32([]byte{0xAD, 0x0B, 0, 0}, capture.MaxBytes)
	tests := []struct {
		name string
		file io.Reader
		want error
	}{
		{"endless", io.MultiReader(bytes.NewReader(pcapng.file(t, rawIP, nil)), bytes.NewReader(hugeBlock), zeros{}), capture.ErrTooLarge},
		{"gzipped and cut short", strings.NewReader("\x1F\x8B\x08\x00"), gzipped.ErrDamaged},
		{"empty", strings.NewReader(""), capture.ErrNotCapture},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if _, err := capture.Read(test.file, capture.Ports{}); !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v", err, test.want)
			}
		})
	}
}

// fataler is a testing.T or a rapid.T.
type fataler interface {
	Fatalf(format string, args ...any)
}

// checkSurvives holds for any bytes: nothing panics, and whatever is imported is a valid scenario.
func checkSurvives(t fataler, data []byte) {
	_, _, _ = capture.Pasted(hex.EncodeToString(data[min(len(data), 40):])) // from a pcap's first frame
	found, err := capture.Read(bytes.NewReader(data), capture.Ports{})
	if err != nil {
		return
	}
	run, err := found.Import(nil, 0, 0, 60)
	if err != nil {
		return
	}
	if _, err := scenario.Parse(run.Scenario.String()); err != nil {
		t.Fatalf("the imported scenario does not parse: %v in\n%v", err, run.Scenario)
	}
}

func TestRandomDamage(t *testing.T) {
	packets := traffic(played(randomplay.Keys(1, 6)))
	files := [][]byte{pcap.file(t, ethernet, packets), pcapng.file(t, rawIP, packets)}
	testkit.Property(t, func(t *rapid.T) {
		data := bytes.Clone(rapid.SampledFrom(files).Draw(t, "file"))
		for range 20 {
			at := rapid.IntRange(4, len(data)-1).Draw(t, "at") // past the magic number
			data[at] = rapid.Byte().Draw(t, "byte")
		}
		checkSurvives(t, data)
	})
}

func FuzzCapture(f *testing.F) {
	packets := traffic(played(testkit.Scenario(f, "0 down forward\n0.1 tap jump\n0.2 end")))
	for _, format := range formats {
		f.Add(format.file(f, ethernet, packets))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		checkSurvives(t, data)
	})
}

func BenchmarkDecode(b *testing.B) {
	records := played(randomplay.Keys(1, 20_000))
	for _, repeats := range []int{1, 10} {
		// One small message to a packet is the slowest that real traffic gets.
		var packets []packet
		for id, r := range slices.Repeat(records, repeats) {
			packets = append(packets, packet{from: serverPort, to: clientPort, fragment: whole(id, r.Bytes)})
		}
		data := pcap.file(b, ethernet, packets)

		b.Run(fmt.Sprint(len(data)>>20, "MB"), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				found, err := capture.Read(bytes.NewReader(data), capture.Ports{})
				check(b, err)
				if len(found.Records) != len(packets) {
					b.Fatalf("got %d messages, want %d", len(found.Records), len(packets))
				}
			}
		})
	}
}
