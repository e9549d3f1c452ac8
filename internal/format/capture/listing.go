package capture

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"encoding/json"
	"io"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// isListing recognises JSON Lines with "dir" and "hex", such as "motionlab decode" prints.
func isListing(head []byte) bool {
	start := text.Decode(string(head))
	return strings.HasPrefix(start, "{") && strings.Contains(start, `"dir"`)
}

// readListing counts each line as a packet.
func (s *scanner) readListing() error {
	lines := bufio.NewScanner(text.NewReader(s.in))
	for lines.Scan() {
		s.stray.Check(s.packets+1, lines.Bytes())
		if err := s.takeLine(lines.Bytes()); err != nil {
			return err
		}
		s.packets++
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return io.EOF
}

func (s *scanner) takeLine(line []byte) error {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	var entry struct {
		Time   float64 `json:"t"`
		Hex    string  `json:"hex"`
		Client uint16  `json:"client"`
	}
	if err := json.Unmarshal(line, &entry); err != nil {
		return damage("a line is not JSON")
	}
	data, err := hex.DecodeString(entry.Hex)
	if err != nil {
		return damage("a line's hex is not hex")
	}

	client := endpoint{port: entry.Client}
	s.noteAction(client, piece{data: data, time: entry.Time})
	if !s.deliver(stream{from: client, to: client}, entry.Time, data) {
		s.seen.others["lines with no motion message"]++
	}
	return nil
}
