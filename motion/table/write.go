package table

import (
	"strconv"
	"strings"

	"github.com/acmotion/motionlab/motion"
)

// Lines is all that the table itself holds, as text that [Builder.ReadLine] reads back to the same bits.
func (t *Table) Lines() []string {
	var lines []string
	if t.defaultStyle != motion.NoCommand {
		lines = append(lines, defaultWord+" "+t.defaultStyle.String())
	}
	for _, key := range t.Keys() {
		lines = append(lines, key.String()+" "+t.describe(t.answers[key]))
	}
	return lines
}

func (t *Table) describe(a Answer) string {
	switch {
	case a.BuiltIn && !t.isBuiltIn:
		return builtInWord
	case a.Entry != nil:
		return a.Entry.String()
	case a.Found():
		return a.Rest.String()
	default:
		return noneWord
	}
}

// String is the entry as a table's line has it.
func (e *Entry) String() string {
	var words []string
	for i := range e.Clips {
		words = append(words, e.Clips[i].String())
	}
	if e.Drift.Right != 0 {
		words = append(words, "right", decimal(e.Drift.Right))
	}
	if e.Drift.Forward != 0 {
		words = append(words, "forward", decimal(e.Drift.Forward))
	}
	if e.Drift.Turn != 0 || len(words) == 0 { // even an empty entry needs a word
		words = append(words, "turn", decimal(e.Drift.Turn))
	}
	if e.Exclusive {
		words = append(words, exclusiveWord)
	}
	if e.FromRest {
		words = append(words, fromRestWord)
	}
	return strings.Join(words, " ")
}

// String is the clip as a table's line has it.
func (c *Clip) String() string {
	var out strings.Builder
	out.WriteString(strconv.Itoa(c.Frames) + "@" + decimal(c.Rate))

	steps := c.Steps
	if steps == nil && c.Total != (Step{}) {
		steps = []Step{c.Total}
	}
	for _, step := range steps {
		out.WriteString("/" + decimal(step.Right) + "," + decimal(step.Forward))
		if step.Turn != 0 {
			out.WriteString("," + decimal(step.Turn))
		}
	}

	if mark, ok := basisMarks[c.Basis]; ok {
		out.WriteString(" " + mark)
	}
	if c.Stance {
		out.WriteString(" " + stanceWord)
	}
	return out.String()
}

// decimal is the shortest text that reads back as the same number. Adding 0 drops the sign of a negative zero.
func decimal(x float32) string {
	return strconv.FormatFloat(float64(x+0), 'g', -1, 32)
}
