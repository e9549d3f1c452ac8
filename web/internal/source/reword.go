package source

import (
	"math"
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// retime changes a line's time. It keeps the unit, the decimal comma and, where they are enough, the decimals.
func retime(typed string, tick sim.Tick) string {
	parts := scenario.Split(typed)
	time := parts.Time
	oldAmount := strings.TrimRight(time.Text, "msMS:")
	amount := secondsLike(oldAmount, tick)
	if parts.Unit == "ms" {
		amount = strconv.Itoa(int(math.Round(tick.Seconds() * 1000)))
	}
	return typed[:time.Start] + amount + time.Text[len(oldAmount):] + typed[time.End:]
}

func isNumber(word string) bool {
	return strings.IndexAny(word, "0123456789.,+-") == 0
}

func secondsLike(example string, tick sim.Tick) string {
	point := "."
	if strings.Contains(example, ",") {
		point = ","
	}
	_, typedDecimals, _ := strings.Cut(example, point)
	whole, decimals, _ := strings.Cut(scenario.FormatTime(tick), ".")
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
	words := scenario.Split(typed).Words
	first := words[0]
	oldWords := strings.Fields(before)
	newWords := strings.Fields(after)

	var out strings.Builder
	offset := first.Start
	// Another name may change how the words after it are read: "100ms" suits only the lag.
	renamed := false
	for i, newWord := range newWords {
		if i >= len(words) {
			out.WriteString(" " + newWord)
			continue
		}
		w := words[i]
		gap := typed[offset:w.Start]
		offset = w.End

		isSame := i < len(oldWords) && oldWords[i] == newWord
		if isSame && (!renamed || w.Keyword() == newWord) {
			out.WriteString(gap + typed[w.Start:w.End])
			continue
		}
		renamed = renamed || !isNumber(newWord)
		// Before a number, the parser would take a stray byte for a lost minus sign.
		out.WriteString(strings.ReplaceAll(gap, text.Replacement, " ") + newWord)
		if !renamed && isNumber(w.Text) && strings.HasSuffix(w.Keyword(), "ms") {
			out.WriteString("ms")
		}
	}

	// What the canonical text leaves out, such as a unit, stays if only numbers have changed.
	if renamed || len(oldWords) != len(newWords) {
		offset = words[len(words)-1].End
	}
	return typed[:first.Start] + out.String() + typed[offset:]
}

// replaceOperands replaces all that lies between a header line's first word and its comment.
func replaceOperands(typed, operands string) string {
	words := scenario.Split(typed).Words
	gap := strings.ReplaceAll(typed[words[0].End:words[1].Start], text.Replacement, " ")
	return typed[:words[0].End] + gap + operands + typed[words[len(words)-1].End:]
}

// replaceFreeText replaces what a title or note line says.
func replaceFreeText(typed, says string) string {
	end := scenario.Split(typed).Words[0].End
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
	parts := scenario.Split(l.text)
	comment := l.text[parts.Comment:]
	if comment == "" || l.key == lessonKey {
		return nil
	}
	indent := l.text[:parts.Words[0].Start]
	if parts.Time.Text != "" {
		indent = l.text[:parts.Time.Start]
	}
	if strings.HasPrefix(comment, lessonKey) {
		comment = "# " + comment // on a line of its own, it would join the lesson
	}
	return &line{text: indent + comment}
}
