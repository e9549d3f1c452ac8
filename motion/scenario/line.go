package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// LineKind is what a line states. The kinds from EventLine on have a time,
// and are in the order that they have within a tick of the canonical text.
type LineKind uint8

// The kinds of line.
const (
	BlankLine  LineKind = iota // it has at most a comment, or a code fence
	ProseLine                  // it is outside the code fence, and was skipped
	HeaderLine                 // a statement about the whole run, or a line of its lesson
	EventLine
	MarkLine
	ExpectLine
	EndLine
)

// Line is what [Options.ParseLines] made of one line.
type Line struct {
	Text    string // as decoded, without its line end
	Kind    LineKind
	Tick    sim.Tick
	IsFence bool // it starts with a Markdown code fence, which a statement may follow
}

// Word is a word of a line.
type Word struct {
	Text       string // with look-alike characters made plain
	Start, End int    // in bytes
}

// Keyword is the word as the format spells it: lower case, with hyphens.
func (w Word) Keyword() string { return keyword(w.Text) }

// Parts is a line, cut where the parser cuts it.
type Parts struct {
	Time    Word   // empty if there is none
	Unit    string // of the time, if it has one: "s" or "ms"
	Words   []Word // the verb and its operands
	Says    string // the text of a title or a note, which is not cut into words
	Comment int    // where the comment starts, in bytes, or else the line's length
}

// Split cuts one line into its parts. The line need not be valid.
func Split(line string) Parts {
	var parts Parts
	w := &words{text: line}
	word := w.next()
	if startsWithTime(word) {
		parts.Time = Word{Text: word, Start: w.start, End: w.end}
		_, parts.Unit = cutTime(w, word)
		word = w.next()
	} else if first := keyword(word); first == "title" || first == "note" {
		parts.Words = []Word{{Text: word, Start: w.start, End: w.end}}
		parts.Says = w.rest()
		word = w.next()
	}
	for ; word != ""; word = w.next() {
		parts.Words = append(parts.Words, Word{Text: word, Start: w.start, End: w.end})
	}
	parts.Comment = w.start
	return parts
}

// Verb is the first word after any time, as a keyword. It is empty if there is none.
func (p Parts) Verb() string {
	if len(p.Words) == 0 {
		return ""
	}
	return p.Words[0].Keyword()
}

// ParseChange reads a setting and its value, such as "run-skill 300".
func ParseChange(source string) (sim.Change, error) {
	w := &words{text: oneLine(source), line: 1}
	change := readChange(w)
	return change, finishLine(w)
}

// ParseEvent reads an event without its time, such as "down forward". The event's tick is 0.
func ParseEvent(source string) (sim.Event, error) {
	w := &words{text: oneLine(source), line: 1}
	event := readEvent(w, 0)
	return event, finishLine(w)
}

// ParseTime reads a time as a scenario writes it, such as "1.5", "1.5 s" or "1500ms".
func ParseTime(source string) (sim.Tick, error) {
	w := &words{text: oneLine(source), line: 1}
	tick := readTime(w, w.need("the time"))
	return tick, finishLine(w)
}

// finishLine returns the line's fault without its place, which means nothing outside a scenario.
func finishLine(w *words) error {
	w.needEnd()
	if w.err != nil {
		return errors.New(w.err.Cause)
	}
	return nil
}

