package scenario

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/text"
)

// Error is a fault in a scenario's text.
type Error struct {
	Line, Column int // from 1; columns count characters
	Cause        string
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

// words reads a line a word at a time. After a fault it yields nothing, and keeps the first.
type words struct {
	text       string
	line       int
	start, end int // of the latest word, in bytes
	err        *Error
}

func isGap(r rune) bool { return text.Plain(r) == ' ' || text.Plain(r) < 0 || r == '=' }

// next returns the next word, or "" at a comment or the end of the line.
func (w *words) next() string {
	rest := strings.TrimLeftFunc(w.text[w.end:], isGap)
	w.start = len(w.text) - len(rest)
	length := strings.IndexFunc(rest, func(r rune) bool { return text.Plain(r) == ' ' || r == '#' || r == '=' })
	if length < 0 {
		length = len(rest)
	}
	if w.end = w.start + length; w.err != nil {
		return ""
	}
	return strings.Map(text.Plain, rest[:length])
}

// accept takes the next word only if it is one of the given ones.
func (w *words) accept(options ...string) string {
	ahead := *w
	if word := strings.ToLower(ahead.next()); slices.Contains(options, word) {
		*w = ahead
		return word
	}
	return ""
}

func (w *words) more() bool {
	ahead := *w
	return ahead.next() != ""
}

// rest takes the remainder of the line as it stands, # and all.
func (w *words) rest() string {
	text := oneLine(w.text[w.end:])
	w.end = len(w.text)
	return text
}

// check records a fault at the latest word.
func (w *words) check(err error) {
	if err != nil && w.err == nil {
		w.err = &Error{w.line, utf8.RuneCountInString(w.text[:w.start]) + 1, err.Error()}
	}
}

func (w *words) failf(format string, args ...any) { w.check(fmt.Errorf(format, args...)) }

func (w *words) need(what string) string {
	word := w.next()
	if word == "" {
		w.failf("%s is missing", what)
	}
	return word
}

func (w *words) number(what string) float32 {
	x, err := text.Number(w.need(what))
	w.check(err)
	return float32(x)
}

// keyword is a word as the format spells it: lower case, with hyphens.
func keyword(word string) string {
	return strings.TrimSuffix(strings.ReplaceAll(strings.ToLower(word), "_", "-"), ":")
}

// oneOf reads the name of one of the options.
func oneOf[T fmt.Stringer](w *words, kind string, options []T) (found T) {
	word := keyword(w.need("the " + kind))
	for _, option := range options {
		if option.String() == word {
			return option
		}
	}
	w.check(text.Unknown(kind, word, names(options)))
	return found
}

func names[T fmt.Stringer](options []T) (all []string) {
	for _, option := range options {
		all = append(all, option.String())
	}
	return all
}
