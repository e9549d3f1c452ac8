package report

import (
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// markdown is a document that is being written.
type markdown struct {
	strings.Builder
}

func (m *markdown) line(format string, args ...any) {
	fmt.Fprintf(m, format+"\n", args...)
}

// paragraph writes a line with a blank one before it.
func (m *markdown) paragraph(format string, args ...any) {
	m.line("")
	m.line(format, args...)
}

func (m *markdown) section(title string) {
	m.paragraph("### %s", title)
	m.line("")
}

// codeBlock writes whole lines between fences that are longer than any in them.
func (m *markdown) codeBlock(code string) {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += fence
	}
	m.line("%s\n%s%s", fence, code, fence)
}

// linkEscaper makes an address safe between < and >.
var linkEscaper = strings.NewReplacer("<", "%3C", ">", "%3E", "\n", "")

// escape keeps a user's text from being read as Markdown or HTML.
func escape(source string) string {
	var out strings.Builder
	for _, r := range text.Visible(source, "") {
		if strings.ContainsRune("\\`*_{}[]()<>#+-=!|~&@:$.", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// escapeNames is escape for a sentence of our own with targets' names in it, where only an underscore is a risk.
func escapeNames(sentence string) string {
	return strings.ReplaceAll(sentence, "_", `\_`)
}
