package capture_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acmotion/motionlab/internal/format/capture"
	"github.com/acmotion/motionlab/internal/testkit"
)

// parseHex joins the blocks of a text.
func parseHex(text string) ([]byte, error) {
	blocks, err := capture.ParseHex(text)
	return slices.Concat(blocks...), err
}

// wireshark writes its "Copy as hex dump", whose column of characters can look like hex.
func wireshark(data []byte) string {
	var dump strings.Builder
	offset := 0
	for row := range slices.Chunk(data, 16) {
		fmt.Fprintf(&dump, "%04x   %-47s   %s\r\n", offset, fmt.Sprintf("% x", row), strings.Repeat("a", len(row)))
		offset += len(row)
	}
	return dump.String()
}

func xxd(data []byte) string {
	var dump strings.Builder
	offset := 0
	for row := range slices.Chunk(data, 16) {
		var groups []string
		for pair := range slices.Chunk(row, 2) {
			groups = append(groups, hex.EncodeToString(pair))
		}
		fmt.Fprintf(&dump, "%08x: %-39s  abcd\n", offset, strings.Join(groups, " "))
		offset += len(row)
	}
	return dump.String()
}

func spellings(data []byte) []string {
	spaced := fmt.Sprintf("% X", data)
	prefixed := fmt.Sprintf("% #x", data)
	return []string{
		hex.EncodeToString(data),
		fmt.Sprintf("%#x", data),
		fmt.Sprintf("%#v", data),
		spaced,
		prefixed,
		strings.ReplaceAll(spaced, " ", "-"),
		strings.ReplaceAll(spaced, " ", ":\n"),
		`"\x` + strings.ReplaceAll(spaced, " ", `\x`) + `"`,
		"char pkt[] = { /* Packet 1 */\n" + strings.ReplaceAll(prefixed, " ", ", ") + " };",
		"```\n" + spaced + "\n```",
		hex.Dump(data),
		wireshark(data),
		xxd(data),
	}
}

func TestEveryUsualSpelling(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.Byte(), 1, 70).Draw(t, "bytes")
		for _, text := range spellings(want) {
			got, err := parseHex(text)
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			if !bytes.Equal(got, want) {
				t.Fatalf("got %x, want %x, from\n%s", got, want, text)
			}
		}
	})
}

func TestADumpNeedNotStartAtZero(t *testing.T) {
	data := []byte("enough bytes to make three rows of a dump")
	_, lastRows, _ := strings.Cut(hex.Dump(data), "\n")
	got, err := parseHex(lastRows + "00000029\n") // hexdump ends with the length
	check(t, err)
	if want := data[16:]; !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHexErrors(t *testing.T) {
	tests := []struct{ name, text, want string }{
		{"empty", "", "no hex"},
		{"half a byte", "abc", "3 hex digits"},
		{"other letters", "ab zz", `"zz" is not hex`},
		{"a missing row", "0000  01 02\n0020  03", "row 2"},
		{"too long", strings.Repeat("00", capture.MaxHexBytes), "limit"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := parseHex(test.text)
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error that says %s", err, test.want)
			}
		})
	}
}

func FuzzHex(f *testing.F) {
	f.Add("0x4c, 0xf7")
	f.Add(wireshark(make([]byte, 20)))
	f.Fuzz(func(t *testing.T, text string) {
		if data, err := parseHex(text); err == nil && len(data) > len(text) {
			t.Fatalf("%d bytes from %d characters", len(data), len(text))
		}
	})
}
