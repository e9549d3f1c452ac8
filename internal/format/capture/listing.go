package capture

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/acmotion/motionlab/internal/format/clientlog"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/text"
)

// isListing recognises JSON Lines of messages in hex, such as "motionlab decode" prints.
// A client's log may have a "dir" or a "hex", so one of those is not enough.
func isListing(head []byte) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text.Decode(string(head))), "\n")
	has := func(key string) bool { return strings.Contains(first, `"`+key+`"`) }
	hasMessage := has("payload_hex") || (has("dir") && has("hex"))
	return strings.HasPrefix(first, "{") && hasMessage
}

// listing reads the lines of one.
type listing struct {
	*scanner
	parser fastjson.Parser
	timer  clientlog.Timer
}

// readListing counts each line as a packet.
func (s *scanner) readListing() error {
	l := listing{scanner: s}
	defer l.findStart()

	lines := bufio.NewScanner(text.NewReader(s.in))
	lines.Buffer(nil, clientlog.MaxLineBytes)
	for lines.Scan() {
		s.stray.Check(s.packets+1, lines.Bytes())
		if err := l.takeLine(lines.Bytes()); err != nil {
			return err
		}
		s.packets++
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return damage(fmt.Sprintf("a line is longer than the limit of %d MB", clientlog.MaxLineBytes>>20))
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return io.EOF
}

func (l *listing) takeLine(line []byte) error {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	entry, err := l.parser.ParseBytes(line)
	if err != nil || entry.Type() != fastjson.TypeObject {
		return damage("a line is not JSON")
	}
	digits := entry.GetStringBytes("hex")
	if digits == nil {
		digits = entry.GetStringBytes("payload_hex")
	}
	data, err := hex.AppendDecode(nil, digits)
	if err != nil {
		return damage("a line's hex is not hex")
	}

	number := l.packets + 1
	seconds, hasTime, err := l.timer.Seconds(number, entry.GetObject())
	if err != nil {
		return fmt.Errorf("line %d: %v", number, err) //nolint:errorlint // its advice is for a log's options, which a listing lacks
	}
	wasPasted := bytes.HasPrefix(line, []byte(`{"dir":`)) && entry.Exists("kind") // as decode prints hex, which has no time
	if !hasTime && len(data) > 0 && !wasPasted {
		return fmt.Errorf(`line %d: the message has no time; give it one in seconds, like "t": 1.5`, number)
	}

	l.untimed = !hasTime
	client := endpoint{port: uint16(entry.GetUint("client"))}
	l.noteAction(client, piece{data: data, time: seconds})
	if !l.deliver(stream{from: client, to: client}, seconds, data) {
		l.seen.others["lines with no motion message"]++
	}
	return nil
}

// findStart counts the time from the first message if the listing has a clock's times, and otherwise from 0.
func (l *listing) findStart() {
	if len(l.records) == 0 {
		return
	}
	first := l.records[0].Time
	for _, r := range l.records {
		first = min(first, r.Time)
	}
	if first < 0 || first > scenario.MaxTick.Seconds() {
		l.earliest = first
	}
}
