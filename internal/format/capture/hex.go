package capture

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// MaxHexBytes is the longest text that is read.
const MaxHexBytes = 1 << 20

// ParseHex reads plain hex; bytes set apart by spaces, dashes, colons or commas,
// with or without 0x or \x; a C array; or a dump from Wireshark, xxd or hexdump -C.
func ParseHex(source string) ([]byte, error) {
	if len(source) > MaxHexBytes {
		return nil, fmt.Errorf("the hex is longer than the limit of %d MB", MaxHexBytes>>20)
	}
	var lines []string
	for line := range strings.Lines(text.Decode(source)) {
		if line = strings.TrimSpace(strings.Map(text.Plain, line)); line != "" && !strings.HasPrefix(line, "```") {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return nil, errors.New("there is no hex to decode")
	}
	if offset, _, ok := offsetOf(lines[0]); ok && (offset == 0 || len(lines) > 1 && followsOn(offset, lines[1])) {
		return parseDump(lines, offset)
	}
	return parseList(strings.Join(lines, " "))
}

// offsetOf reads the address that starts a line of a dump. Plain hex never has
// a long word followed by a colon, by two spaces, or by single bytes.
func offsetOf(line string) (offset int, rest string, ok bool) {
	word, rest, _ := strings.Cut(line, " ")
	address, colon := strings.CutSuffix(strings.TrimPrefix(word, "0x"), ":")
	n, err := strconv.ParseUint(address, 16, 31)
	return int(n), strings.TrimSpace(rest), err == nil && len(address) >= 4 && (colon || strings.HasPrefix(rest, " ") || strings.Index(rest, " ") == 2)
}

func followsOn(offset int, line string) bool {
	next, _, ok := offsetOf(line)
	return ok && next == offset+rowBytes
}

const rowBytes = 16

func parseDump(lines []string, start int) (data []byte, err error) {
	for n, line := range lines {
		if !strings.Contains(line, " ") && n == len(lines)-1 {
			break // hexdump closes with the length alone
		}
		offset, rest, ok := offsetOf(line)
		if !ok || offset != start+len(data) {
			return nil, fmt.Errorf("row %d of the dump should start with the offset %04x", n+1, start+len(data))
		}
		data = append(data, row(rest)...)
	}
	return data, nil
}

// row reads up to the column of characters, which can itself look like hex.
func row(text string) (data []byte) {
	for len(data) < rowBytes {
		word, rest, _ := strings.Cut(text, " ")
		bytes, err := hex.DecodeString(word)
		if err != nil || word == "" {
			break
		}
		data, text = append(data, bytes...), rest
		if len(data) == rowBytes/2 && len(bytes) == 1 { // the wider gap in the middle
			text = strings.TrimPrefix(text, " ")
		}
	}
	return data
}

func parseList(source string) (data []byte, err error) {
	if _, inside, isArray := strings.Cut(source, "{"); isArray {
		source, _, _ = strings.Cut(inside, "}")
	}
	pieces := strings.Split(source, "/*") // Wireshark's C arrays have comments
	for i := 1; i < len(pieces); i++ {
		_, pieces[i], _ = strings.Cut(pieces[i], "*/")
	}
	source = strings.Join(pieces, " ")
	source = strings.NewReplacer(`\x`, " 0x", "0x", " 0x").Replace(strings.ToLower(source))
	var digits strings.Builder
	for _, word := range strings.FieldsFunc(source, func(r rune) bool { return strings.ContainsRune(" ,;:-_[]()\"'`\\", r) }) {
		word, prefixed := strings.CutPrefix(word, "0x")
		if strings.Trim(word, "0123456789abcdef") != "" {
			return nil, fmt.Errorf("%s is not hex", text.Quote(word))
		}
		if prefixed && len(word) == 1 {
			digits.WriteByte('0')
		}
		digits.WriteString(word)
	}
	if digits.Len()%2 != 0 || digits.Len() == 0 {
		return nil, fmt.Errorf("there are %d hex digits, which make no whole number of bytes", digits.Len())
	}
	return hex.DecodeString(digits.String())
}
