package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/text"
)

// markdown is a document that is being written. Each section has only so much room, and says how many lines it lost.
type markdown struct {
	text        strings.Builder
	sectionRoom int
	room        int // what is left of it, in characters
	leftOut     int // lines
}

func newMarkdown(sectionRoom int) *markdown {
	return &markdown{sectionRoom: sectionRoom, room: sectionRoom}
}

func (m *markdown) line(format string, args ...any) {
	line := fmt.Sprintf(format+"\n", args...)
	m.room -= postedLength(line)
	if m.room < 0 {
		m.leftOut++
		return
	}
	m.text.WriteString(line)
}

// paragraph writes a line with a blank one before it.
func (m *markdown) paragraph(format string, args ...any) { m.line("\n"+format, args...) }

// wholeParagraph is written however little room there is.
func (m *markdown) wholeParagraph(line string) {
	m.noteLeftOut()
	m.text.WriteString("\n" + line + "\n")
}

func (m *markdown) noteLeftOut() {
	if m.leftOut > 0 {
		m.text.WriteString("\n_" + Count(m.leftOut, "more line") + " left out._\n")
		m.leftOut = 0
	}
}

func (m *markdown) section(title string) {
	m.wholeParagraph("### " + title + "\n")
	m.room = m.sectionRoom
}

// codeBlock writes whole lines, all of them, between fences that are longer than any in them.
func (m *markdown) codeBlock(code string) {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += fence
	}
	m.text.WriteString(fence + "\n" + code + fence + "\n")
}

func (m *markdown) finish() string {
	m.noteLeftOut()
	return strings.TrimPrefix(m.text.String(), "\n")
}

// postedLength counts characters as a browser's form does: in UTF-16, with two for the end of a line.
func postedLength(source string) int {
	length := strings.Count(source, "\n")
	for _, r := range source {
		length += utf16.RuneLen(r)
	}
	return length
}

// clip shortens a user's text to some characters.
func clip(source string, most int) string {
	if utf8.RuneCountInString(source) <= most {
		return source
	}
	return string([]rune(source)[:most]) + "…"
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
