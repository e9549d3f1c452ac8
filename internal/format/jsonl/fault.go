package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// ErrNotClosed is the fault of a text that is right as far as it goes.
var ErrNotClosed = errors.New("the object is cut short")

// ObjectLength is the length of the object that a text starts with, or 0 if its closing brace is not there.
func ObjectLength(source []byte) int {
	depth := 0
	for i := 0; i < len(source); i++ {
		switch source[i] {
		case '"':
			i += tokenSize(source[i:]) - 1
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// IsNonNumber reports whether a word is how some language prints a number that is infinite or NaN.
func IsNonNumber(word string) bool {
	switch strings.ToLower(strings.TrimLeft(word, "+-")) {
	case "nan", "nan(ind)", "inf", "infinity", "∞", "1.#inf", "1.#ind", "1.#qnan":
		return true
	default:
		return false
	}
}

// QuoteNonNumbers makes a string of each such word that stands bare, for JSON has no way to write them.
func QuoteNonNumbers(source []byte) []byte {
	var quoted []byte
	for len(source) > 0 {
		size := bytes.IndexAny(source, "\"{}[]:, \t\r\n")
		if size < 0 {
			size = len(source)
		}
		if size == 0 {
			size = tokenSize(source)
		}
		token := source[:size]
		source = source[size:]

		if IsNonNumber(string(token)) {
			token = []byte(`"NaN"`)
		}
		quoted = append(quoted, token...)
	}
	return quoted
}

// Fault says in plain words why a cleaned text is not JSON.
func Fault(source []byte) error {
	// With a space after it, a word that is cut short would be the fault. A zero byte marks the end instead.
	marked := append(bytes.Clone(source), 0)
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(marked, new(json.RawMessage)))
	if !ok || json.Valid(source) {
		return errors.New("it is nested too deeply")
	}
	at := int(syntax.Offset) - 1
	if at >= len(source) {
		return ErrNotClosed
	}
	if source[at] > '~' {
		return Explain(source, syntax)
	}

	const shown = 20
	where := text.Quote(string(source[at:min(at+shown, len(source))]))
	expected := syntax.Error()
	switch {
	case source[at] == '\'':
		return fmt.Errorf("JSON has double quotation marks, not the single ones at %s", where)
	case strings.Contains(expected, "beginning of object key"):
		return fmt.Errorf("a key in double quotation marks should stand at %s; a comma too many, or a decimal comma, has this effect", where)
	case strings.Contains(expected, "after object key:"), strings.Contains(expected, "after array element"):
		return fmt.Errorf("a comma or a closing bracket is missing before %s", where)
	case strings.Contains(expected, "after object key"):
		return fmt.Errorf("a colon is missing before %s", where)
	default:
		return fmt.Errorf("a number, a text in quotation marks, true, false or null should stand at %s", where)
	}
}
