package format_test

import (
	"testing"

	"github.com/acmotion/motionlab/internal/format"
)

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		name string
		head string
		want *format.Format
	}{
		{"empty", "", format.Scenario},
		{"scenario", "0 down forward", format.Scenario},
		{"link", "https://example.org/#s=1.x", format.Scenario},
		{"Markdown link", "[Open it](https://example.org/)", format.Scenario},
		{"scenario in UTF-16", "\xFF\xFE0\x00 \x00d\x00", format.Scenario},
		{"log", `{"time": 0}`, format.ClientLog},
		{"log in an array", "\r\n[\r\n\t{", format.ClientLog},
		{"log with a byte order mark", "\uFEFF{", format.ClientLog},
		{"log in little-endian UTF-16", "\xFF\xFE{\x00\"\x00", format.ClientLog},
		{"log in big-endian UTF-16", "\xFE\xFF\x00{\x00\"", format.ClientLog},
		{"log after stray bytes", "\xA0\x1A\x00\n{", format.ClientLog},
		{"ACE's log", "[2026-03-14 09:26:53,100]  \r\n[2026-03-14 09:26:53,112] CurPos: 0xA9B4", format.CastLog},
		{"scenario with a comment in Windows-1251", "# \xE1\xE5\xE3 \xE2\xEF\xE5\xF0\xB8\xE4\n0 end", format.Scenario},
		{"log that a crash left with zeros", `{"time": 0}` + "\n\x00\x00\x00\x00\x00\x00", format.ClientLog},
		{"little-endian pcap", "\xD4\xC3\xB2\xA1\x02\x00\x04\x00", format.Capture},
		{"big-endian pcap", "\xA1\xB2\xC3\xD4\x00\x02\x00\x04", format.Capture},
		{"pcapng", "\n\r\r\n\x1C\x00\x00\x00\x4D\x3C\x2B\x1A", format.Capture},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := format.Detect([]byte(c.head))
			if got != c.want {
				t.Errorf("got %s, want %s", got.Name, c.want.Name)
			}
		})
	}
}
