package clientlog

import (
	"bytes"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/internal/format/gzipped"
	"github.com/acmotion/motionlab/internal/format/jsonl"
	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/text"
)

// HeadSize is how many of a file's first bytes are looked at to tell its form.
const HeadSize = task.HeadSize

// Recognise reports whether a file's first bytes look like a log in any of its forms.
func Recognise(head []byte) bool {
	decoded := []byte(text.Decode(string(gzipped.Head(head))))
	if holdsScenario(decoded) {
		return false
	}
	_, isCSV := findHeader(decoded, task.LogOptions{})
	return isCSV || holdsJSON(decoded)
}

// holdsScenario finds the line that starts a scenario, or the link of a bug report, in which that line comes last.
// The prose around them may hold anything, even a log's names or lines.
func holdsScenario(head []byte) bool {
	for line := range strings.Lines(string(head)) {
		line = strings.ToLower(strings.TrimFunc(line, jsonl.IsGap))
		if strings.HasPrefix(line, "[open it in motionlab") {
			return true
		}
		version, isVersion := strings.CutPrefix(line, "motionlab ")
		if _, err := text.Number(version); isVersion && err == nil {
			return true
		}
	}
	return false
}

// holdsJSON reports whether a text has a JSON object, and no line before it that only a scenario would have.
func holdsJSON(head []byte) bool {
	for line := range bytes.Lines(head) {
		line = bytes.TrimFunc(line, jsonl.IsGap)
		switch {
		case len(line) == 0, isComment(line):
			continue
		case isScenarioLine(line):
			return false
		case bytes.HasPrefix(line, []byte("{")), startOfObject(withoutRemark(line)) >= 0:
			return true
		}
	}
	return false
}

func isScenarioLine(line []byte) bool {
	word, _, _ := strings.Cut(strings.ToLower(string(line)), " ")
	if word == "title" || word == "note" {
		return true
	}
	s, err := scenario.Parse(string(line))
	return err == nil && s.Title == "" && s.Note == "" // before a tab or a comma, those two words name a column
}

// withoutRemark cuts off the comment at the end of a line, which may be a scenario's with a typo in it.
func withoutRemark(line []byte) []byte {
	before, _, _ := bytes.Cut(line, []byte(" # "))
	return before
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
func findHeader(head []byte, options task.LogOptions) (found header, ok bool) {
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
			names := strings.Split(string(withoutRemark(line)), string(separator))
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
func countUses(names []string, options task.LogOptions, uses ...use) int {
	const mostNames = 1000
	count := 0
	for _, name := range names[:min(len(names), mostNames)] {
		if slices.Contains(uses, meaningOf(name, options.Renames).use) {
			count++
		}
	}
	return count
}
