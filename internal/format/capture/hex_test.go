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

// wireshark writes its "Copy as hex dump", whose column of characters can look like hex.
func wireshark(data []byte) (text string) {
	for at := 0; at < len(data); at += 16 {
		row := data[at:min(at+16, len(data))]
		text += fmt.Sprintf("%04x   %-47s   %s\r\n", at, fmt.Sprintf("% x", row), strings.Repeat("a", len(row)))
	}
	return text
}

func xxd(data []byte) (text string) {
	for at := 0; at < len(data); at += 16 {
		var groups []string
		for pair := range slices.Chunk(data[at:min(at+16, len(data))], 2) {
			groups = append(groups, hex.EncodeToString(pair))
		}
		text += fmt.Sprintf("%08x: %-39s  abcd\n", at, strings.Join(groups, " "))
	}
	return text
}

func TestEveryUsualSpelling(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Byte(), 1, 70).Draw(t, "bytes")
		spaced := fmt.Sprintf("% X", data)
		for _, text := range []string{
			hex.EncodeToString(data), fmt.Sprintf("%#x", data), spaced, strings.ReplaceAll(spaced, " ", "-"), strings.ReplaceAll(spaced, " ", ":\n"),
			fmt.Sprintf("% #x", data), fmt.Sprintf("%#v", data), `"\x` + strings.ReplaceAll(spaced, " ", `\x`) + `"`,
			"char pkt[] = { /* Packet 1 */\n" + strings.ReplaceAll(fmt.Sprintf("% #x", data), " ", ", ") + " };",
			"```\n" + spaced + "\n```", hex.Dump(data), wireshark(data), xxd(data),
		} {
			if got, err := capture.ParseHex(text); err != nil || !bytes.Equal(got, data) {
				t.Fatalf("%s\ngives %x, %v", text, got, err)
			}
		}
	})
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{"": "no hex", "abc": "3 hex digits", "ab zz": `"zz" is not hex`, "0000  01 02\n0020  03": "row 2", strings.Repeat("00", 1<<20): "limit"} {
		if _, err := capture.ParseHex(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzHex(f *testing.F) {
	f.Add("0x4c, 0xf7")
	f.Add(wireshark(make([]byte, 20)))
	f.Fuzz(func(t *testing.T, text string) {
		if data, err := capture.ParseHex(text); err == nil && len(data) > len(text) {
			t.Fatalf("%d bytes from %d characters", len(data), len(text))
		}
	})
}
