package source

import (
	"strings"

	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/motion/text"
)

// word is a word of a line, cut where the scenario's parser cuts it.
type word struct {
	text       string // with look-alikes made plain; "" at a comment or the end of the line
	start, end int    // in bytes
}

func isGap(r rune) bool {
	plain := text.Plain(r)
	invisible := plain < 0
	return plain == ' ' || plain == '=' || invisible
}

func endsWord(r rune) bool {
	return text.Plain(r) == ' ' || r == '=' || r == '#'
}

// wordAt returns the first word from an offset on.
func wordAt(typed string, offset int) word {
	rest := strings.TrimLeftFunc(typed[offset:], isGap)
	length := strings.IndexFunc(rest, endsWord)
	if length < 0 {
		length = len(rest)
	}
	start := len(typed) - len(rest)
	return word{text: strings.Map(text.Plain, rest[:length]), start: start, end: start + length}
}

// wordsFrom returns first and the words after it.
func wordsFrom(typed string, first word) []word {
	var words []word
	for w := first; w.text != ""; w = wordAt(typed, w.end) {
		words = append(words, w)
	}
	return words
}

// keyword is the word as the format spells it.
func (w word) keyword() string {
	lower := strings.ToLower(w.text)
	return strings.TrimSuffix(strings.ReplaceAll(lower, "_", "-"), ":")
}

func isNumber(plain string) bool {
	return strings.IndexAny(plain, "0123456789.,+-") == 0
}

// timeWord is the time that starts a line.
type timeWord struct {
	word
	amount         string // without a unit or a colon
	inMilliseconds bool
}

// splitTime returns a line's time, which may be empty, and the first word after it and its unit.
func splitTime(typed string) (timeWord, word) {
	first := wordAt(typed, 0)
	if !isNumber(first.text) {
		return timeWord{}, first
	}
	spelled := first.keyword()
	amount := strings.TrimRight(spelled, "ms")
	unit := spelled[len(amount):]
	next := wordAt(typed, first.end)
	if unit == "" && (next.keyword() == "s" || next.keyword() == "ms") {
		unit = next.keyword()
		next = wordAt(typed, next.end)
	}
	return timeWord{word: first, amount: amount, inMilliseconds: unit == "ms"}, next
}

func (t timeWord) tick() sim.Tick {
	amount, _ := text.Number(t.amount) // the parser has accepted it
	if t.inMilliseconds {
		amount /= 1000
	}
	return sim.TickAt(amount)
}

// freeText returns what a title or note line says, # and all.
func freeText(typed string) string {
	rest := typed[wordAt(typed, 0).end:]
	return oneLine(strings.TrimPrefix(rest, text.Replacement)) // one that ended the first word was a gap
}
