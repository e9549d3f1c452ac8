package scenario

import (
	"net/url"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// escapes are what quoted-printable mail, HTML and Markdown do to the characters of a link.
var escapes = []struct{ written, meant string }{{"s=3D", "s="}, {"t=3D", "t="}, {"&amp;", "&"}, {`\`, ""}}

// unwrap undoes percent-encoding, escapes, and line wraps with their quote marks.
func unwrap(source string) string {
	for _, escape := range escapes {
		source = strings.ReplaceAll(source, escape.written, escape.meant)
	}
	source = percentDecode(source)
	source = percentDecode(source) // a link filter encodes the whole link once more

	var joined strings.Builder
	for line := range strings.Lines(source) {
		line = strings.Map(text.Plain, line)
		line = strings.Trim(line, "> ")
		if line == "" {
			line = "\n" // a blank line ends a link
		}
		joined.WriteString(line)
	}
	return joined.String()
}

// percentDecode decodes each escape on its own, since the prose around a link may have a plain "50%" in it.
func percentDecode(source string) string {
	before, escaped, found := strings.Cut(source, "%")
	if !found {
		return source
	}
	var out strings.Builder
	out.WriteString(before)
	for piece := range strings.SplitSeq(escaped, "%") {
		piece = "%" + piece
		if decoded, err := url.PathUnescape(piece); err == nil {
			piece = decoded
		}
		out.WriteString(piece)
	}
	return out.String()
}
