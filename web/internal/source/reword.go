package source

import (
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

func milliseconds(tick sim.Tick) int {
	return int((tick*1000 + sim.Second/2) / sim.Second)
}

func canonicalTime(tick sim.Tick) string {
	return strconv.FormatFloat(float64(milliseconds(tick))/1000, 'f', 3, 64)
}

// retime changes a line's time. It keeps the unit, the decimal comma and, where they are enough, the decimals.
func retime(typed string, tick sim.Tick) string {
	time, _ := splitTime(typed)
	suffix := time.text[len(strings.TrimRight(time.text, "msMS:")):]
	amount := strconv.Itoa(milliseconds(tick))
	if !time.inMilliseconds {
		amount = secondsLike(time.amount, tick)
	}
	return typed[:time.start] + amount + suffix + typed[time.end:]
}

func secondsLike(example string, tick sim.Tick) string {
	point := "."
	if strings.Contains(example, ",") {
		point = ","
	}
	_, typedDecimals, _ := strings.Cut(example, point)
	whole, decimals, _ := strings.Cut(canonicalTime(tick), ".")
	for len(decimals) > len(typedDecimals) && strings.HasSuffix(decimals, "0") {
		decimals = decimals[:len(decimals)-1]
	}
	if decimals == "" {
		return whole
	}
	return whole + point + decimals
}

// reword makes a line say after in place of before. Both are canonical statements without a time.
// The line keeps its time, its gaps, its comment, and its spelling of the words that stay.
func reword(typed, before, after string) string {
	if before == after {
		return typed
	}
	_, first := splitTime(typed)
	words := wordsFrom(typed, first)
	oldWords := strings.Fields(before)
	newWords := strings.Fields(after)

	var out strings.Builder
	offset := first.start
	// Another name may change how the words after it are read: "100ms" suits only the lag.
	renamed := false
	for i, newWord := range newWords {
		if i >= len(words) {
			out.WriteString(" " + newWord)
			continue
		}
		w := words[i]
		gap := typed[offset:w.start]
		offset = w.end

		isSame := i < len(oldWords) && oldWords[i] == newWord
		if isSame && (!renamed || w.keyword() == newWord) {
			out.WriteString(gap + typed[w.start:w.end])
			continue
		}
		renamed = renamed || !isNumber(newWord)
		// Before a number, the parser would take a stray byte for a lost minus sign.
		out.WriteString(strings.ReplaceAll(gap, text.Replacement, " ") + newWord)
		if !renamed && isNumber(w.text) && strings.HasSuffix(w.keyword(), "ms") {
			out.WriteString("ms")
		}
	}

	// What the canonical text leaves out, such as a unit, stays if only numbers have changed.
	if renamed || len(oldWords) != len(newWords) {
		offset = words[len(words)-1].end
	}
	return typed[:first.start] + out.String() + typed[offset:]
}

// replaceOperands replaces all that lies between a header line's first word and its comment.
func replaceOperands(typed, operands string) string {
	words := wordsFrom(typed, wordAt(typed, 0))
	gap := strings.ReplaceAll(typed[words[0].end:words[1].start], text.Replacement, " ")
	return typed[:words[0].end] + gap + operands + typed[words[len(words)-1].end:]
}

// replaceFreeText replaces what a title or note line says.
func replaceFreeText(typed, says string) string {
	end := wordAt(typed, 0).end
	if says == "" {
		return typed[:end]
	}
	rest := typed[end:]
	gap := rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))]
	if gap == "" {
		gap = " "
	}
	return typed[:end] + gap + says
}

// replaceLessonText replaces what a line of a lesson says.
func replaceLessonText(typed, says string) string {
	indent, _, _ := strings.Cut(typed, lessonKey)
	return indent + lessonKey + " " + says
}

// commentOf returns a statement's trailing comment as a line of its own, or nil.
func commentOf(l *line) *line {
	start := strings.IndexByte(l.text, '#')
	if start < 0 || l.key == titleKey || l.key == noteKey || l.key == lessonKey {
		return nil
	}
	indent := l.text[:wordAt(l.text, 0).start]
	comment := l.text[start:]
	if strings.HasPrefix(comment, lessonKey) {
		comment = "# " + comment // on a line of its own, it would join the lesson
	}
	return &line{text: indent + comment}
}
