package clientlog

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/acmotion/motionlab/internal/task"
	"github.com/acmotion/motionlab/motion/text"
)

// mark is a character that may set off either a number's decimals or its thousands.
type mark uint8

const (
	point mark = 1 << iota
	comma
)

// markUse is how the numbers under one key use the marks. Numbers of JSON's own leave no doubt, and are not counted.
type markUse struct {
	decimal  mark // those that some number has shown to be decimal marks, as 0,5 does
	doubtful []doubtfulNumber

	hasHundreds bool // some number has three digits and no mark
}

// doubtfulNumber is the first number of a key, such as 1,000, in which a mark could be either.
type doubtfulNumber struct {
	mark mark
	word string
	line int
}

// marks is what a whole log shows about them.
type marks struct {
	decimal      mark
	expectsComma bool // its cells are not separated by commas, as is usual where those are decimal marks
}

// noteMark looks at a value that may be a number.
func (l *Log) noteMark(k *key, word []byte) {
	word = bytes.TrimLeft(bytes.TrimSpace(word), "+-")
	after := bytes.TrimLeftFunc(word, isDigit)
	whole := word[:len(word)-len(after)]
	const group = 3 // digits
	if len(after) == 0 && len(whole) == group {
		k.marks.hasHundreds = true
	}
	if len(after) < 2 || (after[0] != '.' && after[0] != ',') {
		return
	}
	m := point
	if after[0] == ',' {
		m = comma
	}

	fraction := after[1:]
	startsThousands := len(whole) > 0 && len(whole) <= group && whole[0] != '0'
	if !startsThousands || len(fraction) != group || len(bytes.TrimLeftFunc(fraction, isDigit)) > 0 {
		k.marks.decimal |= m
		l.marks.decimal |= m
		return
	}
	for _, earlier := range k.marks.doubtful {
		if earlier.mark == m {
			return
		}
	}
	k.marks.doubtful = append(k.marks.doubtful, doubtfulNumber{mark: m, word: string(word), line: l.record.line})
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// checkMarks runs once the whole log is read. Each doubtful mark was read as a decimal mark,
// which the other numbers of its key must bear out, or else those of the whole log.
func (l *Log) checkMarks() error {
	usual := l.marks.decimal
	if usual == 0 && !l.marks.expectsComma {
		usual = point
	}
	for _, k := range l.keys.inOrder {
		for _, number := range k.marks.doubtful {
			decimal := k.marks.decimal
			if decimal == 0 && !l.suggestsThousands(k, number) {
				decimal = usual
			}
			if number.mark != decimal {
				return fmt.Errorf("line %d: %s: %s is ambiguous, since its separator may mark thousands or decimals; "+
					"write thousands with no separator, and decimals with the same mark throughout, as in 0.5",
					number.line, k.path, text.Quote(number.word))
			}
		}
	}
	return nil
}

// suggestsThousands reports whether a key speaks against a decimal mark, whatever the other keys have.
// A clock in small units is usually whole, and beside 500, 1.000 is more likely a thousand than one.
func (l *Log) suggestsThousands(k *key, number doubtfulNumber) bool {
	unit := cmp.Or(l.options.TimeUnit, k.unit, task.Seconds)
	isSmallUnit := k.use == asTick || (k.use == asTime && unit != task.Seconds)
	isBelowTen := strings.IndexAny(number.word, ".,") == 1
	return isSmallUnit || (k.marks.hasHundreds && isBelowTen)
}
