package scenario

import (
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// unwrap undoes percent-encoding, HTML and Markdown escapes, and line wraps with their quote marks.
func unwrap(source string) string {
	source = strings.NewReplacer("s=3D", "s=", "t=3D", "t=", "&amp;", "&", `\`, "").Replace(text.Decode(source))
	var joined strings.Builder
	for line := range strings.Lines(percentDecode(percentDecode(source))) {
		if line = strings.Trim(strings.Map(text.Plain, line), "> "); line == "" {
			line = "\n" // a blank line ends a link
		}
		joined.WriteString(line)
	}
	return joined.String()
}

func percentDecode(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if b, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				out.WriteByte(byte(b))
				i += 2
				continue
			}
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
