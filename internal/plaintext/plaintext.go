// Package plaintext undoes what editors, chat and mail do to text on its way here.
package plaintext

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/acmotion/motionlab/internal/suggest"
)

// Decode returns UTF-8 with \n line ends, from UTF-8, UTF-16 or Windows-1252.
func Decode(text string) string {
	switch {
	case strings.HasPrefix(text, "\xFF\xFE"):
		text = fromUTF16([]byte(text), binary.LittleEndian)
	case strings.HasPrefix(text, "\xFE\xFF"):
		text = fromUTF16([]byte(text), binary.BigEndian)
	case !utf8.ValidString(text):
		text = fromWindows1252([]byte(text))
	}
	return lineEnds.Replace(text)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\uFEFF", "", "\x1A", "")

// IsUTF16 reports whether data starts with either of UTF-16's byte order marks.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF"))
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

// Number reads a finite decimal, with a point or a comma.
func Number(word string) (float64, error) {
	x, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	if err != nil || math.IsNaN(x) || math.Abs(x) > math.MaxFloat32 || strings.ContainsAny(word, "xX_") {
		return 0, fmt.Errorf("%s is not a finite number", suggest.Quote(word))
	}
	return x + 0, nil
}

// Count is Number for a quantity that is usually whole, where "1,000" could be one or a thousand.
func Count(word string) (float64, error) {
	if i := strings.IndexAny(word, ",."); i > 0 && len(word)-i == 4 && word[0] != '0' {
		return 0, fmt.Errorf("%s is ambiguous; write it without a separator", suggest.Quote(word))
	}
	return Number(word)
}

// Bool reads the usual lower-case words for yes and no.
func Bool(word string) (on, known bool) {
	switch word {
	case "true", "on", "yes", "1":
		return true, true
	case "false", "off", "no", "0":
		return false, true
	}
	return false, false
}