// Error is a fault in a scenario's text.
type Error struct {
	Line, Column int // from 1; columns count characters
	Cause        string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

// words reads a line a word at a time. It keeps the first fault, and yields no more words after it.
// So a caller can read a whole statement, and look at err once at the end.
type words struct {
	text       string
	line       int
	start, end int // of the latest word, in bytes
	err        *Error
}

// isGap reports whether r can lie between words.
func isGap(r rune) bool {
	plain := text.Plain(r)
	invisible := plain < 0
	return plain == ' ' || plain == '=' || invisible
}

func startsWord(r rune) bool {
	return !isGap(r)
}

func endsWord(r rune) bool {
	return text.Plain(r) == ' ' || r == '=' || r == '#'
}

// next returns the next word, or "" at a comment or the end of the line.
func (w *words) next() string {
	if w.err == nil && w.takePlainWord() {
		return w.text[w.start:w.end]
	}
	w.start = w.end + lengthBefore(w.text[w.end:], startsWord)
	w.end = w.start + lengthBefore(w.text[w.start:], endsWord)
	if w.start < w.end && w.end > maxLineBytes {
		w.check(errLongLine)
	}
	if w.err != nil {
		return ""
	}
	return strings.Map(text.Plain, w.text[w.start:w.end])
}

// takePlainWord is next for the usual word: ASCII between plain spaces. It is several times as quick.
func (w *words) takePlainWord() bool {
	start := w.end
	for start < len(w.text) && w.text[start] == ' ' {
		start++
	}
	end := start
	for ; end < len(w.text) && w.text[end] != ' '; end++ {
		if c := w.text[end]; c < ' ' || c > '~' || c == '=' || c == '#' {
			return false
		}
	}
	if end > maxLineBytes {
		return false
	}
	w.start, w.end = start, end
	return true
}

// lengthBefore counts the bytes before the first character that stops it.
func lengthBefore(source string, stops func(rune) bool) int {
	if i := strings.IndexFunc(source, stops); i >= 0 {
		return i
	}
	return len(source)
}

// peek returns the next word without taking it.
func (w *words) peek() string {
	ahead := *w
	return ahead.next()
}

// accept takes the next word only if it is one of the given ones.
func (w *words) accept(options ...string) string {
	word := strings.ToLower(w.peek())
	if !slices.Contains(options, word) {
		return ""
	}
	w.next()
	return word
}

// rest takes the remainder of the line as it stands, # and all.
func (w *words) rest() string {
	rest := strings.TrimPrefix(w.text[w.end:], text.Replacement) // one that ended the last word was a gap
	w.end = len(w.text)
	return oneLine(rest)
}

// check records a fault at the latest word.
func (w *words) check(err error) {
	if err == nil || w.err != nil {
		return
	}
	column := utf8.RuneCountInString(w.text[:w.start]) + 1
	w.err = &Error{Line: w.line, Column: column, Cause: err.Error()}
}

func (w *words) failf(format string, args ...any) {
	w.check(fmt.Errorf(format, args...))
}

// need takes a word that must be there.
func (w *words) need(what string) string {
	word := w.next()
	if word == "" {
		w.failf("%s is missing", what)
	}
	return word
}

// needValue is need for a word that may be a number.
func (w *words) needValue(what string) string {
	word := w.need(what)
	if strings.IndexAny(word, digits+".,") == 0 {
		w.checkSign(word)
	}
	return word
}

// checkSign refuses the latest word if a byte that was not UTF-8 stands where its minus sign would.
// Decoding makes Windows' dash and its no-break space the same character. Such a byte is surely a space
// only when nothing else separates the word from the one before.
func (w *words) checkSign(word string) {
	before, hasStrayByte := strings.CutSuffix(w.text[:w.start], text.Replacement)
	previous, _ := utf8.DecodeLastRuneInString(before)
	if hasStrayByte && (isGap(previous) || previous == ',') {
		w.failf("the byte before %s is not UTF-8, and may have been a minus sign; type it again", text.Quote(word))
	}
}

func (w *words) number(what string) float32 {
	x, err := text.Number(w.needValue(what))
	w.check(err)
	return float32(x)
}

// needEnd records a fault if any word is left.
func (w *words) needEnd() {
	if extra := w.next(); extra != "" {
		w.failf("unexpected %s; the line is complete without it", text.Quote(extra))
	}
}

// keyword is a word as the format spells it: lower case, with hyphens.
func keyword(word string) string {
	word = strings.ToLower(word)
	word = strings.ReplaceAll(word, "_", "-")
	return strings.TrimSuffix(word, ":")
}

// oneOf reads the name of one of the options.
func oneOf[T fmt.Stringer](w *words, kind string, options []T) T {
	word := keyword(w.need("the " + kind))
	for _, option := range options {
		if option.String() == word {
			return option
		}
	}
	w.check(text.Unknown(kind, word, names(options)))
	var none T
	return none
}

func names[T fmt.Stringer](options []T) []string {
	var all []string
	for _, option := range options {
		all = append(all, option.String())
	}
	return all
}
