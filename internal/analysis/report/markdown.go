package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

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

// escape keeps a line of a user's text from being read as Markdown or HTML. It leaves alone the marks that mean
// nothing where they stand, since a report is also read as plain text.
func escape(source string) string {
	line := text.Visible(source, "")
	var out strings.Builder
	for i, r := range line {
		_, size := utf8.DecodeRuneInString(line[i:])
		before, after := line[:i], line[i+size:]
		if startsBlock(before, r, after) || isInlineMark(before, r, after) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// startsBlock reports whether a mark would make its line a quotation, a list or a rule.
func startsBlock(before string, mark rune, after string) bool {
	endsWord := after == "" || after[0] == ' '
	switch mark {
	case '>':
		return before == ""
	case '-', '+':
		return before == "" && (endsWord || after[0] == '-')
	case '.', ')':
		return before != "" && endsWord && strings.TrimLeft(before, "0123456789") == ""
	default:
		return false
	}
}

// isInlineMark reports whether a mark may mean something within a line, in Markdown or to GitHub.
func isInlineMark(before string, mark rune, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch mark {
	case '\\', '`', '*', '[', '<', '|', '~', '#', '$', '@':
		return true
	case '_': // inside a word it is no emphasis
		return !isAlphanumeric(previous) || !isAlphanumeric(next)
	case '&': // an entity
		return isAlphanumeric(next)
	case ':': // an address, or the end of an emoji's name
		word := before[strings.LastIndexAny(before, " :")+1:]
		return next == '/' || strings.HasSuffix(before, ":"+word)
	case '.': // an address
		return strings.EqualFold(before[max(len(before)-len("www"), 0):], "www")
	default:
		return false
	}
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}
