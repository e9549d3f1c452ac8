package clientlog

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/motion/text"
)

// HeadSize is how many of a file's first bytes are looked at to tell its form.
const HeadSize = 64 << 10

// Recognise reports whether a file's first bytes look like a log in any of its forms.
func Recognise(head []byte) bool {
	unpacked, err := unpack(bytes.NewReader(head))
	if err != nil {
		return false
	}
	head, _ = io.ReadAll(io.LimitReader(unpacked, HeadSize)) // the head of a gzipped file ends too soon, which is no fault
	decoded := []byte(text.Decode(string(head)))
	_, isCSV := findHeader(decoded, Options{})
	return isCSV || holdsJSON(decoded)
}

// holdsJSON reports whether a text has a JSON object, and no line before it that only a scenario would have.
func holdsJSON(head []byte) bool {
	for line := range bytes.Lines(head) {
		line = bytes.TrimFunc(line, jsonl.IsGap)
		switch {
		case isComment(line):
			continue
		case isScenarioLine(line):
			return false
		case bytes.HasPrefix(line, []byte("{")), startOfObject(line) >= 0:
			return true
		}
	}
	return false
}

func isScenarioLine(line []byte) bool {
	word, rest, _ := strings.Cut(strings.ToLower(string(line)), " ")
	if word == "motionlab" {
		_, err := text.Number(rest)
		return err == nil
	}
	return word == "title" || word == "note"
}

// isComment picks out comments and Markdown fences.
func isComment(line []byte) bool {
	return bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("//")) || bytes.HasPrefix(line, []byte("```"))
}

// header is where a CSV file names its columns.
type header struct {
	offset    int // in bytes
	line      int // how many lines come before it
	separator rune
}

// findHeader looks for a row of names before any JSON. A title may stand above it.
// One name is for the time; failing that, two must be ours, so that the error can ask which is the time.
func findHeader(head []byte, options Options) (found header, ok bool) {
	found, ok = findRow(head, func(names []string) bool { return countUses(names, options, asTime, asTick) > 0 })
	if ok {
		return found, true
	}
	return findRow(head, func(names []string) bool { return countUses(names, options, asPose, asReading, asEvent) > 1 })
}

func findRow(head []byte, isHeader func(names []string) bool) (found header, ok bool) {
	const mostLinesAbove = 100
	for line := range bytes.Lines(head) {
		trimmed := bytes.TrimFunc(line, jsonl.IsGap)
		isJSON := bytes.ContainsRune(line, '{') && !isComment(trimmed)
		if isJSON || isScenarioLine(trimmed) || found.line > mostLinesAbove {
			break
		}
		for _, separator := range ",;\t" {
			names := strings.Split(string(line), string(separator))
			if !isComment(trimmed) && len(names) > 1 && isHeader(names) {
				found.separator = separator
				return found, true
			}
		}
		found.offset += len(line)
		found.line++
	}
	return header{}, false
}

// countUses counts the names that have one of some uses.
func countUses(names []string, options Options, uses ...use) int {
	const mostNames = 1000
	count := 0
	for _, name := range names[:min(len(names), mostNames)] {
		if slices.Contains(uses, meaningOf(name, options.Renames).use) {
			count++
		}
	}
	return count
}
