package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/acmotion/motionlab/motion/text"
)

// maxCommaWarnings is for the times, and again for the other numbers.
const maxCommaWarnings = 3

// commaCheck finds numbers such as "1,000", whose comma may have been meant to separate thousands.
// They are read as decimals, as they are in every release, so they get a warning and not an error.
type commaCheck struct {
	times, operands []string // the warnings
	hasDecimalTime  bool     // some time has a comma that can only be a decimal one
}

// check looks at a valid statement.
func (c *commaCheck) check(line Line, number int) {
	if !strings.Contains(line.Text, ",") {
		return
	}
	statement := line.Text
	if line.IsFence {
		statement = strings.Trim(statement, fenceMarks+" \t")
	}
	parts := Split(statement)

	if !c.hasDecimalTime && strings.Contains(parts.Time.Text, ",") {
		c.hasDecimalTime = !mayBeThousands(statement, parts.Time)
		if len(c.times) < maxCommaWarnings {
			c.times = append(c.times, commaWarning(parts.Time, number))
		}
	}
	for _, word := range parts.Words {
		if len(c.operands) < maxCommaWarnings && mayBeThousands(statement, word) {
			c.operands = append(c.operands, commaWarning(word, number))
		}
	}
}

func (c *commaCheck) warnings() []string {
	if c.hasDecimalTime {
		return c.operands
	}
	return slices.Concat(c.times, c.operands)
}

// mayBeThousands reports whether a word is written as thousands are, and its statement is valid without the comma too.
func mayBeThousands(statement string, word Word) bool {
	const groupLength = 3
	whole, rest := cutWhile(strings.TrimLeft(word.Text, "+-"), digits)
	rest, hasComma := strings.CutPrefix(rest, ",")
	group, _ := cutWhile(rest, digits)
	if !hasComma || whole == "" || whole[0] == '0' || len(whole) > groupLength || len(group) != groupLength {
		return false
	}
	w := &words{text: statement[:word.Start] + strings.Replace(statement[word.Start:], ",", "", 1)}
	newParser().readStatement(w)
	return w.err == nil
}

func commaWarning(word Word, line int) string {
	asDecimal := strings.Replace(word.Text, ",", ".", 1)
	asThousands := strings.Replace(word.Text, ",", "", 1)
	const format = "line %d: the comma in %s is read as a decimal point; to be clear, write %s or %s"
	return fmt.Sprintf(format, line, text.Quote(word.Text), text.Quote(asDecimal), text.Quote(asThousands))
}
