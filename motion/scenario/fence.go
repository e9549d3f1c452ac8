package scenario

import (
	"fmt"
	"slices"
	"strings"
)

const (
	fenceMarks = "`~"

	// longestTypo is the most words in a line that is taken for a mistyped statement, and not for a sentence.
	longestTypo = 5

	// maxSkipWarnings keeps a long text from giving a warning for each of its lines.
	maxSkipWarnings = 5
)

// guess is what a line is taken for, where prose may stand among the statements.
type guess int

const (
	likeProse     guess = iota
	likeTypo            // it starts as a statement does, but is none
	likeLabel           // a title or a note
	likeVersion         // "motionlab 1"
	likeStatement       // any other valid statement
)

// classify tells statements from prose.
func classify(line string) guess {
	w := &words{text: strings.TrimSuffix(line, "\n")}
	first := w.peek()
	word := keyword(first)
	switch {
	case first == "note" || word == "title":
		return likeLabel
	case word == "note": // "Note that…" and "NOTE:" begin sentences
		return likeProse
	case !startsWithTime(first) && !slices.Contains(headerWords, word):
		return likeProse
	}

	newParser().readStatement(w)
	switch {
	case w.err == nil && word == "motionlab":
		return likeVersion
	case w.err == nil:
		return likeStatement
	}

	// A sentence starts with a capital, and an item of a list with "-", "1." or "1)".
	isProse := first != strings.ToLower(first) || strings.ContainsAny(first[len(first)-1:], ".)-+")
	if isProse || len(strings.Fields(line)) > longestTypo {
		return likeProse
	}
	return likeTypo
}

func startsWithTime(word string) bool {
	return strings.IndexAny(word, digits+".,+-") == 0
}

func isFence(line string) bool {
	line = strings.TrimLeftFunc(line, isGap)
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// findCodeBlock returns the line numbers of the fences around the first Markdown code block.
func findCodeBlock(source string) (opening, closing int, found bool) {
	number := 0
	for line := range strings.Lines(source) {
		number++
		if !isFence(line) {
			continue
		}
		if opening > 0 {
			return opening, number, true
		}
		opening = number
	}
	return 0, 0, false
}

// readFence reads a statement that shares its line with a fence, as chat allows. A language's name is skipped.
func (p *parser) readFence(w *words) {
	p.line.IsFence = true
	w.text = strings.TrimRight(w.text, fenceMarks+" \t")
	rest := strings.TrimLeft(strings.TrimLeftFunc(w.text, isGap), fenceMarks)
	w.end = len(w.text) - len(rest)

	kind := classify(rest)
	namesLanguage := len(strings.Fields(rest)) == 1
	if kind != likeProse && !namesLanguage {
		p.readStatement(w)
	}
}

// readOutsideFence skips prose. A statement there is an error, since skipping it would change the run unnoticed.
func (p *parser) readOutsideFence(w *words) {
	p.line.Kind = ProseLine
	switch classify(w.text) {
	case likeProse:
	case likeLabel, likeVersion:
		p.readStatement(w)
	case likeStatement:
		const cause = "this line is outside the code fence; move it inside, or remove the fence"
		w.err = &Error{Line: w.line, Column: 1, Cause: cause}
	case likeTypo:
		if len(p.Warnings) < maxSkipWarnings {
			warning := fmt.Sprintf("line %d is outside the code fence, and was skipped as prose", w.line)
			p.Warnings = append(p.Warnings, warning)
		}
	}
}
