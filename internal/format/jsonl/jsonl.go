// Package jsonl lets the readers of JSON Lines step over the stray bytes that editors and shells leave between tokens.
package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/acmotion/motionlab/motion/text"
)

const byteOrderMark = '\uFEFF' // files that were joined have one each

// Cleaner prepares the decoded lines of one file for encoding/json. The zero value is ready to use.
type Cleaner struct {
	notUTF8      text.StrayBytes
	controlLines int // how many had a control character between tokens
	firstControl int // the number of the first
}

// Clean returns a line with a space for each gap between its tokens, and none at its ends. Lines are numbered from 1.
// A gap that may hide part of a value is left in, so that parsing fails and [Explain] can say why.
func (c *Cleaner) Clean(number int, line []byte) []byte {
	c.Skip(number, line)
	line = bytes.TrimSpace(line)
	if !hasUnusual(line) {
		return line
	}

	cleaned, hadControl := closeGaps(line)
	if hadControl {
		if c.controlLines == 0 {
			c.firstControl = number
		}
		c.controlLines++
	}
	return bytes.TrimSpace(cleaned)
}

// Skip stands in for Clean on a line that is JSON as it is. Its strings may still have had stray bytes.
func (c *Cleaner) Skip(number int, line []byte) { c.notUTF8.Check(number, line) }

// Warnings names the lines that had stray bytes.
func (c *Cleaner) Warnings() []string {
	warnings := c.notUTF8.Warnings()
	if c.controlLines > 0 {
		warnings = append(warnings, fmt.Sprintf("line %d has a control character, read as a space", c.firstControl))
	}
	if c.controlLines > 1 {
		warnings = append(warnings, fmt.Sprintf("%d lines in all have control characters", c.controlLines))
	}
	return warnings
}

// IsGap reports whether r shows as nothing or stands for a byte that was not UTF-8.
func IsGap(r rune) bool {
	plain := text.Plain(r)
	return plain == ' ' || plain < 0 || r == byteOrderMark || unicode.IsControl(r)
}

// Explain improves on the error from parsing a cleaned line, where it can. encoding/json blames a single byte,
// which outside ASCII reads as a character that is not in the file.
func Explain(line []byte, err error) error {
	var syntax *json.SyntaxError
	fault := json.Unmarshal(line, new(json.RawMessage))
	if !errors.As(fault, &syntax) || !strings.HasPrefix(syntax.Error(), "invalid character") {
		return err
	}

	at := int(syntax.Offset) - 1
	r, _ := utf8.DecodeRune(line[at:])
	switch {
	case r == utf8.RuneError && mayBeMinus(line[:at], bytes.TrimLeftFunc(line[at:], isStray)):
		return errors.New("a byte that is not UTF-8 stands before a number, and may have been a minus sign; " +
			"retype it and save the file as UTF-8")
	case r == utf8.RuneError:
		return errors.New("a byte that is not UTF-8 breaks a value; retype it and save the file as UTF-8")
	case r >= utf8.RuneSelf:
		return fmt.Errorf("invalid character %q", r)
	default:
		return err
	}
}

// closeGaps copies a line, with a space for each harmless run of stray characters outside its strings.
func closeGaps(line []byte) (cleaned []byte, hadControl bool) {
	cleaned = make([]byte, 0, len(line))
	for len(line) > 0 {
		after := bytes.TrimLeftFunc(line, isStray)
		run := line[:len(line)-len(after)]
		switch {
		case len(run) == 0:
			size := tokenSize(line)
			cleaned = append(cleaned, line[:size]...)
			after = line[size:]
		case mayHideValue(cleaned, run, after):
			cleaned = append(cleaned, run...)
		default:
			cleaned = append(cleaned, ' ')
			hadControl = hadControl || bytes.ContainsFunc(run, unicode.IsControl)
		}
		line = after
	}
	return cleaned, hadControl
}

// tokenSize is the length of the string that line starts with, or else of its first character.
func tokenSize(line []byte) int {
	if line[0] != '"' {
		_, size := utf8.DecodeRune(line)
		return size
	}
	for i := 1; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(line)
}

// mayHideValue reports whether a run of stray characters lies inside a number or a word, or may have been a sign.
func mayHideValue(before, run, after []byte) bool {
	last, _ := utf8.DecodeLastRune(before)
	next, _ := utf8.DecodeRune(after)
	if isInValue(last) && isInValue(next) {
		return true
	}
	return bytes.ContainsRune(run, utf8.RuneError) && mayBeMinus(before, after)
}

// mayBeMinus reports whether a minus sign could stand between two parts of a line.
func mayBeMinus(before, after []byte) bool {
	last, _ := utf8.DecodeLastRune(before)
	next, _ := utf8.DecodeRune(after)
	startsExponent := last == 'e' || last == 'E'
	return unicode.IsDigit(next) && (startsExponent || !isInValue(last))
}

func isInValue(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' || r == '+'
}

// isUnusual reports whether r is neither printable ASCII nor one of JSON's spaces.
func isUnusual(r rune) bool {
	return r > '~' || (r < ' ' && r != '\t' && r != '\r' && r != '\n')
}

// hasUnusual need not decode the line, since each byte of a character outside ASCII is unusual too.
func hasUnusual(line []byte) bool {
	for _, b := range line {
		if isUnusual(rune(b)) {
			return true
		}
	}
	return false
}

// isStray reports whether r is a gap that JSON does not allow.
func isStray(r rune) bool {
	return isUnusual(r) && IsGap(r)
}
