package scenario

import (
	"net/url"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// escapes undoes what quoted-printable mail, HTML and Markdown do to the characters of a link.
var escapes = strings.NewReplacer("s=3D", "s=", "t=3D", "t=", "&amp;", "&", `\`, "")

// unwrap undoes percent-encoding, escapes, and line wraps with their quote marks.
func unwrap(source string) string {
	source = escapes.Replace(source)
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
	pieces := strings.Split(source, "%")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = "%" + pieces[i]
		if decoded, err := url.PathUnescape(pieces[i]); err == nil {
			pieces[i] = decoded
		}
	}
	return strings.Join(pieces, "")
}
