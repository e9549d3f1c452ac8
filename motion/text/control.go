package text

import (
	"fmt"
	"strings"
	"unicode"
)

// Visible writes each control character as an escape, such as \u001b, which JSON reads as the character again.
// So a terminal shows it, and does not obey it. The characters in keep stay, and a stray byte becomes a [Replacement].
func Visible(source, keep string) string {
	var out strings.Builder
	out.Grow(len(source))
	for _, r := range source {
		if IsControl(r) && !strings.ContainsRune(keep, r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// IsControl is [unicode.IsControl], and the characters that break a line or turn round the text after them.
func IsControl(r rune) bool {
	separatesOrOverrides := r >= '\u2028' && r <= '\u202E'
	isolates := r >= '\u2066' && r <= '\u2069'
	return unicode.IsControl(r) || separatesOrOverrides || isolates
}
