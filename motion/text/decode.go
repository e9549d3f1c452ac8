// Package text reads what people type and paste: it decodes files, maps look-alike characters to ASCII,
// parses numbers, and suggests the word that a typo was meant to be.
package text

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Replacement is U+FFFD, which decoded text has in place of a byte that was not UTF-8.
const Replacement = "\uFFFD"

// NewReader decodes UTF-8, or UTF-16 that starts with a byte order mark. It yields valid UTF-8 without the mark.
// Every text input passes through it.
func NewReader(r io.Reader) io.Reader {
	// After a UTF-8 byte order mark, BOMOverride passes bytes on unchecked, so the check comes after it.
	return transform.NewReader(r, transform.Chain(textunicode.BOMOverride(transform.Nop), textunicode.UTF8.NewDecoder()))
}

// lineEnds also drops the byte order marks inside files that were joined, and DOS's end-of-file mark.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\uFEFF", "", "\x1A", "")

// Decode is [NewReader] for a whole text. It also turns every kind of line end into \n.
func Decode(source string) string {
	decoded, _ := io.ReadAll(NewReader(strings.NewReader(source))) // bad bytes are replaced, so nothing can fail
	return lineEnds.Replace(string(decoded))
}

// Plain maps look-alikes to ASCII: any space to ' ', any dash to '-', and what is invisible to -1, which
// strings.Map drops. A [Replacement] counts as a space, since it is most often Windows' no-break space.
func Plain(r rune) rune {
	switch {
	case r >= ' ' && r < utf8.RuneSelf:
		return r
	case unicode.IsSpace(r), r == utf8.RuneError:
		return ' '
	case r >= '\u2010' && r <= '\u2015', r == '\u2212': // hyphens, dashes and the minus sign
		return '-'
	case r >= '\u200B' && r <= '\u200F', r == '\u2060', r == '\u00AD': // zero-width marks and the soft hyphen
		return -1
	}
	return r
}

// maxNamedLines keeps a file in the wrong encoding from giving a warning for each of its lines.
const maxNamedLines = 5

// StrayBytes collects the lines of a decoded text that had bytes that were not UTF-8. The zero value has none.
type StrayBytes struct {
	named [maxNamedLines]int // the numbers of the first such lines
	count int
}

// Check notes a decoded line if it holds a [Replacement]. Lines are numbered from 1.
func (s *StrayBytes) Check(number int, line []byte) {
	if !bytes.Contains(line, []byte(Replacement)) {
		return
	}
	if s.count < maxNamedLines {
		s.named[s.count] = number
	}
	s.count++
}

// Warnings names the first few lines that were noted, and counts the rest.
func (s *StrayBytes) Warnings() []string {
	var warnings []string
	for _, number := range s.named[:min(s.count, maxNamedLines)] {
		warnings = append(warnings, fmt.Sprintf("line %d has a byte that is not UTF-8; save the file as UTF-8", number))
	}
	if s.count > maxNamedLines {
		warnings = append(warnings, fmt.Sprintf("%d lines in all have bytes that are not UTF-8", s.count))
	}
	return warnings
}

// Warnings is [StrayBytes] for a whole text that [Decode] returned.
func Warnings(decoded string) []string {
	var stray StrayBytes
	number := 0
	for line := range strings.Lines(decoded) {
		number++
		stray.Check(number, []byte(line))
	}
	return stray.Warnings()
}
