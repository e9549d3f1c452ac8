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

// rowBytes is how many bytes a full row of a dump shows.
const rowBytes = 16

// ParseHex reads plain hex; bytes set apart by spaces, dashes, colons or commas,
// with or without 0x or \x; a C array; or a dump from Wireshark, xxd or hexdump -C.
// Each of several arrays or dumps gives a block of its own.
func ParseHex(source string) (blocks [][]byte, err error) {
	if len(source) > MaxHexBytes {
		return nil, fmt.Errorf("the hex is longer than the limit of %d MB", MaxHexBytes>>20)
	}
	lines := hexLines(source)
	if len(lines) == 0 {
		return nil, errors.New("there is no hex to decode")
	}
	if start, ok := dumpStart(lines); ok {
		return parseDump(lines, start)
	}
	return parseLists(strings.Join(lines, " "))
}

// hexLines is the trimmed lines of a text, less the blank ones and Markdown's code fences.
func hexLines(source string) []string {
	var lines []string
	for line := range strings.Lines(text.Decode(source)) {
		line = strings.TrimSpace(strings.Map(text.Plain, line))
		if line != "" && !strings.HasPrefix(line, "```") {
			lines = append(lines, line)
		}
	}
	return lines
}

// dumpStart returns the first offset if the lines are a dump: they start at 0, or the second is a row further on.
func dumpStart(lines []string) (start int, ok bool) {
	start, _, ok = cutOffset(lines[0])
	if !ok {
		return 0, false
	}
	if start == 0 {
		return 0, true
	}
	if len(lines) == 1 {
		return 0, false
	}
	next, _, ok := cutOffset(lines[1])
	return start, ok && next == start+rowBytes
}

// cutOffset reads the offset that starts a row of a dump.
func cutOffset(line string) (offset int, rest string, ok bool) {
	word, rest, _ := strings.Cut(line, " ")
	digits, hasColon := strings.CutSuffix(strings.TrimPrefix(word, "0x"), ":")
	n, err := strconv.ParseUint(digits, 16, 31)
	if err != nil || len(digits) < 4 {
		return 0, "", false
	}

	// Plain hex never has a long word followed by a colon, by two spaces, or by single bytes.
	twoSpaces := strings.HasPrefix(rest, " ")
	singleBytes := strings.Index(rest, " ") == 2
	return int(n), strings.TrimSpace(rest), hasColon || twoSpaces || singleBytes
}

func parseDump(lines []string, start int) ([][]byte, error) {
	var blocks [][]byte
	var data []byte
	for i, line := range lines {
		want := start + len(data)
		if length, err := strconv.ParseUint(line, 16, 31); err == nil && int(length) == want {
			continue // hexdump closes with the length alone
		}
		offset, rest, ok := cutOffset(line)
		if ok && offset == 0 && len(data) > 0 { // another dump
			blocks = append(blocks, data)
			data = nil
			start = 0
		} else if !ok || offset != want {
			return nil, fmt.Errorf("row %d of the dump should start with the offset %04x", i+1, want)
		}
		data = append(data, parseRow(rest)...)
	}
	return append(blocks, data), nil
}

// parseRow stops before the column of characters, which can itself look like hex.
func parseRow(row string) []byte {
	var data []byte
	for len(data) < rowBytes {
		word, rest, _ := strings.Cut(row, " ")
		group, err := hex.DecodeString(word)
		if err != nil || word == "" {
			break
		}
		data = append(data, group...)
		row = rest
		if len(data) == rowBytes/2 && len(group) == 1 { // the wider gap in the middle
			row = strings.TrimPrefix(row, " ")
		}
	}
	return data
}

// splitAtPrefixes makes each 0x and \x the start of a word.
var splitAtPrefixes = strings.NewReplacer(`\x`, " 0x", "0x", " 0x")

func isSeparator(r rune) bool {
	return strings.ContainsRune(" ,;:-_[]()\"'`\\", r)
}

// parseLists reads what is between each pair of braces, or the whole text if it has none.
func parseLists(source string) ([][]byte, error) {
	lists := strings.Split(withoutComments(source), "{")
	if len(lists) > 1 {
		lists = lists[1:]
	}
	var blocks [][]byte
	for i, list := range lists {
		list, _, isClosed := strings.Cut(list, "}")
		if !isClosed && i < len(lists)-1 {
			continue // the outer brace of an array of arrays
		}
		data, err := parseList(list)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, data)
	}
	return blocks, nil
}

func parseList(source string) ([]byte, error) {
	source = splitAtPrefixes.Replace(strings.ToLower(source))

	var digits strings.Builder
	for _, word := range strings.FieldsFunc(source, isSeparator) {
		word, prefixed := strings.CutPrefix(word, "0x")
		if strings.Trim(word, "0123456789abcdef") != "" {
			return nil, fmt.Errorf("%s is not hex", text.Quote(word))
		}
		if prefixed && len(word) == 1 { // 0x5 is a whole byte
			digits.WriteByte('0')
		}
		digits.WriteString(word)
	}
	if digits.Len()%2 != 0 || digits.Len() == 0 {
		return nil, fmt.Errorf("there are %d hex digits, which make no whole number of bytes", digits.Len())
	}
	return hex.DecodeString(digits.String())
}

// withoutComments removes the /* comments */ that Wireshark puts in its C arrays.
func withoutComments(source string) string {
	pieces := strings.Split(source, "/*")
	for i := 1; i < len(pieces); i++ {
		_, pieces[i], _ = strings.Cut(pieces[i], "*/")
	}
	return strings.Join(pieces, " ")
}
