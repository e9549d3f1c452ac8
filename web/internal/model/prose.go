package model

import (
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/steering"
)

// SpanKind is how a piece of a lesson's text is set.
type SpanKind int

// The kinds of span.
const (
	PlainSpan SpanKind = iota
	CodeSpan
	KeySpan
)

// Span is a piece of a lesson's text.
type Span struct {
	Kind SpanKind
	Text string
}

// Prose splits a lesson's text: `names` are code, and {controls} are the keys that they are bound to.
// Any other backquote or brace is left as it was typed.
func Prose(source string, keymap *steering.Keymap) []Span {
	var spans []Span
	plainFrom := 0
	for i := 0; i < len(source); {
		span, length := markedSpan(source[i:], keymap)
		if length == 0 {
			i++
			continue
		}
		spans = append(spans, Span{PlainSpan, source[plainFrom:i]}, span)
		i += length
		plainFrom = i
	}
	return append(spans, Span{PlainSpan, source[plainFrom:]})
}

// markedSpan reads the code or the key that a text starts with. The length is 0 if there is none.
func markedSpan(source string, keymap *steering.Keymap) (span Span, length int) {
	switch source[0] {
	case '`':
		if code, _, isClosed := strings.Cut(source[1:], "`"); isClosed {
			return Span{CodeSpan, code}, len(code) + 2
		}
	case '{':
		for _, control := range sim.AllControls() {
			if marked := "{" + control.String() + "}"; strings.HasPrefix(source, marked) {
				return Span{KeySpan, keymap.Label(control)}, len(marked)
			}
		}
	}
	return Span{}, 0
}
