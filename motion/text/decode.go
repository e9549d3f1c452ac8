// Package text undoes what editors, chat and mail do to text on its way here.
package text

import (
	"bufio"
	"encoding/binary"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Decode returns UTF-8 with \n line ends, from UTF-8, UTF-16 or Windows-1252.
func Decode(text string) string {
	if order := utf16Order(text); order != nil {
		text = fromUTF16([]byte(text), order)
	} else if !utf8.ValidString(text) {
		text = fromWindows1252([]byte(text))
	}
	return lineEnds.Replace(text)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\uFEFF", "", "\x1A", "")

// utf16Order reads a byte order mark. It is nil if the text has neither of UTF-16's.
func utf16Order(text string) binary.ByteOrder {
	switch {
	case strings.HasPrefix(text, "\xFF\xFE"):
		return binary.LittleEndian
	case strings.HasPrefix(text, "\xFE\xFF"):
		return binary.BigEndian
	}
	return nil
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// Windows-1252 is Latin-1, but for the 32 characters from 0x80.
var windowsExtras = []rune("€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ")

func fromWindows1252(data []byte) string {
	var text strings.Builder
	for _, b := range data {
		if b >= 0x80 && b < 0xA0 {
			text.WriteRune(windowsExtras[b-0x80])
		} else {
			text.WriteRune(rune(b))
		}
	}
	return text.String()
}

// Plain maps look-alikes to ASCII: any space to ' ', any dash to '-', and what
// is invisible to -1, which strings.Map drops.
func Plain(r rune) rune {
	switch {
	case r >= ' ' && r < utf8.RuneSelf:
		return r
	case unicode.IsSpace(r):
		return ' '
	case r >= '\u2010' && r <= '\u2015', r == '\u2212':
		return '-'
	case r >= '\u200B' && r <= '\u200F', r == '\u2060', r == '\u00AD':
		return -1
	}
	return r
}

// NewReader streams text as UTF-8 without its byte order mark, from UTF-8 or UTF-16.
func NewReader(r io.Reader) io.Reader {
	in := bufio.NewReader(r)
	switch head, _ := in.Peek(3); {
	case utf16Order(string(head)) != nil:
		return &utf16Reader{in: in, order: utf16Order(string(head))}
	case string(head) == "\uFEFF":
		_, _ = in.Discard(3) // they have just been peeked at
	}
	return in
}

type utf16Reader struct {
	in    io.Reader
	order binary.ByteOrder
	ready []byte
}

func (r *utf16Reader) Read(p []byte) (int, error) {
	for len(r.ready) == 0 {
		var chunk [4096]byte
		n, err := io.ReadFull(r.in, chunk[:])
		if n == 0 {
			return 0, err
		}
		r.ready = []byte(strings.TrimPrefix(fromUTF16(chunk[:n], r.order), "\uFEFF"))
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}
